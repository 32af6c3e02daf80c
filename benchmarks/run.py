"""Measures every target as a ratio in one run, whole process. Run: python benchmarks/run.py

Names of sections may follow, to run only those. It exits 1 if a target is missed.
"""

import compileall
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import corpus
import screens

from gravhund_cli.base.files import PACKAGE
from gravhund_cli.engine import turns
from gravhund_cli.engine.steps import play_turns
from gravhund_cli.rulesets.loader import load_rules

HERE = Path(__file__).parent
PYTHON = sys.executable
GRAVHUND = str(Path(PYTHON).with_name("gravhund"))
STANDARD = load_rules("standard")
CORPORA = {"households": corpus.household_games, "example board": corpus.example_games}
TIMES_CHESS = {"households": 2, "example board": None}

Command = list[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Row(NamedTuple):
    what: str
    value: float
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def is_met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def __str__(self) -> str:
        target = f"≥ {self.at_least:g}" if self.at_least else "-"
        target = f"≤ {self.at_most:g}" if self.at_most else target
        missed = "" if self.is_met else " MISSED"
        return f"| {self.what} | {self.value:.3g}{missed} | {target} | {self.detail} |"


def measure(
    *commands: Command, runs: int, exit_code: int = 0, before: Callable[[], object] = tuple
) -> list[Cost]:
    """The median of each. They take turns, so a busy moment falls on all of them."""
    samples: list[list[Cost]] = [[] for _ in commands]
    for _ in range(runs):
        before()
        for command, costs in zip(commands, samples, strict=True):
            printed = subprocess.check_output(
                [PYTHON, HERE / "measure.py", str(exit_code), *command]
            )
            costs.append(Cost(*map(float, printed.split())))
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in samples]


def folder(scratch: Path) -> Iterator[Row]:
    moves = corpus.write_pgn(scratch / "games.pgn", 2000)
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    for kind, games in CORPORA.items():
        events = corpus.write_folder(scratch / kind, games(STANDARD), 10_000)
        verify: Command = [GRAVHUND, "verify", scratch / kind]
        ours, as_json, alone, theirs = measure(
            verify,
            [*verify, "--json"],
            [*one_core, *verify],
            [PYTHON, HERE / "read_pgn.py", scratch / "games.pgn"],
            runs=5,
        )
        for cores, cost, target in (("", ours, TIMES_CHESS[kind]), (", one core", alone, None)):
            rates = events / cost.seconds, moves / theirs.seconds
            detail = f"{rates[0]:,.0f} events/s, {rates[1]:,.0f} moves/s"
            what = f"`verify` on 10,000 games ÷ python-chess, {kind}{cores}"
            yield Row(what, rates[0] / rates[1], detail, at_least=target)
        what = f"`verify --json` ÷ `verify`, {kind}"
        yield Row(what, as_json.seconds / ours.seconds, _times(as_json, ours))
    for copy in range(10):
        to = scratch / "copies" / str(copy)
        shutil.copytree(scratch / "households", to, copy_function=os.link)
    (tenfold,) = measure([GRAVHUND, "verify", scratch / "copies"], runs=1)
    yield Row("`verify` on 100,000 games, MB", tenfold.megabytes, _times(tenfold), at_most=150)


def season(scratch: Path) -> Iterator[Row]:
    for kind, corpus_games in CORPORA.items():
        corpus.write_folder(games := scratch / kind, corpus_games(STANDARD), 10_000)
        names = "verify", "standings", "dice"
        commands: list[Command] = [[GRAVHUND, name, games] for name in names]
        base, *costs = measure(*commands, runs=3)
        table = json.loads(subprocess.check_output([GRAVHUND, "standings", games, "--json"]))
        for name, cost in zip(names[1:], costs, strict=True):
            what = f"`{name}` on 10,000 games, {kind}"
            yield Row(
                f"{what}, ÷ `verify`", cost.seconds / base.seconds, _times(cost, base), at_most=2
            )
            margin = f"expected wins ± {table['margin']:.0f}" if name == "standings" else ""
            yield Row(f"{what}, MB a process", cost.megabytes, margin, at_most=200)


def startup(scratch: Path) -> Iterator[Row]:
    corpus.write_log(scratch / "fresh.jsonl", corpus.whole_game(STANDARD, Random(0))[:17])
    base, roll, usage = measure(
        [PYTHON, "-c", "import click, pydantic, jsonschema"],
        [GRAVHUND, "roll", scratch / "game.jsonl", "3"],
        [GRAVHUND, "--help"],
        runs=21,
        before=lambda: shutil.copy(scratch / "fresh.jsonl", scratch / "game.jsonl"),
    )
    for name, cost, limit in (("roll", roll, 1.3), ("--help", usage, 1)):
        what = f"`{name}` ÷ importing click, pydantic and jsonschema"
        yield Row(what, cost.seconds / base.seconds, _times(cost, base), at_most=limit)


def serving(scratch: Path) -> Iterator[Row]:
    corpus.write_folder(many := scratch / "many", corpus.example_games(STANDARD), 1000)
    corpus.write_folder(few := scratch / "few", corpus.example_games(STANDARD), 15)
    for log in (scratch / "fresh.jsonl", many / "game.jsonl"):
        corpus.write_log(log, corpus.whole_game(STANDARD, Random(0))[:17])
    live, taps, rolls = "/live/game.jsonl", [], []
    with screens.served(GRAVHUND, many, live, 10) as site:
        for _ in range(21):
            taps.append(site.seconds_for_a_tap(live, do="roll", pips="3"))
            site.seconds_for_a_tap(live, do="undo")
            shutil.copy(scratch / "fresh.jsonl", scratch / "game.jsonl")
            rolls += measure([GRAVHUND, "roll", scratch / "game.jsonl", "3"], runs=1)
        if (many / "game.jsonl").read_text("utf-8").count('"voided"') != len(taps):
            sys.exit("The taps were not all written")
    tap, roll = Cost(median(taps), 0), Cost(*map(median, zip(*rolls, strict=True)))
    what = "a tap, with ten screens following, ÷ `roll`"
    yield Row(what, tap.seconds / roll.seconds, _times(tap, roll), at_most=0.5)
    with (
        screens.served(GRAVHUND, many, live, 0) as big,
        screens.served(GRAVHUND, few, live, 0) as small,
    ):
        pairs = [(big.seconds_for("/"), small.seconds_for("/")) for _ in range(21)]
    costs = [Cost(median(times), 0) for times in zip(*pairs, strict=True)]
    what = "the front page with 1,000 logs ÷ with 15"
    yield Row(what, costs[0].seconds / costs[1].seconds, _times(*costs), at_most=5)


def scaling(scratch: Path) -> Iterator[Row]:
    for kind, revised in (("plain", False), ("revised", True)):
        long, short = scratch / "long.jsonl", scratch / "short.jsonl"
        for path, length in ((long, 20_000), (short, 2000)):
            events = corpus.endless_events(STANDARD, revised=revised)
            corpus.write_log(path, list(islice(events, length)))
        for name, *flags in (["verify"], ["narrate"], ["report", "-o", "-"]):
            big, small = measure(
                [GRAVHUND, name, long, *flags], [GRAVHUND, name, short, *flags], runs=3
            )
            what = f"`{name}`, 20,000 ÷ 2,000 events, {kind}"
            yield Row(f"{what}: time", big.seconds / small.seconds, _times(big, small), at_most=10)
            sizes = f"{big.megabytes:.0f} MB, {small.megabytes:.0f} MB"
            yield Row(f"{what}: memory", big.megabytes / small.megabytes, sizes, at_most=10)
        claim = ["--player", "Alma", "--front", "7", "--pieces", "0"]
        base, *costs = measure(
            [GRAVHUND, "verify", long],
            [GRAVHUND, "dispute", long, *claim],
            [GRAVHUND, "odds", long],
            runs=3,
        )
        for name, cost in zip(("dispute", "odds"), costs, strict=True):
            what = f"`{name}` ÷ `verify`, 20,000 events, {kind}"
            yield Row(what, cost.seconds / base.seconds, _times(cost, base))


def chance(scratch: Path) -> Iterator[Row]:
    colours = STANDARD.board.colours
    lanes = [
        [colours.index(paw) if paw in colours else -1 for paw in STANDARD.board.lanes[colour]]
        for colour in colours
    ]
    many, few = 10_000_000, 400_000
    fast: Command = [GRAVHUND, "simulate", "--json", "--games", str(many)]
    plain: Command = [PYTHON, HERE / "plain_loop.py", json.dumps(lanes), str(few)]
    _check_same_game(*(json.loads(subprocess.check_output(command)) for command in (fast, plain)))
    ours, theirs = measure(fast, plain, runs=3)
    rates = many / ours.seconds, few / theirs.seconds
    detail = f"{rates[0]:,.0f} and {rates[1]:,.0f} games/s"
    yield Row("`simulate` ÷ a plain loop", rates[0] / rates[1], detail, at_least=20)
    for name in ("alle-i-maal", "sidste-runde", "madskaal", "retur", "sekser-ud"):
        ours, theirs = measure([*fast, "--rules", name], plain, runs=3)
        ratio = (many / ours.seconds) / (few / theirs.seconds)
        detail = f"{many / ours.seconds:,.0f} games/s"
        yield Row(f"`simulate --rules {name}` ÷ the plain loop", ratio, detail, at_least=10)
    yield Row("`simulate`, MB", ours.megabytes, f"{many:,} games", at_most=200)

    log = HERE.parent / "fixtures" / "cases" / "whole-game-4.jsonl"
    margin = json.loads(subprocess.check_output([GRAVHUND, "odds", log, "--json"]))["margin"]
    odds, verify = measure([GRAVHUND, "odds", log], [GRAVHUND, "verify", log], runs=11)
    yield Row("`odds` ÷ `verify`", odds.seconds / verify.seconds, _times(odds, verify), at_most=5)
    yield Row("`odds`, margin in points", 100 * margin, "four players, 33 rolls", at_most=1)


def _usual_game(scratch: Path, ruleset: str) -> Path:
    """Writes the four-player game of median length among 21 made-up ones, and returns its path."""
    rules = load_rules(ruleset)
    start = turns.start(rules, dict.fromkeys(rules.board.colours, 0), rules.board.colours[0])
    random = Random(0)
    games = [
        [str(pips) for _, pips, _ in play_turns(rules, start, lambda _: random.choice(rules.die))]
        for _ in range(21)
    ]
    log = scratch / f"{ruleset}.jsonl"
    players = [f"--player={name}" for name in "ABCD"]
    commands: list[Command] = [
        ["new", log, *players, "--rules", ruleset, "--board", "standard"],
        ["roll", log, *sorted(games, key=len)[10]],
    ]
    for command in commands:
        subprocess.run([GRAVHUND, *command], check=True, capture_output=True)
    return log


def own_rules(scratch: Path) -> Iterator[Row]:
    """Each own rule that is shipped, against a game without any."""
    names = "slaa-hjem", "tre-forsoeg", "tre-seksere", "medvind", "byt-plads"
    games = 2_000_000
    plain: Command = [GRAVHUND, "simulate", "--json", "--games", str(games)]
    base, *costs = measure(plain, *([*plain, "--rules", name] for name in names), runs=3)
    for name, cost in zip(names, costs, strict=True):
        what, rate = f"`simulate --rules {name}`", f"{games / cost.seconds:,.0f} games/s"
        yield Row(f"{what} ÷ `simulate`, games/s", base.seconds / cost.seconds, rate, at_least=0.1)
    yield Row("the same, MB", max(cost.megabytes for cost in costs), "the most", at_most=300)
    played = [_usual_game(scratch, name) for name in ("standard", *names)]
    for name, *flags in (["odds"], ["report", "-o", "-"]):
        commands: list[Command] = [[GRAVHUND, name, log, *flags] for log in played]
        base, *costs = measure(*commands, runs=7)
        for log, cost in zip(played[1:], costs, strict=True):
            found = json.loads(subprocess.check_output([GRAVHUND, "odds", log, "--json"]))
            detail = f"{len(found['chances']) - 1} rolls; ± {100 * found['margin']:.2f} points"
            what, ratio = f"`{name}` with `{log.stem}` ÷ without", cost.seconds / base.seconds
            yield Row(what, ratio, f"{_times(cost, base)}; {detail}", at_most=2)
    logs = scratch / "twenty.jsonl", scratch / "none.jsonl"
    for log, rules in zip(logs, (corpus.with_twenty_own_rules(STANDARD), STANDARD), strict=True):
        corpus.write_log(log, list(islice(corpus.endless_events(rules, revised=False), 20_000)))
    twenty, none = measure([GRAVHUND, "verify", logs[0]], [GRAVHUND, "verify", logs[1]], runs=5)
    what = "`verify` of 20,000 events, twenty own rules ÷ none"
    yield Row(what, twenty.seconds / none.seconds, _times(twenty, none), at_most=10)


def extremes(scratch: Path) -> Iterator[Row]:
    corpus.write_log(log := scratch / "chains.jsonl", corpus.chain_reactions(STANDARD, 6666))
    (scratch / "track.yaml").write_text("board:\n  track: [" + "-," * 120_000 + "]")
    (scratch / "short.yaml").write_text("board:\n  track: [" + "-," * 201 + "]")
    verify, dispute, steps, page = measure(
        [GRAVHUND, "verify", log],
        [GRAVHUND, "dispute", log, "--player", "Alma", "--front", "77"],
        [GRAVHUND, "replay", log, "--json"],
        [GRAVHUND, "report", log, "-o", "-"],
        runs=3,
    )
    what = "6,666 rolls that each set off about 400 step-backs"
    yield Row(f"`verify` of {what}, MB", verify.megabytes, _times(verify), at_most=300)
    yield Row(
        "`dispute` ÷ `verify` of them",
        dispute.seconds / verify.seconds,
        _times(dispute, verify),
        at_most=3,
    )
    for name, cost in (("replay --json", steps), ("report", page)):
        yield Row(f"`{name}` of them, MB", cost.megabytes, _times(cost), at_most=300)
    long, short = measure(
        [GRAVHUND, "rules", "show", scratch / "track.yaml"],
        [GRAVHUND, "rules", "show", scratch / "short.yaml"],
        runs=5,
        exit_code=1,
    )
    what = "refusing a `track` of 120,000 fields ÷ one of 201"
    yield Row(
        what,
        long.seconds / short.seconds,
        f"{_times(long, short)}, {long.megabytes:.0f} MB",
        at_most=5,
    )


def sheets(scratch: Path) -> Iterator[Row]:
    """A sheet that is too large costs little more than a small one that is refused."""
    hard = HERE.parent / "fixtures" / "hard-sheets"
    (scratch / "wide.csv").write_text(("3;" * 249 + "3\n") * 9990)
    files = hard / "hidden-row.xlsx", scratch / "wide.csv", hard / "one-long-row.xlsx"
    commands: list[Command] = [
        [GRAVHUND, "import", f, scratch / "game.jsonl", "--board", "standard"] for f in files
    ]
    small, *costs = measure(*commands, runs=5, exit_code=3)
    for name, cost in zip(("250 by 9,990 cells", "one very long row"), costs, strict=True):
        what = f"`import` of {name}"
        yield Row(
            f"{what} ÷ a small sheet", cost.seconds / small.seconds, _times(cost, small), at_most=5
        )
        yield Row(f"{what}, MB", cost.megabytes, "refused", at_most=300)


def new_games(scratch: Path) -> Iterator[Row]:
    """`new` looks for the board in a folder of one household's games, and is told it in none."""
    year = list(islice(corpus.household_games(STANDARD), 25))
    corpus.write_folder(full := scratch / "full", cycle(year), 10_000)
    (empty := scratch / "empty").mkdir()
    logs = full / "new.jsonl", empty / "new.jsonl"
    players = ["--player", "Alma", "--player", "Bo"]

    def remove_them() -> None:
        for log in logs:
            log.unlink(missing_ok=True)

    many, none = measure(
        [GRAVHUND, "new", logs[0], *players],
        [GRAVHUND, "new", logs[1], *players, "--fields", "24"],
        runs=11,
        before=remove_them,
    )
    what = "`new` in a folder of 10,000 logs ÷ in an empty one"
    yield Row(what, many.seconds / none.seconds, _times(many, none), at_most=3)


def seasons_on_paper(scratch: Path) -> Iterator[Row]:
    """The same two children play all the games, and none has a date to tell it by."""
    for layout, games_a_file in (("in one file", 1500), ("in a file each", 1)):
        commands: list[Command] = []
        for count in (1500, 150):
            files = corpus.write_sheets(
                scratch / f"{layout} {count}", STANDARD, count, games_a_file
            )
            flags = "--all", "--board", "standard", "--finished", "--as-new"
            commands.append([GRAVHUND, "import", *files, scratch / f"klub {count}", *flags])

        def clear() -> None:
            for folder in scratch.glob("klub *"):
                shutil.rmtree(folder)

        for what, before in (("`import --all`", clear), ("the same again", tuple)):
            many, few = measure(*commands, runs=3, before=before)
            what = f"{what}, 1,500 games ÷ 150, {layout}"
            yield Row(what, many.seconds / few.seconds, _times(many, few), at_most=12)


def _check_same_game(fast: dict[str, list[float]], plain: dict[str, list[float]]) -> None:
    if any(abs(a - b) > 0.005 for a, b in zip(fast["wins"], plain["wins"], strict=True)):
        sys.exit(f"The plain loop plays another game: {plain} against {fast}")


def _times(*costs: Cost) -> str:
    return ", ".join(f"{cost.seconds * 1000:,.0f} ms" for cost in costs)


SECTIONS = {
    section.__name__: section
    for section in (
        *(folder, season, startup, serving, scaling, chance, own_rules, extremes, sheets),
        *(new_games, seasons_on_paper),
    )
}

if __name__ == "__main__":
    compileall.compile_dir(PACKAGE, quiet=1)  # as an install does, whatever the environment says
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| what | measured | target | from |\n|---|---|---|---|")
    all_met = True
    for name in sys.argv[1:] or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            for row in SECTIONS[name](Path(scratch)):
                print(row, flush=True)
                all_met &= row.is_met
    sys.exit(0 if all_met else 1)
