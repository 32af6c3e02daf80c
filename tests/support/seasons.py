"""Made-up games on a blank board, played without our engine."""

from pathlib import Path

from tests.support import logs


def game(names, pips, *, fields=3, date=None, clock=None, **house_rules):
    """The events, with the rolls going round. On 3 fields a dog is home when it has moved 6."""
    seats = logs.COLOURS[: len(names.split())]
    players = [{"name": n, "colour": c} for n, c in zip(names.split(), seats, strict=True)]
    header = logs.header(logs.rules("- " * fields, **house_rules), players=players)
    events = [header | ({"meta": {"date": date}} if date else {})]
    events += [logs.rolled(seats[turn % len(seats)], n) for turn, n in enumerate(pips)]
    return [event | {"at": clock} for event in events] if clock else events


def save(name, events):
    path = Path("klub", f"{name}.jsonl")
    path.parent.mkdir(parents=True, exist_ok=True)
    return logs.write_log(*events, path=path)


def race(players, roll, fields):
    """The pips of a whole game. `roll` gives them by seat."""
    moved, pips = [0] * players, []
    while max(moved) < fields + 3:
        seat = len(pips) % players
        pips.append(roll(seat))
        moved[seat] += pips[-1]
    return pips
