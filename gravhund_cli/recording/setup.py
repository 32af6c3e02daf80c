"""Builds a game's set-up from what a user said: who plays, in which colour, who starts, and by
which rules."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, Self

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.limits import MAX_SPAN, MIN_PLAYERS
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word, tidy
from gravhund_cli.clauses.rules import house_rules
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup, may_start
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board, learned_rules, load_as_learned
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.game.replay import read_game
from gravhund_cli.recording.known_boards import KnownBoard, as_learned_together, known_boards
from gravhund_cli.recording.recent_games import PastGame, last_game_together, recent_games
from gravhund_cli.recording.seats import Handicaps, Seat, deal_colours, with_handicaps
from gravhund_cli.rulesets.loader import (
    Choice,
    check_fits,
    is_log,
    on_board_of,
    unknown_board,
    with_settings,
)

MOST_BOARDS_LISTED = 9
ANYBODY_MAY_START = Choice("first_player", "any")


@dataclass(frozen=True, kw_only=True)
class SetupAnswers:
    """What a user has said of a game's set-up, by flags, at the table or in a form."""

    players: tuple[Seat, ...] = ()
    """Clockwise."""
    first: str | None = None
    rulesets: tuple[str, ...] = ()
    """Several are combined."""
    settings: tuple[Choice, ...] = ()
    board: str | None = None
    fields: int | None = None
    colours: str | None = None
    like: str | None = None
    head_starts: Handicaps = ()
    start_pieces: Handicaps = ()
    spans: tuple[int, int] | None = None
    """How many fields a dog reaches over with 1 piece, and with 7."""
    lanes: dict[str, tuple[str, ...]] | None = None
    """The board, as far as it was read aloud."""


class NoBoard(WrongUsage):
    """No board was named, and the folder knows none or several."""


def split_list(text: str) -> list[str]:
    """Splits `a, b og c` into its items. With no comma, `;`, `og` or `and`, it splits at spaces."""
    text = tidy(text).replace(" og ", ",").replace(" and ", ",").replace(";", ",")
    return [item.strip() for item in text.split("," if "," in text else None) if item.strip()]


def start_game(rules: Rules, players: tuple[Player, ...], first: str | None) -> Setup:
    """Returns the set-up in which `first`, a name or a colour, starts. Without it the youngest
    does, or the first listed."""
    names = {player.colour: player.name for player in players}
    allowed = may_start(rules, players)
    by_age = rules.first_player == "youngest" and all(p.age is not None for p in players)
    youngest = [names[colour] for colour in allowed]
    if first is None and by_age and len(allowed) > 1:
        raise Refusal("setup.tie", names=youngest)
    colour = allowed[0] if first is None else player_colour(first, names)
    if colour not in allowed:
        raise Refusal("setup.not_youngest", name=names[colour], youngest=youngest)
    return Setup(players, colour, rules)


def spans_through(at_one: int, at_seven: int, max_pieces: int) -> tuple[int, ...]:
    """Returns a dog's length in fields for 0 to `max_pieces` pieces, in a straight line through
    its lengths with 1 and with 7. Halves round up."""
    sixths = (6 * at_one + (at_seven - at_one) * (pieces - 1) for pieces in range(max_pieces + 1))
    return tuple(min(max((span + 3) // 6, 1), MAX_SPAN) for span in sixths)


@dataclass(frozen=True)
class SetupBuilder:
    """Turns a user's answers into the rules, the players and the whole set-up of a game.

    What the answers leave open is taken from the game that they name as `like`, else from the
    `model` game, else from the `base` rules.
    """

    answers: SetupAnswers
    _: KW_ONLY
    model: Game | None = None
    base: Rules | None = None
    folders_board: KnownBoard | None = None
    """The board that was taken from the folder since none was named, for the user to be told."""

    @cached_property
    def earlier(self) -> Game | None:
        """The game to copy the set-up from: the one named as `like`, or else `model`."""
        return self.model if self.answers.like is None else read_game(self.answers.like)

    def answered(self, **more: Any) -> Self:
        """Returns the builder with some more of the `SetupAnswers`."""
        return replace(self, answers=replace(self.answers, **more))

    @property
    def names_a_board(self) -> bool:
        """Whether the answers say which board to play on. House rules alone do not."""
        answers = self.answers
        if answers.board or answers.fields or answers.colours is not None or self.earlier:
            return True
        return any(map(is_log, answers.rulesets)) or has_own_board(
            load_as_learned(*answers.rulesets)
        )

    @property
    def knows_the_spans(self) -> bool:
        """Whether the dogs' lengths are known. False if only the number of fields was given."""
        return not self.answers.fields or bool(self.answers.spans or self.rules.spans)

    def on_board(self, board: KnownBoard) -> Self:
        """Returns the builder for a game on one of the folder's boards."""
        return self.answered(board=board.lender.file, lanes=board.rules.board.lanes)

    def in_folder(self, folder: str) -> Self:
        """Returns the builder for a game in that folder, with what the folder knows of its board.

        With no board named it takes the folder's, and raises `NoBoard` unless there is just one.
        """
        if not self.names_a_board:
            boards = known_boards(recent_games(folder))
            if len(boards) != 1:
                raise _no_board(boards)
            return replace(self.on_board(boards[0]), folders_board=boards[0])
        if self.answers.fields and self.answers.colours is None and not self.earlier:
            return self._with_the_colours_in(folder)
        if not self._has_the_board_of_a_log:
            return self
        return self.answered(
            lanes=as_learned_together(self.rules, recent_games(folder)).board.lanes
        )

    def _with_the_colours_in(self, folder: str) -> Self:
        """Returns the builder with the colours of the folder's boards of its length, if they agree
        and have those that the players chose."""
        boards = (known.rules.board for known in known_boards(recent_games(folder)))
        boxes = {board.colours for board in boards if board.length == self.answers.fields}
        chosen = [seat.colour for seat in self.seats if seat.colour]
        if len(boxes) != 1 or not all(find_word(c, box) for box in boxes for c in chosen):
            return self
        return self.answered(colours=",".join(boxes.pop()))

    def with_last_house_rules(self, games: Sequence[PastGame]) -> Self:
        """Returns the builder with the house rules of its players' last game.

        It stays as it is if it has rules of its own, or if theirs do not fit its board.
        """
        answers = self.answers
        last = last_game_together((seat.name for seat in self.seats), games)
        if answers.rulesets or answers.settings or self.earlier or not last:
            return self
        if not house_rules(last.rules):
            return self
        try:
            return replace(self, base=on_board_of(self.rules, last.rules))
        except WrongUsage:
            return self

    @property
    def _has_the_board_of_a_log(self) -> bool:
        answers = self.answers
        if answers.fields or answers.colours is not None or answers.lanes:
            return False
        if answers.board:
            return is_log(answers.board)
        is_earliers = self.earlier is not None and self.earlier.rules.board == self.rules.board
        return is_earliers or any(map(is_log, answers.rulesets))

    @cached_property
    def rules(self) -> Rules:
        """The ruleset with its settings, on the board and with the dogs that were described."""
        rules, spans, lanes = self._named_rules(), self.answers.spans, self.answers.lanes
        if spans and spans != (rules.span(1), rules.span(7)):
            rules = replace(rules, spans=spans_through(*spans, rules.max_pieces))
        return replace(rules, board=replace(rules.board, lanes=lanes)) if lanes else rules

    def _named_rules(self) -> Rules:
        answers = self.answers
        base = learned_rules(self.earlier) if self.earlier else self.base
        if answers.board and answers.fields:
            raise WrongUsage("setup.board_or_fields")
        if answers.colours is not None and not (answers.fields or base):
            raise WrongUsage("setup.colours_need_fields")
        rules = base if base and not answers.rulesets else load_as_learned(*answers.rulesets)
        lender = None if answers.board is None else load_as_learned(answers.board)
        if base and not (lender or (answers.rulesets and has_own_board(rules))):
            lender = replace(base, spans=rules.spans or base.spans)
        board = self._reshaped(lender or rules, keeps_paws=lender is not None)
        if lender:
            return on_board_of(replace(lender, board=board), rules, answers.settings)
        rules = replace(rules, board=board)
        return with_settings(rules, answers.settings) if answers.settings else check_fits(rules)

    def _reshaped(self, rules: Rules, *, keeps_paws: bool) -> Board:
        """Returns the rules' board, with the length and colours that the answers give."""
        board, fields, colours = rules.board, self.answers.fields, self.answers.colours
        if not fields and colours is None:
            return board
        listed = board.colours if colours is None else split_list(colours)
        unknown = unknown_board(listed, fields or board.length)
        if keeps_paws and has_own_board(rules):
            return board.reshaped(unknown.colours, unknown.length)
        return unknown

    @property
    def seats(self) -> list[Seat]:
        """Those who were named, or else those who stayed to the end of the earlier game."""
        named = self.answers.players
        if named or not self.earlier:
            return list(named)
        colours = self.rules.board.colours
        return [
            Seat(**vars(p))._replace(colour=p.colour if p.colour in colours else None)
            for p in still_at_the_table(self.earlier)
        ]

    def seated(self, seats: Sequence[Seat]) -> tuple[Player, ...]:
        """Returns those seats as players, with colours and handicaps."""
        return self.handicapped(deal_colours(seats, self.rules.board))

    def handicapped(
        self, players: Sequence[Player], rules: Rules | None = None
    ) -> tuple[Player, ...]:
        """Returns the players with the answers' handicaps. Raises if one breaks the rules."""
        answers = self.answers
        return with_handicaps(
            players, rules or self.rules, answers.head_starts, answers.start_pieces
        )

    def setup(self) -> Setup:
        """Returns the whole set-up. With the same players as last time, the same one starts."""
        players, first = self.seated(self.seats), self.answers.first
        if first is None and self.earlier and not self.answers.players:
            name = self.earlier.names[self.earlier.setup.first]
            allowed = may_start(self.rules, players)
            first = next(
                (p.colour for p in players if p.name == name and p.colour in allowed), None
            )
        return start_game(self.rules, players, first)


def _no_board(boards: Sequence[KnownBoard]) -> NoBoard:
    if not boards:
        return NoBoard("setup.board.none")
    listed = [Message("setup.board.flag", file=b.lender.file, board=b.description) for b in boards]
    return NoBoard("setup.board.several", n=len(boards), boards=listed[:MOST_BOARDS_LISTED])


def still_at_the_table(game: Game) -> Sequence[Player]:
    """Returns the players without those who left, if enough remain for a game, and else all."""
    staying = [player for player in game.players if player.colour in game.state.staying]
    return staying if len(staying) >= MIN_PLAYERS else game.players
