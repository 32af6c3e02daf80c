"""Checks of the board and disputes, as numbered choices at the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gravhund_cli.audit.claim import Claim, Seen
from gravhund_cli.audit.dispute import Dispute, OtherReading, dispute
from gravhund_cli.audit.suspects import LikelyMend
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.clauses.rules import statement, statement_of
from gravhund_cli.engine.state import given_measures
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.recording.action import Action
from gravhund_cli.recording.claims import End
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.play import Adjust, Agree, Observe, Together
from gravhund_cli.recording.undo import Undo
from gravhund_cli.table.dialogue import Cancel, Dialogue, Judgement, Lanes, Reasons
from gravhund_cli.table.requests import Quarrel, Settle, Why
from gravhund_cli.table.roll_review import NOTHING_TO_MOVE, ask_for_face, mend_a_roll, review_rolls

MOST_SIGHTS_OFFERED = 3
_SUBJECTS = ("front", "pieces", "winner", "rule", "rolls")
_PIECES_TOO_MANY = 2
"""How far beyond its full length a dog may have been built by mistake."""


class _Review(NamedTuple):
    """The choice of going over these rolls or, with none, the latest."""

    rolls: Sequence[int]


Choices = list[tuple[Message, Action | LikelyMend | _Review | None]]
"""The text of each choice, with what choosing it leads to. None is to put the board right."""


def claim(dialogue: Dialogue, wanted: End) -> None:
    """Writes who the table says has won, after asking if the rolls say otherwise."""
    game = dialogue.game
    claimed = not wanted.leader and wanted.winner and player_colour(wanted.winner, game.names)
    if claimed and claimed != game.winner:
        key = "table.false_claim.other" if game.winner else "table.false_claim.nobody"
        if not dialogue.confirm(Message(key, claimed=claimed, winner=game.winner)):
            raise Cancel
    dialogue.write(wanted)


def why(dialogue: Dialogue, wanted: Why) -> None:
    """Shows the rules behind a roll, by default the latest."""
    game = dialogue.game
    dialogue.show(
        Reasons(game, game.roll(game.latest_roll if wanted.roll is None else wanted.roll))
    )


def check(dialogue: Dialogue, seen: Observe) -> Intent | None:
    """Records what was seen on the board. If the log disagrees, returns the intent to settle it."""
    dialogue.write(seen)
    seen = replace(seen, player=player_colour(seen.player, dialogue.game.names))
    return Settle(seen) if _claim_in(seen).wrong_about(dialogue.game.dogs) else None


def settle(dialogue: Dialogue, wanted: Settle) -> Intent | None:
    """Looks for the mistake when the board disagrees with the log, and asks what to do."""
    colour, claim = wanted.seen.player, _claim_in(wanted.seen)
    due = claim.dogs[colour].measured_on(dialogue.game.dogs[colour])
    try:
        found = _judge(dialogue, claim)
        choices: Choices = [*_board_choices(found), (Message("table.choice.mistyped"), Undo())]
        choices += [_agree_choice(found, each) for each in _upholding(found)]
        return _ask_what_now(
            dialogue,
            found,
            choices + _mend_choices(found),
            once_right=Observe(colour, front=due.front, pieces=due.pieces),
        )
    except Cancel:
        return Undo()  # the check that led here is in the log already


def quarrel(dialogue: Dialogue, _: Quarrel) -> Intent | None:
    """Asks what the players disagree about, shows the judgement, and offers ways to go on.

    It follows the published procedure: look at the rule, and failing that agree on one reading.
    """
    subjects = [
        (Message(f"table.quarrel.{subject}"), subject)
        for subject in _SUBJECTS
        if subject != "rolls" or dialogue.game.rolls
    ]
    subject = dialogue.choose(Message("table.quarrel.about"), subjects)
    if subject == "rolls":
        return review_rolls(dialogue)
    found = _judge(dialogue, None if subject == "rule" else _ask_for_claim(dialogue, subject))
    if found.verdict == "rejected":
        choices = _mend_choices(found) + _board_choices(found) + _review_choices(found)
    else:
        readings = _upholding(found) if found.claim else _ask_for_open_question(dialogue, found)
        choices = _ruling_choices(found, readings)
    return _ask_what_now(dialogue, found, choices)


def _claim_in(seen: Observe) -> Claim:
    return Claim(dogs={seen.player: Seen(seen.front, seen.pieces)})


def _upholding(found: Dispute) -> list[OtherReading]:
    """Returns the other readings of the rules that would make the disputed claim true."""
    return [each for each in found.readings if each.upholds_claim and found.verdict == "depends"]


def _ask_for_open_question(dialogue: Dialogue, found: Dispute) -> list[OtherReading]:
    """Returns the other readings of the open question that the table wants to settle, if any."""
    questions = dict.fromkeys(reading.question for reading in found.readings)
    ways = [(Message("table.choice.play_on"), False), (Message("table.choice.open"), True)]
    wants_to = dialogue.choose(Message("table.choice.what_now"), ways) if questions else False
    if not wants_to:
        return []
    titles = [(Message(f"rules.{question}.title"), question) for question in questions]
    _, question = titles[0]
    if len(titles) > 1:
        question = dialogue.choose(Message("table.quarrel.which_question"), titles)
    dialogue.show(Message("table.quarrel.open", question=Message(f"rules.{question}.title")))
    return [reading for reading in found.readings if reading.question == question]


def _judge(dialogue: Dialogue, claim: Claim | None) -> Dispute:
    """Judges a claim and shows the result, first asking about dogs that help locate the mistake."""
    if repr(claim) not in dialogue.disputes:
        dialogue.disputes[repr(claim)] = dispute(dialogue.game, claim=claim)
    found, lanes = dialogue.disputes[repr(claim)], Lanes(dialogue.game)
    is_first = True
    while found.verdict == "rejected" and found.suspects and (dog := found.suspects.telling_dog):
        if is_first:
            dialogue.show(lanes, Judgement(found, verdict_only=True))
        seen = _ask_about(dialogue, dog, found.suspects.likely_sights(dog))
        if seen is None:
            break
        found, is_first = found.with_dog(dog, seen), False
    dialogue.show(lanes, Judgement(found))
    return found


def _ask_about(dialogue: Dialogue, colour: str, likely: list[Seen]) -> Seen | None:
    """Asks for a dog's field or length on the board. Returns None if the players stop answering."""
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
    players = list(dialogue.game.dogs)
    if subject == "winner":
        return Claim(winner=dialogue.player(Message("table.quarrel.who_won"), players))
    colour = dialogue.player(Message("table.quarrel.whose_dog"), players)
    return Claim(dogs={colour: Seen(**{subject: _ask_for(dialogue, subject, colour)})})


def _ask_for(dialogue: Dialogue, measure: str, colour: str) -> int:
    game = dialogue.game
    longest = max(game.rules.max_pieces, game.dogs[colour].pieces) + _PIECES_TOO_MANY
    question = Message(f"table.quarrel.ask_{measure}", player=colour)
    return dialogue.number(question, 0, longest if measure == "pieces" else MAX_NUMBER)


def _board_choices(found: Dispute) -> Choices:
    """Returns the choices of playing on from the log and, if that is possible, from the board."""
    wrong = len(found.claim.wrong_about(found.game.dogs)) if found.claim else 0
    if not wrong:
        return [
            (Message("table.choice.play_on" if found.game.turn else "table.choice.leave"), None)
        ]
    choices: Choices = [(Message("table.choice.put_right", n=wrong), None)]
    if adjustments := tuple(Adjust(**each.values) for each in found.adjustments):
        choices.append((Message("table.choice.adjust", n=wrong), Together(adjustments)))
    return choices


def _mend_choices(found: Dispute) -> Choices:
    """Returns the choice of correcting the log, if one mistake is clearly the likeliest."""
    mend = found.suspects.mend if found.suspects and found.verdict == "rejected" else None
    if mend is None:
        return []
    is_a_question = mend.correction.pips is None and mend.slip.kind != "doubled_roll"
    key = "what_it_showed" if is_a_question else mend.slip.kind
    return [(Message(f"table.choice.{key}", slip=mend.slip), mend)]


def _review_choices(found: Dispute) -> Choices:
    """Returns the choice of going over the rolls, if the fault may well lie in them."""
    suspects = found.suspects
    if not (suspects and suspects.claim.wrong_about(found.game.dogs) and found.game.rolls):
        return []
    if suspects.explanations and not suspects.doubtful_rolls:
        return []
    written = [number for number in suspects.doubtful_rolls if number in found.game.played_rolls]
    return [(Message("table.choice.review"), _Review(written))]


def _ruling_choices(found: Dispute, readings: Sequence[OtherReading]) -> Choices:
    """Returns the choices of playing on, and of agreeing on those readings or the ones in use."""
    questions = dict.fromkeys(reading.question for reading in readings)
    return [
        (Message("table.choice.play_on"), None),
        *(_agree_choice(found, reading) for reading in readings),
        *(_keep_choice(found.game, question) for question in questions),
    ]


def _agree_choice(found: Dispute, reading: OtherReading) -> tuple[Message, Action]:
    """Returns the choice of agreeing on another reading. It says if that changes the winner."""
    said = statement_of(reading.question, reading.answer)
    offer = Message("table.choice.agree", statement=said, roll=reading.first_roll)
    if reading.winner != found.game.winner:
        key = "table.choice.then_winner" if reading.winner else "table.choice.then_no_winner"
        offer = Message(key, offer=offer, winner=reading.winner)
    return offer, Agree(**reading.agreement.values)


def _keep_choice(game: Game, question: str) -> tuple[Message, Action]:
    """Returns the choice of agreeing on the reading that is in use."""
    offer = Message("table.choice.keep", statement=statement(game.rules, question))
    return offer, Agree(question, game.rules.setting(question))


def _ask_what_now(
    dialogue: Dialogue, found: Dispute, choices: Choices, once_right: Action | None = None
) -> Intent | None:
    """Carries out one of the choices, and returns any intent that is to follow.

    `once_right` is written if the table puts the board right.
    """
    chosen = None
    if len(choices) > 1:
        chosen = dialogue.choose(Message("table.choice.what_now"), choices)
    if isinstance(chosen, LikelyMend):
        mend_a_roll(dialogue, _as_the_die_showed(dialogue, chosen))
        return None
    if isinstance(chosen, _Review):
        return review_rolls(dialogue, chosen.rolls, if_right=found.ways_to_put_right)
    if chosen:
        dialogue.write(chosen)
        return None
    if once_right:
        dialogue.write(once_right, quietly=True)
    dialogue.show(*found.ways_to_put_right or [NOTHING_TO_MOVE])
    return None


def _as_the_die_showed(dialogue: Dialogue, mend: LikelyMend) -> Correct:
    """Returns the mend as a `Correct`, first asking for any missing pips or confirmation."""
    slip, correction = mend.slip, Correct(**mend.correction._asdict())
    if correction.remove:
        pips = dialogue.game.standing_roll(slip.roll).pips
        question = Message("dispute.ask.only_once", pips=pips, roll=slip.roll)
        if mend.changes_the_winner and not dialogue.confirm(question):
            raise Cancel
    elif correction.pips is None:
        question = Message(f"dispute.ask.{slip.kind}", player=slip.dog, roll=slip.roll)
        correction = replace(correction, pips=ask_for_face(dialogue, question))
    return replace(correction, paws="follow")  # the slip was weighed that way
