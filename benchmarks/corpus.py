"""Made-up games to measure on. All are seeded, and have timestamps as recorded games do."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import chess.pgn

from gravhund_cli.engine import actions
from gravhund_cli.engine.actions import apply
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.setup import Player
from gravhund_cli.log.events import (
    Adjusted,
    Corrected,
    Event,
    GameEnded,
    GameStarted,
    Rolled,
    Voided,
)
from gravhund_cli.log.formats import to_json
from gravhund_cli.log.seal import sealed_lines

NAMES = ("Alma", "Søren", "Åse", "Niels")


def header(rules: Rules) -> GameStarted:
    players = tuple(map(Player, NAMES, rules.board.colours))
    return GameStarted(players=players, first=players[0].colour, rules=rules)


def write_log(path: Path, events: list[Event]) -> None:
    stamped = (
        replace(event, seq=seq, at=f"2026-12-24T15:{seq // 60 % 60:02}:{seq % 60:02}+01:00")
        for seq, event in enumerate(events)
    )
    path.write_bytes(sealed_lines("", map(to_json, stamped)))


def whole_game(rules: Rules, random: Random) -> list[Event]:
    start = header(rules)
    events: list[Event] = [start]
    state = start.setup.start
    while not state.is_over:
        roll = Rolled(player=state.turn, pips=random.choice(rules.die))
        state, _ = apply(rules, state, actions.Roll(roll.player, roll.pips))
        events.append(roll)
    return [*events, GameEnded(winner=state.winner)]


def write_folder(folder: Path, rules: Rules, games: int) -> int:
    """Gives the number of events."""
    folder.mkdir()
    random, total = Random(1), 0
    for number in range(games):
        events = whole_game(rules, random)
        write_log(folder / f"{number:06}.jsonl", events)
        total += len(events)
    return total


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
        state, _ = apply(rules, state, actions.Roll(colour, pips))
        if state.dogs[colour].front > rules.board.length - 6:
            events.append(Adjusted(player=colour, front=0, pieces=1))
            state, _ = apply(rules, state, actions.Adjust(colour, 0, 1))
        if revised and random.random() < 0.4:
            target, true_pips = random.choice(rolls)
            events += [Rolled(player=state.turn, pips=1), Voided(target=seq + len(events))]
            events.append(Corrected(target=target, pips=true_pips))
        seq += len(events)
        yield from events


def write_pgn(path: Path, games: int, plies: int = 80) -> int:
    """Games of random legal moves. Gives the number of moves."""
    random, moves = Random(3), 0
    with path.open("w", encoding="utf-8") as file:
        for _ in range(games):
            board = chess.Board()
            while board.ply() < plies and (legal := list(board.legal_moves)):
                board.push(random.choice(legal))
            print(chess.pgn.Game.from_board(board), end="\n\n", file=file)
            moves += board.ply()
    return moves
