"""What the table decided, in the family's terms, such as "3 ahead".

A `decided` holds where each dog was set down. Its `meta` keeps how the dog got there, so that the
step can be taken again from a place that a mend has changed.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import shorten, tidy
from gravhund_cli.clauses.rules import measures
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dogs
from gravhund_cli.engine.table_rules import Placement
from gravhund_cli.game.changes import same_players
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Decided

_STEPS = "steps"
"""The key in `meta`. It has `FRONT:PIECES` for each of the event's dogs, with commas between."""
_AMOUNT = "[+-]?[0-9]{1,6}"


class Move(NamedTuple):
    """What happens to one dog. A number says where to or how many, and with a sign how many more.

    `front` may also name a player, whose dog's field it gets. What is empty stays as it is.
    """

    player: str
    front: str = ""
    pieces: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads `PLAYER=FRONT:PIECES`, such as `Alma=12:3`, `Alma=+3`, `Bo=:-1` or `Bo=Alma`."""
        found = re.fullmatch(f"(.+?) *= *([^:]*?) *(?:: *({_AMOUNT})?)?", tidy(text))
        if not (found and (found[2] or found[3])):
            raise WrongUsage("decisions.usage.dog", text=shorten(text))
        return cls(found[1], found[2], found[3] or "")

    def __str__(self) -> str:
        return f"{self.player}={self.front}:{self.pieces}".removesuffix(":")

    @property
    def other_dog(self) -> str | None:
        """The player that `front` names, if it is no number."""
        return None if re.fullmatch(_AMOUNT, self.front or "0") else self.front

    def then(self, later: "Move") -> "Move":
        """Returns this move and a later one of the same dog as one."""
        return Move(self.player, _sum(self.front, later.front), _sum(self.pieces, later.pieces))

    def placement(self, rules: Rules, dogs: Dogs) -> Placement:
        """Returns where the move sets the dog down. A step stops at the doghouse and at the
        shortest and longest that a dog can be."""
        dog, other = dogs[self.player], self.other_dog
        front = dogs[other].front if other else _amount(self.front, dog.front, MAX_NUMBER)
        pieces = _amount(self.pieces, dog.pieces, rules.max_pieces)
        return Placement(player=self.player, front=front, pieces=pieces)


def _sum(first: str, later: str) -> str:
    """Returns one measure after both. Only a step adds to what came before it."""
    if not (later.startswith(("+", "-")) and re.fullmatch(_AMOUNT, first)):
        return later or first
    total = int(first) + int(later)
    return str(max(total, 0)) if first.isdigit() else f"{total:+}"


def _amount(text: str, now: int, most: int) -> int | None:
    if text.startswith(("+", "-")):
        return min(max(now + int(text), 0), most)
    return int(text) if text else None


def with_moves(event: Decided, moves: Sequence[Move], rules: Rules, dogs: Dogs) -> Decided:
    """Returns the event with its dogs set down by those moves, from where `dogs` stand."""
    placements = tuple(move.placement(rules, dogs) for move in moves)
    return _with_steps(replace(event, dogs=placements or None), moves)


def _with_steps(event: Decided, moves: Sequence[Move]) -> Decided:
    if all(part.isdigit() for move in moves for part in (move.front, move.pieces) if part):
        return event  # no move depends on where the dogs stood
    steps = ",".join(f"{move.front}:{move.pieces}" for move in moves)
    return replace(event, meta={**(event.meta or {}), _STEPS: steps})


def moves_in(event: Decided) -> list[Move]:
    """Returns the event's moves as the table said them or, if that is not kept, as placements."""
    dogs = event.dogs or ()
    said = re.findall(f"([^:,]*):({_AMOUNT})?(?:,|$)", (event.meta or {}).get(_STEPS, ""))
    if len(said) != len(dogs):
        said = [["" if n is None else str(n) for n in (dog.front, dog.pieces)] for dog in dogs]
    return [Move(dog.player, *parts) for dog, parts in zip(dogs, said, strict=True)]


def retaken(event: Decided, rules: Rules, dogs: Dogs) -> Decided:
    """Returns the event with its steps taken again from where `dogs` stand, if they all play."""
    moves = moves_in(event)
    named = {colour for move in moves for colour in (move.player, move.other_dog) if colour}
    return with_moves(event, moves, rules, dogs) if named <= dogs.keys() else event


def with_dogs_recoloured(event: Decided, colours: Mapping[str, str]) -> Decided:
    """Returns the event with the dogs that it sets down under their new colours."""
    if not event.dogs:
        return event
    moves = [move._replace(front=colours.get(move.front, move.front)) for move in moves_in(event)]
    dogs = tuple(replace(dog, player=colours.get(dog.player, dog.player)) for dog in event.dogs)
    return _with_steps(replace(event, dogs=dogs), moves)


def after_other_positions(before: Game, after: Game) -> Iterator[tuple[Step, bool]]:
    """Yields each use of a rule whose dogs a change has moved, and whether its step now starts
    from their new places."""
    origin = after.history.first_written
    earlier = {origin(s.event.seq): s for s in before.steps if isinstance(s.event, Decided)}
    old_colour = {
        now.colour: was.colour for was, now in same_players(before.players, after.players)
    }
    for step in after.steps if earlier else ():
        event, was = step.event, earlier.get(origin(step.event.seq))
        if not (was and isinstance(event, Decided) and event.rule):
            continue
        about = [dog.player for dog in event.dogs or ()] or step.before.dogs
        has_moved = any(
            step.before.dogs[colour] != was.before.dogs.get(old_colour.get(colour, ""))
            for colour in about
        )
        if has_moved and not event.is_only_noted:
            has_steps = _STEPS in (event.meta or ())
            yield step, has_steps and retaken(event, step.rules, step.before.dogs) == event


def decision_message(event: Decided, step: Step | None) -> Message:
    """Returns what the table decided. Without a `step`, it says only what the event holds."""
    values = {"rule": event.rule, "player": event.player, "winner": event.winner}
    if event.winner:
        return Message("events.won_by_rule" if event.rule else "events.stopped", **values)
    what = [clause for dog in event.dogs or () for clause in _what_became_of(dog, step)]
    if event.turn and (step is None or (step.after.turn == event.turn and not step.after.is_over)):
        what.append(Message("decisions.did.turn", player=event.turn))
    return Message("events.used" if what else "events.decided", **values, what=what)


def _what_became_of(dog: Placement, step: Step | None) -> Iterator[Message]:
    """Yields a clause for how the dog moved, and one for how its length changed."""
    if step is None:
        said = measures(dog.front, dog.pieces)
        yield Message("decisions.did.set_down", dog=dog.player, measures=said)
        return
    was, now = step.before.dogs[dog.player], step.after.dogs[dog.player]
    ways = []
    if now.front > was.front:
        ways.append("ahead" if step.rules.board.has(now.front) else "across")
    if now.front < was.front:
        ways.append("back" if now.front else "home")
    if now.pieces > was.pieces:
        ways.append("longer")
    if now.pieces < was.pieces:
        ways.append("shorter" if now.pieces else "bare")
    for way in ways or ["stays"]:
        yield Message(f"decisions.did.{way}", dog=dog.player, now=now, n=abs(now.front - was.front))
