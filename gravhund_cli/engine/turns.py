"""Whose turn it is, when the game is over, and who is placed."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Dogs, Race, State

PLAYING_ON = ("ends", "all_home")
"""The house rule that takes a finished game up again."""


def start(rules: Rules, fronts: Mapping[str, int], first: str) -> State:
    """`fronts` has each dog's head start, or 0, clockwise."""
    dogs = {colour: Dog(front, rules.start_pieces) for colour, front in fronts.items()}
    return State(dogs, first, None, Race(first=None if first == next(iter(dogs)) else first))


def clockwise_from(seats: Collection[str], colour: str) -> str:
    order = tuple(seats)
    return order[(order.index(colour) + 1) % len(order)]


def round_of(state: State) -> list[str]:
    """All seats, from the one where a round begins."""
    seats = list(state.dogs)
    first = seats.index(state.race.first or seats[0])
    return seats[first:] + seats[:first]


def last_in_round(state: State) -> str:
    """Of the racing dogs, the one whose turn ends a round."""
    return [seat for seat in round_of(state) if seat in state.racing][-1]


def pass_turn(rules: Rules, state: State, dogs: Dogs, colour: str) -> State:
    """With the dogs standing so, the turn passes from that seat."""
    race = state.race
    if not (race.home or race.left or race.owed):
        return State(dogs, clockwise_from(dogs, colour), None, race)
    racing, owed = state.racing, list(race.owed)
    if not racing:
        return _over(rules, dogs, colour, race)
    seat, round_is_over = colour, False
    while True:
        seat = clockwise_from(dogs, seat)
        round_is_over |= seat == (race.first or next(iter(dogs)))
        if seat in racing and seat not in owed:
            break
        if seat in racing:
            owed.remove(seat)
    race = race._replace(owed=tuple(owed))
    if race.home and (
        rules.ends == "first_home" or (rules.ends == "end_of_round" and round_is_over)
    ):
        return _over(rules, dogs, colour, race._replace(waiting=seat))
    return State(dogs, seat, state.winner, race)


def come_home(rules: Rules, state: State, dogs: Dogs, turn: str, colour: str) -> State:
    race = state.race._replace(home=(*state.race.home, colour))
    state = State(dogs, turn, None if rules.ends == "end_of_round" else race.home[0], race)
    if colour == turn:
        return pass_turn(rules, state, dogs, colour)
    return _over(rules, dogs, turn, race) if rules.ends == "first_home" else state


def merit(rules: Rules, dog: Dog) -> int:
    """Of the dogs that are home the greatest leads, and of two equals the earlier."""
    return dog.front - rules.span(dog.pieces) if rules.ends == "end_of_round" else 0


def _over(rules: Rules, dogs: Dogs, turn: str, race: Race) -> State:
    home = tuple(sorted(race.home, key=lambda colour: -merit(rules, dogs[colour])))
    race = race._replace(status="finished" if home else "abandoned", home=home)
    return State(dogs, turn, home[0] if home else None, race)


def owe_turns(state: State, colour: str, turns: int) -> State:
    owed = tuple(sorted(state.race.owed + (colour,) * turns))
    return state.with_race(state.race._replace(owed=owed))


def leave(rules: Rules, state: State, colour: str) -> State:
    state = state.with_race(state.race._replace(left=state.race.left | {colour}))
    return pass_turn(rules, state, state.dogs, colour) if colour == state.turn else state


def join(rules: Rules, state: State, colour: str, after: str, front: int) -> State:
    """A dog that has left comes back where it stood, in its own seat."""
    if colour in state.race.left:
        return state.with_race(state.race._replace(left=state.race.left - {colour}))
    seats = list(state.dogs.items())
    seats.insert(list(state.dogs).index(after) + 1, (colour, Dog(front, rules.start_pieces)))
    return State(dict(seats), state.turn, state.winner, state.race)


def stop(state: State) -> State:
    """The table plays no further."""
    if state.is_over:
        return state
    return state.with_race(state.race._replace(status="finished" if state.winner else "abandoned"))


def until_won(rules: Rules) -> Rules:
    """Where only the winner matters, the race for the other places need not be played."""
    return replace(rules, ends="first_home") if rules.ends == "all_home" else rules


def can_play_on(state: State) -> bool:
    return state.race.status == "finished" and bool(state.racing)


def may_change(rules: Rules, state: State, rule: str, value: object) -> bool:
    """Once a dog is home, the way that the game ends can only be changed by playing on."""
    return not (rule == "ends" and state.race.home and value not in (rules.ends, "all_home"))


def adopt(rules: Rules, state: State) -> State:
    """The game as it stands once these rules hold."""
    race = state.race
    if rules.ends != "all_home" or not race.home:
        return state
    going = race._replace(status="in_progress", waiting=None)
    return State(state.dogs, race.waiting or state.turn, race.home[0], going)
