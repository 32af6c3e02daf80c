"""That an action's declaration is whole, and gives a command, a phrase and a form."""

import inspect
import re
import shlex
from pathlib import Path

import pytest

from gravhund_cli import LANGUAGES
from gravhund_cli.recording.action import Action
from gravhund_cli.recording.actions import ACTIONS, OFFERS
from gravhund_cli.recording.amendment import Amendment
from gravhund_cli.text.catalogue import entry
from gravhund_cli.web.actions import ACTIONS as FORMS
from tests.support.running import gravhund, ok

OFFERED = pytest.mark.parametrize("action", OFFERS, ids=lambda action: action.command())


def all_under(kind):
    return [each for child in kind.__subclasses__() for each in (child, *all_under(child))]


def test_every_action_has_a_plan_and_says_where_it_is_offered():
    for action in set(all_under(Action)) - {Amendment}:
        assert not inspect.isabstract(action), action
        assert "offer" in vars(action), action
        assert action.offer is None or ACTIONS[action.command()] is action
        assert not action.__doc__.startswith(f"{action.__name__}("), "it has no docstring"


@OFFERED
def test_its_examples_run(action):
    assert action.offer.examples
    for example in action.offer.examples:
        ok("new spil.jsonl --board standard --player Alma --player Bo --rules joker")
        ok("roll spil.jsonl", *[1] * 11, 3)
        ok("note spil.jsonl til at gøre om")
        ok("undo spil.jsonl")
        name, *_ = words = shlex.split(example)
        assert (name, gravhund(*words).code in (0, 1)) == (action.command(), True)
        Path("spil.jsonl").unlink()


@OFFERED
def test_its_phrases_give_every_field_that_it_needs(action):
    needed = {each.name for each in action.parameters() if each.is_required}
    assert action.offer.phrases != ()
    for phrase in action.offer.phrases or ():
        assert needed <= set(re.findall(r"[{<](\w+)[}>]", phrase))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_declared_form_has_its_labels(lang):
    labels = entry(lang, "web.labels")
    for name in (action.command() for action, offer in OFFERS.items() if offer.menu):
        assert name in labels["do"]
        assert {each.name for each in FORMS[name].inputs} <= labels.keys()
