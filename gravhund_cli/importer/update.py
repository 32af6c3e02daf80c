"""Works out `import --update`: what changed in a sheet since it was last imported, and no more."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word, name_key
from gravhund_cli.engine.board import fill_unknown, same_shape
from gravhund_cli.engine.rules import QUESTIONS, SETTINGS, Rules
from gravhund_cli.engine.setup import Player, Setup
from gravhund_cli.game.game import Game
from gravhund_cli.game.paw_prints import lessons
from gravhund_cli.game.replay import with_events
from gravhund_cli.importer.draft import MissingFacts, vouched_for, ways_for
from gravhund_cli.importer.last_import import (
    Facts,
    LastImport,
    facts_of,
    is_from_the_sheet,
    players_in,
    seats_in,
)
from gravhund_cli.importer.merge_play import Clash, PlayMerge
from gravhund_cli.importer.run import SheetGame
from gravhund_cli.log.events import Corrected, Event, named_in
from gravhund_cli.recording.event_words import name_of
from gravhund_cli.recording.mend import setup_correction
from gravhund_cli.recording.open_colours import Colours
from gravhund_cli.recording.plan import plan
from gravhund_cli.recording.reimport import Reimport
from gravhund_cli.recording.seats import Seat, deal_colours
from gravhund_cli.rulesets.loader import check_fits
from gravhund_cli.versions.likeness import paired_seats
from gravhund_cli.versions.rewrite import Script


class Update(NamedTuple):
    """What to write to a log, and its game before and after."""

    intent: Reimport
    before: Game
    after: Game

    @property
    def changes_nothing(self) -> bool:
        return self.after.history.next_seq == self.before.history.next_seq


@dataclass
class SheetAndLog:
    """A sheet's game, and the log that was made from an earlier state of it."""

    source: SheetGame
    game: Game

    def as_it_stands(self) -> Update:
        """Returns the update, keeping the log's colours. Raises if sheet and log clash."""
        return self._with_colours(self._ways[0])

    def vouched_for(self) -> Update | MissingFacts:
        """Returns the update that is safe to write, or what must be known first.

        Raises where the two clash, or where something would stop counting.
        """

        def attempt(way: Colours) -> tuple[Update, Game]:
            update = self._with_colours(way)
            return update, update.after

        update = vouched_for(self.source, self._ways, attempt)
        if isinstance(update, Update):
            _check_nothing_is_lost(update, anyway=self.source.job.anyway)
        return update

    @cached_property
    def _last_time(self) -> LastImport:
        return LastImport.of(self.game)

    @cached_property
    def _seats(self) -> dict[str, int]:
        return seats_in(self.game, self.game.setup)

    @cached_property
    def _ours(self) -> Facts:
        return facts_of(self.game.setup, self.game.date, self._seats)

    @cached_property
    def _said(self) -> dict[int, Seat]:
        """What the sheet and the flags say of each player, by seat and in the sheet's order."""
        last, seats = self._last_time.facts, self.source.seats
        known = sorted(last["order"])
        if not len(seats) == len(known) or set(known) != set(self._seats.values()):
            raise Clash(Message("versions.import.players"))
        # A name may have been put right in the sheet as it was in the log.
        own = {name_key(seat.name) for seat in seats}
        ours = [self._ours[seat, "name"] for seat in known]
        names = [
            n if name_key(n) in own else last[s, "name"] for s, n in zip(known, ours, strict=True)
        ]
        pairs = paired_seats([seat.name for seat in seats], names)
        return {known[ours]: seats[theirs] for theirs, ours in pairs}

    @cached_property
    def _rules(self) -> Rules:
        """The rules as last imported, with what the flags now say."""
        last = _with_facts(self.game.header.rules, self._last_time.facts)
        said = replace(self.source.job.said, base=last).rules
        is_shaped_alike = same_shape(said.board, last.board)
        adds_nothing = is_shaped_alike and fill_unknown(said.board, last.board) == last.board
        return replace(said, board=last.board) if adds_nothing else said

    @cached_property
    def _ways(self) -> list[Colours]:
        """Every way to give colours to players whose colours were guessed, the log's way first."""
        board = self._merged("board", self._rules.board)
        seats, as_now = [], {}
        for index, seat in self._said.items():
            colour = self._ours[index, "colour"]
            as_now[name_key(seat.name)] = [colour]
            if seat.colour:
                colour = self._merged((index, "colour"), find_word(seat.colour, board.colours))
            elif colour in self.game.assumed_colours or colour not in board.colours:
                colour = None
            seats.append(seat._replace(colour=colour))
        return ways_for(seats, board, as_now)

    def _merged(self, key: Any, theirs: Any) -> Any:
        """Returns the sheet's value if it changed, else the log's. A conflict raises `Clash`."""
        last, ours = self._last_time.facts[key], self._ours[key]
        if theirs in (last, ours):
            return ours
        if ours != last and not (key[1:] == ("colour",) and ours in self.game.assumed_colours):
            raise Clash(_name_of_fact(key, self._ours))
        return theirs

    def _with_colours(self, way: Colours) -> Update:
        game, said = self.game, self._said
        theirs, events = self._as_the_sheet_has_it(way)
        facts = {key: self._merged(key, value) for key, value in theirs.items()}
        facts |= {(n, "colour"): way[seat.name] for n, seat in said.items() if seat.name in way}
        setup = self._setup_of(facts)
        assumed = [colour for colour in setup.names if colour in way.values()]
        correction = setup_correction(setup, facts["date"], assumed)
        is_as_before = (setup, facts["date"], assumed) == (
            game.setup,
            game.date,
            game.assumed_colours,
        )
        ours = {seat: colour for colour, seat in self._seats.items()}
        in_our_colours = _recoloured(events, {theirs[n, "colour"]: ours[n] for n in said})
        script = PlayMerge(game, self._seats, self._last_time.play, in_our_colours).script()
        script = _recoloured(script, {ours[n]: facts[n, "colour"] for n in said})
        intent = Reimport(script, None if is_as_before else correction)
        return Update(intent, game, with_events(game, plan(game, intent)))

    def _as_the_sheet_has_it(self, way: Colours) -> tuple[Facts, list[Event]]:
        """Returns the sheet's facts and events. What it does not say is as it was last time."""
        last, rules, builder = self._last_time.facts, self._rules, self.source.job.said
        chosen = {
            find_word(s.colour or way.get(s.name, ""), rules.board.colours)
            for s in self._said.values()
        }
        seats = []
        for index, seat in self._said.items():
            [was] = players_in(last, [index])
            is_free = was.colour in rules.board.colours and was.colour not in chosen
            colour = seat.colour or way.get(seat.name) or (was.colour if is_free else None)
            given = {key: value for key, value in seat._asdict().items() if value is not None}
            seats.append(Seat(**vars(was))._replace(**given)._replace(colour=colour))
        players = builder.handicapped(deal_colours(seats, rules.board), rules)
        _, setup, events = self.source.played(players, rules, self._starter_as_before)
        places = dict(zip(setup.names, self._said, strict=True))
        facts = facts_of(setup, self.source.date or last["date"], places)
        return facts, [event for event in events if is_from_the_sheet(event)]

    @property
    def _starter_as_before(self) -> str | None:
        """Who began at the last import, if that was not the player the sheet still lists first."""
        header, first = self.game.header, self._last_time.facts["first"]
        was_said = first != 0 and header.players[first].colour == header.first
        return self._said[first].name if was_said and next(iter(self._said)) == 0 else None

    def _setup_of(self, facts: Facts) -> Setup:
        was = self.game.setup
        is_reseated = facts["order"] != self._ours["order"]
        order = facts["order"] if is_reseated else [self._seats[colour] for colour in was.names]
        players = players_in(facts, order)
        _check_all_differ(players)
        rules = _with_facts(was.rules, facts)
        if rules.differences(was.rules):
            is_the_flags = not rules.differences(self._rules)
            named = replace(rules, name=self._rules.name, description=self._rules.description)
            rules = named if is_the_flags else rules.renamed_from(was.rules)
        return Setup(players, facts[facts["first"], "colour"], check_fits(rules))


def _with_facts(rules: Rules, facts: Facts) -> Rules:
    for question in QUESTIONS:
        rules = rules.with_answer(question, facts[question])
    return replace(rules, **{k: facts[k] for k in (*SETTINGS, "board") if k not in QUESTIONS})


def _recoloured(events: Script, colours: dict[str, str]) -> Script:
    def changes(event: Event) -> dict[str, Any]:
        named = named_in(event, "player", "seat")
        return {key: colours[old] for key, old in named.items() if old in colours}

    return [replace(event, **changes(event)) for event in events]


def _check_all_differ(players: tuple[Player, ...]) -> None:
    for key, values in (
        ("versions.import.facts.all.name", {name_key(player.name) for player in players}),
        ("versions.import.facts.all.colour", {player.colour for player in players}),
    ):
        if len(values) < len(players):
            raise Clash(Message(key))


def _name_of_fact(key: Any, facts: Facts) -> Message:
    if isinstance(key, tuple):
        seat, what = key
        return Message(f"versions.import.facts.{what}", name=facts[seat, "name"])
    if key in SETTINGS:
        return Message("versions.import.facts.rule", key=key)
    return Message(f"versions.import.facts.{key}")


def _check_nothing_is_lost(update: Update, *, anyway: bool) -> None:
    """Refuses an update after which an event would not count, or the game has a new error.

    `anyway` lets the sheet's own rows do that, and never what was done in the log.
    """
    before, after = update.before, update.after
    for event, is_the_sheets in _no_longer_in_force(update):
        if not (anyway and is_the_sheets):
            key = (
                "versions.import.would_drop_row" if is_the_sheets else "versions.import.would_drop"
            )
            raise Refusal(key, what=name_of(before, event))
    known = Counter(finding.code for finding in before.findings if finding.is_error)
    errors = [finding for finding in after.findings if finding.is_error]
    new = Counter(finding.code for finding in errors) - known
    if new and not anyway:
        error = next(finding for finding in reversed(errors) if finding.code in new)
        raise Refusal(
            "versions.import.new_error", cause=Message(error.key_in("findings"), **error.values)
        )


def _no_longer_in_force(update: Update) -> Iterator[tuple[Event, bool]]:
    """Yields each event that is kept but would not count as it did, and whether it is the sheet's.

    That includes a paw print that was entered by hand, and would come to lie on another field.
    """
    before, after = update.before, update.after
    origin = after.acts.origin
    played = {origin(step.event.seq) for step in after.steps}
    for step in before.steps:
        seq = origin(step.event.seq)
        if seq in after.acts.standing and seq not in played:
            yield step.event, is_from_the_sheet(step.event)
    places = {origin(seq): seen.place for seq, seen in lessons(after).items()}
    corrected = {e.target for e in before.history.standing if isinstance(e, Corrected)}
    for seq, seen in lessons(before).items():
        event = before.acts.standing[origin(seq)]
        is_by_hand = seq in corrected or not is_from_the_sheet(event)
        if is_by_hand and places.get(origin(seq), seen.place) != seen.place:
            yield event, False
