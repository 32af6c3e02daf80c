"""A question at the table is answered, and never taken for a command or a name."""

import pytest

from tests.support.facts import has_line
from tests.support.logs import rolled
from tests.support.running import events_in, ok
from tests.table.support import SETUP, at_the_prompt, typed

TRACK = "- " * 12


@pytest.mark.parametrize(
    "question",
    [
        *("hvem kommer", "hvem er med", "og hvem kommer efter Alma", "hvem vil være med"),
        *("hvem begyndte", "hvem går", "tror du Åse kommer", "Åse kommer?", "jeg er med"),
        *("vinder Alma?", "vinder Alma ?", "vinder jeg", "Søren går?", "Søren er gul?"),
        *("Alma står 7?", "Alma slog 4?", "4?", "spring over?", "opgiv?", "fortryd?", "stop?"),
        *("Alma hedder hvad", "der er 18 felter?", "who joins", "is Alma is red"),
    ],
)
def test_a_question_writes_nothing_and_the_next_roll_counts(question):
    assert "forstår vi ikke" not in at_the_prompt(TRACK, "1", question, "2")
    assert events_in()[1:] == [rolled("rød", 1), rolled("blå", 2)]


def test_i_is_asked_about_only_where_it_matters():
    said = at_the_prompt(TRACK, "4", "hvor langt mangler jeg", "alma", "er det min tur")
    assert said.count("Hvem spørger: Alma eller Søren?") == 1
    assert "mangler 11 felter" in said
    assert "Det er Sørens tur." in said
    assert "Hvem spørger" not in at_the_prompt(TRACK, "Søren går", "hvor langt mangler jeg")


def test_a_question_leaves_the_tables_own_open():
    said = at_the_prompt("? - - -", "1", "hvis tur er det?", "gul")
    assert "Det er Almas tur." in said
    assert events_in()[1:] == [rolled("rød", 1, paw="gul")]


def test_a_question_in_the_set_up_names_no_players():
    typed("hvad skal jeg skrive, mor?", *SETUP)
    assert [player["name"] for player in events_in()[0]["players"]] == ["Alma", "Bo"]


def test_an_agreed_question_is_not_called_open():
    asked = "tæller feltet når man bakker"
    at_the_prompt(TRACK, "1", "aftal bakkefelt tæller")
    for said in (
        typed(asked),
        typed(f"regel {asked}"),
        ok(f"rules explain {asked} --rules g.jsonl").out,
    ):
        assert has_line(said, "har aftalt", "bakker", "tæller med")
        assert "Reglerne i æsken" not in said


def test_the_tale_is_told():
    said = at_the_prompt(TRACK, "4 3 5", "historie")
    assert ok("narrate g.jsonl --style tale").out in said
