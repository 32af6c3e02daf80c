"""What `mend` and `correct` must know before they write: asked on a terminal, or else advised."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.messages import Message
from gravhund_cli.cli.asking import ask
from gravhund_cli.cli.console import Console, can_ask
from gravhund_cli.cli.retyping import colours_to_fill_in, this_command_with
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.mend import Mend, Pairs, UnknownColours
from gravhund_cli.recording.plan import DecisionsInDoubt, PawsInDoubt
from gravhund_cli.table.dialogue import Dialogue
from gravhund_cli.table.mends import ask_for_colour, ask_for_colours, ask_where_they_looked

Doubt = PawsInDoubt | UnknownColours | DecisionsInDoubt
Wanted = TypeVar("Wanted", Mend, Correct)


def settled(console: Console, wanted: Wanted, doubt: Doubt) -> Wanted:
    """Returns one game's mend with the answer to a doubt. With nobody to ask, it refuses."""
    return replace(wanted, **_answer_to(console, doubt, getattr(wanted, "recolourings", ())))


def _answer_to(console: Console, doubt: Doubt, recolourings: Pairs) -> dict[str, Any]:
    if isinstance(doubt, DecisionsInDoubt):
        return {"retake": ask(console, lambda asked: asked.confirm(doubt.message, default=True))}
    if isinstance(doubt, PawsInDoubt):
        if not can_ask():
            raise doubt
        return {"paws": ask(console, ask_where_they_looked)}
    if not can_ask():
        advice = how_to_give_colours([doubt])
        raise Refusal("refusals.with_advice", refusal=doubt.message, advice=advice)
    said = ask(console, partial(ask_for_colours, unknown=doubt))
    return {"recolourings": (*recolourings, *said)}


def ask_once_for_all(console: Console, wanted: Mend, doubts: Sequence[Doubt]) -> Mend:
    """Returns the mend of many games with one more answer, or unchanged if the user gives none."""
    unknown = [doubt for doubt in doubts if isinstance(doubt, UnknownColours)]
    if not unknown:
        return replace(wanted, paws=ask(console, ask_where_they_looked))
    free = {name: doubt.free for doubt in unknown for name in doubt.names}

    def questions(dialogue: Dialogue) -> Mend:
        choices: list[tuple[Message, Mend | None]] = [
            (Message("table.ask.say_colours"), None),
            (Message("table.ask.leave_them"), wanted),
        ]
        if any(doubt.some_would_fit for doubt in unknown):
            choices.insert(0, (Message("table.ask.finished"), replace(wanted, finished=True)))
        text = Message("table.ask.unknown_colours", names=list(free))
        if answered := dialogue.choose(text, choices, last_is_default=True):
            return answered
        said = ((name, ask_for_colour(dialogue, name, free[name])) for name in free)
        return replace(wanted, recolourings=(*wanted.recolourings, *said))

    return ask(console, questions)


def how_to_give_colours(doubts: Sequence[UnknownColours]) -> Message:
    """Returns the advice, with a command, for mends that were refused for want of colours."""
    if any(doubt.some_would_fit for doubt in doubts):
        example = f"{doubts[0].names[0]}={doubts[0].free[0]}"
        again = this_command_with("--finished")
        return Message("refusals.colours_that_fit", again=again, example=example)
    blanks = colours_to_fill_in(name for doubt in doubts for name in doubt.names)
    return Message("refusals.give_colours", again=this_command_with(*blanks))
