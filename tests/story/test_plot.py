"""What a tale chooses to tell, in games that are worked out from the rules."""

from gravhund_cli import replay
from gravhund_cli.story import endings, highlights
from gravhund_cli.story.scenes import Scenes
from tests.support import logs


def played(pips, track="- " * 20, **changes):
    header = logs.header(logs.rules(track, **changes), format=2)
    rolls = [logs.rolled(logs.COLOURS[turn % 2], n) for turn, n in enumerate(pips)]
    return replay(logs.log(header, *rolls))


def told(game):
    return [(beat.kind, beat.step.roll) for scene in Scenes(game).told for beat in scene]


def test_a_long_wait_in_the_doghouse_is_told_and_nobody_leads_before_a_dog_is_out():
    game = played([1] * 8 + [6, 1], start_on=[6])
    assert told(game) == [("stuck", 1), ("out_at_last", 9), ("leads", 9), ("still_stuck", 10)]


def test_a_winner_who_trailed_in_the_middle_of_a_round_has_not_led_all_the_way():
    # Blue is six behind after the first roll, level after the second, and then draws away.
    game = played([6, 6, 1, 6, 1, 6, 1, 6])
    assert highlights.comeback(game.steps, "blå").size == 6
    assert endings.kind_of_win(game, Scenes(game), "blå").kind == "far_ahead"


def test_a_winner_who_never_trailed_has():
    game = played([6, 1, 6, 1, 6, 1, 6])
    assert endings.kind_of_win(game, Scenes(game), "rød").kind == "walkover"


def test_the_lead_is_told_once_while_it_does_not_change():
    kinds = [kind for kind, _ in told(played([3, 1] * 6))]
    assert kinds.count("leads") == 1
    assert "overtakes" not in kinds
