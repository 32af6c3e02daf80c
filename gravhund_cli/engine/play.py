"""The small steps of a roll, which replay, the search for slips and simulation all share."""

from collections.abc import Collection
from functools import cache, lru_cache, partial

from gravhund_cli.engine import turns
from gravhund_cli.engine.board import BLANK, UNKNOWN
from gravhund_cli.engine.rules import PUBLISHED, Rules
from gravhund_cli.engine.state import Dog, Dogs, Effect, Hit, Played, Reason, State


def hind(rules: Rules, dog: Dog) -> int:
    """Returns the field of the dog's hind paws. It is negative behind the doghouse."""
    return dog.front - rules.span(dog.pieces)


def fields_to_go(rules: Rules, dog: Dog) -> int:
    """Returns how far the dog must move for its hind paws to be over the line."""
    return rules.board.length + 1 - dog.front + rules.span(dog.pieces)


def is_home(rules: Rules, dog: Dog) -> bool:
    """Whether the dog's hind paws are over the line."""
    return dog.front > rules.board.length and fields_to_go(rules, dog) <= 0


def leaders(rules: Rules, dogs: Dogs) -> list[str]:
    """Returns the colours of the dogs with the fewest fields to go."""
    to_go = {colour: fields_to_go(rules, dog) for colour, dog in dogs.items()}
    return [colour for colour, fields in to_go.items() if fields == min(to_go.values())]


def move(rules: Rules, colour: str, dog: Dog, pips: int, added: int = 0) -> Effect:
    """Returns the effect of moving a dog by `pips` and any `added`, before a paw print acts."""
    if rules.start_on and dog.front == 0 and pips not in rules.start_on:
        return Effect("waited", colour, "move", dog, dog, decided_by=("start_on",))
    count = pips + added
    if count <= 0:
        return Effect("stayed", colour, "move", dog, dog)
    if rules.finish == "any_roll" or count <= (to_go := fields_to_go(rules, dog)):
        return put(rules, colour, dog, dog.front + count)
    if rules.finish == "exact":
        return Effect("overshot", colour, "crossing", dog, dog, decided_by=("finish",))
    back = Dog(max(dog.front + 2 * to_go - count, 0), dog.pieces)
    return Effect("bounced", colour, "crossing", dog, back, decided_by=("finish",))


def put(rules: Rules, colour: str, dog: Dog, front: int) -> Effect:
    """Returns the effect of putting the front paws on that field, whatever the die showed."""
    rule = "crossing" if front > rules.board.length else "move"
    return Effect("moved", colour, rule, dog, Dog(front, dog.pieces))


def land(rules: Rules, seats: Collection[str], colour: str, dog: Dog) -> Effect | Hit:
    """Reads the field under the front paws, and returns what it does to this dog, or which of the
    racing `seats` it hits."""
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
    if answer == "nothing" or (answer == "next_player" and len(seats) == 1):
        return Effect("nobody_plays_it", colour, "lengthen", dog, dog, paw, colour, because)
    target = colour if answer == "lander" else turns.clockwise_from(seats, colour)
    return Hit(target, paw, colour, because)


def _shorten(rules: Rules, colour: str, dog: Dog) -> Effect:
    """Returns the effect of a dog's landing on its own colour."""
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
    """Returns what a hit does to the dog: it grows, or steps back if it is at full length."""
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
    """Whether the dog reads the field that this effect pushed it back onto."""
    return effect.kind == "stepped_back" and rules.readings.step_back_field == "applies"


def dogs_after_landing(
    rules: Rules, seats: Collection[str], dogs: Dogs, landing: Effect | Hit
) -> Dogs:
    """Returns where the dogs stand once a landing, and all that it sets off, is carried out."""
    after = dict(dogs)
    chain(rules, seats, after, landing)
    return after


def chain(
    rules: Rules, seats: Collection[str], dogs: dict[str, Dog], landing: Effect | Hit
) -> list[Effect]:
    """Carries out a landing and any that it sets off, updating `dogs`, and returns the effects.

    It ends, since each link moves a dog back and none goes below field 0.
    """
    effect = hit(rules, landing, dogs[landing.dog]) if isinstance(landing, Hit) else landing
    dogs[effect.dog] = effect.after
    effects = [effect]
    if lands_again(rules, effect):
        link = _links(rules, tuple(seats))
        while lands_again(rules, effect):
            blow = link.landing(effect.dog, effect.after)
            effect = link.hit(blow, dogs[blow.dog]) if isinstance(blow, Hit) else blow
            dogs[effect.dog] = effect.after
            effects.append(effect)
    return effects


class _Links:
    """Remembers landings and hits. A chain can have hundreds of links, and the same ones come
    again."""

    def __init__(self, rules: Rules, seats: tuple[str, ...]) -> None:
        self.landing = cache(partial(land, rules, seats))
        self.hit = cache(partial(hit, rules))


_links = lru_cache(8)(_Links)


def can_be_built(rules: Rules, pieces: int) -> bool:
    """Whether a dog can have that many body pieces."""
    return pieces <= rules.max_pieces


def adjust(
    rules: Rules, state: State, colour: str, front: int | None, pieces: int | None
) -> Played:
    """Sets a dog down by hand. It does not land, but it can get home."""
    was = state.dogs[colour]
    dog = Dog(was.front if front is None else front, was.pieces if pieces is None else pieces)
    dogs = {**state.dogs, colour: dog}
    if is_home(rules, dog):
        return come_home(rules, state, dogs, state.turn, colour)
    return State(dogs, state.turn, state.winner, state.race), ()


def come_home(rules: Rules, state: State, dogs: Dogs, turn: str, colour: str) -> Played:
    """Places a dog whose hind paws are over the line. `turn` is whose turn it was."""
    after, dog = turns.come_home(rules, state, dogs, turn, colour), dogs[colour]
    if rules.ends != "end_of_round" and not state.winner:
        return after, (Effect("won", colour, "game_end", dog, dog),)
    return after, (Effect("came_home", colour, "game_end", dog, dog, decided_by=("ends",)),)
