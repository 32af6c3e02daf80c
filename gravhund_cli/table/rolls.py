"""Records rolls, and asks about the paw prints that the board leaves open."""

from dataclasses import replace

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import paw_print
from gravhund_cli.recording.fields import Field
from gravhund_cli.recording.plan import PawMismatch, UnknownField, plan
from gravhund_cli.recording.rolls import Roll, Rolls
from gravhund_cli.recording.undo import Undo
from gravhund_cli.table.dialogue import Cancel, Dialogue, Paused, Question
from gravhund_cli.table.requests import NameLandings


def roll(dialogue: Dialogue, wanted: Rolls | Roll) -> Intent:
    """Writes one or more rolls in one go, first asking about whatever would have them refused.

    Returns the intent to ask about any other unknown fields that the rolls bring into play.
    """
    rolls = list(wanted.rolls) if isinstance(wanted, Rolls) else [wanted]
    first = dialogue.game.next_roll
    try:
        while unknown := _first_unknown_field(dialogue.game, rolls):
            index = unknown.message.values["roll"] - first
            key = "table.paw_among_many" if len(rolls) > 1 else "table.paw"
            paw = ask_for_paw(dialogue, dialogue.game, key, first + index, *unknown.place)
            rolls[index] = replace(rolls[index], paw=paw)
    except Paused:  # the die has been cast, and is not to be lost
        dialogue.write(Rolls(tuple(replace(roll, paw=roll.paw or UNKNOWN) for roll in rolls)))
        raise
    except PawMismatch as mismatch:
        if len(rolls) > 1:
            raise Refusal("table.one_at_a_time", **mismatch.message.values) from None
        try:
            return _settle_mismatch(dialogue, rolls[0], mismatch)
        except Paused:  # the pips may be the very thing that is wrong
            dialogue.show(Message("table.roll_not_saved", pips=rolls[0].pips[0]))
            raise
    dialogue.write(Rolls(tuple(rolls)))
    left_unknown = (
        step.roll for step in dialogue.game.rolls[-len(rolls) :] if step.ended_on_unknown
    )
    return NameLandings(first, tuple(left_unknown))


def name_landings(dialogue: Dialogue, wanted: NameLandings) -> Intent | None:
    """Asks for the paw print of the first unknown field that a dog has landed on, and records it.

    Returns the intent to go on to the next. It takes one field at a time, since a paw print may
    change where the dogs land later.
    """
    steps = (
        s
        for s in dialogue.game.rolls
        if s.roll >= wanted.first_roll and s.roll not in wanted.left_unknown
    )
    for step in steps:
        if landing := step.unknown_landing:
            key = "table.paw_earlier" if step.ended_on_unknown else "table.paw_after_step_back"
            place = landing.dog, landing.after.front
            try:
                paw = ask_for_paw(dialogue, dialogue.game, key, step.roll, *place)
            except Cancel:
                is_latest = step.event is dialogue.game.history.standing[-1]
                return Undo() if is_latest and not step.ended_on_unknown else None
            if paw == UNKNOWN:
                return replace(wanted, left_unknown=(*wanted.left_unknown, step.roll))
            dialogue.write(Field(*place, (paw,)))
            return wanted
    return None


def _first_unknown_field(game: Game, rolls: list[Roll]) -> UnknownField | None:
    """Returns the refusal for the first unknown field that the rolls would land on, if any."""
    try:
        plan(game, Rolls(tuple(rolls)))
    except UnknownField as unknown:
        return unknown
    return None


def ask_for_paw(dialogue: Dialogue, game: Game, key: str, roll: int, lane: str, field: int) -> str:
    """Asks what a field of that game's board holds, and returns a paw print, blank or unknown."""
    board = game.rules.board
    question = Question(Message(key, roll=roll, dog=lane, field=field), "paw", words=board.colours)
    return dialogue.ask(question, lambda typed: paw_print(typed, board))


def _settle_mismatch(dialogue: Dialogue, wanted: Roll, mismatch: PawMismatch) -> Intent:
    """Asks whether the typing, the count or our board is wrong, and returns the roll to retry."""
    lane, field = mismatch.place
    values = mismatch.message.values
    on_board = dialogue.game.rules.board.has(field)
    causes = ["typing", "count", "board"] if on_board else ["typing", "count"]
    facts = {key: values[key] for key in ("field", "known", "seen")}
    question = Message("table.mismatch.field" if on_board else "table.mismatch.no_field", **facts)
    choices = [(Message(f"table.mismatch.{cause}", **facts), cause) for cause in causes]
    match dialogue.choose(question, choices):
        case "board":
            now = dialogue.game.next_roll
            dialogue.write(Field(lane, field, (values["seen"],), from_roll=now))
            return wanted
        case "count":
            where = Message("table.mismatch.where", field=field)
            landed = dialogue.number(where, 0, MAX_NUMBER, default=field)
            return replace(wanted, paw=None) if landed == field else replace(wanted, landed=landed)
    raise Cancel
