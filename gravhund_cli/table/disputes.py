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
"""The text of each choice, with the intent that choosing it writes."""


def why(dialogue: Dialogue, wanted: intents.Why) -> None:
    """Shows the rules behind a roll, by default the latest."""
    game = dialogue.game
    dialogue.show(
        Reasons(game, game.roll(game.latest_roll if wanted.roll is None else wanted.roll))
    )


def check(dialogue: Dialogue, seen: intents.Observe) -> Intent | None:
    """Records what was seen on the board. If the log disagrees, returns the intent to settle it."""
    dialogue.write(seen)
    colour = player_colour(seen.player, dialogue.game.names)
    claim = Claim(player=colour, front=seen.front, pieces=seen.pieces)
    if claim.holds_in(dialogue.game.state):
        return None
    return intents.Settle(replace(seen, player=colour))


def settle(dialogue: Dialogue, wanted: intents.Settle) -> Intent | None:
    """Shows the likely slip behind a failed check, and asks how to go on."""
    game = dialogue.game
    seen = wanted.seen
    claim = Claim(player=seen.player, front=seen.front, pieces=seen.pieces)
    found = dispute(game, claim=claim)
    dialogue.show(Judgement(found))
    colour = claim.player or ""
    front, pieces = claim.true_measures(game.state)
    put_right = Message("table.choice.put_right", player=colour, measures=measures(front, pieces))
    choices: Choices = [(put_right, intents.Observe(colour, front=front, pieces=pieces))]
    choices += _adjust_choices(game, claim)
    choices.append((Message("table.choice.mistyped"), intents.Undo()))
    choices += [_agree_choice(reading) for reading in found.readings if reading.upholds_claim]
    choices += _mend_choices(found)
    try:
        return _ask_what_now(dialogue, choices)
    except Cancel:
        return intents.Undo()  # the check that led here is in the log already


def quarrel(dialogue: Dialogue, _: intents.Quarrel) -> Intent | None:
    """Asks what the players disagree about, shows the judgement, and offers ways to go on.

    It follows the published procedure: look at the rule, and failing that agree on one reading.
    """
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
    choices: Choices = [_agree_choice(reading) for reading in readings]
    choices += [
        _keep_choice(game, question) for question in dict.fromkeys(r.question for r in readings)
    ]
    if claim and found.verdict != "upheld":
        choices += _adjust_choices(game, claim) + _mend_choices(found)
    if not choices:
        return None
    return _ask_what_now(dialogue, [(Message("table.choice.play_on"), None), *choices])


def _ask_for_claim(dialogue: Dialogue, subject: str) -> Claim:
    players = [(Message("table.player", player=colour), colour) for colour in dialogue.game.dogs]
    if subject == "winner":
        return Claim(winner=dialogue.choose(Message("table.quarrel.who_won"), players))
    colour = dialogue.choose(Message("table.quarrel.whose_dog"), players)
    value = dialogue.number(Message(f"table.quarrel.ask_{subject}", player=colour), 0, MAX_NUMBER)
    if subject == "front":
        return Claim(player=colour, front=value)
    return Claim(player=colour, pieces=value)


def _adjust_choices(game: Game, claim: Claim) -> Choices:
    """Returns the choice of playing on with the dog as claimed, if that is possible."""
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


def _mend_choices(found: Dispute) -> Choices:
    """Returns a choice for each of the likeliest slips in the log, which corrects it."""
    choices: Choices = []
    for slip, *alike in found.slips_in_the_log[:MOST_MENDS_OFFERED]:
        correction = slip.correction
        if correction and alike:  # several pips would fit, so the table is asked which
            correction = replace(correction, pips=None)
        choices.append((Message(f"table.choice.{slip.kind}", slip=slip), correction))
    return choices


def _agree_choice(reading: OtherReading) -> tuple[Message, Intent]:
    """Returns the choice of agreeing on another reading of a rule."""
    said = statement_of(reading.question, reading.answer)
    return Message("table.choice.agree", statement=said, roll=reading.first_roll), reading.agreement


def _keep_choice(game: Game, question: str) -> tuple[Message, Intent]:
    """Returns the choice of agreeing on the reading that is in use."""
    offer = Message("table.choice.keep", statement=statement(game.rules, question))
    return offer, intents.Agree(question, game.rules.setting(question))


def _ask_what_now(dialogue: Dialogue, choices: Choices) -> Intent | None:
    """Asks for one of the choices and writes it. A correction is returned instead, to follow."""
    chosen = dialogue.choose(Message("table.choice.what_now"), choices)
    if isinstance(chosen, intents.Correct):
        return chosen  # it has questions of its own
    if chosen:
        dialogue.write(chosen)
    return None
