"""A game as the moments that the page steps through, and what is remarked on at each."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from gravhund_cli.base.findings import Finding
from gravhund_cli.engine.state import State
from gravhund_cli.game.game import Game
from gravhund_cli.log.events import Adopted, Event, Rolled, Ruled, Voided
from gravhund_cli.text.events import describe_event
from gravhund_cli.text.narration import narration
from gravhund_cli.text.voice import Voice

_MOST_UNDONE_LISTED = 8


class Remark(NamedTuple):
    seq: int
    kind: str
    """`error`, `warning` or `undone`."""
    text: str
    roll: int | None = None


@dataclass
class Chapter:
    """The start, a roll, or another event that changed the race."""

    anchor: str
    label: str
    seq: int
    state: State
    player: str = ""
    paragraphs: list[tuple[str, str]] = field(default_factory=list)
    """Each with its kind: `story` or `ruling`."""
    remarks: list[Remark] = field(default_factory=list)

    def label_of(self, voice: Voice, remark: Remark) -> str:
        """A roll that was left out has a number, but no chapter."""
        return voice.say("page.roll", roll=remark.roll) if remark.roll else self.label


def chapters_of(voice: Voice, game: Game) -> list[Chapter]:
    chapters = list(_moments(voice, game))
    seqs = [chapter.seq for chapter in chapters]
    _title, opening, *passages = narration(voice, game, "story")
    chapters[0].paragraphs.append(("story", opening.text))
    for _, text, step in passages:
        kind = "ruling" if step and isinstance(step.event, Ruled | Adopted) else "story"
        chapter = chapters[bisect_right(seqs, step.event.seq) - 1 if step else -1]
        chapter.paragraphs.append((kind, text))
    for remark in sorted([*_findings(voice, game), *_undone(voice, game)], key=lambda r: r.seq):
        chapters[bisect_right(seqs, remark.seq) - 1].remarks.append(remark)
    return chapters


def _moments(voice: Voice, game: Game) -> Iterator[Chapter]:
    yield Chapter("roll-0", voice.say("page.start"), 0, game.start)
    since_the_roll = 0
    for step in (step for step in game.steps if step.changes_the_race):
        is_roll, roll = isinstance(step.event, Rolled), step.roll
        since_the_roll = 0 if is_roll else since_the_roll + 1
        anchor = f"roll-{roll}" if is_roll else f"roll-{roll}-{since_the_roll}"
        key = "page.roll" if is_roll else "page.after_roll" if roll else "page.before_the_start"
        player = getattr(step.event, "player", getattr(step.event, "colour", ""))
        yield Chapter(anchor, voice.say(key, roll=roll), step.event.seq, step.after, player)
    if game.log.damage:
        roll = len(game.history.roll_numbers) + 1
        label = voice.say("page.from_roll", roll=roll)
        yield Chapter(f"roll-{roll}", label, game.history.next_seq, game.state)


def plainly(voice: Voice, finding: Finding, is_damage: bool) -> str:
    """For a reader who has no log file to look in."""
    if is_damage:
        return voice.say("page.tampered" if finding.code == "seal_broken" else "page.damaged")
    return voice.without_remedies.cause(finding)


def _findings(voice: Voice, game: Game) -> Iterator[Remark]:
    log = game.log
    for finding in game.findings:
        if finding is log.damage:
            yield Remark(game.history.next_seq, "error", plainly(voice, finding, True))
        elif finding.code != "rewound" and finding.variant != "voided":  # `_undone` has those
            event = log.events[bisect_right(log.lines, finding.line) - 1]
            said = _with_reason(voice, plainly(voice, finding, False), event)
            yield Remark(getattr(event, "target", event.seq), finding.severity, said, finding.roll)


def _undone(voice: Voice, game: Game) -> Iterator[Remark]:
    events = game.log.events
    for are_undos, run in groupby(events, lambda event: isinstance(event, Voided)):
        undos = [event for event in run if isinstance(event, Voided)] if are_undos else []
        targets = sorted((events[undo.target] for undo in undos), key=lambda event: event.seq)
        if rolls := [event for event in targets if isinstance(event, Rolled)]:
            yield Remark(
                rolls[0].seq, "undone", _with_reason(voice, _listed(voice, rolls), undos[0])
            )
        elif others := [event for event in targets if event.type != "game_ended"]:
            said = [describe_event(voice, game, event) for event in others[:_MOST_UNDONE_LISTED]]
            yield Remark(others[0].seq, "undone", voice.say("page.undone_others", said=said))


def _listed(voice: Voice, rolls: Sequence[Rolled]) -> str:
    each = [voice.say("page.undone_roll", roll=roll) for roll in rolls[:_MOST_UNDONE_LISTED]]
    return voice.say("page.undone", n=len(rolls), rolls=each + ["…"] * (len(rolls) > len(each)))


def _with_reason(voice: Voice, said: str, event: Event) -> str:
    reason = getattr(event, "reason", None)
    return voice.say("events.with_reason", said=said, reason=reason) if reason else said
