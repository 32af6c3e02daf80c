"""What can happen to a dog in one step of a game, be it a roll that was made or an imagined one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gravhund_cli.engine import play
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.engine.state import Dog, State
from gravhund_cli.game.game import Step
from gravhund_cli.log.events import Decided, Rolled, Skipped
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.senses import OWN


class Instance(NamedTuple):
    """One time that something happened."""

    step: Step
    dog: str
    other: str | None = None
    """Whom the dog did it to, if it takes two."""


def instances(reading: Reading, steps: Iterable[Step]) -> list[Instance]:
    """Returns each time in those steps that what the question is about happened."""
    assert reading.happening
    played = [step for step in steps if isinstance(step.event, Rolled | Skipped) or step.table_rule]
    if to_another := TO_ANOTHER.get(reading.happening):
        return [
            Instance(step, dog, other)
            for step in played
            for dog in step.before.racing
            for other in step.before.racing
            if dog != other and to_another(step, dog, other)
        ]
    happens = _TO_ONE[reading.happening]
    return [
        Instance(step, dog)
        for step in played
        for dog in step.before.racing
        if happens(step, dog, reading)
    ]


def _actor(step: Step) -> str | None:
    """Returns who rolled, skipped or used a rule."""
    assert isinstance(step.event, Rolled | Skipped | Decided)
    return step.event.player


def _landed_on(step: Step, dog: str) -> int | None:
    """Returns the field to which the dog's own roll moved it, or None."""
    has_moved = isinstance(step.event, Rolled) and _actor(step) == dog and step.arrival.is_move
    return step.arrival.after.front if has_moved else None


def _paw_under(step: Step, dog: str) -> str:
    """Returns what the field held that the dog landed on, and `unknown` if there was none."""
    field, board = _landed_on(step, dog), step.rules.board
    return board.paw(dog, field) if field and board.has(field) else UNKNOWN


def _on_arrival(step: Step, dog: str) -> Dog:
    """Returns how the dog stood once the roller had moved, before anything acted."""
    has_rolled = isinstance(step.event, Rolled) and _actor(step) == dog
    return step.arrival.after if has_rolled else step.before.dogs[dog]


def _gained(step: Step, dog: str) -> int:
    return step.after.dogs[dog].pieces - step.before.dogs[dog].pieces


def _went_back(step: Step, dog: str) -> bool:
    return step.after.dogs[dog].front < max(
        _on_arrival(step, dog).front, step.before.dogs[dog].front
    )


def _sent_home(step: Step, dog: str) -> bool:
    return _went_back(step, dog) and step.after.dogs[dog].front == 0


def _lead(step: Step, state: State, dog: str, other: str) -> int:
    """Returns by how many fields the dog is nearer the finish than the other."""
    mine, theirs = (play.fields_to_go(step.rules, state.dogs[each]) for each in (dog, other))
    return theirs - mine


def _leads_in(step: Step, state: State, dog: str) -> list[int]:
    """Returns the dog's lead over each of the others that have not left."""
    return [_lead(step, state, dog, other) for other in state.staying if other != dog]


def _is_first(step: Step, state: State, dog: str) -> bool:
    return min(_leads_in(step, state, dog), default=0) > 0


def _has_effect(step: Step, dog: str, kind: str) -> bool:
    return any(effect.kind == kind and effect.dog == dog for effect in step.effects)


def _set_off_the_rule(step: Step, dog: str, reading: Reading) -> bool:
    acting = [step.table_rule, *(effect.own_rule for effect in step.effects)]
    return _actor(step) == dog and any(r and r.name == reading.one("rule").name for r in acting)


def _met_the_special(step: Step, dog: str, reading: Reading) -> bool:
    special = step.rules.special_on(_landed_on(step, dog) or 0)
    return special is not None and special.name == reading.one("special").name


def _rolled_the_face(step: Step, dog: str, reading: Reading) -> bool:
    event = step.event
    return isinstance(event, Rolled) and event.player == dog and event.pips == reading.one("face")


def _landed_on_the_paw(step: Step, dog: str, reading: Reading) -> bool:
    paw: str = reading.one("paw")
    return _paw_under(step, dog) == (dog if paw == OWN else paw)


def _passed_the_field(step: Step, dog: str, reading: Reading) -> bool:
    field: int = reading.one("field")
    return step.before.dogs[dog].front <= field < step.after.dogs[dog].front


def _missed_a_turn(step: Step, dog: str, _: Reading) -> bool:
    was_skipped = isinstance(step.event, Skipped) and _actor(step) == dog
    return was_skipped or _has_effect(step, dog, "misses_turns")


def _became_full(step: Step, dog: str, _: Reading) -> bool:
    return _gained(step, dog) > 0 and step.after.dogs[dog].pieces == step.rules.max_pieces


def _took_the_lead(step: Step, dog: str, _: Reading) -> bool:
    return _is_first(step, step.after, dog) and not _is_first(step, step.before, dog)


def _led(step: Step, dog: str, _: Reading) -> bool:
    return isinstance(step.event, Rolled) and _is_first(step, step.after, dog)


def _was_last(step: Step, dog: str, _: Reading) -> bool:
    return isinstance(step.event, Rolled) and max(_leads_in(step, step.after, dog), default=0) < 0


_TO_ONE: dict[str, Callable[[Step, str, Reading], bool]] = {
    "rule": _set_off_the_rule,
    "special": _met_the_special,
    "sent_home": lambda step, dog, _: _sent_home(step, dog),
    "missed": _missed_a_turn,
    "rolled_again": lambda step, dog, _: _has_effect(step, dog, "rolls_again"),
    "went_back": lambda step, dog, _: _went_back(step, dog),
    "grew": lambda step, dog, _: _gained(step, dog) > 0,
    "shrank": lambda step, dog, _: _gained(step, dog) < 0,
    "became_full": _became_full,
    "took_the_lead": _took_the_lead,
    "led": _led,
    "was_last": _was_last,
    "passed": _passed_the_field,
    "paw": _landed_on_the_paw,
    "field": lambda step, dog, reading: _landed_on(step, dog) == reading.one("field"),
    "print": lambda step, dog, _: _paw_under(step, dog) not in (BLANK, UNKNOWN),
    "face": _rolled_the_face,
}
"""Whether it happened to that dog in that step, for each of the happenings in `forms.toml`."""

TO_ANOTHER: dict[str, Callable[[Step, str, str], bool]] = {
    "sent_another_home": lambda step, dog, other: _actor(step) == dog and _sent_home(step, other),
    "lengthened": lambda step, dog, other: _actor(step) == dog and _gained(step, other) > 0,
    "overtook": lambda step, dog, other: (
        _lead(step, step.before, dog, other) <= 0 < _lead(step, step.after, dog, other)
    ),
}
"""Whether the one dog did it to the other in that step, for those that take two."""
