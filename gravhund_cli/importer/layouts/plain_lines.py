"""The layout with no headings: players and pips on each line, as in a phone's notes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gravhund_cli.base.dates import clock_in, without_times
from gravhund_cli.base.limits import MAX_PIPS
from gravhund_cli.base.words import normalise
from gravhund_cli.game.lookup import find_paw
from gravhund_cli.importer import cells
from gravhund_cli.importer.model import Known, Row, Sheet, Turn
from gravhund_cli.importer.number_runs import count_in

_LONGEST_LINE = 2000
_NUMBERING = re.compile(
    r"(?:(?P<word>[^\W\d]+)\.? ?)?(?P<count>[0-9]+)"
    r"(?P<after>\. ?(?:runde|omgang|kast|slag|tur)\b|[.):]|(?=[\s,;]))[\s,;:–-]*"
)
_TOKEN = re.compile(
    r"\([^()]*\)|\d+[.,]0+(?:E\+00)?\b|\d+(?:\+\d+)+|\d+'?er\b|\d+|[^\s\d,;:=|/\"()]+|[,;:]"
)
_FILLER = re.compile(
    r"[-–—.,;:]|slog|slår|fik|får|kastede|kaster|rolled|rolls|a|en|og|and|så|derefter|then"
)
_LONGEST_NAME = 4  # words
_LONGEST_ROLL = 6  # tokens


def read_lines(sheet: Sheet, rows: Sequence[Row], known: Known) -> None:
    """Fills the sheet with the turns on each line, and keeps other lines as titles or labels."""
    count = None
    step = 0
    under_label = None  # the last row so far of a label such as `Placering` and its lines
    for row in rows:
        heading = count_in(cells.BULLET.sub("", row.text[:100], count=1))
        is_a_round = heading and cells.role_of(heading.word) in ("number", "pips")
        if heading and is_a_round and len(heading.word) > 1 and not known.plays(heading.word):
            count = heading.number
            step = row.number
            under_label = None
            sheet.headings.append(row)
            continue
        turns = parse_line(row, known)
        if turns and under_label == row.number - 1:
            sheet.labels.append(row)
            under_label = row.number
        elif turns:
            sheet.entries += (
                turn if count is None or turn.count else replace(turn, count=count, step=step)
                for turn in turns
            )
        elif _is_about_the_players(row, known):
            sheet.labels.append(row)
            under_label = None if re.search(r"\d", row.text) else row.number
        else:
            sheet.titles.append(row)


def _is_about_the_players(row: Row, known: Known) -> bool:
    """Whether the line is like `I alt: Alma 26, Søren 21`, or such a label for lines under it."""
    label = row.text.partition(":")[0]
    is_label = cells.role_of(label) == "label" and not known.plays(label)
    return is_label and bool(re.match(r"\W*(?:i ?alt|sum|total|pla|alder|age)", label.lower()))


def parse_line(row: Row, known: Known) -> list[Turn]:
    """Returns the turns on a line, or none unless all of it is players with their turns."""
    if len(row.text) > _LONGEST_LINE or (":" in row.text and _is_about_the_players(row, known)):
        return []
    clock = clock_in(row.text)
    text = re.sub(r"[\[(][\s,]*[\])]", " ", without_times(row.text))
    text = cells.BULLET.sub("", cells.bare(cells.AGE.sub(" ", text)).strip(',;:|" '), count=1)
    readings: list[tuple[int | None, str]] = [(None, text)]
    if clock:  # in a chat, the sender comes next
        readings.insert(0, (None, text.partition(": ")[2]))
    if match := _NUMBERING.match(text):
        role = cells.role_of(match["word"] or "nr")
        if role in ("number", "pips") or (role is None and match["after"] == ":"):
            readings.insert(0, (int(match["count"]), text[match.end() :]))
    for count, rest in readings:
        if turns := _turns(row.number, _TOKEN.findall(rest), known):
            _, colour = cells.name_and_colour(row.text, known) if len(turns) == 1 else ("", "")
            colour = colour if "(" not in row.text else ""
            return [replace(t, count=count, clock=clock, colour=t.colour or colour) for t in turns]
    return []


def without_fillers(words: Sequence[str]) -> list[str]:
    """Returns the words without those such as `slog` and `og` at either end."""
    kept = [index for index, word in enumerate(words) if not _is_filler(word)]
    return list(words[kept[0] : kept[-1] + 1]) if kept else []


def _is_filler(word: str) -> bool:
    return bool(_FILLER.fullmatch(word if len(word) == 1 else word.lower()))


def _turns(row: int, tokens: Sequence[str], known: Known) -> list[Turn]:
    """Reads the tokens as names, each with a roll after it. Empty if any token is left over."""
    turns: list[Turn] = []
    start = index = 0
    while index < len(tokens):
        words = without_fillers(tokens[start:index])
        throws, length = _roll_at(tokens, index, known) if words else ([], 0)
        if len(words) > _LONGEST_NAME or (throws and not _is_a_name(words, known)):
            return []
        name, colour = cells.name_and_colour(" ".join(words).rstrip("-–."), known)
        turns += (Turn(row, name, t, colour, step=row, follows=n > 0) for n, t in enumerate(throws))
        index += length or 1
        start = index if throws else start
    return [] if without_fillers(tokens[start:]) else turns


def _is_a_name(words: Sequence[str], known: Known) -> bool:
    name = " ".join(words).rstrip("-–.")
    is_title = cells.role_of(name) in ("label", "game") and normalise(name) != cells.ALSO_A_NAME
    is_one = not set(",;:") & set(words) and cells.can_be_a_name(name, known)
    return is_one and (not is_title or bool(known.plays(name)) or name.lower() == "i alt")


def _roll_at(tokens: Sequence[str], index: int, known: Known) -> tuple[cells.Throws, int]:
    """Returns the roll that begins at a token, and how many tokens it takes.

    It is the longest that leaves no number without a name.
    """
    for end in range(min(index + _LONGEST_ROLL, len(tokens)), index, -1):
        text = " ".join(token for token in tokens[index:end] if token not in ",;:").rstrip(". ")
        throws = (
            cells.throws_in(text, known)
            if "+" in text and " " not in text
            else cells.one_throw(text)
        )
        if not throws or tokens[index] in ",;:":
            continue
        following = next((token for token in tokens[end : end + 3] if not _is_filler(token)), "")
        is_cut_short = throws == [None] and end < len(tokens) and tokens[end] not in ",;"
        board = known.rules.board
        is_plausible = all(
            not t or (t.pips <= MAX_PIPS and find_paw(t.paw or "-", board)) for t in throws
        )
        if is_plausible and not (
            is_cut_short
            or ((cells.one_throw(following) and following.islower()) or following[:1].isdigit())
        ):
            return throws, end - index
    return [], 0
