"""What programs may rely on. Things may be added to these lists, and never taken from them."""

import inspect

import click
import pytest

import gravhund_cli
from gravhund_cli.cli.main import cli
from gravhund_cli.findings import RULE_OF
from tests.support import logs
from tests.support.running import FIXTURES, gravhund, ok

SETUP = "--player --first --rules --set --board --fields --colours --like"
COMMANDS = {
    "record": f"log {SETUP}",
    "new": f"log {SETUP}",
    "roll": "log pips --player --paw --landed",
    "undo": "log --to --line",
    "correct": "log number pips --paw --landed --reason",
    "field": "log lane number paw --from-roll",
    "observe": "log player --front --pieces",
    "adjust": "log player --front --pieces --reason",
    "skip": "log --reason",
    "agree": "log question answer --from-roll --reason",
    "note": "log text",
    "end": "log --winner",
    "import": f"file log {SETUP} --sheet --dry-run --salvage",
    "demo": "",
    "status": "log",
    "verify": "paths --winner --fingerprint --rules --finished --strict --json",
    "replay": "log --to --rules --json --csv",
    "narrate": "log --style --markdown",
    "dispute": "log --roll --pips --player --front --pieces --winner --json",
    "report": "log -o --output",
    "odds": "log --seed --json",
    "rules list": "",
    "rules show": "reference --json",
    "rules diff": "one other",
    "rules explain": "question --rules",
    "rules new": "file more_logs --extends --from-log",
    "simulate": "--rules --players --games --seed --json",
    "schema": "name",
}
JSON_KEYS = {
    "verify g.jsonl": {
        "": "file ok sealed fingerprint status winner provisional rolls findings rulings",
        "findings": "code severity line roll rule message",
    },
    "replay g.jsonl": {
        "": "status winner provisional turn rolls dogs steps",
        "dogs.rød": "front hind pieces",
        "steps": "roll player pips effects reasons dogs",
        "steps.effects": "kind dog rule decided_by",
    },
    "replay g.jsonl --rules hurtig": {"what_if": "rules ending first_difference left_out ahead"},
    "dispute g.jsonl --player rød --front 2": {
        "": "roll verdict questions explanations step dogs",
        "questions": "question answer first_roll winner",
        "explanations": "kind roll dog",
    },
    "odds g.jsonl": {"": "playouts margin unfinished chances luck turning_point unknown_fields"},
    "simulate --games 9": {
        "": "rules players games unfinished mean_rolls wins margin mean_rolls_margin"
    },
}
FUNCTIONS = {
    "read": "source",
    "verify": "source winner fingerprint rules finished strict",
    "replay": "source",
    "narrate": "source style lang markdown",
    "describe": "what game lang",
}
CODES = """too_large not_json newer_format schema sequence seal_broken bad_reference
wrong_first_player out_of_turn impossible_pips paw_mismatch observation_mismatch
impossible_position ruling_conflict after_end wrong_winner fingerprint_mismatch adjusted skipped
miscounted revised unknown_field unsealed torn_tail other_rules unfinished"""


@pytest.fixture(autouse=True)
def a_log():
    events = [logs.rolled("rød", 1), logs.event("skipped", player="blå")]
    logs.write_log(logs.header(logs.rules("rød - -")), *events)


@pytest.mark.parametrize(("name", "parameters"), COMMANDS.items())
def test_commands_and_flags(name, parameters):
    command = cli
    for word in name.split():
        command = command.get_command(click.Context(command), word)
    words = [*parameters.split(), "--lang"]
    arguments = [p.name for p in command.params if isinstance(p, click.Argument)]
    assert arguments == [word for word in words if not word.startswith("-")]
    assert set(words) <= {spelling for p in command.params for spelling in p.opts}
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
    assert set(CODES.split()) <= RULE_OF.keys()


@pytest.mark.parametrize(("name", "parameters"), FUNCTIONS.items())
def test_python_functions(name, parameters):
    found = list(inspect.signature(getattr(gravhund_cli, name)).parameters)
    assert found[: len(parameters.split())] == parameters.split()


def test_python_values():
    log = gravhund_cli.read("g.jsonl")
    verdict, game = (
        gravhund_cli.verify(log, winner="Alma", rules="standard"),
        gravhund_cli.replay(log),
    )
    step = game.rolls[0]
    attributes = {
        "Log": (log, "file events lines header sealed fingerprint damage"),
        "Verdict": (
            verdict,
            "file ok sealed fingerprint status winner provisional rolls findings game",
        ),
        "Game": (
            game,
            "log header rules status winner turn provisional ok dogs rolls steps findings",
        ),
        "Step": (step, "event roll before after effects"),
        "Effect": (step.effects[0], "kind dog rule before after paw decided_by"),
        "Dog": (game.dogs["rød"], "front pieces"),
        "Finding": (game.findings[0], "code severity line roll rule"),
    }
    for name, (value, names) in attributes.items():
        assert isinstance(value, getattr(gravhund_cli, name))
        assert all(hasattr(value, attribute) for attribute in names.split())
    assert (verdict.ok, step.after.dogs["rød"], step.after.turn) == (False, (1, 0), "blå")
    assert "Søren" in gravhund_cli.describe(game.findings[0], game)
    assert gravhund_cli.narrate(game, lang="en", markdown=True).startswith("# The great")


def test_python_errors():
    for source, code, said in (("missing.jsonl", 2, "cannot be opened"), (b"junk", 1, "not_json")):
        with pytest.raises(gravhund_cli.GravhundError) as caught:
            gravhund_cli.replay(source)
        assert caught.value.exit_code == code
        assert said in gravhund_cli.describe(caught.value, lang="en")
    with pytest.raises(ValueError, match="lang"):
        gravhund_cli.narrate("g.jsonl", lang="de")
