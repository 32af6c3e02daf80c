"""How two versions of a game differ, such as before and after a correction."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.rules import statement
from gravhund_cli.engine.board import Board, fields_of
from gravhund_cli.engine.setup import Player
from gravhund_cli.engine.state import State
from gravhund_cli.game.game import Game, Step

MOST_ROLLS_NAMED = 4


def moved_dogs(before: Game, after: Game) -> Iterator[Message]:
    """Yields a message for each dog whose field or length differs between the two games."""
    for was, player in same_players(before.players, after.players):
        if (dog := before.dogs[was.colour]) != (now := after.dogs[player.colour]):
            key = "written.change.place" if dog.pieces == now.pieces else "written.change.dog"
            if dog.front == now.front:
                key = "written.change.length"
            yield Message(key, player=player.colour, was=dog, now=now)


def same_players(before: Sequence[Player], after: Sequence[Player]) -> list[tuple[Player, Player]]:
    """Pairs each later player with the same earlier one: by name, else by colour, else by seat."""
    earlier_of: dict[Player, Player] = {}

    def pair(candidates: Iterable[tuple[Player, Player]]) -> None:
        for was, now in candidates:
            if now not in earlier_of and was not in earlier_of.values():
                earlier_of[now] = was

    pair((was, now) for now in after for was in before if was.name == now.name)
    pair((was, now) for now in after for was in before if was.colour == now.colour)
    pair(zip(before, after, strict=False))
    return [(earlier_of[now], now) for now in after if now in earlier_of]


def relearned_fields(
    before: Game, after: Game, but_for: Collection[tuple[str, int]] = ()
) -> Iterator[Message]:
    """Yields a message for each lane in which a field has changed, other than those in
    `but_for`."""
    changes = defaultdict(list)
    board = after.rules.board
    earlier = before.rules.board.reshaped(board.colours, board.length)
    for lane, field, now in fields_of(board):
        if (was := earlier.paw(lane, field)) != now and (lane, field) not in but_for:
            changes[lane].append(Message("written.change.field", field=field, was=was, now=now))
    return (Message("written.change.lane", lane=lane, fields=f) for lane, f in changes.items())


def setup_changes(before: Game, after: Game) -> Iterator[Message]:
    """Yields a message for each change to the players, their order, the starter, the rules, the
    board and the date."""
    pairs = same_players(before.players, after.players)
    for was, now in pairs:
        for key, value in vars(now).items():
            if value != getattr(was, key):
                change = f"no_{key}" if value is None else key
                if key == "colour" and now.colour in after.assumed_colours:
                    change = "assumed_colour"
                yield Message(f"written.mended.{change}", was=was, now=now)
        is_assumed = now.colour in after.assumed_colours
        if was.colour == now.colour and is_assumed != (was.colour in before.assumed_colours):
            key = "written.mended.assumed_colour" if is_assumed else "written.mended.known_colour"
            yield Message(key, now=now)
    stayed, are_known = [was for was, _ in pairs], [now for _, now in pairs]
    yield from (Message("written.mended.added", now=p) for p in after.players if p not in are_known)
    yield from (Message("written.mended.removed", was=p) for p in before.players if p not in stayed)
    if stayed != [player for player in before.players if player in stayed]:
        yield Message("written.mended.order", players=list(after.names))
    if (before.setup.first, after.setup.first) not in [
        (was.colour, now.colour) for was, now in pairs
    ]:
        yield Message(
            "written.mended.first",
            player=after.setup.first,
            was=before.setup.names[before.setup.first],
        )
    told_as = "written.mended.rule" if after.standing_rolls else "written.before_play.rule"
    was_rules, rules = before.setup.rules, after.setup.rules
    for key in rules.differences(was_rules):
        yield Message(told_as, statement=statement(rules, key), was=statement(was_rules, key))
    yield from _board_changes(was_rules.board, rules.board)
    if before.date and after.date and before.date != after.date:
        yield Message("versions.difference.date", was=before.date, now=after.date)
    elif before.date != after.date:
        key = "versions.difference.new_date" if after.date else "versions.difference.no_date"
        yield Message(key, was=before.date, now=after.date)


def differences(before: Game, after: Game) -> list[Message]:
    """Returns a message for each way in which two versions of a game differ in set-up or rolls."""
    return [*setup_changes(before, after), *roll_differences(before, after)]


def roll_differences(before: Game, after: Game) -> list[Message]:
    """Returns a message for each way in which the rolls of two versions of a game differ."""
    found: list[Message] = []
    was, now = (game.standing_rolls for game in (before, after))
    pairs = enumerate(zip(was, now, strict=False), start=1)
    changed = [(roll, old, new) for roll, (old, new) in pairs if old.pips != new.pips]
    if len(changed) <= MOST_ROLLS_NAMED:
        found += (Message("versions.difference.pips", roll=n, was=a, now=b) for n, a, b in changed)
    else:
        first = changed[0][0]
        old, new = ([*(r.pips for r in each[first - 1 : first + 4]), "…"] for each in (was, now))
        found.append(Message("versions.difference.from_roll", roll=first, was=old, now=new))
    if more := len(now) - len(was):
        key = "versions.difference.more_rolls" if more > 0 else "versions.difference.fewer_rolls"
        found.append(Message(key, n=abs(more)))
    return found


def _board_changes(was_board: Board, board: Board) -> Iterator[Message]:
    if board.length != was_board.length:
        yield Message("written.mended.length", was=was_board.length, now=board.length)
    if board.colours != was_board.colours:
        yield Message("written.mended.colours", colours=board.colours, was=was_board.colours)
    if board != was_board.reshaped(board.colours, board.length):
        yield Message("written.mended.board")


def first_difference(one: Game, other: Game) -> int | None:
    """Returns the first roll after which the two games stand differently, or None if there is
    none."""
    for step, other_step in zip(one.rolls, other.rolls, strict=False):
        if _outcome(step) != _outcome(other_step):
            return step.roll
    played = len(one.rolls), len(other.rolls)
    return None if played[0] == played[1] else min(played) + 1


def _outcome(step: Step) -> tuple[str, State]:
    """Returns who rolled and how the game then stands, without what its own rules have counted."""
    return step.rolled.player, step.after.with_race(step.after.race._replace(tallies=frozenset()))
