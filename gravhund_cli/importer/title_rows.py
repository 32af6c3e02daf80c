"""Reads title rows and notes: checks that they hide no roll, and finds winner, starter, colours."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from gravhund_cli.base.dates import without_times
from gravhund_cli.base.words import find_word, parse_number, plain_letters, shorten
from gravhund_cli.importer import cells
from gravhund_cli.importer.model import Known, Remark, Row, Sheet, Turn, Unreadable
from gravhund_cli.importer.number_runs import heads_a_game

_CLAIM = re.compile(
    r"(?:[0-9]+\.? )?(?:(?:vinder(?:en)?|winner)(?: er| is| blev| var)?\b[\s:=;,–-]*(?P<after>.+?)"
    r"|(?P<before>.+?)[\s:;,–-]+(?:har vundet|vandt|vinder|has won|won|wins))[\s!.;,]*",
    re.IGNORECASE,
)
_LONGEST_CLAIM = 120
_STARTS = r"start\w*|begynd\w*|først|lagde ud|first|began|begins"
_NEWEST_FIRST = re.compile(
    r"(?:nyeste|seneste|sidste|newest|latest)(?: \w+){0,2} (?:først|øverst|first|on top)"
    r"|nedefra|nedenfra|bagfra|baglæns|bottom up"
)
_KEY = re.compile(r"\b(\w{1,20}) ?= ?([^\W\d]{2,})")
_LINK = re.compile(
    r"er|var|har|havde|og|med|som|den|spiller|spillere|spillede|deltagere|farve[nr]?|(?:grav)?hund"
    r"|is|was|has|had|and|with|as|the|plays|played|players|colou?rs?|dog"
)
_NO_PIPS = re.compile(r"\b\d+\. ?[^\W\d]|\b\d+/\d+|\b(?:nr|no)\.? ?\d+|\d+ (?:af|of) \d+")
_HOUSE_RULE = re.compile(r"(?:husregel|house rule):", re.IGNORECASE)
_CORRECTION = re.compile(
    r"\b(?:skulle|rette|ret til|forkert|fejl|ikke|should|wrong)", re.IGNORECASE
)
_ALSO_WORDS = {"en", "et", "to", "one"}
_WORD = re.compile(r"\d+'?er|\d+|[^\W\d_]+")


def looks_like_play(row: Row, names: Collection[str], known: Known) -> bool:
    """Whether a row may hold a roll.

    It may if a player or a word for a roll stands beside a number that a die shows, or if it is
    mostly such numbers.
    """
    text = cells.AGE.sub(" år år ", without_times(cells.bare(row.text[:1000])))
    words = _words(_NO_PIPS.sub(" nr ", text))
    faces = [
        word
        for index, word in enumerate(words)
        if known.is_face(parse_number(word))
        and (word not in _ALSO_WORDS or index == len(words) - 1)
        and (
            not index
            or cells.role_of(words[index - 1]) not in ("label", "game", "number", "name")
            or words[index - 1] == cells.ALSO_A_NAME
        )
    ]
    numbers = sum(parse_number(word) is not None for word in words)
    players = _names_among(words, names)
    is_of_a_roll = len(faces) == 1 and faces == words[-1:] and "pips" in map(cells.role_of, words)
    is_cut_short = (
        len(words) == 2 and _names_among(words[:1], names) and not (claim_in(row) or "=" in text)
    )
    is_someones_roll = faces and (
        players or _CORRECTION.search(text) or any(word.endswith("er") for word in faces)
    )
    has_several_faces = len(faces) > 1 or (faces and _ALSO_WORDS & set(words))
    is_a_garbled_turn = (
        is_cut_short
        and len(players) == 1
        and not re.fullmatch(_STARTS, words[1])
        and words[1] not in _words(players[0])
    )
    return bool(
        is_someones_roll
        or is_of_a_roll
        or (has_several_faces and 2 * numbers >= len(words))
        or (words and faces == words)
        or is_a_garbled_turn
    )


def check_titles(sheet: Sheet, known: Known) -> None:
    """Refuses a sheet in which a row that was passed over as a title looks like play."""
    names = {*known.names, *(turn.player for turn in sheet.turns)}
    for row in sorted(sheet.titles):
        if not (heads_a_game(row.text) or _HOUSE_RULE.match(row.text)) and looks_like_play(
            row, names, known
        ):
            raise Unreadable(row.number, "sheets.title_or_roll", text=row.excerpt)


def check_remarks(sheet: Sheet, known: Known) -> None:
    """Refuses a sheet in which a note takes back the roll beside it."""
    for remark in (entry for entry in sheet.entries if isinstance(entry, Remark)):
        last_words = _words(remark.text)[-2:]
        is_a_face = any(known.is_face(parse_number(w)) for w in last_words if w not in _ALSO_WORDS)
        if (is_a_face and _CORRECTION.search(remark.text)) or "tæller ikke" in remark.text.lower():
            raise Unreadable(remark.row, "sheets.corrects_a_roll", text=shorten(remark.text))


def check_nothing_struck_is_used(game: Sheet) -> None:
    """Refuses a game whose date, colours or winner would come from a row that is struck out."""
    for row in game.asides:
        if row.is_struck and row.number in game.used:
            raise Unreadable(row.number, "sheets.struck_out", text=row.excerpt)


def claim_in(row: Row) -> Remark | None:
    """Returns the winner that a row such as `Vinder: Alma` names, or None."""
    match = _CLAIM.fullmatch(cells.bare(row.text)) if len(row.text) <= _LONGEST_CLAIM else None
    if not match:
        return None
    winner = match["after"] or match["before"]
    is_named = _words(winner) not in ([], ["ingen"], ["nobody"])
    return Remark(row.number, winner) if is_named else None


def who_is_said_to_start(sheet: Sheet) -> Remark | None:
    """Returns the player whom a title or a remark says began, with its row, or None."""
    names = {turn.player for turn in sheet.turns}
    remarks = [entry for entry in sheet.entries if isinstance(entry, Remark)]
    for said in (*(Remark(row.number, row.text) for row in sheet.asides), *remarks):
        for clause in re.split(r"[.,;!]", said.text[:300].lower()):
            words = _words(clause)
            players = _names_among(words, names)
            if len(players) == 1 and re.search(rf"\b(?:{_STARTS})\b", " ".join(words)):
                return Remark(said.row, players[0])
    return None


def said_to_run_backwards(sheet: Sheet) -> set[int]:
    """Returns the numbers of the titles that say that the newest roll stands first."""
    return {row.number for row in sheet.titles if _NEWEST_FIRST.search(row.text[:300].lower())}


def with_plain_names(sheet: Sheet, known: Known) -> Sheet:
    """Returns the sheet with names written out, by a key such as `M = Mathilde` or `Rød = Aksel`.

    A `(starter)` beside a name becomes a remark.
    """
    colours = known.rules.board.colours
    key = {
        short.lower(): Remark(row.number, name)
        for row in sheet.titles
        for short, name in _KEY.findall(row.text[:300])
        if (len(short) < 3 or find_word(short, colours)) and not find_word(name, colours)
    }
    starters: list[Remark] = []
    used: set[int] = set()

    def plain(turn: Turn) -> Turn:
        if turn.colour and re.fullmatch(_STARTS, turn.colour.lower()):
            starters.append(Remark(turn.row, f"{turn.player} {turn.colour}"))
            turn = replace(turn, colour="")
        if name := key.get(turn.player.lower()):
            used.add(name.row)
            colour = find_word(turn.player, colours)
            return replace(turn, player=name.text, colour=colour or turn.colour)
        return turn

    entries = [plain(entry) if isinstance(entry, Turn) else entry for entry in sheet.entries]
    return replace(sheet, entries=[*starters[:1], *entries], used=sheet.used | used)


def with_said_colours(game: Sheet, known: Known) -> Sheet:
    """Returns a game with the colours that rows such as `Alma er gul, Bo er grøn` give."""
    turns = game.turns
    names = {turn.player for turn in turns}
    amid_play = range(min(turn.row for turn in turns), max(turn.row for turn in turns))
    around = (row for row in game.asides if row.number not in amid_play)
    said = {row.number: _colours_in(row, names, known) for row in around}
    colours = {name: colour for pairs in said.values() for name, colour in pairs.items()}
    entries = [
        replace(e, colour=e.colour or colours.get(e.player, "")) if isinstance(e, Turn) else e
        for e in game.entries
    ]
    return replace(game, entries=entries, used=game.used | set(filter(said.get, said)))


def _colours_in(row: Row, names: Collection[str], known: Known) -> dict[str, str]:
    """Returns colours by name, if the row pairs players with colours and says no more."""
    words = _words(cells.AGE.sub(" ", row.text[:300]))
    later_names = {word for name in names for word in _words(name)[1:]}
    words = [word for word in words if word not in later_names and not _LINK.fullmatch(word)]
    colours = {}
    for pair in zip(words[::2], words[1::2], strict=False):
        players = _names_among(pair, names)
        found = [colour for word in pair if (colour := find_word(word, known.rules.board.colours))]
        if len(players) == len(found) == 1:
            colours[players[0]] = found[0]
    return colours if 2 * len(colours) == len(words) else {}


def _words(text: str) -> list[str]:
    return _WORD.findall(cells.bare(text[:1000]).lower())


def _names_among(words: Iterable[str], names: Collection[str]) -> list[str]:
    """Returns the names whose first word is among the words, in the order of mention."""
    by_word = {plain_letters(word): name for name in names for word in _words(name)[:1]}
    return list(dict.fromkeys(filter(None, (by_word.get(plain_letters(w)) for w in words))))
