"""How two logs are related, in words: where they part, what each has there, and who wins each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gravhund_cli.game.changes import setup_changes
from gravhund_cli.game.game import Game
from gravhund_cli.game.revisions import Change
from gravhund_cli.text.acts import describe_change
from gravhund_cli.text.events import describe_event, result
from gravhund_cli.text.voice import Voice
from gravhund_cli.versions.outline import Comparison

MOST_ACTS_TOLD = 3


class Difference(NamedTuple):
    """How two logs are related, in sentences."""

    relation: str
    parts: Sequence[Sequence[str]] = ()
    """What each has where they part, and its result. Two that say the same have no parts."""
    otherwise: Sequence[str] = ()
    """How the second is set up differently."""
    advice: str = ""


def describe_difference(voice: Voice, one: Game, other: Game, found: Comparison) -> Difference:
    """Returns how two logs are related, what each has where they differ, and which to keep."""
    files = {"one": one.log.file, "other": other.log.file}
    relation = found.relation
    if relation == "same":
        return Difference(" ".join([voice.say("versions.same", **files), _result(voice, one)]))
    told_as = "versions.paper_copy" if found.is_a_paper_copy else f"versions.{relation}"
    said = [voice.say(told_as if found.is_certain else "versions.resembling", **files)]
    if found.first_roll:
        said.append(voice.say("versions.part_at_roll", roll=found.first_roll))
    elif relation != "unrelated":
        said.append(voice.say("versions.same_rolls"))
    parts = [list(_own_part(voice.about(g.log.file, g), g, found)) for g in (one, other)]
    if relation == "unrelated":
        return Difference(" ".join(said), parts)
    changes = () if found.shared_events else setup_changes(one, other)
    otherwise = [voice.about(other.log.file, other).tell(change) for change in changes]
    advice = voice.say(
        "versions.keep_one" if relation == "diverged" else "versions.keep_longer",
        file=files["other" if relation == "earlier" else "one"],
    )
    return Difference(" ".join(said), parts, otherwise, "" if found.is_a_paper_copy else advice)


def diff_lines(voice: Voice, one: Game, other: Game, found: Comparison) -> Iterator[str]:
    """Yields the difference as lines for a terminal."""
    difference = describe_difference(voice, one, other, found)
    yield difference.relation
    for game, part in zip((one, other), difference.parts, strict=False):
        yield voice.say("versions.heading", file=game.log.file)
        yield from (f"- {line}" for line in part)
    if difference.otherwise:
        yield voice.say("versions.otherwise", other=other.log.file)
        yield from (f"- {line}" for line in difference.otherwise)
    if difference.advice:
        yield difference.advice


def _own_part(voice: Voice, game: Game, found: Comparison) -> Iterator[str]:
    """Yields one log's roll and acts from where the two logs differ, and then its result."""
    if found.first_roll and found.first_roll < game.next_roll:
        roll = game.standing_roll(found.first_roll)
        said = describe_event(voice.during(roll.seq), game, roll)
        yield voice.say("versions.has_roll", roll=found.first_roll, said=said)
    elif found.first_roll:
        yield voice.say("versions.lacks_roll", roll=found.first_roll)
    has_parted = found.shared_events and found.relation != "unrelated"
    own = [act for act in game.acts.all if has_parted and act.last >= found.shared_events]
    telling = [act for act in own if act.kind != "rolled"]
    for act in telling[:MOST_ACTS_TOLD]:
        said_of_it = describe_change(voice, Change.of(game, act))
        yield voice.say("versions.goes_on", line=game.log.line_of(act.first), said=said_of_it)
    if untold := len(telling[MOST_ACTS_TOLD:]):
        yield voice.say("season.more", n=untold)
    yield _result(voice, game)


def _result(voice: Voice, game: Game) -> str:
    voice = voice.about(game.log.file, game)
    said = result(game)
    return voice.tell(said) if game.ok else voice.say("versions.result_with_errors", result=said)
