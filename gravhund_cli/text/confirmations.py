"""What to tell the table once a write is on disk: what to do on the board, and what changed."""

from collections.abc import Collection, Iterator

from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import shorten
from gravhund_cli.clauses.rules import own_rules_in_force, rule_clauses, statement_of
from gravhund_cli.engine.idle_rules import idle_rules
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.table_rules import racing_leaders
from gravhund_cli.game.acts import REDO, UNDO
from gravhund_cli.game.changes import moved_dogs, relearned_fields, same_players
from gravhund_cli.game.decisions import after_other_positions, decision_message, retaken
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.learned_board import learned_rules
from gravhund_cli.game.paw_prints import landings_misread, was_unknown
from gravhund_cli.game.revisions import MENDS
from gravhund_cli.log.events import (
    Adjusted,
    Corrected,
    Decided,
    Event,
    FieldSeen,
    GameEnded,
    Observed,
    Rolled,
    Ruled,
    Skipped,
)
from gravhund_cli.recording.amendment import Amendment
from gravhund_cli.recording.claims import End
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.event_words import fingerprint_offer
from gravhund_cli.recording.fields import Field
from gravhund_cli.recording.mend import Mend
from gravhund_cli.recording.play import Adopt, Agree
from gravhund_cli.recording.rolls import Roll, Rolls
from gravhund_cli.recording.undo import Redo, Undo
from gravhund_cli.recording.use import Use
from gravhund_cli.recording.write import Written
from gravhund_cli.text.acts import describe_change, rolls_as_typed
from gravhund_cli.text.effects import outcome_in_words, roll_in_words
from gravhund_cli.text.events import assumed_colours, day_played, describe_setup, result
from gravhund_cli.text.voice import Voice

MOST_ROLLS_LISTED = 12


def introduction(voice: Voice, game: Game, *, is_under_way: bool = False) -> Iterator[str]:
    """Says who plays, on which day, and by which house rules."""
    if is_under_way:  # who began would be heard as whose turn it is
        yield voice.say("table.taking_part", players=game.state.staying)
    else:
        yield describe_setup(voice, game)
    yield from assumed_colours(voice, game)
    yield from day_played(voice, game)
    rules = learned_rules(game) if is_under_way else game.setup.rules
    if differences := rule_clauses(rules):
        key = "written.house_rules" if len(differences) > 1 else "written.house_rule"
        yield voice.say(key, rules=differences)
    yield from map(voice.tell, own_rules_in_force(rules.own_rules))
    if not is_under_way:
        yield from idle_rule_warnings(voice, game.rules, game.names)
    board = game.setup.rules.board
    if board.unknown_fields:
        yield voice.say("written.board_to_learn", length=board.length)


def idle_rule_warnings(
    voice: Voice, rules: Rules, played: Collection[str] | None = None
) -> Iterator[str]:
    """Warns of each own rule that can never apply or change anything, with those colours played."""
    for rule, obstacle in idle_rules(rules, played).items():
        why = Message(f"rulesets.idle.{obstacle}", colours=rule.when.dog)
        yield voice.say("rulesets.idle.warning", name=rule.name, why=why)


def lapsed_rulings(voice: Voice, earlier: Game | None, game: Game) -> Iterator[str]:
    """Names the earlier game's rulings that do not hold in this one, and how to agree on them
    again.

    A ruling binds for one game, which those who play `--like` it may not expect.
    """
    if not earlier:
        return
    for question, ruling in earlier.history.rulings.items():
        if game.rules.setting(question) != ruling.answer:
            said = statement_of(question, ruling.answer)
            agree = Agree(question, ruling.answer)
            yield voice.say("written.lapsed_ruling", statement=said, agree=agree)


def confirmation(voice: Voice, written: Written) -> Iterator[str]:
    """Says what a write recorded, and what must be moved on the board because of it."""
    game = written.after
    if not written.events:
        yield voice.say("written.already_so")
        return
    if written.before.log.torn_line:
        yield voice.say("written.torn_set_aside", file=f"{game.log.file}.torn")
    if isinstance(written.action, Roll | Rolls):
        rolls = (step for step in written.steps if isinstance(step.event, Rolled))
        yield from (instructions(voice, game, step) for step in rolls)
        return
    change = written.change
    is_a_mend = change.act.kind in (*MENDS, UNDO, REDO)
    if is_a_mend and voice.remedies != "commands":
        yield from _where_to_put_the_dogs(voice, written)
    yield from describe_change(voice, change)
    if is_a_mend:
        yield from _what_a_mend_did(voice, written)
    else:
        yield from _what_an_entry_did(voice, written)
    if not isinstance(written.action, Redo) and written.action != Undo():
        yield from _decisions_affected(voice, written)
    if isinstance(written.action, Adopt | Mend):
        known = set(idle_rule_warnings(voice, written.before.rules, written.before.names))
        yield from (w for w in idle_rule_warnings(voice, game.rules, game.names) if w not in known)


def instructions(voice: Voice, game: Game, step: Step) -> str:
    """Returns a roll's number, and what to do on the board for it."""
    said = roll_in_words(voice, "instructions", game, step)
    return voice.say("brief.roll", roll=step.roll, said=said)


def what_next(voice: Voice, game: Game) -> Iterator[str]:
    """Says whose turn it is, or else the result, and offers its fingerprint."""
    if game.turn:
        yield voice.say("written.turn", turn=game.turn)
        return
    yield voice.tell(result(game))
    yield from map(voice.tell, fingerprint_offer(game))


def rolls_by_player(voice: Voice, game: Game) -> Iterator[str]:
    """Yields a line of pips for each player, as they are in the log, also those after the end."""
    turns = [event for event in game.log.events if isinstance(event, Rolled | Skipped)]
    for colour, name in game.names.items():
        own = [str(getattr(turn, "pips", "-")) for turn in turns if turn.player == colour]
        yield voice.say("written.import.rolls_of", name=name, rolls=shorten(" ".join(own), 300))


def _what_a_mend_did(voice: Voice, written: Written) -> Iterator[str]:
    """Says how the rolls read after a mend or an undo, and what that did to dogs and board."""
    change, game = written.change, written.after
    act = change.act
    if isinstance(correction := next(iter(act.own), None), Corrected):
        number = game.history.roll_numbers[correction.target]
        if number in game.played_rolls:
            said = roll_in_words(voice, "brief", game, game.roll(number))
            yield voice.say("written.now_reads", said=said)
    elif act.kind != REDO and any(isinstance(event, Rolled) for event in act.events):
        first = _first_changed_roll(written)
        if later := game.standing_rolls[first - 1 :]:
            typed = rolls_as_typed(voice, later, MOST_ROLLS_LISTED)
            yield voice.say("written.dealt_again", first=first, rolls=typed)
    # At the table the board shows which fields an undo has made unknown.
    is_shown = act.kind not in MENDS and voice.remedies != "commands"
    if act.kind != "setup_corrected" and not is_shown:
        told = change.moved_paws if act.kind in MENDS else []
        places = {seen.place for paw in told for seen in paw if seen}
        yield from map(voice.tell, relearned_fields(written.before, game, but_for=places))
    is_told_already = act.kind == "setup_corrected" and not game.rolls  # no dog has run yet
    moves = [] if is_told_already else list(moved_dogs(written.before, game))
    wins = [] if is_told_already else _describe_wins(voice, written)
    if voice.remedies == "commands":
        yield from map(voice.tell, moves)
    yield from wins
    if game.rolls and not (moves or wins) and act.kind in MENDS:
        yield voice.say("written.no_change")


def _decisions_affected(voice: Voice, written: Written) -> Iterator[str]:
    """Names each decision of the table's that a write has moved the dogs under, or made again."""
    before, game = written.before, written.after
    for step, is_retaken in after_other_positions(before, game):
        assert isinstance(step.event, Decided)
        if is_retaken:
            yield voice.say("decisions.retake.done", said=decision_message(step.event, step))
            continue
        yield voice.say("decisions.retake.as_written", event=step.event)
        may_retake = retaken(step.event, step.rules, step.before.dogs) != step.event
        if may_retake and isinstance(written.action, Amendment) and voice.remedies == "commands":
            yield voice.say("decisions.retake.how")
    was_stopped = before.is_decided and before.ending and not before.ending.table_rule
    if was_stopped and game.turn and not (game.places or isinstance(written.action, Undo)):
        leaders = racing_leaders(game.rules, game.state)
        yield voice.say("decisions.retake.other_leader", leaders=leaders, end=End(leader=True))


def _first_changed_roll(written: Written) -> int:
    """Returns the number of the first roll whose player or pips a rewrite may have changed."""
    before, after, intent = written.before, written.after, written.action
    if isinstance(intent, Correct):
        return intent.roll + 1 if intent.insert else intent.roll
    colours = {old.colour: new.colour for old, new in same_players(before.players, after.players)}
    pairs = list(zip(before.standing_rolls, after.standing_rolls, strict=False))
    for number, (old, new) in enumerate(pairs, start=1):
        if (colours.get(old.player), old.pips) != (new.player, new.pips):
            return number
    return len(pairs) + 1


def _what_an_entry_did(voice: Voice, written: Written) -> Iterator[str]:
    """Says what came of a write that is neither a roll, a mend nor an undo."""
    game, own = written.after, written.change.act.own
    event, looks = own[0], [look for look in own if isinstance(look, FieldSeen)]
    if isinstance(event, Observed | GameEnded):
        line = game.log.lines[event.seq]
        is_claim = isinstance(event, Observed) or event.winner
        if is_claim and all(finding.line != line for finding in game.findings):
            yield voice.say("written.agrees")
    elif isinstance(event, Ruled | FieldSeen):
        yield from _describe_changes(voice, written, event, looks)
    elif isinstance(written.action, Use) and written.action.landed is not None:
        yield instructions(voice, game, game.rolls[-1])
        yield from _where_to_put_the_dogs(voice, written)
    elif written.steps and not (isinstance(event, Adjusted) and game.status == "finished"):
        yield from outcome_in_words(voice, "instructions", written.steps[0])


def _describe_changes(
    voice: Voice, written: Written, event: Event, looks: list[FieldSeen]
) -> Iterator[str]:
    """Says what a ruling or a look at a field did to the dogs and the board."""
    unchanged = "written.no_change_yet" if isinstance(event, Ruled) else "written.no_change"
    moves = [voice.tell(move) for move in moved_dogs(written.before, written.after)]
    if voice.remedies != "commands":
        moves = _where_to_put_the_dogs(voice, written)
    yield from [*moves, *_describe_wins(voice, written)] or [voice.say(unchanged)]
    named = {(look.lane, look.field) for look in looks}
    yield from map(voice.tell, relearned_fields(written.before, written.after, but_for=named))
    for look in looks:
        yield from _how_to_reach_back(voice, written.after, look)


def _where_to_put_the_dogs(voice: Voice, written: Written) -> list[str]:
    """Returns one sentence on where each dog that the write moved is to stand, or none."""
    if not (written.before.rolls or written.after.rolls):
        return []
    moves = moved_dogs(written.before, written.after)
    places = [
        Message("written.change.put_next" if index else "written.change.put_first", **move.values)
        for index, move in enumerate(moves)
    ]
    return [voice.say("written.change.put_them", places=places)] if places else []


def _describe_wins(voice: Voice, written: Written) -> list[str]:
    """Returns a sentence for a win that the write took away, and for one that it gave."""
    moves = []
    colours = {
        was.colour: now.colour
        for was, now in same_players(written.before.players, written.after.players)
    }
    old_winner = colours.get(written.before.winner or "")
    if old_winner not in (None, written.after.winner):
        moves.append(Message("written.change.not_winner", player=old_winner))
    if written.after.turn and written.after.winner not in (None, old_winner):
        # Once the game is over, its result says so.
        moves.append(Message("written.change.winner", player=written.after.winner))
    return [voice.tell(move) for move in moves]


def _how_to_reach_back(voice: Voice, game: Game, look: FieldSeen) -> Iterator[str]:
    """Says how to apply a look from an earlier roll that took the field to hold something else."""
    earlier = [step for step in landings_misread(game, look) if step.event.seq < look.since]
    if earlier:
        step = earlier[-1]
        # A roll that taught the field would contradict a look that reaches back to it.
        roll = step.rolled
        is_taught = was_unknown(game, step, look.field)
        correct = Correct(step.roll, roll.pips, landed=roll.landed, paw=look.paw)
        mend = Field(look.lane, look.field, (look.paw,), from_roll=step.roll)
        yield voice.say(
            "written.reach_back", roll=step.roll, do=correct if is_taught else mend, mend=mend
        )
