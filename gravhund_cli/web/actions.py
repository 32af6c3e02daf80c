"""The actions that the table page offers, each with its inputs and the intent that it makes.

The menu is drawn from `ACTIONS`, and a form that comes back is read by the same entry.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.base.messages import Intent
from gravhund_cli.clauses.rules import statement_of
from gravhund_cli.engine.rules import QUESTIONS
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Rolled, Ruled
from gravhund_cli.recording.action import Parameter
from gravhund_cli.recording.actions import OFFERS
from gravhund_cli.recording.claims import End
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.fields import MendField
from gravhund_cli.recording.mend import Mend
from gravhund_cli.recording.play import PLAY_ON, Agree, Join, Observe
from gravhund_cli.recording.rolls import Roll
from gravhund_cli.recording.seats import parse_seat
from gravhund_cli.recording.setup import SetupAnswers
from gravhund_cli.recording.undo import Redo, Undo
from gravhund_cli.table.dialogue import number_between
from gravhund_cli.table.requests import (
    Again,
    Ask,
    ChooseHouseRule,
    CopyLanes,
    NameLandings,
    Quarrel,
    Stop,
    UseRule,
    Why,
)
from gravhund_cli.text.voice import Voice
from gravhund_cli.web.forms import Form

MOST_ROLLS_OFFERED = 60

Options = Sequence[tuple[str | int, str]]
"""A drop-down list: each value, with the text that is shown for it."""


class Input(NamedTuple):
    """One field of an action's form: a drop-down list if it has `options`, else a text box."""

    name: str
    read: Callable[[Form, str], object] = Form.text
    """Returns the value, given the form and the input's name."""
    options: Callable[[Voice, Game], Options] | None = None
    label: str | None = None
    """Its key in `web.labels`, where that is not its name."""
    empty_label: str | None = None
    """The key in `web.labels` of a first option that chooses nothing."""
    is_spelt_out: bool = False
    """Whether the options are sentences, too long for a drop-down list, and are all shown."""
    is_numeric: bool = False
    """Whether the text box takes digits only."""
    is_required: bool = True
    """Whether the browser insists on something in the text box."""


class MenuItem(NamedTuple):
    """Something that a screen can ask of the table. A form names it in its `do`."""

    name: str
    make_intent: Callable[..., Intent]
    """Takes each input's value as a keyword argument of the input's name."""
    inputs: tuple[Input, ...] = ()
    offered_if: Callable[[Game], object] | None = None
    """The menu has the action only while this gives a true value."""
    label: str | None = None
    """Its key in `web.labels.do` for the menu, where that is not its name."""
    dialog: str | None = None
    """The id of the dialog that holds its form, if that is too large for the menu."""

    def read(self, form: Form) -> Intent:
        """Returns the intent that a filled-in form asks for. Raises `WrongUsage` at a bad value."""
        return self.make_intent(**{each.name: each.read(form, each.name) for each in self.inputs})


def menu_for(game: Game) -> dict[str, list[MenuItem]]:
    """Returns the actions that the menu offers now, by heading. Empty groups are left out."""
    groups = {
        heading: [each for each in actions if each.offered_if is None or each.offered_if(game)]
        for heading, actions in _MENU.items()
    }
    return {heading: actions for heading, actions in groups.items() if actions}


def roll_in_a_list(voice: Voice, number: int, roll: Rolled) -> str:
    """Returns a roll's number and pips, and the name of whoever had the dog then."""
    return voice.during(roll.seq).say("web.listed_roll", number=number, roll=roll)


def _has_rolls(game: Game) -> bool:
    return bool(game.standing_rolls)


def _agreements(game: Game) -> list[Ruled]:
    return [event for event in game.history.standing if isinstance(event, Ruled)]


def _unsettled_questions(game: Game) -> list[str]:
    """Returns the open points of the rules on which the table has not yet agreed."""
    return [question for question in QUESTIONS if question not in game.history.rulings]


def _is_going(game: Game) -> bool:
    return bool(game.turn)


def _roll_options(voice: Voice, game: Game) -> Options:
    latest_first = list(enumerate(game.standing_rolls, 1))[::-1]
    return [
        (number, roll_in_a_list(voice, number, roll))
        for number, roll in latest_first[:MOST_ROLLS_OFFERED]
    ]


def _pips_options(_: Voice, game: Game) -> Options:
    return [(face, str(face)) for face in game.rules.faces]


def _player_options(_: Voice, game: Game) -> Options:
    return list(game.names.items())


def _last_player_first(voice: Voice, game: Game) -> Options:
    return _player_options(voice, game)[::-1]


def _colour_options(voice: Voice, game: Game) -> Options:
    return [(colour, voice.grammar.inflect(colour, "typed")) for colour in game.rules.board.colours]


def _paw_options(voice: Voice, game: Game) -> Options:
    return [*_colour_options(voice, game), ("blank", voice.grammar.inflect("blank", "typed"))]


def _answer_options(voice: Voice, game: Game) -> Options:
    return [
        (f"{question}:{answer}", voice.say("web.answer", statement=statement_of(question, answer)))
        for question in _unsettled_questions(game)
        for answer in QUESTIONS[question]
    ]


def _agreement_options(voice: Voice, game: Game) -> Options:
    return [
        (
            game.log.line_of(ruling.seq),
            voice.say(
                "web.agreement",
                statement=statement_of(ruling.question, ruling.answer),
                roll=game.history.first_roll_from(ruling.since),
            ),
        )
        for ruling in _agreements(game)
    ]


def _read_place(form: Form, name: str) -> tuple[str, int]:
    """Returns the lane and the field of a value such as `blå:9`."""
    lane, _, field = form.text(name).rpartition(":")
    return lane, number_between(field, 1, MAX_NUMBER)


def _mend_field(at: tuple[str, int], paw: str, alike: str, from_roll: int | None) -> Intent:
    lane, field = at
    return MendField("all" if alike else lane, field, (paw,), from_roll=from_roll)


def _observe(player: str, front: int | None, pieces: int | None) -> Intent:
    if front is None and pieces is None:
        raise WrongUsage("web.nothing_to_check")
    return Observe(player, front=front, pieces=pieces)


def _join(name: str, colour: str, player: str | None) -> Intent:
    if ":" in name:  # it would part the name from a colour
        raise WrongUsage("web.colon_in_name")
    return Join(parse_seat(f"{name}:{colour}"), after=player)


def _agree(answer: str) -> Intent:
    question, _, reading = answer.partition(":")
    return Agree(question, reading)


def _mend_setup(**answers: Any) -> Intent:
    return Mend(setup=SetupAnswers(**answers))


def _optional_number(name: str) -> Input:
    return Input(name, Form.optional_number, is_numeric=True, is_required=False)


_ROLL = Input("roll", Form.number, _roll_options)
_PIPS = Input("pips", Form.number, _pips_options)
_PLAYER = Input("player", options=_player_options)


def _declared(heading: str) -> Iterator[MenuItem]:
    """Yields the actions that declare themselves under that heading, each with its form."""
    for action, offer in OFFERS.items():
        if offer.menu == heading:
            inputs = (_input_for(each) for each in action.parameters() if not each.is_a_flag)
            yield MenuItem(action.command(), action, tuple(inputs), action.is_on_the_menu)


def _input_for(parameter: Parameter) -> Input:
    if parameter.asked.kind == "player":
        return Input(parameter.name, options=_player_options)
    if parameter.asked.kind in ("number", "count"):
        return Input(parameter.name, Form.number, is_numeric=True)
    return Input(parameter.name)


# By the heading's key in `web.labels.groups`, and in the order in which they are shown.
_OWN_FORMS: dict[str, list[MenuItem]] = {
    "rolls": [
        MenuItem(
            "correct",
            Correct,
            (
                _ROLL,
                _PIPS._replace(read=Form.optional_number, empty_label="as_before"),
                Input("paw", Form.optional_text, _paw_options, empty_label="as_before"),
                _optional_number("landed"),
            ),
            offered_if=_has_rolls,
        ),
        MenuItem(
            "insert",
            lambda roll, pips: Correct(roll, pips, insert=True),
            (_ROLL._replace(label="before_roll"), _PIPS),
            offered_if=_has_rolls,
        ),
        MenuItem(
            "remove", lambda roll: Correct(roll, None, remove=True), (_ROLL,), offered_if=_has_rolls
        ),
        MenuItem(  # the page's own undo button sends it without `to`
            "undo",
            Undo,
            (Input("to", Form.optional_number, _roll_options),),
            offered_if=_has_rolls,
            label="undo_to",
        ),
    ],
    "board": [
        MenuItem(
            "field",
            _mend_field,
            (Input("at", _read_place), Input("paw"), Input("alike"), _optional_number("from_roll")),
            dialog="fields",
        ),
        MenuItem(
            "name_landings", lambda: NameLandings(1), offered_if=lambda game: game.provisional
        ),
        MenuItem("lanes_alike", CopyLanes, offered_if=lambda game: game.rules.board.unknown_fields),
        MenuItem(
            "observe", _observe, (_PLAYER, _optional_number("front"), _optional_number("pieces"))
        ),
        MenuItem(  # the page's dice send it without `landed`
            "roll",
            lambda pips, landed: Roll((pips,), landed=landed),
            (_PIPS, Input("landed", Form.optional_number, label="front", is_numeric=True)),
            offered_if=_is_going,
        ),
    ],
    "players": [
        MenuItem(
            "join",
            _join,
            (
                Input("name"),
                Input("colour", options=_colour_options, empty_label="any_free"),
                Input("player", Form.optional_text, _last_player_first, label="after"),
            ),
            offered_if=_is_going,
        ),
        MenuItem(
            "rename", lambda player, name: Mend(renames=((player, name),)), (_PLAYER, Input("name"))
        ),
        MenuItem(
            "recolour",
            lambda player, colour: Mend(recolourings=((player, colour),)),
            (_PLAYER, Input("colour", options=_colour_options)),
        ),
    ],
    "rules": [
        MenuItem(
            "why",
            Why,
            (_ROLL._replace(read=Form.optional_number),),
            offered_if=lambda game: game.rolls,
        ),
        MenuItem("house_rule", ChooseHouseRule),
        MenuItem(
            "agree",
            _agree,
            (Input("answer", options=_answer_options, is_spelt_out=True),),
            offered_if=_unsettled_questions,
        ),
        MenuItem(
            "retract",
            lambda agreement: Undo(line=agreement),
            (Input("agreement", Form.number, _agreement_options, is_spelt_out=True),),
            offered_if=_agreements,
        ),
    ],
    "setup": [
        MenuItem("first", lambda player: _mend_setup(first=player), (_PLAYER,)),
        MenuItem(
            "head_start",
            lambda player, fields: _mend_setup(head_starts=((player, fields),)),
            (_PLAYER, Input("fields", Form.number, is_numeric=True)),
        ),
        MenuItem(
            "start_pieces",
            lambda player, pieces: _mend_setup(start_pieces=((player, pieces),)),
            (_PLAYER, Input("pieces", Form.number, is_numeric=True)),
        ),
        MenuItem("fields", _mend_setup, (Input("fields", Form.number, is_numeric=True),)),
        MenuItem(
            "colours", lambda text: _mend_setup(colours=text), (Input("text", label="colours"),)
        ),
    ],
    "game": [
        MenuItem("winner", lambda player: End(winner=player), (_PLAYER,)),
        MenuItem("stop", lambda: Stop(can_leave=False), offered_if=_is_going),
        MenuItem("again", Again, offered_if=lambda game: game.turn and game.winner),
    ],
}
_MENU = {heading: [*_declared(heading), *own] for heading, own in _OWN_FORMS.items()}
_OUTSIDE_THE_MENU = [
    MenuItem("ask", Ask, (Input("text", label="question"),), dialog="questions"),
    MenuItem("redo", Redo),
    MenuItem("use", UseRule),
    MenuItem("quarrel", Quarrel),
    MenuItem("play_on", lambda: PLAY_ON),
]

ACTIONS = {
    action.name: action for group in (*_MENU.values(), _OUTSIDE_THE_MENU) for action in group
}
