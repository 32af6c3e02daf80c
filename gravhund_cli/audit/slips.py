"""Looks for the one slip at the table that would lead to exactly what is claimed."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from gravhund_cli.audit.claim import Claim
from gravhund_cli.base import intents
from gravhund_cli.base.limits import MAX_EVENTS
from gravhund_cli.engine import actions, play
from gravhund_cli.engine.actions import apply, is_possible
from gravhund_cli.engine.board import UNKNOWN, Board, fill_unknown
from gravhund_cli.engine.state import CHANGES, Dogs, Effect, Hit, Played, State
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.replay import action_of
from gravhund_cli.game.rewrite import Rewrite, Script, with_roll_inserted, with_roll_removed
from gravhund_cli.log.events import Rolled

WINDOW = 200
EFFECT_BUDGET = 600_000
"""Effects to play in all. Where rolls set off long chains, the search stops sooner."""
EVENT_BUDGET = 60_000
"""Events to replay in all. A long log is searched less far back."""
_A_CHAIN = 8
"""So many effects cost about as much as one more event."""

SlipKind = Literal[
    "miscount",
    "forgot_effect",
    "wrong_dog",
    "own_paw_grew",
    "misplaced",
    "front_paws_finish",
    "forgotten_roll",
    "doubled_roll",
]


class Slip(NamedTuple):
    """One mistake, on the board or in the log, that would explain a claim."""

    kind: SlipKind
    roll: int
    dog: str
    """The dog that the slip happened to."""
    due: Effect | None = None
    """What should have happened."""
    off_by: int = 0
    correction: intents.Correct | None = None
    """For a slip in the log and not on the board: what puts it right."""


def find_slips(game: Game, steps: Sequence[Step], claim: Claim) -> tuple[list[Slip], int]:
    """Returns the slips on the board that explain the claim, the latest first, and how many rolls
    back the search went in full.

    `steps` are the game's, up to the position that the claim is about.
    """
    if not steps:
        return [], 0
    first_roll = steps[-1].roll - WINDOW + 1
    window = [s for s in steps if s.after is not s.before and s.roll >= first_roll]
    window = _with_what_was_learned(game, window)
    search = _Search(window, claim)
    found: dict[tuple[str, int, str], Slip] = {}
    for index, step in reversed(list(enumerate(window))):
        if not isinstance(step.event, Rolled):
            continue
        for slip in _front_paws_finish(step, claim):
            found.setdefault(slip[:3], slip)
        for slip, state in _slips_at(step):
            search.work += len(step.effects)
            if search.work > EFFECT_BUDGET:
                return list(found.values()), steps[-1].roll - step.roll
            if search.leads_to_claim(index + 1, state):
                found.setdefault(slip[:3], slip)
    return list(found.values()), min(steps[-1].roll, WINDOW)


def find_roll_slips(game: Game, last_seq: int, claim: Claim) -> list[Slip]:
    """Returns the forgotten or doubled rolls that explain the claim, the latest first.

    Only those that fit best with all else that the table has seen are kept. The claim is about the
    position after the event `last_seq`.
    """
    found = []
    for correction, script in _candidates(game, last_seq):
        rewrite = Rewrite(game, script, deal=True)
        if claim.holds_in(rewrite.state_after(last_seq)) and not any(rewrite.omissions()):
            errors = sum(f.is_error and f.code != "wrong_winner" for f in rewrite.game.findings)
            source = rewrite.game if correction.insert else game
            if step := source.played_rolls.get(correction.roll):
                kind: SlipKind = "forgotten_roll" if correction.insert else "doubled_roll"
                found.append(
                    (errors, Slip(kind, correction.roll, step.rolled.player, correction=correction))
                )
    fewest = min((errors for errors, _ in found), default=0)
    return [slip for errors, slip in found if errors == fewest]


def rolls_searched(game: Game) -> int:
    """Returns how many rolls back `find_roll_slips` can afford to look in this game."""
    one_replay = game.history.next_seq + sum(len(step.effects) // _A_CHAIN for step in game.steps)
    affordable = EVENT_BUDGET // ((len(game.rules.faces) + 1) * one_replay)
    at_least = 1 if one_replay <= MAX_EVENTS else 0
    return max(affordable, at_least)


def _with_what_was_learned(game: Game, steps: list[Step]) -> list[Step]:
    """Returns the steps with later knowledge of the board filled in, since a slip can put a dog on
    a field that was only named later in the game."""
    knowledge: Board = game.rules.board
    for step in steps:  # those that the game took for blank must stay so, or all would shift
        if landing := step.unknown_landing:
            knowledge = knowledge.with_paw(landing.dog, landing.after.front, UNKNOWN)
    in_force = {id(step.rules): step.rules for step in steps}
    known = {key: replace(r, board=fill_unknown(r.board, knowledge)) for key, r in in_force.items()}
    return [step._replace(rules=known[id(step.rules)]) for step in steps]


class _Search:
    """Plays on as recorded. Many slips soon reach the same position, which is played only once."""

    def __init__(self, steps: list[Step], claim: Claim) -> None:
        self._steps = steps
        self._claim = claim
        self._known: dict[tuple[int, Hashable], bool] = {}
        self.work = 0

    def leads_to_claim(self, index: int, state: State) -> bool:
        """Whether the claim holds once the steps from `index` on are played from `state`."""
        visited = []
        while index < len(self._steps):
            key = (index, state.key)
            if key in self._known:
                holds = self._known[key]
                break
            if isinstance(self._steps[index].event, Rolled):
                visited.append(key)
            state, effects = _play_step(self._steps[index], state)
            self.work += len(effects)
            index += 1
        else:
            holds = self._claim.holds_in(state)
        self._known.update(dict.fromkeys(visited, holds))
        return holds


def _play_step(step: Step, state: State) -> Played:
    """Plays the step's event from another state, or passes over it if it is impossible there."""
    action = action_of(step.event)
    if action is None or not is_possible(state, action):
        return state, ()
    return apply(step.rules, state, action)


def _slips_at(step: Step) -> Iterator[tuple[Slip, State]]:
    """Yields each slip that this roll leaves room for, and the position that it would leave."""
    arrival, *landings = step.effects
    yield from _miscounts(step, arrival)
    dogs = {**step.before.dogs, arrival.dog: arrival.after}
    for effect in landings:
        for slip, slipped in _landing_slips(step, dogs, effect):
            pips = step.rolled.pips
            state, _ = play.conclude_roll(step.rules, step.before, slipped, pips, (arrival,))
            yield slip, state
        dogs = {**dogs, effect.dog: effect.after}
        if effect.kind in ("grew", "shrank"):
            yield from _misplacements(step, effect)


def _miscounts(step: Step, arrival: Effect) -> Iterator[tuple[Slip, State]]:
    """Yields the slips of moving one field too many or too few."""
    rules = step.rules
    pips = step.rolled.pips
    colour, dog = arrival.dog, arrival.before
    for off_by in (1, -1):
        if arrival.kind == "overshot":  # one fewer may have seemed to fit
            wrong = play.move(rules, colour, dog, pips + off_by)
        else:
            wrong = play.put(rules, colour, dog, arrival.after.front + off_by)
        if arrival.kind != "waited" and wrong.is_move and wrong.after.front >= 0:
            state, _ = play.complete_roll(rules, step.before, wrong, pips)
            yield Slip("miscount", step.roll, colour, arrival, off_by), state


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


def _misplacements(step: Step, rebuilt: Effect) -> Iterator[tuple[Slip, State]]:
    """Yields the slips of setting a dog down one field off, after it grew or shrank."""
    for off_by in (1, -1):
        front = step.after.dogs[rebuilt.dog].front + off_by
        slide = actions.Adjust(rebuilt.dog, front)
        if front >= 0 and is_possible(step.after, slide):
            state, _ = apply(step.rules, step.after, slide)
            yield Slip("misplaced", step.roll, rebuilt.dog, rebuilt, off_by), state


def _front_paws_finish(step: Step, claim: Claim) -> Iterator[Slip]:
    """Yields a slip if the claimed winner's front paws crossed the line at this roll."""
    if step.after.winner or not replace(claim, winner=None).holds_in(step.after):
        return
    line = step.rules.board.length
    for effect in step.effects:
        if effect.dog == claim.winner and effect.before.front <= line < effect.after.front:
            yield Slip("front_paws_finish", step.roll, effect.dog, effect)


def _candidates(game: Game, last_seq: int) -> Iterator[tuple[intents.Correct, Script]]:
    """Yields each roll that may be doubled or forgotten, as a correction and the mended script."""
    rolls = [e for e in game.history.standing if isinstance(e, Rolled) and e.seq <= last_seq]
    is_now = last_seq >= game.history.next_seq
    latest = len(rolls) + 1 if is_now else len(rolls)  # the very last may have been forgotten
    for number in range(latest, 0, -1)[: rolls_searched(game)]:
        earlier = rolls[number - 2].pips if number > 1 else None
        if number <= len(rolls) and rolls[number - 1].pips == earlier:
            yield intents.Correct(number, None, remove=True), with_roll_removed(game, number)
        for pips in game.rules.faces:
            forgotten = with_roll_inserted(game, number, Rolled(player="", pips=pips))
            yield intents.Correct(number, pips, insert=True), forgotten
