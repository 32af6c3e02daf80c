"""Text reads the same in every encoding that the manual names, and damage is not taken for one."""

import subprocess
import sys
from random import Random

import pytest

from gravhund_cli import read
from gravhund_cli.base.decoding import decode
from tests.support import logs

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]
NAMES = ["Søren", "Åse", "Bo", "Ægir", "Zoë", "André", "Lærke", "O’Neil", "Ida"]
LOG = logs.log(logs.header(), logs.rolled("rød", 1), logs.event("noted", text="Æbleskiver"))


def a_small_sheet(random):
    names, line_end = random.sample(NAMES, 2), random.choice(["\n", "\r\n"])
    rounds = [[str(random.randint(1, 6)) for _ in names] for _ in range(random.randint(1, 4))]
    return line_end.join(map(random.choice(";,\t ").join, [names, *rounds]))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_even_a_small_file_reads_as_it_was_written(encoding):
    for seed in range(100):
        text = a_small_sheet(Random(seed))
        assert decode(text.encode(encoding)) == (text, None)


@pytest.mark.parametrize("sign", "\u2212🎲⚀→✓×€ü")
def test_utf_8_stays_utf_8_however_odd_it_looks(sign):
    text = "own_rules:\n  - name: x\n    when:\n      rolled: 6\n    then:\n      move: 2\n"
    for place in range(len(text)):
        odd = text[:place] + sign + text[place:]
        assert decode(odd.encode()) == (odd, None)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_log_cut_anywhere_in_its_last_line_keeps_the_lines_before(encoding):
    data = LOG.decode().encode(encoding)
    last_line = len(LOG.decode().rpartition('{"seq":2')[0].encode(encoding))
    for end in range(
        last_line + 8, len(data) - 8, 3 if "16" in encoding or "32" in encoding else 1
    ):
        log = read(data[:end])
        assert (len(log.events), log.torn_line, log.damage) == (2, 3, None), end


@pytest.mark.slow
def test_a_log_spelt_as_we_write_it_does_not_load_the_library():
    logs.write_log(logs.header())
    script = (
        "import sys, gravhund_cli as g; g.verify(g.roll('g.jsonl', 1)); g.load_rules('g.jsonl')\n"
        "assert 'charset_normalizer' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
