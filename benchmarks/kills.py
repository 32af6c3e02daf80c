"""Kills real mends of a long log, and checks that no roll is lost.

Run: python benchmarks/kills.py
"""

import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import gravhund_cli as gravhund

KILLS, ROLLS = 200, 2000
MENDS = [
    ["correct", "2", "3", "--insert"],
    ["correct", "2", "--remove"],
    ["mend", "--colour", "Bo=gul"],
]


def pips_in(log: Path) -> list[int]:
    return [step.rolled.pips for step in gravhund.replay(log).rolls]


def kill_a_mend(log: Path, mend: list[str], random: Random) -> str:
    """Kills the mend once its bytes begin to arrive, and returns what it left of itself."""
    before, size = pips_in(log), log.stat().st_size
    command = [sys.executable, "-m", "gravhund_cli", mend[0], str(log), *mend[1:]]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        enough = size + random.randrange(size)
        while log.stat().st_size <= enough and process.poll() is None:
            pass
        process.kill()
    whole = {"--insert": [before[0], 3, *before[1:]], "--remove": [before[0], *before[2:]]}
    is_cut = gravhund.read(log).torn_line is not None
    expected = before if is_cut else whole.get(mend[-1], before)
    gravhund.roll(log, 1)
    if pips_in(log) != [*expected, 1]:
        return "LOST ROLLS"
    return "cut short, and set aside" if is_cut else "whole"


if __name__ == "__main__":
    random = Random(0)
    with tempfile.TemporaryDirectory() as folder:
        clean, log = Path(folder, "clean.jsonl"), Path(folder, "game.jsonl")
        rules = gravhund.load_rules("standard", "start_on=6")  # no six comes, so nobody wins
        gravhund.create(clean, ["Alma", "Bo"], rules=rules)
        gravhund.roll(clean, *(random.randint(1, 5) for _ in range(ROLLS)))
        outcomes: Counter[str] = Counter()
        for _ in range(KILLS):
            shutil.copy(clean, log)
            outcomes[kill_a_mend(log, random.choice(MENDS), random)] += 1
    print(dict(outcomes))
    sys.exit("LOST ROLLS" in outcomes)
