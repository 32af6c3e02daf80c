"""Each event is declared once, and its traits leave out nothing that it names."""

from dataclasses import fields
from typing import get_args

import pytest

from gravhund_cli import LANGUAGES
from gravhund_cli.base import limits
from gravhund_cli.log.events import EVENT_CLASSES, BaseEvent
from gravhund_cli.text.catalogue import entry

NAMING_TYPES = (limits.Colour, limits.Paw, limits.FieldNumber)
CHECKED_AS_A_SET_UP = {"first"}


def test_every_event_class_is_in_the_union():
    assert set(BaseEvent.__subclasses__()) == set(EVENT_CLASSES.values())


@pytest.mark.parametrize("kind", EVENT_CLASSES.values())
def test_the_traits_list_every_key_that_names_a_colour_or_a_field(kind):
    naming = {
        field.name
        for field in fields(kind)
        if any(each in NAMING_TYPES for each in (field.type, *get_args(field.type)))
    }
    assert naming - CHECKED_AS_A_SET_UP == set(kind.traits.names)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", EVENT_CLASSES)
def test_every_event_can_be_worded_and_counted(name, lang):
    assert entry(lang, f"events.{name}")
    assert name == "game_started" or entry(lang, f"events.count.{name}")
