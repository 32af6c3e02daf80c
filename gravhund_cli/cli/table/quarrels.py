"""Checks of the board and disputes, as numbered choices at the table."""

from gravhund_cli.audit.claims import Claim
from gravhund_cli.audit.dispute import Dispute, OtherReading, dispute
from gravhund_cli.cli.table.table import Table
from gravhund_cli.engine import play
from gravhund_cli.errors import WrongUsage
from gravhund_cli.game.players import player_colour
from gravhund_cli.recording import actions
from gravhund_cli.recording.undoing import undo
from gravhund_cli.recording.writing import Plan
from gravhund_cli.text import disputes, rulebook
from gravhund_cli.text.effects import statement_of
from gravhund_cli.text.events import measures
from gravhund_cli.values import MAX_NUMBER

Choices = list[tuple[str, Plan | None]]
"""Each as it is offered, with what choosing it writes."""


def why(table: Table, roll: int | None) -> None:
    step = table.game.roll(len(table.game.rolls) if roll is None else roll)
    table.console.prose(disputes.the_roll(table.voice, table.game, step))


def look_up(table: Table, question: str) -> None:
    found = rulebook.find_topics(question, table.voice.lang)
    if not found:
        raise WrongUsage("table.no_such_rule")
    table.console.prose(rulebook.explanation(table.voice, found[0], table.game.rules))


def check(table: Table, player: str, front: int | None, pieces: int | None) -> None:
    """Records what the board shows. If that is wrong: the likely slip, and a way on."""
    colour = player_colour(player, table.game.header.names)
    table.write(lambda game: actions.observe(game, colour, front, pieces))
    claim = Claim(player=colour, front=front, pieces=pieces)
    if claim.holds_in(table.game.state):
        return
    found = dispute(table.game, claim=claim)
    _pronounce(table, found)
    true = claim.true_measures(table.game.state)
    put_right = table.words("choice.put_right", player=colour, measures=measures(*true))
    choices: Choices = [(put_right, lambda game: actions.observe(game, colour, *true))]
    choices += _playing_on_from(table, claim)
    choices.append((table.words("choice.mistyped"), undo))
    choices += [_agreeing(table, r) for r in found.readings if r.upholds_claim]
    _offer(table, choices)


def quarrel(table: Table) -> None:
    """The published procedure: look at the rule, and failing that agree on one reading."""
    subjects = ("front", "pieces", "winner", "rule")
    options = [table.words(f"quarrel.{subject}") for subject in subjects]
    subject = subjects[table.dialogue.choose(table.words("quarrel.about"), options)]
    claim = None if subject == "rule" else _ask_for_claim(table, subject)
    found = dispute(table.game, claim=claim)
    if claim:
        _pronounce(table, found)
        readings = [r for r in found.readings if r.upholds_claim and found.verdict == "depends"]
    else:
        if found.step:
            table.console.prose([*disputes.the_roll(table.voice, table.game, found.step), ""])
        table.console.prose(disputes.open_questions(table.voice, found))
        readings = list(found.readings)
    choices: Choices = [_agreeing(table, reading) for reading in readings]
    choices += [
        _keeping(table, question) for question in dict.fromkeys(r.question for r in readings)
    ]
    if claim and found.verdict != "upheld":
        choices += _playing_on_from(table, claim)
    if choices:
        _offer(table, [(table.words("choice.play_on"), None), *choices])


def _ask_for_claim(table: Table, subject: str) -> Claim:
    colours = list(table.game.dogs)
    question = table.words("quarrel.who_won" if subject == "winner" else "quarrel.whose_dog")
    colour = colours[table.dialogue.choose(question, [table.voice.grammar.who(c) for c in colours])]
    if subject == "winner":
        return Claim(winner=colour)
    value = table.dialogue.number(
        table.words(f"quarrel.ask_{subject}", player=colour), 0, MAX_NUMBER
    )
    return (
        Claim(player=colour, front=value)
        if subject == "front"
        else Claim(player=colour, pieces=value)
    )


def _pronounce(table: Table, found: Dispute) -> None:
    table.console.prose(disputes.answer(table.voice, found))
    table.console.prose(disputes.likely_slips(table.voice, found))


def _playing_on_from(table: Table, claim: Claim) -> Choices:
    player, front, pieces = claim.player, claim.front, claim.pieces
    if not (player and table.game.turn and play.can_be_built(table.game.rules, pieces or 0)):
        return []
    offer = table.words("choice.adjust", player=player, measures=measures(front, pieces))
    return [(offer, lambda game: actions.adjust(game, player, front, pieces))]


def _agreeing(table: Table, reading: OtherReading) -> tuple[str, Plan]:
    said = statement_of(reading.question, reading.answer)
    offer = table.words("choice.agree", statement=said, roll=reading.first_roll)
    return offer, _ruling(reading.question, reading.answer, reading.first_roll)


def _keeping(table: Table, question: str) -> tuple[str, Plan]:
    answer = table.game.rules.setting(question)
    offer = table.words("choice.keep", statement=statement_of(question, answer))
    return offer, _ruling(question, answer, None)


def _ruling(question: str, answer: str, from_roll: int | None) -> Plan:
    return lambda game: actions.agree(game, question, answer, from_roll)


def _offer(table: Table, choices: Choices) -> None:
    chosen = table.dialogue.choose(table.words("choice.what_now"), [offer for offer, _ in choices])
    if plan := choices[chosen][1]:
        table.write(plan)
