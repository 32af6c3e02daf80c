"""One sentence for each event, for the result of a game, and for the rules that it used."""

from collections.abc import Iterator
from typing import assert_never

from gravhund_cli.base.messages import Message
from gravhund_cli.engine import turns
from gravhund_cli.engine.board import BLANK
from gravhund_cli.engine.rules import value_from_json
from gravhund_cli.engine.setup import Setup
from gravhund_cli.engine.state import Dog
from gravhund_cli.game.game import Game
from gravhund_cli.game.messages import measures, statement_of
from gravhund_cli.game.own_rule_words import own_rule_changes
from gravhund_cli.log import events
from gravhund_cli.log.events import Event
from gravhund_cli.text.voice import Voice


def describe_event(voice: Voice, game: Game, event: Event) -> str:
    """Returns a sentence that says what the event records, with its reason if it has one."""
    said = voice.tell(event_message(game, event))
    if reason := getattr(event, "reason", None):
        return voice.say("events.with_reason", said=said, reason=reason)
    return said


def describe_setup(voice: Voice, game: Game) -> str:
    """Returns who plays, who starts, and who has a handicap."""
    setup = game.setup
    voice = voice.during(0)
    said = voice.say("events.game_started", players=list(setup.names), first=setup.first)
    return " ".join([said, *head_starts(voice, setup)])


def head_starts(voice: Voice, setup: Setup) -> list[str]:
    """Returns a sentence for each head start, and for each dog with its own start pieces."""
    return [
        voice.say(f"events.{handicap}", player=player)
        for player in setup.players
        for handicap in ("head_start", "start_pieces")
        if getattr(player, handicap) is not None
    ]


def event_message(game: Game, event: Event) -> Message:  # noqa: C901 (a flat list)
    """Returns what the event records, under a key in `events`."""
    key = f"events.{event.type}"
    match event:
        case events.GameStarted() | events.SetupCorrected():
            return Message(key, players=list(event.setup.names), first=event.first)
        case events.Joined():
            step = next((step for step in game.steps if step.event.seq == event.seq), None)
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
            return Message(key, statement=said, since=_since(game, event.since))
        case events.FieldSeen():
            return Message(key, look=event, since=_since(game, event.since))
        case events.Corrected():
            return Message(key, line=game.log.line_of(event.target), roll=roll_message(event))
        case events.Voided():
            return Message(key, line=game.log.line_of(event.target))
        case events.Noted():
            return Message(key, text=event.text)
        case events.GameEnded():
            return Message(key if event.winner else "events.given_up", winner=event.winner)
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


def _since(game: Game, seq: int) -> Message:
    return Message("events.since", roll=game.history.first_roll_from(seq))


def result(game: Game) -> Message:
    """Returns who has won, or whose turn it is. What is only provisional is called so."""
    status: str = game.status or "damaged"
    if game.turn and not game.rolls:
        status = "not_begun"
    if game.turn and game.places:
        status = "playing_on" if game.winner else "last_round"
    elif len(game.places) > 1:
        status = "placed"
    elif status == "finished" and game.provisional:
        return Message("events.result.provisional", winner=game.winner, rolls=len(game.rolls))
    values = {"winner": game.winner, "turn": game.turn, "places": game.places}
    said = Message(f"events.result.{status}", **values, rolls=len(game.rolls))
    return Message("events.result.so_far", result=said) if game.provisional else said


def rulings(voice: Voice, game: Game) -> Iterator[str]:
    """Yields a sentence for each ruling in force, with the roll from which it holds."""
    for question, ruling in game.history.rulings.items():
        yield voice.say(
            "events.ruling_in_force" if voice.codes else "events.ruled",
            line=game.log.lines[ruling.seq],
            statement=statement_of(question, ruling.answer),
            since=_since(game, game.history.ruled_since[question]),
            code=f"{question}: {ruling.answer}",
        )


def day_played(voice: Voice, game: Game) -> list[str]:
    """Returns one sentence on when the game was played, or none if the day is unknown."""
    return [voice.say("events.played_on", date=game.log.date)] if game.log.date else []
