"""Questions that can be answered: like one that cannot, or fitting this moment of a game."""

from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.questions.happenings import instances
from gravhund_cli.questions.matcher import words_in
from gravhund_cli.questions.reading import Reading

MOST_SUGGESTED = 3
_CLOSEST = {
    "face": ("what_if_face", "count_face"),
    "field": ("field",),
    "roll_number": ("roll",),
    "paw": ("what_if_paw",),
    "rule": ("named_rule",),
    "special": ("named_rule",),
    "win": ("chance",),
    "chance": ("chance",),
    "finish": ("needs",),
    "roll": ("last_roll", "best_face"),
    "print": ("ahead",),
    "grow": ("length",),
    "shrink": ("length",),
    "piece": ("length",),
    "turn": ("turn",),
    "rules": ("house_rules",),
    "one": ("how_to_play", "house_rules"),
    "player": ("position",),
}
"""The questions to offer for a sense in one that has no answer, the most telling sense first."""
_USUAL = ("leader", "last_roll", "needs")
_AFTERWARDS = ("winner", "last_roll", "longest", "count_face")
_AHEAD = ("what_if_face", "what_if_paw", "best_face", "chance", "needs", "ahead", "turn")
"""Those that a game must be going for."""
_WORTH_A_WHY = ("sent_home", "missed", "went_back", "grew", "shrank")


def instead_of(game: Game, reading: Reading) -> list[Message]:
    """Returns a few questions that have an answer, with what they can keep of this one."""
    near = [key for sense, keys in _CLOSEST.items() if reading.has(sense) for key in keys]
    player = next((c for c in reading.players if c in game.dogs), game.state.turn)
    paw, rule = reading.one("paw"), reading.one("rule") or reading.one("special")
    particulars = {
        "paw": paw if paw in game.rules.board.colours else player,
        "face": reading.one("face")
        if reading.one("face") in game.rules.die
        else game.rules.faces[-1],
        "field": reading.one("field"),
        "roll": reading.one("roll_number"),
        "rule": rule and rule.name,
    }
    fitting = (
        [*near, *_USUAL] if game.turn else [*(k for k in near if k not in _AHEAD), *_AFTERWARDS]
    )
    keys = list(dict.fromkeys(fitting))[:MOST_SUGGESTED]
    return [_question(game, key, player, **particulars) for key in keys]


def for_this_moment(game: Game) -> list[Message]:
    """Returns the few questions that a child is likeliest to have just now."""
    player = game.state.turn
    if not game.rolls:
        return [_question(game, key, player) for key in ("how_to_play", "players", "turn")]
    if not game.turn:
        return [_question(game, key, player, face=game.rules.faces[-1]) for key in _AFTERWARDS]
    whys = [
        _question(game, f"why_{happening}", each.dog)
        for happening in _WORTH_A_WHY
        for each in instances(Reading("why", happening=happening), game.rolls[-1:])
    ]
    about_the_roll = whys[0] if whys else _question(game, "last_roll", player)
    keys = ("leader", "needs", "best_face", "chance")
    return [about_the_roll, *(_question(game, key, player) for key in keys)]


def _question(game: Game, key: str, colour: str, **particulars: object) -> Message:
    name = game.names[colour]
    called = name if words_in(name) else colour  # a name need not have a letter in it
    return Message(f"answers.questions.{key}", name=called, **particulars)
