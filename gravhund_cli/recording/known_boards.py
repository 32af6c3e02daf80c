"""Which boards a folder knows, and all that its games have learned of each.

A board is its lanes, its colours and its spans. Two games are on one board if they agree on those,
but for a few fields that somebody may have misread.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gravhund_cli.base.messages import Message
from gravhund_cli.engine.board import UNKNOWN, Board, fill_unknown, same_shape
from gravhund_cli.engine.rules import Rules
from gravhund_cli.game.learned_board import have_same_spans
from gravhund_cli.game.sightings import BoardReport, Look, Place, known_fields
from gravhund_cli.recording.recent_games import PastGame
from gravhund_cli.rulesets.loader import is_example

MOST_MISREAD = 4
"""So many fields may differ on one board: one that was misread, in each of four lanes alike."""
AGREEMENTS_FOR_A_MISREADING = 3

Paws = Mapping[Place, set[str]]


@dataclass
class KnownBoard:
    """One board, and the folder's games on it."""

    games: list[PastGame]
    """The latest played first."""
    paws: dict[Place, set[str]]
    """Every paw print that any of them has had on each field."""

    @property
    def lender(self) -> PastGame:
        """The game to copy colours and dog lengths from: the latest with the most `spans`."""
        return max(self.games, key=lambda game: len(game.rules.spans or ()))

    @cached_property
    def rules(self) -> Rules:
        """The rules of the `lender` game, with the paw prints learned in all the games."""
        rules = self.lender.rules
        agreed = _agreed_paws([game.report for game in self.games])
        fields = range(1, rules.board.length + 1)
        lanes = {
            lane: tuple(agreed.get((lane, field), UNKNOWN) for field in fields)
            for lane in rules.board.colours
        }
        return replace(rules, board=Board(rules.board.colours, lanes))

    @property
    def description(self) -> Message:
        """A phrase that tells it from the folder's other boards."""
        board, names = self.rules.board, self.games[0].names
        return Message("setup.board.known", length=board.length, colours=board.colours, names=names)


def known_boards(games: Sequence[PastGame]) -> list[KnownBoard]:
    """Returns the boards that the games were played on, never our example.

    Both come with the latest played first. A game that could be on any of several is on none.
    """
    boards: list[KnownBoard] = []
    own = [game for game in games if not is_example(game.rules.board, but_for=MOST_MISREAD)]
    # Those that know most go first, since they are the best at telling boards apart.
    with_paws = [(game, game.report.paws_by_place()) for game in own]
    for game, paws in sorted(with_paws, key=lambda pair: -len(pair[1])):
        match _best_fits(boards, game.rules, paws):
            case []:
                boards.append(KnownBoard([game], paws))
            case [board]:
                board.games.append(game)
                for place, seen in paws.items():
                    board.paws.setdefault(place, set()).update(seen)
    order = {game.file: index for index, game in enumerate(games)}
    for board in boards:
        board.games.sort(key=lambda game: order[game.file])
    return sorted(boards, key=lambda board: order[board.games[0].file])


def as_learned_together(rules: Rules, games: Sequence[PastGame]) -> Rules:
    """Returns an earlier game's rules, with all that the games on its board have learned of it."""
    if is_example(rules.board, but_for=MOST_MISREAD):
        return rules
    paws = {place: {paw} for place, paw in known_fields(rules.board).items()}
    fits = _best_fits(known_boards(games), rules, paws)
    if len(fits) != 1:
        return rules
    pooled = fill_unknown(fits[0].rules.board, rules.board)
    return replace(rules, board=replace(rules.board, lanes=pooled.lanes))


def _best_fits(boards: Iterable[KnownBoard], rules: Rules, paws: Paws) -> list[KnownBoard]:
    """Returns the boards that a game may be on, and that agree with it on the most fields."""
    by_agreement = defaultdict(list)
    for board in boards:
        other = board.games[0].rules
        if same_shape(rules.board, other.board) and have_same_spans(rules, other):
            shared = paws.keys() & board.paws.keys()
            misread = sum(paws[place].isdisjoint(board.paws[place]) for place in shared)
            agreed = len(shared) - misread
            if misread <= min(MOST_MISREAD, agreed // AGREEMENTS_FOR_A_MISREADING):
                by_agreement[agreed - misread].append(board)
    return by_agreement[max(by_agreement, default=0)]


def _agreed_paws(reports: Sequence[BoardReport]) -> dict[Place, str]:
    """Returns each field's paw print, pooled from the games' reports (the latest first)."""
    withdrawn = frozenset().union(*(report.withdrawn for report in reports))
    told: defaultdict[Place, set[str]] = defaultdict(set)
    looks: defaultdict[Place, list[Look]] = defaultdict(list)
    for report in reports:
        for place, paw in report.told.items() - withdrawn:
            told[place].add(paw)
        for place, look in report.seen.items():
            looks[place].append(look)
    return {place: _agreed_paw(told[place], looks[place]) for place in {*told, *looks}}


def _agreed_paw(told: Iterable[str], looks: Sequence[Look]) -> str:
    """Returns the latest correction of a field, or else what most tables have seen there.

    In a tie it is unknown, so that the next game asks. What was only handed down counts once.
    """
    if corrections := [look for look in looks if look.is_a_correction]:
        return max(corrections, key=lambda look: look.at).paw
    witnesses: dict[str, set[str]] = {paw: set() for paw in told}
    for look in looks:
        witnesses.setdefault(look.paw, set()).add(look.witness)
    votes = {paw: len(own) or 1 for paw, own in witnesses.items()}
    leading = [paw for paw in votes if votes[paw] == max(votes.values())]
    return leading[0] if len(leading) == 1 else UNKNOWN
