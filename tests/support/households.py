"""Made-up households, each with a board of its own, and their honest games."""

import json
from pathlib import Path

from tests.support import logs
from tests.support.reference import Reference

BOXES = (logs.COLOURS, ["brun", "sort", "grå", "gul"])
CHILDREN = ["Alma", "Søren", "Åse", "Niels", "Freja", "Viggo"]


def random_board(random, colours=logs.COLOURS, length=None):
    length = length or random.randint(16, 26)
    paws = [*colours, "blank", "blank"]
    return {"colours": list(colours), "lanes": {c: random.choices(paws, k=length) for c in colours}}


def write_board(board, path="vores.yaml", **more):
    Path(path).write_text(json.dumps({"board": board, **more}, ensure_ascii=False), "utf-8")
    return path


class HonestGame:
    """A game played out by the tests' own reference."""

    def __init__(self, random, board, colours=None, **house_rules):
        count = random.randint(2, 4)
        self.colours = colours or dict(
            zip(random.sample(CHILDREN, count), random.sample(board["colours"], count), strict=True)
        )
        name_of = {colour: name for name, colour in self.colours.items()}
        table = Reference(logs.rules(board=board, **house_rules), list(name_of))
        self.rolls = []
        while table.status == "in_progress":
            self.rolls.append((name_of[table.turn], random.randint(1, 6)))
            table.roll(self.rolls[-1][1])
        self.winner = name_of[table.winner]

    def sheet(self, *, with_colours=False, rolls=None):
        """A column for each player."""
        names = [f"{n} ({c})" if with_colours else n for n, c in self.colours.items()]
        pips = [str(pips) for _, pips in self.rolls[:rolls]]
        rounds = (pips[start : start + len(names)] for start in range(0, len(pips), len(names)))
        return "\n".join(";".join(row) for row in (names, *rounds)) + "\n"

    def save(self, path, **how):
        Path(path).write_text(self.sheet(**how), "utf-8")
        return path
