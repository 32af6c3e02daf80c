"""A dispute in words: the verdict, the rule, the likeliest slip, and last what to do now."""

from collections.abc import Iterator, Sequence

from gravhund_cli.audit.claim import Claim, Seen
from gravhund_cli.audit.dispute import Dispute, OtherReading
from gravhund_cli.audit.slips import RollFix, Slip
from gravhund_cli.audit.suspects import CLEAR_LEAD, WORTH_NAMING, Suspects
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.clauses.rules import measures, own_rules_in_force, statement, statement_of
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import HOUSE_RULES, PUBLISHED, Rules
from gravhund_cli.engine.state import Dog, Effect
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.game.paw_prints import lessons
from gravhund_cli.log.events import Decided
from gravhund_cli.questions.dog_answers import length_answer
from gravhund_cli.recording.amendment import Paws
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.play import Agree
from gravhund_cli.text.effects import roll_with_rules, statement_at
from gravhund_cli.text.events import result, rulings
from gravhund_cli.text.narration import brief_line
from gravhund_cli.text.voice import Voice

NEARLY_SURE = 0.95
MOST_GUESSES = 3
MOST_ROLLS_NAMED = 3

_RULE_BEHIND = {
    "miscount": "move",
    "wrong_dog": "lengthen",
    "own_paw_grew": "shorten",
    "misplaced": "bone",
    "wrong_pips": "die",
    "forgotten_roll": "once",
    "doubled_roll": "once",
}
_PAW_PRINT_RULES = ("lengthen", "shorten", "full_length")


def short_report(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Yields the answer of `dispute`: the judgement, and what to do now."""
    yield from judgement(voice, dispute)
    if dispute.claim is None:
        if dispute.step:
            yield from (f"- {line}" for line in _effect_lines(voice, dispute.game, dispute.step))
        if dispute.readings:
            yield voice.say("dispute.questions.see_all", all=Run("dispute", "--all"))
    yield from _what_to_do(voice, dispute, in_full=False)


def full_report(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Yields all that was found: every slip, the roll step by step, and the open questions."""
    yield from answer(voice, dispute)
    if dispute.suspects:
        yield from _every_slip(voice, dispute.suspects)
        yield from _left_out(voice, dispute)
    if dispute.step:
        yield from ("", *explain_roll(voice, dispute.game, dispute.step))
    yield from ("", *open_questions(voice, dispute), "")
    yield from _what_to_do(voice, dispute, in_full=True)


def judgement(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Yields the verdict and, for a claim that is rejected, the rule and the likeliest slips."""
    yield from answer(voice, dispute)
    if dispute.verdict == "rejected" and dispute.suspects:
        yield voice.tell(_rule_at_issue(dispute, dispute.suspects))
        yield from _likeliest_slips(voice, dispute.suspects)
        yield from _left_out(voice, dispute)


def answer(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Gives the verdict on a claim, the true position, and any readings that would uphold it."""
    step = dispute.step
    if step and dispute.game is not dispute.recorded:
        was = dispute.recorded.roll(step.roll).rolled.pips
        yield voice.say("dispute.trying", roll=step.roll, pips=step.rolled.pips, was=was)
    claim = dispute.claim
    # A command is told what somebody believes, and the table is asked what the board shows.
    is_of_the_board = claim and not claim.winner and voice.remedies != "commands"
    section = "board_verdict" if is_of_the_board else "verdict"
    verdict = [Message(f"dispute.{section}.{dispute.verdict}")] if claim else []
    yield " ".join(map(voice.tell, [*verdict, *_facts(dispute)]))
    upholding = [r for r in dispute.readings if dispute.verdict == "depends" and r.upholds_claim]
    for index, reading in enumerate(upholding):
        key = "dispute.also_true_if" if index else "dispute.true_if"
        yield voice.say(key, statement=statement_of(reading.question, reading.answer))
    if dispute.game.provisional:
        yield voice.say("dispute.provisional")


def grounds(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Yields the step that made the claim true (with none, the roll at issue) and its rule."""
    game, claim = dispute.game, dispute.claim
    step = (
        next((s for s in reversed(game.steps) if _bears_on(s, claim)), None)
        if claim
        else dispute.step
    )
    if step:
        yield brief_line(voice, game, step)
    effects = [e for e in step.effects if e.rule in _PAW_PRINT_RULES] if step else []
    if claim and claim.winner:
        yield voice.tell(_how_to_win(dispute))
    elif step and step.table_rule:
        yield voice.tell(own_rules_in_force([step.table_rule])[0])
    elif step and effects:
        yield voice.tell(_rule_in_force(step.rules, effects[0].rule, effects[0]))
    elif not claim:
        yield voice.tell(_rule_in_force(game.rules, "move", step.arrival if step else None))


def _bears_on(step: Step, claim: Claim) -> bool:
    """Whether the claim was false before that step and true after it."""
    before, after = step.before, step.after
    return claim.holds_for(after.dogs, after.winner) and not claim.holds_for(
        before.dogs, before.winner
    )


def _facts(dispute: Dispute) -> Iterator[Message]:
    """Yields the truth about the dogs and winner claimed or, with no claim, the roller's dog."""
    position, step = dispute.position, dispute.step
    when = _when(dispute)
    mover = step.rolled.player if step else position.turn
    about = dispute.claim or Claim(dogs={mover: Seen(0, 0)}, winner=position.winner)
    if about.winner and position.winner:
        yield Message("dispute.has_won", winner=position.winner)
        if (to_go := play.fields_to_go(dispute.game.rules, position.dogs[about.winner])) > 0:
            yield Message("dispute.falls_short", claimed=about.winner, to_go=to_go)
    elif about.winner in position.places:
        yield Message("dispute.is_only_home", claimed=about.winner)
    elif about.winner:
        to_go = play.fields_to_go(dispute.game.rules, position.dogs[about.winner])
        yield Message("dispute.has_not_won", when=when, claimed=about.winner, to_go=to_go)
    wrong = about.wrong_about(position.dogs)
    if len(wrong) > 1:
        key = "dispute.are_wrong" if len(wrong) == 2 else "dispute.several_are_wrong"
        yield Message(key, players=wrong)
    elif wrong or (len(about.dogs) == 1 and not (dispute.claim and about.winner)):
        (colour,) = wrong or about.dogs
        seen = about.dogs[colour]
        true, key = seen.measured_on(position.dogs[colour]), "dispute.has"
        if wrong and dispute.claim:
            true = Seen(
                *(None if due == said else due for due, said in zip(true, seen, strict=True))
            )
            key = "dispute.should_have"
        if dispute.verdict == "upheld" and dispute.is_now and seen.front is None:
            yield from length_answer(dispute.game, colour)
        else:
            yield Message(key, when=when, player=colour, measures=measures(*true))


def _when(dispute: Dispute) -> Message:
    if dispute.step is None or (dispute.is_now and dispute.game is dispute.recorded):
        return Message("dispute.when.now")
    return Message("dispute.when.after", roll=dispute.step.roll)


def _rule_at_issue(dispute: Dispute, suspects: Suspects) -> Message:
    """Returns the rule that the likeliest slip broke or, failing that, that the claim is about."""
    claim = suspects.claim
    slip = suspects.explanations[0].slips[0] if suspects.explanations else None
    due = slip.due if slip else None
    if slip and due and slip.kind == "forgot_effect" and due.paw is None:
        return _forgotten_rule(dispute.game.roll(slip.roll), due)
    if claim.winner:
        return _how_to_win(dispute)
    if slip and slip.kind in _RULE_BEHIND:
        rule = _RULE_BEHIND[slip.kind]
    elif due and due.own_rule:
        return own_rules_in_force([due.own_rule])[0]
    elif due:
        rule = due.rule
    else:
        dogs = dispute.position.dogs
        fronts = Claim(dogs={colour: Seen(seen.front) for colour, seen in claim.dogs.items()})
        rule = "move" if fronts.wrong_about(dogs) else "lengthen"
    return _rule_in_force(dispute.game.rules, rule, due)


def _how_to_win(dispute: Dispute) -> Message:
    """Returns the rule by which the game is won, or how the table decided that it was."""
    game = dispute.game
    if not (game.ending and dispute.position.is_decided):
        return _rule_in_force(game.rules, "goal", None)
    rule = game.ending.table_rule
    return own_rules_in_force([rule])[0] if rule else Message("dispute.rules.leader_wins")


def _rule_in_force(rules: Rules, rule: str, due: Effect | None) -> Message:
    """Returns a rule in one sentence, or the house rule that took its place in that effect."""
    for key in rules.differences(PUBLISHED):
        changes_it = key in HOUSE_RULES and HOUSE_RULES[key].rule == rule
        if changes_it and (key == "who_grows" or (due and key in due.decided_by)):
            return Message("dispute.house_rule", statement=statement(rules, key))
    return Message(f"dispute.rules.{rule}")


def _forgotten_rule(step: Step, due: Effect) -> Message:
    """Returns the sentence that states the own rule, or the special field, behind an effect."""
    if due.own_rule:
        return own_rules_in_force([due.own_rule])[0]
    return Message("dispute.house_rule", statement=statement_at(step, "specials"))


def _likeliest_slips(voice: Voice, suspects: Suspects) -> Iterator[str]:
    """Yields the slip that clearly leads, or the best guesses, and how sure we are."""
    if not suspects.explanations:
        yield voice.say("dispute.slips.none")
        return
    best, *others = suspects.explanations
    if (chance := best.likelihood * suspects.trust) >= CLEAR_LEAD:
        key = "dispute.slips.nearly_sure" if chance >= NEARLY_SURE else "dispute.slips.likely"
        yield voice.say(key, slip=_told(suspects, best.slips))
        return
    yield voice.say("dispute.slips.unsure" if others else "dispute.slips.one_guess")
    named = [each for each in others if each.likelihood >= WORTH_NAMING] or others[:1]
    for each in [best, *named][:MOST_GUESSES]:
        yield "- " + voice.tell(_told(suspects, each.slips))


def _told(suspects: Suspects, alike: Sequence[Slip]) -> Message:
    """Returns one sentence for a slip that may have been made at any of several rolls.

    It names a face of the die only where that is clear, and does not decide the game.
    """
    slip, mend = alike[0], suspects.mend
    if mend and mend.slip == slip:
        return slip_message(slip, with_pips=mend.correction.pips is not None)
    floor = WORTH_NAMING * suspects.likelihoods[slip]
    rolls = sorted({each.roll for each in alike if suspects.likelihoods[each] >= floor})
    return slip_message(slip, rolls)


def slip_message(slip: Slip, rolls: Sequence[int] = (), *, with_pips: bool = False) -> Message:
    """Returns the sentence for a slip, which may have been made at any of the `rolls`."""
    key: str = slip.kind
    if slip.off_by:
        key += ".ahead" if slip.off_by > 0 else ".behind"
    elif slip.kind == "forgot_effect" and slip.due:
        key += ".own_rule" if slip.due.own_rule else f".{slip.due.kind}"
    elif slip.pips:
        key += ".face" if with_pips else ".open"
    if len(rolls) > MOST_ROLLS_NAMED:
        at = Message("dispute.at.between", first=rolls[0], last=rolls[-1])
    else:
        at = Message("dispute.at.rolls", rolls=rolls or [slip.roll])
    return Message(f"dispute.slip.{key}", **slip._asdict(), at=at)


def _every_slip(voice: Voice, suspects: Suspects) -> Iterator[str]:
    """Lists each slip with its likelihood, and the command that mends one in the log.

    For one that changes the winner, the table must say what the die showed.
    """
    yield voice.say("dispute.slips.all" if suspects.likelihoods else "dispute.slips.none")
    for slip, likelihood in suspects.likelihoods.items():
        is_safe = slip.correction and not suspects.changes_the_winner(slip)
        said = slip_message(slip, with_pips=bool(is_safe))
        yield voice.say("dispute.slips.one", slip=said, likelihood=likelihood)
        if slip.correction and is_safe:
            yield voice.command(_as_weighed(voice, slip.correction))


def _left_out(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Says how many early rolls were not searched for slips, if any."""
    so_far = (
        sum(step.roll <= dispute.step.roll for step in dispute.game.rolls) if dispute.step else 0
    )
    if dispute.rolls_searched < so_far:
        yield voice.say("dispute.slips.unsearched", rolls=so_far - dispute.rolls_searched)


def _effect_lines(voice: Voice, game: Game, step: Step) -> Iterator[str]:
    return (line.strip() for line in roll_with_rules(voice, game, step))


def explain_roll(voice: Voice, game: Game, step: Step) -> Iterator[str]:
    """Explains a roll: the position before and after, each effect with its rule, and what those
    rules say."""
    yield voice.say("dispute.step_by_step", roll=step.roll)
    involved = dict.fromkeys(effect.dog for effect in step.effects)
    yield from (_position_line(voice, "dispute.before", c, step.before.dogs[c]) for c in involved)
    for line in roll_with_rules(voice, game, step):
        yield line if line.startswith(" ") else f"- {line}"
    yield from (_position_line(voice, "dispute.after", c, step.after.dogs[c]) for c in involved)
    yield ""
    for rule in dict.fromkeys(effect.rule for effect in step.effects):
        title, text = (Message(f"rules.{rule}.{part}") for part in ("title", "text"))
        yield voice.say("dispute.rule", title=title, text=text)


def _position_line(voice: Voice, key: str, player: str, dog: Dog) -> str:
    return "- " + voice.say(key, player=player, dog=dog)


def open_questions(voice: Voice, dispute: Dispute) -> Iterator[str]:
    """Lists the rulings in force, and the other readings of the rules that would change this
    game."""
    game = dispute.game
    yield from rulings(voice, game)
    if dispute.questions_untried:
        yield voice.say("dispute.questions.untried")
        return
    none = "dispute.questions.no_others" if game.history.rulings else "dispute.questions.none"
    yield voice.say("dispute.questions.some" if dispute.readings else none)
    for reading in dispute.readings:
        yield "- " + reading_in_words(voice, game, reading)
        if voice.remedies == "commands":
            yield voice.command(reading.agreement)


def reading_in_words(voice: Voice, game: Game, reading: OtherReading) -> str:
    """Returns what another reading says, the first roll that it changes, and who would then win."""
    if reading.winner:
        is_same = reading.winner == game.winner
        outcome = "dispute.questions.same_winner" if is_same else "dispute.questions.other_winner"
    else:
        outcome = "dispute.questions.no_winner" if game.winner else "dispute.questions.still_open"
    return voice.say(
        "dispute.questions.other",
        question=Message(f"rules.{reading.question}.title"),
        statement=statement_of(reading.question, reading.answer),
        roll=reading.first_roll,
        outcome=Message(outcome, winner=reading.winner),
    )


def _as_weighed(voice: Voice, fix: RollFix) -> Correct:
    """Returns the action for a fix. Learned paw prints and the table's steps move with the dogs."""
    game = voice.game
    has_decisions = bool(game and any(isinstance(step.event, Decided) for step in game.steps))
    paws: Paws | None = "follow" if game and lessons(game) else None
    return Correct(**fix._asdict(), paws=paws, retake=has_decisions)


def _what_to_do(voice: Voice, dispute: Dispute, *, in_full: bool) -> Iterator[str]:
    """Closes a dispute with the command to type next, or with how to put the board right."""
    step, game = dispute.step, dispute.recorded
    if not has_own_board(game.setup.rules) and (in_full or dispute.suspects):
        yield voice.say("verdict.example_board")
    if step and dispute.game is not game:
        yield voice.say("dispute.next.result_then", result=result(dispute.game))
        yield voice.say(
            "dispute.next.correct", do=_as_weighed(voice, RollFix(step.roll, step.rolled.pips))
        )
    elif dispute.verdict == "depends":
        reading = next(reading for reading in dispute.readings if reading.upholds_claim)
        ours = game.setup.rules.setting(reading.question)
        yield voice.say("dispute.next.keep", do=Agree(reading.question, ours))
        yield voice.say("dispute.next.agree", do=reading.agreement)
    elif dispute.suspects:
        other_way = list(_other_ways_on(voice, dispute, dispute.suspects, in_full))
        yield from other_way
        if not other_way and dispute.is_now and (colour := dispute.suspects.telling_dog):
            yield voice.say("dispute.next.check", player=colour, colour=colour)
        key = "dispute.next.or_put_right" if other_way else "dispute.next.put_right"
        yield voice.say(key, ways=dispute.ways_to_put_right)
    elif game.turn:
        yield voice.say("dispute.next.play_on", do=Run("record"))
    else:
        yield voice.say("dispute.next.verify", do=Run("verify"))


def _other_ways_on(
    voice: Voice, dispute: Dispute, suspects: Suspects, in_full: bool
) -> Iterator[str]:
    """Yields the choices that leave the board as it is: correct a roll, or adjust the dogs."""
    if mend := suspects.mend:
        slip, kind = mend.slip, mend.slip.kind
        if kind == "doubled_roll":
            pips = dispute.game.standing_roll(slip.roll).pips
            question = Message("dispute.ask.only_once", pips=pips, roll=slip.roll)
            yield voice.say(
                "dispute.next.if_so", question=question, do=_as_weighed(voice, mend.correction)
            )
        elif mend.correction.pips is None:
            question = Message(f"dispute.ask.{kind}", player=slip.dog, roll=slip.roll)
            yield voice.say(
                "dispute.next.if_known", question=question, do=_as_weighed(voice, mend.correction)
            )
        else:
            yield voice.say("dispute.next.mend", do=_as_weighed(voice, mend.correction))
    if dispute.adjustments and (in_full or not suspects.explanations):
        yield voice.say("dispute.next.adjust", do=dispute.adjustments)
