"""A made-up folder that a sync client and a few evenings have left in a mess."""

import re
import shutil
from pathlib import Path

from tests.support import logs, seasons
from tests.support.running import ok

TERMINAL_TALK = re.compile(r"(?i)\b(?:log|loggen|linje|hash|regelfil|gravhund [a-z]+)\b|--[a-z]")


def write_messy_folder():
    """Four games count: Alma has won two, and Bo and Freja one each."""
    Path("spil/gamle").mkdir(parents=True, exist_ok=True)

    def save(name, names, pips, day):
        date = f"2026-11-{day:02}"
        events = seasons.game(names, pips, date=date, clock=f"{date}T16:00:00Z")
        return Path(logs.write_log(*events, path=f"spil/{name}.jsonl"))

    save("vundet", "Alma Bo", [1, 1, 5], 1)
    save("vundet (konflikt)", "Alma Bo", [1, 2], 1)
    ok("correct 'spil/vundet (konflikt).jsonl' 2 3")
    shutil.copy(save("jul\xa0🎄", "Alma Bo", [1, 6], 2), "spil/gamle/jul - Kopi.jsonl")
    save("strid", "Alma Bo", [2, 1, 4], 3)
    save("strid (Bos pc)", "Alma Bo", [2, 6], 3)
    save("i gang", "Alma Bo", [3], 4)
    save("også i gang", "Freja Ida", [4], 5)
    cut = save("klippet", "Alma Bo", [5, 6], 6)
    cut.write_bytes(cut.read_bytes()[:-20])
    damaged = save("ændret", "Alma Bo", [1, 1, 6], 7)
    damaged.write_bytes(damaged.read_bytes().replace(b'"pips":6', b'"pips":5'))
    save("fejl", "Alma Bo", [6, 6, 6], 8)
    save("freja", "Freja Bo", [6], 9)
    save("frejja", "Alma Frejja", [6], 10)
    Path("spil/tom.jsonl").touch()
