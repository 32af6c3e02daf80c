"""The served folder's front page: its latest games, and a form for the next."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from gravhund_cli.audit.verify import Demands, verdict_on
from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.limits import MAX_PLAYERS
from gravhund_cli.game.game import Game
from gravhund_cli.game.messages import house_rules
from gravhund_cli.game.replay import read_game
from gravhund_cli.recording.setup import still_at_the_table
from gravhund_cli.rulesets.loader import STANDARD, load_rules, shipped_rulesets
from gravhund_cli.season.duplicates import find_duplicates
from gravhund_cli.season.game_summary import LogSummary
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.events import result
from gravhund_cli.text.voice import Voice
from gravhund_cli.web.table_page import WEB_TEMPLATES

GAMES_A_PAGE = 15


class GameEntry(NamedTuple):
    """One log in the list of games. `game` is None if the log cannot be read."""

    path: str
    game: Game | None
    players: str
    state: str
    counts: bool = True
    """False if another log in the list holds the same game, and is the one to go on in."""


def front_page(
    voice: Voice, paths: Sequence[str], skip: int, *, typed: Mapping[str, str], **values: Any
) -> str:
    """Returns the front page's HTML, with the list of games beginning after `skip` of `paths`.

    Only the games that are shown are read. `typed` is a form that was sent and refused.
    """
    entries = [_game_entry(voice, path) for path in paths[skip : skip + GAMES_A_PAGE]]
    listed = _with_duplicates_marked(voice, entries)
    last = next((each.game for each in listed if each.game and each.counts), None)
    return WEB_TEMPLATES.page(
        voice,
        "front",
        ["forms"],
        is_live=True,
        labels=entry(voice.lang, "front.labels"),
        listed=listed,
        skip=skip + GAMES_A_PAGE if len(paths) > skip + GAMES_A_PAGE else None,
        last=last,
        rows=range(MAX_PLAYERS),
        colours=list(
            dict.fromkeys([*(last.rules.board.colours if last else ()), *_usual_colours()])
        ),
        rulesets=_ruleset_labels(voice.lang),
        form=typed or _form_like(last),
        **values,
    )


def _with_duplicates_marked(voice: Voice, entries: list[GameEntry]) -> list[GameEntry]:
    verdicts = (verdict_on(each.game, Demands()) for each in entries if each.game)
    found = find_duplicates([LogSummary.of(verdict) for verdict in verdicts])
    duplicates = {duplicate.file: duplicate for duplicate in found.duplicates}
    marked = []
    for each in entries:
        if duplicate := duplicates.get(each.path):
            key = "rivals" if duplicate.why == "conflict_of_winners" else "not_counted"
            other = os.path.relpath(duplicate.other, os.path.dirname(each.path))
            each = each._replace(state=voice.say(f"versions.{key}", other=other), counts=False)
        marked.append(each)
    return marked


def _game_entry(voice: Voice, path: str) -> GameEntry:
    try:
        game = read_game(path)
    except GravhundError:
        return GameEntry(path, None, "", voice.say("events.result.damaged"))
    voice = voice.about(path, game)
    state = voice.tell(result(game)) if game.ok else voice.say("front.has_errors")
    players = [p.colour for p in (still_at_the_table(game) if game.turn else game.players)]
    return GameEntry(path, game, voice.say("page.players", players=players), state)


@cache
def _usual_colours() -> Sequence[str]:
    return load_rules(STANDARD).board.colours


@cache
def _ruleset_labels(lang: str) -> dict[str, str]:
    """Returns a description of each shipped ruleset, by its name."""
    differences = {name: house_rules(load_rules(name)) for name in shipped_rulesets()}
    return {
        name: Voice(lang).say("front.ruleset" if rules else "front.usual_rules", rules=rules)
        for name, rules in differences.items()
    }


def _form_like(game: Game | None) -> dict[str, str]:
    """Returns the new-game form's values for the same players, starter and board as in `game`."""
    if game is None:
        return {"board": "own", "first": "0"}
    form = {"board": "same", "first": "0"}
    for row, player in enumerate(game.players):
        form |= {f"name{row}": player.name, f"colour{row}": player.colour}
        if player.colour == game.setup.first:
            form["first"] = str(row)
    return form
