"""Chances, luck and fairness in words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gravhund_cli.base.messages import Message
from gravhund_cli.engine.rules import Rules
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board, is_same_board
from gravhund_cli.odds.chances import MOST_PLAYOUTS, Odds, luck_by_name
from gravhund_cli.odds.playouts import MAX_ROLLS
from gravhund_cli.odds.simulate import Simulation
from gravhund_cli.text.voice import Voice


def odds_in_words(voice: Voice, game: Game, odds: Odds) -> Iterator[str]:
    """Says where the game turned, who had the luck, and how exact the figures are."""
    if odds.luck is None:
        yield voice.say("odds.unfinished", cap=MAX_ROLLS)
        return
    if roll := odds.turning_point:
        step = game.rolls[roll - 1]
        swing = odds.swings[roll - 1]
        player = max(swing, key=lambda colour: (round(abs(swing[colour]), 9), swing[colour]))
        now = odds.chances[roll][player]
        values = {"roll": step.roll, "rolled": step.rolled, "was": round(now - swing[player], 9)}
        key = "odds.turning_point" if odds.has_turned else "odds.biggest_swing"
        yield voice.during(step.event.seq).say(key, player=player, now=now, **values)
    if game.rolls:
        ranked = sorted(luck_by_name(game, odds).items(), key=lambda item: -item[1])
        lucks = [Message("odds.luck_of", name=name, luck=luck) for name, luck in ranked]
        yield voice.say("odds.luck", lucks=lucks)
    yield voice.say("odds.margin", playouts=odds.playouts, margin=odds.margin)
    if any(step.rules.table_rules for step in game.steps) or game.rules.table_rules:
        yield voice.say("odds.without_table_rules")
    if odds.playouts < MOST_PLAYOUTS:
        yield voice.say("odds.fewer_playouts")
    if odds.unknown_fields:
        yield voice.say("odds.unknown_fields", fields=odds.unknown_fields)


def different_boards(voice: Voice, rulesets: Sequence[Rules]) -> Iterator[str]:
    """Warns if the rulesets to compare are not all on one board, and says how to put them there."""
    if not all(is_same_board(one, other) for one, other in pairwise(rulesets)):
        yield voice.say("odds.simulate.different_boards")
        yield ""


def simulation_remarks(
    voice: Voice, simulations: list[Simulation], *, balanced: bool
) -> Iterator[str]:
    """Says whether each simulated ruleset is fair to every seat, and how far to trust that.

    With `balanced`, it also gives the head starts that would even out the chances.
    """
    for run in simulations:
        name = (
            voice.say("odds.simulate.with_head_starts", name=run.rules.name)
            if any(run.head_starts)
            else run.rules.name
        )
        if run.wins is None or run.margin is None:
            yield voice.say("odds.simulate.never_ends", name=name, games=run.games, cap=MAX_ROLLS)
            continue
        best_seat = run.wins.index(max(run.wins)) + 1
        worst_seat = run.wins.index(min(run.wins)) + 1
        gap = max(run.wins) - min(run.wins)
        key = "odds.simulate.unfair" if gap > 2 * run.margin else "odds.simulate.fair"
        yield voice.say(key, name=name, seat=best_seat, gap=gap, worst=worst_seat)
        if run.unfinished:
            yield voice.say("odds.simulate.capped", name=name, games=run.unfinished, cap=MAX_ROLLS)
        if run.is_cut_short:
            yield voice.say("odds.simulate.cut_short", name=name, games=run.games)
        if unknown := run.rules.board.unknown_in(run.rules.board.colours[: run.players]):
            yield voice.say("odds.simulate.unknown_fields", name=name, fields=unknown)
    last_by_ruleset = {id(run.rules): run for run in simulations if run.wins} if balanced else {}
    for run in last_by_ruleset.values():
        starts = [
            Message("odds.simulate.head_start", seat=seat, fields=n)
            for seat, n in enumerate(run.head_starts, 1)
            if n
        ]
        key = "odds.simulate.balanced" if starts else "odds.simulate.best_as_it_is"
        yield voice.say(key, name=run.rules.name, starts=starts)
    if any(run.rules.table_rules for run in simulations):
        yield voice.say("odds.without_table_rules")
    yield voice.say("odds.simulate.margins")
    if names := [run.rules.name for run in simulations if not has_own_board(run.rules)]:
        yield voice.say("odds.simulate.example_board", names=list(dict.fromkeys(names)))
