"""What one mend does to many games, with each thing said once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gravhund_cli.base.errors import GravhundError
from gravhund_cli.game.changes import same_players
from gravhund_cli.game.replay import read_game
from gravhund_cli.recording.write import Written
from gravhund_cli.season.counted_games import PassedOver
from gravhund_cli.text.acts import describe_change
from gravhund_cli.text.uncounted_logs import first_few, reasons_passed_over, some_of
from gravhund_cli.text.voice import Voice


class GameChange(NamedTuple):
    """What a mend does to one game."""

    file: str
    details: Sequence[str]
    results: Sequence[str]
    """What it does to the win, and whether the log is left with errors."""

    @property
    def sentences(self) -> list[str]:
        return [*self.details, *self.results]


def game_change(voice: Voice, written: Written) -> GameChange:
    """Returns what the write did to its game, in words."""
    before, after = written.before, written.after
    voice = voice.about(after.log.file, after)
    colours = {was.colour: now.colour for was, now in same_players(before.players, after.players)}
    results = []
    if colours.get(before.winner or "", before.winner) != after.winner:
        was = before.names[before.winner] if before.winner else None
        key = "season.mend.other_winner" if after.winner else "season.mend.no_winner"
        results.append(
            voice.say(key if was else "season.mend.new_winner", was=was, now=after.winner)
        )
    if not (before.ok and after.ok):
        results.append(voice.say("season.mend.no_errors" if after.ok else "season.mend.errors"))
    return GameChange(after.log.file, describe_change(voice, written.change), results)


def changes(voice: Voice, changed: Sequence[GameChange], games: int) -> Iterator[str]:
    """Yields how many games change, and each change with its games. No result is left out."""
    if not changed:
        yield voice.say("season.mend.nothing", games=games)
        return
    yield voice.say("season.mend.heading", n=len(changed), games=games)
    details = ((each.file, said) for each in changed for said in each.details)
    yield from some_of(voice, _with_their_games(voice, details))
    yield from _with_their_games(voice, ((each.file, s) for each in changed for s in each.results))


def refusal(voice: Voice, file: str, error: GravhundError) -> str:
    """Returns why a log cannot be mended, with its players called by name."""
    voice = voice.about(file)
    with suppress(GravhundError):
        voice = voice.about(file, read_game(file))
    return voice.tell(error.message)


def refusals(voice: Voice, reasons: Mapping[str, str]) -> Iterator[str]:
    """Yields how many games cannot be mended, and why. `reasons` is by file."""
    if reasons:
        yield voice.say("season.mend.refused", n=len(reasons))
        yield from some_of(voice, _with_their_games(voice, reasons.items()))


def left_alone(voice: Voice, logs: Sequence[PassedOver]) -> Iterator[str]:
    """Yields the logs that are not mended since they do not count, and why they do not."""
    if logs:
        yield voice.say("season.mend.left_alone", n=len(logs))
        yield from reasons_passed_over(voice, logs)


def _with_their_games(voice: Voice, said_of_files: Iterable[tuple[str, str]]) -> list[str]:
    """Returns a list item for each sentence, the one that is said of most games first."""
    files_of = defaultdict(list)
    for file, said in said_of_files:
        files_of[said].append(file)
    return [
        f"- {voice.say('season.mend.in_games', n=len(files), files=first_few(files))} {said}"
        for said, files in sorted(files_of.items(), key=lambda item: -len(item[1]))
    ]
