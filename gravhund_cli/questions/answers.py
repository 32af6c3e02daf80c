"""Answers a question from a game, with every particular that it names or not at all."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.questions import (
    board_answers,
    dog_answers,
    happening_answers,
    race_answers,
    roll_answers,
    rule_answers,
    slips,
    suggestions,
)
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.senses import Sense
from gravhund_cli.questions.sentences import Said
from gravhund_cli.questions.slips import Slip

_ANSWERERS: dict[str, tuple[str, Callable[[Game, Reading], Said]]] = {
    "leader": ("leader", race_answers.leader),
    "turn": ("turn", race_answers.turn),
    "needs": ("needs", race_answers.needs),
    "chance": ("chance", race_answers.chance),
    "luck": ("chance", race_answers.luck),
    "position": ("needs", dog_answers.position),
    "length": ("length", dog_answers.length),
    "roll": ("last_roll", roll_answers.roll),
    "why": ("last_roll", happening_answers.why),
    "tally": ("count", roll_answers.tally),
    "history": ("count", happening_answers.history),
    "uses": ("count", happening_answers.uses),
    "could": ("what_if", happening_answers.could),
    "what_if_face": ("what_if", roll_answers.what_if_face),
    "what_if_paw": ("what_if", roll_answers.what_if_paw),
    "best_face": ("what_if", roll_answers.best_face),
    "field": ("field", board_answers.field),
    "ahead": ("field", board_answers.ahead),
    "paws": ("field", board_answers.paws),
    "who_plays": ("setup", board_answers.players),
    "track": ("setup", board_answers.track),
    "starter": ("setup", board_answers.starter),
    "house_rules": ("rule", rule_answers.house_rules),
    "named_rule": ("rule", rule_answers.named_rule),
    "pieces_when_sent_home": ("rule", rule_answers.pieces_when_sent_home),
    "how_to_play": ("rule", rule_answers.how_to_play),
    "toppled": ("slip", slips.toppled),
}
"""Each kind of question with its topic and its answer. Any other kind is a slip or a rule's id."""
_SLIPS = {
    "wrong_face": slips.wrong_face,
    "wrong_paw": slips.wrong_paw,
    "forgotten_roll": slips.forgotten_roll,
    "doubled_roll": slips.doubled_roll,
    "quarrel": slips.quarrel,
}
_OF_ANY_MOMENT = ("leader", "position", "length")
"""The kinds that can be asked about an earlier position."""
_TELL_THE_ROLLER = ("turn", "roll", "history", "why")
"""The kinds whose answer may be about another player than the one that was named."""


class Answer(NamedTuple):
    """An answer, with what it is about."""

    topic: str | None
    """As in the JSON of `ask`. None is no answer."""
    player: str | None
    """The colour of the one player that it is about, if there is one."""
    message: Message
    suggestions: Sequence[Message] = ()
    """Where there is no answer, questions that have one."""
    slip: Slip | None = None


def must_ask_who(game: Game, readings: Sequence[Reading]) -> bool:
    """Whether the answer depends on who "I" is, and more than one player could be asking."""
    return len(game.state.staying) > 1 and any(reading.says_i for reading in readings)


def answer(game: Game, readings: Sequence[Reading], asker: str | None = None) -> Answer:
    """Answers what a text asks. `asker` is the colour of whoever says "I", and without it the
    answer may be to ask who that is."""
    first = readings[0]
    if first.kind is None:
        offered = suggestions.instead_of(game, first.asked_by(asker or game.state.turn))
        return Answer(None, None, Message("answers.unknown", questions=offered), offered)
    if asker is None and must_ask_who(game, readings):
        return Answer(_topic(first), None, Message("answers.say_who", players=game.state.staying))
    asker = asker or next(iter(game.state.staying), game.state.turn)
    answers = [_answer_one(game, reading.asked_by(asker)) for reading in readings]
    message = Message("answers.plain", sentences=[each.message for each in answers])
    if answers[0].topic in ("rule", "setup", "slip"):
        return answers[0]._replace(message=message)
    if not game.ok:
        message = Message("answers.with_errors", said=message)
    elif game.provisional:
        message = Message("answers.provisional", said=message)
    return answers[0]._replace(message=message)


def _topic(reading: Reading) -> str:
    assert reading.kind
    if reading.kind in _SLIPS:
        return "slip"
    return _ANSWERERS[reading.kind][0] if reading.kind in _ANSWERERS else "rule"


def _answer_one(game: Game, reading: Reading) -> Answer:
    if (paw := reading.one("paw")) not in game.dogs:  # "en gul pote, når ingen er gul"
        reading = reading._replace(said=[s for s in reading.said if s != Sense("player", paw)])
    assert reading.kind
    topic, named = _topic(reading), reading.one("player")
    absent = [colour for colour in reading.players if colour not in game.dogs]
    if absent and topic not in ("setup", "rule"):
        return Answer(topic, None, Message("answers.setup.idle", colours=absent))
    if reading.kind in _SLIPS:
        slip = _SLIPS[reading.kind](game, reading)
        with_mend = Message("answers.slips.with_mend", understood=slip.understood, do=slip.mend)
        return Answer(topic, named, with_mend if slip.mend else slip.understood, slip=slip)
    _, answerer = _ANSWERERS.get(reading.kind, (topic, rule_answers.rule))
    if reading.kind in _OF_ANY_MOMENT and reading.has("roll_number", "before"):
        sentences, player = _at_that_moment(game, reading, answerer)
    else:
        sentences, player = answerer(game, reading)
    about = (player or named) if reading.kind in _TELL_THE_ROLLER else (named or player)
    about = about if about in game.dogs else None
    return Answer(topic, about, Message("answers.plain", sentences=sentences))


def _at_that_moment(
    game: Game, reading: Reading, answerer: Callable[[Game, Reading], Said]
) -> Said:
    """Answers for the position just after or before a roll, by default the player's latest."""
    player, number = reading.one("player"), reading.one("roll_number")
    rolls = roll_answers.rolls_named(game, player, number)
    if not rolls:
        return Said([roll_answers.no_such_roll(player, number)])
    step = rolls[-1]
    is_before = reading.has("before")
    then = game.through(step.event.seq - is_before)
    if late := [colour for colour in reading.players if colour not in then.dogs]:
        return Said([Message("answers.not_yet_in", players=late, roll=step.roll)])
    said = answerer(then, reading)
    key = "answers.before_roll" if is_before else "answers.after_roll"
    return said._replace(sentences=[Message(key, roll=step.roll), *said.sentences])
