"""A piece of narration, before it is laid out."""

from typing import Literal, NamedTuple

from gravhund_cli.game.record import Step


class Passage(NamedTuple):
    kind: Literal["title", "paragraph", "line", "detail"]
    text: str
    step: Step | None = None
