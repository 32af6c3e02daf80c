"""Both languages word every code, and no entry is missing or left over."""

import ast
import re
from string import Formatter
from typing import get_args

import pytest

from gravhund_cli import LANGUAGES
from gravhund_cli.base.files import CATALOGUES, PACKAGE
from gravhund_cli.base.findings import Code
from gravhund_cli.cli.main import COMMANDS
from gravhund_cli.engine.rules import HOUSE_RULES, QUESTIONS, RULE_IDS, SETTINGS
from gravhund_cli.engine.state import Change, Reason
from gravhund_cli.log.events import EVENT_CLASSES
from gravhund_cli.text.catalogue import entry, topic
from gravhund_cli.text.grammar import Grammar

TOPICS = sorted({path.stem for path in CATALOGUES.glob("*/*.toml")} - {"grammar"})


def flatten(key, value):
    if isinstance(value, dict) and not value.keys() <= {"text", "plain", "remedy", "at_table"}:
        for name, inner in value.items():
            yield from flatten(f"{key}.{name}", inner)
    else:
        yield key, value


def entries(lang):
    return {key: value for name in TOPICS for key, value in flatten(name, topic(lang, name))}


def fields(value):
    templates = (
        [value] if isinstance(value, str) else value.values() if isinstance(value, dict) else value
    )
    return [(name, form) for t in templates for _, name, form, _ in Formatter().parse(t) if name]


def source_strings():
    """Each whole text in the source."""
    for path in PACKAGE.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        parts = [part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values]
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in parts:
                yield node.value


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_every_language_has_the_danish_keys_and_values(lang):
    def shape(catalogue):
        named = {key: {name for name, _ in fields(value)} for key, value in catalogue.items()}
        return {key: key.startswith("tale.") or names for key, names in named.items()}

    assert shape(entries(lang)) == shape(entries("da"))
    for name in ("counts", "places", "coloured", "joints"):
        assert topic(lang, "grammar")[name].keys() == topic("da", "grammar")[name].keys()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_code_is_worded(lang):
    keys = [f"findings.{code}" for code in get_args(Code)]
    keys += [
        f"rules.{rule}.{part}" for rule in (*RULE_IDS, *QUESTIONS) for part in ("title", "text")
    ]
    keys += [f"settings.{key}" for key in SETTINGS]
    keys += [
        f"settings.{question}.{answer}" for question in QUESTIONS for answer in QUESTIONS[question]
    ]
    keys += [f"events.{kind}" for kind in EVENT_CLASSES]
    for manner in ("story", "brief", "instructions"):
        for kind in (*get_args(Change), *get_args(Reason)):
            owner = next((key for key, rule in HOUSE_RULES.items() if kind in rule.effects), None)
            keys.append(f"settings.{owner}.{kind}.{manner}" if owner else f"{manner}.{kind}")
    keys += [f"settings.{key}.help" for key in HOUSE_RULES]
    assert all(entry(lang, key) for key in keys)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_form_exists(lang):
    tables = topic(lang, "grammar")
    known = {
        "",
        "sentence",
        "inline",
        "words",
        "lines",
        "sentences",
        "semicolons",
        "code",
        "commands",
        *dir(Grammar),
    }
    known.update(*(tables[name] for name in ("counts", "places", "coloured", "joints")))
    used = {
        word
        for value in entries(lang).values()
        for _, form in fields(value)
        for word in form.lower().split(" ")
    }
    assert used <= known


def test_every_key_that_the_source_names_exists():
    pattern = re.compile(rf"({'|'.join(TOPICS)})(\.[a-z_]+)+")
    named = {text for text in source_strings() if pattern.fullmatch(text)}
    named -= {
        "acts.again",
        "acts.names",
        "files.because",
        "front.labels",
        "page.css",
        "page.js",
        "page.html",
        "page.labels",
        "web.labels",
        "intents.words",
        "arguments.names",
    }
    assert len(named) > 150
    assert named - entries("da").keys() == set()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_catalogue_holds_a_command(lang):
    names = "|".join(name for section in COMMANDS.values() for name in section)
    assert [
        key
        for key, value in entries(lang).items()
        if re.search(f"gravhund ({names})\\b", str(value))
    ] == []
