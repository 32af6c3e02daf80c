"""The rulesets that come with the program."""

from functools import cache
from pathlib import Path

from gravhund_cli.engine.rules import Board
from gravhund_cli.resources import RULESETS

STANDARD = "standard"


def shipped_rulesets() -> dict[str, Path]:
    """By name, `standard` first."""
    paths = sorted(RULESETS.glob("*.yaml"), key=lambda path: (path.stem != STANDARD, path.stem))
    return {path.stem: path for path in paths}


def is_example(board: Board) -> bool:
    """Whether this is our own made-up board, which nobody should take for the publisher's."""
    return board.lanes == _example_lanes()


@cache
def _example_lanes() -> dict[str, tuple[str, ...]]:
    """Read directly: every verdict asks, and should not have to load pydantic for it."""
    import yaml

    lanes = yaml.safe_load((RULESETS / f"{STANDARD}.yaml").read_bytes())["board"]["lanes"]
    return {colour: tuple(lane) for colour, lane in lanes.items()}
