"""What holds under every ruleset."""

from hypothesis import given

from gravhund_cli import replay
from gravhund_cli.engine.rules import RULE_IDS
from tests.support import logs
from tests.support.random_games import games


@given(games)
def test_the_engine_agrees_with_the_reference(reference):
    game = replay(reference.log())
    assert (game.dogs, game.winner) == (reference.dogs, reference.winner)
    assert (game.status, list(game.places)) == (reference.status, reference.places)
    assert game.turn == (None if reference.over else reference.turn)
    assert not game.findings


@given(games)
def test_pieces_stay_within_their_bounds(reference):
    rules = reference.rules
    keeps_one = rules["readings"]["last_piece"] == "keep" and rules["start_pieces"] > 0
    for step in replay(reference.log()).rolls:
        for dog in step.after.dogs.values():
            assert keeps_one <= dog.pieces <= rules["max_pieces"]
            assert dog.front >= 0


@given(games)
def test_only_a_dogs_own_roll_brings_it_home(reference):
    home = set()
    for step in replay(reference.log()).rolls:
        assert step.event.player not in home
        assert all(step.after.dogs[colour] == step.before.dogs[colour] for colour in home)
        hinds = {c: dog.front - step.rules.span(dog.pieces) for c, dog in step.after.dogs.items()}
        was, home = home, {colour for colour, hind in hinds.items() if hind > reference.line}
        assert home - was <= {step.event.player}
        assert step.before.winner in (None, step.after.winner)
        assert step.after.winner in (None, *home)
        if reference.rule("ends") != "end_of_round":
            assert bool(home) == bool(step.after.winner)
    assert home == set(reference.places)


@given(games)
def test_a_chain_of_step_backs_is_no_longer_than_the_way_home(reference):
    for step in replay(reference.log()).rolls:
        links = [effect for effect in step.effects if effect.kind == "stepped_back"]
        assert all(link.after.front < link.before.front for link in links)
        assert len(links) <= step.event.pips + sum(dog.front for dog in step.before.dogs.values())
        assert {effect.rule for effect in step.effects} <= set(RULE_IDS)


@given(games)
def test_roll_then_undo_gives_the_earlier_position(reference):
    events = reference.events()
    undone = replay(logs.log(*events, logs.event("voided", target=len(events) - 1)))
    assert undone.state == replay(logs.log(*events[:-1])).state
    got_home = ["rewound"] if events[-1]["player"] in reference.home else []
    assert [finding.code for finding in undone.findings] == got_home
