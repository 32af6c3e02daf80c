"""Fuzzes one reader with atheris. It is not part of the test command.

    pip install -e '.[test,fuzz]'
    python -m tests.fuzz log|ruleset|sheet|table [SECONDS]

An input that fails is saved in the current folder as `crash-…`.
"""

import os
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["gravhund_cli"]):
    from gravhund_cli.cli import disputing, record, rules, starting, verifying, viewing  # noqa: F401
    from tests.support.readers import CHECKS, seeds

if __name__ == "__main__":
    reader, seconds = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 300
    crashes = f"-artifact_prefix={Path.cwd()}{os.sep}"
    os.chdir(tempfile.mkdtemp(prefix="gravhund-fuzz-"))
    Path("corpus").mkdir()
    for number, seed in enumerate(seeds(reader)):
        Path("corpus", str(number)).write_bytes(seed)
    flags = [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=1024", crashes]
    atheris.Setup([sys.argv[0], "corpus", *flags], CHECKS[reader])
    atheris.Fuzz()
