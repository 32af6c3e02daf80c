"""Collects every `Action` class by its command's name, and spells an action as a command."""

from collections.abc import Iterator
from dataclasses import fields
from importlib import import_module

from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.remedies import Remedy, Run
from gravhund_cli.recording.action import Action, Offer
from gravhund_cli.recording.play import Note

_MODULES = ("rolls", "undo", "fields", "play", "use", "claims", "correct", "mend")
"""Those that declare actions for users, in the order in which `--help` lists their commands."""


def _declared() -> Iterator[type[Action]]:
    for name in _MODULES:
        module = import_module(f"gravhund_cli.recording.{name}")
        for member in vars(module).values():
            is_an_action = isinstance(member, type) and issubclass(member, Action)
            if is_an_action and member.__module__ == module.__name__:
                yield member


ACTIONS = {action.command(): action for action in _declared()}
"""By the name of its command."""
OFFERS: dict[type[Action], Offer] = {each: each.offer for each in ACTIONS.values() if each.offer}


def resolved(intent: Intent) -> Intent:
    """Returns the action that a `Remedy` names, and any other intent as it is."""
    return ACTIONS[intent.name](**intent.values) if isinstance(intent, Remedy) else intent


def command_words(intent: Intent) -> list[str | Message]:
    """Returns the intent as command words, without the log's name: `["undo", "--to", "11"]`."""
    if isinstance(intent, Run):
        return list(intent.words)
    action = resolved(intent)
    assert isinstance(action, Action)
    words: list[str | Message] = [action.command()]
    if isinstance(action, Note):
        words.append("--")  # its text may begin with a dash
    for field in sorted(fields(action), key=lambda field: bool(field.kw_only)):
        value = getattr(action, field.name)
        flag = ["--" + field.name.replace("_", "-")] if field.kw_only else []
        if isinstance(value, bool):
            words += flag if value else []
        elif value not in (None, ()):
            for each in value if type(value) is tuple else [value]:
                words += [*flag, str(each)]
        elif not (flag or getattr(action, "remove", False)):
            words.append(Message(f"intents.blank.{field.name}"))
    return words
