"""The small actions of a game, of which each writes one event."""

import re
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.base.words import find_word, normalise, shorten
from gravhund_cli.engine.rules import ADOPTABLE, QUESTIONS
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import check_handicaps, player_colour
from gravhund_cli.log.events import (
    Adjusted,
    Adopted,
    Event,
    Joined,
    Left,
    Noted,
    Observed,
    Ruled,
    Skipped,
)
from gravhund_cli.recording.action import (
    Action,
    Asked,
    Front,
    Offer,
    Pieces,
    Player,
    Reason,
    Text,
    stored_text,
)
from gravhund_cli.recording.fields import seq_of_roll
from gravhund_cli.recording.seats import Seat, check_seats, deal_colours, parse_seat
from gravhund_cli.rulesets.loader import Choice, parse_setting


@dataclass
class Observe(Action):
    """Check what the board shows against the log.

    It is written even if it is wrong, and changes nothing.
    """

    offer = Offer(
        "Record by commands",
        examples=("observe spil.jsonl Alma --front 7",),
        phrases=(
            "{player} (?:står|staar|stands|is|at)(?: på| paa| on| at)?(?: felt| field)? {front}",
            "{player} (?:stykker|kropsstykker|pieces) {pieces}",
            "{player} (?:har|has) {pieces} (?:krops)?(?:stykker?|pieces?)",
        ),
        menu=None,
    )

    player: Player
    _: KW_ONLY
    pieces: Pieces = None
    front: Front = None

    def __post_init__(self) -> None:
        if self.front is None and self.pieces is None:
            raise WrongUsage("arguments.one_of", flags=["--front", "--pieces"])

    def plan(self, game: Game) -> list[Event]:
        colour = player_colour(self.player, game.names)
        return [Observed(player=colour, front=self.front, pieces=self.pieces)]


@dataclass
class Adjust(Observe):
    """Play on from what the board shows.

    The dog is set down there, and does not land.
    """

    offer = Offer(
        "Put a mistake right",
        examples=("adjust spil.jsonl Alma --front 7",),
        phrases=None,
        menu=None,
    )

    _: KW_ONLY
    reason: Reason = None

    def plan(self, game: Game) -> list[Event]:
        colour, reason = player_colour(self.player, game.names), stored_text(self.reason)
        return [Adjusted(player=colour, front=self.front, pieces=self.pieces, reason=reason)]


@dataclass(kw_only=True)
class Skip(Action):
    """Let the player whose turn it is lose it."""

    offer = Offer(
        "Record by commands",
        examples=("skip spil.jsonl --reason 'henter saft'",),
        phrases=(
            "(?:spring over|spring|skip)(?: {reason})?",
            "(?:spring over|spring|skip) {player}(?: over)?(?:[,:] {reason})?",
            r"(?:spring over|spring|skip) (?P<reason>(?P<player>\S+) .+)",
        ),
        menu="players",
    )

    player: Annotated[
        str | None, Asked("player", "PLAYER", "Who is skipped. It is checked against the turn.")
    ] = None
    reason: Reason = None

    def plan(self, game: Game) -> list[Event]:
        colour = game.state.turn if self.player is None else player_colour(self.player, game.names)
        return [Skipped(player=colour, reason=stored_text(self.reason))]


@dataclass
class Leave(Action):
    """Take a player's dog out of the race.

    The dog has no more turns and cannot be hit. `join` brings it back where it stood.
    """

    offer = Offer(
        "Record by commands",
        examples=("leave spil.jsonl Bo --reason sengetid",),
        phrases=("{player} (?:går|gaar|stopper|er ude|leaves)(?: ud| i seng| hjem)?",),
        menu="players",
    )

    player: Player
    _: KW_ONLY
    reason: Reason = None

    def plan(self, game: Game) -> list[Event]:
        colour = player_colour(self.player, game.names)
        return [Left(player=colour, reason=stored_text(self.reason))]


@dataclass
class Join(Action):
    """Let a new player in, or one who left come back.

    The turn stays where it is. In the colour of a dog that has left, that dog comes back.
    """

    offer = Offer(
        "Record by commands",
        examples=("join spil.jsonl Åse:gul --after Alma",),
        phrases=None,
        menu=None,
    )

    seat: Annotated[Seat, Asked("word", "NAME[:COLOUR[:AGE]]", parse=parse_seat)]
    _: KW_ONLY
    after: Annotated[
        str | None,
        Asked("player", "PLAYER", "Whom they follow clockwise. Default: the last listed."),
    ] = None
    head_start: Annotated[int | None, Asked("count", "N", "The new dog begins on field N.")] = None
    start_pieces: Annotated[int | None, Asked("count", "N", "It begins with N body pieces.")] = None
    reason: Reason = None

    def plan(self, game: Game) -> list[Event]:
        """Returns a `Joined`. A newcomer by default sits last, in the first free colour."""
        board, left = game.rules.board, game.state.race.left
        # An earlier release let a name hold a colon.
        seat = Seat(str(self.seat)) if str(self.seat) in game.names.values() else self.seat
        if seat.colour is None:
            own = (c for c in left if normalise(game.names[c]) == normalise(seat.name))
            free = (colour for colour in board.colours if colour not in game.dogs)
            if (colour := next(own, None) or next(free, None)) is None:
                if not left:
                    raise Refusal("refusals.no_free_dog")
                for player in game.players:  # else the way out would be refused in its turn
                    check_seats([seat, Seat(player.name)])
                way_out = Join(Seat(seat.name, min(left)))
                raise Refusal("refusals.no_new_dog", dog=min(left), name=seat.name, way_out=way_out)
            name = game.names[colour] if colour in left else seat.name
            seat = seat._replace(name=name, colour=colour)
        taken_over = find_word(seat.colour or "", left)
        others = [Seat(p.name, p.colour) for p in game.players if p.colour != taken_over]
        pieces = None if self.start_pieces == game.rules.start_pieces else self.start_pieces
        seat = seat._replace(head_start=self.head_start or None, start_pieces=pieces)
        *_, player = deal_colours([*others, seat], board)
        check_handicaps([player], game.rules)
        after = others[-1].colour if self.after is None else self.after
        return [
            Joined(
                **vars(player),
                after=player_colour(after or "", game.names),
                reason=stored_text(self.reason),
            )
        ]


@dataclass
class Adopt(Action):
    """Take up a house rule from now on, or play on after a win.

    KEY is step_back, who_grows, nothing_to_remove, finish, roll_again_on, start_on, specials,
    own_rules or ends. ends=all_home takes a finished game up again, for the other places.
    """

    offer = Offer(
        "Record by commands",
        examples=("adopt spil.jsonl roll_again_on=6", "adopt spil.jsonl ends=all_home"),
        phrases=("(?:husregel|house rule|adopt) (?P<setting>[a-z_.]+ ?=.*)",),
        menu=None,
    )

    setting: Annotated[Choice, Asked("word", "KEY=VALUE", parse=parse_setting)]
    _: KW_ONLY
    reason: Reason = None

    def plan(self, game: Game) -> list[Event]:
        key, value = self.setting
        if key in QUESTIONS:
            raise WrongUsage("usage.agree_instead", key=key, agree=Agree(key, str(value)))
        if key not in ADOPTABLE:
            mend = Run("mend", "--set", str(self.setting))
            raise WrongUsage("usage.mend_instead", key=key, keys=ADOPTABLE, mend=mend)
        rules = game.rules.with_house_rule(key, value)
        if game.turn and not rules.differences(game.rules):
            return []
        adopted = Adopted(rule=key, value=value, reason=stored_text(self.reason))
        counted = {rule.identity for rule in game.rules.own_rules if rule.is_counted}
        if key == "own_rules" and any(rule.identity in counted for rule in rules.own_rules):
            return [replace(adopted, keep_counts=True)]
        return [adopted]


PLAY_ON = Adopt(Choice("ends", "all_home"))


@dataclass
class Agree(Action):
    """Settle an open question for the rest of the game.

    `gravhund rules explain` lists the questions and their answers. Any other agreement is a note or
    an adjust.
    """

    offer = Offer(
        "Record by commands",
        examples=("agree spil.jsonl last_piece keep",),
        phrases=(
            "(?:aftal|agree) "
            r"(?P<question>(?:sidste |ledig |over |last |absent |past |step back )?\S+)"
            " {answer}(?: (?:fra|from) (?:kast |roll )?{from_roll})?",
        ),
        menu=None,
    )

    question: Annotated[str, Asked("word")]
    answer: Annotated[str, Asked("word")]
    _: KW_ONLY
    from_roll: Annotated[int | None, Asked("number", "N", "Default: the latest roll.")] = None
    reason: Reason = None

    def plan(self, game: Game) -> list[Event]:
        question = _one_of(self.question, list(QUESTIONS), "usage.no_such_question")
        answer = _one_of(self.answer, list(QUESTIONS[question]), "usage.no_such_answer")
        latest = game.latest_roll or None
        since = seq_of_roll(game, latest if self.from_roll is None else self.from_roll)
        reason = stored_text(self.reason)
        return [Ruled(question=question, answer=answer, since=since, reason=reason)]


def _one_of(word: str, choices: list[str], key: str) -> str:
    found = find_word(re.sub("[- ]", "_", word), choices)
    if found is None:
        words = [Message(f"intents.words.{choice}") for choice in choices]
        raise WrongUsage(key, word=shorten(word), choices=words)
    return found


@dataclass
class Note(Action):
    """Add a remark."""

    offer = Offer(
        "Record by commands",
        examples=("note spil.jsonl 'Pause til æbleskiver'",),
        phrases=("note:? {text}",),
        menu="game",
    )

    text: Text

    @classmethod
    def is_on_the_menu(cls, game: Game) -> bool:
        return True

    def plan(self, game: Game) -> list[Event]:
        if not (remark := stored_text(self.text)):
            raise WrongUsage("usage.empty_note")
        return [Noted(text=remark)]


@dataclass
class Together(Action):
    """Do several things in one act, such as setting two dogs down."""

    offer = None

    each: tuple[Action, ...]

    def plan(self, game: Game) -> list[Event]:
        return [event for one in self.each for event in one.plan(game)]
