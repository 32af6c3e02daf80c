"""The verdict on a log in words, and the summary of many."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from gravhund_cli.audit.boards import has_own_board
from gravhund_cli.audit.verify import Verdict
from gravhund_cli.messages import Message
from gravhund_cli.text.events import result, rulings
from gravhund_cli.text.voice import Voice

MOST_WINNERS_LISTED = 20


def verdict_lines(voice: Voice, verdict: Verdict, *, in_full: bool = True) -> Iterator[str]:
    yield verdict_heading(voice, verdict, verdict.file)
    yield from map(voice.finding, verdict.findings)
    if in_full:
        yield from verdict_small_print(voice, verdict)
    elif verdict.game:
        yield from rulings(voice, verdict.game)


def verdict_heading(voice: Voice, verdict: Verdict, file: str) -> str:
    outcome = result(verdict.game) if verdict.game else Message("events.result.damaged")
    return voice.say("verdict.heading", file=file, standing=_standing(verdict), result=outcome)


def verdict_small_print(voice: Voice, verdict: Verdict) -> Iterator[str]:
    if verdict.game:
        yield from rulings(voice, verdict.game)
    if verdict.fingerprint:
        yield voice.say("verdict.fingerprint", digits=verdict.fingerprint)
    if verdict.game and not has_own_board(verdict.game.header.rules):
        yield voice.say("verdict.example_board")


def _standing(verdict: Verdict) -> Message:
    errors = sum(finding.is_error for finding in verdict.findings)
    warnings = len(verdict.findings) - errors
    if errors:
        return Message("verdict.errors", errors=errors)
    if not verdict.ok:
        return Message("verdict.too_strict", warnings=warnings)
    return Message("verdict.warnings" if warnings else "verdict.fine", warnings=warnings)


class Score(NamedTuple):
    """The little that a summary needs to know of a verdict."""

    ok: bool
    status: str
    winner_name: str | None
    provisional: bool
    on_example_board: bool

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        game = verdict.game
        return cls(
            verdict.ok,
            verdict.status or "damaged",
            game.header.names[verdict.winner] if game and verdict.winner else None,
            verdict.provisional,
            game is not None and not has_own_board(game.header.rules),
        )


@dataclass
class Summary:
    scores: Counter[Score] = field(default_factory=Counter)
    unopened: int = 0
    other_files: int = 0

    @property
    def failed(self) -> int:
        return sum(count for score, count in self.scores.items() if not score.ok)

    def lines(self, voice: Voice) -> Iterator[str]:
        logs = self.scores.total()
        yield voice.say("verdict.summary.logs", logs=logs, ok=logs - self.failed, bad=self.failed)
        if statuses := self._by("status"):
            counted = [Message(f"verdict.summary.{status}", n=n) for status, n in statuses]
            yield voice.say("verdict.summary.results", results=counted)
        if wins := self._by("winner_name"):
            listed = [Message("verdict.summary.win", name=name, n=n) for name, n in wins]
            if (others := len(listed) - MOST_WINNERS_LISTED) > 1:
                listed[MOST_WINNERS_LISTED:] = [Message("verdict.summary.others", n=others)]
            yield voice.say("verdict.summary.wins", wins=listed)
        for attribute in ("provisional", "on_example_board"):
            for _, n in self._by(attribute):
                yield voice.say(f"verdict.summary.{attribute}", n=n)
        for attribute in ("other_files", "unopened"):
            if n := getattr(self, attribute):
                yield voice.say(f"verdict.summary.{attribute}", n=n)

    def _by(self, attribute: str) -> list[tuple[object, int]]:
        counts: Counter[object] = Counter()
        for score, count in self.scores.items():
            if value := getattr(score, attribute):
                counts[value] += count
        return counts.most_common()
