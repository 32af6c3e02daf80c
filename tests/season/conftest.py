import shutil
from pathlib import Path

import pytest

from tests.season.club import NOON
from tests.support.logs import rolled
from tests.support.seasons import game, save


@pytest.fixture
def season():
    """Freja wins a, b and e, Bo wins c, Ida wins d, and Frejja wins f."""
    a = save("a", game("Freja Bo", [6], date="2026-09-01"))
    b = game("Bo FREJA", [1, 3, 2, 3], date="2026-09-02")
    save("b", b)
    save("c", game("Ida Bo Freja", [5, 6], date="2026-09-03"))
    save("d", game("Freja Ida", [4, 1, 1, 5], date="2026-09-04"))
    save("e", game("Freja Bo", [3, 2, 3], clock=NOON))
    save("f", game("Frejja Ida", [2, 2, 4], date="2026-09-09"))
    shutil.copy(a, "klub/a - Kopi.jsonl")
    save("gamle/b", b[:3])
    save("e (konflikt)", game("Freja Bo", [3, 5], clock=NOON))
    save("i gang", game("Bo Ida", [1]))
    save("fejl", [*game("Ida Freja", [1]), rolled("rød", 6)])
    Path("klub/revet.jsonl").write_bytes(a.read_bytes().replace(b'"pips":6', b'"pips":5'))
