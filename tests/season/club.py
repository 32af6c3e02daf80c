"""Asks for the standings of the folder `klub`."""

from pathlib import Path

from tests.support.running import gravhund

NOON = "2026-09-08T12:00:00+02:00"


def table(*flags):
    found = gravhund("standings", "klub", "--json", *flags).json
    return found, {player["name"]: player for player in found["players"]}


def whys(found):
    return {
        Path(each["file"]).relative_to("klub").as_posix(): each["why"]
        for each in found["passed_over"]
    }
