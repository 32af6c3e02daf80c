"""Answers what a roll did, or would do, by how each dog stands before and after it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.rules import own_rules_in_force, statement
from gravhund_cli.engine import play, steps
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, State
from gravhund_cli.engine.table_rules import racing_leaders
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Rolled
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.senses import OWN
from gravhund_cli.questions.sentences import MOST_ROLLS_LISTED, Said, why_no_roll

Tense = Literal["did", "would"]
_IN_VAIN = ("nobody_plays_it", "no_piece_to_lose", "keeps_last_piece", "safe", "no_step_back")
"""The reasons why a paw print does nothing."""


def imagined(game: Game, colour: str, pips: int, instead_of: Step | None = None) -> Step:
    """Returns the roll as the engine would play it now, or in place of one that was made."""
    rules, state = (instead_of.rules, instead_of.before) if instead_of else (game.rules, game.state)
    event = Rolled(player=colour, pips=pips, seq=len(game.log.events))
    return Step(event, game.next_roll, rules, state, *steps.roll(rules, state, colour, pips))


def roll_answer(game: Game, step: Step) -> list[Message]:
    """Returns the sentences that say what was rolled, and what came of it."""
    name = game.names_at(step.event.seq)[step.arrival.dog]
    move = _move(step, "did")
    rolled = Message(
        "answers.did.rolled", roll=step.roll, name=name, pips=step.rolled.pips, move=move
    )
    return [rolled, *_outcome(game, step, "did")]


def _move(step: Step, tense: Tense) -> Message:
    """Returns the clause for where a roll takes the dog, or why it stays."""
    arrival = step.arrival
    front = arrival.after.front
    if arrival.own_rule:
        return Message(f"answers.{tense}.held", front=front)
    if arrival.decided_by:
        key = "stayed" if arrival.after == arrival.before else "ended"
        because = statement(step.rules, arrival.decided_by[0])
        return Message(f"answers.{tense}.{key}", front=front, because=because)
    paw = step.rules.board.paw(arrival.dog, front)
    onto = "moved_onto_blank" if paw == BLANK else "moved_onto"
    key = onto if step.rules.board.has(front) else "moved"
    return Message(f"answers.{tense}.{key}", front=front, paw=paw)


def _outcome(game: Game, step: Step, tense: Tense) -> Iterator[Message]:
    """Yields the sentences for all that follows from the move: rules, dogs, and the turn."""
    names, roller = game.names_at(step.event.seq), step.arrival.dog
    on_arrival = {**step.before.dogs, roller: step.arrival.after}
    for effect in step.effects:
        if effect.kind in _IN_VAIN:
            why = Message(f"answers.in_vain.{effect.kind}", name=names[effect.dog], paw=effect.paw)
            yield Message(f"answers.{tense}.in_vain", why=why)
    special = step.rules.special_on(step.arrival.after.front)
    has_acted = any("specials" in effect.decided_by for effect in step.effects)
    causes = [special.name] if special and has_acted else []
    causes += [effect.name for effect in step.effects if effect.name]
    if causes:
        yield Message(f"answers.{tense}.set_off", rules=list(dict.fromkeys(causes)))
    changes = [
        change
        for colour, dog in on_arrival.items()
        for change in _differences(names[colour], dog, step.after.dogs[colour], tense)
    ]
    changes += [
        Message(f"answers.{tense}.{effect.kind}", name=names[effect.dog])
        for effect in step.effects
        if effect.kind in ("rolls_again", "misses_turns")
    ]
    if changes:
        yield Message("answers.then", changes=changes)
    if step.after.winner and not step.before.winner:
        yield Message(f"answers.{tense}.won", name=names[step.after.winner])
    elif roller in step.after.race.home:
        yield Message(f"answers.{tense}.home", name=names[roller])


def _differences(name: str, before: Dog, after: Dog, tense: Tense) -> Iterator[Message]:
    """Yields a clause for each measure of a dog that changes."""
    if gained := after.pieces - before.pieces:
        key = "grew" if gained > 0 else "shrank"
        yield Message(f"answers.{tense}.{key}", name=name, n=abs(gained), pieces=after.pieces)
    if moved := after.front - before.front:
        key = "ahead" if moved > 0 else "back"
        yield Message(f"answers.{tense}.{key}", name=name, front=after.front)


def rolls_by(game: Game, colour: str | None) -> list[Step]:
    """Returns that dog's rolls, or everybody's."""
    return [step for step in game.rolls if colour in (None, step.rolled.player)]


def rolls_named(game: Game, colour: str | None, number: int | None) -> list[Step]:
    """Returns the roll with that number if one is given, and else the `rolls_by` that dog."""
    if number is None:
        return rolls_by(game, colour)
    return [game.played_rolls[number]] if number in game.played_rolls else []


def no_such_roll(colour: str | None, number: int | None = None) -> Message:
    """Returns the sentence for a roll that has not been made."""
    if number is not None:
        return Message("answers.roll.no_such", roll=number)
    return Message("answers.roll.none_by" if colour else "answers.roll.none", player=colour)


def roll(game: Game, reading: Reading) -> Said:
    """Tells the roll with that number, or a player's or anybody's first, latest or nth."""
    sentences: list[Message] = []
    roller = None
    if (number := reading.one("roll_number")) is not None:
        step = game.played_rolls.get(number)
        if step is None:
            return Said([no_such_roll(None, number)])
        return Said(roll_answer(game, step), step.rolled.player)
    colours: Sequence[str | None] = reading.players
    for colour in colours or [None]:
        meant = _rolls_meant(game, reading, rolls_by(game, colour))
        if len(meant) == 1:
            sentences += roll_answer(game, meant[0])
            roller = meant[0].rolled.player
        elif meant:
            each = [Message("answers.roll.one", roll=s.roll, rolled=s.rolled) for s in meant]
            sentences.append(Message("answers.roll.several", each=each))
        elif made := len(rolls_by(game, colour)):
            key = "answers.roll.only_by" if colour else "answers.roll.only"
            sentences.append(Message(key, player=colour, n=made))
        else:
            sentences.append(no_such_roll(colour))
    return Said(sentences, roller)


def _rolls_meant(game: Game, reading: Reading, rolls: Sequence[Step]) -> Sequence[Step]:
    if rank := reading.one("rank"):
        return rolls[rank - 1 : rank]
    count = reading.one("amount") or 1
    if reading.has("round", "anyone") and not reading.players:
        count = len(game.state.staying)
    elif reading.has("before") and rolls and rolls[-1] is game.rolls[-1]:
        count += 1  # it may mean the roll just made, or the one before it
    count = min(count, 3 * MOST_ROLLS_LISTED)
    return rolls[:count] if reading.has("first") else rolls[-count:]


def tally(game: Game, reading: Reading) -> Said:
    """Says how many rolls the named players or all have made, and what those showed."""
    is_by_player = reading.has("who", "anyone", "sum", "turn", "round")
    colours: Sequence[str | None] = reading.players or (list(game.dogs) if is_by_player else [])
    sentences = []
    for colour in colours or [None]:
        pips = [step.rolled.pips for step in rolls_by(game, colour)]
        if not pips:
            sentences.append(no_such_roll(colour))
            continue
        counts = sorted(Counter(pips).items(), key=lambda item: (-item[1], item[0]))
        faces = [Message("answers.roll.tally_of", pips=face, n=n) for face, n in counts]
        key = "sum" if reading.has("sum") else "count_by" if len(colours) > 1 else "tally_by"
        figures = {"n": len(pips), "total": sum(pips), "mean": sum(pips) / len(pips)}
        key = key if colour else "tally"
        sentences.append(Message(f"answers.roll.{key}", player=colour, faces=faces, **figures))
    return Said(sentences)


def what_if_face(game: Game, reading: Reading) -> Said:
    """Says what a face would do for a player now or, asked of the past, in a roll that was made."""
    pips, roller, made = reading.one("face"), reading.roller, None
    if pips not in game.rules.die:
        return Said([Message("answers.what_if.no_such_face", pips=pips)])
    if reading.has("past", "instead"):
        number = reading.one("roll_number")
        rolls = rolls_named(game, roller, number)
        if not rolls:
            return Said([no_such_roll(roller, number)])
        made = rolls[-1]
        roller = made.rolled.player
    elif why_not := why_no_roll(game, roller):
        return Said([why_not])
    step = imagined(game, roller or game.state.turn, pips, made)
    supposed = Message(
        "answers.what_if.instead" if made else "answers.what_if.face",
        player=step.rolled.player,
        pips=pips,
        roll=made and made.roll,
        move=_move(step, "would"),
    )
    then = _how_it_would_stand(step.rules, step.after, [step.rolled.player, *reading.players])
    return Said([supposed, *_outcome(game, step, "would"), *then], step.rolled.player)


def _how_it_would_stand(rules: Rules, state: State, colours: Sequence[str]) -> list[Message]:
    """Returns the sentence on what those dogs would have to go, and who would lead."""
    racing = [colour for colour in dict.fromkeys(colours) if colour in state.racing]
    if state.places or not racing:
        return []
    each = [
        Message("answers.what_if.to_go", player=c, n=play.fields_to_go(rules, state.dogs[c]))
        for c in racing
    ]
    leaders = racing_leaders(rules, state)
    key = "answers.what_if.then_leads" if len(leaders) == 1 else "answers.what_if.then_share"
    return [Message(key, each=each, leaders=leaders)]


def best_face(game: Game, reading: Reading) -> Said:
    """Says which faces would leave a dog the nearest to the finish or, if asked, the furthest."""
    player = reading.one("player") or game.state.turn
    if why_not := why_no_roll(game, player):
        return Said([why_not])
    played = {face: imagined(game, player, face) for face in game.rules.faces}
    to_go = {
        face: max(play.fields_to_go(game.rules, step.after.dogs[player]), 0)
        for face, step in played.items()
    }
    is_worst = reading.has("worst", "not")
    end = max(to_go.values()) if is_worst else min(to_go.values())
    key = "home" if not end else "worst" if is_worst else "best"
    faces = [face for face in to_go if to_go[face] == end]
    said = Message(f"answers.what_if.{key}", player=player, faces=faces, n=end)
    return Said([said, *unknown_ahead(list(played.values()))], player)


def unknown_ahead(rolls: Sequence[Step]) -> list[Message]:
    """Returns a sentence of caution if one of those imagined rolls ends on an unknown field."""
    return [Message("answers.what_if.unknown")] if any(s.unknown_landing for s in rolls) else []


def what_if_paw(game: Game, reading: Reading) -> Said:
    """Says what landing on that colour would do for a player, or for its owner and another."""
    paw, racing = reading.one("paw"), list(game.state.racing)
    if why_not := why_no_roll(game, reading.roller):
        return Said([why_not])
    owner = [colour for colour in racing if colour == paw]
    another = [colour for colour in (game.state.turn, *racing) if colour != paw][:1]
    landers = [reading.roller] if reading.roller else [*owner, *another]
    return Said([said for colour in landers for said in landing(game, colour, paw)])


def landing(game: Game, colour: str, paw: str, field: int | None = None) -> list[Message]:
    """Returns what that paw print would do if the dog landed on it, on that field or nearby."""
    paw = colour if paw == OWN else paw
    if paw == UNKNOWN:
        return []
    place = field or min(game.dogs[colour].front + 1, game.rules.board.length)
    rules = replace(game.rules.with_paw(colour, place, paw), own_rules=(), specials=())
    before = {**game.dogs, colour: Dog(place, game.dogs[colour].pieces)}
    after, racing = dict(before), game.state.racing
    effects = play.chain(rules, racing, after, play.land(rules, racing, colour, before[colour]))
    effect, name = effects[0], game.names[effects[0].dog]
    if effect.kind in _IN_VAIN:
        why = Message(f"answers.in_vain.{effect.kind}", name=name, paw=paw)
        result = Message("answers.landing.in_vain", why=why)
    else:
        distance = abs(effect.after.front - effect.before.front)
        result = Message(f"answers.landing.{effect.kind}", name=name, effect=effect, n=distance)
    key = "answers.landing.on_blank" if paw == BLANK else "answers.landing.on_a_paw"
    kind = {colour: "own", BLANK: "blank"}.get(paw, "other")
    own_rules = [rule for rule in game.rules.own_rules if rule.when.paw == kind]
    return [Message(key, player=colour, paw=paw, result=result), *own_rules_in_force(own_rules)]
