"""Checks of the board and disputes, as numbered choices at the table."""

from dataclasses import replace

from gravhund_cli.audit.claim import Claim
from gravhund_cli.audit.dispute import Dispute, OtherReading, dispute
from gravhund_cli.base import intents
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine import play
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.game.messages import measures, statement, statement_of
from gravhund_cli.table.dialogue import Cancel, Dialogue, Judgement, Reasons

MOST_MENDS_OFFERED = 3

Choices = list[tuple[Message, Intent | None]]
"""Each as it is offered, with what choosing it writes."""


def why(dialogue: Dialogue, wanted: intents.Why) -> None:
    game = dialogue.game
    dialogue.show(
        Reasons(game, game.roll(game.latest_roll if wanted.roll is None else wanted.roll))
    )


def check(dialogue: Dialogue, seen: intents.Observe) -> Intent | None:
    dialogue.write(seen)
    colour = player_colour(seen.player, dialogue.game.names)
    claim = Claim(player=colour, front=seen.front, pieces=seen.pieces)
    return (
        None
        if claim.holds_in(dialogue.game.state)
        else intents.Settle(replace(seen, player=colour))
    )


def settle(dialogue: Dialogue, wanted: intents.Settle) -> Intent | None:
    """The likely slip, and a way on."""
    game, seen = dialogue.game, wanted.seen
    claim = Claim(player=seen.player, front=seen.front, pieces=seen.pieces)
    found = dispute(game, claim=claim)
    dialogue.show(Judgement(found))
    colour, (front, pieces) = claim.player or "", claim.true_measures(game.state)
    put_right = Message("table.choice.put_right", player=colour, measures=measures(front, pieces))
    choices: Choices = [(put_right, intents.Observe(colour, front=front, pieces=pieces))]
    choices += _playing_on_from(game, claim)
    choices.append((Message("table.choice.mistyped"), intents.Undo()))
    choices += [_agreeing(reading) for reading in found.readings if reading.upholds_claim]
    choices += _mending_the_log(found)
    try:
        return _offer(dialogue, choices)
    except Cancel:
        return intents.Undo()  # the check that led here is in the log already


def quarrel(dialogue: Dialogue, _: intents.Quarrel) -> Intent | None:
    """The published procedure: look at the rule, and failing that agree on one reading."""
    game = dialogue.game
    subjects = [(Message(f"table.quarrel.{s}"), s) for s in ("front", "pieces", "winner", "rule")]
    subject = dialogue.choose(Message("table.quarrel.about"), subjects)
    claim = None if subject == "rule" else _ask_for_claim(dialogue, subject)
    found = dispute(game, claim=claim)
    dialogue.show(Judgement(found))
    readings = [
        reading
        for reading in found.readings
        if claim is None or (reading.upholds_claim and found.verdict == "depends")
    ]
    choices: Choices = [_agreeing(reading) for reading in readings]
    choices += [
        _keeping(game, question) for question in dict.fromkeys(r.question for r in readings)
    ]
    if claim and found.verdict != "upheld":
        choices += _playing_on_from(game, claim) + _mending_the_log(found)
    return (
        _offer(dialogue, [(Message("table.choice.play_on"), None), *choices]) if choices else None
    )


def _ask_for_claim(dialogue: Dialogue, subject: str) -> Claim:
    players = [(Message("table.player", player=colour), colour) for colour in dialogue.game.dogs]
    if subject == "winner":
        return Claim(winner=dialogue.choose(Message("table.quarrel.who_won"), players))
    colour = dialogue.choose(Message("table.quarrel.whose_dog"), players)
    value = dialogue.number(Message(f"table.quarrel.ask_{subject}", player=colour), 0, MAX_NUMBER)
    if subject == "front":
        return Claim(player=colour, front=value)
    return Claim(player=colour, pieces=value)


def _playing_on_from(game: Game, claim: Claim) -> Choices:
    player, front, pieces = claim.player, claim.front, claim.pieces
    if not (
        player
        and player in game.state.racing
        and game.turn
        and play.can_be_built(game.rules, pieces or 0)
    ):
        return []
    offer = Message("table.choice.adjust", player=player, measures=measures(front, pieces))
    return [(offer, intents.Adjust(player, front=front, pieces=pieces))]


def _mending_the_log(found: Dispute) -> Choices:
    choices: Choices = []
    for slip, *alike in found.slips_in_the_log[:MOST_MENDS_OFFERED]:
        mending = slip.mending and replace(slip.mending, pips=None) if alike else slip.mending
        choices.append((Message(f"table.choice.{slip.kind}", slip=slip), mending))
    return choices


def _agreeing(reading: OtherReading) -> tuple[Message, Intent]:
    said = statement_of(reading.question, reading.answer)
    return Message("table.choice.agree", statement=said, roll=reading.first_roll), reading.agreeing


def _keeping(game: Game, question: str) -> tuple[Message, Intent]:
    offer = Message("table.choice.keep", statement=statement(game.rules, question))
    return offer, intents.Agree(question, game.rules.setting(question))


def _offer(dialogue: Dialogue, choices: Choices) -> Intent | None:
    chosen = dialogue.choose(Message("table.choice.what_now"), choices)
    if isinstance(chosen, intents.Correct):
        return chosen  # it has questions of its own
    if chosen:
        dialogue.write(chosen)
    return None
