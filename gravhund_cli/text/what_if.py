"""How a what-if ended, and how it differs from the real game or season."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from gravhund_cli.audit.what_if import WhatIf
from gravhund_cli.base.messages import Message
from gravhund_cli.engine import play
from gravhund_cli.text.events import result
from gravhund_cli.text.uncounted_logs import first_few
from gravhund_cli.text.voice import Voice

if TYPE_CHECKING:  # a plain replay should not wait for numpy
    from gravhund_cli.odds.chances import Odds
    from gravhund_cli.season.what_if import Replayed, SeasonWhatIf


def what_if_lines(voice: Voice, what_if: WhatIf, odds: Odds | None) -> Iterator[str]:
    """Says how the what-if ended, how the real game did, and where the two part.

    `odds` are those from where it stopped, if it has no winner.
    """
    game = what_if.game
    landing = game.rolls[-1].unknown_landing if game.rolls else None
    yield voice.say(
        f"what_if.{what_if.ending}",
        winner=game.winner,
        turn=game.turn,
        rolls=next((step.roll for step in game.rolls if step.after.winner), len(game.rolls)),
        landing=landing,
    )
    if not game.winner:
        ahead = play.leaders(game.rules, game.dogs)
        to_go = max(play.fields_to_go(game.rules, game.dogs[ahead[0]]), 0)
        yield voice.say("what_if.ahead" if to_go else "what_if.home", players=ahead, to_go=to_go)
    if odds:
        yield from _from_there(voice, odds)
    yield voice.say("what_if.really", result=result(what_if.real))
    if what_if.left_out:
        left_out = [Message(f"events.count.{kind}", n=n) for kind, n in what_if.left_out.items()]
        yield voice.say("what_if.left_out", left_out=left_out)
    if what_if.has_table_rules and "decided" not in what_if.left_out:
        yield voice.say("odds.without_table_rules")
    roll = what_if.first_difference
    yield voice.say("what_if.differs" if roll else "what_if.same", roll=roll)
    if what_if.may_differ_by_what_is_left_out:
        yield voice.say("what_if.not_only_the_rules")
    if what_if.rolls_not_on_the_die:
        yield voice.say("what_if.other_die", rolls=what_if.rolls_not_on_the_die)


def _from_there(voice: Voice, odds: Odds) -> Iterator[str]:
    """Says each player's chance if the game went on with new rolls."""
    if not odds.now:
        yield voice.say("what_if.may_never_end")
        return
    chances = [Message("what_if.chance_of", player=c, chance=p) for c, p in _best_first(odds.now)]
    yield voice.say("what_if.chances", chances=chances, margin=odds.margin)
    if odds.unknown_fields:
        yield voice.say("odds.unknown_fields", fields=odds.unknown_fields)


def _best_first(chances: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted(chances.items(), key=lambda item: -item[1])


def season_lines(voice: Voice, found: SeasonWhatIf) -> Iterator[str]:
    """Yields a heading, after any warning of another board, and a line for each game."""
    if n := sum(game.other_board for game in found.games):
        yield voice.say("what_if.season.other_board", n=n)
    names = list(dict.fromkeys(game.rules for game in found.games))
    yield voice.say("what_if.season.heading", games=len(found.games), names=first_few(names))
    yield ""
    yield from (f"- {_game_line(voice, game)}" for game in found.games)


def _game_line(voice: Voice, game: Replayed) -> str:
    if game.winner:
        return voice.say(f"what_if.season.{game.outcome}", game=game)
    chances = [
        Message("what_if.season.chance_of", name=name, chance=chance)
        for name, chance in _best_first(game.chances or {})
    ]
    return voice.say(
        "what_if.season.undecided" if chances else "what_if.season.may_never_end",
        game=game,
        why=Message(f"what_if.season.stopped.{game.ending}"),
        chances=chances,
    )


def season_summary(voice: Voice, found: SeasonWhatIf) -> Iterator[str]:
    """Says who would have won most, how many games change hands, and how far to trust that."""
    games = found.games
    if any(game.winner or game.chances for game in games):
        is_same = set(found.leaders) == set(found.real_leaders)
        if found.has_chances:
            key = "what_if.season.likely.same" if is_same else "what_if.season.likely.other"
        else:
            key = "what_if.season.sure.same" if is_same else "what_if.season.sure.other"
        yield voice.say(key, names=first_few(found.leaders), really=first_few(found.real_leaders))
    counts = Counter(game.outcome for game in games)
    parts = [
        Message(f"what_if.season.count.{kind}", n=counts[kind])
        for kind in ("same_winner", "other_winner", "undecided")
        if counts[kind]
    ]
    yield voice.say("what_if.season.counts", parts=parts)
    if found.has_chances:
        yield voice.say("what_if.season.about_chances", margin=found.margin)
    if n := sum(not (game.winner or game.chances) for game in games):
        yield voice.say("what_if.season.endless", n=n)
    for doubt, n in Counter(doubt for game in games for doubt in game.doubts).items():
        yield voice.say(f"what_if.season.doubts.{doubt}", n=n)
