"""Mends the set-up and corrects rolls, with the questions that this needs."""

from contextlib import suppress
from dataclasses import replace
from typing import get_args

from gravhund_cli.base import intents
from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.intents import Mend, Paws
from gravhund_cli.base.limits import MAX_FIELDS
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.words import find_word
from gravhund_cli.engine import play
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.lookup import check_face
from gravhund_cli.game.paw_prints import lessons
from gravhund_cli.game.replay import with_events
from gravhund_cli.recording.mend import WouldLose
from gravhund_cli.recording.plan import is_rewrite, plan
from gravhund_cli.recording.setup import player_and_value
from gravhund_cli.recording.write import CannotBeUndone
from gravhund_cli.table.dialogue import Cancel, Dialogue, number_between


def mend(dialogue: Dialogue, wanted: Mend) -> Intent:
    """Writes a change to the set-up, after asking about a doubtful name or a colour that is taken.

    Returns the intent to ask about unknown fields that dogs now turn out to have landed on.
    """
    game = dialogue.game
    if wanted.setup.fields is not None:
        number_between(str(wanted.setup.fields), 1, MAX_FIELDS)
    if wanted.renames:
        _, name = player_and_value(wanted.renames[0], game.names, "--rename")
        may_be_talk = any(word.islower() for word in name.split()[1:])  # `Freya med y`
        if may_be_talk and not dialogue.confirm(Message("table.whole_name", name=name)):
            raise Cancel
    if wanted.recolourings:
        text = wanted.recolourings[0]
        player, word = player_and_value(text, game.names, "--colour")
        other = find_word(word, game.names)
        if other not in (None, player):
            if not dialogue.confirm(Message("table.swap_colours", player=player, other=other)):
                raise WrongUsage("table.other_colour_first", other=other)
            wanted = replace(wanted, recolourings=(text, f"{other}={player}"))
    return write_mend(dialogue, wanted)


def write_mend(dialogue: Dialogue, wanted: Mend | intents.Correct) -> Intent:
    """Writes a mend, and returns the request to name the unknown fields that it has put dogs on."""
    before = dialogue.game
    _write_or_ask(dialogue, wanted)
    return _new_landings(before, dialogue.game)


def _new_landings(before: Game, after: Game) -> Intent:
    """Returns the request to name the unknown fields that only the mend has put dogs on."""
    old = {(at.dog, at.after.front) for step in before.rolls if (at := step.unknown_landing)}
    landings = ((step.roll, step.unknown_landing) for step in after.rolls)
    passed_by = (roll for roll, at in landings if at and (at.dog, at.after.front) in old)
    return intents.NameLandings(1, tuple(passed_by))


def correct(dialogue: Dialogue, wanted: intents.Correct) -> Intent | None:
    """Changes, inserts or removes a roll, and returns any intent that is to follow."""
    game = dialogue.game
    if wanted.insert and wanted.pips is None:
        faces = dialogue.game.rules.faces
        pips = dialogue.number(Message("table.forgotten_pips"), faces[0], faces[-1])
        wanted = replace(wanted, pips=pips)
    if is_rewrite(wanted):
        return write_mend(dialogue, wanted)
    recorded = game.standing_roll(wanted.roll)
    pips = check_face(game, wanted.pips)
    landed = wanted.landed
    if landed is None and pips == recorded.pips:
        landed = recorded.landed if wanted.paw else None  # only the paw print is being mended
    elif landed is None and wanted.roll in game.played_rolls:
        landed = _ask_where_it_stood(dialogue, game.roll(wanted.roll), pips)
    return write_mend(dialogue, replace(wanted, landed=landed))


def _write_or_ask(dialogue: Dialogue, wanted: Mend | intents.Correct) -> None:
    """Writes the change, but asks first about paw prints that it would move, and any loss."""
    if wanted.paws is None and _moves_paws(dialogue.game, wanted):
        ways: list[Paws] = ["follow", "stay"]
        choices = [(Message(f"table.paws.{way}"), way) for way in ways]
        wanted = replace(wanted, paws=dialogue.choose(Message("table.paws.which"), choices))
    try:
        dialogue.write(wanted)
        return
    except WouldLose as refusal:
        question = Message("table.would_lose", **refusal.message.values)
    except CannotBeUndone:
        question = Message("table.no_room_for_undo")
    if not dialogue.confirm(question):
        raise Cancel
    dialogue.write(replace(wanted, anyway=True))


def _moves_paws(game: Game, wanted: Mend | intents.Correct) -> bool:
    """Whether it matters to the board where the table looked for the paw prints."""
    if not lessons(game):
        return False
    boards = []
    for way in get_args(Paws):
        with suppress(Refusal):  # the write itself will say why, if it is that way
            events = plan(game, replace(wanted, paws=way, anyway=True))
            boards.append(with_events(game, events).rules.board)
    return bool(boards) and boards != [boards[0], boards[0]]


def _ask_where_it_stood(dialogue: Dialogue, step: Step, pips: int) -> int | None:
    """Asks whether the dog really stood on the recorded field, and returns that field if so.

    It must then stay there, or the fields that were learned later would shift.
    """
    recorded = step.arrival
    front = recorded.after.front
    corrected = play.move(step.rules, recorded.dog, recorded.before, pips)
    if not recorded.is_move or corrected.after.front == front:
        return None  # a dog that never moved must not land anew
    question = Message("table.really_stood", dog=recorded.dog, front=front, roll=step.roll)
    return front if dialogue.confirm(question) else None
