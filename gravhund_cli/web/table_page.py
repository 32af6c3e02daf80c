"""Draws the part of the table page that changes with the game: board, words, buttons and menu."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.base.words import printable, shorten
from gravhund_cli.engine import turns
from gravhund_cli.engine.table_rules import usable_now
from gravhund_cli.game.acts import REDO, UNDO
from gravhund_cli.game.game import Game
from gravhund_cli.game.revisions import MENDS, Change
from gravhund_cli.log.events import GameEnded, Rolled
from gravhund_cli.questions.suggestions import for_this_moment
from gravhund_cli.recording.actions import command_words, resolved
from gravhund_cli.recording.play import PLAY_ON
from gravhund_cli.recording.rolls import Roll
from gravhund_cli.recording.undo import Undo
from gravhund_cli.recording.write import Written
from gravhund_cli.render.html import board_picture
from gravhund_cli.render.html.page import Templates
from gravhund_cli.render.html.replay_page import announcement, winning_step
from gravhund_cli.table.dialogue import (
    Findings,
    GameOver,
    Hint,
    Lanes,
    Opened,
    Position,
    Question,
    Reply,
    Shown,
)
from gravhund_cli.table.lanes import RestToFillIn
from gravhund_cli.table.table import Table
from gravhund_cli.text.acts import describe_change
from gravhund_cli.text.catalogue import entry
from gravhund_cli.text.confirmations import instructions, introduction
from gravhund_cli.text.events import describe_event, result
from gravhund_cli.text.narration import brief_line
from gravhund_cli.text.table_mode import MOST_FINDINGS_SHOWN, in_words
from gravhund_cli.text.voice import Voice
from gravhund_cli.web.actions import ACTIONS, menu_for, roll_in_a_list

WEB_TEMPLATES = Templates(Path(__file__).parent)
PARTS = ("board", "speech", "aloud", "forms", "taps")
"""The styles and scripts that the table page has besides its own."""
LATEST_ROLLS = 6
_PUT_RIGHT = (*MENDS, UNDO, REDO)
_HALF_A_ROW = 55
"""The most letters in a choice that shares its row with another."""
_LONGEST_QUESTION = 120
_NO_ANSWER = Message("answers.no_answer")
_DRAWN_ELSEWHERE = Hint | Question | Opened | Position | Lanes | GameOver


class Paragraph(NamedTuple):
    """One paragraph of what the page says under the board."""

    kind: str
    """`saved` for what is on the disk, `asked` for a player's question, else `plain` or `error`."""
    text: str


class LatestRoll(NamedTuple):
    """One of the latest rolls, which a tap corrects."""

    number: int
    event: Rolled
    text: str


def table_view(voice: Voice, table: Table, items: Sequence[Shown], **values: Any) -> str:
    """Returns the HTML of the game as it stands, with `items` as what came of the latest tap."""
    game = table.game
    assert game
    poses = [board_picture.Pose.of(voice, game, game.state, colour) for colour in game.dogs]
    options = [voice.tell(option) for option in table.question.options] if table.question else []
    return WEB_TEMPLATES.fill(
        voice,
        "table_view",
        labels=entry(voice.lang, "web.labels"),
        game=game,
        picture=board_picture.Picture.of(voice, game, [poses]),
        said=list(_paragraphs(voice, table, items)),
        latest_rolls=[] if table.question else _latest_rolls(voice, game),
        has_more_to_fill_in=any(isinstance(item, RestToFillIn) for item in items),
        is_after_a_mend=any(act.kind in _PUT_RIGHT for act in game.acts.all[-1:])
        and not table.question,
        question=table.question,
        options=options,
        are_short=all(len(option) <= _HALF_A_ROW for option in options),
        remedies=[
            (repr(remedy), _remedy_label(voice, game, remedy)) for remedy in remedies(game, items)
        ],
        suggested=[voice.tell(q) for i in items if isinstance(i, Reply) for q in i.suggestions],
        ready=list(map(voice.tell, for_this_moment(game))),
        result=voice.tell(result(game)),
        can_play_on=turns.can_play_on(game.state),
        usable=list(usable_now(game.rules, game.state)),
        actions=ACTIONS,
        menu=menu_for(game),
        **values,
    )


def remedies(game: Game, items: Sequence[Shown]) -> list[Intent]:
    """Returns the remedies that the messages and the game's errors suggest, each to be a button.

    Those that need something filled in are left out.
    """
    messages = [item for item in items if isinstance(item, Message)]
    messages += [error.cause for error in _errors(game)]
    offered = [resolved(remedy) for message in messages for remedy in message.remedies]
    ready = (i for i in offered if not isinstance(i, Run) and _is_filled_in(i))
    return list({repr(intent): intent for intent in ready}.values())


def _latest_rolls(voice: Voice, game: Game) -> list[LatestRoll]:
    """Returns the latest rolls, the last one first."""
    numbered = list(enumerate(game.standing_rolls, 1))[-LATEST_ROLLS:]
    return [LatestRoll(n, roll, roll_in_a_list(voice, n, roll)) for n, roll in reversed(numbered)]


def _is_filled_in(intent: Intent) -> bool:
    return all(isinstance(word, str) for word in command_words(intent))


def _errors(game: Game) -> list[Finding]:
    return [finding for finding in game.findings if finding.is_error][:MOST_FINDINGS_SHOWN]


def _remedy_label(voice: Voice, game: Game, remedy: Intent) -> str:
    """Returns the text on a remedy's button."""
    if isinstance(remedy, Undo) and remedy.line in game.log.lines:
        event = game.log.events[game.log.lines.index(remedy.line)]
        return voice.say("web.remedies.undo_that", said=describe_event(voice, game, event))
    name = "play_on" if remedy == PLAY_ON else str(command_words(remedy)[0])
    if isinstance(remedy, Undo) and remedy.to is not None:
        name = "undo_to" if remedy.to else "undo_all"
    return voice.say(f"web.remedies.{name}", do=remedy)


def _paragraphs(voice: Voice, table: Table, items: Sequence[Shown]) -> Iterator[Paragraph]:
    """Yields what came of the latest tap, what an open question needs said, and the errors."""
    game, pending = table.game, table.pending
    assert game
    told = [item for item in items if not isinstance(item, _DRAWN_ELSEWHERE | Findings)]
    for item in told:
        if isinstance(item, Reply):
            yield Paragraph("asked", printable(shorten(item.question, _LONGEST_QUESTION)))
            # The suggestions are buttons here.
            yield Paragraph("plain", voice.tell(_NO_ANSWER if item.suggestions else item.message))
        else:
            kind = "saved" if isinstance(item, Written) and item.events else "plain"
            yield Paragraph(kind, "\n".join(filter(None, in_words(voice, item))))
    if pending and isinstance(pending.intent, Roll):
        yield Paragraph("plain", voice.say("web.waiting_roll", pips=pending.intent.pips))
    if table.question and table.question.explanation:
        yield Paragraph("plain", voice.tell(table.question.explanation))
    if not (told or pending):
        yield _latest_act(voice, game)
    if game.turn and not pending and (win := winning_step(game)) and win is game.steps[-1]:
        yield Paragraph("plain", announcement(voice, game, win))
    for error in _errors(game):
        said = voice.cause(error)
        yield Paragraph(
            "error", voice.say("brief.roll", roll=error.roll, said=said) if error.roll else said
        )


def _latest_act(voice: Voice, game: Game) -> Paragraph:
    """Describes the latest act, for after a reload or when somebody has written from elsewhere."""
    for act in game.acts.all[-1:]:
        change = Change.of(game, act) if act.kind in _PUT_RIGHT else None
        if change and not change.is_before_play:
            return Paragraph("saved", "\n".join(describe_change(voice, change)))
    step = next((s for s in reversed(game.steps) if not isinstance(s.event, GameEnded)), None)
    if step is None:
        return Paragraph("plain", " ".join(introduction(voice, game)))
    describe = instructions if isinstance(step.event, Rolled) else brief_line
    return Paragraph("saved", describe(voice, game, step))
