"""What a table can do, each as the events that it adds to a game. Nothing here touches a file."""

from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli import words
from gravhund_cli.audit.corrections import landings_misread, paw_to_keep
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import QUESTIONS
from gravhund_cli.errors import Refusal, WrongUsage
from gravhund_cli.game.players import lane_colour, paw_print, player_colour
from gravhund_cli.game.record import Game, check_roll_number
from gravhund_cli.game.replay import replay
from gravhund_cli.log.events import (
    Adjusted,
    Corrected,
    Event,
    FieldSeen,
    GameEnded,
    Noted,
    Observed,
    Rolled,
    Ruled,
    Skipped,
    Voided,
)
from gravhund_cli.words import UNKNOWN


def roll(
    game: Game,
    pips: Sequence[int],
    player: str | None = None,
    paw: str | None = None,
    landed: int | None = None,
) -> list[Event]:
    """Rolls for whoever's turn it is. A `paw` of `unknown` goes on without knowing."""
    names = game.header.names
    turn = game.state.turn if player is None else player_colour(player, names)
    seen = None if paw is None else paw_print(paw, game.rules.board)
    rolls: list[Event] = []
    for face in pips:
        check_face(game, face)
        rolls.append(Rolled(player=turn, pips=face, paw=seen, landed=landed))
        turn = play.turn_after(game.rules, names, turn, face)
    return rolls


def check_face(game: Game, pips: int) -> None:
    if pips not in game.rules.die:
        raise Refusal("refusals.impossible_pips", pips=pips, faces=game.rules.faces)


def standing_roll(game: Game, number: int) -> Rolled:
    """Roll n as last corrected, even if it came after the end and was not played."""
    rolls = [event for event in game.history.standing if isinstance(event, Rolled)]
    check_roll_number(number, len(rolls))
    return rolls[number - 1]


def correct(
    game: Game,
    number: int,
    pips: int,
    paw: str | None = None,
    landed: int | None = None,
    reason: str | None = None,
) -> list[Event]:
    target = standing_roll(game, number)
    check_face(game, pips)
    board = game.rules.board
    seen = paw_to_keep(game, number, pips, landed) if paw is None else paw_print(paw, board)
    fix = Corrected(target=target.seq, pips=pips, paw=seen, landed=landed, reason=_text(reason))
    return [fix]


def see_field(
    game: Game, lane: str, field: int, paw: str, from_roll: int | None = None
) -> list[Event]:
    board = game.rules.board
    lane, paw = lane_colour(lane, board, game.header.names), paw_print(paw, board)
    if paw == UNKNOWN:
        raise WrongUsage("usage.paw_must_be_known", colours=board.colours)
    if not 1 <= field <= board.length:
        raise WrongUsage("usage.no_such_field", field=field, length=board.length)
    if from_roll is None:
        from_roll = _first_landing_unknown(game, lane, field)
    return [FieldSeen(lane=lane, field=field, paw=paw, since=_since(game, from_roll))]


def _first_landing_unknown(game: Game, lane: str, field: int) -> int | None:
    """Earlier looks at the field are set aside, so that a wrong one is mended by another."""

    def is_look(event: Event) -> bool:
        return isinstance(event, FieldSeen) and (event.lane, event.field) == (lane, field)

    if any(map(is_look, game.history.standing)):
        events = [Noted(seq=e.seq, text="") if is_look(e) else e for e in game.log.events]
        game = replay(replace(game.log, events=events))
    landings = ((step.roll, step.unknown_landing) for step in game.rolls)
    return next((n for n, at in landings if at and (at.dog, at.after.front) == (lane, field)), None)


def mend_field(game: Game, lane: str, field: int, paw: str, from_roll: int) -> list[Event]:
    """As `see_field`, and also corrects the rolls from then on that saw something else there."""
    (look,) = see_field(game, lane, field, paw, from_roll)
    assert isinstance(look, FieldSeen)
    misread = landings_misread(game, look)
    mistaken = (step.rolled for step in misread if step.roll >= from_roll and step.rolled.paw)
    return [look, *(Corrected(target=r.seq, pips=r.pips, landed=r.landed) for r in mistaken)]


def _since(game: Game, from_roll: int | None) -> int:
    """With no roll, or the one yet to come, it holds from now on."""
    if from_roll is None or from_roll == len(game.history.roll_numbers) + 1:
        return len(game.log.events)
    return standing_roll(game, from_roll).seq


def observe(game: Game, player: str, front: int | None, pieces: int | None) -> list[Event]:
    return [Observed(player=player_colour(player, game.header.names), front=front, pieces=pieces)]


def adjust(
    game: Game, player: str, front: int | None, pieces: int | None, reason: str | None = None
) -> list[Event]:
    colour = player_colour(player, game.header.names)
    return [Adjusted(player=colour, front=front, pieces=pieces, reason=_text(reason))]


def skip(game: Game, reason: str | None = None) -> list[Event]:
    return [Skipped(player=game.state.turn, reason=_text(reason))]


def agree(
    game: Game, question: str, answer: str, from_roll: int | None = None, reason: str | None = None
) -> list[Event]:
    question = _one_of(question, list(QUESTIONS), "usage.no_such_question")
    answer = _one_of(answer, list(QUESTIONS[question]), "usage.no_such_answer")
    since = _since(game, (len(game.rolls) or None) if from_roll is None else from_roll)
    return [Ruled(question=question, answer=answer, since=since, reason=_text(reason))]


def _one_of(word: str, choices: list[str], key: str) -> str:
    found = words.find(word.replace("-", "_"), choices)
    if found is None:
        nearest = words.nearest(word, choices)
        raise WrongUsage(key, word=words.shorten(word), choices=choices, nearest=nearest)
    return found


def note(text: str) -> list[Event]:
    if not (remark := _text(text)):
        raise WrongUsage("usage.empty_note")
    return [Noted(text=remark)]


def claim_winner(game: Game, winner: str | None) -> list[Event]:
    """With no winner, the game is given up. A new claim takes the place of any that stand."""
    claim = GameEnded(winner=None if winner is None else player_colour(winner, game.header.names))
    standing = [event for event in game.history.standing if isinstance(event, GameEnded)]
    if len(standing) == 1 and claim.winner == standing[0].winner:
        line = game.log.lines[standing[0].seq]
        if all(finding.line != line for finding in game.findings):
            return []
    return [*(Voided(target=event.seq) for event in reversed(standing)), claim]


def _text(text: str | None) -> str | None:
    return words.tidy(text or "") or None
