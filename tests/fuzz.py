"""Fuzzes one reader with atheris. It is not part of the test command.

    pip install -e '.[test,fuzz]'
    python -m tests.fuzz log|ruleset|sheet|table|requests [SECONDS]

An input that fails is saved in the current folder as `crash-…`.
"""

import json
import os
import re
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["gravhund_cli"]):
    from gravhund_cli.cli import actions, dispute, import_sheets, narrate, record, rules, verify  # noqa: F401
    from tests.support import logs
    from tests.support.readers import CHECKS, seeds

TOKEN = re.compile(rb"[0-9]+|[a-zA-Z_\x80-\xff]+")


def mutate(data, max_size, seed):
    """Changes of single bytes seldom get past a parser, so words and lines are changed too."""
    random, tokens, lines = Random(seed), list(TOKEN.finditer(data)), data.splitlines(keepends=True)
    if not tokens or random.random() < 0.4:
        return atheris.Mutate(data, max_size)
    if random.random() < 0.6:
        old = random.choice(tokens)
        number = b"%d" % random.choice([random.randrange(9), random.randrange(250)])
        new = number if old[0].isdigit() else random.choice(tokens)[0]
        return (data[: old.start()] + new + data[old.end() :])[:max_size]
    start, seq = random.randrange(len(lines)), count()
    lines[start : start + random.randrange(2)] = random.choices(lines, k=random.randrange(3))
    return re.sub(rb'(?<="seq":)\d+', lambda _: b"%d" % next(seq), b"".join(lines))[:max_size]


def resealed(check):
    """Few changes to a sealed log would get past its seal, so some are sealed again."""

    def check_both(data):
        check(data)
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            events = [json.loads(line) for line in data.splitlines()]
            data = logs.log(*({k: v for k, v in e.items() if k != "hash"} for e in events))
        check(data)

    return check_both


if __name__ == "__main__":
    reader, seconds = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 300
    crashes = f"-artifact_prefix={Path.cwd()}{os.sep}"
    os.chdir(tempfile.mkdtemp(prefix="gravhund-fuzz-"))
    Path("corpus").mkdir()
    for number, seed in enumerate(seeds(reader)):
        Path("corpus", str(number)).write_bytes(seed)
    flags = [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=1024", crashes]
    check = resealed(CHECKS[reader]) if reader == "log" else CHECKS[reader]
    atheris.Setup([sys.argv[0], "corpus", *flags], check, custom_mutator=mutate)
    atheris.Fuzz()
