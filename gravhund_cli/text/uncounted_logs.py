"""Says which logs in a folder were not counted, and which may have been counted wrongly."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import NewFile, Run
from gravhund_cli.season.counted_games import PassedOver, Season
from gravhund_cli.season.duplicates import Duplicate
from gravhund_cli.season.player_names import AgeGap, NearMiss, Roster
from gravhund_cli.text.voice import Voice

MOST_LISTED = 20
MOST_IN_A_SENTENCE = 5

T = TypeVar("T")


def some_of(
    voice: Voice, items: Sequence[T], most: int = MOST_LISTED, wording: Callable[[T], str] = str
) -> list[str]:
    """Returns the first `most` items and a count of the rest, or all if just one is left over."""
    if (more := len(items) - most) > 1:
        return [*map(wording, items[:most]), voice.say("season.more", n=more)]
    return [*map(wording, items)]


def why_passed_over(voice: Voice, passed: PassedOver | Duplicate) -> str:
    """Returns a sentence on why the log was not counted."""
    if isinstance(passed, PassedOver) and passed.failure:
        return voice.tell(passed.failure)
    values = {"file": passed.file, "other": passed.other, "log": passed.file}
    duplicate = passed.duplicate if isinstance(passed, PassedOver) else passed
    if duplicate and passed.why in ("conflict", "conflict_of_winners"):
        return voice.say(f"versions.{passed.why}", **values, **_about_a_conflict(passed, duplicate))
    if isinstance(passed, PassedOver) and passed.can_be_salvaged:
        copy = Run("import", NewFile("intents.file.salvaged"), "--salvage")
        key = "season.why.damaged_copy" if passed.other else "season.why.to_salvage"
        return voice.say(key, **values, salvage=copy)
    return voice.say(
        f"season.why.{passed.why}", verify=Run("verify"), resume=Run("record"), **values
    )


def _about_a_conflict(passed: PassedOver | Duplicate, duplicate: Duplicate) -> dict[str, object]:
    files = passed.file, passed.other
    wins = [
        Message("versions.won" if winner else "versions.not_won", file=file, winner=winner)
        for file, winner in zip(files, duplicate.winners, strict=True)
    ]
    differ = duplicate.winners[0] != duplicate.winners[1]
    return {
        "merit": Message(f"versions.merit.{duplicate.merit or 'name'}"),
        "winners": Message("versions.winners", wins=wins) if differ else "",
        "diff": Run("diff", passed.other or ""),
    }


def is_told_by_its_rival(passed: PassedOver | Duplicate) -> bool:
    """Whether the log needs no sentence, as that of a version with another winner names it."""
    duplicate = passed.duplicate if isinstance(passed, PassedOver) else passed
    return passed.why == "conflict_of_winners" and bool(duplicate and not duplicate.merit)


def reasons_passed_over(
    voice: Voice, logs: Iterable[PassedOver | Duplicate], most: int = MOST_LISTED
) -> list[str]:
    """Returns a list item for each of the first `most` logs that were not counted. Two rivals share
    one."""
    listed = [each for each in logs if not is_told_by_its_rival(each)]
    return some_of(voice, listed, most, lambda each: f"- {why_passed_over(voice, each)}")


def hidden_folders(voice: Voice, folders: Sequence[str]) -> Iterator[str]:
    """Yields a sentence on the hidden folders and bins that were passed over, if there are any."""
    if folders:
        yield voice.say("season.hidden", folders=first_few(list(dict.fromkeys(folders))))


def doubts(
    voice: Voice, roster: Roster, lookalikes: Iterable[Sequence[str]], paths: Sequence[str]
) -> list[str]:
    """Returns notes on what was counted but may be a mistake: names, ages and twin games.

    `paths` are the files and folders that the user gave.
    """
    misspelt = [near_miss(voice, miss, paths) for miss in roster.near_misses()]
    shared = [age_gap(voice, gap) for gap in roster.age_gaps()]
    twice = [may_be_one_game(voice, one, other) for one, other, *_ in lookalikes]
    return [*some_of(voice, misspelt), *some_of(voice, shared), *some_of(voice, twice)]


def may_be_one_game(voice: Voice, one: str, other: str) -> str:
    """Returns the note on two logs that both count, though they look alike."""
    return voice.say("versions.lookalikes", log=one, one=one, other=other, diff=Run("diff", other))


def near_miss(voice: Voice, miss: NearMiss, paths: Sequence[str]) -> str:
    """Returns the note on a name that may be misspelt."""
    where = paths if len(paths) <= len(miss.files) and "-" not in paths else miss.files
    return voice.say(
        "season.near_miss",
        name=miss.name,
        likely=miss.likely,
        n=len(miss.files),
        files=_games_named(voice, miss.files),
        mend=_rename(where, miss.name, miss.likely),
        apart=" ".join(
            [
                "--two-players",
                *(voice.grammar.shell(n, is_path=False) for n in (miss.name, miss.likely)),
            ]
        ),
    )


def age_gap(voice: Voice, gap: AgeGap) -> str:
    """Returns the note on a name that may be two players'."""
    mend = _rename(gap.files, gap.name, f"{gap.name} {gap.age}")
    return voice.say("season.age_gap", gap=gap, files=_games_named(voice, gap.files), mend=mend)


def _rename(paths: Sequence[str], old: str, new: str) -> Run:
    first, *rest = (os.path.join(".", path) if path.startswith("-") else path for path in paths)
    return Run("mend", *rest, "--rename", f"{old}={new}", log=first)


def _games_named(voice: Voice, files: Sequence[str]) -> list[str | Message]:
    """Returns the first few files. A page may be shared, so it gets them without their folders."""
    return first_few(files if voice.remedies == "commands" else [*map(os.path.basename, files)])


def first_few(items: Sequence[str]) -> list[str | Message]:
    """Returns as many of the items as a sentence can list, and a count of the rest."""
    more = len(items) - MOST_IN_A_SENTENCE
    if more > 1:
        return [*items[:MOST_IN_A_SENTENCE], Message("season.others", n=more)]
    return [*items]


def small_print(voice: Voice, season: Season, passed_over: Sequence[PassedOver]) -> Iterator[str]:
    """Yields the notes that end a season's report: what was left out, and what is doubtful."""
    if season.outside_period:
        yield voice.say("season.outside_period", n=season.outside_period)
    if passed_over:
        yield voice.say("season.passed_over", n=len(passed_over))
        yield from reasons_passed_over(voice, passed_over, most=len(passed_over))
    if season.discarded_wins:
        yield voice.say("bin.won_games", n=season.discarded_wins)
    yield from hidden_folders(voice, season.hidden_folders)
    yield from doubts(voice, season.roster, season.lookalikes, season.paths)
