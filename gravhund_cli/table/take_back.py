"""Lets the table pick something to take back that is not the latest thing it did."""

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Event, Ruled
from gravhund_cli.recording.actions import resolved
from gravhund_cli.recording.event_words import name_of
from gravhund_cli.recording.undo import Undo
from gravhund_cli.table.dialogue import Dialogue
from gravhund_cli.table.requests import TakeBack

MOST_ERRORS_OFFERED = 20


def take_back(dialogue: Dialogue, _: TakeBack) -> Intent | None:
    """Asks what to take back, and returns the intent to undo it."""
    game = dialogue.game
    choices: list[tuple[Message, Intent | None]] = [
        (
            Message("table.take_back.option", what=name_of(game, event)),
            Undo(line=game.log.line_of(event.seq)),
        )
        for event in _worth_offering(game)
    ]
    if not choices:
        raise Refusal("table.take_back.none")
    choices.append((Message("table.take_back.nothing"), None))
    return dialogue.choose(Message("table.take_back.which"), choices)


def _worth_offering(game: Game) -> list[Event]:
    """Returns the standing events that an error or a refusal may suggest undoing."""
    remedies = (resolved(each) for f in game.findings if f.is_error for each in f.cause.remedies)
    lines = [remedy.line for remedy in remedies if isinstance(remedy, Undo) and remedy.line]
    seqs = {game.log.seq_at(line) for line in lines[:MOST_ERRORS_OFFERED]}
    if game.ending:
        seqs.add(game.ending.event.seq)
    return [e for e in game.history.standing if e.seq in seqs or isinstance(e, Ruled)]
