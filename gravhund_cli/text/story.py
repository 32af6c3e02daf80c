"""A game as a story to read aloud. A later roll never changes what was told before it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, assert_never

from gravhund_cli.clauses.own_rules import own_rule_changes, what_it_says
from gravhund_cli.clauses.rules import rule_clauses, statement, statement_of
from gravhund_cli.engine import play, turns
from gravhund_cli.engine.rules import PUBLISHED, Rules
from gravhund_cli.engine.setup import may_start
from gravhund_cli.engine.state import Effect
from gravhund_cli.game.decisions import decision_message
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import (
    Adjusted,
    Adopted,
    Corrected,
    Decided,
    FieldSeen,
    GameEnded,
    GameStarted,
    Joined,
    Left,
    Noted,
    Observed,
    Rolled,
    Ruled,
    SetupCorrected,
    Skipped,
    Voided,
)
from gravhund_cli.story import highlights
from gravhund_cli.text.effects import (
    SELF_EXPLAINING,
    effect_sentences,
    origin_of,
    outcome_in_words,
    parts_of_roll,
    who_sits_out,
)
from gravhund_cli.text.events import head_starts
from gravhund_cli.text.voice import Voice


class Passage(NamedTuple):
    """A piece of narration, before it is laid out."""

    kind: Literal["title", "paragraph", "line", "detail"]
    text: str
    step: Step | None = None


def story(voice: Voice, game: Game) -> Iterator[Passage]:
    """Tells a game as an opening, a paragraph for each step worth telling, and an ending."""
    voice = replace(voice, aloud=True)
    yield Passage("paragraph", " ".join(_opening(voice.during(0), game)))
    memory = _Memory(game)
    for step in game.steps:
        then = voice.during(step.event.seq)
        if sentences := [*memory.what_happened(then, step), *memory.how_it_stands(then, step)]:
            yield Passage("paragraph", " ".join(sentences), step)
    yield Passage("paragraph", " ".join(ending(voice, game)))


def aside(voice: Voice, game: Game, step: Step) -> str:  # noqa: C901 (a flat list)
    """Returns a sentence for an event that is no roll, or an empty string if it is not one to
    tell."""
    match event := step.event:
        case Decided():
            return voice.tell(decision_message(event, step))
        case Skipped():
            return voice.say("story.skipped", player=event.player)
        case Adjusted():
            return voice.say("story.adjusted", dog=event.player, now=step.after.dogs[event.player])
        case Ruled():
            return voice.say("story.ruled", statement=statement_of(event.question, event.answer))
        case Left():
            return voice.say("story.left", player=event.player)
        case Joined():
            key = "story.came_back" if event.colour in step.before.dogs else "story.joined"
            return voice.say(key, player=event.colour, now=step.after.dogs[event.colour])
        case Adopted() if step.before.is_over:
            return voice.say("story.playing_on")
        case Adopted(rule="own_rules"):
            was = game.rules_before(event.seq).own_rules
            return " ".join(map(voice.tell, own_rule_changes(was, step.rules.own_rules)))
        case Adopted():
            return voice.say("story.adopted", statement=statement(step.rules, event.rule))
        case Noted():
            return voice.say("story.noted", text=event.text)
        case Rolled() | Corrected() | Voided() | FieldSeen() | Observed() | GameEnded():
            return ""
        case GameStarted() | SetupCorrected():
            return ""
        case _:
            assert_never(event)


def ending(voice: Voice, game: Game) -> Iterator[str]:
    """Tells who won and who came closest, or where an unfinished game has got to."""
    rolls = len(game.rolls)
    if game.status == "finished":
        won = "story.end.placed" if len(game.places) > 1 else "story.end.won"
        key = "story.end.won_provisionally" if game.provisional else won
        yield voice.say(key, winner=game.winner, rolls=rolls, places=game.places)
        if not game.is_decided and (others := {c: game.dogs[c] for c in game.state.racing}):
            closest = play.leaders(game.rules, others)
            to_go = play.fields_to_go(game.rules, others[closest[0]])
            has_runner_up = len(others) > 1 and won == "story.end.won"
            key = "story.end.runner_up" if has_runner_up else "story.end.the_other"
            yield voice.say(key, players=closest, to_go=to_go)
        yield voice.say("story.end.good_night")
        return
    key = "story.end.playing_on" if game.winner else f"story.end.{game.status or 'damaged'}"
    yield voice.say(key, rolls=rolls, turn=game.turn, winner=game.winner)
    if game.provisional:
        yield voice.say("story.end.provisional")


def ends_with_the_round(rules: Rules) -> bool:
    """Whether the round is played out after the first dog gets home."""
    return bool(rules.setting("ends") == "end_of_round")


def _who_has_which_dog(voice: Voice, dogs: Sequence[str]) -> str:
    others = [voice.say("story.other_dog", player=colour) for colour in dogs[1:]]
    return voice.say("story.colours", dogs=[voice.say("story.first_dog", player=dogs[0]), *others])


def _opening(voice: Voice, game: Game) -> Iterator[str]:
    players, first, rules = game.setup
    yield voice.say("story.opening")
    yield _who_has_which_dog(voice, list(game.setup.names))
    usual = [p.colour for p in players if p.start_pieces is None]
    if len(usual) == len(players):
        key = "story.ready_apart" if any(p.head_start for p in players) else "story.ready"
        yield voice.say(key, pieces=rules.start_pieces)
    elif usual:
        yield voice.say("story.ready_some", players=usual, pieces=rules.start_pieces)
    yield from head_starts(voice, game.setup)
    yield voice.say("story.board", length=rules.board.length)
    if things := [voice.say("story.thing", special=special) for special in rules.specials]:
        yield voice.say("story.things", things=things)
    yield voice.say("story.goal_of_the_round" if ends_with_the_round(rules) else "story.goal")
    if differences := rule_clauses(replace(rules, specials=())):
        key = "story.house_rules" if len(differences) > 1 else "story.house_rule"
        yield voice.say(key, rules=differences)
    for number, rule in enumerate(rules.own_rules):
        key = "story.own_rule_too" if number else "story.own_rule"
        yield voice.say(key, name=rule.name, says=what_it_says(rule))
    is_youngest = may_start(rules, players) == [first]
    yield voice.say("story.youngest_starts" if is_youngest else "story.starts", first=first)


class _Memory:
    """Tells each step, and remembers which rules and leaders the listener has been told of."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._mentioned = dict.fromkeys(game.setup.rules.differences(PUBLISHED), 0)
        """The latest roll at which each house rule or ruling was mentioned."""
        self._explained: set[str] = set()
        self._leaders: list[str] = []

    def what_happened(self, voice: Voice, step: Step) -> Iterator[str]:
        """Tells a step, with the reasons that the listener has not just heard."""
        event = step.event
        if isinstance(event, Rolled):
            for part in parts_of_roll(step):
                sentences = effect_sentences(voice, "story", step, part)
                yield from sentences
                if sentences and isinstance(part, Effect):
                    yield from self._reasons(voice, step, part)
            yield from who_sits_out(voice, step)
            return
        if isinstance(event, Ruled):
            if f"ruling {event.question}" in self._explained:
                return  # it was told at the roll that it settled
            self._explained.add(f"ruling {event.question}")
            self._mentioned[event.question] = step.roll
        elif isinstance(event, Adopted):
            self._mentioned[event.rule] = step.roll
        said = aside(voice, self._game, step)
        if not said:
            return
        yield said
        if reason := getattr(event, "reason", None):
            yield voice.say("story.reason", reason=reason)
        if (
            step.effects
            and isinstance(event, Adjusted | Decided)
            and not step.effects[0].decided_by
        ):
            yield voice.say("story.won_by_adjustment", dog=step.effects[0].dog)
            yield from outcome_in_words(voice, "story", step._replace(effects=step.effects[1:]))
        else:
            yield from outcome_in_words(voice, "story", step)

    def _reasons(self, voice: Voice, step: Step, effect: Effect) -> Iterator[str]:
        """Names a house rule the first time that it decides an effect, and a ruling now and
        then."""
        for key in [key for key in effect.decided_by if key not in SELF_EXPLAINING]:
            source = origin_of(self._game, step, key)
            is_new = f"{source} {key}" not in self._explained
            is_fresh = self._mentioned.get(key, -2) >= step.roll - 1
            if source == "reading" or not (is_new or (source == "ruling" and not is_fresh)):
                continue
            in_full = is_new and (source == "ruling" or not is_fresh)
            said = f"story.because.{source}" if in_full else f"story.because.{source}_again"
            yield voice.say(said, statement=statement(step.rules, key))
            self._explained.add(f"{source} {key}")
            self._mentioned[key] = step.roll

    def how_it_stands(self, voice: Voice, step: Step) -> Iterator[str]:
        """Tells the gaps after each round, and each change of leader once a dog is halfway.

        Before halfway the lead changes with nearly every roll.
        """
        state = step.after
        if state.is_decided or step.before.places or len(state.racing) + len(state.places) < 2:
            return
        was, (now, gap) = self._leaders, highlights.leaders_and_gap(step)
        is_late = any(2 * dog.front > step.rules.board.length for dog in state.dogs.values())
        has_begun = any(dog.front for dog in state.dogs.values())
        ends_a_round = _ends_a_round(step)
        if state.places:
            if was and now[0] not in was:
                yield voice.say("story.lead.at_the_line")
        elif (ends_a_round and has_begun) or (is_late and now != was):
            self._leaders = now
            if len(now) > 1:
                yield voice.vary("story.lead.shared", step.roll, players=now)
            elif ends_a_round and len(state.racing) > 2:
                yield voice.vary("story.lead.in_front", step.roll, player=now[0])
            else:
                key = "story.lead.kept" if now == was else "story.lead.taken"
                yield voice.vary(key, step.roll, player=now[0], gap=gap)
            if ends_a_round and len(state.racing) > 2:
                yield from _who_is_behind(voice, step)


def _ends_a_round(step: Step) -> bool:
    """Whether the turn has come round to the first seat, or past it if that dog has no turn."""
    order = turns.round_of(step.after)
    is_given = isinstance(step.event, Decided) and step.event.turn
    return not is_given and order.index(step.after.turn) < order.index(step.before.turn)


def _who_is_behind(voice: Voice, step: Step) -> Iterator[str]:
    """Tells how far each dog that does not lead is behind."""
    left = highlights.to_go(step)
    gaps = {dog: left[dog] - min(left.values()) for dog in sorted(left, key=left.__getitem__)}
    behind = [dog for dog, gap in gaps.items() if gap]
    each = [
        voice.say("story.lead.behind_too" if n else "story.lead.behind", player=dog, gap=gaps[dog])
        for n, dog in enumerate(behind)
    ]
    if each:
        yield voice.say("story.lead.the_rest", gaps=each)
