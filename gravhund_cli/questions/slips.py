"""Finds what a sentence such as "det var en firer" says was written down wrongly."""

from typing import NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Remedy, Run
from gravhund_cli.game.game import Game, Step
from gravhund_cli.questions.dog_answers import position
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.roll_answers import no_such_roll, rolls_by, rolls_named
from gravhund_cli.questions.senses import OWN
from gravhund_cli.questions.sentences import Said


class Slip(NamedTuple):
    """What was understood of a reported slip, and how it is mended."""

    understood: Message
    mend: Remedy | Run | None = None
    """The correction, with None for a face that must be asked, or a dispute to `Run`, if any."""


def toppled(game: Game, reading: Reading) -> Said:
    """Says how the dogs should be put back. The log is right, so there is nothing to mend."""
    return Said([*position(game, reading).sentences, Message("answers.slips.put_back")])


def quarrel(game: Game, _: Reading) -> Slip:
    """Returns the slip for a mere suspicion, which a dispute must look into."""
    return Slip(Message("answers.slips.quarrel"), Run("dispute"))


def wrong_face(game: Game, reading: Reading) -> Slip:
    """Returns the slip for a roll that was written with another face than the one named."""
    step = _roll_meant(game, reading)
    if step is None:
        return Slip(no_such_roll(reading.one("player"), reading.one("roll_number")))
    faces, written = reading.all("face"), step.rolled.pips
    is_denied = reading.has("not", "typed") and len(faces) == 1  # "det var ikke en firer"
    others = [] if is_denied else [face for face in faces if face != written]
    if faces == [written] and not (is_denied or reading.has("wrong")):
        return Slip(Message("answers.slips.face_is_so", roll=step.roll, rolled=step.rolled))
    pips = others[0] if len(others) == 1 and others[0] in game.rules.die else None
    key = "answers.slips.other_face" if pips else "answers.slips.some_other_face"
    understood = Message(key, roll=step.roll, rolled=step.rolled, pips=pips)
    return Slip(understood, Remedy("correct", roll=step.roll, pips=pips))


def doubled_roll(game: Game, reading: Reading) -> Slip:
    """Returns the slip for a roll that was written twice."""
    step = _roll_meant(game, reading)
    if step is None:
        return Slip(no_such_roll(reading.one("player"), reading.one("roll_number")))
    understood = Message("answers.slips.doubled", roll=step.roll, rolled=step.rolled)
    return Slip(understood, Remedy("correct", roll=step.roll, pips=None, remove=True))


def forgotten_roll(game: Game, reading: Reading) -> Slip:
    """Returns the slip for a roll that is missing at the player's present or latest turn."""
    player, pips = reading.one("player"), reading.one("face")
    if player is None or (pips and pips not in game.rules.die):
        return quarrel(game, reading)
    face = Message("answers.slips.a_face" if pips else "answers.slips.a_roll", pips=pips)
    if player == game.turn:
        key = "answers.slips.forgotten_now" if pips else "answers.slips.still_to_roll"
        understood = Message(key, player=player, face=face)
        return Slip(understood, Remedy("roll", pips=(pips,)) if pips else None)
    if not (rolls := rolls_by(game, player)):
        return quarrel(game, reading)
    step = rolls[-1]
    understood = Message("answers.slips.forgotten", roll=step.roll, rolled=step.rolled, face=face)
    return Slip(understood, Remedy("correct", roll=step.roll, pips=pips, insert=True))


def wrong_paw(game: Game, reading: Reading) -> Slip:
    """Returns the slip for a wrong paw print, on the field named or the one last landed on."""
    player, field = reading.one("player"), reading.one("field")
    landings = [
        step
        for step in rolls_named(game, player, reading.one("roll_number"))
        if step.arrival.is_move and field in (None, step.arrival.after.front)
    ]
    step = landings[-1] if landings else None
    lane = step.rolled.player if step else player
    field = step.arrival.after.front if step else field
    if not (lane and field and game.rules.board.has(field)):
        return Slip(Message("answers.slips.which_field"))
    written = game.rules.board.paw(lane, field)
    named = [lane if paw == OWN else paw for paw in reading.all("paw")]
    is_denied = reading.has("not") and len(named) == 1
    others = [] if is_denied else [paw for paw in named if paw != written]
    place = {"lane": lane, "field": field}
    if len(others) != 1:
        key = (
            "answers.slips.paw_is_so"
            if named == [written] and not is_denied
            else "answers.slips.which_paw"
        )
        return Slip(Message(key, paw=written, **place))
    understood = Message("answers.slips.other_paw", was=written, paw=others[0], **place)
    return Slip(
        understood, Remedy("field", paws=(others[0],), from_roll=step and step.roll, **place)
    )


def _roll_meant(game: Game, reading: Reading) -> Step | None:
    """Returns the roll whose number is named, or else the named player's or anybody's latest."""
    rolls = rolls_named(game, reading.one("player"), reading.one("roll_number"))
    return rolls[-1] if rolls else None
