import pytest

from tests.season.club import table
from tests.support.running import gravhund
from tests.support.seasons import game, save


def test_the_command_for_a_misspelt_name_works(season):
    (mend,) = [c for c in gravhund("standings", "klub").commands() if c[0] == "mend"]
    assert gravhund(*mend).code == 0
    found, players = table()
    assert (players["Freja"]["wins"], found["near_misses"]) == (4, [])


@pytest.mark.parametrize(
    ("one", "other", "is_near"),
    [
        *(("Søren", "Soeren", True), ("Freja", "Ferja", True), ("Frederikke", "Fredrike", True)),
        *(("Bo", "Jo", False), ("Spiller1", "Spiller2", False), ("Alma", "Ella", False)),
    ],
)
def test_which_names_are_near_misses(one, other, is_near):
    save("a", game(f"{one} Xerxes", [6]))
    save("b", game(f"{other} Xerxes", [6]))
    assert bool(table()[0]["near_misses"]) == is_near
    save("c", game(f"{one} {other}", [6]))
    assert not table()[0]["near_misses"]
