"""A game told step by step: as a story, a line a roll, or an audit trail."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gravhund_cli.audit.boards import has_own_board
from gravhund_cli.engine import play
from gravhund_cli.findings import Finding
from gravhund_cli.game.record import Game, Step
from gravhund_cli.log.events import (
    Adjusted,
    Corrected,
    Event,
    GameEnded,
    Noted,
    Observed,
    Rolled,
    Ruled,
    Skipped,
    Voided,
)
from gravhund_cli.text.effects import (
    departures,
    effect_sentences,
    roll_in_words,
    roll_with_rules,
    statement,
    statement_of,
)
from gravhund_cli.text.events import describe_event, house_rules, leaders, result
from gravhund_cli.text.voice import Voice

Style = Literal["story", "brief", "audit"]


class Passage(NamedTuple):
    kind: Literal["title", "paragraph", "line", "detail"]
    text: str
    step: Step | None = None


def narration(voice: Voice, game: Game, style: Style) -> Iterator[Passage]:
    yield Passage("title", voice.say(f"narration.title.{style}"))
    yield from {"story": _story, "brief": _brief, "audit": _audit}[style](voice, game)
    if game.status and not game.ok:
        errors = sum(finding.is_error for finding in game.findings)
        yield Passage("paragraph", voice.say("narration.has_errors", errors=errors))


def _story(voice: Voice, game: Game) -> Iterator[Passage]:
    yield Passage("paragraph", " ".join(_opening(voice, game)))
    explained: set[str] = set()
    for step in game.steps:
        if isinstance(step.event, Rolled):
            sentences = list(_story_of_roll(voice, game, step, explained))
        else:
            sentences = list(_aside(voice, step))
        if sentences:
            yield Passage("paragraph", " ".join(sentences), step)
    yield Passage("paragraph", " ".join(_ending(voice, game)))


def _opening(voice: Voice, game: Game) -> Iterator[str]:
    header = game.header
    rules, ages = header.rules, {player.colour: player.age for player in header.players}
    dogs = [voice.say("story.has_dog", player=colour) for colour in header.names]
    yield voice.say("story.opening", dogs=dogs, pieces=rules.start_pieces)
    board = "own_board" if has_own_board(rules) else "example_board"
    yield voice.say(f"story.{board}", length=rules.board.length)
    if differences := house_rules(rules):
        yield voice.say("story.house_rules", rules=differences)
    is_youngest = play.may_start(rules, ages) == [header.first]
    yield voice.say("story.youngest_starts" if is_youngest else "story.starts", first=header.first)


def _story_of_roll(voice: Voice, game: Game, step: Step, explained: set[str]) -> Iterator[str]:
    """A house rule or ruling is spelled out the first time that it decides something."""
    for effect in step.effects:
        if effect.kind != "rolls_again":
            yield from effect_sentences(voice, "story", step, effect)
    for source, key in departures(game, step):
        if key != "roll_again_on":  # its own sentence says that it is a house rule
            again = "_again" if key in explained else ""
            yield voice.say(f"story.because.{source}{again}", statement=statement(step.rules, key))
            explained.add(key)
    if _takes_the_lead(step):
        yield voice.vary("story.takes_lead", step.roll, player=step.rolled.player)
    if step.effects[-1].kind == "rolls_again":
        yield from effect_sentences(voice, "story", step, step.effects[-1])


def _takes_the_lead(step: Step) -> bool:
    """Worth a remark only in the second half, when it no longer changes with every roll."""
    roller = step.rolled.player
    return (
        not step.after.winner
        and 2 * step.after.dogs[roller].front > step.rules.board.length
        and leaders(step.rules, step.after) == [roller]
        and roller not in leaders(step.rules, step.before)
    )


def _aside(voice: Voice, step: Step) -> Iterator[str]:
    match event := step.event:
        case Skipped():
            yield voice.say("story.skipped", player=event.player)
        case Adjusted():
            yield voice.say("story.adjusted", dog=event.player, now=step.after.dogs[event.player])
        case Ruled():
            yield voice.say("story.ruled", statement=statement_of(event.question, event.answer))
        case Noted():
            yield voice.say("story.noted", text=event.text)
        case _:
            return
    if reason := getattr(event, "reason", None):
        yield voice.say("story.reason", reason=reason)
    if step.effects:
        yield voice.say("story.won_by_adjustment", dog=step.after.winner)


def _ending(voice: Voice, game: Game) -> Iterator[str]:
    rolls = len(game.rolls)
    if game.winner:
        others = {colour: dog for colour, dog in game.dogs.items() if colour != game.winner}
        closest = leaders(game.rules, game.state._replace(dogs=others))
        to_go = play.fields_to_go(game.rules, others[closest[0]])
        key = "story.end.won_provisionally" if game.provisional else "story.end.won"
        yield voice.say(key, winner=game.winner, rolls=rolls)
        yield voice.say("story.end.runner_up", players=closest, to_go=to_go)
        yield voice.say("story.end.good_night")
        return
    yield voice.say(f"story.end.{game.status or 'damaged'}", rolls=rolls, turn=game.turn)
    if game.provisional:
        yield voice.say("story.end.provisional")


def brief_line(voice: Voice, game: Game, step: Step) -> str:
    if not isinstance(step.event, Rolled):
        return describe_event(voice, game, step.event)
    said = " ".join(roll_in_words(voice, "brief", game, step))
    return voice.say("brief.roll", roll=step.roll, said=said)


def _brief(voice: Voice, game: Game) -> Iterator[Passage]:
    yield Passage("paragraph", describe_event(voice, game, game.header))
    for step in game.steps:
        if not isinstance(step.event, Observed | Corrected | GameEnded):
            yield Passage("line", brief_line(voice, game, step), step)
    yield Passage("paragraph", voice.tell(result(game)))


def _audit(voice: Voice, game: Game) -> Iterator[Passage]:
    """Every line of the log, also those that no longer count."""
    log = game.log
    steps = {step.event.seq: step for step in game.steps}
    later: defaultdict[int, list[Corrected | Voided]] = defaultdict(list)
    for event in log.events:
        if isinstance(event, Corrected | Voided):
            later[event.target].append(event)
    findings: defaultdict[int, list[Finding]] = defaultdict(list)
    for finding in game.findings:
        findings[finding.line].append(finding)
    for event, line in zip(log.events, log.lines, strict=True):
        yield Passage("line", _audit_heading(voice, game, event))
        for remark in later[event.seq]:
            said = voice.say(f"narration.{remark.type}_at", line=log.lines[remark.seq])
            yield Passage("detail", said)
        details = _audit_details(voice, game, event, steps.get(event.seq))
        yield from (Passage("detail", detail) for detail in details)
        for finding in findings.pop(line, []):
            yield Passage("detail", voice.finding(finding).partition("\n")[0])
    yield Passage("paragraph", voice.tell(result(game)))
    if log.fingerprint:
        yield Passage("paragraph", voice.say("verdict.fingerprint", digits=log.fingerprint))


def _audit_heading(voice: Voice, game: Game, event: Event) -> str:
    roll = game.history.roll_numbers.get(event.seq)
    return voice.say(
        "narration.roll_line" if roll else "narration.line",
        line=game.log.lines[event.seq],
        roll=roll,
        said=describe_event(voice, game, event),
    )


def _audit_details(voice: Voice, game: Game, event: Event, step: Step | None) -> Iterator[str]:
    if event.seq == 0:
        rules = game.header.rules
        yield voice.say("narration.ruleset", name=rules.name, length=rules.board.length)
        if not has_own_board(rules):
            yield voice.say("verdict.example_board")
        yield from (voice.say("narration.house_rule", rule=rule) for rule in house_rules(rules))
    elif step and isinstance(event, Rolled):
        yield from roll_with_rules(voice, game, step)
    elif step and step.effects:
        said = voice.say("brief.won", dog=step.after.winner)
        yield voice.say("brief.with_rule", said=said, rule=step.effects[0].rule)
