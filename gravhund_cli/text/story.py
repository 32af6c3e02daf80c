"""A game as a story to read aloud. A later roll never changes what was told before it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gravhund_cli.engine import play
from gravhund_cli.engine.setup import may_start
from gravhund_cli.engine.state import Effect
from gravhund_cli.game.boards import has_own_board
from gravhund_cli.game.game import Game, Step
from gravhund_cli.game.statements import house_rules, statement, statement_of
from gravhund_cli.log.events import Adjusted, Adopted, Joined, Left, Noted, Rolled, Ruled, Skipped
from gravhund_cli.text.effects import SELF_EXPLAINING, effect_sentences, outcome_in_words, source_of
from gravhund_cli.text.events import head_starts
from gravhund_cli.text.voice import Voice


class Passage(NamedTuple):
    """A piece of narration, before it is laid out."""

    kind: Literal["title", "paragraph", "line", "detail"]
    text: str
    step: Step | None = None


def story(voice: Voice, game: Game) -> Iterator[Passage]:
    yield Passage("paragraph", " ".join(_opening(voice.during(0), game)))
    explained: set[str] = set()
    previous = None
    for step in game.steps:
        then = voice.during(step.event.seq)
        if isinstance(step.event, Rolled):
            sentences = list(_roll(then, game, step, previous, explained))
            previous = step
        else:
            sentences = list(_aside(then, step))
        if sentences:
            yield Passage("paragraph", " ".join(sentences), step)
    yield Passage("paragraph", " ".join(_ending(voice, game)))


def _opening(voice: Voice, game: Game) -> Iterator[str]:
    players, first, rules = game.setup
    dogs = [voice.say("story.has_dog", player=colour) for colour in game.setup.names]
    key = "story.opening_apart" if any(p.head_start for p in players) else "story.opening"
    yield voice.say(key, dogs=dogs, pieces=rules.start_pieces)
    board = "own_board" if has_own_board(rules) else "example_board"
    yield voice.say(f"story.{board}", length=rules.board.length)
    if differences := house_rules(rules):
        yield voice.say(
            "story.house_rules" if differences[1:] else "story.house_rule", rules=differences
        )
    yield from head_starts(voice, game.setup)
    is_youngest = may_start(rules, players) == [first]
    yield voice.say("story.youngest_starts" if is_youngest else "story.starts", first=first)


def _roll(
    voice: Voice, game: Game, step: Step, previous: Step | None, explained: set[str]
) -> Iterator[str]:
    for effect in step.effects:
        if effect.kind == "rolls_again":  # it comes last, and its own words call it a house rule
            break
        yield from effect_sentences(voice, "story", step, effect)
        yield from _reasons(voice, game, step, effect, explained)
    if _takes_the_lead(step) and not _takes_the_lead(previous or step):
        yield voice.vary("story.takes_lead", step.roll, player=step.rolled.player)
    if step.effects[-1].kind == "rolls_again":
        yield from effect_sentences(voice, "story", step, step.effects[-1])


def _reasons(
    voice: Voice, game: Game, step: Step, effect: Effect, explained: set[str]
) -> Iterator[str]:
    """A house rule is spelled out the first time that it matters. A ruling is always cited."""
    for key in [key for key in effect.decided_by if key not in SELF_EXPLAINING]:
        source = source_of(game, step, key)
        if source != "reading" and f"{source} {key}" not in explained:
            explained.add(f"{source} {key}")
            yield voice.say(f"story.because.{source}", statement=statement(step.rules, key))
        elif source == "ruling":
            yield voice.say("story.because.ruling_again")


def _takes_the_lead(step: Step) -> bool:
    """Worth a remark only in the second half, when it no longer changes with every roll."""
    roller = step.rolled.player
    return (
        not (step.after.places or step.after.race.left)
        and 2 * step.after.dogs[roller].front > step.rules.board.length
        and play.leaders(step.rules, step.after.dogs) == [roller]
        and roller not in play.leaders(step.rules, step.before.dogs)
    )


def _aside(voice: Voice, step: Step) -> Iterator[str]:
    match event := step.event:
        case Skipped():
            yield voice.say("story.skipped", player=event.player)
        case Adjusted():
            yield voice.say("story.adjusted", dog=event.player, now=step.after.dogs[event.player])
        case Ruled():
            yield voice.say("story.ruled", statement=statement_of(event.question, event.answer))
        case Left():
            yield voice.say("story.left", player=event.player)
        case Joined():
            key = "story.came_back" if event.colour in step.before.dogs else "story.joined"
            yield voice.say(key, player=event.colour, now=step.after.dogs[event.colour])
        case Adopted() if step.before.is_over:
            yield voice.say("story.playing_on")
        case Adopted():
            yield voice.say("story.adopted", statement=statement(step.rules, event.rule))
        case Noted():
            yield voice.say("story.noted", text=event.text)
        case _:
            return
    if reason := getattr(event, "reason", None):
        yield voice.say("story.reason", reason=reason)
    if step.effects and isinstance(event, Adjusted) and not step.effects[0].decided_by:
        yield voice.say("story.won_by_adjustment", dog=event.player)
    else:
        yield from outcome_in_words(voice, "story", step)


def _ending(voice: Voice, game: Game) -> Iterator[str]:
    rolls = len(game.rolls)
    if game.status == "finished":
        won = "placed" if len(game.places) > 1 else "won"
        key = "won_provisionally" if game.provisional else won
        yield voice.say(f"story.end.{key}", winner=game.winner, rolls=rolls, places=game.places)
        if others := {colour: game.dogs[colour] for colour in game.state.racing}:
            closest = play.leaders(game.rules, others)
            to_go = play.fields_to_go(game.rules, others[closest[0]])
            key = (
                "story.end.runner_up" if len(others) > 1 and won == "won" else "story.end.the_other"
            )
            yield voice.say(key, players=closest, to_go=to_go)
        yield voice.say("story.end.good_night")
        return
    key = "playing_on" if game.winner else game.status or "damaged"
    yield voice.say(f"story.end.{key}", rolls=rolls, turn=game.turn, winner=game.winner)
    if game.provisional:
        yield voice.say("story.end.provisional")
