"""Each thing that the published rules decide, with the expected values worked out from them."""

import pytest

from gravhund_cli import replay
from gravhund_cli.engine import play
from gravhund_cli.rulesets.loader import load_rules
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import gravhund, ok

FOUR = ("rød", "blå", "grøn", "gul")


def played(track, *rolls, seats=("rød", "blå"), **changes):
    """The players roll in turn."""
    turns = [rolled(seats[index % len(seats)], pips) for index, pips in enumerate(rolls)]
    return replay(logs.log(header(rules(track, **changes), seats), *turns))


def hind(game, colour):
    return play.hind(game.rules, game.dogs[colour])


@pytest.mark.parametrize(("players", "code"), [(1, 2), (2, 0), (3, 0), (4, 0), (5, 2)])
def test_two_to_four_can_play(players, code):
    flags = [f"--player={name}" for name in "ABCDE"[:players]]
    assert gravhund("new", "g.jsonl", "--board=standard", *flags).code == code


def test_a_dog_starts_with_one_of_its_seven_pieces():
    standard = load_rules("standard")
    assert (standard.start_pieces, standard.max_pieces) == (1, 7)


def test_front_paws_start_on_the_bone_with_the_rest_behind():
    game = played("- - -")
    assert (game.dogs["rød"].front, hind(game, "rød")) == (0, -2)


def test_the_youngest_starts():
    ok("new g.jsonl --board standard --player Far::40 --player Alma::5 --player Bo::8")
    assert replay("g.jsonl").turn == "blå"


def test_the_turn_goes_clockwise_and_comes_round():
    turns = [played("- " * 9, *[1] * rolls, seats=FOUR).turn for rolls in range(5)]
    assert turns == ["rød", "blå", "grøn", "gul", "rød"]


@pytest.mark.parametrize("pips", range(1, 7))
def test_a_dog_moves_as_far_as_the_die_shows(pips):
    assert played("- " * 9, pips).dogs["rød"].front == pips


def test_the_field_acts_before_the_next_player_moves():
    # Blue needs 4 to get a dog of 1 piece home, and 5 once red has lengthened it.
    assert played("blå", 1, 4).winner is None
    assert played("-", 1, 4).winner == "blå"


def test_only_the_field_under_the_front_paws_counts():
    game = played("blå blå - blå", 3)
    assert hind(game, "rød") == 1
    assert game.dogs["blå"].pieces == 1


def test_a_paw_print_lengthens_the_dog_of_that_colour_and_no_other():
    game = played("grøn - -", 1, seats=FOUR)
    assert [dog.pieces for dog in game.dogs.values()] == [1, 1, 2, 1]


def test_lengthening_leaves_the_front_paws_at_the_bone():
    game = played("- rød - - - -", 4, 2)
    assert (game.dogs["rød"].front, hind(game, "rød")) == (4, 1)


def test_the_seventh_piece_is_added_and_the_next_hit_costs_a_field():
    track = "rød rød - - - - - - - -"
    assert played(track, 5, 1, start_pieces=6).dogs["rød"] == (5, 7)
    assert played(track, 5, 1, 1, 1, start_pieces=6).dogs["rød"] == (5, 7)


def test_a_dogs_own_colour_takes_one_piece():
    game = played("- rød - -", 2, start_pieces=3)
    assert (game.dogs["rød"], hind(game, "rød")) == ((2, 2), -1)


def test_a_dog_at_full_length_is_shortened_by_its_own_colour():
    assert played("rød -", 1, start_pieces=7).dogs["rød"] == (1, 6)


def test_a_blank_field_does_nothing():
    assert played("rød - blå", 2).dogs == {"rød": (2, 1), "blå": (0, 1)}


def test_front_paws_over_the_line_do_not_win():
    game = played("- - - -", 6)
    assert (hind(game, "rød"), game.winner) == (4, None)


def test_pips_left_over_carry_the_hind_paws_across():
    game = played("- - - -", 3, 1, 4)  # one pip to the last field, three for the rest
    assert (hind(game, "rød"), game.winner) == (5, "rød")


def test_the_first_hind_paws_win_though_another_nose_is_ahead():
    game = played("rød - -", 5, 1, 1, 5)
    assert game.dogs == {"rød": (6, 2), "blå": (6, 1)}
    assert game.winner == "blå"


def test_nobody_rolls_once_a_dog_is_home():
    game = played("-", 4, 6)
    assert (game.winner, game.dogs["blå"].front, len(game.rolls)) == ("rød", 0, 1)


def test_a_piece_taken_off_goes_to_nobody_else():
    assert played("rød - -", 1).dogs == {"rød": (1, 0), "blå": (0, 1)}


def test_dogs_do_not_block_each_other():
    game = played("- grøn - - - -", 2, 2, seats=FOUR)
    assert [game.dogs[colour] for colour in FOUR[:3]] == [(2, 1), (2, 1), (0, 3)]


def test_an_agreed_reading_holds_for_the_rest_of_the_game():
    keep = event("ruled", question="last_piece", answer="keep", since=1)
    other = event("ruled", question="last_piece", answer="remove", since=3)
    game = replay(
        logs.log(header(rules("rød blå -")), keep, rolled("rød", 1), other, rolled("blå", 2))
    )
    assert game.dogs == {"rød": (1, 1), "blå": (2, 1)}


@pytest.mark.parametrize(
    ("changes", "track", "rolls", "dogs"),
    [
        ({"who_grows": "lander"}, "blå -", [1], [(1, 2), (0, 1)]),
        ({"absent_colour": "lander"}, "gul -", [1], [(1, 2), (0, 1)]),
        ({"absent_colour": "next_player", "who_grows": "lander"}, "gul -", [1], [(1, 1), (0, 2)]),
        ({"past_line": "safe"}, "rød - -", [4, 1], [(4, 1), (1, 1)]),
        ({"past_line": "safe"}, "rød - -", [3, 1], [(3, 2), (1, 1)]),
        ({"max_pieces": 1, "step_back": 3}, "rød - -", [2, 1], [(0, 1), (1, 1)]),
        ({"max_pieces": 1, "step_back": 0}, "rød - -", [2, 1], [(2, 1), (1, 1)]),
        (
            {"start_pieces": 0, "nothing_to_remove": "step_forward"},
            "rød blå",
            [1],
            [(2, 0), (0, 0)],
        ),
        ({"finish": "exact"}, "-", [5], [(0, 1), (0, 1)]),
    ],
)
def test_house_rules_and_readings(changes, track, rolls, dogs):
    assert list(played(track, *rolls, **changes).dogs.values()) == dogs


def test_an_overshoot_still_gives_another_roll():
    assert played("-", 6, finish="exact", roll_again_on=[6]).turn == "rød"


def test_spans_decide_where_the_hind_paws_are():
    assert hind(played("- " * 9, 6, spans=[2, 4, 4, 5, 6, 7, 8, 9]), "rød") == 2


def test_a_chain_of_hundreds_of_links_ends():
    # Each dog stands on the other's colour all the way home.
    lanes = {"rød": ["blå"] * 200, "blå": ["rød"] * 200}
    board = {"colours": ["rød", "blå"], "lanes": lanes}
    ruleset = rules(board=board, max_pieces=1, step_back_field="applies")
    places = [event("adjusted", player=colour, front=199) for colour in lanes]
    game = replay(logs.log(header(ruleset), *places, rolled("rød", 1)))
    assert game.dogs == {"rød": (2, 1), "blå": (0, 1)}
    assert sum(effect.kind == "stepped_back" for effect in game.rolls[0].effects) == 199 + 198
