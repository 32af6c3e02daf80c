"""A module imports only from the floors below it, and only the engine branches on a rule."""

import ast
import subprocess
import sys

import pytest

from gravhund_cli.base.files import PACKAGE
from gravhund_cli.engine.rules import SETTINGS

FLOORS = [
    ["__init__"],
    ["base"],
    ["engine"],
    ["log"],
    ["rulesets", "clauses"],
    ["game"],
    ["versions"],
    ["story", "audit", "odds"],
    ["recording", "season", "questions"],
    ["table", "importer"],
    ["text"],
    ["render"],
    ["web"],
    ["api", "cli"],
    ["__main__"],
]
FLOOR_OF = {name: floor for floor, names in enumerate(FLOORS) for name in names}
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_go_one_way():
    for path in MODULES:
        own = part_of(path)
        for package, *rest in imports(path):
            if package == "gravhund_cli" and rest[0] != own:
                part = "__init__" if rest[0] in ("LANGUAGES", "__version__") else rest[0]
                assert FLOOR_OF[part] < FLOOR_OF[own], (path, part)
            assert package != "click" or own == "cli", path
            assert package != "numpy" or own == "odds", path


def test_the_engine_is_pure():
    harmless = {
        "gravhund_cli",
        "collections",
        "dataclasses",
        "functools",
        "itertools",
        "operator",
        "typing",
        "unicodedata",
    }
    assert {
        name[0] for path in (PACKAGE / "engine").glob("*.py") for name in imports(path)
    } <= harmless


@pytest.mark.slow
def test_only_the_engine_reads_the_options_that_decide_a_roll():
    options = set(SETTINGS) - {
        "die",
        "spans",
        "start_pieces",
        "max_pieces",
        "first_player",
        "specials",  # these two are listed, to be drawn and told
        "own_rules",
    }
    for path in MODULES:
        read = {
            node.attr
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.Attribute)
        }
        assert part_of(path) == "engine" or not read & options, path


def calls(path):
    nodes = (
        node.func for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)
    )
    return {node.id for node in nodes if isinstance(node, ast.Name)}


@pytest.mark.slow
def test_only_the_engine_builds_a_state_and_only_reading_builds_a_log():
    assert {part_of(path) for path in MODULES if "State" in calls(path)} == {"engine"}
    assert {path.name for path in MODULES if "Log" in calls(path)} == {"reader.py", "replay.py"}


def test_the_table_has_no_input_or_output():
    for path in (PACKAGE / "table").glob("*.py"):
        assert not {name[0] for name in imports(path)} & {"os", "sys", "io", "pathlib"}
        assert not calls(path) & {"print", "input", "open"}


def test_no_module_is_loose():
    assert {path.stem for path in PACKAGE.glob("*.py")} == {"__init__", "__main__", "api"}


@pytest.mark.slow
def test_the_api_never_imports_click():
    script = "import sys; from gravhund_cli import *; assert 'click' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
