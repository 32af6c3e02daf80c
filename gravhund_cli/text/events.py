"""One sentence for each event, for the result of a game, and for the rules that it used."""

from collections.abc import Iterator

from gravhund_cli.engine import play
from gravhund_cli.engine.rules import PUBLISHED, Rules
from gravhund_cli.engine.state import State, given_measures
from gravhund_cli.game.record import Game
from gravhund_cli.log.events import (
    Adjusted,
    Corrected,
    Event,
    FieldSeen,
    GameEnded,
    GameStarted,
    Noted,
    Observed,
    Rolled,
    Ruled,
    Voided,
)
from gravhund_cli.messages import Message
from gravhund_cli.text.effects import statement, statement_of
from gravhund_cli.text.voice import Voice


def describe_event(voice: Voice, game: Game, event: Event) -> str:
    said = voice.tell(_event_message(game, event))
    if reason := getattr(event, "reason", None):
        return voice.say("events.with_reason", said=said, reason=reason)
    return said


def _event_message(game: Game, event: Event) -> Message:
    key = f"events.{event.type}"
    match event:
        case GameStarted():
            return Message(key, players=list(event.names), first=event.first)
        case Rolled():
            return Message(key, player=event.player, roll=_roll_message(event))
        case Observed() | Adjusted():
            return Message(key, player=event.player, measures=measures(event.front, event.pieces))
        case Ruled():
            said = statement_of(event.question, event.answer)
            return Message(key, statement=said, since=_since(game, event.since))
        case FieldSeen():
            return Message(key, look=event, since=_since(game, event.since))
        case Corrected():
            return Message(key, line=game.log.lines[event.target], roll=_roll_message(event))
        case Voided():
            return Message(key, line=game.log.lines[event.target])
        case Noted():
            return Message(key, text=event.text)
        case GameEnded():
            return Message(key if event.winner else "events.given_up", winner=event.winner)
    return Message(key, player=event.player)


def _roll_message(roll: Rolled | Corrected) -> Message:
    parts = [key for key in ("paw", "landed") if getattr(roll, key) is not None]
    return Message("events.roll." + ("_".join(parts) or "plain"), roll=roll)


def measures(front: int | None, pieces: int | None) -> list[Message]:
    given = given_measures(front, pieces)
    return [Message(f"events.measure.{key}", value=value) for key, value in given.items()]


def _since(game: Game, seq: int) -> Message:
    return Message("events.since", roll=game.history.first_roll_from(seq))


def result(game: Game) -> Message:
    """Who has won, or whose turn it is. What is only provisional is called so."""
    status = "not_begun" if game.turn and not game.rolls else game.status or "damaged"
    if status == "finished" and game.provisional:
        return Message("events.result.provisional", winner=game.winner, rolls=len(game.rolls))
    said = Message(
        f"events.result.{status}", winner=game.winner, turn=game.turn, rolls=len(game.rolls)
    )
    return Message("events.result.so_far", result=said) if game.provisional else said


def leaders(rules: Rules, state: State) -> list[str]:
    """Those with the fewest fields to go."""
    to_go = {colour: play.fields_to_go(rules, dog) for colour, dog in state.dogs.items()}
    return [colour for colour, fields in to_go.items() if fields == min(to_go.values())]


def house_rules(rules: Rules) -> list[Message]:
    """Where the rules differ from those published. The size of the dogs is no house rule."""
    return [statement(rules, key) for key in rules.differences(PUBLISHED) if key != "spans"]


def rulings(voice: Voice, game: Game) -> Iterator[str]:
    for question, ruling in game.history.rulings.items():
        yield voice.say(
            "events.ruling_in_force",
            line=game.log.lines[ruling.seq],
            statement=statement_of(question, ruling.answer),
            since=_since(game, game.history.ruled_since[question]),
            ruling=ruling,
        )
