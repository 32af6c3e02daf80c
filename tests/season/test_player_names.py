import pytest

from tests.season.club import table
from tests.support.running import gravhund, ok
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
        *(("Alex", "Alexander", True), ("Alexander", "alex", True), ("Bo", "Bo_Hansen", True)),
        *(("Bo", "Bodil", False), ("Spiller1", "Spiller12", False)),
    ],
)
def test_which_names_are_near_misses(one, other, is_near):
    save("a", game(f"{one} Xerxes", [6]))
    save("b", game(f"{other} Xerxes", [6]))
    assert bool(table()[0]["near_misses"]) == is_near
    save("c", game(f"{one} {other}", [6]))
    assert not table()[0]["near_misses"]


@pytest.mark.parametrize("command", ["standings", "dice", "verify"])
def test_a_near_miss_comes_with_its_games_and_one_command(command):
    for n, name in enumerate(["Freja", "Freja", "Freja", "Frejja", "FREJJA"]):
        save(n, game(f"{name} Bo", [6], date=f"2026-09-0{n + 1}"))
    result = ok(f"{command} klub")
    (said,) = [line for line in result.out.splitlines() if "ligner" in line]
    assert [n for n in range(5) if f"{n}.jsonl" in said] == [3, 4]
    assert result.commands() == [["mend", "klub", "--rename", "Frejja=Freja"]]


def aged(age, date):
    events = game("Ida Bo", [6], date=date)
    events[0]["players"][0]["age"] = age
    return events


@pytest.mark.parametrize(
    ("age", "year", "is_far"),
    [(6, 2026, False), (9, 2026, True), (9, 2030, False), (5, 2030, False), (9, 2022, True)],
)
def test_two_ages_are_far_apart_unless_the_years_between_explain_them(age, year, is_far):
    save("a", aged(5, "2026-01-01"))
    save("b", aged(5, "2026-01-02"))
    other = save("c", aged(age, f"{year}-09-01"))
    gaps = [{"name": "Ida", "ages": [5, age], "files": [str(other)]}]
    assert table()[0]["age_gaps"] == (gaps if is_far else [])


def test_the_command_for_two_ages_parts_the_players_for_good():
    for n, age in enumerate([5, 5, 5, 9, 10]):
        save(n, aged(age, f"2026-09-0{n + 1}"))
    (mend,) = ok("standings klub").commands()
    assert gravhund(*mend).code == 0
    found, players = table()
    assert (players["Ida"]["games"], players["Ida 9"]["games"]) == (3, 2)
    assert found["age_gaps"] == found["near_misses"] == []
