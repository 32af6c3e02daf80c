"""Random acts under random rules: each is whole or absent, undone whole, and leaves all fresh."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from gravhund_cli import GravhundError, narrate, replay
from gravhund_cli.engine.rules import QUESTIONS
from gravhund_cli.game.decisions import Move
from gravhund_cli.game.replay import with_events
from gravhund_cli.recording.claims import End
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.fields import Field, MendField
from gravhund_cli.recording.mend import Mend
from gravhund_cli.recording.plan import plan
from gravhund_cli.recording.play import (
    PLAY_ON,
    Adjust,
    Adopt,
    Agree,
    Join,
    Leave,
    Note,
    Observe,
    Skip,
)
from gravhund_cli.recording.rolls import Roll
from gravhund_cli.recording.seats import Seat
from gravhund_cli.recording.setup import SetupAnswers
from gravhund_cli.recording.undo import Redo, Undo
from gravhund_cli.recording.use import Use
from gravhund_cli.recording.write import write
from gravhund_cli.render.html.replay_page import game_page
from gravhund_cli.rulesets.loader import parse_setting
from gravhund_cli.text.confirmations import confirmation
from gravhund_cli.text.voice import Voice
from tests.support import logs
from tests.support.random_games import (
    random_own_rules,
    random_rules,
    random_seats,
    with_table_rules,
)
from tests.support.reference import header
from tests.support.running import gravhund

SEEDS = int(os.environ.get("GRAVHUND_SEEDS", "60"))
LOG = "g.jsonl"
MENDS = (Correct, Mend, Field, Agree)


def start(random):
    """Returns the true board of a new game, which the game may have yet to learn."""
    rules = random_rules(random, format_2=random.random() < 0.6)
    lanes = rules["board"]["lanes"]
    if random.random() < 0.6:
        known = random.choice([0, 0, 0.5])
        hidden = {c: [p if random.random() < known else "unknown" for p in lanes[c]] for c in lanes}
        rules["board"] = rules["board"] | {"lanes": hidden}
    if random.random() < 0.5:
        rules["own_rules"] = with_table_rules(random, rules, random_own_rules(random, rules)[:1])
    logs.write_log(header(rules, random_seats(random, rules), {}))
    return lanes


def a_roll(random, game, lanes):
    pips = random.choice(game.rules.die)
    lane = lanes.get(game.turn, [])
    field = game.dogs[game.state.turn].front + pips
    paw = lane[field - 1] if field <= len(lane) and random.random() < 0.8 else "unknown"
    return Roll((pips,), paw=paw)


def a_use(random, game):
    one, other = random.sample(list(game.dogs), 2)
    what = [
        {},
        *[{"dog": (Move(one, random.choice(["+3", "-2", "1"]), random.choice(["", "+1", "0"])),)}]
        * 3,
        {"dog": (Move(one, other), Move(other, one)), "turn": other},
        {"landed": random.randint(0, 9)},
        {"winner": one},
    ]
    player = random.choice([one, game.rolls[-1].event.player if game.rolls else other])
    return Use(random.choice(["joker", "fri", "gø"]), player=player, **random.choice(what))


def an_act(random, game, lanes):
    if random.random() < 0.5 and game.turn:
        return a_roll(random, game, lanes)
    if random.random() < 0.3 and game.turn and game.rules.table_rules:
        return a_use(random, game)
    board, dog = game.rules.board, random.choice(list(game.dogs))
    number, pips = random.randint(1, game.next_roll), random.choice(game.rules.die)
    colour, field = random.choice(board.colours), random.randint(1, board.length)
    question = random.choice(list(QUESTIONS))
    how = {"paws": random.choice([None, "stay"]), "anyway": random.random() < 0.5}
    how["retake"] = random.random() < 0.5
    settings = ["ends=all_home", "ends=first_home", "step_back=2", "finish=any_roll"]
    setting = parse_setting(random.choice(settings))
    return random.choice(
        [
            *[Correct(number, pips, **how)] * 2,
            *[Correct(number, pips, insert=True, **how)] * 2,
            Correct(number, None, remove=True, **how),
            Mend(renames=((dog, f"Navn{number}"),), **how),
            Mend(recolourings=((dog, colour),), **how),
            Mend(setup=SetupAnswers(first=dog), **how),
            Mend(setup=SetupAnswers(settings=(setting,)), **how),
            Mend(setup=SetupAnswers(head_starts=((dog, field),)), **how),
            MendField(dog, field, (colour,), from_roll=random.choice([None, number])),
            Field("alle", field, ("tom",)),
            Agree(question, random.choice(QUESTIONS[question]), from_roll=number),
            *[Observe(dog, front=game.dogs[dog].front, pieces=game.dogs[dog].pieces)] * 2,
            Observe(dog, front=field),
            Adjust(dog, front=field),
            End(winner=random.choice([None, dog])),
            End(leader=True, winner=random.choice([None, dog])),
            Skip(),
            Leave(dog),
            Join(Seat(f"Ny{number}")),
            Adopt(setting),
            PLAY_ON,
            Note("saft"),
        ]
    )


def errors_of(game):
    return sorted((f.code, f.roll or 0) for f in game.findings if f.is_error)


def all_about(game):
    rolls = [(s.roll, s.event.player, s.event.pips, s.event.paw) for s in game.rolls]
    return game.state.key, game.winner, game.names, game.rules, rolls, errors_of(game)


def check_cuts(random, before, after, game):
    """Returns how many cuts left the game as it was. The rest may only lack the claim of a win."""
    line_ends = [end for end in range(len(before), len(after) - 1) if after[end] == ord("\n")]
    inside = random.sample(range(len(before) + 1, len(after) - 1), 3)
    for end in [*inside, *(end + 1 for end in line_ends), *line_ends]:
        cut = replay(after[:end])
        if cut.log.fingerprint != game.log.fingerprint:
            assert [event.type for event in cut.log.events[len(game.log.events) :]] == ["rolled"]
            assert all_about(cut) == all_about(replay(after))
        else:
            assert "torn_tail" in [finding.code for finding in cut.findings]
    Path("cut.jsonl").write_bytes(after[: inside[0]])
    written = write("cut.jsonl", Note("videre"))
    assert Path("cut.jsonl").read_bytes().startswith(before)
    assert all_about(replay("cut.jsonl")) == all_about(written.before)


def check_nothing_is_stale(before, after):
    for code in ("wrong_winner", "observation_mismatch", "after_end", "not_in_game"):
        was, now = ([e for e in errors_of(game) if e[0] == code] for game in (before, after))
        assert len(now) <= len(was), code
    was_stopped = before.ending and before.ending.event.type == "game_ended"
    has_played_on = any(step.before.is_over and not step.after.is_over for step in before.steps)
    if not (was_stopped or has_played_on or errors_of(before)):
        assert not (after.ending and after.ending.event.type == "game_ended")


def carried_out(intent):
    with suppress(GravhundError):
        written = write(LOG, intent)
        for lang in ("da", "en"):
            assert all(confirmation(Voice(lang).about(LOG, written.after), written))
        return written if written.events else None


@pytest.mark.parametrize("seed", range(SEEDS))
def test_acts_are_whole_leave_nothing_stale_and_are_undone_one_by_one(seed):
    random = Random(seed)
    lanes = start(random)
    game, earlier = replay(LOG), []
    for _ in range(30):
        data = Path(LOG).read_bytes()
        is_undo = bool(earlier) and random.random() < 0.15
        intent = Undo() if is_undo else an_act(random, game, lanes)
        if not (written := carried_out(intent)):
            assert not is_undo
            assert Path(LOG).read_bytes() == data
            continue
        check_cuts(random, data, Path(LOG).read_bytes(), game)
        if is_undo:
            assert all_about(written.after) == earlier.pop()
        else:
            earlier.append(all_about(game))
        if isinstance(intent, MENDS):
            check_nothing_is_stale(game, written.after)
        game = written.after
    assert narrate(game, style="audit")
    assert game_page(Voice(), game, None)
    assert gravhund("verify", LOG).code == (0 if game.ok else 1)
    while earlier:
        assert all_about(carried_out(Undo()).after) == earlier.pop()
    assert carried_out(Undo()) is None


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_undoing_ends_with_an_empty_game_also_after_lines_and_stretches_were_taken_back(seed):
    random = Random(seed)
    lanes = start(random)
    for _ in range(25):
        game = replay(LOG)
        line, roll = random.choice(game.log.lines), random.randrange(game.next_roll)
        undos = [Undo(), Undo(line=line), Undo(to=roll)]
        carried_out(random.choice(undos) if random.random() < 0.2 else an_act(random, game, lanes))
    assert narrate(LOG, style="audit")
    assert game_page(Voice(), replay(LOG), None)
    for _ in range(26):
        carried_out(Undo())
    assert replay(LOG).steps == []


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_any_undos_and_as_many_redos_give_the_game_before(seed):
    random = Random(seed)
    lanes = start(random)
    for _ in range(6):
        for _ in range(4):
            carried_out(an_act(random, replay(LOG), lanes))
        before, states = replay(LOG), []
        for _ in range(random.randint(1, 4)):
            game = replay(LOG)
            line, roll = random.choice(game.log.lines), random.randrange(game.next_roll)
            if carried_out(random.choice([Undo(), Undo(), Undo(line=line), Undo(to=roll)])):
                states.append(all_about(game))
        while states:
            game, data = replay(LOG), Path(LOG).read_bytes()
            assert all_about(carried_out(Redo()).after) == states.pop()
            check_cuts(random, data, Path(LOG).read_bytes(), game)
        assert carried_out(Redo()) is None
        assert warnings_of(replay(LOG)) == warnings_of(before)
        assert undone_once(replay(LOG)) == undone_once(before)
    assert narrate(LOG, style="audit")
    assert game_page(Voice(), replay(LOG), None)


def warnings_of(game):
    """But for a dropped decision's `rewound`, which goes by the lines that stand before it."""
    found = (f for f in game.findings if f.code in ("rewound", "revised"))
    targets = ((f.code, getattr(game.log.events[f.line - 1], "target", 0)) for f in found)
    return sorted(code for code, seq in targets if game.log.events[seq].type != "decided")


def undone_once(game):
    with suppress(GravhundError):
        return all_about(with_events(game, plan(game, Undo())))
