"""The new-game form."""

from datetime import date

import pytest

from gravhund_cli import replay
from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.recording.known_boards import known_boards
from gravhund_cli.recording.recent_games import recent_games
from gravhund_cli.rulesets.loader import shipped_rulesets
from gravhund_cli.web import forms
from gravhund_cli.web.forms import Form
from tests.support.running import ok

SECOND_ROW_EMPTY = {"name0": "Ida", "name1": "", "name2": "Bo", "name3": "Eva", "board": "example"}


def setup_from(form, like):
    """With `like`, on the folder's one board."""
    games = recent_games(".")
    return forms.setup_from(form, known_boards(games)[0] if like else None, games)


@pytest.mark.parametrize(("row", "starter"), [("0", "Ida"), ("2", "Bo"), ("3", "Eva")])
def test_the_player_in_the_marked_row_starts_also_after_an_empty_row(row, starter):
    setup = setup_from(Form(SECOND_ROW_EMPTY | {"first": row}), like=None)
    assert setup.names[setup.first] == starter


def test_on_the_same_board_a_player_keeps_a_handicap_and_the_rules_stay():
    ok("new g.jsonl --fields 9 --player Alma --player Bo --rules slaa-hjem --start-pieces Bo=3")
    setup = setup_from(Form(SECOND_ROW_EMPTY), like="g.jsonl")
    assert [player.start_pieces for player in setup.players] == [None, 3, None]
    assert [rule.name for rule in setup.rules.own_rules] == ["slå hjem"]


def test_an_empty_row_cannot_start():
    with pytest.raises(WrongUsage) as refusal:
        setup_from(Form(SECOND_ROW_EMPTY | {"first": "1"}), like=None)
    assert refusal.value.message.key == "front.nobody_starts"


def test_a_handicap_is_given_changed_or_taken_away():
    ok("new g.jsonl --fields 9 --player Ida --player Bo --head-start Ida=2 --start-pieces Bo=3")
    typed = {"head_start0": "0", "start_pieces2": "1", "head_start3": "4", "start_pieces3": "0"}
    players = setup_from(Form(SECOND_ROW_EMPTY | typed), like="g.jsonl").players
    assert [(p.head_start, p.start_pieces) for p in players] == [(None, None), (None, None), (4, 0)]


@pytest.mark.parametrize(("row", "starter"), [("0", "Alma"), ("1", "Bo")])
def test_the_form_gives_what_a_rematch_gives_whoever_starts(row, starter):
    players = "--player Alma:gul:5 --player Bo:rød:8 --head-start Alma=2 --start-pieces Bo=3"
    ok(f"new g.jsonl {players} --fields 9 --rules hurtig")
    ok("roll g.jsonl 1 --paw blå")
    ok("adopt g.jsonl step_back=2")
    ok("end g.jsonl")
    ok("record g.jsonl", stdin=f"igen\n{starter}\npause\n")
    rematch = replay(f"{date.today()}.jsonl").setup
    assert setup_from(Form({"name0": "Alma", "name1": "Bo", "first": row}), "g.jsonl") == rematch
    assert (rematch.rules.step_back, rematch.rules.board.paw("gul", 3)) == (2, "blå")


def test_own_colours_go_to_those_who_chose_them():
    typed = {"board": "own", "fields": "9", "colours": "Lilla, sort og pink", "colour0": "pink"}
    setup = setup_from(Form(SECOND_ROW_EMPTY | typed | {"colour3": "lilla"}), like=None)
    assert setup.names == {"pink": "Ida", "sort": "Bo", "lilla": "Eva"}


@pytest.mark.parametrize("ruleset", shipped_rulesets())
def test_no_ruleset_replaces_the_chosen_board(ruleset):
    ok("new g.jsonl --player Alma --player Bo --fields 17")
    rules = setup_from(Form(SECOND_ROW_EMPTY | {"rules": ruleset}), like="g.jsonl").rules
    assert rules.board == replay("g.jsonl").rules.board
