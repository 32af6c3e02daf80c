"""A dispute in words: the answer first, then the reasons, and last what to do now."""

from collections.abc import Iterator

from gravhund_cli.audit.claim import Claim
from gravhund_cli.audit.dispute import Dispute, OtherReading
from gravhund_cli.audit.slips import WINDOW, Slip, rolls_searched
from gravhund_cli.base import intents
from gravhund_cli.base.intents import Run
from gravhund_cli.base.messages import Message
from gravhund_cli.engine import play
from gravhund_cli.engine.state import Dog
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.game.messages import measures, statement_of
from gravhund_cli.table.disputes import MOST_MENDS_OFFERED
from gravhund_cli.text.effects import roll_with_rules
from gravhund_cli.text.events import result, rulings
from gravhund_cli.text.voice import Voice

MOST_SLIPS_LISTED = 5
MOST_MENDS_LISTED = 8


def answer(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Gives the verdict on a claim, the true position, and any readings that would uphold it."""
    step = dispute.step
    if step and dispute.game is not dispute.recorded:
        was = dispute.recorded.roll(step.roll).rolled.pips
        yield voice.say("dispute.trying", roll=step.roll, pips=step.rolled.pips, was=was)
    yield _short_answer(voice, dispute)
    upholding = [r for r in dispute.readings if dispute.verdict == "depends" and r.upholds_claim]
    for index, reading in enumerate(upholding):
        key = "dispute.also_true_if" if index else "dispute.true_if"
        yield voice.say(key, statement=statement_of(reading.question, reading.answer))
    if dispute.game.provisional:
        yield voice.say("dispute.provisional")


def _short_answer(voice: Voice, dispute: Dispute) -> str:
    verdict = [voice.say(f"dispute.verdict.{dispute.verdict}")] if dispute.claim else []
    return " ".join([*verdict, *map(voice.tell, _facts(dispute))])


def _facts(dispute: Dispute) -> Iterator[Message]:
    """Yields what is true of the things claimed, or with no claim, of the dog that moved."""
    position, step = dispute.position, dispute.step
    when = _when(dispute)
    mover = step.rolled.player if step else position.turn
    about = dispute.claim or Claim(player=mover, front=0, pieces=0, winner=position.winner)
    if about.winner and position.winner:
        yield Message("dispute.has_won", winner=position.winner)
    elif about.winner in position.places:
        yield Message("dispute.is_only_home", claimed=about.winner)
    elif about.winner:
        to_go = play.fields_to_go(dispute.game.rules, position.dogs[about.winner])
        yield Message("dispute.has_not_won", when=when, claimed=about.winner, to_go=to_go)
    if about.player:
        true = measures(*about.true_measures(position))
        yield Message("dispute.has", when=when, player=about.player, measures=true)


def _when(dispute: Dispute) -> Message:
    if dispute.step is None or (dispute.is_now and dispute.game is dispute.recorded):
        return Message("dispute.when.now")
    return Message("dispute.when.after", roll=dispute.step.roll)


def likely_slips(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Lists the slips, on the board or in the log, that would explain a claim that was not
    upheld."""
    if dispute.verdict in (None, "upheld") or dispute.step is None:
        return
    slips = [slip for slip in dispute.slips if not slip.correction]
    if not dispute.slips and dispute.verdict == "rejected":
        yield voice.say("dispute.slips.none", rolls=dispute.rolls_searched)
    if slips:
        yield voice.say(
            "dispute.slips.one" if len(slips) == 1 else "dispute.slips.many", n=len(slips)
        )
        yield from _list_slips(voice, [[slip] for slip in slips], MOST_SLIPS_LISTED)
    if in_the_log := dispute.slips_in_the_log:
        yield voice.say("dispute.slips.or_in_the_log" if slips else "dispute.slips.in_the_log")
        most = MOST_MENDS_LISTED if voice.remedies == "commands" else MOST_MENDS_OFFERED
        yield from _list_slips(voice, in_the_log, most)
    if dispute.rolls_searched < dispute.step.roll:
        yield voice.say(
            "dispute.slips.unsearched", rolls=dispute.step.roll - dispute.rolls_searched
        )
    searched = rolls_searched(dispute.game)
    if searched < min(dispute.step.roll, WINDOW):
        yield voice.say("dispute.slips.not_far_back", rolls=searched)


def _list_slips(voice: Voice, groups: list[list[Slip]], most: int) -> Iterator[str]:
    """Lists at most `most` groups of like slips, each with the commands that would mend the log."""
    for alike in groups[:most]:
        yield "- " + slip_in_words(voice, *alike)
        if voice.remedies == "commands":
            yield from (voice.command(slip.correction) for slip in alike if slip.correction)
    if len(groups) > most:
        yield voice.say("dispute.slips.more", n=len(groups) - most)


def slip_in_words(voice: Voice, slip: Slip, *alike: Slip) -> str:
    """Returns one sentence for a slip, and for any like it that differ only in their pips."""
    key: str = slip.kind
    if slip.kind in ("miscount", "misplaced"):
        key += ".ahead" if slip.off_by > 0 else ".behind"
    elif slip.kind == "forgot_effect" and slip.due:
        key += f".{slip.due.kind}"
    pips = [each.correction.pips for each in (slip, *alike) if each.correction]
    return voice.say(f"dispute.slip.{key}", **slip._asdict(), pips=pips)


def explain_roll(voice: Voice, game: Game, step: Step) -> Iterator[str]:
    """Explains a roll: the position before and after, each effect with its rule, and what those
    rules say."""
    yield voice.say("dispute.step_by_step", roll=step.roll)
    involved = dict.fromkeys(effect.dog for effect in step.effects)
    yield from (_position_line(voice, "before", dog, step.before.dogs[dog]) for dog in involved)
    for line in roll_with_rules(voice, game, step):
        yield line if line.startswith(" ") else f"- {line}"
    yield from (_position_line(voice, "after", dog, step.after.dogs[dog]) for dog in involved)
    yield ""
    for rule in dict.fromkeys(effect.rule for effect in step.effects):
        title, text = (Message(f"rules.{rule}.{part}") for part in ("title", "text"))
        yield voice.say("dispute.rule", title=title, text=text)


def _position_line(voice: Voice, when: str, player: str, dog: Dog) -> str:
    return "- " + voice.say(f"dispute.{when}", player=player, dog=dog)


def open_questions(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Lists the rulings in force, and the other readings of the rules that would change this
    game."""
    yield from rulings(voice, dispute.game)
    if dispute.questions_untried:
        yield voice.say("dispute.questions.untried")
        return
    none = "no_others" if dispute.game.history.rulings else "none"
    yield voice.say(f"dispute.questions.{'some' if dispute.readings else none}")
    for reading in dispute.readings:
        yield "- " + reading_in_words(voice, dispute.game, reading)
        if voice.remedies == "commands":
            yield voice.command(reading.agreement)


def reading_in_words(voice: Voice, game: Game, reading: OtherReading) -> str:
    """Returns what another reading says, the first roll that it changes, and who would then win."""
    if reading.winner:
        outcome = "same_winner" if reading.winner == game.winner else "other_winner"
    else:
        outcome = "no_winner" if game.winner else "still_open"
    return voice.say(
        "dispute.questions.other",
        question=Message(f"rules.{reading.question}.title"),
        statement=statement_of(reading.question, reading.answer),
        roll=reading.first_roll,
        outcome=Message(f"dispute.questions.{outcome}", winner=reading.winner),
    )


def next_command(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Closes a dispute by repeating the answer and suggesting the command to type next."""
    claim, step, game = dispute.claim, dispute.step, dispute.recorded
    if not has_own_board(game.setup.rules):
        yield voice.say("verdict.example_board")
    if claim:  # the first line has long since scrolled off a small screen
        yield voice.say("dispute.once_more", answer=_short_answer(voice, dispute))
    if step and dispute.game is not game:
        yield voice.say("dispute.next.result_then", result=result(dispute.game))
        yield voice.say("dispute.next.correct", do=intents.Correct(step.roll, step.rolled.pips))
    elif dispute.verdict == "depends":
        reading = next(reading for reading in dispute.readings if reading.upholds_claim)
        ours = game.setup.rules.setting(reading.question)
        yield voice.say("dispute.next.keep", do=intents.Agree(reading.question, ours))
        yield voice.say("dispute.next.agree", do=reading.agreement)
    elif claim and claim.player and dispute.verdict == "rejected" and game.turn and dispute.is_now:
        if claim.player in game.state.racing and play.can_be_built(game.rules, claim.pieces or 0):
            adjust = intents.Adjust(claim.player, front=claim.front, pieces=claim.pieces)
            yield voice.say("dispute.next.adjust", do=adjust)
        yield voice.say("dispute.next.put_right", do=Run("record"))
    elif game.turn:
        yield voice.say("dispute.next.play_on", do=Run("record"))
    else:
        yield voice.say("dispute.next.verify", do=Run("verify"))
