"""Works out who the players in a score sheet are, and which of its names are no players."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from gravhund_cli.base.limits import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS
from gravhund_cli.base.messages import Message
from gravhund_cli.base.words import find_word, nearest_word, normalise, plain_letters, shorten
from gravhund_cli.engine.board import Board
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.lookup import find_paw, find_player, names_with_colours
from gravhund_cli.importer import number_runs
from gravhund_cli.importer.cells import ALSO_A_NAME, role_of
from gravhund_cli.importer.model import Break, Choice, Entry, Known, Row, Sheet, Turn, Unreadable

_ALIKE = 0.7
# What is left of æ, ø and å when a file is read in another encoding than it was saved in.
_GARBLED = re.compile(
    r"[\x80-\xa9\xab-\xb4\xb6-\xb9\xbb-\xbf\u2018\u201a-\u2026\u2039\u203a\u221a\ufffd]"
    r"|[a-zæøå][ÃÂŒŽ]|Ã[^a-zA-Z]|\w\?|\?\w"
)


def players_in(sheet: Sheet, known: Known) -> list[tuple[str, str | None]]:
    """Returns each name, and its colour if the sheet gives one, in the sheet's own order."""
    first_turns, counts = _first_turns(sheet, known.rules.board)
    for turn in first_turns.values():
        name = shorten(turn.player)
        if len(turn.player) > MAX_NAME:
            raise Unreadable(turn.row, "setup.name_length", name=name, limit=MAX_NAME)
        if _GARBLED.search(turn.player):
            raise Unreadable(turn.row, "sheets.garbled", name=name)
    if len(counts) > MAX_PLAYERS:
        turn, nearest = _rarest(first_turns, counts)
        raise Unreadable(turn.row, "sheets.fifth_player", name=turn.player, nearest=nearest)
    if len(counts) < MIN_PLAYERS:
        turn = sheet.turns[0]
        raise Unreadable(turn.row, "sheets.one_player", name=_tidy_name(turn.player))
    return [(_tidy_name(t.player), _colour_of(t, known.rules.board)) for t in first_turns.values()]


def check_names(sheet: Sheet, known: Known, *, fits: bool) -> None:
    """Refuses a sheet with a name that may be a title, a misspelling or a sentence.

    A rare name is suspect only where the turns do not fit the rules, which `fits` tells.
    """
    if known.names:
        return
    first_turns, counts = _first_turns(sheet, known.rules.board)
    turn, nearest = _rarest(first_turns, counts)
    fewest, most = min(counts.values()), max(counts.values())
    is_rare = 2 * fewest <= most or (nearest and fewest + 1 < most)
    if len(counts) > MIN_PLAYERS and is_rare and not fits and not known.plays(turn.player):
        raise player_or_not(turn, "sheets.rare_player", known, turns=fewest, nearest=nearest)
    for turn in first_turns.values():
        first_word, *rest = turn.player.split()
        is_a_sentence = first_word.istitle() and any(map(str.islower, rest[-1:]))
        is_free_text = sheet.layout in ("lines", "rows") or any(map(role_of, rest))
        is_a_colour = find_word(turn.player, known.rules.board.colours)
        is_said = known.plays(turn.player) or known.layout
        if is_a_sentence and is_free_text and not (is_a_colour or is_said):
            raise player_or_not(turn, "sheets.name_or_sentence", known)


def colour_for(row: int, word: str, names: Mapping[str, str]) -> str:
    """Returns the colour of the player whom a cell names, or refuses the sheet."""
    colour = find_player(word, names) or find_player(re.sub(r" ?\(.*", "", word), names)
    if colour is None:
        nearest = nearest_word(word, [*names.values(), *names])
        values = {"name": shorten(word), "nearest": nearest, "players": names_with_colours(names)}
        raise Unreadable(row, "sheets.stranger", **values)
    return colour


def with_colours(sheet: Sheet, setup: Setup) -> Sheet:
    """Returns the sheet with a colour in place of the name in each turn."""
    names = setup.names
    colours: dict[str, str] = {}
    for turn in sheet.turns:
        if turn.player not in colours:
            colours[turn.player] = colour_for(turn.row, turn.player, names)
    entries = [
        replace(e, player=colours[e.player]) if isinstance(e, Turn) else e for e in sheet.entries
    ]
    return replace(sheet, entries=entries)


def player_or_not(turn: Turn, key: str, known: Known, **values: object) -> Unreadable:
    """Returns a refusal that the user can settle by saying whether this name is a player."""
    name = shorten(turn.player)
    doubt = Unreadable(turn.row, key, name=name, **values)
    doubt.name = turn.player if key in ("sheets.counts", "sheets.adds_up") else ""
    return doubt.unless(
        Choice(
            Message("sheets.ask.plays" if plays else "sheets.ask.does_not_play", name=name),
            {"answers": {**known.answers, turn.player: plays}},
        )
        for plays in (True, False)
    )


def without_impostors(sheet: Sheet, known: Known) -> Sheet:
    """Returns the sheet without the "players" that are really counts, sums or titles.

    Where the numbers leave that in doubt, it refuses the sheet with a question.
    """
    series: defaultdict[str, list[Turn]] = defaultdict(list)
    for turn in sheet.turns:
        series[normalise(turn.player)].append(turn)
    for key, own in list(series.items())[: 10 * MAX_PLAYERS]:
        name = own[0].player
        plays = known.plays(name)
        others = [s for s in series.values() if s is not own]
        pips = [turn.throw.pips for turn in own if turn.throw]
        lacks_faces = plays is None and 2 * sum(map(known.is_face, pips)) < len(pips)
        may_be_sums = pips == sorted(set(pips))
        if lacks_faces and len(pips) > 2 and len(others) <= 1 and not may_be_sums:
            raise player_or_not(own[0], "sheets.no_faces", known)
        if plays or len(others) < MIN_PLAYERS or (own[0].colour and plays is None):
            continue
        role = role_of(name)
        rolls_like_one = 2 * sum(map(known.is_face, pips)) > len(pips)
        leads = own[0] is sheet.turns[0] or own[0] is next(iter(series.values()))[0]
        is_count = number_runs.keeps_count(pips) and (
            leads or len(pips) > 4 or pips[:3] == [1, 2, 3]
        )
        is_sum = _is_a_sum(own, others)
        follows = own is next(reversed(series.values())) and _follows_from_each_round(own, others)
        heads_games = sheet.layout == "lines" and _heads_games(own, sheet.turns)
        is_stray = len(own) == 1 and _is_outside(own[0], others, known)
        is_surely_none = (
            heads_games
            or (
                is_stray and (plays is False or not rolls_like_one or _counts_things(own[0], known))
            )
            or ((is_count or is_sum or follows) and plays is False)
            or (is_sum and role == "label")
            or (is_sum and not all(map(known.is_face, pips)))
            or (number_runs.is_running(pips) and len(pips) > number_runs.LONGEST_RUN_BY_CHANCE)
            or (role in ("label", "game") and not (rolls_like_one and name.lower() == ALSO_A_NAME))
            or (plays is False and not known.names)
        )
        if is_surely_none:
            sheet = _without_series(sheet, own, is_count, heads_games or role == "game", known)
            del series[key]
        elif plays is None and (is_count or is_sum or follows):
            raise player_or_not(
                sheet.at_name_row(own[0]), "sheets.counts" if is_count else "sheets.adds_up", known
            )
        elif lacks_faces and len(pips) > 1:
            raise player_or_not(own[0], "sheets.no_faces", known)
    return sheet


def _first_turns(sheet: Sheet, board: Board) -> tuple[dict[str, Turn], Counter[str]]:
    """Returns each name's first turn and its number of turns, whichever way it is spelt."""
    first_turns: dict[str, Turn] = {}
    counts: Counter[str] = Counter()
    by_spelling: dict[str, Turn] = {}
    for turn in sorted(sheet.turns, key=lambda turn: turn.seat):
        by_spelling.setdefault(turn.player, turn)
    times = Counter(turn.player for turn in sheet.turns)
    for typed, turn in list(by_spelling.items())[: 10 * MAX_PLAYERS]:
        name = find_word(typed, board.colours) or plain_letters(normalise(typed))
        first_turns.setdefault(name, sheet.at_name_row(turn))
        counts[name] += times[typed]
    return first_turns, counts


def _rarest(first_turns: dict[str, Turn], counts: Counter[str]) -> tuple[Turn, str | None]:
    """Returns the first turn of the name with the fewest turns, and any name spelt like it."""
    turn = first_turns[min(reversed(counts), key=counts.__getitem__)]
    others = [other.player for other in first_turns.values() if other is not turn]
    return turn, nearest_word(turn.player, others, _ALIKE)


def _tidy_name(typed: str) -> str:
    """Returns a name with single spaces, and capitalised if it was typed all in one case."""
    is_one_case = typed.islower() or (typed.isupper() and len(typed) > 2)
    keeps_its_letters = typed.title().lower() == typed.lower()
    return " ".join((typed.title() if is_one_case and keeps_its_letters else typed).split())


def _colour_of(turn: Turn, board: Board) -> str | None:
    if not turn.colour:
        return find_word(turn.player, board.colours)
    if colour := find_word(turn.colour, board.colours):
        return colour
    word = shorten(turn.colour)
    raise Unreadable(turn.row, "setup.no_such_colour", word=word, colours=board.colours)


def _is_a_sum(own: Sequence[Turn], others: Sequence[Sequence[Turn]]) -> bool:
    """Whether the numbers are sums: of each round, of all so far, or of one player's so far."""
    pips = [turn.throw.pips for turn in own if turn.throw]
    by_step: Counter[int] = Counter()
    for turn in (turn for series in others[: 2 * MAX_PLAYERS] for turn in series):
        by_step[turn.step] += turn.throw.pips if turn.throw else 0
    rounds = [by_step[turn.step] for turn in own]
    each = ([turn.throw.pips for turn in series if turn.throw] for series in others)
    return (len(pips) > 1 and pips == rounds) or any(
        number_runs.adds_up(pips, parts) for parts in (rounds, *each) if len(pips) > 2
    )


def _follows_from_each_round(own: Sequence[Turn], others: Sequence[Sequence[Turn]]) -> bool:
    """Whether the numbers are each round's highest or lowest roll, or their difference."""
    rounds = defaultdict(list)
    for turn in (turn for series in others[:MAX_PLAYERS] for turn in series):
        rounds[turn.step].append(turn.throw.pips if turn.throw else 0)
    pairs = [(t.throw.pips, rounds[t.step]) for t in own if t.throw and rounds[t.step]]
    extremes = [(pips, max(rolls), min(rolls)) for pips, rolls in pairs]
    matches = ((pips == high, pips == low, pips == high - low) for pips, high, low in extremes)
    return len(pairs) > 2 and any(map(all, zip(*matches, strict=True)))


def _heads_games(own: Sequence[Turn], turns: Sequence[Turn]) -> bool:
    """Whether a name's "rolls" number the games: 1, 2, …, with several rounds after each."""
    pips = [turn.throw.pips for turn in own if turn.throw]
    if not (number_runs.is_running(pips) and turns[0] is own[0]):
        return False
    rows = [*(turn.row for turn in own), turns[-1].row + 1]
    sections = ([t.player for t in turns if a < t.row < b] for a, b in pairwise(rows))
    return all(len(names) >= 2 * len(set(names)) > 2 for names in sections)


def _counts_things(turn: Turn, known: Known) -> bool:
    """Whether the word after the number is no paw print, as in `Husk 2 rugbrød`."""
    return bool(turn.throw and turn.throw.paw and not find_paw(turn.throw.paw, known.rules.board))


def _is_outside(turn: Turn, others: Sequence[Sequence[Turn]], known: Known) -> bool:
    """Whether a turn stands before or after the play, and is no misspelling of a player."""
    players = [series for series in others if len(series) > 1 or known.plays(series[0].player)]
    rows = [each.row for series in players for each in (series[0], series[-1])]
    is_near = nearest_word(turn.player, (series[0].player for series in players), 0.6)
    return bool(rows) and not is_near and not min(rows) <= turn.row <= max(rows)


def _without_series(
    sheet: Sheet, own: Sequence[Turn], is_count: bool, is_game: bool, known: Known
) -> Sheet:
    """Returns the sheet without the turns of a name that is no player.

    A count goes on to number the turns after it, or to part the games.
    """
    name = own[0].player
    pips = [turn.throw.pips for turn in own if turn.throw]
    is_game = is_game or (is_count and 2 * len(set(pips)) <= len(pips))

    def entries() -> Iterator[Entry]:
        latest: Turn | None = None
        for entry in sheet.entries:
            if isinstance(entry, Turn) and normalise(entry.player) == normalise(name):
                if is_game and entry.throw and latest and latest.throw != entry.throw:
                    yield Break(entry.row, f"{name} {entry.throw.pips}", "sure")
                latest = entry
            elif isinstance(entry, Turn) and latest and latest.throw and is_count and not is_game:
                yield replace(entry, count=latest.throw.pips, step=latest.step)
            else:
                yield entry

    if sheet.layout == "columns":
        return replace(sheet, entries=list(entries()), unused_columns=[*sheet.unused_columns, name])
    by_row = {t.row: f"{name} {t.throw.pips if t.throw else '-'}" for t in reversed(own)}
    rows = [Row(number, [text]) for number, text in by_row.items()]
    return replace(sheet, entries=list(entries()), labels=[*sheet.labels, *rows])
