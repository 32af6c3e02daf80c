"""What `correct` and `mend` share: the choices that a changed past calls for, and its rewrite."""

from abc import ABC
from dataclasses import dataclass, replace
from typing import Literal

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.table_rules import racing_leaders
from gravhund_cli.game.decisions import retaken
from gravhund_cli.game.game import Game
from gravhund_cli.game.history import is_on_board
from gravhund_cli.game.paw_prints import lessons, sighting_in
from gravhund_cli.log.events import Decided, Event, FieldSeen, Rolled, SetupCorrected
from gravhund_cli.recording.action import Action
from gravhund_cli.recording.event_words import name_of
from gravhund_cli.recording.fields import Field
from gravhund_cli.versions.rewrite import Omission, Rewrite, Script, without, without_paws

Paws = Literal["follow", "stay"]
"""When a mend moves a landing, the paw print that was seen there follows the dog, or stays on the
field. One must be chosen where the two give different boards."""


class WouldLose(Refusal):
    """A roll, a paw print or another event would no longer count."""

    code = "would_lose"


@dataclass(kw_only=True)
class Amendment(Action, ABC):
    """An action that changes what has been played, so that dogs may land elsewhere after it."""

    paws: Paws | None = None
    anyway: bool = False
    retake: bool | None = False
    """Whether the table's decisions are made again from the dogs' new places. None is to ask."""
    reason: str | None = None
    looks: tuple[Field, ...] = ()
    """Paw prints for unknown fields that dogs now land on, written in the same act."""


def rewritten(
    game: Game,
    script: Script,
    setup: SetupCorrected | None,
    wanted: Amendment,
    *,
    deal: bool,
    new_roll: int = 0,
) -> list[Event]:
    """Returns the events that make the game follow the script.

    It refuses if something would be left out by that, unless told to go on `anyway`. `new_roll` is
    the number of any roll that the script puts in.
    """
    script = as_wanted(game, script, setup, wanted, deal=deal)
    while True:
        tried = Rewrite(game, script, setup, deal=deal)
        omissions = list(tried.omissions())
        if not omissions:
            return Rewrite(game, tried.as_played(), setup).events
        if any(not (lost.event.seq or lost.only_paw) for lost in omissions):
            raise Refusal("refusals.insert_after_end", roll=game.latest_roll)
        if not wanted.anyway:
            first, *more = omissions
            key = "would_lose_the_win" if first.cause == "wrong_winner" else "would_lose"
            raise WouldLose(
                f"refusals.{key}", loss=_in_words(game, first, new_roll), more=len(more)
            )
        if unseen := {lost.event.seq for lost in omissions if lost.only_paw}:
            script = without_paws(script, unseen)  # without those, the rest may fit
        else:
            script = without(script, {lost.event.seq for lost in omissions})


def as_wanted(
    game: Game, script: Script, setup: SetupCorrected | None, wanted: Amendment, *, deal: bool
) -> Script:
    """Returns the script with the table's decisions and the paw prints as the user has chosen."""
    if wanted.retake:
        script = _with_decisions_retaken(game, script, setup, deal=deal)
    if wanted.paws == "stay":
        script = _with_paws_left_in_place(game, script, setup, deal=deal)
    return script


def _with_decisions_retaken(
    game: Game, script: Script, setup: SetupCorrected | None, *, deal: bool
) -> Script:
    """Returns the script with each table rule's step taken from where the dogs now stand, and a
    game that was stopped won by whoever now leads alone."""
    script = list(script)
    played = {step.event.seq for step in game.steps}
    for index, event in enumerate(script):
        if not (isinstance(event, Decided) and event.seq in played):
            continue
        tried = Rewrite(game, script, setup, deal=deal)
        so_far = tried.game_before(index)
        leaders = racing_leaders(so_far.rules, so_far.state)
        if event.rule:
            script[index] = retaken(event, so_far.rules, so_far.dogs)
        elif len(leaders) == 1 and not so_far.places:
            script[index] = replace(event, winner=leaders[0])
    return script


def _with_paws_left_in_place(
    game: Game, script: Script, setup: SetupCorrected | None, *, deal: bool
) -> Script:
    """Returns the script with the paw print taken off each roll that now ends elsewhere.

    What the game had learned from those rolls is kept, as looks at the fields that were named.
    """
    seen = {s.event.seq: at for s in game.rolls if (at := sighting_in(s))}
    learned = lessons(game)
    board = setup.rules.board if setup else game.rules.board
    while True:
        tried = Rewrite(game, script, setup, deal=deal)
        ends = {
            event.seq: (step.arrival.dog, step.arrival.after.front)
            for event, step in zip(script, tried.steps, strict=True)
            if step and isinstance(event, Rolled) and step.arrival.is_move
        }
        moved = [seq for seq, at in seen.items() if ends.get(seq) != at.place]
        if not moved:
            return script
        script = without_paws(script, {event.seq for event in script}.intersection(moved))
        for seq in moved:  # the paw prints decide the dogs' lengths, so more may move now
            lane, field = seen.pop(seq).place
            look = FieldSeen(lane=lane, field=field, paw=game.rules.board.paw(lane, field), since=1)
            if seq in learned and is_on_board(look, board):
                script.append(look)


def _in_words(game: Game, loss: Omission, new_roll: int) -> Message:
    event = loss.event
    roll = game.history.first_roll_from(event.seq) if event.seq else new_roll
    why = Message(f"refusals.lost.because.{loss.cause}")
    if loss.only_paw:
        key = "refusals.lost.paw"
    elif isinstance(event, Rolled):
        key = "refusals.lost.roll"
    elif isinstance(event, FieldSeen):
        key = "refusals.lost.field"
    else:
        return Message("refusals.lost.event", what=name_of(game, event), why=why)
    return Message(key, event=event, roll=roll, why=why)
