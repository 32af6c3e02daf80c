"""A roll, or its correction, with the questions that the board leaves open."""

from dataclasses import replace

from gravhund_cli.base import intents
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine import play
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.game.game import Step
from gravhund_cli.game.players import paw_print
from gravhund_cli.recording.plans import check_face, plan_for
from gravhund_cli.recording.vetting import PawMismatch, UnknownField, vetted
from gravhund_cli.table import requests
from gravhund_cli.table.dialogue import Cancel, Dialogue, Leave
from gravhund_cli.table.shown import Question


def roll(dialogue: Dialogue, wanted: intents.Roll) -> Intent:
    """What the write path would refuse, the table asks about."""
    try:
        vetted(dialogue.game, plan_for(wanted)(dialogue.game))
    except UnknownField as unknown:
        try:
            wanted = replace(wanted, paw=_ask_for_paw(dialogue, "table.paw", *unknown.place))
        except Leave:  # the die has been cast, and is not to be lost
            dialogue.write(replace(wanted, paw=UNKNOWN))
            raise
    except PawMismatch as mismatch:
        try:
            return _settle_mismatch(dialogue, wanted, mismatch)
        except Leave:  # the pips may be the very thing that is wrong
            dialogue.show(Message("table.roll_not_saved", pips=wanted.pips[0]))
            raise
    dialogue.write(wanted)
    return requests.NameStepBack(len(dialogue.game.rolls))


def _ask_for_paw(dialogue: Dialogue, key: str, lane: str, field: int) -> str:
    board = dialogue.game.rules.board
    question = Question(Message(key, dog=lane, field=field, colours=board.colours), "paw")
    return dialogue.ask(question, lambda typed: paw_print(typed, board))


def _settle_mismatch(dialogue: Dialogue, wanted: intents.Roll, mismatch: PawMismatch) -> Intent:
    """Which is wrong: the typing, the count, or our board?"""
    (lane, field), values = mismatch.place, mismatch.message.values
    on_board = dialogue.game.rules.board.has(field)
    causes = ["typing", "count", "board"] if on_board else ["typing", "count"]
    facts = {key: values[key] for key in ("field", "known", "seen")}
    question = Message("table.mismatch.field" if on_board else "table.mismatch.no_field", **facts)
    choices = [(Message(f"table.mismatch.{cause}", **facts), cause) for cause in causes]
    match dialogue.choose(question, choices):
        case "board":
            now = len(dialogue.game.history.roll_numbers) + 1
            dialogue.write(intents.Field(lane, field, wanted.paw, from_roll=now))
            return wanted
        case "count":
            where = Message("table.mismatch.where", field=field)
            landed = dialogue.number(where, 0, MAX_NUMBER, default=field)
            return replace(wanted, paw=None) if landed == field else replace(wanted, landed=landed)
    raise Cancel


def name_step_back(dialogue: Dialogue, wanted: requests.NameStepBack) -> Intent | None:
    """Where a step back makes an unknown field count. Its answer may set off another."""
    if wanted.roll > len(dialogue.game.rolls):
        return None
    step = dialogue.game.roll(wanted.roll)
    landing = step.unknown_landing
    if not landing or step.ended_on_unknown:  # or the roller went on without knowing
        return None
    lane, field = landing.dog, landing.after.front
    try:
        paw = _ask_for_paw(dialogue, "table.paw_after_step_back", lane, field)
    except Cancel:
        return intents.Undo()
    if paw == UNKNOWN:
        return None
    dialogue.write(intents.Field(lane, field, paw))
    return wanted


def correct(dialogue: Dialogue, wanted: intents.Correct) -> None:
    game, landed = dialogue.game, wanted.landed
    was, pips = game.standing_roll(wanted.roll), check_face(game, wanted.pips)
    if landed is None and pips == was.pips:
        landed = was.landed if wanted.paw else None  # only the paw print is being mended
    elif landed is None and wanted.roll <= len(game.rolls):
        landed = _where_it_really_stood(dialogue, game.roll(wanted.roll), pips)
    dialogue.write(replace(wanted, landed=landed))


def _where_it_really_stood(dialogue: Dialogue, step: Step, pips: int) -> int | None:
    """If it stood where it was recorded, it must stay there, or later fields would shift."""
    recorded = step.arrival
    front = recorded.after.front
    corrected = play.move(step.rules, recorded.dog, recorded.before, pips)
    if recorded.kind == "overshot" or corrected.after.front == front:
        return None  # a dog that never moved must not land anew
    question = Message("table.really_stood", dog=recorded.dog, front=front, roll=step.roll)
    return front if dialogue.confirm(question) else None
