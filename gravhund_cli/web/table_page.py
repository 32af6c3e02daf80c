"""The page that a game is recorded on: the part that follows the game, and its frame."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gravhund_cli.base import intents
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine import turns
from gravhund_cli.engine.rules import QUESTIONS
from gravhund_cli.game.game import Game
from gravhund_cli.game.messages import statement_of
from gravhund_cli.log.events import GameEnded, Rolled
from gravhund_cli.recording.write import Written
from gravhund_cli.render.html import board_picture
from gravhund_cli.render.html.page import Templates
from gravhund_cli.table.dialogue import (
    Findings,
    GameOver,
    Hint,
    Opened,
    Pending,
    Position,
    Question,
    Shown,
)
from gravhund_cli.table.table import Table
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.confirmations import instructions, introduction
from gravhund_cli.text.events import describe_event, result
from gravhund_cli.text.narration import brief_line
from gravhund_cli.text.table_mode import MOST_FINDINGS_SHOWN, in_words
from gravhund_cli.text.voice import Voice

WEB_TEMPLATES = Templates(Path(__file__).parent)
MOST_ROLLS_OFFERED = 60
_DRAWN_ELSEWHERE = Hint | Question | Opened | Position | GameOver


class Said(NamedTuple):
    kind: str
    """`saved` for what is on the disk, else `plain` or `error`."""
    text: str


def remedies(game: Game, items: Sequence[Shown]) -> list[Intent]:
    """Those that need nothing filled in, each to be a button."""
    messages = [item for item in items if isinstance(item, Message)]
    offered = [each for m in (*messages, *(e.cause for e in _errors(game))) for each in m.remedies]
    ready = (i for i in offered if not isinstance(i, intents.Run) and _is_filled_in(i))
    return list({repr(intent): intent for intent in ready}.values())


def _is_filled_in(intent: Intent) -> bool:
    return all(isinstance(word, str) for word in intents.command_words(intent))


def _errors(game: Game) -> list[Finding]:
    return [finding for finding in game.findings if finding.is_error][:MOST_FINDINGS_SHOWN]


def table_view(voice: Voice, table: Table, items: Sequence[Shown], **values: Any) -> str:
    game = table.game
    assert game
    poses = [board_picture.Pose.of(voice, game.rules, game.state, colour) for colour in game.dogs]
    standing = [event for event in game.history.standing if isinstance(event, Rolled)]
    return WEB_TEMPLATES.fill(
        voice,
        "table_view",
        labels=entry(voice.lang, "web.labels"),
        game=game,
        picture=board_picture.Picture.of(voice, game, [poses]),
        said=list(_said(voice, game, items, table.pending)),
        question=table.question,
        remedies=[(repr(remedy), _offer(voice, game, remedy)) for remedy in remedies(game, items)],
        result=voice.tell(result(game)),
        can_play_on=turns.can_play_on(game.state),
        rolls=list(enumerate(standing, 1))[::-1][:MOST_ROLLS_OFFERED],
        answers=[
            (
                f"{question}:{answer}",
                voice.say("web.answer", statement=statement_of(question, answer)),
            )
            for question, answers in QUESTIONS.items()
            if question not in game.history.rulings
            for answer in answers
        ],
        **values,
    )


def _offer(voice: Voice, game: Game, remedy: Intent) -> str:
    if isinstance(remedy, intents.Undo) and remedy.line in game.log.lines:
        event = game.log.events[game.log.lines.index(remedy.line)]
        return voice.say("web.remedies.undo_that", said=describe_event(voice, game, event))
    name = "play_on" if remedy == intents.PLAY_ON else str(intents.command_words(remedy)[0])
    if isinstance(remedy, intents.Undo) and remedy.to is not None:
        name = "undo_to" if remedy.to else "undo_all"
    return voice.say(f"web.remedies.{name}", do=remedy)


def _said(
    voice: Voice, game: Game, items: Sequence[Shown], pending: Pending | None
) -> Iterator[Said]:
    told = [item for item in items if not isinstance(item, _DRAWN_ELSEWHERE | Findings)]
    for item in told:
        kind = "saved" if isinstance(item, Written) and item.events else "plain"
        yield Said(kind, "\n".join(filter(None, in_words(voice, item))))
    if pending and isinstance(pending.intent, intents.Roll):
        yield Said("plain", voice.say("web.waiting_roll", pips=pending.intent.pips))
    if not (told or pending):
        yield _latest(voice, game)
    for error in _errors(game):
        said = voice.cause(error)
        yield Said(
            "error", voice.say("brief.roll", roll=error.roll, said=said) if error.roll else said
        )


def _latest(voice: Voice, game: Game) -> Said:
    """After a reload, or when somebody has written from elsewhere."""
    step = next((s for s in reversed(game.steps) if not isinstance(s.event, GameEnded)), None)
    if step is None:
        return Said("plain", " ".join(introduction(voice, game)))
    word = instructions if isinstance(step.event, Rolled) else brief_line
    return Said("saved", word(voice, game, step))
