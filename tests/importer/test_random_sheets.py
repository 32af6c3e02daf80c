"""Made-up games in every layout, with clutter: each import is the true game, or a refusal."""

import random
from collections import Counter
from itertools import zip_longest
from pathlib import Path

import pytest

from gravhund_cli.engine.steps import play_turns
from gravhund_cli.recording.seats import Seat
from gravhund_cli.recording.setup import SetupAnswers, SetupBuilder
from gravhund_cli.rulesets.loader import parse_setting
from tests.importer.sheets import as_text, imported, rolls_in

NAMES = ["Alma", "Søren", "Åse", "Bo", "Mor", "Carl Emil", "Yusuf", "Sum"]
SETTINGS = [
    "roll_again_on=6",
    "start_on=6",
    "finish=bounce",
    "ends=all_home",
    "ends=end_of_round",
    "specials={name: Mad, fields: [3, 8], miss_turns: 1}",
]
WORDS = ["en", "to", "tre", "fire", "fem", "seks"]


def made_up_game(rng):
    names = rng.sample(NAMES, rng.randint(2, 4))
    settings = rng.sample(SETTINGS, rng.choice([0, 0, 1, 2]))
    setup = SetupBuilder(
        SetupAnswers(players=tuple(map(Seat, names)), settings=tuple(map(parse_setting, settings)))
    ).setup()
    turns = play_turns(setup.rules, setup.start, lambda _: rng.randint(1, 6))
    rolls = [(setup.names[player], pips) for player, pips, _ in turns]
    unfinished = rolls[: rng.randint(3 * len(names), max(3 * len(names), len(rolls)))]
    return names, settings, rng.choice([rolls, rolls, unfinished])


class Writer:
    def __init__(self, rng, names, rolls):
        self.rng, self.names, self.rolls = rng, names, rolls
        self.own = [[pips for who, pips in rolls if who == name] for name in names]
        self.pips = rng.choice([str, str, str, lambda n: WORDS[n - 1], lambda n: "⚀⚁⚂⚃⚄⚅"[n - 1]])

    def maybe(self, chance=0.25):
        return self.rng.random() < chance

    def word(self, usual):
        """Half of the time, one that no reader has seen."""
        unseen = "".join(
            self.rng.choice("bdfgklmprstv") + self.rng.choice("aeiouy") for _ in range(3)
        )
        return self.rng.choice([usual, unseen.title()])

    def table(self):
        """A column for each player."""
        rounds = list(zip_longest(*self.own))
        rows = [list(self.names), *([self.pips(n) if n else "" for n in each] for each in rounds)]
        if self.maybe():
            sums = [self.word("I alt"), *(sum(filter(None, each)) for each in rounds)]
            is_left = self.maybe(0.3)
            rows = [
                [total, *row] if is_left else [*row, total]
                for row, total in zip(rows, sums, strict=True)
            ]
            if is_left:
                return rows
        return self.labelled(rows)

    def labelled(self, rows):
        if self.maybe(0.3):
            return [
                rows[0],
                *([["rød", "blå", "grøn", "gul"][: len(self.names)]] * self.maybe()),
                *rows[1:],
            ]
        form = self.rng.choice(["{}", "{}.", self.word("Runde") + " {}"])
        body = [[form.format(n), *row] for n, row in enumerate(rows[1:], start=1)]
        above = [[self.word("Alder"), *(self.rng.randint(4, 9) for _ in self.names)]] * self.maybe(
            0.15
        )
        below = [[self.word("I alt"), *map(sum, self.own)]] * self.maybe()
        below += [[self.word("Placering"), *range(1, len(self.names) + 1)]] * self.maybe(0.15)
        corner = self.rng.choice(["", self.word("Runde")])
        return [[corner, *rows[0]], *above, *(body[::-1] if self.maybe(0.1) else body), *below]

    def columns(self):
        return self.cells(self.table())

    def rows(self):
        return self.cells([list(row) for row in zip_longest(*self.table(), fillvalue="")])

    def lists(self):
        gap = self.rng.choice([", ", " ", " - "])
        return [
            f"{name}: {gap.join(map(self.pips, own))}"
            for name, own in zip(self.names, self.own, strict=True)
        ]

    def a_row_per_roll(self):
        rows = [
            [n, name, self.pips(pips), f"14:{n // 3:02}:{n % 3}0"]
            for n, (name, pips) in enumerate(self.rolls, 1)
        ]
        heading = [self.word("nr"), "spiller", self.word("øjne"), self.word("tid")]
        return self.cells([heading, *(rows[::-1] if self.maybe() else rows)])

    def lines(self):
        form = self.rng.choice(
            ["{1} {2}", "{1} - {2}", "{0}. {1}: {2}", "- [x] {1} {2}", "• {1} slog {2} 🎉"]
        )
        lines = [
            form.format(n, name, self.pips(pips)) for n, (name, pips) in enumerate(self.rolls, 1)
        ]
        return lines[::-1] if "{0}" in form and self.maybe() else lines

    def cells(self, rows):
        kind = self.rng.choice([";", ",", "\t", "markdown", "spaces"])
        if kind == "markdown":
            lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
            return [lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]
        if kind == "spaces":
            return ["".join(f"{cell!s:12}" for cell in row) for row in rows]
        return as_text(rows, kind).splitlines()

    def sheet(self, layout):
        above = [f"{self.word('Gruppe')} {self.rng.randint(1, 9)}"] * self.maybe(0.15)
        above += ["Lørdag den 3. maj 2026"] * self.maybe()
        below = ["", f"Sendt fra min {self.word('telefon')}"] * self.maybe()
        lines = layout(self)
        if self.maybe(0.1):
            lines.insert(self.rng.randrange(len(lines)), "")
        return "\n".join([*above, *lines, *below])


LAYOUTS = [Writer.columns, Writer.rows, Writer.lists, Writer.a_row_per_roll, Writer.lines]


def outcome_of(seed):
    rng = random.Random(seed)
    names, settings, rolls = made_up_game(rng)
    text = Writer(rng, names, rolls).sheet(LAYOUTS[seed % len(LAYOUTS)])
    Path("g.jsonl").unlink(missing_ok=True)
    result = imported(text, *(f"--set={setting}" for setting in settings))
    if result.code == 3:
        return "refused", f"{text}\n{result.err}"
    is_true = result.code == 0 and rolls_in() == " ".join(f"{name}:{pips}" for name, pips in rolls)
    return "read" if is_true else "wrong", f"{seed} {settings}\n{text}\n{result.out}{result.err}"


@pytest.mark.slow
def test_an_import_is_the_true_game_or_a_refusal():
    outcomes = [outcome_of(seed) for seed in (*range(300), 102026)]
    assert [story for outcome, story in outcomes if outcome == "wrong"][:1] == []
    assert Counter(outcome for outcome, _ in outcomes)["read"] > 0.85 * len(outcomes)
