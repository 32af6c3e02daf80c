"""Answers where the dogs stand, how long they are, and how they got that way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.engine.state import Dog
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Rolled
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.sentences import Said, in_rolls


class _Cause(NamedTuple):
    """Who brought a change about: an `other` player or a `rule`, each with a name, the dog's
    `own` roll, or a `hand`."""

    kind: str
    name: str | None = None


def position(game: Game, reading: Reading) -> Said:
    """Says where the named dogs, or all, have their paws, and how many pieces they have."""
    sentences = []
    for colour in reading.players or game.state.staying:
        sentences.append(_position(game, colour))
        if reading.has("what") and game.rules.board.has(front := game.dogs[colour].front):
            sentences.append(
                Message("answers.position.paw", paw=game.rules.board.paw(colour, front))
            )
    return Said(sentences)


def _position(game: Game, colour: str) -> Message:
    dog = game.dogs[colour]
    hind = game.hind(dog)
    key = "answers.position.on_the_board" if hind > 0 else "answers.position.at_the_start"
    return Message(key, player=colour, dog=dog, hind=hind)


def length(game: Game, reading: Reading) -> Said:
    """Says how one dog got its length, or how long several are, the longest first."""
    if len(reading.players) == 1:
        sentences = length_answer(game, reading.players[0])
    else:
        dogs = sorted(reading.players or game.dogs, key=lambda colour: -game.dogs[colour].pieces)
        each = [Message("answers.length.one", player=c, pieces=game.dogs[c].pieces) for c in dogs]
        pieces = {game.dogs[colour].pieces for colour in dogs}
        key = "answers.length.alike" if len(pieces) == 1 < len(dogs) else "answers.length.all"
        sentences = [Message(key, each=each, players=dogs, pieces=min(pieces))]
    if reading.has("full", "grow"):
        sentences.append(Message("answers.length.full", pieces=game.rules.max_pieces))
    return Said(sentences)


def length_answer(game: Game, colour: str) -> list[Message]:
    """Returns the sentences that say how long a dog is, who made it so and when, and how far it
    has been sent back."""
    pieces: defaultdict[tuple[str, _Cause], list[tuple[int, int]]] = defaultdict(list)
    setbacks = []
    for roll, cause, before, after in _changes_to(game, colour):
        if gained := after.pieces - before.pieces:
            pieces["gained" if gained > 0 else "lost", cause].append((roll, abs(gained)))
        if after.front < before.front and cause.kind != "hand":
            setbacks.append((roll, before.front - after.front))
    now = game.dogs[colour].pieces
    states = chain([game.start], (step.after for step in game.steps))
    start = next(state.dogs[colour] for state in states if colour in state.dogs)
    key = "answers.length.changed" if pieces else "answers.length.unchanged"
    sentences = [Message(key, player=colour, pieces=now, start=start.pieces)]
    clauses = [
        Message(f"answers.length.{way}.{cause.kind}", name=cause.name, **_tally(changes))
        for (way, cause), changes in sorted(pieces.items(), key=lambda item: item[0][0])
    ]
    if clauses:
        sentences.append(Message("answers.length.because", clauses=clauses))
    if setbacks:
        sentences.append(Message("answers.length.sent_back", **_tally(setbacks)))
    return sentences


def _changes_to(game: Game, colour: str) -> Iterator[tuple[int, _Cause, Dog, Dog]]:
    """Yields all that has happened to a dog but its own moves: the roll, the cause, and how it
    stood before and after."""
    for step in game.steps:
        if colour not in step.before.dogs:
            continue
        if not isinstance(step.event, Rolled):
            cause = _Cause("rule", step.table_rule.name) if step.table_rule else _Cause("hand")
            yield step.roll, cause, step.before.dogs[colour], step.after.dogs[colour]
        for effect in step.effects[1:]:
            if effect.dog == colour and effect.after != effect.before:
                by = effect.lander or step.arrival.dog
                name = game.names_at(step.event.seq)[by]
                cause = _Cause("own") if by == colour else _Cause("other", name)
                if effect.name:
                    cause = _Cause("rule", effect.name)
                yield step.roll, cause, effect.before, effect.after


def _tally(changes: Sequence[tuple[int, int]]) -> dict[str, object]:
    """Returns the total `n` of some (roll, size) pairs, and `when`, a phrase for their rolls."""
    return {"n": sum(size for _, size in changes), "when": in_rolls([roll for roll, _ in changes])}
