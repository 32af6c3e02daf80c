"""Helpers for tests that type at the table through a pipe."""

from tests.support import logs
from tests.support.logs import header, rules
from tests.support.running import ok

# The answers of a set-up, up to the offer to read the board aloud.
SETUP = ["Alma, Bo", "3", "", "", "", "", "", ""]


def typed(*answers, command="record g.jsonl"):
    """Types the answers into the command, and returns all that it said."""
    return ok(command, stdin="".join(f"{answer}\n" for answer in answers)).out


def at_the_table(track, *answers, **changes):
    """Types the answers into a new game on that track, and returns all that was said."""
    logs.write_log(header(rules(track, **changes)))
    return typed(*answers)


def at_the_prompt(track, *answers, **changes):
    """Does as `at_the_table`, but returns only what was said from the first prompt on."""
    said = at_the_table(track, *answers, **changes)
    return said[said.index("Kast 1, ") :]
