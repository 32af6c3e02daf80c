"""The board in a terminal: plain ASCII, in 80 columns however long the board is."""

from collections.abc import Callable, Iterator

from gravhund_cli.clauses.rules import how_it_stands, special_statement
from gravhund_cli.engine import play
from gravhund_cli.engine.board import BLANK, UNKNOWN, Board
from gravhund_cli.engine.rules import Rules, Special
from gravhund_cli.engine.state import Dog, Dogs, State
from gravhund_cli.text.voice import Voice

Paint = Callable[[str, str], str]
"""Takes text and a colour of the set. Colour adds to the letters, and never replaces them."""

WIDTH = 80
_LABEL = 7
_CELLS = (WIDTH - _LABEL - 1) // 2
_LOOK_AHEAD = 6


def unpainted(text: str, colour: str) -> str:
    """Returns the text as it is: the `Paint` for output without colour."""
    return text


def paw_letters(voice: Voice, board: Board) -> dict[str, str]:
    """Returns a different capital letter for each colour: its initial, unless that is taken."""
    letters: dict[str, str] = {}
    for colour in board.colours:
        candidates = (
            c for c in (voice.grammar.inflect(colour, "colour") + "abcd").upper() if c.isalpha()
        )
        letters[colour] = next(c for c in candidates if c not in letters.values())
    return letters


def draw_board(voice: Voice, rules: Rules, state: State, paint: Paint = unpainted) -> Iterator[str]:
    """Draws the lanes in play and their dogs, a screen wide, skipping what is far from any dog."""
    dogs = state.dogs
    last_drawn = None
    for band in _bands(rules, dogs):
        if last_drawn is not None:
            skipped = min(band.start - 1, rules.board.length) - last_drawn
            yield voice.say("board.gap", fields=skipped) if skipped > 0 else ""
        yield _ruler(rules.board, band)
        yield from _specials_row(rules, band)
        rows = {colour: _dog_row(rules, dog, band) for colour, dog in dogs.items()}
        rows |= dict.fromkeys(state.race.left, "")
        has_dogs = any(row.strip(" |") for row in rows.values())
        for colour in dogs:
            yield _lane_row(voice, rules.board, colour, band, paint)
            if has_dogs:
                yield (" " * _LABEL + paint(rows[colour], colour)) if rows[colour] else ""
        last_drawn = band[-1]


def draw_lanes(voice: Voice, rules: Rules, paint: Paint = unpainted) -> Iterator[str]:
    """Draws the whole board, with no dogs on it."""
    board = rules.board
    for start in range(0, board.length + 1, _CELLS):
        band = range(start, min(start + _CELLS, board.length + 1))
        yield _ruler(board, band)
        yield from _specials_row(rules, band)
        yield from (_lane_row(voice, board, colour, band, paint) for colour in board.colours)


def legend(voice: Voice, rules: Rules, *, with_dogs: bool = True) -> Iterator[str]:
    """Explains the letters and marks of a drawn board, and any own rules."""
    board = rules.board
    keys = [
        f"{letter} {voice.grammar.inflect(c, 'colour')}"
        for c, letter in paw_letters(voice, board).items()
    ]
    keys.append(voice.say("board.blank"))
    if board.unknown_fields:
        keys.append(voice.say("board.unknown"))
    yield voice.say("board.paws", keys=", ".join(keys))
    yield voice.say("board.marks" if with_dogs else "board.marks_alone")
    for special in rules.specials:
        yield voice.say(
            "board.special", mark=special_mark(special), statement=special_statement(special)
        )


def special_mark(special: Special) -> str:
    """Returns the mark of a special field: + forward, - back, z for missed turns, and else !."""
    move = special.move
    if move:
        return "+" if move > 0 else "-"
    return "z" if special.miss_turns else "!"


def position_lines(voice: Voice, rules: Rules, state: State) -> Iterator[str]:
    """Yields a sentence for each dog on where it is in the race."""
    for colour in state.dogs:
        yield voice.say("board.position", player=colour, how=how_it_stands(rules, state, colour))


def _specials_row(rules: Rules, band: range) -> Iterator[str]:
    marks = (special_mark(special) if special else " " for special in map(rules.special_on, band))
    if row := " ".join(marks).rstrip():
        yield " " * _LABEL + row


def _bands(rules: Rules, dogs: Dogs) -> Iterator[range]:
    """Yields the ranges of fields to draw, each a screen wide at most, that show the dogs and the
    line."""
    line = rules.board.length
    bodies = [range(play.hind(rules, dog) - 1, dog.front + 2) for dog in dogs.values()]
    first = min(body.start for body in bodies)
    last = max(line + 1, *(body.stop for body in bodies))
    if last - min(first, 0) <= _CELLS:
        longest_tail = -rules.span(rules.max_pieces) - 1  # room for it keeps the board from moving
        yield range(max(longest_tail, last - _CELLS), last)
        return
    wanted = [range(body.start, min(body.stop + _LOOK_AHEAD, last)) for body in bodies]
    wanted.append(range(max(line - _LOOK_AHEAD, 0), line + 1))
    drawn_until = min(stretch.start for stretch in wanted)
    for stretch in sorted(wanted, key=lambda stretch: stretch.start):
        start = stretch.start  # bands may overlap, so that a dog is only cut if it must be
        while drawn_until < stretch.stop:
            drawn_until = min(start + _CELLS, last)
            yield range(start, drawn_until)
            start = drawn_until


def _ruler(board: Board, band: range) -> str:
    """Returns the row of field numbers above a band."""
    ruler = ""
    for field in band:
        is_marked = field % 5 == 0 or field in (band.start, board.length)
        column = 2 * (field - band.start)
        if is_marked and 0 <= field <= board.length and (not ruler or len(ruler) < column):
            ruler = ruler.ljust(column) + str(field)
    return (" " * _LABEL + ruler).rstrip()


def _lane_row(voice: Voice, board: Board, colour: str, band: range, paint: Paint) -> str:
    marks = {BLANK: ".", UNKNOWN: "?"} | {
        c: paint(x, c) for c, x in paw_letters(voice, board).items()
    }
    cells = []
    for field in band:
        if 1 <= field <= board.length:
            cells.append(marks[board.paw(colour, field)])
        else:
            cells.append("^" if field == 0 else " ")
        cells.append("|" if field == board.length else " ")
    label = voice.grammar.inflect(colour, "colour")
    if len(label) >= _LABEL:
        label = f"{label[: _LABEL - 3]}.{paw_letters(voice, board)[colour]}"
    return (paint(label.ljust(_LABEL), colour) + "".join(cells)).rstrip()


def _dog_row(rules: Rules, dog: Dog, band: range) -> str:
    row = [" "] * (2 * len(band))
    if rules.board.length in band:
        row[2 * (rules.board.length - band.start) + 1] = "|"
    figure = "~o" + "=" * (2 * rules.span(dog.pieces) - 1) + "O>"
    for column, mark in enumerate(figure, 2 * (play.hind(rules, dog) - band.start) - 1):
        if 0 <= column < len(row):
            row[column] = mark
    return "".join(row).rstrip()
