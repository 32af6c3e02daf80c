"""Seeded damage to good input: no traceback, and never a silent partial result."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.readers import CHECKS, seeds

SCRAPS = [
    b"",
    b"\n",
    b"\0",
    b'"',
    b",",
    b";",
    b"\t",
    b"\x1b[2J",
    b"\xff",
    b"9",
    b"-",
    b"[",
    b"{",
    b": ",
]
SCRAPS += [b"4.0", b"null", b"\\ud800", b"99999999999", b"&a ", b"*a", "ø\u202e".encode()]

edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SCRAPS)), max_size=3
)


@pytest.mark.parametrize("reader", CHECKS)
@settings(max_examples=120)
@given(st.data(), edits)
@pytest.mark.slow
def test_damaged_input_is_met_calmly(reader, data, edits):
    damaged = data.draw(st.sampled_from(seeds(reader)))
    for where, length, scrap in edits:
        start = int(where * len(damaged))
        damaged = damaged[:start] + scrap + damaged[start + length :]
    CHECKS[reader](damaged)


@pytest.mark.parametrize("reader", CHECKS)
@settings(max_examples=30)
@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
@pytest.mark.slow
def test_any_bytes_are_met_calmly(reader, data):
    CHECKS[reader](data)
