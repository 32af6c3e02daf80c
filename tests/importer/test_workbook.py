import pytest

from tests.importer.sheets import SHORT, as_workbook, assert_refused, imported, rolls_in
from tests.support.running import FIXTURES, events_in

HARD = FIXTURES / "hard-sheets"


@pytest.mark.parametrize("name", ["merged-names", "formula-shows-blank"])
def test_a_hard_workbook_is_read(name):
    imported((HARD / f"{name}.xlsx").read_bytes(), "--fields=18")
    assert rolls_in() == SHORT
    assert "noted" not in [event["type"] for event in events_in()]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("struck-out-row", "række 3: Noget"),
        ("hidden-row", "række 3: Noget"),
        ("strict", "almindelig .xlsx"),
        ("one-long-row", "256"),
    ],
)
def test_a_hard_workbook_is_refused(name, said):
    assert_refused(imported((HARD / f"{name}.xlsx").read_bytes()), said)


def test_a_formula_without_a_value_is_not_an_empty_cell():
    assert "række 3" in imported(as_workbook([["Alma", "Bo"], [1, 2], [3, "=1+1"]])).err
