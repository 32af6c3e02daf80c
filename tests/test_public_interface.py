"""What the manual shows, and programs may therefore rely on."""

import inspect
from pathlib import Path
from typing import get_args

import click
import pytest

import gravhund_cli
from gravhund_cli.base.findings import Code
from gravhund_cli.cli.main import cli
from tests.support import logs
from tests.support.running import FIXTURES, gravhund, ok

SETUP = (
    "--player --first --rules --set --board --fields --colours --like --head-start --start-pieces"
)
COMMANDS = {
    "record": f"log {SETUP} --json",
    "new": f"log {SETUP} --date --json",
    "roll": "log pips --player --paw --landed --json",
    "undo": "log --to --line --json",
    "correct": "log number pips --paw --landed --reason --insert --remove --paws --anyway --json"
    " --retake",
    "mend": f"log --rename --colour {SETUP} --date --paws --anyway --reason --json --dry-run"
    " --finished --retake",
    "redo": "log --json",
    "discard": "logs --restore --keep",
    "leave": "log player --reason --json",
    "join": "log seat --after --head-start --start-pieces --reason --json",
    "adopt": "log setting --reason --json",
    "field": "log lane number paw --from-roll --json",
    "observe": "log player --front --pieces --json",
    "adjust": "log player --front --pieces --reason --json",
    "skip": "log --player --reason --json",
    "agree": "log question answer --from-roll --reason --json",
    "note": "log text --json",
    "end": "log --winner --leader --json",
    "use": "log rule --player --dog --turn --winner --landed --reason --json",
    "import": f"file log {SETUP} --sheet --dry-run --salvage --all --layout --date"
    " --update --as-new --json --colour --finished --anyway",
    "diff": "one other --json",
    "sheet": f"file {SETUP}",
    "serve": "folder --port --lan --address --new-key --no-browser",
    "demo": "",
    "status": "log --json",
    "verify": "paths --winner --fingerprint --rules --finished --strict --json --manifest",
    "standings": "paths --since --until --json --csv -o --output --without --two-players",
    "dice": "paths --since --until --json",
    "manifest": "paths -o --output --json --anyway",
    "replay": "log --to --rules --set --board --json --csv",
    "narrate": "log --style --markdown",
    "dispute": "log --roll --pips --dog --player --front --pieces --winner --all --json",
    "ask": "words --player --json",
    "report": "log -o --output",
    "odds": "log --seed --json",
    "rules list": "",
    "rules show": "reference --json",
    "rules diff": "one other",
    "rules explain": "question --rules --json",
    "rules new": "file more_logs --extends --whole --from-log",
    "simulate": "--rules --set --board --players --games --head-start --start-pieces --balance"
    " --seed --json",
    "schema": "name",
}
JSON_KEYS = {
    "verify g.jsonl": {
        "": "file ok sealed fingerprint status winner places provisional decided rolls findings"
        " rulings",
        "players": "name colour",
        "findings": "code severity line roll rule message",
    },
    "replay g.jsonl": {
        "": "status winner places provisional decided turn rolls dogs steps",
        "dogs.rød": "front hind pieces",
        "steps": "roll player pips effects reasons dogs",
        "steps.effects": "kind dog rule decided_by",
    },
    "replay g.jsonl --rules hurtig": {
        "what_if": "rules ending first_difference left_out ahead other_board chances margin"
    },
    "replay . --rules hurtig": {
        "": "games players passed_over",
        "games": "file date rules real_winner ending winner chances margin first_difference"
        " other_board",
        "players": "name real_wins wins expected_wins margin",
    },
    "dispute g.jsonl --player rød --front 2": {
        "": "roll verdict questions explanations step dogs rolls_searched questions_untried",
        "questions": "question answer first_roll winner",
        "explanations": "kind roll dog",
    },
    "replay ./g.jsonl": {"": "players date", "players": "name colour"},
    "status g.jsonl": {
        "": "file ok fingerprint status winner players date rolls findings turn dogs"
    },
    "roll g.jsonl 2": {"": "ok fingerprint turn dogs written steps"},
    "diff g.jsonl g.jsonl": {
        "": "relation first_roll shared_events certain a b",
        "a": "file ok fingerprint status winner players date rolls roll",
    },
    "mend g.jsonl --date 2026-12-24 --dry-run": {"": "file written outcome changes"},
    "manifest g.jsonl -o m.txt": {"": "file logs fingerprint"},
    "standings won.jsonl g.jsonl": {
        "": "games players records margin provisional passed_over outside_period near_misses"
        " marked lookalikes without age_gaps hidden_folders",
        "players": "name rank games wins share expected_wins margin places longest_streak",
        "players.head_to_head.Søren": "games ahead behind",
        "records.closest_finish": "size name rival file date equalled",
        "passed_over": "file why other message",
    },
    "dice g.jsonl": {
        "": "rolls counts p_value verdict stand_out dice passed_over",
        "dice": "sides rolls counts p_value verdict rolls_needed rolls_needed_each",
        "dice.players": "name rolls counts p_value verdict",
    },
    "ask g.jsonl hvem fører": {"": "topic player message"},
    "rules explain bone": {"": "answered matches"},
    "odds g.jsonl": {
        "": "playouts margin unfinished chances now luck turning_point unknown_fields"
    },
    "simulate --games 9": {
        "": "rules players games unfinished mean_rolls wins margin mean_rolls_margin head_starts"
        " start_pieces"
    },
}
FUNCTIONS = {
    "read": "source",
    "verify": "source winner fingerprint rules finished strict",
    "replay": "source rules",
    "simulate": "rules players games head_starts start_pieces seed",
    "narrate": "source style lang markdown",
    "describe": "what game lang",
    "load_rules": "rules settings",
    "create": "path players rules first date board",
    "roll": "log pips player paw",
    "undo": "log to",
    "dispute": "source roll pips player front pieces winner dogs",
    "ask": "source question player lang",
    "chances": "source seed",
    "standings": "paths since until lang without",
}
CODES = """too_large not_json newer_format schema sequence seal_broken bad_reference
wrong_first_player out_of_turn impossible_pips paw_mismatch observation_mismatch
impossible_position ruling_conflict after_end wrong_winner fingerprint_mismatch adjusted skipped
miscounted revised unknown_field unsealed torn_tail other_rules unfinished left joined
rules_changed not_in_game impossible_rule rewound manifest_mismatch"""


@pytest.fixture(autouse=True)
def a_log():
    events = [logs.rolled("rød", 1), logs.event("skipped", player="blå")]
    logs.write_log(logs.header(logs.rules("rød - -")), *events)
    logs.write_log(logs.header(logs.rules("-")), logs.rolled("rød", 4), path="won.jsonl")


@pytest.mark.parametrize(("name", "parameters"), COMMANDS.items())
def test_commands_and_flags(name, parameters):
    command = cli
    for word in name.split():
        command = command.get_command(click.Context(command), word)
    flags = {word for word in (*parameters.split(), "--lang") if word.startswith("-")}
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    assert len(arguments) == len(parameters.split()) + 1 - len(flags)
    assert flags <= {spelling for p in command.params for spelling in p.opts}
    assert f"  gravhund {name}" in ok(f"{name} --help").out


@pytest.mark.parametrize(
    ("code", "arguments"),
    [
        (0, ["status", "g.jsonl"]),
        (1, ["status", FIXTURES / "cases" / "out-of-turn.jsonl"]),
        (1, ["odds", FIXTURES / "cases" / "edited-roll.jsonl"]),
        (2, ["status", "missing.jsonl"]),
        (2, ["status", "."]),
        (2, ["status", "--no-such-flag"]),
        (3, ["roll", "g.jsonl", "7"]),
    ],
)
def test_exit_codes(code, arguments):
    assert gravhund(*arguments).code == code


@pytest.mark.parametrize(("command", "expected"), JSON_KEYS.items())
def test_json_keys(command, expected):
    result = ok(f"{command} --json")
    assert result.out.count("\n") == 1
    for path, keys in expected.items():
        found = result.json
        for key in filter(None, path.split(".")):
            found = found[key][0] if isinstance(found[key], list) else found[key]
        assert set(keys.split()) <= found.keys()


def test_finding_codes():
    assert set(CODES.split()) <= set(get_args(Code))


@pytest.mark.parametrize(("name", "parameters"), FUNCTIONS.items())
def test_python_functions(name, parameters):
    found = list(inspect.signature(getattr(gravhund_cli, name)).parameters)
    assert found[: len(parameters.split())] == parameters.split()


def attributes(value, kind, names):
    assert isinstance(value, getattr(gravhund_cli, kind))
    return [getattr(value, name) for name in names.split()]


def test_python_values():
    """Red rolls 1 onto its own colour and loses its piece. Blue is skipped."""
    log = gravhund_cli.read("g.jsonl")
    game, fingerprint = gravhund_cli.replay(log), log.events[-1].hash[:20]
    assert attributes(log, "Log", "file lines header sealed fingerprint damage") == [
        *("g.jsonl", [1, 2, 3], log.events[0], True, fingerprint, None)
    ]
    assert [event.type for event in log.events] == ["game_started", "rolled", "skipped"]
    assert (log.header.format, log.header.first, log.header.players[1].name) == (1, "rød", "Søren")
    assert attributes(game, "Game", "log header status winner turn provisional ok dogs") == [
        *(log, log.header, "in_progress", None, "rød", False, True, {"rød": (1, 0), "blå": (0, 1)})
    ]
    assert attributes(game.rules, "Rules", "name max_pieces") == ["prøve", 7]
    assert [step.event for step in game.steps] == log.events[1:]
    (step,), (finding,) = game.rolls, game.findings
    assert attributes(step, "Step", "event roll") == [log.events[1], 1]
    assert [(state.dogs, state.turn, state.winner) for state in (step.before, step.after)] == [
        ({"rød": (0, 1), "blå": (0, 1)}, "rød", None),
        (game.dogs, "blå", None),
    ]
    assert (game.hind(game.dogs["rød"]), game.hind(game.dogs["blå"])) == (0, -2)
    assert attributes(step.effects[1], "Effect", "kind dog rule before after paw decided_by") == [
        *("shrank", "rød", "shorten", (1, 1), (1, 0), "rød", ("last_piece",))
    ]
    assert attributes(game.dogs["rød"], "Dog", "front pieces") == [1, 0]
    assert attributes(finding, "Finding", "code severity line roll rule") == [
        *("skipped", "warning", 3, None, "turn_order")
    ]
    verdict = gravhund_cli.verify(log, winner="Alma", rules="standard")
    names = "file ok sealed fingerprint status winner provisional rolls"
    assert attributes(verdict, "Verdict", names) == [
        *("g.jsonl", False, True, fingerprint, "in_progress", None, False, 1)
    ]
    assert [found.code for found in verdict.findings] == ["skipped", "wrong_winner"]
    assert verdict.game.dogs == game.dogs
    assert "Søren" in gravhund_cli.describe(finding, game)
    assert gravhund_cli.narrate(game, lang="en", markdown=True).startswith("# The great")


def test_verify_takes_a_game_and_rules():
    game = gravhund_cli.replay("g.jsonl")
    assert gravhund_cli.verify(game, rules=game.rules).ok
    other = gravhund_cli.replay(FIXTURES / "games" / "hurtig.jsonl").rules
    assert gravhund_cli.verify(game, rules=other).findings[0].code == "other_rules"


def test_findings_can_be_kept_in_a_set():
    twice = [gravhund_cli.verify("g.jsonl", winner="Bo").findings for _ in range(2)]
    assert len({*twice[0], *twice[1]}) == 2


def test_dir_shows_the_api():
    assert {*FUNCTIONS, "Game", "GravhundError", "LANGUAGES"} <= set(dir(gravhund_cli))


def test_a_damaged_log_has_a_header_only_if_its_first_line_is_whole():
    assert gravhund_cli.read(logs.log(logs.header()) + b"junk\n").header.first == "rød"
    with pytest.raises(gravhund_cli.GravhundError, match="not_json"):
        _ = gravhund_cli.read(b"junk").header


@pytest.mark.parametrize(
    ("source", "rules", "code", "said"),
    [
        ("missing.jsonl", None, "cannot_open", "missing.jsonl"),
        ("g.jsonl", "hurtg", "wrong_usage", "hurtg"),
        ("g.jsonl", "r.yaml", "invalid_ruleset", "r.yaml"),
        ("g.jsonl", "junk.jsonl", "damaged_log", "junk.jsonl"),
    ],
)
def test_an_error_has_a_code_and_is_a_sentence(source, rules, code, said):
    Path("r.yaml").write_text("finish: 7")
    Path("junk.jsonl").write_text('{"seq"')
    with pytest.raises(gravhund_cli.GravhundError) as caught:
        gravhund_cli.verify(source, rules=rules)
    assert caught.value.code == code
    assert said in str(caught.value)


def test_python_errors():
    for source, code, said in (("missing.jsonl", 2, "cannot be opened"), (b"junk", 1, "not_json")):
        with pytest.raises(gravhund_cli.GravhundError) as caught:
            gravhund_cli.replay(source)
        assert caught.value.exit_code == code
        assert said in gravhund_cli.describe(caught.value, lang="en")
    with pytest.raises(ValueError, match="lang"):
        gravhund_cli.narrate("g.jsonl", lang="de")
