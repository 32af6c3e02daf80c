"""Answers who leads, whose turn it is, what a dog needs, and what chance it has."""

from collections.abc import Sequence

from gravhund_cli.base.messages import Message
from gravhund_cli.engine import play, steps
from gravhund_cli.game.game import Game
from gravhund_cli.questions.reading import Reading
from gravhund_cli.questions.roll_answers import roll_answer
from gravhund_cli.questions.rule_answers import as_it_holds
from gravhund_cli.questions.sentences import Said, left_out, out_of_the_race, the_end

_CHANCE_WORDS = ((0.9, "nearly_sure"), (0.6, "good"), (0.2, "fair"), (0.05, "small"), (0, "tiny"))
"""Each with the least chance that it is said of."""
_TOO_CLOSE_TO_CALL = 0.03
_COUNTING = ("pips_added", "stayed")
"""The effects of an own rule that changes how far a roll counts."""


def _to_go(game: Game, colour: str) -> int:
    return play.fields_to_go(game.rules, game.dogs[colour])


def _all_to_go(game: Game, colours: Sequence[str]) -> list[Message]:
    """Returns a sentence on how far those dogs have to go, the nearest first, if there are any."""
    nearest_first = sorted(colours, key=lambda colour: _to_go(game, colour))
    each = [Message("answers.needs.one", player=c, n=_to_go(game, c)) for c in nearest_first]
    return [Message("answers.needs.all", each=each)] if each else []


def leader(game: Game, reading: Reading) -> Said:
    """Says how the race stands, by how far the hind paws have to go. What is asked comes first."""
    racing = list(game.state.racing)
    if game.places or not game.turn:
        others = [colour for colour in racing if colour != game.winner]
        by_the_dice = reading.has("why") and game.winner and not game.is_decided
        why = as_it_holds(game, "goal") if by_the_dice else []
        return Said([_result(game), *_all_to_go(game, others), *why], game.winner)
    if reading.has("end", "win"):
        return Said([Message("answers.leader.nobody_has_won"), *_all_to_go(game, racing)])
    to_go = {colour: _to_go(game, colour) for colour in racing}
    distances = sorted(set(to_go.values()))
    ranks = [[colour for colour in racing if to_go[colour] == n] for n in distances]
    gone = [out for colour in reading.players if (out := out_of_the_race(game, colour))]
    if len(ranks) == 1:
        key = "answers.leader.level" if len(racing) > 1 else "answers.leader.alone"
        return Said([*gone, Message(key, players=racing, n=distances[0])])

    def standing(rank: int) -> Message:
        if rank == 0:
            key, other = "leads" if len(ranks[0]) == 1 else "share", 1
        else:
            key, other = "trails" if rank == len(ranks) - 1 else "between", 0
        return Message(
            f"answers.leader.{key}",
            players=ranks[rank],
            others=ranks[other],
            n=abs(distances[rank] - distances[other]),
            place=sum(map(len, ranks[:rank])) + 1,
        )

    named = [colour for colour in reading.players if colour in to_go]
    asked = [distances.index(to_go[colour]) for colour in named]
    if place := reading.one("rank"):
        asked.append(distances.index(sorted(to_go.values())[min(place, len(racing)) - 1]))
    wants_all = reading.has("standing", "between") or bool(asked and reading.has("who"))
    asked = asked or [len(ranks) - 1 if reading.has("trail") else 0]
    if wants_all and len(ranks) > 2:  # of two, the other sentence would give the same gap again
        asked += range(len(ranks))
    sentences = [_gap(to_go, *named)] if len(named) == 2 else [*map(standing, dict.fromkeys(asked))]
    if reading.has("why"):
        sentences.append(Message("answers.leader.by_hind_paws"))
    first = ranks[asked[0]]
    return Said([*gone, *sentences], first[0] if len(first) == 1 else None)


def _result(game: Game) -> Message:
    """Returns the sentence on who has won or is home."""
    if len(game.places) > 1 and game.winner:
        return Message("answers.leader.placed", player=game.winner, places=game.places)
    if game.winner and not game.is_decided:
        return Message("answers.won", player=game.winner)
    return Message("answers.leader.home", players=game.places) if game.turn else the_end(game)


def _gap(to_go: dict[str, int], *two: str) -> Message:
    """Returns the sentence on which of two dogs is nearer the finish."""
    ahead, behind = sorted(two, key=to_go.__getitem__)
    gap = to_go[behind] - to_go[ahead]
    if not gap:
        return Message("answers.leader.level", players=two, n=to_go[ahead])
    return Message("answers.leader.gap", player=ahead, other=behind, n=gap)


def turn(game: Game, reading: Reading) -> Said:
    """Says whose turn it is, who follows if that roll does nothing to the order, and who waits."""
    if not game.turn:
        return Said([the_end(game)])
    sentences = [Message("answers.turn.now", player=game.turn)]
    state, following = game.state, []
    for _ in range(len(state.racing) - 1):
        state, _ = steps.skip(game.rules, state, state.turn)
        if state.is_over or state.turn == game.turn:
            break
        following.append(state.turn)
    if following:
        sentences.append(Message("answers.turn.next", players=following))
    owed = {c: n for c in game.state.racing if (n := game.state.race.owed_by(c))}
    sentences += [Message("answers.turn.waits", player=c, n=n) for c, n in owed.items()]
    if reading.has("miss") and not owed:
        sentences.insert(0, Message("answers.turn.nobody_waits"))
    if reading.has("why"):
        sentences += _what_changed_the_order(game)
    return Said(sentences, game.turn)


def _what_changed_the_order(game: Game) -> list[Message]:
    """Returns the account of the roll by which the latest roller goes again, or a dog is passed
    over. There is none if the turn has simply gone round."""
    for step in reversed(game.rolls):
        kinds = {effect.kind for effect in step.effects}
        if "misses_turns" in kinds or ("rolls_again" in kinds and step is game.rolls[-1]):
            return roll_answer(game, step)
        if not step.before.race.owed:
            break
    return []


def needs(game: Game, reading: Reading) -> Said:
    """Says how far a dog has to go, or several, and which faces would bring it home."""
    player = reading.players[0] if len(reading.players) == 1 else None
    if player is None:
        racing = [c for c in reading.players or game.dogs if not out_of_the_race(game, c)]
        sentences = _all_to_go(game, racing)
    elif out := out_of_the_race(game, player):
        return Said([out])
    else:
        front, to_go = game.dogs[player].front, _to_go(game, player)
        sentences = [Message("answers.needs.to_go", player=player, front=front, n=to_go)]
    if not game.turn:
        return Said([the_end(game), *sentences])
    result = [_result(game)] if game.places and not player else []
    return Said([*result, *sentences, _faces_home(game, player or game.turn)])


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


def chance(game: Game, reading: Reading) -> Said:
    """Says what chance a dog has of winning, or the favourite."""
    from gravhund_cli.odds.chances import chances_now  # numpy is slow to load

    player = reading.one("player")
    if game.winner and not game.is_decided:
        return Said([Message("answers.won", player=game.winner)], game.winner)
    if not game.turn:
        return Said([the_end(game)], game.winner)
    if player in game.state.race.left:
        return Said([Message("answers.left", player=player)])
    chances = chances_now(game)
    if chances is None:
        return Said([Message("answers.chance.never_ends")])
    best = max(chances.values())
    favourites = [c for c, share in chances.items() if best - share < _TOO_CLOSE_TO_CALL]
    key = "answers.chance.favourite" if len(favourites) == 1 else "answers.chance.favourites"
    ahead = Message(key, players=favourites)
    if player is None:
        favourite = max(chances, key=chances.__getitem__)
        sentences = [ahead, _out_of_ten(favourite, best), *left_out(game)]
        return Said(sentences, favourite if len(favourites) == 1 else None)
    words = next(words for least, words in _CHANCE_WORDS if chances[player] >= least)
    sentences = [Message(f"answers.chance.{words}", player=player)]
    sentences += [_out_of_ten(colour, chances[colour]) for colour in reading.players]
    if favourites != [player]:
        sentences.append(ahead)
    return Said([*sentences, *left_out(game)])


def _out_of_ten(colour: str, share: float) -> Message:
    wins = round(10 * share)
    extremes = {0: "answers.chance.none_of_ten", 10: "answers.chance.all_of_ten"}
    return Message(extremes.get(wins, "answers.chance.some_of_ten"), player=colour, n=wins)


def luck(game: Game, _: Reading) -> Said:
    """Says what each player's own rolls have done to their chance of winning, best first."""
    from gravhund_cli.odds.chances import odds  # numpy is slow to load

    if not game.rolls:
        return Said([Message("answers.roll.none")])
    gains = odds(game).luck
    if gains is None:
        return Said([Message("answers.chance.never_ends")])
    order = sorted(gains, key=lambda colour: -gains[colour])
    each = [Message("answers.luck.one", player=colour, gain=gains[colour]) for colour in order]
    return Said(
        [Message("answers.luck.most", player=order[0]), Message("answers.luck.all", each=each)]
    )
