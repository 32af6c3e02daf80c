"""Which slips explain a claim, how likely each is, and which dog would tell them apart."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2
from typing import NamedTuple, TypeVar

from gravhund_cli.audit.claim import Claim, Seen
from gravhund_cli.audit.slip_search import Outcome
from gravhund_cli.audit.slips import RollFix, Slip
from gravhund_cli.engine.state import given_measures
from gravhund_cli.game.game import Game
from gravhund_cli.game.paw_prints import paw_to_keep
from gravhund_cli.game.replay import with_events
from gravhund_cli.log.events import Corrected, Rolled
from gravhund_cli.versions.rewrite import Rewrite, with_roll_inserted, with_roll_removed

CLEAR_LEAD = 0.75
"""The likelihood from which a slip is singled out."""
WORTH_NAMING = 0.1
"""The likelihood from which a slip is worth a word."""
_MOST_DOUBTFUL_ROLLS = 4
_SEVERAL_SLIPS = 0.1
"""The odds that a claim is due to several slips rather than one."""
_FIT_BY_CHANCE, _LEAST_FIT = 1 / 8, 1e-4
"""The chance that several slips give one claimed number, and the floor for a whole claim."""
_WORTH_ASKING = 0.1
"""How many bits a dog's position must reveal about the slip, for it to be worth asking."""

Key = TypeVar("Key", bound=Hashable)


class Explanation(NamedTuple):
    """Slips that are the same mistake at different rolls, and their likelihood together."""

    slips: Sequence[Slip]
    """The likeliest first."""
    likelihood: float


class LikelyMend(NamedTuple):
    """The correction to offer when one mistake in the log is clearly the likeliest."""

    slip: Slip
    changes_the_winner: bool
    correction: RollFix
    """Its `pips` is None where the players must say what the die showed."""


@dataclass(frozen=True)
class Suspects:
    """The single slips that would make a claim true of the board."""

    game: Game
    claim: Claim
    tried: Sequence[Outcome]
    """What every slip would lead to, whether that fits the claim or not."""

    @cached_property
    def _fitting(self) -> list[Outcome]:
        claim = self.claim
        return [
            outcome
            for outcome in self.tried
            if claim.holds_for(outcome.dogs, outcome.winner)
            and (claim.winner or outcome.slip.kind != "front_paws_finish")
        ]

    @cached_property
    def likelihoods(self) -> dict[Slip, float]:
        """Each slip that fits, the likeliest first. They add up to 1."""
        as_listed: dict[Hashable, Slip] = {}
        for outcome in sorted(self._fitting, key=lambda outcome: -outcome.weight):
            as_listed.setdefault(_identity(outcome.slip), outcome.slip)
        shares = _shares(self._fitting, lambda outcome: as_listed[_identity(outcome.slip)])
        return dict(sorted(shares.items(), key=lambda item: (-round(item[1], 12), -item[0].roll)))

    @cached_property
    def trust(self) -> float:
        """How likely it is that any single slip is the cause. One number often fits by chance."""
        one_slip = sum(outcome.weight for outcome in self._fitting)
        numbers = sum(len(given_measures(*seen)) for seen in self.claim.dogs.values())
        by_chance = max(_FIT_BY_CHANCE ** (numbers + bool(self.claim.winner)), _LEAST_FIT)
        return one_slip / (one_slip + _SEVERAL_SLIPS * by_chance)

    @cached_property
    def explanations(self) -> list[Explanation]:
        """The slips that fit, with the same mistake at different rolls grouped, likeliest first."""
        return self._grouped_by(_story)

    @cached_property
    def mend(self) -> LikelyMend | None:
        """The correction to offer, if one slip in the log clearly leads."""
        for (slip, *others), likelihood in self._grouped_by(self._remedy)[:1]:
            if (correction := slip.correction) and likelihood * self.trust >= CLEAR_LEAD:
                changes_the_winner = any(map(self.changes_the_winner, (slip, *others)))
                same_pips = sum(self.likelihoods[s] for s in (slip, *others) if s.pips == slip.pips)
                if changes_the_winner or same_pips < CLEAR_LEAD:
                    correction = correction._replace(pips=None)
                return LikelyMend(slip, changes_the_winner, correction)
        return None

    @cached_property
    def doubtful_rolls(self) -> list[int]:
        """The rolls that may well be written wrongly, apart from the one that `mend` is for."""
        mended = self.mend and self._remedy(self.mend.slip)
        slips = [s for s in self.likelihoods if s.correction and self._remedy(s) != mended]
        if sum(self.likelihoods[slip] for slip in slips) < WORTH_NAMING:
            return []
        floor = WORTH_NAMING * self.likelihoods[slips[0]]
        rolls = dict.fromkeys(slip.roll for slip in slips if self.likelihoods[slip] >= floor)
        return sorted(list(rolls)[:_MOST_DOUBTFUL_ROLLS])

    def changes_the_winner(self, slip: Slip) -> bool:
        """Whether the game would have another winner, or none, once that slip is mended."""
        game, pips = self.game, slip.pips or 0
        match slip.kind:
            case "wrong_pips":
                mended = with_other_pips(game, slip.roll, pips)
            case "forgotten_roll":
                script = with_roll_inserted(game, slip.roll, Rolled(player="", pips=pips))
                mended = Rewrite(game, script, deal=True).game
            case "doubled_roll":
                mended = Rewrite(game, with_roll_removed(game, slip.roll), deal=True).game
            case _:
                return False
        # The mended game may have unknown fields that the board has not.
        on_the_board = {outcome.winner for outcome in self._fitting if outcome.slip == slip}
        return {mended.winner, *on_the_board} != {game.winner}

    @cached_property
    def telling_dog(self) -> str | None:
        """Which dog to look at to tell the slips apart. None if one slip leads, or no dog helps."""
        by_remedy = self._grouped_by(self._remedy)
        if not by_remedy or by_remedy[0].likelihood * self.trust >= CLEAR_LEAD:
            return None
        unseen = [c for c in self.game.state.staying if None in self.claim.dogs.get(c, Seen())]
        colour = max(unseen, key=self._bits_in, default=None)
        is_worth_it = colour and (self.trust < CLEAR_LEAD or self._bits_in(colour) > _WORTH_ASKING)
        return colour if is_worth_it else None

    def likely_sights(self, colour: str) -> list[Seen]:
        """Returns the possible values of that dog's unclaimed field or pieces, likeliest first."""
        said = self.claim.dogs.get(colour, Seen())
        unsaid = Seen(*(0 if measure is None else None for measure in said))
        shares = _shares(self._fitting, lambda outcome: unsaid.measured_on(outcome.dogs[colour]))
        return sorted(shares, key=lambda seen: -shares[seen])

    def _bits_in(self, colour: str) -> float:
        """Returns the mutual information of where that dog stands and which slip was made."""

        def entropy(key: Callable[[Outcome], Hashable]) -> float:
            return -sum(p * log2(p) for p in _shares(self._fitting, key).values() if p)

        return (
            entropy(lambda outcome: outcome.dogs.get(colour))
            + entropy(lambda outcome: self._remedy(outcome.slip))
            - entropy(lambda outcome: (outcome.dogs.get(colour), self._remedy(outcome.slip)))
        )

    def _remedy(self, slip: Slip) -> Hashable:
        """Returns a key that is equal for slips which are put right in the same way.

        Among equal rolls in a row, it is all one which was doubled or had a forgotten twin.
        """
        if not slip.correction:
            return _story(slip)
        rolls, number = self.game.standing_rolls, slip.roll
        pips = slip.pips or rolls[number - 1].pips
        while slip.shifts_the_turns and number > 1 and rolls[number - 2].pips == pips:
            number -= 1
        return slip.kind, number

    def _grouped_by(self, key: Callable[[Slip], Hashable]) -> list[Explanation]:
        groups = defaultdict(list)
        for slip in self.likelihoods:
            groups[key(slip)].append(slip)
        weighed = [
            Explanation(g, sum(map(self.likelihoods.__getitem__, g))) for g in groups.values()
        ]
        return sorted(weighed, key=lambda explanation: -explanation.likelihood)


def with_other_pips(game: Game, number: int, pips: int) -> Game:
    """Returns the game with roll `number` corrected to these pips. Nothing is written."""
    target, paw = game.roll(number).event.seq, paw_to_keep(game, number, pips)
    return with_events(game, [Corrected(target=target, pips=pips, paw=paw)])


def _identity(slip: Slip) -> Hashable:
    """Returns what tells one listed slip from another."""
    return slip.kind, slip.roll, slip.dog, slip.pips


def _story(slip: Slip) -> Hashable:
    """Returns a key that is equal for slips that are the same mistake at different rolls."""
    if slip.shifts_the_turns:
        return slip.kind
    due = slip.due if slip.kind in ("forgot_effect", "wrong_dog") else None
    missed = due and (due.kind, due.dog, due.name)
    return slip.kind, slip.dog, slip.off_by, missed


def _shares(outcomes: Iterable[Outcome], key: Callable[[Outcome], Key]) -> dict[Key, float]:
    """Returns the share of the outcomes' weight that falls on each value of the key."""
    weights: defaultdict[Key, float] = defaultdict(float)
    for outcome in outcomes:
        weights[key(outcome)] += outcome.weight
    total = sum(weights.values())
    return {value: weight / total for value, weight in weights.items()}
