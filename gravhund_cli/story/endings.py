"""What kind of game it was, seen from its end. Nothing here goes against what has been heard."""

from gravhund_cli.engine import play
from gravhund_cli.game.game import Game, Step
from gravhund_cli.story import highlights
from gravhund_cli.story.beats import Beat
from gravhund_cli.story.scenes import Scenes

_CLOSE = 2
"""The most fields that the runner-up has to go in a close game."""
_FAR_AHEAD = 8
"""The fewest fields that the runner-up has to go when the winner is far ahead."""


def kind_of_win(game: Game, scenes: Scenes, winner: str) -> Beat:
    """Returns a beat for how the game was won, such as `comeback`, `close` or `plain`."""
    race = highlights.race_for_the_win(game)
    won, second = race[-1], highlights.runner_up(race[-1])
    heard = [beat.kind for scene in scenes.told for beat in scene if beat.dog == winner]

    def beat(kind: str, **facts: object) -> Beat:
        return Beat(kind, won, {"dog": winner, **facts})

    if low := highlights.great_comeback(game):
        return beat("comeback", fields=low.size)
    if second and 0 < second.size <= _CLOSE:
        return beat("close", rival=second.dog, fields=second.size)
    led_at_the_start = winner in play.leaders(game.setup.rules, game.start.dogs)
    was_never_behind = led_at_the_start and not highlights.comeback(race, winner)
    first_noses = next(filter(None, map(_noses_over_the_line, race)), [])
    if second and len(race) > len(game.dogs) and was_never_behind and first_noses == [winner]:
        return beat("walkover")
    if "out_at_last" in heard:
        return beat("late_starter")
    if len(game.places) == 1 and _is_the_longest(won, scenes, winner):
        return beat("long_winner")
    if "bare" in heard and scenes.pieces[winner] == won.after.dogs[winner].pieces == 0:
        return beat("bare_winner")
    if second and second.size >= _FAR_AHEAD:
        return beat("far_ahead", rival=second.dog, fields=second.size)
    return beat("plain")


def _noses_over_the_line(step: Step) -> list[str]:
    return [
        colour for colour, dog in step.after.dogs.items() if dog.front > step.rules.board.length
    ]


def title(scenes: Scenes, win: Beat) -> Beat:
    """Returns what the tale is named after: a dog that kept coming back to a special field, a dog
    that got to full length in an otherwise plain game, or the win."""
    beats = [beat for scene in scenes.told for beat in scene]
    haunts = [beat for beat in beats if beat.kind == "not_again" and beat.facts["times"] > 2]
    full = [
        beat for beat in beats if beat.kind == "full" and beat.facts["pieces"] >= highlights.LONG
    ]
    return next(iter([*haunts, *(full if win.kind == "plain" else [])]), win)


def how_it_stands(game: Game, scenes: Scenes) -> Beat | None:
    """Returns a beat on who leads a race that is under way, unless that has just been told."""
    if not game.rolls or game.state.places or len(game.state.racing) < 2:
        return None
    if any(b.kind == "leads" and b.step is game.steps[-1] for s in scenes.told for b in s):
        return None
    leaders, gap = highlights.leaders_and_gap(game.steps[-1])
    if len(leaders) > 1:
        return Beat("level", game.steps[-1], {"dogs": leaders})
    return Beat("ahead", game.steps[-1], {"dog": leaders[0], "fields": gap})


def farewell(game: Game, scenes: Scenes) -> Beat | None:
    """Returns a kind word for the loser that has been out of the tale the longest, if any."""
    end = game.steps[-1]
    last_heard = {beat.dog: beat.step.roll for scene in scenes.told for beat in scene}
    left = {dog: n for dog, n in highlights.to_go(end).items() if dog != game.winner}
    if not left:
        return None
    dog = min(left, key=lambda dog: last_heard.get(dog, 0))
    if game.dogs[dog].front == 0:
        kind = "at_home"
    elif 0 < left[dog] <= _CLOSE:
        kind = "close"
    elif _is_the_longest(end, scenes, dog):
        kind = "longest"
    elif len(left) > 1 and all(n < left[dog] for other, n in left.items() if other != dog):
        kind = "last"
    else:
        kind = "other"
    return Beat(kind, end, {"dog": dog, "rival": game.winner})


def _is_the_longest(step: Step, scenes: Scenes, dog: str) -> bool:
    """Whether the dog is long and the longest, both on the board and by what the tale has told."""
    true = {colour: each.pieces for colour, each in step.after.dogs.items()}
    return all(
        count[dog] >= highlights.LONG and all(n < count[dog] for c, n in count.items() if c != dog)
        for count in (true, scenes.pieces)
    )
