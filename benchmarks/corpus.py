"""Made-up games to measure on. All are seeded, and have timestamps as recorded games do."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from random import Random

import chess.pgn

from gravhund_cli.engine import steps
from gravhund_cli.engine.board import BLANK, UNKNOWN, Board
from gravhund_cli.engine.own_rules import OwnRule, Then, When
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player, Setup
from gravhund_cli.log.events import (
    Adjusted,
    Corrected,
    Event,
    GameEnded,
    GameStarted,
    Rolled,
    Voided,
)
from gravhund_cli.log.formats import event_to_json
from gravhund_cli.log.seal import sealed_lines

NAMES = (
    *("Alma", "Søren", "Åse", "Niels", "Mor", "Far"),
    *("Freja", "Jonas", "Ida", "Viggo", "Mormor", "Karl"),
)


def header(rules: Rules) -> GameStarted:
    players = tuple(map(Player, NAMES, rules.board.colours))
    return GameStarted(players=players, first=players[0].colour, rules=rules)


def write_log(path: Path, events: list[Event], hour: int = 0) -> None:
    began = datetime.fromisoformat("2026-01-01T00:00:00+01:00") + timedelta(hours=hour)
    stamped = (
        replace(event, seq=seq, at=(began + timedelta(seconds=seq)).isoformat())
        for seq, event in enumerate(events)
    )
    path.write_bytes(sealed_lines("", map(event_to_json, stamped)))


def whole_game(rules: Rules, random: Random) -> list[Event]:
    start = header(rules)
    events: list[Event] = [start]
    state = start.setup.start
    while not state.is_over:
        roll = Rolled(player=state.turn, pips=random.choice(rules.die))
        state, _ = steps.roll(rules, state, roll.player, roll.pips)
        events.append(roll)
    return [*events, GameEnded(winner=state.winner)]


def example_games(rules: Rules) -> Iterator[list[Event]]:
    """Yields games of the same four players on one board, which is known."""
    random = Random(1)
    while True:
        yield whole_game(rules, random)


def household_games(rules: Rules) -> Iterator[list[Event]]:
    """Yields 25 games of each household, which learns a board of its own as it plays them.

    A game has two to four of the household, and one game in four has an undo.
    """
    random, colours = Random(1), rules.board.colours
    while True:
        length, paws = random.randint(20, 28), (*colours, BLANK, BLANK)
        real = Board(colours, {c: tuple(random.choices(paws, k=length)) for c in colours})
        known, names = Board.unknown(colours, length), random.sample(NAMES, 4)
        for _ in range(25):
            seats = sorted(random.sample(range(4), random.randint(2, 4)))
            players = tuple(Player(names[seat], colours[seat]) for seat in seats)
            first = random.choice(players).colour
            start = GameStarted(players=players, first=first, rules=replace(rules, board=known))
            events, known = _learning_game(start, real, random)
            yield events


def _learning_game(start: GameStarted, real: Board, random: Random) -> tuple[list[Event], Board]:
    """Returns a game that names each field when first landed on, and the board as learned."""
    rules, known = replace(start.rules, board=real), start.rules.board
    undo_at = random.randint(1, 8) if random.random() < 0.25 else None
    events: list[Event] = [start]
    state = start.setup.start
    while not state.is_over:
        colour, pips, paw = state.turn, random.choice(rules.die), None
        if len(events) == undo_at:
            events += [Rolled(player=colour, pips=1), Voided(target=undo_at)]
        state, (arrival, *_) = steps.roll(rules, state, colour, pips)
        if known.paw(colour, field := arrival.after.front) == UNKNOWN:
            paw = real.paw(colour, field)
            known = known.with_paw(colour, field, paw)
        events.append(Rolled(player=colour, pips=pips, paw=paw))
    return [*events, GameEnded(winner=state.winner)], known


def write_folder(folder: Path, games: Iterator[list[Event]], count: int) -> int:
    """Writes that many of the games, and returns the number of events."""
    folder.mkdir()
    total = 0
    for number, events in enumerate(islice(games, count)):
        write_log(folder / f"{number:06}.jsonl", events, hour=number)
        total += len(events)
    return total


def write_sheets(folder: Path, rules: Rules, count: int, games_a_file: int) -> list[Path]:
    """Writes score sheets of two players' whole games, with no colours, and returns their paths."""
    folder.mkdir()
    random, games = Random(4), []
    for _ in range(count):
        players = tuple(map(Player, NAMES, random.sample(rules.board.colours, 2)))
        state, pips = Setup(players, players[0].colour, rules).start, []
        while not state.is_over:
            pips.append(random.choice(rules.die))
            state, _ = steps.roll(rules, state, state.turn, pips[-1])
        games.append(pips)
    paths = []
    for first in range(0, count, games_a_file):
        lines = []
        for number, pips in enumerate(games[first : first + games_a_file], 1):
            own = (" ".join(map(str, pips[seat::2])) for seat in range(2))
            lines += [f"Spil {number}", *map("{}: {}".format, NAMES, own)]
        paths.append(folder / f"{first}.txt")
        paths[-1].write_text("\n".join(lines), "utf-8")
    return paths


def endless_events(rules: Rules, *, revised: bool) -> Iterator[Event]:
    """A game kept going by sending home each dog that nears the line. With `revised`, half of
    its events are undos, what they take back, and corrections of rolls from long before."""
    start, random = header(rules), Random(2)
    state, rolls, seq = start.setup.start, [], 1
    yield start
    while True:
        colour, pips = state.turn, random.choice(rules.die)
        events: list[Event] = [Rolled(player=colour, pips=pips)]
        rolls.append((seq, pips))
        state, _ = steps.roll(rules, state, colour, pips)
        if state.dogs[colour].front > rules.board.length - 6:
            events.append(Adjusted(player=colour, front=0, pieces=1))
            state, _ = steps.adjust(rules, state, colour, 0, 1)
        if revised and random.random() < 0.4:
            target, true_pips = random.choice(rolls)
            events += [Rolled(player=state.turn, pips=1), Voided(target=seq + len(events))]
            events.append(Corrected(target=target, pips=true_pips))
        seq += len(events)
        yield from events


def with_twenty_own_rules(rules: Rules) -> Rules:
    """Returns the rules with as many own rules as there may be, which apply on most rolls."""
    kinds = [
        (When(was="last"), Then(add_pips=-1)),
        (When(beside=True), Then(who="beside", move=-1)),
        (When(paw="blank"), Then(who="others", pieces=1)),
        (When(paw="other"), Then(who="first", pieces=-1)),
        (When(rolled=(1, 2, 3), in_a_row=2), Then(turn="again")),
    ]
    own_rules = (
        OwnRule(name=f"regel {number}", when=when, then=then)
        for number, (when, then) in enumerate(kinds * 4)
    )
    return replace(rules, own_rules=tuple(own_rules))


def write_pgn(path: Path, games: int, plies: int = 80) -> int:
    """Writes games of random legal moves, and returns the number of moves."""
    random, moves = Random(3), 0
    with path.open("w", encoding="utf-8") as file:
        for _ in range(games):
            board = chess.Board()
            while board.ply() < plies and (legal := list(board.legal_moves)):
                board.push(random.choice(legal))
            print(chess.pgn.Game.from_board(board), end="\n\n", file=file)
            moves += board.ply()
    return moves


def chain_reactions(rules: Rules, count: int) -> list[Event]:
    """Two dogs at full length on 200 fields, where each roll sends both all the way home, a
    field at a time: about 400 step-backs."""
    one, other = colours = rules.board.colours[:2]
    board = Board(colours, {one: (other,) * 200, other: (one,) * 200})
    rules = replace(rules, board=board, start_pieces=7).with_answer("step_back_field", "applies")
    events: list[Event] = [header(rules)]
    for number in range(count):
        events += (Adjusted(player=colour, front=199 - number % 7) for colour in colours)
        events.append(Rolled(player=colours[number % 2], pips=1))
    return events
