"""Checks of the board and disputes, as numbered choices at the table."""

from dataclasses import replace

from gravhund_cli.audit.claim import Claim, Seen
from gravhund_cli.audit.dispute import Dispute, OtherReading, dispute
from gravhund_cli.audit.suspects import LikelyMend
from gravhund_cli.base import intents
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine.state import given_measures
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.game.messages import statement, statement_of
from gravhund_cli.table.dialogue import Cancel, Dialogue, Judgement, Reasons
from gravhund_cli.table.mends import write_mend

MOST_SIGHTS_OFFERED = 3

Choices = list[tuple[Message, Intent | LikelyMend | None]]
"""The text of each choice, with what choosing it writes. None is to put the board right."""


def why(dialogue: Dialogue, wanted: intents.Why) -> None:
    """Shows the rules behind a roll, by default the latest."""
    game = dialogue.game
    dialogue.show(
        Reasons(game, game.roll(game.latest_roll if wanted.roll is None else wanted.roll))
    )


def check(dialogue: Dialogue, seen: intents.Observe) -> Intent | None:
    """Records what was seen on the board. If the log disagrees, returns the intent to settle it."""
    dialogue.write(seen)
    seen = replace(seen, player=player_colour(seen.player, dialogue.game.names))
    return intents.Settle(seen) if _claim_in(seen).wrong_about(dialogue.game.dogs) else None


def settle(dialogue: Dialogue, wanted: intents.Settle) -> Intent | None:
    """Looks for the slip behind a failed check, and asks how to go on."""
    colour, claim = wanted.seen.player, _claim_in(wanted.seen)
    due = claim.dogs[colour].measured_on(dialogue.game.dogs[colour])
    try:
        found = _judge(dialogue, claim)
        choices: Choices = [
            *_board_choices(found),
            (Message("table.choice.mistyped"), intents.Undo()),
        ]
        choices += [_agree_choice(each) for each in found.readings if _settles(each, found)]
        return _ask_what_now(
            dialogue,
            found,
            choices + _mend_choices(found),
            once_right=intents.Observe(colour, front=due.front, pieces=due.pieces),
        )
    except Cancel:
        return intents.Undo()  # the check that led here is in the log already


def quarrel(dialogue: Dialogue, _: intents.Quarrel) -> Intent | None:
    """Asks what the players disagree about, shows the judgement, and offers ways to go on.

    It follows the published procedure: look at the rule, and failing that agree on one reading.
    """
    subjects = [(Message(f"table.quarrel.{s}"), s) for s in ("front", "pieces", "winner", "rule")]
    subject = dialogue.choose(Message("table.quarrel.about"), subjects)
    found = _judge(dialogue, None if subject == "rule" else _ask_for_claim(dialogue, subject))
    readings = [reading for reading in found.readings if _settles(reading, found)]
    questions = dict.fromkeys(reading.question for reading in readings)
    choices: Choices = [_agree_choice(reading) for reading in readings]
    choices += [_keep_choice(dialogue.game, question) for question in questions]
    if found.verdict == "rejected":
        choices = _board_choices(found) + _mend_choices(found)
    elif choices:
        choices.insert(0, (Message("table.choice.play_on"), None))
    return _ask_what_now(dialogue, found, choices) if choices else None


def _claim_in(seen: intents.Observe) -> Claim:
    return Claim(dogs={seen.player: Seen(seen.front, seen.pieces)})


def _settles(reading: OtherReading, found: Dispute) -> bool:
    """Whether agreeing on that reading is a way out of the dispute."""
    return found.claim is None or (reading.upholds_claim and found.verdict == "depends")


def _judge(dialogue: Dialogue, claim: Claim | None) -> Dispute:
    """Shows the judgement of a claim, after asking about the dogs that would single a slip out."""
    found = dispute(dialogue.game, claim=claim)
    is_first = True
    while found.verdict == "rejected" and found.suspects and (dog := found.suspects.telling_dog):
        if is_first:
            dialogue.show(Judgement(found, verdict_only=True))
        seen = _ask_about(dialogue, dog, found.suspects.likely_sights(dog))
        if seen is None:
            break
        found, is_first = found.with_dog(dog, seen), False
    dialogue.show(Judgement(found))
    return found


def _ask_about(dialogue: Dialogue, colour: str, likely: list[Seen]) -> Seen | None:
    """Asks how a dog stands on the board. Returns None if the table has had enough."""
    as_logged = likely[0].measured_on(dialogue.game.dogs[colour])
    sights = sorted(list(dict.fromkeys([as_logged, *likely]))[:MOST_SIGHTS_OFFERED])
    asked = list(given_measures(*as_logged))
    offers: list[tuple[Message, Seen | None]] = [
        (Message("table.sight." + "_and_".join(asked), seen=seen), seen) for seen in sights
    ]
    offers += [(Message("table.sight.other"), Seen()), (Message("table.sight.enough"), None)]
    seen = dialogue.choose(Message("table.sight.which", player=colour), offers)
    if seen == Seen():
        return Seen(**{key: _ask_for(dialogue, key, colour) for key in reversed(asked)})
    return seen


def _ask_for_claim(dialogue: Dialogue, subject: str) -> Claim:
    players = [(Message("table.player", player=colour), colour) for colour in dialogue.game.dogs]
    if subject == "winner":
        return Claim(winner=dialogue.choose(Message("table.quarrel.who_won"), players))
    colour = dialogue.choose(Message("table.quarrel.whose_dog"), players)
    return Claim(dogs={colour: Seen(**{subject: _ask_for(dialogue, subject, colour)})})


def _ask_for(dialogue: Dialogue, measure: str, colour: str) -> int:
    return dialogue.number(Message(f"table.quarrel.ask_{measure}", player=colour), 0, MAX_NUMBER)


def _board_choices(found: Dispute) -> Choices:
    """Returns the choices of playing on from the log and, if that is possible, from the board."""
    wrong = len(found.claim.wrong_about(found.game.dogs)) if found.claim else 0
    if not wrong:
        return [
            (Message("table.choice.play_on" if found.game.turn else "table.choice.leave"), None)
        ]
    choices: Choices = [(Message("table.choice.put_right", n=wrong), None)]
    if adjustments := found.adjustments:
        choices.append(
            (Message("table.choice.adjust", n=wrong), intents.Adjustments(tuple(adjustments)))
        )
    return choices


def _mend_choices(found: Dispute) -> Choices:
    """Returns the choice of mending the log, if one slip in it clearly leads."""
    mend = found.suspects.mend if found.suspects and found.verdict == "rejected" else None
    if mend is None:
        return []
    is_a_question = mend.correction.pips is None and mend.slip.kind != "doubled_roll"
    key = "what_it_showed" if is_a_question else mend.slip.kind
    return [(Message(f"table.choice.{key}", slip=mend.slip), mend)]


def _agree_choice(reading: OtherReading) -> tuple[Message, Intent]:
    """Returns the choice of agreeing on another reading of a rule."""
    said = statement_of(reading.question, reading.answer)
    return Message("table.choice.agree", statement=said, roll=reading.first_roll), reading.agreement


def _keep_choice(game: Game, question: str) -> tuple[Message, Intent]:
    """Returns the choice of agreeing on the reading that is in use."""
    offer = Message("table.choice.keep", statement=statement(game.rules, question))
    return offer, intents.Agree(question, game.rules.setting(question))


def _ask_what_now(
    dialogue: Dialogue, found: Dispute, choices: Choices, once_right: Intent | None = None
) -> Intent | None:
    """Carries out one of the choices, and returns any intent that is to follow.

    `once_right` is written if the table puts the board right.
    """
    chosen = None
    if len(choices) > 1:
        chosen = dialogue.choose(Message("table.choice.what_now"), choices)
    if isinstance(chosen, LikelyMend):
        write_mend(dialogue, _as_the_die_showed(dialogue, chosen))
        return None
    if chosen:
        dialogue.write(chosen)
        return None
    if once_right:
        dialogue.write(once_right, quietly=True)
    dialogue.show(*found.ways_to_put_right)
    return None


def _as_the_die_showed(dialogue: Dialogue, mend: LikelyMend) -> intents.Correct:
    """Returns the correction, once the table has said what the die showed, where it must."""
    slip, correction, faces = mend.slip, mend.correction, dialogue.game.rules.faces
    if correction.remove:
        pips = dialogue.game.standing_roll(slip.roll).pips
        question = Message("dispute.ask.only_once", pips=pips, roll=slip.roll)
        if mend.changes_the_winner and not dialogue.confirm(question):
            raise Cancel
    elif correction.pips is None:
        question = Message(f"dispute.ask.{slip.kind}", slip=slip)
        correction = replace(correction, pips=dialogue.number(question, faces[0], faces[-1]))
    return replace(correction, paws="follow")  # the slip was weighed that way
