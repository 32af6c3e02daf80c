"""Which beats a game gives. That their facts are true is checked with the tale."""

from gravhund_cli import replay
from gravhund_cli.story import plot
from tests.support import logs


def kinds(*events, **changes):
    header = logs.header(logs.rules("- " * 20, **changes), format=2)
    return [(beat.kind, beat.step.roll) for beat in plot.beats(replay(logs.log(header, *events)))]


def test_dogs_that_never_get_out_are_told_of_and_do_not_lead():
    rolls = [logs.rolled(dog, 1) for _ in range(3) for dog in ("rød", "blå")]
    stuck = [("stuck", roll) for roll in (1, 2, 3, 4)]
    assert kinds(*rolls, start_on=[6]) == [*stuck, ("still_stuck", 5), ("still_stuck", 6)]


def test_a_quiet_spell_ends_where_something_else_happens():
    rolls = [logs.rolled(dog, 1) for _ in range(4) for dog in ("rød", "blå")]
    adopted = logs.event("adopted", format=2, rule="step_back", value=0)
    assert [roll for kind, roll in kinds(*rolls) if kind == "quiet"] == [2]
    told = kinds(*rolls[:3], adopted, *rolls[3:])
    assert [roll for kind, roll in told if kind == "quiet"] == [4]
