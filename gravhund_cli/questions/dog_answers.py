"""Answers what a roll did and how a dog got its length.

Both go by how each dog stood before and after, and so hold for any kind of effect.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.rules import statement
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.engine.state import Dog
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Rolled

MOST_ROLLS_LISTED = 4


class _Cause(NamedTuple):
    """Who brought a change about: an `other` player or a `rule`, each with a name, the dog's
    `own` roll, or a `hand`."""

    kind: str
    name: str | None = None


def roll_answer(game: Game, step: Step) -> list[Message]:
    """Returns the sentences that say what was rolled, and what came of it."""
    names = game.names_at(step.event.seq)
    arrival = step.arrival
    roller = names[arrival.dog]
    rules = list(dict.fromkeys(effect.name for effect in step.effects if effect.name))
    sentences = [
        Message(
            "answers.roll.set_off" if rules else "answers.roll.rolled",
            roll=step.roll,
            name=roller,
            pips=step.rolled.pips,
            move=_move(step),
            rules=rules,
        )
    ]
    on_arrival = {**step.before.dogs, arrival.dog: arrival.after}
    changes = [
        change
        for colour, dog in on_arrival.items()
        for change in _differences(names[colour], dog, step.after.dogs[colour])
    ]
    if changes:
        sentences.append(Message("answers.roll.then", changes=changes))
    if step.after.winner and not step.before.winner:
        sentences.append(Message("answers.roll.won", name=names[step.after.winner]))
    elif arrival.dog in step.after.race.home:
        sentences.append(Message("answers.roll.home", name=roller))
    elif turn := {"rolls_again", "misses_turns"} & {
        effect.kind for effect in step.effects if effect.dog == arrival.dog
    }:
        sentences.append(Message(f"answers.roll.{min(turn)}", name=roller))
    return sentences


def _move(step: Step) -> Message:
    """Returns the clause for where a roll took the dog, or why it stayed."""
    arrival = step.arrival
    front = arrival.after.front
    if arrival.own_rule:
        return Message("answers.roll.held", front=front)
    if arrival.decided_by:
        key = "answers.roll.stayed" if arrival.after == arrival.before else "answers.roll.ended"
        because = statement(step.rules, arrival.decided_by[0])
        return Message(key, front=front, because=because)
    paw = step.rules.board.paw(arrival.dog, front)
    key = "answers.roll.moved" if paw in (BLANK, UNKNOWN) else "answers.roll.moved_onto"
    return Message(key, front=front, paw=paw)


def _differences(name: str, before: Dog, after: Dog) -> Iterator[Message]:
    """Yields a clause for each measure of a dog that has changed."""
    if gained := after.pieces - before.pieces:
        key = "answers.roll.grew" if gained > 0 else "answers.roll.shrank"
        yield Message(key, name=name, n=abs(gained), pieces=after.pieces)
    if moved := after.front - before.front:
        key = "answers.roll.ahead" if moved > 0 else "answers.roll.back"
        yield Message(key, name=name, front=after.front)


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
            yield step.roll, _Cause("hand"), step.before.dogs[colour], step.after.dogs[colour]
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
    rolls = sorted({roll for roll, _ in changes})
    key = "answers.length.rolls" if len(rolls) <= MOST_ROLLS_LISTED else "answers.length.latest"
    return {
        "n": sum(size for _, size in changes),
        "when": Message(key, rolls=rolls, roll=rolls[-1]),
    }
