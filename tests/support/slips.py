"""Made-up games in which the table slipped once, on the board or in writing the rolls down.

`python -m tests.support.slips [GAMES]` prints how often `dispute` finds the slip.
"""

import sys
from random import Random
from statistics import mean
from typing import NamedTuple

from gravhund_cli import replay
from gravhund_cli.audit.claim import Claim, Seen
from gravhund_cli.audit.dispute import dispute
from tests.support import logs
from tests.support.reference import Reference

ON_THE_BOARD = ["miscount", "forgot_effect", "wrong_dog", "own_paw_grew", "misplaced"]
KINDS = [*ON_THE_BOARD, "wrong_pips", "forgotten_roll", "doubled_roll"]
HOUSE_RULES = [
    {"roll_again_on": [6]},
    {"who_grows": "lander"},
    {"finish": "exact", "max_pieces": 3},
    {"start_on": [4, 5, 6]},
    {"specials": [{"name": "bold", "fields": [4, 11], "move": 2}]},
    {"specials": [{"name": "madskål", "fields": [7, 14], "miss_turns": 1}]},
]


class Planted(NamedTuple):
    kind: str
    roll: int
    dog: str | None
    true_dice: list[int]
    events: list[dict]
    board: dict[str, tuple[int, int]]

    def judged(self):
        """The dispute in which the whole board is claimed."""
        claim = Claim(dogs={colour: Seen(*dog) for colour, dog in self.board.items()})
        return dispute(replay(logs.log(*self.events)), claim=claim)

    def is_meant_by(self, slip):
        """Whether that is the slip, or one in the log whose mend gives the very same rolls."""
        if slip.kind != self.kind or self.kind in ON_THE_BOARD:
            return slip[:3] == self[:3]
        dice = [event["pips"] for event in self.events[1:]]
        end = slip.roll - (slip.kind == "forgotten_roll")
        dice[slip.roll - 1 : end] = [slip.pips] if slip.pips else []
        return dice == self.true_dice


def with_a_slip(rules, seats, dice, kind, at, off_by):
    """A table that played those rolls, and slipped at one of them."""
    table = Reference(rules, seats)
    for number, pips in enumerate(dice, start=1):
        if not table.over:
            table.roll(pips, kind if number == at else None, off_by)
    return table


def plant(random, kind, *, known=1.0, house_rules=False):
    """A family's game with a slip of that kind which shows on the board, and nobody home yet.

    Only the share `known` of the fields is known beforehand, and the rest is learned by paw prints.
    """
    while True:
        paws = [*logs.COLOURS, "blank", "blank"]
        lanes = {colour: random.choices(paws, k=24) for colour in logs.COLOURS}
        changes = random.choice(HOUSE_RULES) if house_rules else {}
        rules = logs.rules(board={"colours": logs.COLOURS, "lanes": lanes}, **changes)
        seats = logs.COLOURS[: random.randint(2, 4)]
        dice = random.choices(rules["die"], k=random.randint(len(seats), 7 * len(seats)))
        at = random.randint(1, len(dice))
        table = with_a_slip(rules, seats, dice, kind, at, random.choice([1, -1]))
        if table.home or (kind in ON_THE_BOARD and not table.slipped_dog):
            continue
        written = [{"pips": pips, "paw": paw} for pips, paw in zip(dice, table.paws, strict=True)]
        if kind == "wrong_pips":
            written[at - 1]["pips"] = random.choice([f for f in rules["die"] if f != dice[at - 1]])
        elif kind == "forgotten_roll":
            del written[at - 1]
        elif kind == "doubled_roll":
            written.insert(at, written[at - 1])
        log = _recorded(random, rules, seats, written, known)
        if not log.home and log.rolls and log.dogs != table.dogs:
            return Planted(kind, at, table.slipped_dog, dice, log.events(), table.dogs)


def _recorded(random, rules, seats, written, known):
    """The game as the program has it, where it asks what lies under the dog on an unknown field."""
    lanes = {
        colour: [paw if random.random() < known else "unknown" for paw in lane]
        for colour, lane in rules["board"]["lanes"].items()
    }
    log = Reference(rules | {"board": {**rules["board"], "lanes": lanes}}, seats)
    learned = {colour: list(lane) for colour, lane in lanes.items()}
    log.rules = rules | {"board": {**rules["board"], "lanes": learned}}
    for roll in written:
        if log.over:
            break
        lane, field = learned[log.turn], log.due(log.turn, roll["pips"])
        is_asked = field and field <= log.line and lane[field - 1] == "unknown"
        if is_asked:
            lane[field - 1] = roll["paw"]
        log.roll(roll["pips"])
        if is_asked:
            log.history[-1]["paw"] = roll["paw"]
    return log


SETTINGS = {
    "a known board": {},
    "half of the board known": {"known": 0.5},
    "nothing of the board known": {"known": 0.0},
    "a house rule": {"house_rules": True},
}


def measure(games, **setting):
    """Returns the shares of games in which the planted slip was found, with all dogs claimed."""
    random = Random(20261225)
    first = among_three = right_place = 0
    about_80, offered = [], []
    for number in range(games):
        planted = plant(random, KINDS[number % len(KINDS)], **setting)
        suspects = planted.judged().suspects
        ranked = list(suspects.likelihoods)
        first += any(map(planted.is_meant_by, ranked[:1]))
        among_three += any(map(planted.is_meant_by, ranked[:3]))
        on_board = sum(p for slip, p in suspects.likelihoods.items() if slip.kind in ON_THE_BOARD)
        right_place += bool(ranked) and (on_board > 0.5) == (planted.kind in ON_THE_BOARD)
        about_80 += (
            (each.likelihood, any(map(planted.is_meant_by, each.slips)))
            for each in suspects.explanations
            if 0.7 <= each.likelihood <= 0.9
        )
        if suspects.mend:
            offered.append(planted.is_meant_by(suspects.mend.slip))
    return {
        "first": first / games,
        "among three": among_three / games,
        "board or log": right_place / games,
        "mean of those given 70-90%": mean(given for given, _ in about_80),
        "of those, right": mean(is_right for _, is_right in about_80),
        "right when a mend is offered": mean(offered),
    }


if __name__ == "__main__":
    for name, setting in SETTINGS.items():
        shares = measure(int(sys.argv[1]) if len(sys.argv) > 1 else 400, **setting)
        print(f"{name}:", ", ".join(f"{what} {share:.0%}" for what, share in shares.items()))
