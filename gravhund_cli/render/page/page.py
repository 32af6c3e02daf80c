"""Gathers what the replay page shows, and hands it to the template, which escapes it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from gravhund_cli.audit.verify import Demands, Verdict, verdict_on, verify
from gravhund_cli.game.game import Game
from gravhund_cli.log.reading import Log
from gravhund_cli.odds.chances import Odds, Shares
from gravhund_cli.render.page import scene
from gravhund_cli.render.page.chapters import Chapter, chapters_of, plainly
from gravhund_cli.render.page.templates import whole_page
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.chances import odds_in_words
from gravhund_cli.text.events import result
from gravhund_cli.text.narration import narration
from gravhund_cli.text.verdicts import verdict_lines, verdict_small_print
from gravhund_cli.text.voice import Voice

MOST_ERRORS_AT_THE_TOP = 3


class Chart(NamedTuple):
    curves: dict[str, str]
    swing: int | None
    """The chapter of the biggest."""


def game_page(voice: Voice, game: Game, odds: Odds | None, home: str | None = None) -> str:
    """`home` is a link back, for a page that is served."""
    technical = voice.about(Path(game.log.file).name, game)  # a shared page names no folders
    voice = technical.without_codes
    chapters = chapters_of(voice, game)
    moments = [
        [scene.Pose.of(voice.during(c.seq), game.rules, c.state, colour) for colour in game.dogs]
        for c in chapters
    ]
    poses = {pose: index for index, pose in enumerate(dict.fromkeys(p for m in moments for p in m))}
    chances = _chances(game, odds, chapters) if odds and odds.chances else []
    percent = cache(voice.grammar.percent)
    verdict = verdict_on(game, Demands())
    return _render(
        technical,
        verdict,
        [
            f"{c.label_of(voice, r)}: {r.text}"
            for c in chapters
            for r in c.remarks
            if r.kind == "error"
        ],
        home=home,
        result=voice.tell(result(game)),
        chapters=chapters,
        picture=scene.Picture.of(voice, game, moments),
        tale=[passage.text for passage in narration(voice, game, "tale")],
        chart=_chart(game, odds, chapters, chances),
        odds_text=list(odds_in_words(voice, game, odds)) if odds else [],
        small_print=list(verdict_small_print(voice, verdict)),
        game=game,
        data={
            "poses": [pose._asdict() for pose in poses],
            "frames": [[poses[pose] for pose in moment] for moment in moments],
            "chances": [[percent(share) for share in shares.values()] for shares in chances],
        },
    )


def damage_page(voice: Voice, log: Log, home: str | None = None) -> str:
    """For a log of which not even the first line can be trusted."""
    voice, verdict = voice.about(Path(log.file).name), verify(log, Demands())
    errors = [plainly(voice, finding, True) for finding in verdict.findings]
    said = voice.say("events.result.damaged")
    return _render(voice, verdict, errors, home=home, game=None, result=said)


def _chances(game: Game, odds: Odds, chapters: Sequence[Chapter]) -> list[Shares]:
    seqs = [0, *(step.event.seq for step in game.rolls)]
    by_seq = {**dict(zip(seqs, odds.chances, strict=True)), **odds.after_events}
    return [by_seq[chapter.seq] for chapter in chapters]


def _chart(
    game: Game, odds: Odds | None, chapters: Sequence[Chapter], chances: Sequence[Shares]
) -> Chart | None:
    if odds is None or len(chances) < 2:
        return None
    turned = odds.turning_point and game.rolls[odds.turning_point - 1].event.seq
    return Chart(
        {colour: scene.curve([shares[colour] for shares in chances]) for colour in game.dogs},
        turned and [chapter.seq for chapter in chapters].index(turned),
    )


def _render(voice: Voice, verdict: Verdict, errors: Sequence[str], **values: Any) -> str:
    return whole_page(
        voice.without_codes,
        "page",
        ["board"],
        labels=entry(voice.lang, "page.labels"),
        error_count=len(errors),
        errors=errors[:MOST_ERRORS_AT_THE_TOP],
        technical=list(verdict_lines(voice, replace(verdict, file=voice.log), in_full=False)),
        **values,
    )
