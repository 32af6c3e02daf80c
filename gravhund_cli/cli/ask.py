"""`ask`: a question about a game, in plain words."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import click

from gravhund_cli.base import windows
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.words import is_question, nearest_word
from gravhund_cli.cli.common import (
    command,
    expand_path,
    json_option,
    log_or_latest,
    open_whole_game,
)
from gravhund_cli.cli.console import Console
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.log.finder import is_log_name, logs_in
from gravhund_cli.questions.answers import answer
from gravhund_cli.questions.reading import read_question
from gravhund_cli.render.json import answer_json

_LIKE_A_PATH = re.compile(r"-|\S*([/\\_]|\w\.\w|\w-\d)\S*")
_LOG_SUFFIX = re.compile(r"\.json", re.IGNORECASE)


@command("ask", "ask hvem fører", "ask spil.jsonl hvor langt mangler jeg --player Alma")
@click.argument("words", metavar="[LOG] QUESTION...", nargs=-1)
@click.option("--player", metavar="PLAYER", help='Who is asking, for a question with "I" or "my".')
@json_option
def ask(console: Console, words: Sequence[str], player: str | None, as_json: bool) -> None:
    """It knows how the race stands, what has happened and why, what a roll would do, the board,
    and the rules as they hold in this game. With no LOG it takes the folder's latest game. It
    never writes."""
    log, question = _log_and_question(words)
    game = open_whole_game(console, log_or_latest(console, log))
    asker = player_colour(player, game.names) if player else None
    found = answer(game, read_question(question, game, console.voice.lang), asker)
    if as_json:
        console.json(answer_json(console.voice, found))
    else:
        console.prose([console.voice.tell(found.message)])
    console.caveats(game)


def _log_and_question(words: Sequence[str]) -> tuple[str | None, str]:
    """Parts the arguments into a log, if they begin with one, and the question."""
    log = None
    if words and _is_meant_as_a_log(words[0], words[1:]):
        log, *words = words
        log = expand_path(log) if windows.IS_WINDOWS else log
    if misplaced := next(filter(_LOG_SUFFIX.search, words), None):
        raise WrongUsage("arguments.log_first", word=misplaced)
    if not words:
        raise WrongUsage("arguments.no_question")
    return log, " ".join(words)


def _is_meant_as_a_log(first: str, rest: Sequence[str]) -> bool:
    """Whether the first argument is a log's name, right or mistyped, and not the question's."""
    if is_log_name(first) or _LIKE_A_PATH.fullmatch(first):
        return True
    if not rest or is_question(first):
        return False
    is_near_a_log = nearest_word(first, (Path(log).stem for log in logs_in(".")))
    return " " in rest[0] or os.path.isfile(first) or bool(is_near_a_log and is_question(rest[0]))
