from itertools import product
from pathlib import Path
from random import Random

import pytest

from gravhund_cli.odds.die_test import FairDie
from gravhund_cli.season.counted_games import Period, Season, SeasonGame
from gravhund_cli.season.dice import dice_of
from gravhund_cli.season.game_summary import GameResult, LogSummary
from gravhund_cli.season.player_names import Roster
from tests.support.running import ok
from tests.support.seasons import game, race, save

FACES = (1, 2, 3, 4, 5, 6)
FAIR, LOADED = [1] * 6, [1, 1, 1, 1, 1, 2.5]


def accusations(seed, games, players, weights=lambda name: FAIR):
    """Whether the die is accused, and who is, in a made-up season of races."""
    rng, entries = Random(seed), []
    for _ in range(games):
        names = rng.sample([f"p{n}" for n in range(players)], rng.randint(2, min(players, 4)))
        pips = race(len(names), lambda seat, at=names: rng.choices(FACES, weights(at[seat]))[0], 22)
        rolls = {name: bytes(pips[seat :: len(names)]) for seat, name in enumerate(names)}
        entries.append(SeasonGame(LogSummary("", True), GameResult(None, "", FACES, rolls, None)))
    (die,) = dice_of(Season(entries, [], Period(), 0, Roster([]), []))
    pointed_at = [name for name, tally in die.players.items() if tally.finding == "uneven"]
    return die.overall.finding == "uneven", pointed_at


def die_of(counts):
    """The die of a season in which each player has rolled each face so many times."""
    rolls = {
        f"p{n}": b"".join(bytes([face]) * times for face, times in zip(FACES, own, strict=True))
        for n, own in enumerate(counts)
    }
    entry = SeasonGame(LogSummary("", True), GameResult(None, "", FACES, rolls, None))
    return dice_of(Season([entry], [], Period(), 0, Roster([]), []))[0]


def thrown(rng, rolls, weights=FAIR):
    pips = rng.choices(FACES, weights, k=rolls)
    return [pips.count(face) for face in FACES]


@pytest.fixture
def quickly(monkeypatch):
    monkeypatch.setattr("gravhund_cli.season.dice._DRAWS", 0)
    monkeypatch.setattr(FairDie, "can_tell", lambda *_: True)


@pytest.mark.parametrize(("games", "players"), [(1, 2), (5, 4), (36, 12)])
@pytest.mark.slow
def test_chance_accuses_at_most_one_season_in_twenty(games, players, quickly):
    assert sum(any(accusations(seed, games, players)) for seed in range(200)) <= 0.06 * 200


@pytest.mark.slow
def test_a_loaded_die_is_found_and_no_player_is_blamed_for_it(quickly):
    found = [accusations(seed, 36, 8, lambda name: LOADED) for seed in range(60)]
    assert sum(is_accused for is_accused, _ in found) >= 0.95 * len(found)
    assert sum(bool(players) for _, players in found) <= 0.05 * len(found)


def test_one_whose_sixes_are_not_the_dies_stands_out():
    cheats = lambda name: [1, 1, 1, 1, 1, 4] if name == "p0" else FAIR  # noqa: E731
    assert accusations(0, 36, 4, cheats)[1] == ["p0"]


@pytest.mark.parametrize("players", [2, 4, 12])
@pytest.mark.slow
def test_the_rolls_that_are_said_to_be_needed_show_up_a_player(players, monkeypatch):
    rng, needed = Random(players), die_of([FAIR] * players).rolls_needed_each
    monkeypatch.setattr(FairDie, "can_tell", lambda *_: True)  # it only costs time from here
    seasons = (
        [
            thrown(rng, needed, [1, 1, 1, 1, 1, 2]),
            *(thrown(rng, needed) for _ in range(players - 1)),
        ]
        for _ in range(100)
    )
    assert sum(die_of(counts).players["p0"].finding == "uneven" for counts in seasons) >= 85


@pytest.mark.parametrize(("players", "sixes"), [(159, 400), (600, 400), (600, 30)])
def test_nothing_but_sixes_stands_out_among_any_number_of_players(players, sixes):
    die = die_of([[0, 0, 0, 0, 0, sixes], *[[10] * 6] * (players - 1)])
    assert [name for name, tally in die.players.items() if tally.finding == "uneven"] == ["p0"]


@pytest.mark.parametrize(
    ("counts", "findings"),
    [
        ([[42] * 6] * 2, ["too_few"] * 2),  # enough for the die, but not for a player
        ([[200] * 6] * 2, ["fair"] * 2),
        ([[500] * 6, [2] * 6], ["too_few"] * 2),  # there is nobody to stand out from
        ([[200] * 5 + [600]] * 2, ["too_few"] * 2),  # it may be the die
    ],
)
def test_a_player_is_fair_only_where_the_test_could_have_said_otherwise(counts, findings):
    assert [tally.finding for tally in die_of(counts).players.values()] == findings


def test_the_text_gives_the_players_own_threshold():
    for day in range(1, 5):
        save(day, game("Ida Bo", sorted(FACES * 2) * 6, fields=200, date=f"2026-09-0{day}"))
    (die,) = ok("dice klub --json").json["dice"]
    assert (die["verdict"], die["rolls_needed_each"] > 2 * die["rolls_needed"]) == ("fair", True)
    assert f"omkring {die['rolls_needed_each']} gange" in ok("dice klub").out


def test_a_small_sample_gets_the_exact_value():
    def unevenness(rolls):
        return sum(rolls.count(face) ** 2 for face in FACES)

    every_way = [unevenness(rolls) for rolls in product(FACES, repeat=6)]
    exactly = sum(each >= unevenness((6, 6, 6, 6, 1, 2)) for each in every_way) / len(every_way)
    assert FairDie(FAIR, 40_000).p_value([1, 1, 0, 0, 0, 4]) == pytest.approx(exactly, abs=0.004)


@pytest.mark.parametrize(
    ("counts", "chi_square_table"),
    [([5098, 4902], 0.05), ([1048, 1000, 952], 0.1), ([1087, 913, *[1000] * 4], 0.01)],
)
def test_a_large_sample_follows_the_published_table(counts, chi_square_table):
    assert FairDie([1] * len(counts), 0).p_value(counts) == pytest.approx(
        chi_square_table, rel=0.03
    )


def test_few_rolls_cannot_tell_and_unfinished_games_count():
    save("a", game("Ida Bo", [6, 6, 2], fields=30))
    found = ok("dice klub --json").json
    assert list(found["counts"].items()) == [*zip("123456", [0, 1, 0, 0, 0, 2], strict=True)]
    assert (found["rolls"], found["verdict"], found["passed_over"]) == (3, "too_few", [])
    assert "omkring 250 kast" in ok("dice klub").out


@pytest.mark.parametrize(
    ("pips", "said"),
    [([1, 2, 3, 4, 5, 6, 1] * 50, "Ida"), ([6] * 20, "en sekser 20 gange på 20 kast")],
)
def test_the_answer_is_a_sentence_here_and_on_the_page(pips, said):
    for first in range(0, len(pips), 50):
        save(first, game("Ida Bo", pips[first : first + 50], fields=200))
    ok("standings klub -o s.html")
    here = ok("dice klub").out
    assert said in here
    assert all("ser skæv ud" in text for text in (here, Path("s.html").read_text("utf-8")))


def test_each_die_is_held_to_its_own_sides():
    save("a", game("Ida Bo", [1, 1, 2] * 40, fields=200, die=[1, 1, 2]))
    save("b", game("Ida Bo", [10, 2, 9], fields=200, die=[10, 9, 2]))
    save("c", game("Ida Bo", [4, 4], fields=200, die=[4]))
    found = ok("dice klub --json").json
    assert list(found["counts"].items()) == [("1", 80), ("2", 41), ("4", 2), ("9", 1), ("10", 1)]
    assert [(die["sides"], die["p_value"]) for die in found["dice"]] == [
        *(([1, 1, 2], 1), ([2, 9, 10], 1), ([4], 1))
    ]
    assert "with the sides 2, 9 and 10" in ok("dice klub --lang en").out
