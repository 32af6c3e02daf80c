"""What to type for an action that a message suggests, in a shell or at the table."""

from dataclasses import replace
from typing import Any

from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.game.game import Game
from gravhund_cli.recording.actions import command_words, resolved
from gravhund_cli.recording.claims import End
from gravhund_cli.recording.play import PLAY_ON, Agree
from gravhund_cli.recording.undo import Undo
from gravhund_cli.text.catalogue import entry


def command_words_for(intent: Intent, lang: str, codes: bool) -> list[str | Message]:
    """Returns the words of its command. Without `codes`, an agreement is in a family's words."""
    return command_words(_for_the_reader(intent, lang, codes))


def typed_form(
    intent: Intent, game: Game | None, lang: str, codes: bool
) -> tuple[str, dict[str, Any]]:
    """Returns the catalogue key and the values for an intent as it is typed at the table.

    The table knows of no lines, so it picks from a list whatever a bare undo would not take back.
    """
    action = _for_the_reader(intent, lang, codes)
    name = "play_on" if action is PLAY_ON else command_words(action)[0]
    if isinstance(action, End) and action.leader:
        name = "stop"
    if isinstance(action, Undo) and action.line and not _was_done_last(game, action.line):
        name = "take_back"
    return f"intents.typed.{name}", {k: v for k, v in vars(action).items() if v is not None}


def _was_done_last(game: Game | None, line: int) -> bool:
    """Whether the game's latest act begins with the event on that line."""
    return bool(game and game.acts.all and game.log.line_of(game.acts.all[-1].first) == line)


def _for_the_reader(intent: Intent, lang: str, codes: bool) -> Intent:
    action = resolved(intent)
    if codes or not isinstance(action, Agree):
        return action
    words = entry(lang, "intents.words")
    question, answer = (words.get(code, code) for code in (action.question, action.answer))
    return replace(action, question=question, answer=answer)
