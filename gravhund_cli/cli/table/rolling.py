"""A roll, or its correction, with the questions that the board leaves open."""

from functools import partial

from gravhund_cli.cli.table.dialogue import Cancel, Leave
from gravhund_cli.cli.table.table import Table
from gravhund_cli.engine import play
from gravhund_cli.engine.state import Effect
from gravhund_cli.game.players import paw_print, player_colour
from gravhund_cli.game.record import Step
from gravhund_cli.recording import actions
from gravhund_cli.recording.undoing import undo
from gravhund_cli.throws import Throw
from gravhund_cli.values import MAX_NUMBER
from gravhund_cli.words import UNKNOWN


def roll(table: Table, throw: Throw, player: str | None) -> None:
    game = table.game
    actions.check_face(game, throw.pips)
    if throw.paw is not None:
        throw = throw._replace(paw=paw_print(throw.paw, game.rules.board))
    if game.turn and (player is None or player_colour(player, game.header.names) == game.turn):
        throw = _checked_against_the_board(table, throw)
    _write(table, throw, player)
    _ask_about_step_back(table)


def _write(table: Table, throw: Throw, player: str | None = None) -> None:
    table.write(lambda game: actions.roll(game, [throw.pips], player, throw.paw, throw.landed))


def _arrival(table: Table, throw: Throw) -> Effect:
    rules, (dogs, turn, _) = table.game.rules, table.game.state
    return play.arrive(rules, turn, dogs[turn], throw.pips, throw.landed)


def _checked_against_the_board(table: Table, throw: Throw) -> Throw:
    arrival = _arrival(table, throw)
    known = table.game.rules.board.paw(arrival.dog, arrival.after.front)
    if arrival.kind == "overshot":
        return throw
    if known == UNKNOWN and throw.paw is None:
        try:
            return throw._replace(paw=_ask_for_paw(table, "paw", arrival))
        except Leave:  # the die has been cast, and is not to be lost
            _write(table, throw._replace(paw=UNKNOWN))
            raise
    if known != UNKNOWN and throw.paw not in (None, UNKNOWN, known):
        try:
            return _settle_mismatch(table, throw, arrival, known)
        except Leave:  # the pips may be the very thing that is wrong
            table.console.say("table.roll_not_saved", pips=throw.pips)
            raise
    return throw


def _ask_for_paw(table: Table, key: str, landing: Effect) -> str:
    board = table.game.rules.board
    question = table.words(key, dog=landing.dog, field=landing.after.front, colours=board.colours)
    return table.dialogue.ask(question, lambda typed: paw_print(typed, board))


def _settle_mismatch(table: Table, throw: Throw, arrival: Effect, known: str) -> Throw:
    """Which is wrong: the typing, the count, or our board?"""
    lane, field, seen = arrival.dog, arrival.after.front, throw.paw or ""
    values = {"lane": lane, "field": field, "known": known, "seen": seen}
    on_board = 1 <= field <= table.game.rules.board.length
    causes = ["typing", "count", "board"] if on_board else ["typing", "count"]
    question = table.words("mismatch.field" if on_board else "mismatch.no_field", **values)
    options = [table.words(f"mismatch.{cause}", **values) for cause in causes]
    match causes[table.dialogue.choose(question, options)]:
        case "board":
            now = len(table.game.history.roll_numbers) + 1
            table.write(lambda game: actions.see_field(game, lane, field, seen, now))
            return throw
        case "count":
            question = table.words("mismatch.where", field=field)
            landed = table.dialogue.number(question, 0, MAX_NUMBER, default=field)
            if landed == field:
                return throw._replace(paw=None)
            return _checked_against_the_board(table, throw._replace(landed=landed))
    raise Cancel


def _ask_about_step_back(table: Table) -> None:
    """Where a step back makes an unknown field count. Its answer may set off another."""
    number = len(table.game.rolls)
    while landing := table.game.roll(number).unknown_landing:
        if table.game.roll(number).ended_on_unknown:  # the roller went on without knowing
            return
        try:
            paw = _ask_for_paw(table, "paw_after_step_back", landing)
        except Cancel:
            table.write(undo)
            return
        if paw == UNKNOWN:
            return
        table.write(
            partial(actions.see_field, lane=landing.dog, field=landing.after.front, paw=paw)
        )
        if number > len(table.game.rolls):
            return


def correct(table: Table, number: int, throw: Throw) -> None:
    was = actions.standing_roll(table.game, number)
    actions.check_face(table.game, throw.pips)
    landed = throw.landed
    if landed is None and throw.pips == was.pips:
        landed = was.landed if throw.paw else None  # only the paw print is being mended
    elif landed is None and number <= len(table.game.rolls):
        landed = _where_it_really_stood(table, table.game.roll(number), throw.pips)
    table.write(lambda game: actions.correct(game, number, throw.pips, throw.paw, landed))


def _where_it_really_stood(table: Table, step: Step, pips: int) -> int | None:
    """If it stood where it was recorded, it must stay there, or later fields would shift."""
    recorded = step.arrival
    front = recorded.after.front
    corrected = play.move(step.rules, recorded.dog, recorded.before, pips)
    if recorded.kind == "overshot" or corrected.after.front == front:
        return None  # a dog that never moved must not land anew
    question = table.words("really_stood", dog=recorded.dog, front=front, roll=step.roll)
    return front if table.dialogue.confirm(question) else None


def see_field(table: Table, lane: str, field: int, paw: str, from_roll: int | None) -> None:
    if from_roll is None:
        table.write(lambda game: actions.see_field(game, lane, field, paw))
    else:
        table.write(lambda game: actions.mend_field(game, lane, field, paw, from_roll))
