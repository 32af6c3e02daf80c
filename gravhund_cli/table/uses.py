"""Asks who uses a rule that the table carries out, and what it does."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.limits import MAX_FIELDS, MAX_PIPS
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.words import normalise, parse_number, shorten
from gravhund_cli.clauses.own_rules import own_rule_statement
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.table_rules import usable_now, uses_left
from gravhund_cli.engine.turns import clockwise_from
from gravhund_cli.game.decisions import Move
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import check_face, find_player, player_colour
from gravhund_cli.recording.play import Skip
from gravhund_cli.recording.rolls import Roll
from gravhund_cli.recording.use import Use, find_rule, refused_use, roll_just_made
from gravhund_cli.table.dialogue import Dialogue, Hint, Question, number_between
from gravhund_cli.table.requests import NameLandings, UseRule
from gravhund_cli.table.roll_review import ask_for_face

_WAYS = {
    "ahead": r"(\S+)(?: felt\w*| fields?)? (?:frem|ahead|forward)|frem (\S+)",
    "back": r"(\S+)(?: felt\w*| fields?)? (?:tilbage|baglæns|back)|tilbage (\S+)",
    "home": r"hjem|til start|home",
    "field": r"(?:til|to) (?:felt |field )?(\S+)",
    "swap": r"(?:byt\w*(?: plads)? med|swaps? with) (.+)",
    "bodies": r"(?:byt\w* (?:hunde)?krop\w* med|swaps? bod(?:y|ies) with) (.+)",
    "longer": r"(\S+)(?: \w*stykke\w*| pieces?)? (?:længere|på|mere|longer|on)",
    "shorter": r"(\S+)(?: \w*stykke\w*| pieces?)? (?:kortere|af|mindre|shorter|off)",
}
"""What may happen to a dog, and how it is typed."""
_SWAPS = ("swap", "bodies")
_EVERYBODY = ("alle", "alle hunde", "all", "everybody")
_THE_OTHERS = ("de andre", "alle andre", "the others")
_USUAL_DISTANCES = [str(fields) for fields in range(1, 13)]


def use_rule(dialogue: Dialogue, wanted: UseRule) -> Intent | None:
    """Asks what a use leaves open, writes it, and returns any roll or skip that it covers."""
    game = dialogue.game
    rule, player = _rule_and_player(dialogue, wanted)
    use = Use(rule.name, player=player)
    last = roll_just_made(game)
    dialogue.show(own_rule_statement(rule))
    match _ask_what_happens(dialogue, use, _possible(game, rule, player)):
        case list(moves):
            dialogue.write(_with_moves(use, moves))
        case "dog" | "turn" as what:
            dialogue.write(_ask_for_more(dialogue, use, what))
        case "winner":
            dialogue.write(replace(use, winner=_ask_who(dialogue, "winner")))
        case "roll_again" if last:
            dialogue.write(replace(_as_before_the_roll(game, use), turn=last.player))
        case "void_roll":
            dialogue.write(_ask_for_more(dialogue, _as_before_the_roll(game, use), None))
        case "last_roll" if last:
            landed = _ask_for_field(dialogue)
            if landed == game.rolls[-1].arrival.before.front:  # a dog that stays does not land
                dialogue.write(_as_before_the_roll(game, use))
                return None
            dialogue.write(replace(use, player=last.player, landed=landed))
            return NameLandings(game.latest_roll)
        case "next_roll":
            pips = ask_for_face(dialogue, Message("decisions.ask.pips", player=game.turn))
            roll = Roll((check_face(game, pips),), landed=_ask_for_field(dialogue))
            dialogue.write(replace(use, player=game.state.turn))
            return roll
        case "skip" if _may_cover(game, rule, player, game.state.turn):
            dialogue.write(replace(use, player=game.state.turn))
            return Skip()
        case "skip":  # the use counts for another player than the one who is skipped
            dialogue.write(replace(use, turn=_after_a_skip(game)))
        case _:
            dialogue.write(use)
    return None


def _rule_and_player(dialogue: Dialogue, wanted: UseRule) -> tuple[OwnRule, str]:
    """Returns the rule and who uses it, asking where there is a choice. Refuses a spent one."""
    game = dialogue.game
    usable = usable_now(game.rules, game.state)
    named = None if wanted.player is None else player_colour(wanted.player, game.names)
    rules = [rule for rule, colours in usable.items() if named in (None, *colours)]
    if wanted.rule and game.turn:
        rules = [rule for rule in rules if rule == find_rule(wanted.rule, game)]
        if not rules:
            raise refused_use(game, wanted.rule, named or game.turn)
    if not rules:
        raise Refusal("decisions.refused.nothing_to_use")
    choices = [(Message("decisions.ask.quoted_rule", rule=rule.name), rule) for rule in rules]
    rule = dialogue.choose(Message("decisions.ask.rule"), choices) if len(rules) > 1 else rules[0]
    question = Message("decisions.ask.player", rule=rule.name)
    # Those who have used it up stay on the list, so that each player keeps their number, and
    # nobody's last use is spent by another's asking.
    player = named or dialogue.player(question, list(game.state.racing))
    if player not in usable[rule]:
        raise refused_use(game, rule.name, player)
    return rule, player


def _may_cover(game: Game, rule: OwnRule, player: str, roller: str) -> bool:
    """Whether the use may be written under the roller's name, as one that changes a roll must."""
    return roller == player or uses_left(game.state, rule, player) is None


def _possible(game: Game, rule: OwnRule, player: str) -> list[str]:
    """Returns the things that a use can do now."""
    last, turn = roll_just_made(game), game.state.turn
    is_possible = {
        "dog": True,
        "turn": True,
        "skip": True,
        "roll_again": last,
        "void_roll": last,
        "last_roll": last and _may_cover(game, rule, player, last.player),
        "next_roll": _may_cover(game, rule, player, turn),
        "winner": not game.places,
        "nothing": True,
    }
    return [what for what, holds in is_possible.items() if holds]


def _ask_what_happens(dialogue: Dialogue, use: Use, offered: Sequence[str]) -> str | list[Move]:
    """Returns the one of the things offered that is chosen, or the moves that are typed instead."""
    game, last = dialogue.game, roll_just_made(dialogue.game)
    facts = {"next": game.turn, "last": last and last.player}
    choices: list[tuple[Message, str | list[Move]]] = [
        (Message(f"decisions.happened.{what}", **facts), what) for what in offered
    ]
    has_begun = "no_more" in offered
    if not has_begun:
        dialogue.show(Hint(Message("decisions.ask.help")))
    return dialogue.choose(
        Message("decisions.ask.more" if has_begun else "decisions.ask.what"),
        choices,
        last_is_default=has_begun,
        or_typed=lambda typed: list(_parse_moves(typed, game, use.player)),
    )


def _ask_for_more(dialogue: Dialogue, use: Use, chosen: str | list[Move] | None) -> Use:
    """Asks about what is `chosen`, and then about other dogs and the turn, until that is all."""
    while chosen != "no_more":
        match chosen:
            case "turn":
                use = replace(use, turn=_ask_who(dialogue, "turn"))
            case "skip":
                use = replace(use, turn=_after_a_skip(dialogue.game))
            case "dog":
                use = _with_moves(use, _ask_for_moves(dialogue))
            case list(moves):
                use = _with_moves(use, moves)
        chosen = _ask_what_happens(dialogue, use, ("dog", "turn", "skip", "no_more"))
    return use


def _after_a_skip(game: Game) -> str:
    """Returns who has the turn if the player who has it now is passed over."""
    return clockwise_from(game.state.racing, game.state.turn)


def _ask_who(dialogue: Dialogue, topic: str, but_for: str | None = None) -> str:
    racing = [colour for colour in dialogue.game.state.racing if colour != but_for]
    return dialogue.player(Message(f"decisions.ask.{topic}"), racing)


def _ask_for_field(dialogue: Dialogue) -> int:
    rules = dialogue.game.rules
    furthest = rules.board.length + rules.span(rules.max_pieces) + MAX_PIPS
    return dialogue.number(Message("decisions.ask.field"), 0, furthest)


def _ask_for_moves(dialogue: Dialogue) -> list[Move]:
    """Asks which dog something happens to, and what."""
    game = dialogue.game
    racing = list(game.state.racing)
    choices = [(Message("table.player", player=colour), [colour]) for colour in racing]
    choices.append((Message("decisions.ask.all_dogs"), racing))
    dogs = dialogue.choose(
        Message("decisions.ask.dog"),
        choices,
        or_typed=lambda typed: (
            _dogs_called(typed, game, None) or [player_colour(typed, game.names)]
        ),
    )
    can_swap = len(dogs) == 1 < len(racing)
    ways = [(Message(f"decisions.way.{w}"), w) for w in _WAYS if can_swap or w not in _SWAPS]
    key = "decisions.ask.way" if len(dogs) == 1 else "decisions.ask.way_for_all"
    way = dialogue.choose(Message(key, dog=dogs[0]), ways)
    amount: int | str = 0
    if way in _SWAPS:
        amount = _ask_who(dialogue, "swap", but_for=dogs[0])
    elif way == "field":
        amount = _ask_for_field(dialogue)
    elif way in ("ahead", "back"):
        question = Question(Message("house_rules.ask.distance"), "number", words=_USUAL_DISTANCES)
        amount = dialogue.ask(question, lambda typed: number_between(typed, 1, MAX_FIELDS))
    elif way in ("longer", "shorter"):
        most = dialogue.game.rules.max_pieces
        amount = dialogue.number(Message("house_rules.ask.pieces"), 1, most, 1)
    return [move for dog in dogs for move in _moves(game, dog, way, amount)]


def _moves(game: Game, dog: str, way: str, amount: int | str) -> list[Move]:
    """Returns the moves for one of the `_WAYS`. The `amount` of a swap is the other dog."""
    pairs = (dog, str(amount)), (str(amount), dog)
    if way == "swap":
        return [Move(one, other) for one, other in pairs]
    if way == "bodies":
        return [Move(one, pieces=str(game.dogs[other].pieces)) for one, other in pairs]
    sign = {"ahead": "+", "longer": "+", "back": "-", "shorter": "-"}.get(way, "")
    measure = "pieces" if way in ("longer", "shorter") else "front"
    return [Move(dog, **{measure: f"{sign}{amount}"})]


def _parse_moves(typed: str, game: Game, user: str) -> Iterator[Move]:
    """Yields the moves in a text such as `3 frem og Bo 1 længere`. With no name, `user` moves."""
    for part in re.split(r", | og | and ", normalise(typed).rstrip(".!")):
        words = part.split()
        for cut in range(len(words)):
            dogs = _dogs_called(" ".join(words[:cut]), game, user) if cut else [user]
            if moves := [m for dog in dogs for m in _parse_way(" ".join(words[cut:]), dog, game)]:
                yield from moves
                break
        else:
            raise WrongUsage("decisions.ask.not_understood", typed=shorten(part))


def _dogs_called(text: str, game: Game, user: str | None) -> list[str]:
    """Returns the racing dogs that a name, "alle" or "de andre" means, or none."""
    racing = list(game.state.racing)
    if normalise(text) in _EVERYBODY:
        return racing
    if user and normalise(text) in _THE_OTHERS:
        return [colour for colour in racing if colour != user]
    return [colour for colour in racing if colour == find_player(text, game.names)]


def _parse_way(text: str, dog: str, game: Game) -> list[Move]:
    """Returns the moves of a text that is one of the `_WAYS`, or none."""
    for way, pattern in _WAYS.items():
        verb = "(?:(?:rykker|går|skal|må|bliver|goes|gets) )?"
        if found := re.fullmatch(f"{verb}(?:{pattern})", text):
            said = next(filter(None, found.groups()), "0")
            amount = find_player(said, game.names) if way in _SWAPS else parse_number(said)
            return [] if amount in (None, dog) else _moves(game, dog, way, amount or 0)
    return []


def _with_moves(use: Use, moves: Iterable[Move]) -> Use:
    """Returns the use with these moves made after those that it has."""
    by_dog = {move.player: move for move in use.dog}
    for move in moves:
        by_dog[move.player] = by_dog.get(move.player, Move(move.player)).then(move)
    return replace(use, dog=tuple(by_dog.values()))


def _as_before_the_roll(game: Game, use: Use) -> Use:
    """Returns the use that puts the dogs back as they were before the latest roll."""
    moves = [
        Move(colour, str(dog.front), str(dog.pieces))
        for colour, dog in game.rolls[-1].before.dogs.items()
        if dog != game.dogs[colour]
    ]
    return replace(use, dog=tuple(moves))
