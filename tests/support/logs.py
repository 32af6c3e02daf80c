"""Builds logs as another program would, with its own seal and none of our code."""

import hashlib
import json
from pathlib import Path

import rfc8785

COLOURS = ["rød", "blå", "grøn", "gul"]
NAMES = ["Alma", "Søren", "Åse", "Niels"]
READINGS = {
    "last_piece": "remove",
    "absent_colour": "nothing",
    "step_back_field": "ignored",
    "past_line": "affected",
}


def rules(track="- " * 12, **changes):
    """The published rules on a made-up board. In `track`, `-` is blank and `?` unknown."""
    fields = [{"-": "blank", "?": "unknown"}.get(word, word) for word in track.split()]
    readings = {key: changes.pop(key, default) for key, default in READINGS.items()}
    return {
        "name": "prøve",
        "board": {"colours": COLOURS, "lanes": dict.fromkeys(COLOURS, fields)},
        "die": [1, 2, 3, 4, 5, 6],
        "start_pieces": 1,
        "max_pieces": 7,
        "spans": None,
        "step_back": 1,
        "who_grows": "paw_owner",
        "nothing_to_remove": "nothing",
        "finish": "any_roll",
        "roll_again_on": [],
        "first_player": "youngest",
        "readings": readings,
        **changes,
    }


def header(ruleset=None, seats=("rød", "blå"), **changes):
    players = [{"name": name, "colour": colour} for name, colour in zip(NAMES, seats, strict=False)]
    start = {"type": "game_started", "format": 1, "players": players, "first": seats[0]}
    return {**start, "rules": ruleset or rules(), **changes}


def event(kind, /, **keys):
    return {"type": kind, **keys}


def rolled(player, pips, **keys):
    return event("rolled", player=player, pips=pips, **keys)


def numbered(*events):
    return [{"seq": seq, **content} for seq, content in enumerate(events)]


def sealed(*events):
    previous, chain = "", []
    for content in numbered(*events):
        previous = hashlib.sha256(previous.encode() + rfc8785.dumps(content)).hexdigest()
        chain.append({**content, "hash": previous})
    return chain


def as_lines(events):
    lines = (json.dumps(content, ensure_ascii=False, separators=(",", ":")) for content in events)
    return "".join(line + "\n" for line in lines).encode()


def log(*events):
    return as_lines(sealed(*events))


def write_log(*events, path="g.jsonl"):
    Path(path).write_bytes(log(*events))
    return path
