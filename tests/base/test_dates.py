from datetime import date

import pytest

from gravhund_cli.base.dates import parse_date


@pytest.mark.parametrize("years_ago", [-1, 0, 1, 97])
def test_a_year_of_two_digits_is_not_far_in_the_future(years_ago):
    year = date.today().year - years_ago
    assert parse_date(f"24.12.{year % 100}") == f"{year}-12-24"


def test_99_is_in_the_last_century():
    assert parse_date("24.12.99") == "1999-12-24"
