"""The verdict on a log in words, and the summary of many."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from gravhund_cli.audit.remarks import Remarks, remarks_on
from gravhund_cli.audit.verify import Verdict
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.base.words import printable
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.season.manifest import Change
from gravhund_cli.season.verify_totals import VerifyTotals
from gravhund_cli.text.acts import marked_change, when_made
from gravhund_cli.text.events import assumed_colours, head_starts, result, rulings
from gravhund_cli.text.marked_games import reasons
from gravhund_cli.text.uncounted_logs import doubts, hidden_folders, reasons_passed_over, some_of
from gravhund_cli.text.voice import Voice

MOST_WINNERS_LISTED = 20
MOST_OF_A_KIND = 3


def verdict_lines(voice: Voice, verdict: Verdict, *, in_full: bool = True) -> Iterator[str]:
    """Yields the heading and what there is to say of the game.

    `in_full` adds the small print, and lists the corrections of names and dates too.
    """
    remarks = remarks_on(verdict)
    yield _heading(voice, verdict, _overall(verdict, remarks))
    if verdict.game:
        yield from head_starts(voice, verdict.game.setup)
    if verdict.game and verdict.game.assumed_colours and not verdict.game.ok:
        yield voice.say("verdict.colours_first", mend=Run("mend", "--finished"))
    if not (in_full or remarks.is_strict):
        remarks.changes = [change for change in remarks.changes if not change.is_clerical]
    if verdict.findings or remarks.changes or remarks.ordinary:
        yield from _remark_lines(voice, remarks)
    if in_full:
        yield from _small_print(voice, verdict)
    elif verdict.game:
        yield from rulings(voice, verdict.game)


def lines_to_share(voice: Voice, verdict: Verdict) -> Iterator[str]:
    """Yields the verdict without its list of changes, which holds withdrawn text and names."""
    remarks = remarks_on(verdict)
    yield _heading(voice, verdict, _overall(verdict, remarks))
    yield from _remark_lines(voice, replace(remarks, changes=[]))
    if verdict.game:
        yield from rulings(voice, verdict.game)


def marked_lines(voice: Voice, totals: VerifyTotals) -> Iterator[str]:
    """Yields the list of marked wins that leads the report on a folder."""
    if not totals.marked:
        return
    yield voice.say("verdict.marked", n=len(totals.marked))
    for game in totals.marked:
        log = game.summary
        said = voice.say("season.marked.game", file=log.file, why=reasons(game.marks))
        if log.winners_former_name:
            renamed = {"was": log.winners_former_name, "now": log.winner_name}
            said = f"{said} {voice.say('verdict.renamed', **renamed)}"
        yield f"- {said}"
    yield ""


def _remark_lines(voice: Voice, remarks: Remarks) -> Iterator[str]:
    """Yields the ordinary play in one line, then the findings, and then what was changed."""
    if ordinary := _ordinary_play(voice, remarks):
        yield voice.say("verdict.ordinary", counts=ordinary)
    yield from _findings(voice, remarks)
    yield from map(voice.without_remedies.finding, remarks.decisive)
    if remarks.changes:
        yield voice.say("acts.heading", when=when_made(remarks.changes))
        told = ["- " + "\n  ".join(marked_change(voice, each)) for each in remarks.changes]
        yield from some_of(voice, told)
        is_doubtful = remarks.is_strict or any(each.is_after_the_win for each in remarks.changes)
        if is_doubtful and voice.remedies == "commands":
            yield voice.say("verdict.see_all", audit=Run("narrate", "--style", "audit"))


def _ordinary_play(voice: Voice, remarks: Remarks) -> list[str]:
    """Returns a phrase for each joining and leaving, and counts of other routine events."""
    moves = [
        voice.during(step.event.seq).say(f"verdict.{step.event.type}", event=step.event)
        for step in remarks.comings_and_goings
    ]
    counts = [voice.say(f"events.count.{kind}", n=n) for kind, n in remarks.ordinary.items()]
    return [*dict.fromkeys(moves), *counts]


def _findings(voice: Voice, remarks: Remarks) -> Iterator[str]:
    """Words the findings. A long run of one kind, such as rolls after the end, is one passage."""
    for code, same in groupby(remarks.findings, lambda finding: finding.code):
        run = list(same)
        is_long = code in ("after_end", "rewound") and len(run) > MOST_OF_A_KIND
        for finding in run[:1] if is_long else run:
            speaker = voice if remarks.may_advise_on(finding) else voice.without_remedies
            yield speaker.finding(finding)
        if is_long:
            yield voice.say(
                "verdict.likewise", n=len(run) - 1, first=run[1].line, last=run[-1].line
            )


def _heading(voice: Voice, verdict: Verdict, overall: Message) -> str:
    """Returns the line that names the file, and says whether it is in order and how it ended."""
    outcome = result(verdict.game) if verdict.game else Message("events.result.damaged")
    names = tuple(voice.names.items())
    said = _how_it_went(voice.lang, names, overall, outcome, verdict.winner, verdict.rolls)
    return f"{printable(verdict.file)}: {said}"


@lru_cache(2048)
def _how_it_went(
    lang: str, names: tuple[tuple[str, str], ...], overall: Message, outcome: Message, *_: object
) -> str:
    """Words a heading, cached since the games in a folder end in few ways.

    A message hashes by its key alone, so the values that tell two apart are passed as well.
    """
    return Voice(lang, names=dict(names)).say("verdict.heading", overall=overall, result=outcome)


def _small_print(voice: Voice, verdict: Verdict) -> Iterator[str]:
    """Yields the rulings, the fingerprint, and a note if the board is our example."""
    if verdict.game:
        yield from rulings(voice, verdict.game)
    if verdict.fingerprint:
        yield voice.say("verdict.fingerprint", digits=verdict.fingerprint)
    if verdict.game:
        yield from assumed_colours(voice, verdict.game)
    if verdict.game and not has_own_board(verdict.game.setup.rules):
        yield voice.say("verdict.example_board")


def _overall(verdict: Verdict, remarks: Remarks) -> Message:
    errors = sum(finding.is_error for finding in verdict.findings)
    if errors:
        return Message("verdict.errors", errors=errors)
    if not verdict.ok:
        return Message("verdict.too_strict", warnings=len(verdict.findings))
    if remarks.changes:
        return Message("verdict.changed", n=len(remarks.changes), when=when_made(remarks.changes))
    warnings = len(remarks.findings) + len(remarks.decisive)
    return Message("verdict.warnings" if warnings else "verdict.fine", warnings=warnings)


def summary_lines(voice: Voice, totals: VerifyTotals) -> Iterator[str]:
    """Yields the summary of many logs: results, wins, duplicates and doubts."""
    logs, bad = len(totals.summaries), totals.failed
    marked = len(totals.marked)
    key = "verdict.summary.logs_with_marks" if marked else "verdict.summary.logs"
    yield voice.say(key, logs=logs, ok=logs - bad - marked, marked=marked, bad=bad)
    if statuses := totals.count_by("status"):
        counted = [Message(f"verdict.summary.{status}", n=n) for status, n in statuses]
        yield voice.say("verdict.summary.results", results=counted)
    if wins := totals.wins:
        listed = [Message("verdict.summary.win", name=name, n=n) for name, n in wins]
        if (others := len(listed) - MOST_WINNERS_LISTED) > 1:
            listed[MOST_WINNERS_LISTED:] = [Message("verdict.summary.others", n=others)]
        yield voice.say("verdict.summary.wins", wins=listed)
    for attribute in ("provisional", "on_example_board"):
        for _, n in totals.count_by(attribute):
            yield voice.say(f"verdict.summary.{attribute}", n=n)
    if totals.other_files:
        yield voice.say("verdict.summary.other_files", n=totals.other_files)
    if totals.unopened:
        yield voice.say("verdict.summary.unopened", n=totals.unopened)
    yield from hidden_folders(voice, totals.hidden_folders)
    if duplicates := totals.distinct.duplicates:
        yield voice.say("verdict.summary.doubles")
        yield from reasons_passed_over(voice, duplicates)
    yield from doubts(voice, totals.roster, totals.distinct.lookalikes, totals.paths)


def manifest_lines(
    voice: Voice, file: str, changes: Mapping[Change, int], own: str, noted: str | None
) -> Iterator[str]:
    """Yields how the logs differ from the manifest in `file`, and its `own` fingerprint.

    `noted` is the fingerprint that the user expected, if any.
    """
    counted = [Message(f"manifest.count.{c}", n=n) for c, n in changes.items() if c != "same"]
    yield voice.say(
        "manifest.differs" if counted else "manifest.all_same", file=file, changes=counted
    )
    yield voice.say("manifest.fingerprint", digits=own)
    if noted not in (None, own):
        yield voice.say("manifest.other_fingerprint")
