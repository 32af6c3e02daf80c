"""Words that stand where a player would, but whose numbers count or add up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gravhund_cli.base import spelling
from gravhund_cli.base.limits import MAX_PLAYERS, MIN_PLAYERS
from gravhund_cli.base.messages import Message
from gravhund_cli.sheets import counting
from gravhund_cli.sheets.cells import ALSO_A_NAME, role_of
from gravhund_cli.sheets.sheet import Break, Choice, Entry, Known, Row, Sheet, Turn, Unreadable


def player_or_not(turn: Turn, key: str, known: Known, **values: object) -> Unreadable:
    name = spelling.shorten(turn.player)
    return Unreadable(turn.row, key, name=name, **values).unless(
        Choice(
            Message("sheets.ask.plays" if plays else "sheets.ask.does_not_play", name=name),
            {"answers": {**known.answers, turn.player: plays}},
        )
        for plays in (True, False)
    )


def without_impostors(sheet: Sheet, known: Known) -> Sheet:
    series: defaultdict[str, list[Turn]] = defaultdict(list)
    for turn in sheet.turns:
        series[spelling.fold(turn.player)].append(turn)
    for key, own in list(series.items())[: 10 * MAX_PLAYERS]:
        name = own[0].player
        plays, others = known.plays(name), [s for s in series.values() if s is not own]
        pips = [turn.throw.pips for turn in own if turn.throw]
        lacks_faces = plays is None and 2 * sum(map(known.is_face, pips)) < len(pips)
        if lacks_faces and pips[2:] and not others[1:] and pips != sorted(set(pips)):  # or sums
            raise player_or_not(own[0], "sheets.no_faces", known)
        if plays or len(others) < MIN_PLAYERS or (own[0].colour and plays is None):
            continue
        role, rolls_like_one = role_of(name), 2 * sum(map(known.is_face, pips)) > len(pips)
        leads = own[0] is sheet.turns[0] or own[0] is next(iter(series.values()))[0]
        is_count = counting.keeps_count(pips) and (leads or len(pips) > 4 or pips[:3] == [1, 2, 3])
        is_sum = _is_a_sum(own, others)
        follows = own is next(reversed(series.values())) and _follows_from_each_round(own, others)
        heads_games = sheet.layout == "lines" and _heads_games(own, sheet.turns)
        is_stray = len(own) == 1 and _is_outside(own[0], others, known)
        is_surely_none = (
            heads_games
            or (is_stray and (plays is False or not rolls_like_one))
            or ((is_count or is_sum or follows) and plays is False)
            or (is_sum and role == "label")
            or (is_sum and not all(map(known.is_face, pips)))
            or (counting.is_running(pips) and len(pips) > counting.LONGEST_RUN_BY_CHANCE)
            or (role in ("label", "game") and not (rolls_like_one and name.lower() == ALSO_A_NAME))
            or (plays is False and not known.names)
        )
        if is_surely_none:
            sheet = _without(sheet, own, is_count, heads_games or role == "game", known)
            del series[key]
        elif plays is None and (is_count or is_sum or follows):
            raise player_or_not(
                sheet.naming(own[0]), "sheets.counts" if is_count else "sheets.adds_up", known
            )
        elif lacks_faces and pips[1:]:
            raise player_or_not(own[0], "sheets.no_faces", known)
    return sheet


def _is_a_sum(own: Sequence[Turn], others: Sequence[Sequence[Turn]]) -> bool:
    """Of each round, of all so far, or of one player's rolls so far."""
    pips = [turn.throw.pips for turn in own if turn.throw]
    by_step: Counter[int] = Counter()
    for turn in (turn for series in others[: 2 * MAX_PLAYERS] for turn in series):
        by_step[turn.step] += turn.throw.pips if turn.throw else 0
    rounds = [by_step[turn.step] for turn in own]
    each = ([turn.throw.pips for turn in series if turn.throw] for series in others)
    return (len(pips) > 1 and pips == rounds) or any(
        counting.adds_up(pips, parts) for parts in (rounds, *each) if len(pips) > 2
    )


def _follows_from_each_round(own: Sequence[Turn], others: Sequence[Sequence[Turn]]) -> bool:
    """As its highest or lowest roll does, or the distance between them."""
    rounds = defaultdict(list)
    for turn in (turn for series in others[:MAX_PLAYERS] for turn in series):
        rounds[turn.step].append(turn.throw.pips if turn.throw else 0)
    pairs = [(t.throw.pips, rounds[t.step]) for t in own if t.throw and rounds[t.step]]
    extremes = [(pips, max(rolls), min(rolls)) for pips, rolls in pairs]
    matches = ((pips == high, pips == low, pips == high - low) for pips, high, low in extremes)
    return len(pairs) > 2 and any(map(all, zip(*matches, strict=True)))


def _heads_games(own: Sequence[Turn], turns: Sequence[Turn]) -> bool:
    """It counts 1, 2, …, and after each number come several rounds."""
    pips = [turn.throw.pips for turn in own if turn.throw]
    if not (counting.is_running(pips) and turns[0] is own[0]):
        return False
    rows = [*(turn.row for turn in own), turns[-1].row + 1]
    sections = ([t.player for t in turns if a < t.row < b] for a, b in pairwise(rows))
    return all(len(names) >= 2 * len(set(names)) > 2 for names in sections)


def _is_outside(turn: Turn, others: Sequence[Sequence[Turn]], known: Known) -> bool:
    """Before or after the play, and no misspelling of a player."""
    players = [series for series in others if len(series) > 1 or known.plays(series[0].player)]
    rows = [each.row for series in players for each in (series[0], series[-1])]
    is_near = spelling.nearest(turn.player, (series[0].player for series in players), 0.6)
    return bool(rows) and not is_near and not min(rows) <= turn.row <= max(rows)


def _without(
    sheet: Sheet, own: Sequence[Turn], is_count: bool, is_game: bool, known: Known
) -> Sheet:
    """A count goes on to number the turns after it, or to part the games."""
    name = own[0].player
    pips = [turn.throw.pips for turn in own if turn.throw]
    is_game |= is_count and 2 * len(set(pips)) <= len(pips)

    def entries() -> Iterator[Entry]:
        latest: Turn | None = None
        for entry in sheet.entries:
            if isinstance(entry, Turn) and spelling.fold(entry.player) == spelling.fold(name):
                if is_game and entry.throw and latest and latest.throw != entry.throw:
                    yield Break(entry.row, f"{name} {entry.throw.pips}", is_sure=True)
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
