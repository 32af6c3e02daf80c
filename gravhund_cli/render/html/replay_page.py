"""Makes the page that replays a game: its chapters, what is remarked on in each, and the
chances."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from gravhund_cli.audit.remarks import is_told_otherwise
from gravhund_cli.audit.verify import Demands, Verdict, verdict_on, verify
from gravhund_cli.audit.win_marks import marks_on
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.words import printable
from gravhund_cli.engine.state import State
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.game.revisions import Changes
from gravhund_cli.log.events import Adopted, Rolled, Ruled, SetupCorrected, Voided
from gravhund_cli.log.reader import Log
from gravhund_cli.odds.chances import Odds, everybody
from gravhund_cli.recording.event_words import fingerprint_offer
from gravhund_cli.render.html import board_picture
from gravhund_cli.render.html.page import TEMPLATES
from gravhund_cli.text.acts import about_a_roll
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.corrections import corrections
from gravhund_cli.text.events import result, rulings
from gravhund_cli.text.marked_games import reasons
from gravhund_cli.text.narration import narration
from gravhund_cli.text.odds import odds_in_words
from gravhund_cli.text.verdicts import lines_to_share
from gravhund_cli.text.voice import Voice

MOST_ERRORS_AT_THE_TOP = 3


class Annotation(NamedTuple):
    """A finding or a change, to be shown beside the event with that `seq`."""

    seq: int
    kind: str
    """`error`, `warning` or `undone`."""
    text: str
    place: str = ""
    """At or after which roll it is, unless the text says so."""
    is_about_another_roll: bool = False
    """Whether it is about a roll that was left out, and so has no chapter of its own."""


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
    remarks: list[Annotation] = field(default_factory=list)


class Runner(NamedTuple):
    """Somebody who played a dog. One that changed hands has several."""

    colour: str
    name: str


Chances = dict[Runner, dict[int, float]]
"""Each runner's chance, by the index of each chapter in which the dog was theirs."""


class Chart(NamedTuple):
    """The chances through a game, as the data of a path for each runner."""

    curves: dict[Runner, str]
    swing: int | None
    """The index of the chapter in which the chances changed most."""


def game_page(voice: Voice, game: Game, odds: Odds | None, home: str | None = None) -> str:
    """Returns the whole page for a game. `home` is a link back, for a page that is served."""
    # A page may be passed on, so it names no folders.
    technical = voice.about(Path(game.log.file).name, game).for_sharing(game)
    voice = technical.without_codes
    verdict = replace(verdict_on(game, Demands()), file=voice.log)
    chapters = chapters_of(voice, game, verdict.changes)
    moments = [
        [board_picture.Pose.of(voice.during(c.seq), game, c.state, colour) for colour in game.dogs]
        for c in chapters
    ]
    poses = {pose: index for index, pose in enumerate(dict.fromkeys(p for m in moments for p in m))}
    chances = _chances(game, odds, chapters) if odds and odds.chances else {}
    percent = cache(voice.grammar.percent)
    marks = reasons(marks_on(game, verdict.changes))
    return _render(
        technical,
        verdict,
        [f"{r.place}: {r.text}" for c in chapters for r in c.remarks if r.kind == "error"],
        home=home,
        file_to_send=f"{printable(Path(game.log.file).stem)}.html",
        result=voice.tell(result(game)),
        no_errors=voice.say("page.no_errors_but" if marks else "page.no_errors", marks=marks),
        players=voice.say("page.everybody", names=everybody(game)),
        runners=list(chances),
        chapters=chapters,
        picture=board_picture.Picture.of(voice, game, moments),
        tale=[passage.text for passage in narration(voice, game, "tale")],
        chart=_chart(game, odds, chapters, chances),
        odds_text=list(odds_in_words(voice, game, odds)) if odds else [],
        small_print=list(_small_print(voice, game)),
        game=game,
        data={
            "poses": [pose._asdict() for pose in poses],
            "frames": [[poses[pose] for pose in moment] for moment in moments],
            "chances": [
                [percent(shares[at]) if at in shares else "–" for at in range(len(chapters))]
                for shares in chances.values()
            ],
        },
    )


def damage_page(voice: Voice, log: Log, home: str | None = None) -> str:
    """Returns the page for a log of which not even the first line can be trusted."""
    voice = voice.about(Path(log.file).name)
    verdict = replace(verify(log, Demands()), file=voice.log)
    errors = [
        _finding_in_plain_words(voice, finding, is_damage=True) for finding in verdict.findings
    ]
    said = voice.say("events.result.damaged")
    return _render(voice, verdict, errors, home=home, game=None, result=said, players=voice.log)


def chapters_of(voice: Voice, game: Game, changes: Changes) -> list[Chapter]:
    """Returns the game's chapters, each with its part of the story and its annotations."""
    chapters = list(_empty_chapters(voice, game))
    seqs = [chapter.seq for chapter in chapters]
    _title, opening, *passages = narration(voice, game, "story")
    chapters[0].paragraphs.append(("story", opening.text))
    for _, text, step in passages:
        kind = "ruling" if step and isinstance(step.event, Ruled | Adopted) else "story"
        chapter = chapters[bisect_right(seqs, step.event.seq) - 1 if step else -1]
        chapter.paragraphs.append((kind, text))
    if (win := winning_step(game)) and win.event.seq < seqs[-1]:  # else the story's end tells it
        said = announcement(voice, game, win)
        chapters[seqs.index(win.event.seq)].paragraphs.append(("story", said))
    changed = (
        Annotation(each.seq, "undone" if each.is_an_undo else "warning", each.text)
        for each in corrections(voice, game, changes)
    )
    found = _finding_annotations(voice, game, changes)
    for remark in sorted([*found, *changed], key=lambda remark: remark.seq):
        chapters[bisect_right(seqs, remark.seq) - 1].remarks.append(remark)
    return chapters


def winning_step(game: Game) -> Step | None:
    """Returns the step that decided the winner, if there is one."""
    wins = (s for s in reversed(game.steps) if s.after.winner != s.before.winner)
    return next(wins, None) if game.winner else None


def announcement(voice: Voice, game: Game, win: Step) -> str:
    """Says who won by that step, for a game that goes on after it."""
    key = "story.end.won_provisionally" if game.provisional else "story.end.won"
    return voice.during(win.event.seq).say(key, winner=game.winner)


def _empty_chapters(voice: Voice, game: Game) -> Iterator[Chapter]:
    """Yields a chapter for the start, for each step that changed the race, and for any damage."""
    yield Chapter("roll-0", voice.say("page.start"), 0, game.start)
    since_the_roll = 0
    for step in (step for step in game.steps if step.changes_the_race):
        roll = step.roll
        if isinstance(step.event, Rolled):
            since_the_roll = 0
            anchor = f"roll-{roll}"
            label = voice.say("page.roll", roll=roll)
        else:
            since_the_roll += 1
            anchor = f"roll-{roll}-{since_the_roll}"
            label = _after(voice, roll)
        player = getattr(step.event, "player", getattr(step.event, "colour", None)) or ""
        yield Chapter(anchor, label, step.event.seq, step.after, player)
    if game.log.damage:
        # What cannot be trusted may be no roll at all, so it gets no number of its own.
        roll = game.latest_roll
        yield Chapter(f"roll-{roll}-damage", _after(voice, roll), game.history.next_seq, game.state)


def _after(voice: Voice, roll: int) -> str:
    return voice.say("page.after_roll" if roll else "page.before_the_start", roll=roll)


def _finding_in_plain_words(voice: Voice, finding: Finding, *, is_damage: bool) -> str:
    """Words a finding for a reader who has no log file to look in."""
    if is_damage:
        return voice.say("page.tampered" if finding.code == "seal_broken" else "page.damaged")
    return voice.without_remedies.cause(finding)


def _small_print(voice: Voice, game: Game) -> Iterator[str]:
    """Yields the rulings, the offer of a fingerprint, and a note if the board is our example."""
    if game.status:
        yield from rulings(voice, game)
    yield from map(voice.tell, fingerprint_offer(game))
    if not has_own_board(game.setup.rules):
        yield voice.say("verdict.example_board")


def _finding_annotations(voice: Voice, game: Game, changes: Changes) -> Iterator[Annotation]:
    log = game.log
    steps = {log.line_of(step.event.seq): step for step in game.steps}
    for finding in game.findings:
        if finding is log.damage:
            said = _finding_in_plain_words(voice, finding, is_damage=True)
            yield Annotation(game.history.next_seq, "error", said, _after(voice, game.latest_roll))
        elif finding.code in ("rules_changed", "decided"):
            continue  # the story tells it
        elif finding.is_error or not is_told_otherwise(
            finding, steps.get(finding.line), game, changes
        ):
            yield _annotation_of(voice, game, finding)


def _annotation_of(voice: Voice, game: Game, finding: Finding) -> Annotation:
    event = game.log.events[bisect_right(game.log.lines, finding.line) - 1]
    seq, roll = getattr(event, "target", event.seq), finding.roll
    if roll and (finding.code, finding.variant) == ("after_end", "revised"):
        said = about_a_roll(voice, "corrections.after_the_end", game, roll)
        return Annotation(seq, finding.severity, said)
    said = _finding_in_plain_words(voice, finding, is_damage=False)
    # The reason for an undo or a new set-up may tell what was withdrawn.
    if not isinstance(event, Voided | SetupCorrected) and (why := getattr(event, "reason", None)):
        said = voice.say("events.with_reason", said=said, reason=why)
    if not roll:
        before = game.history.first_roll_from(seq) - 1
        return Annotation(seq, finding.severity, said, _after(voice, before))
    place = voice.say("page.roll", roll=roll)
    return Annotation(seq, finding.severity, said, place, roll not in game.played_rolls)


def _chances(game: Game, odds: Odds, chapters: Sequence[Chapter]) -> Chances:
    seqs = [0, *(step.event.seq for step in game.rolls)]
    by_seq = {**dict(zip(seqs, odds.chances, strict=True)), **odds.after_events}
    chances: Chances = {}
    for index, chapter in enumerate(chapters):
        names = game.names_at(chapter.seq)
        for colour in chapter.state.dogs:
            runner = Runner(colour, names[colour])
            chances.setdefault(runner, {})[index] = by_seq[chapter.seq][colour]
    return chances


def _turning_seq(game: Game, odds: Odds) -> int:
    """Returns the `seq` of the roll that changed the chances most, or 0 if none did."""
    return game.rolls[odds.turning_point - 1].event.seq if odds.turning_point else 0


def _chart(
    game: Game, odds: Odds | None, chapters: Sequence[Chapter], chances: Chances
) -> Chart | None:
    last = len(chapters) - 1
    if not (odds and chances and last):
        return None
    curves = {runner: board_picture.curve(shares, last) for runner, shares in chances.items()}
    return Chart(curves, [c.seq for c in chapters].index(_turning_seq(game, odds)) or None)


def _render(voice: Voice, verdict: Verdict, errors: Sequence[str], **values: Any) -> str:
    return TEMPLATES.page(
        voice.without_codes,
        "replay",
        ["board", "speech"],
        labels=entry(voice.lang, "page.labels"),
        error_count=len(errors),
        errors=errors[:MOST_ERRORS_AT_THE_TOP],
        technical=list(lines_to_share(voice, verdict)),
        **values,
    )
