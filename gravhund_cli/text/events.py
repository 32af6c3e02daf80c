"""One sentence for each event, for the result of a game, and for the rules that it used."""

from collections.abc import Iterator

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.rules import statement_of
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Event
from gravhund_cli.recording.event_words import event_message, since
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


def result(game: Game) -> Message:
    """Returns who has won, or whose turn it is. What is only provisional is called so."""
    status: str = game.status or "damaged"
    if game.turn and not game.rolls:
        status = "not_begun"
    rule = game.ending.table_rule if game.ending and game.is_decided else None
    if game.is_decided:
        status = "by_rule" if rule else "as_leader"
    elif game.turn and game.places:
        status = "playing_on" if game.winner else "last_round"
    elif len(game.places) > 1:
        status = "placed"
    elif status == "finished" and game.provisional:
        return Message("events.result.provisional", winner=game.winner, rolls=len(game.rolls))
    values = {
        "winner": game.winner,
        "turn": game.turn,
        "places": game.places,
        "rule": rule and rule.name,
    }
    said = Message(f"events.result.{status}", **values, rolls=len(game.rolls))
    return Message("events.result.so_far", result=said) if game.provisional else said


def rulings(voice: Voice, game: Game) -> Iterator[str]:
    """Yields a sentence for each ruling in force, with the roll from which it holds."""
    for question, ruling in game.history.rulings.items():
        yield voice.say(
            "events.ruling_in_force" if voice.codes else "events.ruled",
            line=game.log.lines[ruling.seq],
            statement=statement_of(question, ruling.answer),
            since=since(game, game.history.ruled_since[question]),
            code=f"{question}: {ruling.answer}",
        )


def assumed_colours(voice: Voice, game: Game) -> list[str]:
    """Returns one sentence on the players whose colours we chose, or none if there are none."""
    assumed = game.assumed_colours
    return [voice.during(0).say("events.assumed_colours", players=assumed)] if assumed else []


def day_played(voice: Voice, game: Game) -> list[str]:
    """Returns one sentence on when the game was played, or none if the day is unknown."""
    return [voice.say("events.played_on", date=game.log.date)] if game.log.date else []
