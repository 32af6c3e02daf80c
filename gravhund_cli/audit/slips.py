"""The slips that a table can make at a roll, on the board or in writing it down."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from gravhund_cli.engine import play, steps
from gravhund_cli.engine.interpreter import RollInPlay
from gravhund_cli.engine.roll import conclude_roll, play_forgetting
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import CHANGES, Dogs, Effect, Hit, State
from gravhund_cli.game.game import Step
from gravhund_cli.log.events import Rolled

SlipKind = Literal[
    "miscount",
    "forgot_effect",
    "wrong_dog",
    "own_paw_grew",
    "misplaced",
    "front_paws_finish",
    "wrong_pips",
    "forgotten_roll",
    "doubled_roll",
]
IN_THE_LOG: tuple[SlipKind, ...] = ("wrong_pips", "forgotten_roll", "doubled_roll")


class RollFix(NamedTuple):
    """What puts a roll right in the log: the fields of a `Correct`."""

    roll: int
    pips: int | None
    insert: bool = False
    remove: bool = False


class Slip(NamedTuple):
    """One mistake, on the board or in the log."""

    kind: SlipKind
    roll: int
    dog: str
    """The dog that the slip happened to."""
    due: Effect | None = None
    """For a slip on the board, what should have happened."""
    off_by: int = 0
    pips: int | None = None
    """For a roll that was forgotten or written wrongly, what the die showed."""

    @property
    def correction(self) -> RollFix | None:
        """For a slip in the log, what puts it right."""
        if self.kind not in IN_THE_LOG:
            return None
        insert, remove = self.kind == "forgotten_roll", self.kind == "doubled_roll"
        return RollFix(self.roll, self.pips, insert=insert, remove=remove)

    @property
    def shifts_the_turns(self) -> bool:
        """Whether the later rolls were really other players'."""
        return self.kind in ("forgotten_roll", "doubled_roll")


class Detour(NamedTuple):
    """What really happened in a slip: from `state`, these `rolls` replace the logged one."""

    slip: Slip
    state: State
    rolls: tuple[Rolled, ...] = ()
    weight: float = 1
    """How well it accounts for the log, given that a slip of its kind was made at this roll."""


def on_the_board(step: Step) -> list[Detour]:
    """Returns each way to move the dogs wrongly at a roll, such as a miscount, with its weight."""
    detours = list(_miscounts(step))
    arrival, *landings = step.effects
    dogs = {**step.before.dogs, arrival.dog: arrival.after}
    for effect in landings:
        for slip, slipped in _landing_slips(step, dogs, effect):
            pips = step.rolled.pips
            state, _ = conclude_roll(step.rules, step.before, slipped, pips, (arrival,))
            detours.append(Detour(slip, state))
        dogs = {**dogs, effect.dog: effect.after}
        if effect.kind in ("grew", "shrank"):
            detours += _misplacements(step, effect)
    of_kind = Counter(detour.slip.kind for detour in detours)
    shared = [detour._replace(weight=1 / of_kind[detour.slip.kind]) for detour in detours]
    return [*shared, *_forgotten_rules(step)]


def in_the_log(step: Step, previous: Step | None) -> Iterator[Detour]:
    """Yields each way in which a roll may be written wrongly, twice, or after a forgotten one."""
    rules, written = step.rules, step.rolled
    others = [face for face in rules.faces if face != written.pips]
    for face in others:
        slip = Slip("wrong_pips", step.roll, written.player, pips=face)
        weight = _chance(rules, face) / _chance(rules, written.pips) / len(others)
        yield Detour(slip, step.before, (replace(written, pips=face),), weight)
    for detour in forgotten_rolls(rules, step.before, step.roll):
        yield detour._replace(rolls=(*detour.rolls, written))
    if previous and previous.rolled.pips == written.pips:
        # Without this slip, the die would have had to repeat itself.
        slip = Slip("doubled_roll", step.roll, written.player)
        yield Detour(slip, step.before, (), 1 / _chance(rules, written.pips))


def forgotten_rolls(rules: Rules, state: State, number: int) -> Iterator[Detour]:
    """Yields each roll that may have been made from this state, and never written down."""
    for face in () if state.is_over else rules.faces:
        slip = Slip("forgotten_roll", number, state.turn, pips=face)
        yield Detour(slip, state, (Rolled(player=state.turn, pips=face),), _chance(rules, face))


def early_finishes(step: Step) -> Iterator[Slip]:
    """Yields a slip for each dog whose front paws crossed the line here, with nobody yet home."""
    line = step.rules.board.length
    for effect in () if step.after.winner else step.effects:
        if effect.before.front <= line < effect.after.front:
            yield Slip("front_paws_finish", step.roll, effect.dog, effect)


def _chance(rules: Rules, face: int) -> float:
    """Returns how often the die shows that face. One that it lacks is taken for its rarest."""
    return max(rules.die.count(face), 1) / len(rules.die)


def _miscounts(step: Step) -> Iterator[Detour]:
    """Yields the slips of moving one field too many or too few."""
    arrival, rolled = step.arrival, step.rolled
    for off_by in (1, -1):
        if arrival.kind == "overshot":  # one fewer may have seemed to fit
            wrong = _move_off_by(step, off_by)
        else:
            wrong = play.put(step.rules, arrival.dog, arrival.before, arrival.after.front + off_by)
        if arrival.kind not in ("waited", "stayed") and wrong.is_move and wrong.after.front >= 0:
            slip = Slip("miscount", step.roll, arrival.dog, arrival, off_by)
            yield Detour(slip, step.before, (replace(rolled, landed=wrong.after.front),))


def _move_off_by(step: Step, pips: int) -> Effect:
    """Returns the roll's move if it had counted so many pips more than it did."""
    rules, rolled = step.rules, step.rolled
    adding = RollInPlay(rules, step.before, rolled.player, rolled.pips).adding
    added = sum(rule.pips_added_to(rolled.pips) for rule in adding)
    return play.move(rules, rolled.player, step.arrival.before, rolled.pips, added + pips)


def _forgotten_rules(step: Step) -> Iterator[Detour]:
    """Yields the slip of forgetting a special field, or an own rule, that moved or resized a dog.

    The turns are as they were written down, so what it did to those is not forgotten.
    """
    rules, rolled = step.rules, step.rolled
    changes = (e for e in step.effects if e.kind in ("carried", "resized", "pips_added", "stayed"))
    first_change_by = {effect.own_rule: effect for effect in reversed(list(changes))}
    for rule, due in first_change_by.items():
        slip = Slip("forgot_effect", step.roll, due.dog, due)
        if rule and rule.then.add_pips:
            wrong = _move_off_by(step, -rule.pips_added_to(rolled.pips))
            if wrong.is_move and wrong.after != step.arrival.after:
                yield Detour(slip, step.before, (replace(rolled, landed=wrong.after.front),))
        else:
            roll = rolled.player, rolled.pips, rolled.landed
            yield Detour(slip, play_forgetting(rules, step.before, *roll, rule)[0])


def _landing_slips(step: Step, dogs: Dogs, due: Effect) -> Iterator[tuple[Slip, Dogs]]:
    """Yields the ways to get a paw print's effect wrong, each with the dogs that it would leave.

    `dogs` stand as they did just before the effect that was due.
    """
    if due.paw is None or due.lander is None:
        return
    rules, racing = step.rules, step.before.racing
    if due.kind in CHANGES:
        yield Slip("forgot_effect", step.roll, due.dog, due), dogs
    if due.paw == due.lander:
        hit = Hit(due.dog, due.paw, due.lander)
        if play.hit(step.rules, hit, due.before).kind == "grew":
            yield (
                Slip("own_paw_grew", step.roll, due.dog, due),
                play.dogs_after_landing(rules, racing, dogs, hit),
            )
    elif isinstance(play.land(rules, racing, due.lander, dogs[due.lander]), Hit):
        for wrong in racing:
            if wrong != due.dog:
                slipped = play.dogs_after_landing(
                    rules, racing, dogs, Hit(wrong, due.paw, due.lander)
                )
                yield Slip("wrong_dog", step.roll, wrong, due), slipped


def _misplacements(step: Step, rebuilt: Effect) -> Iterator[Detour]:
    """Yields the slips of setting a dog down one field off, after it grew or shrank."""
    for off_by in (1, -1):
        front = step.after.dogs[rebuilt.dog].front + off_by
        if front >= 0 and not step.after.is_over and rebuilt.dog in step.after.racing:
            state, _ = steps.adjust(step.rules, step.after, rebuilt.dog, front)
            yield Detour(Slip("misplaced", step.roll, rebuilt.dog, rebuilt, off_by), state)
