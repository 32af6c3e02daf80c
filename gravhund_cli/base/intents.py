"""All that a user can want done, whether by a command, at the table or by a tap.

One that has a command is named after it. Its fields are that command's arguments and, after
`KW_ONLY`, its flags. An argument that is None is left for the user to fill in.
"""

from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, Literal, NamedTuple, cast

from gravhund_cli.base.messages import Intent, Message

Paws = Literal["follow", "stay"]
"""When a mend moves a landing, the paw print that was seen there follows the dog, or stays on the
field. One must be chosen where the two give different boards."""


class Seat(NamedTuple):
    """A player who may not have a colour yet."""

    name: str
    colour: str | None = None
    age: int | None = None
    head_start: int | None = None
    start_pieces: int | None = None


@dataclass(frozen=True, kw_only=True)
class SetupAnswers:
    """What a user has said of a game's set-up, by flags, at the table or in a form."""

    players: tuple[Seat | str, ...] = ()
    """Clockwise. A text is `NAME[:COLOUR[:AGE]]`."""
    first: str | None = None
    rulesets: tuple[str, ...] = ()
    """Several are combined."""
    settings: tuple[str, ...] = ()
    board: str | None = None
    fields: int | None = None
    colours: str | None = None
    like: str | None = None
    head_starts: tuple[str, ...] = ()
    start_pieces: tuple[str, ...] = ()
    """Like `head_starts`, each is `PLAYER=N`. The N that any dog has takes a handicap away."""
    spans: tuple[int, int] | None = None
    """How many fields a dog reaches over with 1 piece, and with 7."""
    lanes: dict[str, tuple[str, ...]] | None = None
    """The board, as far as it was read aloud."""


# Writes. Each becomes events in `recording/plan.py`.


@dataclass
class Roll(Intent):
    """Add rolls for whoever's turn it is. A `paw` of `unknown` goes on without knowing."""

    pips: tuple[int, ...]
    _: KW_ONLY
    player: str | None = None
    paw: str | None = None
    landed: int | None = None


@dataclass
class Rolls(Intent):
    """Add several rolls, each with its own paw print or miscount."""

    rolls: tuple[Roll, ...]


@dataclass(kw_only=True)
class Undo(Intent):
    """Take back the latest thing done, all after roll `to`, or the event on `line`."""

    to: int | None = None
    line: int | None = None


@dataclass
class Field(Intent):
    """Say what a field of a lane holds, and with more `paws` the fields after it."""

    lane: str
    field: int
    paws: tuple[str, ...] | None
    _: KW_ONLY
    from_roll: int | None = None


@dataclass
class Correct(Intent):
    """Change a roll, put a forgotten one in as that number, or take a doubled one out."""

    roll: int
    pips: int | None
    _: KW_ONLY
    landed: int | None = None
    paw: str | None = None
    insert: bool = False
    remove: bool = False
    paws: Paws | None = None
    anyway: bool = False
    reason: str | None = None
    looks: tuple[Field, ...] = ()
    """What the unknown fields hold that it puts dogs on. They are part of the same act."""


@dataclass(kw_only=True)
class Mend(Intent):
    """Correct the set-up, and keep every roll. Renames and recolourings are `PLAYER=VALUE`."""

    renames: tuple[str, ...] = ()
    recolourings: tuple[str, ...] = ()
    setup: SetupAnswers = SetupAnswers()
    date: str | None = None
    finished: bool = False
    """The game was played out by the rules, so any colours that fit will do for unknown ones."""
    paws: Paws | None = None
    anyway: bool = False
    reason: str | None = None
    looks: tuple[Field, ...] = ()
    """What the unknown fields hold that it puts dogs on. They are part of the same act."""

    @property
    def is_empty(self) -> bool:
        """Whether it names nothing to correct."""
        return self == Mend(paws=self.paws, anyway=self.anyway, reason=self.reason)


@dataclass
class MendField(Field):
    """As `Field`, and correct the rolls from `from_roll` on that saw something else there."""


@dataclass
class SeeBoard(Intent):
    """Say what whole lanes hold."""

    lanes: dict[str, tuple[str, ...]]


@dataclass
class Observe(Intent):
    """Check what the board shows of a dog against the game."""

    player: str
    _: KW_ONLY
    pieces: int | None = None
    front: int | None = None


@dataclass
class Adjust(Observe):
    """Set a dog down as the board shows it, and play on from there."""

    _: KW_ONLY
    reason: str | None = None


@dataclass
class Adjustments(Intent):
    """Set several dogs down as the board shows them, in one act."""

    each: tuple[Adjust, ...]


@dataclass(kw_only=True)
class Skip(Intent):
    """Let the player whose turn it is lose it. A `player` is checked against the turn."""

    player: str | None = None
    reason: str | None = None


@dataclass
class Agree(Intent):
    """Settle an open question for the rest of the game."""

    question: str
    answer: str
    _: KW_ONLY
    from_roll: int | None = None
    reason: str | None = None


@dataclass
class Leave(Intent):
    """Take a player's dog out of the race."""

    player: str
    _: KW_ONLY
    reason: str | None = None


@dataclass
class Join(Intent):
    """Let a player in, or back in. `seat` is `NAME[:COLOUR[:AGE]]`."""

    seat: str
    _: KW_ONLY
    after: str | None = None
    head_start: int | None = None
    start_pieces: int | None = None
    reason: str | None = None


@dataclass
class Adopt(Intent):
    """Take up a house rule from now on. `setting` is `KEY=VALUE`."""

    setting: str
    _: KW_ONLY
    reason: str | None = None


@dataclass
class Adoptions(Intent):
    """Take up several house rules that belong together, in one act."""

    each: tuple[Adopt, ...]


PLAY_ON = Adopt("ends=all_home")


@dataclass
class Note(Intent):
    """Add a remark."""

    text: str


@dataclass(kw_only=True)
class End(Intent):
    """Claim a winner or, with none, stop playing."""

    winner: str | None = None


# Requests that only the table takes. Their handlers are listed in `table/table.py`.


@dataclass
class Begin(Intent):
    """Resume the game in that file, or set one up. With no file, look in the folder."""

    file: str | None
    setup: SetupAnswers


@dataclass
class TakeBack(Intent):
    """Choose an error, an agreement or the end of the game from a list, and undo it."""


@dataclass
class Again(Intent):
    """Begin a new game with the same players, board and rules."""


@dataclass
class ReadLane(Intent):
    """Read a lane aloud. With no lane named, each that is played is asked for."""

    lane: str | None = None
    text: str | None = None


@dataclass
class LanesAlike(Intent):
    """Say that all lanes hold the same."""


@dataclass
class CopyLanes(LanesAlike):
    """Say that all lanes hold the same, on a screen that has its own way to fill in the rest."""


@dataclass
class ChooseHouseRule(Intent):
    """Pick a house rule, make one up, or drop one."""


@dataclass
class Why(Intent):
    """Show a roll step by step, with its rules. The latest, if none is named."""

    roll: int | None = None


@dataclass
class LookUp(Intent):
    """Find the rule that answers a question."""

    text: str


@dataclass
class Ask(Intent):
    """Answer a question about the game or its rules."""

    text: str


@dataclass
class Tell(Intent):
    """Tell the game so far as a tale."""


@dataclass
class Quarrel(Intent):
    """Settle a disagreement, by questions about what is claimed."""


@dataclass
class Settle(Intent):
    """Choose a way on, after a check of the board that did not agree."""

    seen: Observe


@dataclass
class NameLandings(Intent):
    """Ask what the unknown fields hold that dogs landed on, from that roll on."""

    first_roll: int
    left_unknown: tuple[int, ...] = ()


@dataclass
class ShowBoard(Intent):
    """Show the game as the log has it now, whatever has happened to that."""


@dataclass
class Help(Intent):
    """Show what can be typed."""

    topic: str = "play"


class Pause(Intent):
    """Leave the table."""


# Remedies: an intent as a command to type.


class NewFile(Message):
    """A file for a remedy to make. It is worded as a name that is not taken."""


@dataclass(init=False)
class Run(Intent):
    """Any other command: its name, and what follows the log's name in it."""

    words: tuple[str | Message, ...]
    log: str | NewFile | None
    """The file that it is about, if that is not the log in hand."""

    def __init__(self, *words: str | Message, log: str | NewFile | None = None) -> None:
        self.words, self.log = words, log


def command_words(intent: Intent) -> list[str | Message]:
    """Returns the name of the intent's command, and all that follows the log's name in it."""
    if isinstance(intent, Run):
        return list(intent.words)
    words: list[str | Message] = [type(intent).__name__.lower()]
    if isinstance(intent, Note):
        words.append("--")  # its text may begin with a dash
    for field in sorted(fields(cast(Any, intent)), key=lambda field: bool(field.kw_only)):
        value = getattr(intent, field.name)
        flag = ["--" + field.name.replace("_", "-")] if field.kw_only else []
        if isinstance(value, bool):
            words += flag if value else []
        elif value not in (None, ()):
            words += [*flag, *map(str, value if isinstance(value, tuple) else [value])]
        elif not (flag or getattr(intent, "remove", False)):
            words.append(Message(f"intents.blank.{field.name}"))
    return words
