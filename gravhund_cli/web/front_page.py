"""The served folder's front page: its games, and a form for the next."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from gravhund_cli.base.limits import MAX_PLAYERS
from gravhund_cli.base.words import normalise
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.game.messages import house_rules
from gravhund_cli.recording.setup import split_list
from gravhund_cli.rulesets.loader import STANDARD, load_rules, shipped_rulesets
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.events import head_starts
from gravhund_cli.text.voice import Voice
from gravhund_cli.web.folder import Contents
from gravhund_cli.web.forms import EXAMPLE, OWN
from gravhund_cli.web.listed_games import KnownBoard
from gravhund_cli.web.table_page import WEB_TEMPLATES

GAMES_A_PAGE = 15


class BoardChoice(NamedTuple):
    """One of the boards that the form offers, in words."""

    value: str
    rules: Rules
    title: str
    about: Sequence[str]
    """When it was last played on, and how well it is known."""
    house_rules: str
    handicaps: Sequence[str]


def front_page(
    voice: Voice,
    contents: Contents,
    skip: int,
    *,
    name_of: Callable[[str], str],
    typed: Mapping[str, str],
    **values: Any,
) -> str:
    """Returns the front page's HTML, with the earlier games beginning after `skip` of them.

    `typed` is a form that was sent and refused.
    """
    earlier = contents.others
    skip = max(min(skip, (len(earlier) - 1) // GAMES_A_PAGE * GAMES_A_PAGE), 0)
    end = skip + GAMES_A_PAGE
    boards = [_known_board(voice, board, name_of(board.game.path)) for board in contents.boards]
    if all(has_own_board(board.rules) for board in boards):
        boards.append(_example_board(voice))
    form = typed or _form_like(_likeliest(contents.boards), name_of)
    return WEB_TEMPLATES.page(
        voice,
        "front",
        ["forms", "games"],
        is_live=True,
        labels=entry(voice.lang, "front.labels"),
        contents=contents,
        name_of=name_of,
        earlier=earlier[skip:end],
        newer=max(skip - GAMES_A_PAGE, 0) if skip else None,
        older=end if end < len(earlier) else None,
        boards=boards,
        rows=range(MAX_PLAYERS),
        colours=_colours_for(form, boards),
        usual_colours=_example_rules().board.colours,
        rulesets=_ruleset_labels(voice.lang),
        form=form,
        **values,
    )


def _known_board(voice: Voice, known: KnownBoard, name: str) -> BoardChoice:
    game, setup = known
    rules, board = setup.rules, setup.rules.board
    when = "front.board.last_played" if game.date else "front.board.last_players"
    about = [voice.say(when, date=game.date, names=list(setup.names.values()))]
    if board.unknown_fields:
        about.append(voice.say("front.board.unknown", n=board.unknown_fields))
    if rules.spans:
        about.append(voice.say("front.board.spans", n=rules.span(1)))
    title = "front.board.own" if has_own_board(rules) else "front.board.example"
    return BoardChoice(
        name,
        rules,
        voice.say(title, length=board.length),
        about,
        _rules_in_words(voice, rules),
        head_starts(voice, setup),
    )


def _example_board(voice: Voice) -> BoardChoice:
    rules, title = _example_rules(), voice.say("front.board.example")
    return BoardChoice(EXAMPLE, rules, title, (), _rules_in_words(voice, rules), ())


def _rules_in_words(voice: Voice, rules: Rules) -> str:
    clauses = house_rules(rules)
    return voice.say("front.board.house_rules" if clauses else "front.board.usual", rules=clauses)


def _likeliest(boards: Sequence[KnownBoard]) -> KnownBoard | None:
    """Returns the family's own board that was played on last, or else the example."""
    own = (board for board in boards if has_own_board(board.setup.rules))
    return next(own, boards[0] if boards else None)


def _form_like(board: KnownBoard | None, name_of: Callable[[str], str]) -> dict[str, str]:
    """Returns the new-game form's values for the latest players and starter on that board."""
    if board is None:
        return {"board": OWN, "first": "0"}
    return {"board": name_of(board.game.path)} | _seats_of(board.setup)


def _seats_of(setup: Setup) -> dict[str, str]:
    form = {"first": str(list(setup.names).index(setup.first))}
    for row, player in enumerate(setup.players):
        form |= {f"name{row}": player.name, f"colour{row}": player.colour}
    return form


def _colours_for(form: Mapping[str, str], boards: Sequence[BoardChoice]) -> Sequence[str]:
    """Returns the colours of the board that the form has chosen."""
    for board in boards:
        if board.value == form.get("board"):
            return board.rules.board.colours
    typed = [normalise(colour) for colour in split_list(form.get("colours", ""))]
    return typed or _example_rules().board.colours


@cache
def _example_rules() -> Rules:
    return load_rules(STANDARD)


@cache
def _ruleset_labels(lang: str) -> dict[str, str]:
    """Returns a description of each shipped ruleset, by its name."""
    differences = {name: house_rules(load_rules(name)) for name in shipped_rulesets()}
    return {
        name: Voice(lang).say("front.ruleset" if rules else "front.usual_rules", rules=rules)
        for name, rules in differences.items()
    }
