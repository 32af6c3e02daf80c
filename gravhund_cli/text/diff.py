"""How two logs are related, in words: where they part, what each has there, and who wins each."""

from collections.abc import Iterator

from gravhund_cli.game.changes import setup_changes
from gravhund_cli.game.game import Game
from gravhund_cli.game.revisions import Change
from gravhund_cli.game.versions import Comparison
from gravhund_cli.text.acts import describe_change
from gravhund_cli.text.events import describe_event, result
from gravhund_cli.text.voice import Voice

MOST_ACTS_TOLD = 3


def diff_lines(voice: Voice, one: Game, other: Game, found: Comparison) -> Iterator[str]:
    """Yields the relation, then a passage about each log, and last what to do."""
    files = {"one": one.log.file, "other": other.log.file}
    relation = found.relation
    said = [voice.say(f"versions.{relation if found.is_certain else 'resembling'}", **files)]
    if relation == "same":
        yield " ".join([voice.say("versions.same", **files), _result(voice, one)])
        return
    if found.first_roll:
        said.append(voice.say("versions.part_at_roll", roll=found.first_roll))
    elif relation != "unrelated":
        said.append(voice.say("versions.same_rolls"))
    yield " ".join(said)
    for game in (one, other):
        yield voice.say("versions.heading", file=game.log.file)
        yield from (
            f"- {line}" for line in _own_part(voice.about(game.log.file, game), game, found)
        )
    if relation == "unrelated":
        return
    if not found.shared_events and (changes := list(setup_changes(one, other))):
        yield voice.say("versions.otherwise", **files)
        yield from (f"- {voice.about(other.log.file, other).tell(each)}" for each in changes)
    if relation == "diverged":
        yield voice.say("versions.keep_one")
    else:
        yield voice.say(
            "versions.keep_longer", file=files["other" if relation == "earlier" else "one"]
        )


def _own_part(voice: Voice, game: Game, found: Comparison) -> Iterator[str]:
    """Yields what one log has where the two part, and its result."""
    if found.first_roll and found.first_roll < game.next_roll:
        roll = game.standing_roll(found.first_roll)
        said = describe_event(voice.during(roll.seq), game, roll)
        yield voice.say("versions.has_roll", roll=found.first_roll, said=said)
    elif found.first_roll:
        yield voice.say("versions.lacks_roll", roll=found.first_roll)
    has_parted = found.shared_events and found.relation != "unrelated"
    own = [act for act in game.acts.all if has_parted and act.last >= found.shared_events]
    telling = [act for act in own if act.kind != "rolled"][:MOST_ACTS_TOLD]
    for act in telling:
        said_of_it = describe_change(voice, Change.of(game, act))
        yield voice.say("versions.goes_on", line=game.log.line_of(act.first), said=said_of_it)
    yield _result(voice, game)


def _result(voice: Voice, game: Game) -> str:
    voice = voice.about(game.log.file, game)
    said = result(game)
    return voice.tell(said) if game.ok else voice.say("versions.result_with_errors", result=said)
