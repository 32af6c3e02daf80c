"""The rulesets that come with the program."""

from functools import cache
from pathlib import Path

from gravhund_cli.base.resources import RULESETS
from gravhund_cli.engine.board import Board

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

    data = (RULESETS / f"{STANDARD}.yaml").read_bytes()
    lanes = yaml.load(data, getattr(yaml, "CBaseLoader", yaml.BaseLoader))["board"]["lanes"]
    return {colour: tuple(lane) for colour, lane in lanes.items()}
