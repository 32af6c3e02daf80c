"""The `mend` action, which puts the set-up right."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gravhund_cli.base.dates import parse_date
from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.words import find_word, name_key, normalise, shorten
from gravhund_cli.engine.board import Board, same_shape
from gravhund_cli.engine.setup import Player, Setup, may_start
from gravhund_cli.game.decisions import with_dogs_recoloured
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.game.paw_prints import landings_on
from gravhund_cli.game.replay import with_events
from gravhund_cli.log.events import (
    Decided,
    Event,
    FieldSeen,
    Joined,
    Noted,
    SetupCorrected,
    Skipped,
    named_in,
    setup_notes,
)
from gravhund_cli.recording.action import Action, stored_text
from gravhund_cli.recording.amendment import Amendment, Paws, WouldLose, rewritten
from gravhund_cli.recording.open_colours import Colours, is_whole, share_out, ways_to_share_out
from gravhund_cli.recording.other_colours import (
    stand_ins,
    with_lanes_carried_over,
    with_prints_carried_over,
)
from gravhund_cli.recording.seats import Seat, check_seats, deal_colours
from gravhund_cli.recording.setup import SetupAnswers, SetupBuilder, start_game
from gravhund_cli.versions.rewrite import Rewrite, Script, script_of

Pairs = tuple[tuple[str, str], ...]
"""Players, by name or colour, each with a new name or a new colour."""


class UnknownColours(Refusal):
    """On the new board, nobody has said which dogs some of the players had."""

    @property
    def names(self) -> list[str]:
        return list(self.message.values["names"])

    @property
    def free(self) -> list[str]:
        """The colours that they may have had."""
        return list(self.message.values["colours"])

    @property
    def some_would_fit(self) -> bool:
        """Whether some choice of colours gives a finished game, so `finished` is worth trying."""
        return bool(self.message.values["some_would_fit"])


@dataclass
class SetUpAnew(Action):
    """Give a game in which nobody has rolled another set-up."""

    offer = None

    setup: Setup

    def plan(self, game: Game) -> list[Event]:
        """Returns events that replace the set-up. Notes stay, as do looks at the same board."""
        keeps_the_board = same_shape(game.rules.board, self.setup.rules.board)
        kinds = (Noted, FieldSeen) if keeps_the_board else (Noted,)
        script: Script = [event for event in script_of(game.history) if isinstance(event, kinds)]
        return Rewrite(game, script, setup_correction(self.setup, None, ())).events


@dataclass(kw_only=True)
class Mend(Amendment):
    """Correct the set-up, and keep every roll."""

    offer = None

    renames: Pairs = ()
    recolourings: Pairs = ()
    setup: SetupAnswers = field(default_factory=SetupAnswers)
    date: str | None = None
    finished: bool = False
    """Whether the game was played to its end, so unknown colours may be guessed from that."""

    @property
    def is_empty(self) -> bool:
        """Whether it names nothing to correct."""
        return self == Mend(
            paws=self.paws, anyway=self.anyway, retake=self.retake, reason=self.reason
        )

    def plan(self, game: Game) -> list[Event]:
        return _mend_with_any_colours(game, self)


def _mend_with_any_colours(game: Game, wanted: Mend) -> list[Event]:
    """Returns the events that correct the set-up, with any rolls written again to suit it."""
    builder = SetupBuilder(wanted.setup, base=game.setup.rules)
    said = {player_colour(who, game.names): colour for who, colour in wanted.recolourings}
    unsaid = _without_a_known_colour(game, wanted, builder, said)
    if not unsaid:
        return _mend(game, wanted, builder, said, {})
    board = builder.rules.board
    taken = {find_word(said.get(c, c), board.colours) for c in game.names if c not in unsaid}
    free = [colour for colour in board.colours if colour not in taken]
    as_now = {name_key(name): [colour] for colour, name in unsaid.items()}
    ways = ways_to_share_out(list(unsaid.values()), free, as_now)
    if not ways:
        raise WrongUsage("setup.too_few_colours", count=len(game.names), colours=board.colours)

    def mended(way: Colours, *, anyway: bool = False) -> list[Event]:
        chosen = {colour: way[name] for colour, name in unsaid.items()}
        return _mend(game, replace(wanted, anyway=anyway), builder, said, chosen)

    def play(way: Colours) -> Game | None:
        try:
            return with_events(game, mended(way))
        except WouldLose:
            return None

    may_assume = wanted.finished or game.log.is_from_a_sheet
    if may_assume and (shared := share_out(ways, play, is_finished=wanted.finished)).is_safe:
        return mended(shared.colours, anyway=wanted.anyway)
    would_fit = not wanted.finished and any(each and is_whole(each) for each in map(play, ways))
    raise UnknownColours(
        "refusals.unknown_colours", names=[*unsaid.values()], colours=free, some_would_fit=would_fit
    )


def _without_a_known_colour(
    game: Game, wanted: Mend, builder: SetupBuilder, said: Collection[str]
) -> dict[str, str]:
    """Returns the name, by current colour, of each player whose colour must be chosen anew.

    On a new board that is one which the box lacks, or which we chose for them ourselves. Our
    choice is open again too, where a game that was `finished` does not come out so.
    """
    board = builder.rules.board
    is_open = board != game.setup.rules.board or (wanted.finished and not is_whole(game))
    if builder.answers.players or builder.earlier or not is_open:
        return {}
    unsure = game.unstated_colours if wanted.finished else game.assumed_colours
    return {
        colour: name
        for colour, name in game.names.items()
        if colour not in said and (colour not in board.colours or colour in unsure)
    }


def _mend(
    game: Game, wanted: Mend, builder: SetupBuilder, said: Colours, chosen: Colours
) -> list[Event]:
    """Returns a mend's events. `said` (by the user) and `chosen` (by us) map old colours to new."""
    rules, was = builder.rules, game.setup.rules
    names = {player_colour(who, game.names): name for who, name in wanted.renames}
    for name in names.values():
        if ":" in name:  # it parts a name from a colour wherever a player is typed
            raise WrongUsage("setup.colon_in_name", name=shorten(name))
    players, now_called = _players(game, builder, names, said | chosen)
    if meant := stand_ins(was.board, rules.board, now_called):
        wanted = replace(wanted, paws="follow")  # no old lane is left for them to stay in
        if has_own_board(was) and not (wanted.setup.board or builder.earlier):
            rules = replace(rules, board=with_lanes_carried_over(was.board, rules.board, meant))
    first = now_called.get(game.setup.first)
    if wanted.setup.first is not None or first is None:
        first = start_game(rules, players, wanted.setup.first).first
    elif first not in may_start(rules, players) and game.setup.first in may_start(
        game.setup.rules, game.setup.players
    ):
        start_game(rules, players, first)  # it refuses, and says why
    setup = Setup(players, first, rules)
    date = parse_date(wanted.date)
    listed = {name_key(seat.name) for seat in builder.seats if seat.colour}
    assumed = [
        now_called[old]
        for old, name in game.setup.names.items()
        if old in now_called and old not in said and name_key(name) not in listed
        if old in game.assumed_colours or chosen.get(old, old) != old
    ]
    correction = setup_correction(setup, date, assumed, stored_text(wanted.reason))
    script = [
        with_prints_carried_over(_with_new_names(game, e, names, now_called, wanted.paws), meant)
        for e in script_of(game.history)
    ]
    is_as_before = (setup, assumed, script) == (
        game.setup,
        game.assumed_colours,
        script_of(game.history),
    )
    if is_as_before and date in (None, game.date):
        return []
    sits_alike = [now_called.get(c) for c in (game.setup.first, *game.setup.names)] == [
        first,
        *setup.names,
    ]
    script, deal = _in_turn(game, script, correction, sits_alike=sits_alike)
    return rewritten(game, script, correction, wanted, deal=deal)


def setup_correction(
    setup: Setup, date: str | None, assumed: Sequence[str], reason: str | None = None
) -> SetupCorrected:
    """Returns the event that corrects the set-up and, if a date is given, the day played.

    It notes the colours that are still only `assumed`.
    """
    return SetupCorrected(**setup._asdict(), meta=setup_notes(date, assumed) or None, reason=reason)


def _players(
    game: Game, builder: SetupBuilder, names: dict[str, str], colours: dict[str, str]
) -> tuple[tuple[Player, ...], dict[str, str]]:
    """Returns the starting players after the mend, and a map from old colours to new ones."""
    seats: dict[str | int, Seat] = {
        p.colour: Seat(**vars(p))._replace(
            name=names.get(p.colour, p.name), colour=colours.get(p.colour, p.colour)
        )
        for p in game.setup.players
    }
    board = builder.rules.board
    if builder.answers.players or builder.earlier:
        seats = _as_listed(seats, builder.seats, board)
    beginners = len(seats)
    for colour, name in game.names.items():  # those who joined need a name and a colour too
        if colour not in game.setup.names:
            seats[colour] = Seat(names.get(colour, name), colours.get(colour, colour))
    everybody = deal_colours(list(seats.values()), board)
    now_called = {str(old): player.colour for old, player in zip(seats, everybody, strict=True)}
    return builder.handicapped(everybody[:beginners]), now_called


def _as_listed(
    old: dict[str | int, Seat], listed: list[Seat], board: Board
) -> dict[str | int, Seat]:
    """Returns the `listed` seats filled in from the `old`, by old colour or, if new, by index.

    A listed player is the old one of that name or, if both lists are as long, in that seat.
    """
    by_name = {normalise(seat.name): colour for colour, seat in old.items()}
    named = {normalise(seat.name) for seat in listed}
    taken = {find_word(seat.colour, board.colours) for seat in listed if seat.colour}
    in_that_seat = [*old] if len(old) == len(listed) else []
    seats: dict[str | int, Seat] = {}
    check_seats(listed)
    for index, seat in enumerate(listed):
        free = [c for c in in_that_seat[index : index + 1] if normalise(old[c].name) not in named]
        key = by_name.get(normalise(seat.name), free[0] if free else index)
        was = old.get(key, seat)
        kept = was.colour if was.colour in board.colours and was.colour not in taken else None
        given = {part: value for part, value in seat._asdict().items() if value is not None}
        seats[key] = was._replace(colour=kept)._replace(**given)
    return seats


def _with_new_names(
    game: Game, event: Event, names: dict[str, str], colours: dict[str, str], paws: Paws | None
) -> Event:
    """Returns the event with the players that it names under their new names and colours."""
    named = named_in(event, "player", "seat")
    if (
        paws != "stay"
        and isinstance(event, FieldSeen)
        and any(
            s.event.seq >= event.since for s in landings_on(game, event) if s.event.seq < event.seq
        )
    ):
        named["lane"] = event.lane  # it was read under that dog's paws
    changes: dict[str, Any] = {key: colours[old] for key, old in named.items() if old in colours}
    if isinstance(event, Joined) and event.name == game.names.get(event.colour):
        changes["name"] = names.get(event.colour, event.name)
    if isinstance(event, Decided):
        event = with_dogs_recoloured(event, colours)
    return replace(event, **changes)


def _in_turn(
    game: Game, script: Script, setup: SetupCorrected, *, sits_alike: bool
) -> tuple[Script, bool]:
    """Returns the events to keep, and whether their rolls must go to other players.

    They need not if they are still in turn, perhaps without the skips by which the table kept to a
    rule that the log lacked.
    """

    def fits(tried: Script) -> bool:
        faults = ("out_of_turn", "not_in_game")
        return not any(
            finding.code in faults for finding in Rewrite(game, tried, setup).game.findings
        )

    without_skips: Script = [event for event in script if not isinstance(event, Skipped)]
    keeps_the_turns = sits_alike and not setup.rules.differences(game.setup.rules)
    was_in_turn = all(finding.code != "out_of_turn" for finding in game.findings)
    if fits(script) or (keeps_the_turns and not was_in_turn):
        return script, False
    return (without_skips, False) if sits_alike and fits(without_skips) else (script, True)
