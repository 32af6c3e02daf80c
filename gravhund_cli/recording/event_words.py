"""Messages that describe a log's events, and the one that gives a won game's fingerprint."""

from typing import assert_never

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.own_rules import own_rule_changes
from gravhund_cli.clauses.rules import measures, statement_of
from gravhund_cli.engine import turns
from gravhund_cli.engine.board import BLANK
from gravhund_cli.engine.rules import value_from_json
from gravhund_cli.engine.state import Dog
from gravhund_cli.game.decisions import decision_message
from gravhund_cli.game.game import Game
from gravhund_cli.log import events
from gravhund_cli.log.events import Event


def event_message(game: Game, event: Event) -> Message:  # noqa: C901 (a flat list)
    """Returns what the event records, under a key in `events`."""
    key = f"events.{event.type}"
    match event:
        case events.GameStarted() | events.SetupCorrected():
            return Message(key, players=list(event.setup.names), first=event.first)
        case events.Joined():
            step = game.step_at(event.seq)
            is_back = step is not None and event.colour in step.before.dogs
            dog = step.after.dogs[event.colour] if step else Dog(event.head_start or 0, 0)
            has_own = event.start_pieces is not None
            pieces = Message("events.joined_with", pieces=event.start_pieces) if has_own else ""
            key = "events.came_back" if is_back else key
            return Message(key, joined=event, dog=dog, pieces=pieces)
        case events.Adopted() if (event.rule, event.value) == turns.PLAYING_ON:
            return Message("events.playing_on")
        case events.Adopted(rule="own_rules"):
            was, now = game.rules_before(event.seq).own_rules, value_from_json(event.value)
            return Message("events.own_rules", changes=own_rule_changes(was, now))
        case events.Adopted():
            return Message(key, statement=statement_of(event.rule, value_from_json(event.value)))
        case events.Rolled():
            return Message(key, player=event.player, roll=roll_message(event))
        case events.Observed() | events.Adjusted():
            return Message(key, player=event.player, measures=measures(event.front, event.pieces))
        case events.Ruled():
            said = statement_of(event.question, event.answer)
            return Message(key, statement=said, since=since(game, event.since))
        case events.FieldSeen():
            return Message(key, look=event, since=since(game, event.since))
        case events.Corrected():
            line = game.log.line_of(event.target)
            number = game.history.first_roll_from(event.target)
            return Message(key, line=line, number=number, roll=roll_message(event))
        case events.Voided():
            return Message(key, line=game.log.line_of(event.target))
        case events.Noted():
            return Message(key, text=event.text)
        case events.GameEnded():
            return Message(key if event.winner else "events.given_up", winner=event.winner)
        case events.Decided():
            return decision_message(event, game.step_at(event.seq))
        case events.Skipped() if (step := game.step_at(event.seq)) and step.table_rule:
            return Message("events.skipped_by_rule", player=event.player, rule=step.table_rule.name)
        case events.Skipped() | events.Left():
            return Message(key, player=event.player)
        case _:
            assert_never(event)


def roll_message(roll: events.Rolled | events.Corrected, *, as_face: bool = False) -> Message:
    """Returns a roll's pips, as `6` or `en sekser`, with any paw print and miscount."""
    parts = [key for key in ("paw", "landed") if getattr(roll, key) is not None]
    pips = Message("events.roll.face", pips=roll.pips) if as_face else roll.pips
    seen = Message("events.roll.blank" if roll.paw == BLANK else "events.roll.seen", paw=roll.paw)
    return Message("events.roll." + ("_".join(parts) or "plain"), roll=roll, pips=pips, seen=seen)


def since(game: Game, seq: int) -> Message:
    """Returns the words "from roll N", for the first roll at or after that `seq`."""
    return Message("events.since", roll=game.history.first_roll_from(seq))


def name_of(game: Game, event: Event) -> Message:
    """Returns a name for an event, for a message that says it is undone or left out."""
    if isinstance(event, events.Rolled):
        return Message("acts.names.rolled", roll=game.history.roll_numbers[event.seq], event=event)
    has_ended_the_game = game.ending and game.ending.event.seq == event.seq
    if isinstance(event, events.GameEnded) and event.winner and has_ended_the_game:
        return Message("acts.names.stop")
    message = event_message(game, event)
    if changes := message.values.get("changes"):  # of the table's own rules
        names = [n for c in changes for n in c.values.get("names") or [c.values.get("name")] if n]
        return Message("acts.names.own_rules", names=names)
    return reworded("acts.names", message)


def reworded(table: str, message: Message) -> Message:
    """Returns the message under another key prefix: `events.left` becomes `<table>.left`."""
    return Message(f"{table}.{message.key.rpartition('.')[2]}", **message.values)


def fingerprint_offer(game: Game) -> list[Message]:
    """Returns the message with a won game's fingerprint, or an empty list.

    There is none while more is to be written: rolls, a mend, or what an unknown field holds.
    """
    digits = game.log.fingerprint
    is_final = game.ok and game.winner and not (game.turn or game.provisional)
    return [Message("written.fingerprint", digits=digits)] if digits and is_final else []
