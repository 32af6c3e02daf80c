"""Says which wins are marked and why, in words that accuse nobody."""

from collections.abc import Callable, Iterable, Sequence

from gravhund_cli.audit.win_marks import SUMMED_UP, WinMark
from gravhund_cli.base.messages import Message
from gravhund_cli.season.marked_games import MarkedGame
from gravhund_cli.text.uncounted_logs import first_few
from gravhund_cli.text.voice import Voice


def reasons(marks: Iterable[WinMark]) -> list[Message]:
    """Returns a clause on why a win is marked, for each mark that is not merely counted."""
    return [Message(f"season.marked.why.{mark}") for mark in marks if mark not in SUMMED_UP]


def in_words(
    voice: Voice, games: Sequence[MarkedGame], name_of: Callable[[str], str] = str
) -> list[str]:
    """Returns a sentence for each game that is marked by name, and one that counts the rest.

    `name_of` may shorten a game's path.
    """
    named = [
        voice.say("season.marked.game", file=name_of(game.summary.file), why=reasons(game.marks))
        for game in games
        if game.named_for
    ]
    counts = {mark: sum(mark in game.marks for game in games) for mark in SUMMED_UP}
    del counts["decided"]
    if parts := [Message(f"season.marked.{mark}", n=n) for mark, n in counts.items() if n]:
        named.append(voice.say("season.marked.summed_up", counts=parts))
    if decided := [name_of(game.summary.file) for game in games if "decided" in game.marks]:
        named.append(voice.say("season.marked.decided", n=len(decided), games=first_few(decided)))
    return named
