"""Answers a question from a game as it stands, in one to three sentences."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gravhund_cli.base.messages import Message
from gravhund_cli.engine import play, steps
from gravhund_cli.game.game import Game
from gravhund_cli.questions.dog_answers import length_answer, roll_answer
from gravhund_cli.questions.matcher import TOPICS as RULE_TOPICS
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.rule_answers import own_rule_answer, rule_answer

_ABOUT_ONE_DOG = ("last_roll", "needs", "chance", "length")
_CHANCE_WORDS = ((0.9, "nearly_sure"), (0.6, "good"), (0.2, "fair"), (0.05, "small"), (0, "tiny"))
"""Each with the least chance that it is said of."""
_TOO_CLOSE_TO_CALL = 0.03
_COUNTING = ("pips_added", "stayed")
"""The effects of an own rule that changes how far a roll counts."""


class Answer(NamedTuple):
    """An answer, with what it is about."""

    topic: str | None
    """`leader`, `turn`, `last_roll`, `needs`, `chance`, `length`, `rule`, or None for no answer."""
    player: str | None
    """The colour of the one player that it is about, if there is one."""
    message: Message


_Said = tuple[str | None, list[Message]]
"""The player that an answer is about, and its sentences."""


def must_ask_who(game: Game, reading: Reading) -> bool:
    """Whether the answer depends on who "I" is, and more than one player could be asking."""
    is_a_named_roll = reading.topic == "last_roll" and bool(reading.player or reading.roll)
    is_personal = reading.says_i and reading.topic in _ABOUT_ONE_DOG and not is_a_named_roll
    return is_personal and len(game.state.staying) > 1 and not own_rule_answer(game, reading)


def answer(game: Game, reading: Reading, asker: str | None = None) -> Answer:
    """Answers a question. `asker` is the colour of whoever says "I", and without it the answer may
    be to ask who that is."""
    topic = reading.topic
    if sentences := own_rule_answer(game, reading):
        return Answer("rule", None, Message("answers.plain", sentences=sentences))
    if topic is None:
        return Answer(None, None, Message("answers.unknown"))
    if topic in RULE_TOPICS:
        sentences = rule_answer(game, topic, reading)
        return Answer("rule", None, Message("answers.plain", sentences=sentences))
    if must_ask_who(game, reading):
        if asker is None:
            return Answer(topic, None, Message("answers.say_who", players=game.state.staying))
        reading = reading._replace(player=asker)
    elif reading.says_i and not reading.player:
        staying = game.state.staying
        reading = reading._replace(player=staying[0] if len(staying) == 1 else asker)
    player, sentences = _ANSWERERS[topic](game, reading)
    if not game.ok:
        key = "answers.with_errors"
    else:
        key = "answers.provisional" if game.provisional else "answers.plain"
    return Answer("leader" if topic == "last" else topic, player, Message(key, sentences=sentences))


def _to_go(game: Game, colour: str) -> int:
    return play.fields_to_go(game.rules, game.dogs[colour])


def _out_of_the_race(game: Game, colour: str) -> Message | None:
    """Returns the sentence for a dog that has won, is home or has left, or None if it races."""
    if colour in game.state.racing:
        return None
    if colour in game.state.race.left:
        return Message("answers.left", player=colour)
    return Message("answers.won" if colour == game.winner else "answers.home", player=colour)


def _the_end(game: Game) -> Message:
    """Returns the sentence for a game that is over."""
    return Message("answers.over" if game.winner else "answers.given_up", winner=game.winner)


def _all_to_go(game: Game, colours: Sequence[str]) -> list[Message]:
    """Returns a sentence on how far those dogs have to go, the nearest first, if there are any."""
    nearest_first = sorted(colours, key=lambda colour: _to_go(game, colour))
    each = [Message("answers.needs.one", player=c, n=_to_go(game, c)) for c in nearest_first]
    return [Message("answers.needs.all", each=each)] if each else []


def _leader(game: Game, reading: Reading) -> _Said:
    """Says who leads and who is last, by how far their hind paws have to go."""
    racing = list(game.state.racing)
    if game.places or not game.turn:
        if game.winner:
            key = "answers.leader.placed" if len(game.places) > 1 else "answers.won"
            first = Message(key, player=game.winner, places=game.places)
        else:
            first = (
                Message("answers.leader.home", players=game.places) if game.turn else _the_end(game)
            )
        return reading.player or game.winner, [first, *_all_to_go(game, racing)]
    to_go = {colour: _to_go(game, colour) for colour in racing}
    distances = sorted(set(to_go.values()))
    ranks = [[colour for colour in racing if to_go[colour] == n] for n in distances]
    if len(ranks) == 1:
        key = "answers.leader.level" if len(racing) > 1 else "answers.leader.alone"
        return reading.player, [Message(key, players=racing, n=distances[0])]

    def standing(key: str, rank: int, other: int) -> Message:
        gap = abs(distances[rank] - distances[other])
        return Message(key, players=ranks[rank], others=ranks[other], n=gap)

    leads = standing("answers.leader.leads" if len(ranks[0]) == 1 else "answers.leader.share", 0, 1)
    trails = standing("answers.leader.trails", -1, 0)
    asked_about = ranks[-1] if reading.topic == "last" else ranks[0]
    sentences = [trails, leads] if reading.topic == "last" else [leads, trails]
    if len(ranks) == 2:  # the other sentence would give the same gap again
        del sentences[1]
    player = reading.player
    if player and player not in (*ranks[0], *ranks[-1]):
        out = _out_of_the_race(game, player)
        said = out or standing("answers.leader.between", distances.index(to_go[player]), 0)
        sentences.insert(0, said)
    return player or (asked_about[0] if len(asked_about) == 1 else None), sentences


def _turn(game: Game, reading: Reading) -> _Said:
    """Says whose turn it is, and who follows if that roll does nothing to the order."""
    if not game.turn:
        return None, [_the_end(game)]
    sentences = [Message("answers.turn.now", player=game.turn)]
    state, following = game.state, []
    for _ in range(len(state.racing) - 1):
        state, _ = steps.skip(game.rules, state, state.turn)
        if state.is_over or state.turn == game.turn:
            break
        following.append(state.turn)
    if following:
        sentences.append(Message("answers.turn.next", players=following))
    return game.turn, sentences


def _last_roll(game: Game, reading: Reading) -> _Said:
    """Says what a player's or anybody's latest roll did, or a numbered one, or tallies them."""
    rolls = [step for step in game.rolls if reading.player in (None, step.rolled.player)]
    if reading.wants_a_tally and rolls:
        return reading.player, [_tally([step.rolled.pips for step in rolls], reading.player)]
    if reading.roll is not None:
        step = game.played_rolls.get(reading.roll)
        missing = Message("answers.roll.no_such", roll=reading.roll)
    else:
        step = rolls[-1] if rolls else None
        key = "answers.roll.none_by" if reading.player else "answers.roll.none"
        missing = Message(key, player=reading.player)
    return (step.rolled.player, roll_answer(game, step)) if step else (reading.player, [missing])


def _tally(pips: Sequence[int], player: str | None) -> Message:
    """Returns the sentence on how often each face was rolled."""
    counts = sorted(Counter(pips).items())
    faces = [Message("answers.roll.tally_of", pips=face, n=n) for face, n in counts]
    key = "answers.roll.tally_by" if player else "answers.roll.tally"
    return Message(key, player=player, n=len(pips), faces=faces)


def _needs(game: Game, reading: Reading) -> _Said:
    """Says how far a dog has to go, or all of them, and which faces would bring it home."""
    player = reading.player
    if player is None:
        sentences = _all_to_go(game, list(game.state.racing))
    elif out := _out_of_the_race(game, player):
        return player, [out]
    else:
        front, to_go = game.dogs[player].front, _to_go(game, player)
        sentences = [Message("answers.needs.to_go", player=player, front=front, n=to_go)]
    if not game.turn:
        return player, [_the_end(game), *sentences]
    return player, [*sentences, _faces_home(game, player or game.turn)]


def _faces_home(game: Game, colour: str) -> Message:
    """Returns the sentence that says which faces of the die would bring the dog home."""
    played = {face: steps.roll(game.rules, game.state, colour, face) for face in game.rules.faces}
    faces = [face for face, (state, _) in played.items() if colour in state.race.home]
    which = Message(
        "answers.needs.any" if faces == game.rules.faces else "answers.needs.faces", faces=faces
    )
    if not faces:
        key = "answers.needs.no_face"
    elif all(played[face][0].winner == colour for face in faces):
        key = "answers.needs.wins"
    else:
        key = "answers.needs.home"
    said = Message(key, player=colour, faces=which)
    to_go = _to_go(game, colour)
    near = (played[face][1] for face in played if face in faces or face >= to_go)
    rules = {e.name: None for effects in near for e in effects if e.kind in _COUNTING}
    return Message("answers.needs.with_rules", said=said, rules=list(rules)) if rules else said


def _chance(game: Game, reading: Reading) -> _Said:
    """Says what chance a dog has of winning, or the favourite."""
    from gravhund_cli.odds.chances import chances_now  # numpy is slow to load

    player = reading.player
    if game.winner or not game.turn:
        won = Message("answers.won", player=game.winner)
        return player or game.winner, [won if game.winner else _the_end(game)]
    if player in game.state.race.left:
        return player, [Message("answers.left", player=player)]
    chances = chances_now(game)
    if chances is None:
        return player, [Message("answers.chance.never_ends")]
    best = max(chances.values())
    favourites = [c for c, chance in chances.items() if best - chance < _TOO_CLOSE_TO_CALL]
    key = "answers.chance.favourite" if len(favourites) == 1 else "answers.chance.favourites"
    ahead = Message(key, players=favourites)
    if player is None:
        favourite = max(chances, key=chances.__getitem__)
        return favourite if len(favourites) == 1 else None, [ahead, _out_of_ten(favourite, best)]
    words = next(words for least, words in _CHANCE_WORDS if chances[player] >= least)
    sentences = [
        Message(f"answers.chance.{words}", player=player),
        _out_of_ten(player, chances[player]),
    ]
    return player, sentences if favourites == [player] else [*sentences, ahead]


def _out_of_ten(colour: str, chance: float) -> Message:
    wins = round(10 * chance)
    extremes = {0: "answers.chance.none_of_ten", 10: "answers.chance.all_of_ten"}
    return Message(extremes.get(wins, "answers.chance.some_of_ten"), player=colour, n=wins)


def _length(game: Game, reading: Reading) -> _Said:
    """Says how a dog got its length, or how long all of them are."""
    if reading.player:
        return reading.player, length_answer(game, reading.player)
    longest_first = sorted(game.dogs.items(), key=lambda item: -item[1].pieces)
    each = [Message("answers.length.one", player=c, pieces=dog.pieces) for c, dog in longest_first]
    return None, [Message("answers.length.all", each=each, longest=longest_first[0][0])]


_ANSWERERS = {
    "leader": _leader,
    "last": _leader,
    "turn": _turn,
    "last_roll": _last_roll,
    "needs": _needs,
    "chance": _chance,
    "length": _length,
}
