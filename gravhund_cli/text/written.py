"""What to tell the table once a write is on disk: what to do on the board, and what changed."""

from collections.abc import Iterator

from gravhund_cli.base import intents
from gravhund_cli.base.messages import Message
from gravhund_cli.game.changes import moved_dogs, relearned_fields
from gravhund_cli.game.corrections import landings_misread, was_unknown
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.statements import house_rules, statement_of
from gravhund_cli.log.events import Corrected, FieldSeen, GameEnded, Observed, Rolled, Ruled, Voided
from gravhund_cli.recording.writing import Written
from gravhund_cli.text.effects import roll_in_words
from gravhund_cli.text.events import describe_event, result
from gravhund_cli.text.voice import Voice


def introduction(voice: Voice, game: Game) -> Iterator[str]:
    """Who plays, and by which rules."""
    yield describe_event(voice, game, game.header)
    if differences := house_rules(game.setup.rules):
        yield voice.say("written.house_rules", rules=differences)
    board = game.setup.rules.board
    if board.unknown_fields:
        yield voice.say("written.board_to_learn", length=board.length)


def lapsed_rulings(voice: Voice, earlier: Game | None, game: Game) -> Iterator[str]:
    """A ruling binds for one game, which those who play `--like` it may not expect."""
    for question, ruling in earlier.history.rulings.items() if earlier else ():
        if game.rules.setting(question) != ruling.answer:
            said = statement_of(question, ruling.answer)
            yield voice.say("written.lapsed_ruling", statement=said, ruling=ruling)


def confirmation(voice: Voice, written: Written) -> Iterator[str]:
    events, game = written.events, written.after
    if not events:
        yield voice.say("written.already_so")
        return
    if written.before.log.torn_line:
        yield voice.say("written.torn_set_aside", file=f"{game.log.file}.torn")
    if all(isinstance(event, Voided) for event in events):
        yield from _taken_back(voice, written)
    elif isinstance(events[0], Rolled):
        rolls = (step for step in written.steps if isinstance(step.event, Rolled))
        yield from (instructions(voice, game, step) for step in rolls)
    else:
        yield from _entered(voice, written)


def instructions(voice: Voice, game: Game, step: Step) -> str:
    said = roll_in_words(voice, "instructions", game, step)
    return voice.say("brief.roll", roll=step.roll, said=said)


def what_next(voice: Voice, game: Game) -> Iterator[str]:
    if game.turn:
        yield voice.say("written.turn", turn=game.turn)
        return
    yield voice.tell(result(game))
    if not game.provisional:  # naming the last fields will change it
        yield voice.say("written.note_fingerprint", digits=game.log.fingerprint)


def _entered(voice: Voice, written: Written) -> Iterator[str]:
    game = written.after
    event = next(event for event in written.events if not isinstance(event, Voided))
    if isinstance(event, Corrected):
        number = game.history.roll_numbers[event.target]
        yield voice.say("written.corrected", roll=number, pips=event.pips)
        if number <= len(game.rolls):
            said = roll_in_words(voice, "brief", game, game.roll(number))
            yield voice.say("written.now_reads", said=said)
    else:
        yield describe_event(voice, game, event)
    if isinstance(event, Observed | GameEnded):
        line = game.log.lines[event.seq]
        is_claim = isinstance(event, Observed) or event.winner
        if is_claim and all(finding.line != line for finding in game.findings):
            yield voice.say("written.agrees")
    elif isinstance(event, Corrected | Ruled | FieldSeen):
        yield from _changes(voice, written, event)


def _changes(voice: Voice, written: Written, event: Corrected | Ruled | FieldSeen) -> Iterator[str]:
    unchanged = "written.no_change_yet" if isinstance(event, Ruled) else "written.no_change"
    yield from _moves(voice, written) or [voice.say(unchanged)]
    named = (event.lane, event.field) if isinstance(event, FieldSeen) else None
    yield from map(voice.tell, relearned_fields(written.before, written.after, but_for=named))
    if isinstance(event, FieldSeen):
        yield from _how_to_reach_back(voice, written.after, event)


def _moves(voice: Voice, written: Written) -> list[str]:
    """In table mode the board comes next, and all of it must fit on a small screen."""
    moves = list(moved_dogs(written.before, written.after))
    if voice.at_table and len(moves) > 1:
        moves = [Message("written.change.dogs", players=[move.values["player"] for move in moves])]
    if written.before.winner not in (None, written.after.winner):
        moves.append(Message("written.change.not_winner", player=written.before.winner))
    return [voice.tell(move) for move in moves]


def _how_to_reach_back(voice: Voice, game: Game, look: FieldSeen) -> Iterator[str]:
    earlier = [step for step in landings_misread(game, look) if step.event.seq < look.since]
    if earlier:
        step = earlier[-1]
        # A roll that taught the field would contradict a look that reaches back to it.
        roll, is_taught = step.rolled, was_unknown(game, step, look.field)
        correct = intents.Correct(step.roll, roll.pips, landed=roll.landed, paw=look.paw)
        mend = intents.Field(look.lane, look.field, look.paw, from_roll=step.roll)
        yield voice.say(
            "written.reach_back", roll=step.roll, do=correct if is_taught else mend, mend=mend
        )


def _taken_back(voice: Voice, written: Written) -> Iterator[str]:
    before, numbers = written.before, written.before.history.roll_numbers
    rolls = [event for event in written.taken_back if isinstance(event, Rolled)]
    for event in reversed(written.taken_back):
        if not (isinstance(event, Rolled) and len(rolls) > 1):
            key = "written.undone_roll" if event.seq in numbers else "written.undone"
            yield voice.say(
                key, roll=numbers.get(event.seq), said=describe_event(voice, before, event)
            )
    yield from map(voice.tell, relearned_fields(before, written.after))
    yield from _moves(voice, written)
    if len(rolls) > 1:
        again = (
            intents.Roll((r.pips,), player=r.player, paw=r.paw, landed=r.landed) for r in rolls
        )
        typed = list(map(voice.typed, again))
        yield voice.say("written.undone_rolls", first=numbers[rolls[0].seq], rolls=typed)
