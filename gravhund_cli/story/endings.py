"""What kind of game it was, seen from its end."""

from collections.abc import Iterator, Sequence

from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Rolled
from gravhund_cli.story import highlights, plot
from gravhund_cli.story.plot import ESSENTIAL, Beat

_CLOSE = 2
"""The most fields that the runner-up has to go in a close game."""
_FAR_AHEAD = 7
"""The fewest fields that the runner-up has to go when the winner is far ahead."""
_LONG = 4
"""The fewest body pieces of a long winner."""


def kinds_of_win(game: Game, winner: str) -> Iterator[Beat]:
    """Yields a beat for each way to describe the win, the most telling first. The last always
    fits."""
    race = highlights.race_for_the_win(game)
    won = race[-1]
    pieces = won.after.dogs[winner].pieces

    def beat(kind: str, **facts: object) -> Beat:
        return Beat(kind, ESSENTIAL, won, {"dog": winner, **facts})

    low = highlights.comeback(race, winner)
    second = highlights.runner_up(won)
    if low and low.size >= plot.A_COMEBACK:
        yield beat("comeback", fields=low.size)
    if second and 0 < second.size <= _CLOSE:
        yield beat("close", rival=second.dog, fields=second.size)
    if _led_after_every_round(game, race, winner):
        yield beat("walkover")
    if pieces >= _LONG:
        yield beat("long_winner", pieces=pieces)
    if second and second.size >= _FAR_AHEAD:
        yield beat("far_ahead", fields=second.size)
    if pieces == 0:
        yield beat("bare_winner")
    yield beat("plain", rolls=sum(s.rolled.player == winner for s in game.until(won.roll).rolls))


def who_came_last(game: Game) -> Beat | None:
    """Returns a beat on who came last in a finished game, or None if nobody was behind the
    winner."""
    end = game.steps[-1]
    left = {dog: n for dog, n in highlights.to_go(end).items() if dog in game.state.racing}
    last = [dog for dog, n in left.items() if n == max(left.values())]
    if not last and len(game.places) > 1:  # every dog got home
        last = [game.places[-1]]
    if len(last) != 1:
        return Beat("several", ESSENTIAL, end, {"dogs": last}) if last else None
    dog = last[0]
    pieces = game.dogs[dog].pieces
    times = sum(e.kind == "grew" and e.dog == dog for step in game.rolls for e in step.effects)
    is_longest = all(other.pieces < pieces for c, other in game.dogs.items() if c != dog)
    if is_longest and pieces > 2:
        kind = "longest"
    elif times > 2:
        kind = "unlucky"
    else:
        kind = "plain"
    return Beat(kind, ESSENTIAL, end, {"dog": dog, "pieces": pieces, "times": times})


def _led_after_every_round(game: Game, race: Sequence[Step], winner: str) -> bool:
    is_regular = all(isinstance(s.event, Rolled) and not s.after.race.owed for s in race)
    leaders = [plot.leaders_and_gap(step)[0] for step in race if plot.ends_a_round(game, step)]
    return is_regular and len(leaders) > 2 and all(each == [winner] for each in leaders)
