"""Ctrl-C at the worst moments: exit code 130, and no traceback."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.running import ROOT

ENTRY = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
START = f"from {ENTRY['gravhund'].replace(':', ' import ')}; main()"

# Some libraries turn what interrupts their import into an error of their own.
DURING_AN_IMPORT = """
import signal, sys
module = sys.argv.pop()
def press(event, arguments):
    if event == "import" and arguments[0] == module:
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise ImportError(module) from None
sys.addaudithook(press)
"""

# Every Python that the pool starts runs this first. The terminal would signal the whole group.
AS_A_HELPER_STARTS = """
import os, signal, sys
if any(word in " ".join(sys.orig_argv) for word in ("forkserver import", "spawn import")):
    os.killpg(0, signal.SIGINT)
"""


@pytest.mark.parametrize("module", ["click", "gravhund_cli.cli.console", "yaml"])
@pytest.mark.slow
def test_during_an_import(module):
    command = [sys.executable, "-c", DURING_AN_IMPORT + START, "rules", "show", "hurtig", module]
    result = subprocess.run(command, capture_output=True)
    assert (result.returncode, result.stderr.strip()) == (130, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs process groups and signal masks")
@pytest.mark.parametrize("method", ["forkserver", "spawn"])
@pytest.mark.slow
def test_while_the_process_pool_starts(method):
    for number in range(3):
        logs.write_log(logs.header(), path=f"{number}.jsonl")
    Path("sitecustomize.py").write_text(AS_A_HELPER_STARTS)
    script = (
        f"import multiprocessing; multiprocessing.set_start_method({method!r})\n"
        "from gravhund_cli.base import processes\n"
        "from gravhund_cli.season import scan\n"
        f"scan.BATCH_FILES, processes._cores = 1, lambda: 2\n{START}"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, "verify", "."],
        capture_output=True,
        start_new_session=True,
        env={**os.environ, "PYTHONPATH": os.pathsep.join([os.getcwd(), str(ROOT)])},
    )
    assert (result.returncode, result.stderr.strip()) == (130, b"")


@pytest.mark.parametrize("module", ["click", "gravhund_cli.cli.console", "yaml"])
@pytest.mark.slow
def test_a_cut_module_is_not_taken_for_ctrl_c(module):
    cut = DURING_AN_IMPORT.replace("signal.raise_signal(signal.SIGINT)", "raise EOFError('cut')")
    command = [sys.executable, "-c", cut + START, "rules", "show", "hurtig", module]
    result = subprocess.run(command, capture_output=True)
    assert result.returncode == 2
    assert b"Install gravhund again. (cut)" in result.stderr
    assert b"Traceback" not in result.stderr
