"""One roll, in the small steps that replay, the search for slips and simulation all share."""

from collections.abc import Collection, Iterable, Mapping

from gravhund_cli.engine.rules import PUBLISHED, Rules
from gravhund_cli.engine.state import Dog, Dogs, Effect, Hit, Reason, State
from gravhund_cli.words import BLANK, UNKNOWN

Played = tuple[State, tuple[Effect, ...]]


def start(rules: Rules, seats: Iterable[str], first: str) -> State:
    return State(dict.fromkeys(seats, Dog(0, rules.start_pieces)), first)


def may_start(rules: Rules, ages: Mapping[str, int | None]) -> list[str]:
    """The youngest, where the rules ask for that and every age is known. Else anybody."""
    known = [age for age in ages.values() if age is not None]
    if rules.first_player == "any" or len(known) < len(ages):
        return list(ages)
    return [colour for colour, age in ages.items() if age == min(known)]


def hind(rules: Rules, dog: Dog) -> int:
    return dog.front - rules.span(dog.pieces)


def fields_to_go(rules: Rules, dog: Dog) -> int:
    """How far the dog must move for its hind paws to be over the line."""
    return rules.board.length + 1 - dog.front + rules.span(dog.pieces)


def has_won(rules: Rules, dog: Dog) -> bool:
    return fields_to_go(rules, dog) <= 0


def clockwise_from(seats: Collection[str], colour: str) -> str:
    order = tuple(seats)
    return order[(order.index(colour) + 1) % len(order)]


def turn_after(rules: Rules, seats: Collection[str], colour: str, pips: int) -> str:
    return colour if pips in rules.roll_again_on else clockwise_from(seats, colour)


def roll(rules: Rules, state: State, colour: str, pips: int, landed: int | None = None) -> Played:
    return complete(rules, state, arrive(rules, colour, state.dogs[colour], pips, landed), pips)


def arrive(rules: Rules, colour: str, dog: Dog, pips: int, landed: int | None) -> Effect:
    """`landed` is where the front paws were put, if not by the count."""
    return move(rules, colour, dog, pips) if landed is None else put(rules, colour, dog, landed)


def move(rules: Rules, colour: str, dog: Dog, pips: int) -> Effect:
    if rules.finish == "exact" and pips > fields_to_go(rules, dog):
        return Effect("overshot", colour, "crossing", dog, dog, decided_by=("finish",))
    return put(rules, colour, dog, dog.front + pips)


def put(rules: Rules, colour: str, dog: Dog, front: int) -> Effect:
    rule = "crossing" if front > rules.board.length else "move"
    return Effect("moved", colour, rule, dog, Dog(front, dog.pieces))


def complete(rules: Rules, state: State, arrival: Effect, pips: int) -> Played:
    """All of a roll that comes after the move: the win, or the landing and the turn."""
    colour, dog = arrival.dog, arrival.after
    dogs = {**state.dogs, colour: dog}
    if has_won(rules, dog):
        return State(dogs, colour, colour), (arrival, _won(colour, dog))
    effects: tuple[Effect, ...] = (arrival,)
    if arrival.kind == "moved":
        effects += _chain(rules, dogs, land(rules, dogs, colour, dog))
    turn = turn_after(rules, dogs, colour, pips)
    if turn == colour:
        dog = dogs[colour]
        again = Effect("rolls_again", colour, "turn_order", dog, dog, decided_by=("roll_again_on",))
        effects += (again,)
    return State(dogs, turn), effects


def land(rules: Rules, seats: Collection[str], colour: str, dog: Dog) -> Effect | Hit:
    """Reads the field under the front paws: what it does to this dog, or which dog it hits."""
    paw = rules.board.paw(colour, dog.front)
    if paw == colour:
        return _shorten(rules, colour, dog)
    if paw in seats:
        if rules.who_grows == "lander":
            return Hit(colour, paw, colour, ("who_grows",))
        return Hit(paw, paw, colour)
    if paw == BLANK:
        if dog.front > rules.board.length:
            return Effect("past_the_line", colour, "crossing", dog, dog, paw, colour)
        return Effect("blank", colour, "blank", dog, dog, paw, colour)
    if paw == UNKNOWN:
        return Effect("unknown", colour, "front_paws", dog, dog, paw, colour)
    answer, because = rules.readings.absent_colour, ("absent_colour",)
    if answer == "nothing":
        return Effect("nobody_plays_it", colour, "lengthen", dog, dog, paw, colour, because)
    target = colour if answer == "lander" else clockwise_from(seats, colour)
    return Hit(target, paw, colour, because)


def _shorten(rules: Rules, colour: str, dog: Dog) -> Effect:
    because: tuple[str, ...] = ("last_piece",) if dog.pieces == 1 else ()
    if dog.pieces > (1 if rules.readings.last_piece == "keep" else 0):
        shorter = Dog(dog.front, dog.pieces - 1)
        return Effect("shrank", colour, "shorten", dog, shorter, colour, colour, because)
    if rules.nothing_to_remove == "step_forward":
        ahead = Dog(dog.front + 1, dog.pieces)
        because += ("nothing_to_remove",)
        return Effect("stepped_forward", colour, "shorten", dog, ahead, colour, colour, because)
    reason: Reason = "keeps_last_piece" if dog.pieces else "no_piece_to_lose"
    return Effect(reason, colour, "shorten", dog, dog, colour, colour, because)


def hit(rules: Rules, blow: Hit, dog: Dog) -> Effect:
    colour, paw, lander, because = blow
    if dog.front > rules.board.length:
        because += ("past_line",)
        if rules.readings.past_line == "safe":
            return Effect("safe", colour, "crossing", dog, dog, paw, lander, because)
    if dog.pieces < rules.max_pieces:
        if dog.pieces >= PUBLISHED.max_pieces:
            because += ("max_pieces",)
        longer = Dog(dog.front, dog.pieces + 1)
        return Effect("grew", colour, "lengthen", dog, longer, paw, lander, because)
    if rules.max_pieces < PUBLISHED.max_pieces:
        because += ("max_pieces",)
    if rules.step_back != PUBLISHED.step_back:
        because += ("step_back",)
    back = Dog(max(dog.front - rules.step_back, 0), dog.pieces)
    if back == dog:
        return Effect("no_step_back", colour, "full_length", dog, dog, paw, lander, because)
    if rules.board.paw(colour, back.front) != BLANK:
        because += ("step_back_field",)
    return Effect("stepped_back", colour, "full_length", dog, back, paw, lander, because)


def lands_again(rules: Rules, effect: Effect) -> bool:
    return effect.kind == "stepped_back" and rules.readings.step_back_field == "applies"


def follow(rules: Rules, dogs: Dogs, landing: Effect | Hit) -> Dogs:
    """Where the dogs stand once a landing, and all that it sets off, is carried out."""
    after = dict(dogs)
    _chain(rules, after, landing)
    return after


def _chain(rules: Rules, dogs: dict[str, Dog], landing: Effect | Hit) -> tuple[Effect, ...]:
    """Updates `dogs`. It ends, since each link moves a dog back and none goes below field 0."""
    effects = []
    while True:
        effect = hit(rules, landing, dogs[landing.dog]) if isinstance(landing, Hit) else landing
        dogs[effect.dog] = effect.after
        effects.append(effect)
        if not lands_again(rules, effect):
            return tuple(effects)
        landing = land(rules, dogs, effect.dog, effect.after)


def skip(state: State, colour: str) -> State:
    return State(state.dogs, clockwise_from(state.dogs, colour))


def can_be_built(rules: Rules, pieces: int) -> bool:
    return pieces <= rules.max_pieces


def adjust(
    rules: Rules, state: State, colour: str, front: int | None, pieces: int | None
) -> Played:
    """Sets a dog down by hand. It does not land, but it can win."""
    was = state.dogs[colour]
    dog = Dog(was.front if front is None else front, was.pieces if pieces is None else pieces)
    dogs = {**state.dogs, colour: dog}
    if has_won(rules, dog):
        return State(dogs, state.turn, colour), (_won(colour, dog),)
    return State(dogs, state.turn), ()


def _won(colour: str, dog: Dog) -> Effect:
    return Effect("won", colour, "game_end", dog, dog)
