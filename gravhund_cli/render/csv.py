"""CSV that a spreadsheet opens by a double click. `import` reads a game in it back."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from gravhund_cli.base.words import printable
from gravhund_cli.engine import play
from gravhund_cli.game.game import Game, Step
from gravhund_cli.log.events import Adjusted, Rolled, Skipped
from gravhund_cli.text.effects import roll_in_words
from gravhund_cli.text.narration import brief_line
from gravhund_cli.text.voice import Voice

_FORMULA = re.compile(r"[ ']*[=+@-]")


def rows_as_csv(voice: Voice, rows: Iterable[Iterable[object]]) -> bytes:
    """Returns the rows as a CSV file in which no cell is a formula.

    Excel expects CRLF, a BOM, and semicolons where the comma is the decimal mark.
    """
    output = io.StringIO()
    delimiter = ";" if "," in voice.grammar.decimal(0.5) else ","
    csv.writer(output, delimiter=delimiter).writerows(map(_escape_cell, row) for row in rows)
    return output.getvalue().encode("utf-8-sig")


def as_csv(voice: Voice, game: Game) -> bytes:
    """Returns a game as a CSV file: a row for each turn, and a remark for other play but
    adjustments."""
    rows: list[Sequence[object]] = [voice.say("brief.csv.headings").split(";")]
    for step in game.steps:
        if isinstance(step.event, Rolled | Skipped):
            rows.append(_row(voice, game, step, step.event))
        elif step.event.traits.is_play and not isinstance(step.event, Adjusted):
            rows.append([*[None] * 9, brief_line(voice, game, step)])
    return rows_as_csv(voice, rows)


def _row(voice: Voice, game: Game, step: Step, turn: Rolled | Skipped) -> list[object]:
    dog = step.after.dogs[turn.player]
    who = [printable(game.names_at(turn.seq)[turn.player]), turn.player]
    where = [dog.front, play.hind(step.rules, dog), dog.pieces]
    if isinstance(turn, Skipped):
        return [None, *who, voice.say("brief.csv.skipped"), None, None, *where, turn.reason]
    said = roll_in_words(voice, "brief", game, step)
    return [step.roll, *who, turn.pips, turn.paw, turn.landed, *where, said]


def _escape_cell(cell: object) -> object:
    """Makes text printable, with an apostrophe first if a spreadsheet would take it for a
    formula."""
    if isinstance(cell, str):
        return printable(f"'{cell}" if _FORMULA.match(cell) else cell)
    return cell
