"""The manual is true: its commands run, and print what it shows."""

import json
import random
import re
import shlex
import shutil
from pathlib import Path
from typing import get_args

import pytest

from docs.generate_commands import reference
from gravhund_cli import load_rules
from gravhund_cli.base.findings import Code
from gravhund_cli.engine.rules import RULE_IDS, SETTINGS
from gravhund_cli.log.events import EVENT_CLASSES
from tests.support.running import FIXTURES, ROOT, gravhund, ok

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ANSWER = re.compile(r"^(?:Kast \d+, .*? |\[.*?\] |Spillet er slut )?>(?: (.*))?$", re.MULTILINE)
BY_CHANCE = re.compile(r"[0-9a-f]{4}( [0-9a-f]{4}){4}|\d+,\d(?=( %)? ±)")


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def plain(text):
    """A terminal wraps lines, a fingerprint depends on the clock, and estimates on numpy."""
    return BY_CHANCE.sub("", " ".join(text.split()))


@pytest.mark.parametrize(
    "path", [p for p in PAGES if "```console" in p.read_text("utf-8")], ids=lambda p: p.name
)
@pytest.mark.slow
def test_the_commands_shown_run_and_print_what_is_shown(path):
    """`cat` shows a file for the reader to make, and `…` stands for output left out."""
    sessions = "".join(blocks(path.read_text("utf-8"), "console"))
    for typed, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", sessions, re.MULTILINE):
        program, *arguments = shlex.split(typed)
        if program == "cat":
            Path(arguments[0]).write_text(shown, "utf-8")
            continue
        assert program == "gravhund"
        result = gravhund(
            *arguments, stdin="".join(f"{answer}\n" for answer in ANSWER.findall(shown))
        )
        assert result.code == 0, result.err
        excerpts = (re.escape(plain(part)) for part in re.split(r"^…$", shown, flags=re.MULTILINE))
        assert re.search(".*".join(excerpts), plain(result.out + result.err)), typed


def test_the_command_reference_is_fresh():
    assert page("commands.md") == reference(), "run: python docs/generate_commands.py"


def test_ci_runs_the_readmes_test_command():
    (command,) = [line for line in PAGES[0].read_text("utf-8").splitlines() if "bin/pytest" in line]
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!https:)([^)#]+)", path.read_text("utf-8")):
        assert (path.parent / target).exists(), target


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("log-format.md", [*get_args(Code), *EVENT_CLASSES]),
        ("rules.md", RULE_IDS),
        ("rulesets.md", SETTINGS),
    ],
)
def test_every_code_and_key_is_documented(name, words):
    assert [word for word in words if not re.search(rf"`{word}`|\b{word}:", page(name))] == []


def test_the_recipe_for_checking_a_seal_works(capsys):
    whole = (FIXTURES / "format-1" / "every-event.jsonl").read_bytes()
    Path("spil.jsonl").write_bytes(b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n\r\n"))
    exec(*blocks(page("log-format.md"), "python"))
    assert capsys.readouterr().out.strip() == ok("verify spil.jsonl --json").json["fingerprint"]


def test_the_log_shown_is_valid():
    Path("g.jsonl").write_text(*blocks(page("log-format.md"), "json"), "utf-8")
    assert json.loads(ok("verify g.jsonl --json").out)["rolls"] == 2


def test_the_python_example_works(capsys):
    shutil.copy(FIXTURES / "demo.jsonl", "spil.jsonl")
    exec(blocks(page("scripting.md"), "python")[0])
    assert "has won" in capsys.readouterr().out


def test_the_python_example_records_a_game_and_prints_the_standings(capsys):
    random.seed(1)
    exec(blocks(page("scripting.md"), "python")[1])
    winner, loser = ("Alma", "Søren")[
        :: 1 if ok("verify nyt.jsonl --json").json["winner"] == "rød" else -1
    ]
    assert capsys.readouterr().out == f"{winner}: 1 of 1\n{loser}: 0 of 1\n"


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(r"`([a-z_]+/[\w/.]*)`", page("architecture.md"))
    folders = [ROOT, ROOT / "gravhund_cli", *(ROOT / "gravhund_cli").glob("**/")]
    missing = {name for name in named if not any((f / name).exists() for f in folders)}
    assert missing == {"_data/"}  # only the wheel has it


def test_the_own_rules_in_the_table_are_valid_and_as_shipped():
    rows = re.findall(r"^\|.*\| `(\{.*\})` \| `(\{.*\})` \| `?([\w-]*)", page("rulesets.md"), re.M)
    assert len(rows) == 9
    for when, then, shipped in rows:
        setting = f"own_rules={{name: x, when: {when}, then: {then}}}"
        [rule] = load_rules("standard", setting).own_rules
        if shipped:
            [theirs] = load_rules(shipped).own_rules
            assert (rule.when, rule.then) == (theirs.when, theirs.then)
