"""Mends the set-up and corrects rolls, with the questions that this needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word
from gravhund_cli.engine.board import UNKNOWN
from gravhund_cli.engine.roll import arrive
from gravhund_cli.engine.setup import may_start
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.lookup import check_face, player_colour
from gravhund_cli.game.replay import with_events
from gravhund_cli.recording.amendment import Paws, WouldLose
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.fields import Field
from gravhund_cli.recording.mend import Mend, UnknownColours
from gravhund_cli.recording.plan import is_rewrite, paws_are_in_doubt, plan, to_retake
from gravhund_cli.recording.setup import ANYBODY_MAY_START
from gravhund_cli.table.dialogue import Cancel, Dialogue, Paused, Position, Question, number_between
from gravhund_cli.table.rolls import ask_for_paw


def mend(dialogue: Dialogue, wanted: Mend) -> None:
    """Writes a change to the set-up, after asking about a doubtful name or a taken colour."""
    game = dialogue.game
    if wanted.setup.fields is not None:
        number_between(str(wanted.setup.fields), 1, MAX_FIELDS)
    if wanted.setup.first is not None:
        first = player_colour(wanted.setup.first, game.names)
        if first not in may_start(game.setup.rules, game.setup.players):
            # As in a rematch, the table may let anybody start.
            settings = (*wanted.setup.settings, ANYBODY_MAY_START)
            wanted = replace(wanted, setup=replace(wanted.setup, settings=settings))
    if wanted.renames:
        _, name = wanted.renames[0]
        may_be_talk = any(word.islower() for word in name.split()[1:])  # `Freya med y`
        if may_be_talk and not dialogue.confirm(Message("table.whole_name", name=name)):
            raise Cancel
    if wanted.recolourings:
        who, word = wanted.recolourings[0]
        player = player_colour(who, game.names)
        other = find_word(word, game.names)
        if other and other != player:
            if not dialogue.confirm(Message("table.swap_colours", player=player, other=other)):
                raise WrongUsage("table.other_colour_first", other=other)
            wanted = replace(wanted, recolourings=((who, word), (other, player)))
    write_mend(dialogue, wanted)


def correct(dialogue: Dialogue, wanted: Correct) -> None:
    """Changes, inserts or removes a roll. A change that names no pips leaves them as they are."""
    game = dialogue.game
    if wanted.insert and wanted.pips is None:
        faces = dialogue.game.rules.faces
        pips = dialogue.number(Message("table.forgotten_pips"), faces[0], faces[-1])
        wanted = replace(wanted, pips=pips)
    if is_rewrite(wanted):
        write_mend(dialogue, wanted)
        return
    recorded = game.standing_roll(wanted.roll)
    pips = recorded.pips if wanted.pips is None else check_face(game, wanted.pips)
    landed = wanted.landed
    if landed is None and pips == recorded.pips:
        # The same pips, and nothing else, say that there was no miscount.
        landed = recorded.landed if wanted.paw or wanted.pips is None else None
    elif landed is None and wanted.roll in game.played_rolls:
        landed = _ask_where_it_stood(dialogue, game.roll(wanted.roll), pips)
    write_mend(dialogue, replace(wanted, pips=pips, landed=landed))


def write_mend(dialogue: Dialogue, wanted: Mend | Correct) -> None:
    """Writes the change as one act, after asking about the paw prints that it would move, any
    loss, and the unknown fields that it puts dogs on."""
    game = dialogue.game
    if isinstance(wanted, Mend):
        wanted = _with_known_colours(dialogue, wanted)
    if due := to_retake(game, wanted):
        question = Message("decisions.retake.question", each=due)
        wanted = replace(wanted, retake=dialogue.confirm(question, default=True))
    if paws_are_in_doubt(game, wanted):
        wanted = replace(wanted, paws=ask_where_they_looked(dialogue))
    try:
        events = plan(game, wanted)
    except WouldLose as refusal:
        if not dialogue.confirm(Message("table.would_lose", **refusal.message.values)):
            raise Cancel from None
        wanted = replace(wanted, anyway=True)
        events = plan(game, wanted)
    try:
        for look in _ask_about_new_landings(dialogue, with_events(game, events)):
            wanted = replace(wanted, looks=(*wanted.looks, look))
    except Paused:  # the change is settled, and the other fields can be named later
        dialogue.write(wanted)
        dialogue.show(Position(dialogue.game, in_full=False))
        raise
    dialogue.write(wanted)


def ask_where_they_looked(dialogue: Dialogue) -> Paws:
    """Asks whether the paw prints were read under the dogs, or on the fields that we named."""
    choices: list[tuple[Message, Paws]] = [
        (Message("table.paws.follow"), "follow"),
        (Message("table.paws.stay"), "stay"),
    ]
    return dialogue.choose(Message("table.paws.which"), choices, Message("table.paws.help"))


def ask_for_colour(dialogue: Dialogue, name: str, colours: Sequence[str]) -> str:
    """Asks which of those colours a player's dog has."""

    def understand(typed: str) -> str:
        if colour := find_word(typed, colours):
            return colour
        raise WrongUsage("table.ask.dog_again", colours=colours)

    text = Message("table.ask.dog_of", name=name, colours=colours)
    return dialogue.ask(Question(text, words=colours), understand)


def ask_for_colours(dialogue: Dialogue, unknown: UnknownColours) -> list[tuple[str, str]]:
    """Asks for the colours of one game's players, and returns each name with its colour."""
    free, said = unknown.free, []
    for name in unknown.names:
        colour = ask_for_colour(dialogue, name, free) if len(free) > 1 else free[0]
        free = [each for each in free if each != colour]
        said.append((name, colour))
    return said


def _with_known_colours(dialogue: Dialogue, wanted: Mend) -> Mend:
    """Returns the mend, after asking for the colour of each player whose colour it leaves open."""
    try:
        plan(dialogue.game, replace(wanted, paws="follow", anyway=True))
    except UnknownColours as unknown:
        said = ask_for_colours(dialogue, unknown)
        return replace(wanted, recolourings=(*wanted.recolourings, *said))
    return wanted


def _ask_about_new_landings(dialogue: Dialogue, mended: Game) -> Iterator[Field]:
    """Asks about each unknown field that a dog lands on only after the mend, and yields a `Field`.

    It takes one field at a time, since a paw print may change where the dogs land later.
    """
    passed_by = set(_unknown_landings(dialogue.game))
    while new := [item for item in _unknown_landings(mended).items() if item[0] not in passed_by]:
        place, roll = new[0]
        passed_by.add(place)
        paw = ask_for_paw(dialogue, mended, "table.paw_after_mend", roll, *place)
        if paw != UNKNOWN:
            look = Field(*place, (paw,))
            mended = with_events(mended, plan(mended, look))
            yield look


def _unknown_landings(game: Game) -> dict[tuple[str, int], int]:
    """Returns the first roll that landed on each unknown field, by lane and field, in order."""
    rolls: dict[tuple[str, int], int] = {}
    for step in game.rolls:
        if landing := step.unknown_landing:
            rolls.setdefault((landing.dog, landing.after.front), step.roll)
    return rolls


def _ask_where_it_stood(dialogue: Dialogue, step: Step, pips: int) -> int | None:
    """Asks whether the dog really stood on the recorded field, and returns that field if so.

    It must then stay there, or the fields that were learned later would shift.
    """
    recorded = step.arrival
    front = recorded.after.front
    corrected = arrive(step.rules, step.before, recorded.dog, pips)
    if not recorded.is_move or corrected.after.front == front:
        return None  # a dog that never moved must not land anew
    question = Message(
        "table.really_stood", dog=recorded.dog, front=front, due=corrected.after.front, pips=pips
    )
    return front if dialogue.confirm(question) else None
