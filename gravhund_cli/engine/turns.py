"""Whose turn it is, when the game is over, and who is placed."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Dogs, Effect, Race, State

PLAYING_ON = ("ends", "all_home")
"""The house rule that takes a finished game up again."""


def start(
    rules: Rules,
    fronts: Mapping[str, int],
    first: str,
    pieces: Mapping[str, int | None] | None = None,
) -> State:
    """Returns the state before the first roll. `fronts` has each dog's head start, or 0,
    clockwise, and `pieces` any player's own `start_pieces`."""
    dogs = {c: _new_dog(rules, front, (pieces or {}).get(c)) for c, front in fronts.items()}
    return State(dogs, first, None, Race(first=None if first == next(iter(dogs)) else first))


def _new_dog(rules: Rules, front: int, pieces: int | None) -> Dog:
    return Dog(front, rules.start_pieces if pieces is None else pieces)


def clockwise_from(seats: Collection[str], colour: str) -> str:
    """Returns the seat that follows that colour's."""
    order = tuple(seats)
    return order[(order.index(colour) + 1) % len(order)]


def round_of(state: State) -> list[str]:
    """Returns all seats in order, from the one where a round begins."""
    seats = list(state.dogs)
    first = seats.index(state.race.first or seats[0])
    return seats[first:] + seats[:first]


def pass_turn(rules: Rules, state: State, dogs: Dogs, colour: str) -> State:
    """Returns the state once the turn has passed from that seat, with the dogs standing so.

    Dogs that owe a turn pay it and are passed over, and the game may end here.
    """
    race = state.race
    if race.rolls_in_turn:
        race = race._replace(rolls_in_turn=0)
    if not (race.home or race.left or race.owed):
        return State(dogs, clockwise_from(dogs, colour), None, race)
    racing = state.racing
    if not racing:
        return _over(rules, dogs, colour, race)
    owed = dict.fromkeys(racing, 0) | dict(race.owed)
    if empty_rounds := min(owed[seat] for seat in racing):
        owed |= {seat: owed[seat] - empty_rounds for seat in racing}
    seat, round_is_over = colour, empty_rounds > 0
    while True:
        seat = clockwise_from(dogs, seat)
        round_is_over |= seat == (race.first or next(iter(dogs)))
        if seat in racing and not owed[seat]:
            break
        if seat in racing:
            owed[seat] -= 1
    if race.owed:
        race = race._replace(owed=frozenset(item for item in owed.items() if item[1]))
    if race.home and (
        rules.ends == "first_home" or (rules.ends == "end_of_round" and round_is_over)
    ):
        return _over(rules, dogs, colour, race._replace(waiting=seat))
    return State(dogs, seat, state.winner, race)


def come_home(rules: Rules, state: State, dogs: Dogs, turn: str, colour: str) -> State:
    """Returns the state once that dog is home and placed. `turn` is whose turn it was."""
    race = state.race._replace(home=(*state.race.home, colour))
    state = State(dogs, turn, None if rules.ends == "end_of_round" else race.home[0], race)
    if colour == turn:
        return pass_turn(rules, state, dogs, colour)
    return _over(rules, dogs, turn, race) if rules.ends == "first_home" else state


def merit(rules: Rules, dog: Dog) -> int:
    """Returns what ranks a dog that is home: the greatest leads, and of two equals the earlier."""
    return dog.front - rules.span(dog.pieces) if rules.ends == "end_of_round" else 0


def _over(rules: Rules, dogs: Dogs, turn: str, race: Race) -> State:
    home = tuple(sorted(race.home, key=lambda colour: -merit(rules, dogs[colour])))
    race = race._replace(status="finished" if home else "abandoned", home=home)
    return State(dogs, turn, home[0] if home else None, race)


def give_turn(state: State, colour: str) -> State:
    """Returns the state in which that dog begins a turn. No debt is paid, and no round ends."""
    return State(state.dogs, colour, state.winner, state.race._replace(rolls_in_turn=0))


def declare_winner(state: State, colour: str) -> State:
    """Returns the state once the table has ended the game, with that dog as its winner."""
    return State(state.dogs, state.turn, colour, state.race._replace(status="finished"))


def turns_imposed(rules: Rules, effects: Iterable[Effect]) -> Counter[str]:
    """Counts the turns that a roll with those effects makes each dog miss."""
    imposed: Counter[str] = Counter()
    for effect in effects:
        if effect.kind == "misses_turns":
            by = effect.own_rule.then if effect.own_rule else rules.special_on(effect.after.front)
            imposed[effect.dog] += (by and by.miss_turns) or 0
    return imposed


def owe_turns(state: State, colour: str, turns: int) -> State:
    """Returns the state in which that dog must miss so many more turns."""
    owed = {**dict(state.race.owed), colour: state.race.owed_by(colour) + turns}
    return state.with_race(state.race._replace(owed=frozenset(owed.items())))


def leave(rules: Rules, state: State, colour: str) -> State:
    """Returns the state with that dog taken out of the race."""
    state = state.with_race(state.race._replace(left=state.race.left | {colour}))
    return pass_turn(rules, state, state.dogs, colour) if colour == state.turn else state


def join(
    rules: Rules, state: State, colour: str, after: str, front: int, pieces: int | None
) -> State:
    """Returns the state with a new dog seated after another. One that has left comes back as it
    was."""
    if colour in state.race.left:
        return state.with_race(state.race._replace(left=state.race.left - {colour}))
    seats = list(state.dogs.items())
    seats.insert(list(state.dogs).index(after) + 1, (colour, _new_dog(rules, front, pieces)))
    return State(dict(seats), state.turn, state.winner, state.race)


def stop(state: State) -> State:
    """Returns the state once the table plays no further: finished if it has a winner, else given
    up."""
    if state.is_over:
        return state
    return state.with_race(state.race._replace(status="finished" if state.winner else "abandoned"))


def until_won(rules: Rules) -> Rules:
    """Returns rules that stop at the winner, for when the other places do not matter."""
    return replace(rules, ends="first_home") if rules.ends == "all_home" else rules


def ends_on_the_winning_roll(rules: Rules) -> bool:
    """Whether a game stops as soon as a dog is home, so that the winner rolls last."""
    return rules.ends == "first_home"


def can_play_on(state: State) -> bool:
    """Whether the game is finished, and has dogs left that could race for the other places."""
    return state.race.status == "finished" and bool(state.racing) and not state.is_decided


def may_change(rules: Rules, state: State, rule: str, value: object) -> bool:
    """Whether that house rule may be adopted now. Once a dog is home, `ends` can only become
    `all_home`."""
    return not (rule == "ends" and state.race.home and value not in (rules.ends, "all_home"))


def adopt(rules: Rules, state: State, rule: str, keep_counts: bool) -> State:
    """Returns the state once these rules hold, of which that one is new.

    Own rules count afresh, but for those that stay with `keep_counts`. `ends: all_home` takes a
    finished game up again.
    """
    race = state.race
    if rule == "own_rules":
        kept = [each.identity for each in rules.own_rules if keep_counts]
        tallies = frozenset((key, tally) for key, tally in race.tallies if key[0] in kept)
        return state.with_race(race._replace(tallies=tallies))
    if rules.ends != "all_home" or not race.home:
        return state
    going = race._replace(status="in_progress", waiting=None)
    return State(state.dogs, race.waiting or state.turn, race.home[0], going)
