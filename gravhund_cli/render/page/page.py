"""Gathers what the page shows, and hands it to the template, which escapes it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gravhund_cli.audit.verify import Demands, verdict_on
from gravhund_cli.base.findings import Finding
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, State
from gravhund_cli.game.game import Game
from gravhund_cli.game.statements import how_it_stands, special_statement
from gravhund_cli.log.events import Adopted, Ruled
from gravhund_cli.log.reading import Log
from gravhund_cli.odds.chances import Odds
from gravhund_cli.render.board import special_mark
from gravhund_cli.render.page import scene
from gravhund_cli.render.page.templates import whole_page
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.chances import odds_in_words
from gravhund_cli.text.events import result
from gravhund_cli.text.narration import narration
from gravhund_cli.text.verdicts import verdict_heading, verdict_small_print
from gravhund_cli.text.voice import Voice

MOST_ERRORS_AT_THE_TOP = 5


@dataclass
class Chapter:
    """A roll, and all that happened before the next. Chapter 0 is the start."""

    roll: int
    state: State
    player: str | None = None
    paragraphs: list[tuple[str, str]] = field(default_factory=list)
    """Each with its kind: `story`, `ruling`, `warning` or `error`."""


def game_page(voice: Voice, game: Game, odds: Odds | None) -> str:
    voice = voice.about(
        Path(game.log.file).name, game
    ).without_codes  # a shared page names no folders
    chapters, ending = _chapters(voice, game)
    dogs = list(dict.fromkeys(dog for chapter in chapters for dog in chapter.state.dogs.values()))
    poses, frames = _frames(voice, game, chapters)
    chances = odds.chances if odds else ()
    shares = [[voice.grammar.percent(share) for share in now.values()] for now in chances]
    verdict = verdict_on(game, Demands())
    return _render(
        voice,
        game.findings,
        game=game,
        result=voice.tell(result(game)),
        chapters=chapters,
        ending=ending,
        looks=scene.looks(voice, game.rules),
        tiles=list(scene.tiles(game.rules, dogs)),
        sizes=sorted({dog.pieces for dog in dogs}),
        final={colour: poses[index] for colour, index in zip(game.dogs, frames[-1], strict=True)},
        specials=[(special_mark(s), voice.tell(special_statement(s))) for s in game.rules.specials],
        special_mark=special_mark,
        curves={c: scene.curve([now[c] for now in chances]) for c in game.dogs if len(chances) > 1},
        turning_point=odds and odds.turning_point,
        odds_text=list(odds_in_words(voice, game, odds)) if odds else [],
        verdict=[verdict_heading(voice, verdict, voice.log), *verdict_small_print(voice, verdict)],
        data={"poses": poses, "frames": frames, "chances": shares},
    )


def damage_page(voice: Voice, log: Log) -> str:
    """For a log of which not even the first line can be trusted."""
    voice = voice.about(Path(log.file).name)
    findings = [log.damage] if log.damage else []
    return _render(voice, findings, game=None, result=voice.say("events.result.damaged"))


def _chapters(voice: Voice, game: Game) -> tuple[list[Chapter], list[str]]:
    chapters = [Chapter(0, game.start)]
    chapters += (Chapter(step.roll, step.after, step.rolled.player) for step in game.rolls)
    by_roll = {chapter.roll: chapter for chapter in chapters}
    for step in game.steps:
        by_roll[step.roll].state = step.after
    _title, opening, *passages = narration(voice, game, "story")
    chapters[0].paragraphs.append(("story", opening.text))
    for _, text, told in passages:
        if told:
            kind = "ruling" if isinstance(told.event, Ruled | Adopted) else "story"
            by_roll[told.roll].paragraphs.append((kind, text))
    roll_lines = [game.log.lines[step.event.seq] for step in game.rolls]
    for finding in game.findings:
        chapter = (
            by_roll.get(finding.roll or -1) or chapters[bisect_right(roll_lines, finding.line)]
        )
        said = voice.without_remedies.finding(finding)
        chapter.paragraphs.append((finding.severity, said))
    return chapters, [passage.text for passage in passages if not passage.step]


def _frames(
    voice: Voice, game: Game, chapters: list[Chapter]
) -> tuple[list[dict[str, Any]], list[list[int]]]:
    """Each different pose once, and for each chapter the index of every dog's."""
    indices: dict[tuple[Dog | None, str, bool], int] = {}
    frames = []
    for state in (chapter.state for chapter in chapters):
        poses = (
            (state.dogs[c], voice.tell(how_it_stands(game.rules, state, c)), c in state.race.left)
            if c in state.dogs
            else (None, voice.say("page.not_yet"), True)
            for c in game.dogs
        )
        frames.append([indices.setdefault(pose, len(indices)) for pose in poses])
    return [_pose(game.rules, *pose) for pose in indices], frames


def _pose(rules: Rules, dog: Dog | None, text: str, is_out: bool) -> dict[str, Any]:
    shown = dog or Dog(0, rules.start_pieces)
    return {
        "x": scene.shown_front(rules, shown) * scene.CELL,
        "front": shown.front,
        "hind": play.hind(rules, shown),
        "pieces": shown.pieces,
        "opacity": 0 if dog is None else 0.3 if is_out else 1,
        "text": text,
    }


def _render(voice: Voice, findings: Sequence[Finding], **values: Any) -> str:
    errors = [finding for finding in findings if finding.is_error]
    return whole_page(
        voice,
        "page",
        labels=entry(voice.lang, "page.labels"),
        scene=scene,
        error_count=len(errors),
        errors=[voice.finding(error) for error in errors[:MOST_ERRORS_AT_THE_TOP]],
        **values,
    )
