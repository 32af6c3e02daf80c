"""Answers how often something has happened, why it did or did not, and which roll would do it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile

from gravhund_cli.base.messages import Message
from gravhund_cli.clauses.own_rules import why_it_does_nothing
from gravhund_cli.clauses.rules import own_rules_in_force, special_statement
from gravhund_cli.engine.board import BLANK
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.roll import hindrances
from gravhund_cli.engine.table_rules import uses_left
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Rolled
from gravhund_cli.questions.happenings import TO_ANOTHER, Instance, instances
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.roll_answers import (
    imagined,
    no_such_roll,
    roll_answer,
    rolls_by,
    unknown_ahead,
)
from gravhund_cli.questions.rule_answers import as_it_holds
from gravhund_cli.questions.senses import OWN
from gravhund_cli.questions.sentences import Said, in_rolls, left_out, why_no_roll

_RULE_BEHIND = {
    "grew": "lengthen",
    "lengthened": "lengthen",
    "shrank": "shorten",
    "went_back": "full_length",
    "became_full": "full_length",
    "sent_home": "no_blocking",
    "sent_another_home": "no_blocking",
    "rolled_again": "turn_order",
    "missed": "turn_order",
}
_CAN_BRING_ABOUT: dict[str, Callable[[OwnRule], object]] = {
    "sent_home": lambda rule: rule.then.go_to == 0,
    "sent_another_home": lambda rule: rule.then.go_to == 0,
    "rolled_again": lambda rule: rule.then.turn == "again",
    "missed": lambda rule: rule.then.miss_turns,
}
"""Whether an own rule can bring it about, for the happenings that the published rules lack."""
_PLACES = ("led", "was_last")
_VERBS = {"make", "hit", "roll", "move", "overtake"}
_DONE_BY_OTHERS = ("grew", "went_back", "became_full", "sent_home", "was_last")


def _verb(reading: Reading, form: str, other: str | None = None, *, never: bool = False) -> Message:
    """Returns what the question is about as a verb phrase: `done` in the past, or to `do`."""
    key, rule, paw = reading.happening, reading.one("rule"), reading.one("paw")
    if key == "paw" and paw in (OWN, BLANK):
        key = "own_paw" if paw == OWN else "blank"
    elif key == "rule" and rule.kind == "at_will":
        key = "used"
    return Message(
        f"answers.happenings.{key}.{form}",
        never=Message("answers.history.never") if never else "",
        other=Message(
            "answers.history.a_player" if other else "answers.history.anybody", player=other
        ),
        others_dog=Message(
            "answers.history.a_dog" if other else "answers.history.any_dog", player=other
        ),
        **{name: reading.one(name) for name in ("face", "field", "paw", "rule", "special")},
    )


def _parties(reading: Reading) -> tuple[list[str], str | None]:
    """Returns the players whom it is asked about and, where it takes two, whom they do it to."""
    players = reading.players
    if reading.happening not in TO_ANOTHER or not players:
        return players, None
    if len(players) > 1:
        return players[:1], players[1]
    # In "hvem ramte Bo?", unlike "hvem har Bo ramt?", both "who" and the verb come before the name.
    earlier = {s.name for s in takewhile(lambda sense: sense.name != "player", reading.said)}
    is_done_to = earlier & {"who", "anyone"} and earlier & _VERBS
    return ([], players[0]) if is_done_to else (players, None)


def _of_the_named(reading: Reading, found: Sequence[Instance]) -> list[Instance]:
    """Returns the instances that are about the players in the question."""
    dogs, other = _parties(reading)
    return [
        each for each in found if each.dog in (dogs or [each.dog]) and other in (None, each.other)
    ]


def _account(game: Game, step: Step) -> list[Message]:
    """Returns what a roll did, or when the table used a rule or let a turn pass."""
    if isinstance(step.event, Rolled):
        return roll_answer(game, step)
    key = "answers.history.used" if step.table_rule else "answers.history.skipped"
    return [Message(key, roll=step.roll, rule=step.table_rule)]


def history(game: Game, reading: Reading) -> Said:
    """Says to whom something has happened, how often and when, or who was the first or latest."""
    found = _of_the_named(reading, instances(reading, game.steps))
    if not found:
        return Said([_never(reading)])
    if reading.has("first", "last"):
        end, step, dog, other = (
            ("first", *found[0]) if reading.has("first") else ("last", *found[-1])
        )
        key = f"answers.history.{end}_time" if _parties(reading)[0] else f"answers.history.{end}"
        said = Message(key, player=dog, done=_verb(reading, "done", other), roll=step.roll)
        return Said([said, *_account(game, step)], dog)
    rolls: defaultdict[tuple[str, str | None], list[int]] = defaultdict(list)
    for each in found:
        rolls[each.dog, each.other].append(each.step.roll)
    order = sorted(rolls, key=lambda pair: len(rolls[pair]), reverse=not reading.has("least"))
    sentences = [
        Message(
            "answers.history.rolls" if reading.happening in _PLACES else "answers.history.times",
            player=dog,
            done=_verb(reading, "done", other),
            n=len(rolls[dog, other]),
            when=in_rolls(rolls[dog, other]),
        )
        for dog, other in order
    ]
    asked_about = [] if reading.happening in TO_ANOTHER else reading.players or game.state.staying
    if spared := [colour for colour in asked_about if (colour, None) not in rolls]:
        never = Message(
            "answers.history.not", players=spared, done=_verb(reading, "done", never=True)
        )
        sentences.insert(0 if reading.has("not", "least") else len(sentences), never)
    elif reading.has("not") and not reading.players:
        sentences.insert(0, Message("answers.history.everybody", done=_verb(reading, "done")))
    if reading.has("how_many") and len(rolls) > 1:
        sentences.append(Message("answers.history.in_all", n=len(found)))
    return Said(sentences)


def _never(reading: Reading) -> Message:
    """Returns the sentence for something that has not happened to the named players, or to any."""
    dogs, other = _parties(reading)
    if not dogs:
        return Message("answers.history.nobody", done=_verb(reading, "done", other))
    return Message(
        "answers.history.not", players=dogs, done=_verb(reading, "done", other, never=True)
    )


def uses(game: Game, reading: Reading) -> Said:
    """Says how many uses of a rule the players have left, or which rolls would set it off."""
    rule = reading.one("rule")
    if rule.kind != "at_will":
        return could(game, reading._replace(happening="rule"))
    left = {c: uses_left(game.state, rule, c) for c in reading.players or game.state.staying}
    keys = {0: "answers.uses.none", None: "answers.uses.any"}
    return Said(
        [
            Message(keys.get(n, "answers.uses.some"), player=c, rule=rule, n=n)
            for c, n in left.items()
        ]
    )


def could(game: Game, reading: Reading) -> Said:
    """Says which faces, rolled by whom, would bring something about as the dogs stand now."""
    if reading.happening == "rule" and reading.one("rule").kind == "at_will":
        return uses(game, reading)
    if why_not := why_no_roll(game, reading.one("player")):
        return Said([why_not])
    if reading.happening == "face":
        face, die = reading.one("face"), game.rules.die
        return Said([Message("answers.could.face", face=face, n=die.count(face), of=len(die))])
    rolls = [imagined(game, c, face) for c in game.state.racing for face in game.rules.faces]
    ways: defaultdict[tuple[str, str | None], defaultdict[str, list[int]]]
    ways = defaultdict(lambda: defaultdict(list))
    for step, dog, other in _of_the_named(reading, instances(reading, rolls)):
        ways[dog, other][step.rolled.player].append(step.rolled.pips)
    sentences = [_can(game, reading, *pair, by_roller) for pair, by_roller in ways.items()]
    dogs, other = _parties(reading)
    if unable := [colour for colour in dogs if all(colour != dog for dog, _ in ways)]:
        sentences.append(
            Message("answers.could.not", players=unable, do=_verb(reading, "do", other))
        )
    elif not ways:
        sentences.append(Message("answers.could.nobody", do=_verb(reading, "do", other)))
    if not ways and reading.happening == "rule":
        sentences += _why_never(game, reading.one("rule"), reading.one("player"))
    near = [step for step in rolls if step.rolled.player in (reading.players or game.dogs)]
    return Said([*sentences, *unknown_ahead(near), *([] if ways else left_out(game))])


def _why_never(game: Game, rule: OwnRule, colour: str | None) -> list[Message]:
    """Returns why no face would set the rule off for that dog if one reason holds, or the rule."""
    if colour:
        reasons = {hindrances(game.rules, game.state, colour, f)[rule] for f in game.rules.faces}
        if len(reasons) == 1:
            return [why_it_does_nothing(rule, reasons.pop(), colour)]
    return own_rules_in_force([rule])


def _can(
    game: Game, reading: Reading, dog: str, other: str | None, by_roller: Mapping[str, list[int]]
) -> Message:
    """Returns the sentence that it can happen to the dog, if those players roll those faces."""
    die = game.rules.die

    def which(faces: list[int]) -> Message:
        if faces == game.rules.faces:
            return Message("answers.needs.any")
        key = "answers.could.faces_of" if reading.has("chance") else "answers.needs.faces"
        return Message(key, faces=faces, n=sum(map(die.count, faces)), of=len(die))

    do = _verb(reading, "do", other)
    if list(by_roller) == [dog]:
        return Message("answers.could.with", player=dog, do=do, faces=which(by_roller[dog]))
    ways = [
        Message("answers.could.way", player=c, faces=which(its)) for c, its in by_roller.items()
    ]
    return Message("answers.could.if", player=dog, do=do, ways=ways)


def why(game: Game, reading: Reading) -> Said:
    """Tells the roll in which something happened, or failed to, and the rule that made it so."""
    player, number = reading.one("player"), reading.one("roll_number")
    if number is not None and number not in game.played_rolls:
        return Said([no_such_roll(None, number)])
    steps = [step for step in game.steps if number in (None, step.roll)]
    found = _of_the_named(reading, instances(reading, steps)) if reading.happening else []
    rolls = list(_rolls_in_question(game, reading))
    if found and not reading.has("not"):
        step, verdict = found[-1].step, []
    elif not rolls:
        has_rolled = bool(rolls_by(game, player))
        none = Message("answers.why.no_such_roll") if has_rolled else no_such_roll(player)
        return Said([none, *_the_rule(game, reading)])
    else:
        step = rolls[-1]
        has_happened = any(each.step is step for each in found)
        is_asked_as_a_fact = reading.happening and not reading.has("not")
        verdict = [_never(reading)] if is_asked_as_a_fact and number is None else []
        verdict += [Message("answers.why.it_did")] * has_happened
    return Said([*verdict, *_account(game, step), *_reasons(game, reading, step)])


def _rolls_in_question(game: Game, reading: Reading) -> Iterator[Step]:
    """Yields the rolls that fit a question about why something did not happen."""
    if (number := reading.one("roll_number")) is not None:
        yield game.played_rolls[number]
        return
    player, faces, paw = reading.one("player"), reading.all("face"), reading.one("paw")
    for step in game.rolls:
        roller, front = step.rolled.player, step.arrival.after.front
        if reading.happening in _DONE_BY_OTHERS:
            is_theirs = roller != player
        else:
            is_theirs = player in (None, roller)
        if (
            is_theirs
            and (not faces or step.rolled.pips in faces)
            and reading.one("field") in (None, front)
            and (roller if paw == OWN else paw) in (None, step.rules.board.paw(roller, front))
        ):
            yield step


def _reasons(game: Game, reading: Reading, step: Step) -> list[Message]:
    """Returns the house rules that acted in a step, and why those that were hoped for did not.

    Where there are none, it is the published rule that the question is about.
    """
    acting = dict.fromkeys(filter(None, [step.table_rule, *(e.own_rule for e in step.effects)]))
    reasons = own_rules_in_force(acting)
    if not isinstance(step.event, Rolled):
        return reasons
    roller, hoped_for = step.rolled.player, _CAN_BRING_ABOUT.get(reading.happening or "")
    special = step.rules.special_on(step.arrival.after.front)
    if special and step.arrival.is_move:
        reasons.append(Message("answers.rule.here", statements=[special_statement(special)]))
    asked = reading.one("rule")
    in_vain = hindrances(step.rules, step.before, roller, step.rolled.pips, step.rolled.landed)
    reasons += [
        why_it_does_nothing(rule, hindrance, roller)
        for rule, hindrance in in_vain.items()
        if (asked and rule.name == asked.name)
        or (hoped_for and hoped_for(rule) and reading.has("not"))
    ]
    return reasons or _the_rule(game, reading)


def _the_rule(game: Game, reading: Reading) -> list[Message]:
    """Returns the rule by which it can happen, if there is one."""
    if asked := reading.one("rule"):
        return own_rules_in_force([asked])
    published = _RULE_BEHIND.get(reading.happening or "")
    return as_it_holds(game, published) if published else []
