"""The served folder's front page: its games, and a form for the next."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from gravhund_cli.base.limits import MAX_PLAYERS
from gravhund_cli.base.words import normalise
from gravhund_cli.clauses.rules import house_rules
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Setup
from gravhund_cli.recording.known_boards import KnownBoard
from gravhund_cli.recording.setup import split_list
from gravhund_cli.rulesets.loader import STANDARD, load_rules, shipped_rulesets
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.events import head_starts
from gravhund_cli.text.voice import Voice
from gravhund_cli.web.folder import Contents
from gravhund_cli.web.forms import EXAMPLE, OWN
from gravhund_cli.web.table_page import WEB_TEMPLATES

GAMES_A_PAGE = 15
MOST_BOARDS = 24


class BoardChoice(NamedTuple):
    """One of the boards that the form offers, in words."""

    value: str
    rules: Rules
    title: str
    about: Sequence[str]
    """When it was last played on, and how well it is known."""


def front_page(
    voice: Voice,
    contents: Contents,
    skip: int,
    *,
    name_of: Callable[[str], str],
    typed: Mapping[str, str],
    terms_of: Callable[[Mapping[str, str]], str],
    **values: Any,
) -> str:
    """Returns the front page's HTML, with the earlier games beginning after `skip` of them.

    `typed` is a form that was sent and refused. `terms_of` words the rules that a form would give.
    """
    earlier = contents.others
    skip = max(min(skip, (len(earlier) - 1) // GAMES_A_PAGE * GAMES_A_PAGE), 0)
    end = skip + GAMES_A_PAGE
    boards = [_known_board(voice, board, name_of) for board in contents.boards[:MOST_BOARDS]]
    boards.append(BoardChoice(EXAMPLE, _example_rules(), voice.say("front.board.example"), ()))
    form = typed or {"board": boards[0].value if contents.boards else OWN} | _last_seats(contents)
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
        terms=terms_of(form),
        **values,
    )


def terms_in_words(voice: Voice, setup: Setup) -> str:
    """Returns the house rules of a set-up, and its players' handicaps."""
    clauses = house_rules(setup.rules)
    rules = voice.say("front.terms.house_rules" if clauses else "front.terms.usual", rules=clauses)
    return " ".join([rules, *head_starts(voice, setup)])


def _known_board(voice: Voice, known: KnownBoard, name_of: Callable[[str], str]) -> BoardChoice:
    rules, board, latest = known.rules, known.rules.board, known.games[0]
    when = "front.board.last_played" if latest.date else "front.board.last_players"
    about = [voice.say(when, date=latest.date, names=latest.names)]
    if board.unknown_fields:
        about.append(voice.say("front.board.unknown", n=board.unknown_fields))
    if rules.spans:
        about.append(voice.say("front.board.spans", n=rules.span(1)))
    # It goes by its first game, which a later one does not change while the form is open.
    value = name_of(known.games[-1].file)
    return BoardChoice(value, rules, voice.say("front.board.own", length=board.length), about)


def _last_seats(contents: Contents) -> dict[str, str]:
    """Returns the form's values for who played last on the likeliest board, and who began."""
    form = {"first": "0"}
    for game in (contents.boards[0].games if contents.boards else contents.recent)[:1]:
        for row, player in enumerate(game.players):
            form |= {f"name{row}": player.name, f"colour{row}": player.colour}
            if player.name == game.starter:
                form["first"] = str(row)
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
