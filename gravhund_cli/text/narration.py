"""A game told as a story, a tale, a line a roll, or an audit trail."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.rules import house_rules
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.game.revisions import changes_in
from gravhund_cli.log.events import (
    Adjusted,
    Corrected,
    Event,
    GameStarted,
    Joined,
    Rolled,
    SetupCorrected,
    Voided,
)
from gravhund_cli.text.acts import marked_change, when_made
from gravhund_cli.text.corrections import in_a_story
from gravhund_cli.text.effects import outcome_in_words, roll_in_words, roll_with_rules
from gravhund_cli.text.events import (
    assumed_colours,
    day_played,
    describe_event,
    describe_setup,
    head_starts,
    result,
)
from gravhund_cli.text.story import Passage, story
from gravhund_cli.text.tale import tale
from gravhund_cli.text.voice import Voice

Style = Literal["story", "tale", "brief", "audit"]


def narration(voice: Voice, game: Game, style: Style) -> Iterator[Passage]:
    """Tells a game in that style: a title, the passages, and a warning if the log has errors."""
    tell = {"story": story, "tale": tale, "brief": _brief, "audit": _audit}[style]
    if style != "audit":
        voice = voice.for_sharing(game)
    passages, guessed = tell(voice, game), assumed_colours(voice, game)
    if style != "tale":  # a tale makes up its own title, and needs no date
        yield Passage("title", voice.say(f"narration.title.{style}"))
        opening = next(passages)
        yield opening._replace(text=" ".join([*day_played(voice, game), opening.text, *guessed]))
    yield from passages
    if style == "tale":
        yield from (Passage("paragraph", said) for said in guessed)
    if style in ("story", "tale"):
        yield from (
            Passage("paragraph", said) for said in in_a_story(voice, game, changes_in(game))
        )
    if game.status and not game.ok:
        errors = sum(finding.is_error for finding in game.findings)
        yield Passage("paragraph", voice.say("narration.has_errors", errors=errors))


def brief_line(voice: Voice, game: Game, step: Step) -> str:
    """Returns one line for a roll or another event, with what came of it."""
    if not isinstance(step.event, Rolled):
        voice = voice.during(step.event.seq)
        outcome = [] if isinstance(step.event, Adjusted) else outcome_in_words(voice, "brief", step)
        return " ".join([describe_event(voice, game, step.event), *outcome])
    said = roll_in_words(voice, "brief", game, step)
    return voice.say("brief.roll", roll=step.roll, said=said)


def _brief(voice: Voice, game: Game) -> Iterator[Passage]:
    """Tells the set-up, a line for each step, and the result."""
    yield Passage("paragraph", describe_setup(voice, game))
    for step in game.steps:
        if step.event.traits.is_told:
            yield Passage("line", brief_line(voice, game, step), step)
    yield Passage("paragraph", voice.tell(result(game)))


def _audit(voice: Voice, game: Game) -> Iterator[Passage]:
    """Tells every line of the log with its rules and findings, also those that no longer count."""
    log = game.log
    steps = {step.event.seq: step for step in game.steps}
    later: defaultdict[int, list[Corrected | Voided]] = defaultdict(list)
    for event in log.events:
        if isinstance(event, Corrected | Voided):
            later[event.target].append(event)
    findings: defaultdict[int, list[Finding]] = defaultdict(list)
    for finding in game.findings:
        findings[finding.line].append(finding)
    as_written: dict[str, str] = {}  # a line that no longer counts keeps the names of its day
    for event, line in zip(log.events, log.lines, strict=True):
        if isinstance(event, GameStarted | SetupCorrected):
            as_written = as_written | event.setup.names
        elif isinstance(event, Joined):
            as_written = as_written | {event.colour: event.name}
        is_played = event.seq in steps and not isinstance(event, SetupCorrected)
        names = game.names_at(event.seq) if is_played else as_written
        yield Passage("line", _audit_heading(replace(voice, names=names), game, event))
        for revision in later[event.seq]:
            said = voice.say(f"narration.{revision.type}_at", line=log.lines[revision.seq])
            yield Passage("detail", said)
        details = _audit_details(voice, game, event, steps.get(event.seq))
        yield from (Passage("detail", detail) for detail in details)
        for finding in findings.pop(line, []):
            yield Passage("detail", voice.without_remedies.finding(finding))
    yield from _list_of_changes(voice, game)
    yield Passage("paragraph", voice.tell(result(game)))
    if log.fingerprint:
        yield Passage("paragraph", voice.say("verdict.fingerprint", digits=log.fingerprint))


def _list_of_changes(voice: Voice, game: Game) -> Iterator[Passage]:
    """Lists each change to the game after play began, with its time and its lines."""
    changes = changes_in(game)
    made = [change for change in changes.found if not change.is_before_play]
    if made:
        yield Passage("paragraph", voice.say("acts.heading", when=when_made(made)))
    if changes.from_seq:
        line = game.log.line_of(changes.from_seq)
        yield Passage("paragraph", voice.say("acts.not_looked_into", line=line))
    for change in made:
        at = change.act.events[0].at
        time = (
            Message("acts.time", date=at[:10], clock=at[11:19]) if at else Message("acts.no_time")
        )
        first, last = (game.log.line_of(seq) for seq in (change.act.first, change.act.last))
        lines = Message("acts.lines" if last > first else "acts.line", first=first, last=last)
        said, *more = marked_change(voice, change)
        yield Passage("line", voice.say("acts.entry", time=time, lines=lines, said=said))
        yield from (Passage("detail", line) for line in more)


def _audit_heading(voice: Voice, game: Game, event: Event) -> str:
    roll = game.history.roll_numbers.get(event.seq)
    return voice.say(
        "narration.roll_line" if roll else "narration.line",
        line=game.log.lines[event.seq],
        roll=roll,
        said=describe_event(voice, game, event),
    )


def _audit_details(voice: Voice, game: Game, event: Event, step: Step | None) -> Iterator[str]:
    if isinstance(event, GameStarted | SetupCorrected):
        rules = event.rules
        yield from head_starts(replace(voice, names=event.setup.names), event.setup)
        yield voice.say("narration.ruleset", name=rules.name, length=rules.board.length)
        if not has_own_board(rules):
            yield voice.say("verdict.example_board")
        yield from (voice.say("narration.house_rule", rule=rule) for rule in house_rules(rules))
    elif step:
        yield from roll_with_rules(voice, game, step)
