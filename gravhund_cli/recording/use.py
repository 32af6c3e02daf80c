"""The `use` action, by which the table carries out a rule in its own words."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from gravhund_cli.base.errors import Refusal, WrongUsage
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Run
from gravhund_cli.base.words import find_word, name_key, shorten
from gravhund_cli.engine.own_rules import OwnRule
from gravhund_cli.engine.table_rules import usable_by
from gravhund_cli.game.decisions import Move, with_moves
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.log.events import Decided, Event, Rolled
from gravhund_cli.recording.action import Action, Asked, Offer, Reason, stored_text
from gravhund_cli.versions.rewrite import Rewrite, script_of, without

_DOG = Asked(
    "word",
    "PLAYER=FRONT:PIECES",
    "Where the dog is set down, and its pieces. Either may be left out, or be a step such as +3 or "
    "-1. FRONT may be a player, for that dog's field. Repeat it for more dogs.",
    several=True,
    parse=Move.parse,
)


@dataclass
class Use(Action):
    """Use a house rule that the table carries out itself.

    Say what it did. A dog that is set down does not land. With --player alone the use is only
    noted, and that player's next `skip`, or `roll` with --landed, is the rule's doing.
    """

    offer = Offer(
        "Record by commands",
        examples=("use spil.jsonl joker --player Alma --dog Alma=+3",),
        phrases=None,
        menu=None,
    )

    rule: Annotated[str, Asked("text", "RULE")]
    _: KW_ONLY
    player: Annotated[str, Asked("player", "PLAYER", "Who uses it.")]
    dog: Annotated[tuple[Move, ...], _DOG] = ()
    turn: Annotated[str | None, Asked("player", "PLAYER", "Whose turn it then is.")] = None
    winner: Annotated[str | None, Asked("player", "PLAYER", "Who wins by the rule.")] = None
    landed: Annotated[
        int | None, Asked("count", "FIELD", "The roll that the player has just made ends there.")
    ] = None
    reason: Reason = None

    def __post_init__(self) -> None:
        shapes = (self.dog or self.turn, self.winner, self.landed is not None)
        if sum(map(bool, shapes)) > 1:
            raise WrongUsage(
                "arguments.only_one_of", flags=["--dog/--turn", "--winner", "--landed"]
            )

    def plan(self, game: Game) -> list[Event]:
        def colour(word: str | None) -> str | None:
            return None if word is None else player_colour(word, game.names)

        player = player_colour(self.player, game.names)
        rule = find_rule(self.rule, game)
        if rule is None or rule.kind == "automatic":
            raise refused_use(game, self.rule, player)
        moves = [
            Move(
                player_colour(move.player, game.names),
                colour(move.other_dog) or move.front,
                move.pieces,
            )
            for move in self.dog
        ]
        if len({move.player for move in moves}) < len(moves):
            raise WrongUsage("decisions.usage.dog_twice")
        event = Decided(
            rule=rule.name,
            player=player,
            turn=colour(self.turn),
            winner=colour(self.winner),
            reason=stored_text(self.reason),
        )
        if self.landed is not None:
            return _with_latest_roll_changed(game, event, self.landed)
        return [with_moves(event, moves, game.rules, game.dogs)]


def find_rule(word: str, game: Game) -> OwnRule | None:
    """Returns the own rule that the word names or, if it is part of just one name, that rule."""
    rules = {rule.name: rule for rule in game.rules.own_rules}
    if name := word if word in rules else find_word(word, rules):
        return rules[name]
    partly = [
        r for r in game.rules.table_rules if name_key(word) and name_key(word) in name_key(r.name)
    ]
    return partly[0] if len(partly) == 1 else None


def refused_use(game: Game, word: str, colour: str) -> Refusal:
    """Returns why the player cannot use the rule of that name, with those that they can use."""
    rule = find_rule(word, game)
    if rule is None:
        why = Message("decisions.refused.unknown", word=shorten(word))
    else:
        cause = "automatic" if rule.kind == "automatic" else "spent"
        why = Message(f"decisions.refused.{cause}", rule=rule, player=colour)
    if not game.rules.table_rules:
        return Refusal("decisions.refused.none_in_the_game", why=why, add=Run("record"))
    usable = [each.name for each in usable_by(game.rules, game.state, colour)]
    key = "decisions.refused.these_are_left" if usable else "decisions.refused.none_left"
    return Refusal(key, why=why, player=colour, rules=usable)


def roll_just_made(game: Game) -> Rolled | None:
    """Returns the roll that is the last thing played, unless a rule has changed it already or it
    got a dog home."""
    step = next((step for step in reversed(game.steps) if step.event.traits.is_play), None)
    if step and isinstance(step.event, Rolled) and step.after.places == step.before.places:
        return None if step.table_rule else step.event
    return None


def _with_latest_roll_changed(game: Game, use: Decided, landed: int) -> list[Event]:
    """Returns the events that put the use before the latest roll, and end that on another field."""
    roll = roll_just_made(game)
    if roll is None or roll.player != use.player:
        raise Refusal("decisions.refused.has_not_just_rolled", player=use.player)
    script = script_of(game.history)
    index = [event.seq for event in script].index(roll.seq)
    later = without(script[index:], {roll.seq})
    changed = replace(roll, landed=landed, paw=None)
    return Rewrite(game, [*script[:index], use, changed, *later]).events
