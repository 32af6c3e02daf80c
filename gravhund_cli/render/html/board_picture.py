"""The geometry of the board and the chart, in the units of their SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from gravhund_cli.base.limits import MAX_PIPS
from gravhund_cli.clauses.own_rules import own_rule_statement
from gravhund_cli.clauses.rules import how_it_stands, special_statement
from gravhund_cli.engine import play
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, State
from gravhund_cli.game.game import Game
from gravhund_cli.render.colours import ink_on, page_colour
from gravhund_cli.render.terminal_board import paw_letters, special_mark
from gravhund_cli.text.voice import Voice

CELL = 40
DOG_SCALE = 1.3
_NOSE, _TAIL = 54, 36
"""How far the nose and the tail reach beyond the paws."""

CHART_WIDTH, CHART_HEIGHT = 1000, 300
MOST_CHART_POINTS = 1000
_DASHES = ("none", "10 5", "2 5", "12 4 2 4")


class ColourStyle(NamedTuple):
    """How a colour is told from the others: by paint, by letter, and by the dashes of its line."""

    number: int
    paint: str
    ink: str
    letter: str
    dashes: str


def colour_styles(voice: Voice, rules: Rules) -> dict[str, ColourStyle]:
    """Returns the style of each colour on the board."""
    colours = rules.board.colours
    letters = paw_letters(voice, rules.board)
    paints = [page_colour(colour, colours) for colour in colours]
    return {
        colour: ColourStyle(index, paint, ink_on(paint), letters[colour], _DASHES[index])
        for index, (colour, paint) in enumerate(zip(colours, paints, strict=True))
    }


def is_certain(game: Game) -> bool:
    """Whether a win in the game is beyond doubt: it rests on no unknown field or damaged log."""
    return bool(game.status) and not game.provisional


class Pose(NamedTuple):
    """All that is drawn and said of one dog at one moment."""

    front: int
    hind: int
    pieces: int
    x: int
    tail: int
    nose: int
    role: str
    """`racing`, `winner` if that is certain, `out`, or `absent` before its player has joined."""
    name: str
    stands: str
    in_brief: str
    """What a narrow screen shows in place of `stands`."""

    @classmethod
    def of(cls, voice: Voice, game: Game, state: State, colour: str) -> Self:
        """Returns the pose of that colour's dog in that state of the game."""
        rules = game.rules
        dog = state.dogs.get(colour, Dog(0, rules.start_pieces))
        if colour not in state.dogs:
            role, said = "absent", voice.say("page.not_yet")
        else:
            role = "out" if colour in state.race.left else "racing"
            said = voice.tell(how_it_stands(rules, state, colour))
        if colour == state.winner and is_certain(game):
            role, said = "winner", voice.say("page.has_won")
        elif colour == state.winner:
            said = voice.say("page.may_have_won")
        in_brief = said
        if role == "racing" and (to_go := play.fields_to_go(rules, dog)) > 0:
            in_brief = voice.say("page.in_brief", dog=dog, to_go=to_go)
        # A dog that was put absurdly far past the line is drawn where a roll could have put it.
        x = CELL * min(dog.front, dog.front + play.fields_to_go(rules, dog) + MAX_PIPS)
        return cls(
            front=dog.front,
            hind=play.hind(rules, dog),
            pieces=dog.pieces,
            x=x,
            tail=x - CELL * rules.span(dog.pieces) - _TAIL,
            nose=x + _NOSE,
            role=role,
            name=voice.grammar.name(colour),
            stands=said,
            in_brief=in_brief,
        )


@dataclass(frozen=True)
class Picture:
    """The board, with room for every pose that it will show."""

    rules: Rules
    styles: dict[str, ColourStyle]
    poses: dict[str, Pose]
    """Those drawn at first, by colour."""
    sizes: Sequence[int]
    """Each number of body pieces that a dog has at some moment."""
    left: int
    right: int
    longest: int
    """From tail to nose, of any one dog."""
    spread: int
    """From the last tail to the first nose, at any one moment."""
    specials: Sequence[tuple[str, str]]
    """The mark of each special field, and what it means."""
    own_rules: Sequence[str]

    @classmethod
    def of(cls, voice: Voice, game: Game, moments: Sequence[Sequence[Pose]]) -> Self:
        """Returns a picture that fits all the moments, each a pose for every dog. It shows the
        last."""
        rules = game.rules
        every = {pose for moment in moments for pose in moment}
        racing = ([pose for pose in moment if pose.role != "out"] or moment for moment in moments)
        return cls(
            rules=rules,
            styles=colour_styles(voice, rules),
            poses=dict(zip(game.dogs, moments[-1], strict=True)),
            sizes=sorted({pose.pieces for pose in every}),
            left=min(-2 * CELL, *(pose.tail for pose in every)),
            right=max((rules.board.length + 3) * CELL, *(pose.nose for pose in every)),
            longest=max(pose.nose - pose.tail for pose in every),
            spread=max(max(p.nose for p in dogs) - min(p.tail for p in dogs) for dogs in racing),
            specials=[(special_mark(s), voice.tell(special_statement(s))) for s in rules.specials],
            own_rules=[voice.tell(own_rule_statement(rule)) for rule in rules.own_rules],
        )

    def mark_on(self, field: int) -> str | None:
        """Returns the mark of a special field, or None for an ordinary one."""
        special = self.rules.special_on(field)
        return special_mark(special) if special else None


def curve(shares: Mapping[int, float], last: int) -> str:
    """Returns a player's chances, by moment from 0 to `last`, as the data of a path.

    It has a gap wherever a moment is missing. A long game is thinned to what a screen can show.
    """
    stride = last // MOST_CHART_POINTS + 1
    strokes = []
    for moment, share in shares.items():
        point = f"{CHART_WIDTH * moment / last:.1f},{CHART_HEIGHT * (1 - share):.1f}"
        if moment - 1 not in shares:
            strokes.append(f"M{point}h0")
        elif moment % stride == 0 or moment + 1 not in shares:
            strokes.append(f"L{point}")
    return "".join(strokes)
