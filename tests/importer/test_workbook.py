import io
import zipfile

import pytest

from tests.importer.sheets import LONGER, SHORT, as_workbook, assert_refused, imported, rolls_in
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


def test_an_ods_workbook_is_read_with_its_date_formulas_and_row_numbers():
    assert imported((HARD / "libreoffice.ods").read_bytes()).code == 0
    header, first_roll, *_ = events_in()
    assert (rolls_in(), header["meta"]["date"]) == (LONGER, "2026-05-03")
    assert list(first_roll["meta"].values()) == ["4"]


@pytest.mark.parametrize("name", ["struck-out-row", "hidden-row"])
def test_what_cannot_be_seen_in_ods_is_said(name):
    result = imported((HARD / f"{name}.ods").read_bytes())
    assert_refused(result, "streget ud eller skjult", ".xlsx")


@pytest.mark.parametrize(
    ("tag", "repeated", "said"),
    [(b"<table:table-row ", b"rows", "10.000"), (b"<table:table-cell ", b"columns", "256")],
)
def test_ods_is_measured_before_its_repeats_are_unfolded(tag, repeated, said):
    output = io.BytesIO()
    with zipfile.ZipFile(HARD / "libreoffice.ods") as source, zipfile.ZipFile(output, "w") as copy:
        for name in source.namelist():
            many = tag + b'table:number-%s-repeated="16000" ' % repeated
            copy.writestr(name, source.read(name).replace(tag, many))
    assert_refused(imported(output.getvalue()), said)
