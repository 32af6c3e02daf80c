"""Splits a score sheet into games, by finding where one ends and the next begins."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from typing import get_args

from gravhund_cli.base.limits import MAX_PLAYERS
from gravhund_cli.base.messages import Message
from gravhund_cli.importer import title_rows
from gravhund_cli.importer.model import (
    Break,
    Choice,
    Entry,
    Known,
    Remark,
    Row,
    Sheet,
    Sign,
    Turn,
    Unreadable,
)
from gravhund_cli.importer.number_runs import heads_a_game
from gravhund_cli.importer.players import with_colours
from gravhund_cli.importer.sheet_dates import days_in, speaks_of_a_day
from gravhund_cli.importer.turn_order import Deal, Seating, deal, is_grouped_by_player

_LOOK_AHEAD = 200

_Dealer = Callable[[Sequence[Entry]], Deal]


def games_in(tables: Sequence[Sheet], known: Known, seating: Seating) -> list[Sheet]:
    """Returns a sheet for each game, and refuses where it is unclear if a new game begins.

    `tables` stand side by side. Each game but the first begins with the `Break` that parts it from
    the one before.
    """
    games: list[Sheet] = []
    for table in tables:
        dealer = partial(_deal_part, table, seating)
        parts = _parts(table, known, dealer)
        if games:
            parts[0].insert(0, _break_beside(games[-1], table, parts[0], dealer))
        games += _sheet_for_each(table, parts, known, games[-1].date if games else None)
    return [title_rows.with_said_colours(game, known) for game in games]


def _deal_part(sheet: Sheet, seating: Seating, part: Sequence[Entry]) -> Deal:
    alone = replace(sheet, entries=list(part))
    setup = seating(alone)
    return deal(with_colours(alone, setup).turns, setup)


def _turns(entries: Sequence[Entry]) -> list[Turn]:
    return [entry for entry in entries if isinstance(entry, Turn)]


def _break_beside(left: Sheet, table: Sheet, part: Sequence[Entry], dealer: _Dealer) -> Break:
    """Returns the `Break` before a table. Refuses a table that may continue the one to its left."""
    before, after = left.turns, _turns(part)
    top = (table.headings or table.rows)[0]
    titles = (row for row in table.asides if row.number < after[0].row)
    if heading := next((row for row in titles if heads_a_game(row.text)), None):
        return Break(heading.number, heading.excerpt, "sure")
    counts = [turn.count for turn in after if turn.count is not None]
    both = [*before, *after]
    only_whole_together = (
        len({turn.player for turn in both}) <= MAX_PLAYERS
        and dealer(both).is_whole
        and not (dealer(before).is_whole and dealer(after).is_whole)
    )
    if min(counts, default=0) > 1 or only_whole_together:
        raise Unreadable(top.number, "sheets.beside", text=top.excerpt)
    return Break(top.number, top.excerpt, "sure")


def _parts(sheet: Sheet, known: Known, dealer: _Dealer) -> list[list[Entry]]:
    """Returns the entries of each game in one table."""
    parts: list[list[Entry]] = [[]]
    entries = list(_strongest_breaks(_with_breaks(sheet)))
    passed: Break | None = None
    for index, entry in enumerate(entries):
        if not isinstance(entry, Break):
            parts[-1].append(entry)
            continue
        before, ahead = _turns(parts[-1]), entries[index + 1 : index + _LOOK_AHEAD]
        after = _turns(ahead)
        if not (before and after) or (entry.sign != "sure" and _counts_on(entry, before, after)):
            continue
        if _begins_a_game(entry, before, ahead, known, dealer):
            parts.append([entry])
            passed = None
        elif not known.layout:
            if not _goes_on(entry, before, after, dealer):
                raise _one_game_or_two(entry, sheet)
            passed = passed or entry
    if passed and dealer(parts[-1]).overshoots:
        raise _one_game_or_two(passed, sheet)
    return parts


def _begins_a_game(
    gap: Break, before: Sequence[Turn], ahead: Sequence[Entry], known: Known, dealer: _Dealer
) -> bool:
    """Whether a new game begins at a break.

    One does after a game that has just been won. One also does where the names come again, unless
    what follows would just finish the game before.
    """
    players, after = {turn.player for turn in before}, _turns(ahead)
    if gap.sign == "sure":
        return True
    if len(players) < 2 or len({t.player for t in after}) < 2 or len(after) < 2 * len(players):
        return False
    if dealer(before).is_whole:
        return True
    if gap.sign != "names" or known.layout:
        return False
    joined = list(before)
    lengths = set()
    for is_break, run in groupby(ahead, key=lambda entry: isinstance(entry, Break)):
        joined += (turn for turn in _turns(list(run)) if turn.player in players)
        if not is_break:
            lengths.add(len(joined))
    return dealer(joined).end not in lengths


def _goes_on(gap: Break, before: Sequence[Turn], after: Sequence[Turn], dealer: _Dealer) -> bool:
    """Whether the same game goes on after a break. After a row of text, it must be mid-round."""
    players = {turn.player for turn in before}
    if len(players) < 2 or gap.sign == "names":
        return gap.sign == "gap"
    so_far = dealer(before)
    if so_far.end or so_far.left_over or players.isdisjoint(turn.player for turn in after):
        return False
    return gap.sign == "gap" or (
        after[0].player in players - {before[0].player}
        and len(after) > len(players)
        and not dealer([*before, after[0]]).left_over
    )


def _one_game_or_two(gap: Break, sheet: Sheet) -> Unreadable:
    key = "sheets.break" if gap.text else "sheets.gap"
    same = Choice(Message("sheets.ask.one_game"), {"layout": sheet.layout})
    return Unreadable(gap.row, key, text=gap.text, layout=sheet.layout).unless([same])


def _counts_on(gap: Break, before: Sequence[Turn], after: Sequence[Turn]) -> bool:
    """Whether the numbering of the rolls or rounds continues across a break."""
    last, following = before[-1].count, after[0].count
    if last is None or following is None or (gap.sign == "names" and following == last == 1):
        return False
    return abs(following - last) <= 1


def _strongest_breaks(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Yields the entries, keeping only the surest of several `Break`s in a row."""
    for _, run in groupby(entries, key=lambda entry: isinstance(entry, Break)):
        together = list(run)
        if breaks := [entry for entry in together if isinstance(entry, Break)]:
            yield max(breaks, key=lambda each: get_args(Sign).index(each.sign))
        else:
            yield from together


def _with_breaks(sheet: Sheet) -> list[Entry]:
    """Returns the entries with a `Break` added at text, gaps and counts that begin again."""
    asides = sheet.asides
    entries: list[Entry] = []
    gaps = _unusual_gaps(sheet)
    restarts = set(_counts_from_one_again(sheet.turns))
    asides_seen = 0
    is_first = True
    is_by_player = is_grouped_by_player(sheet.turns)
    for entry in sheet.entries:
        if isinstance(entry, Turn):
            between: list[Row] = []
            while asides_seen < len(asides) and asides[asides_seen].number < entry.row:
                between.append(asides[asides_seen])
                asides_seen += 1
            sure = [row for row in between if heads_a_game(row.text) or title_rows.claim_in(row)]
            if is_first or (is_by_player and not sure):
                pass
            elif sure or entry in restarts:
                row = sure[0] if sure else Row(entry.row, [str(entry.count)])
                entries.append(Break(row.number, row.excerpt, "sure"))
            elif between:
                entries.append(Break(between[0].number, between[0].excerpt, "words"))
            elif entry.row in gaps:
                entries.append(Break(entry.row, "", "gap"))
            is_first = False
        entries.append(entry)
    return entries


def _counts_from_one_again(turns: Sequence[Turn]) -> Iterator[Turn]:
    """Yields each turn at which the count falls back to 1.

    From 2 to 1 may be a sheet with the newest first, so there the player must have had a 1 before.
    """
    counted = [(turn, turn.count) for turn in turns if turn.count is not None]
    runs_upwards = bool(counted) and counted[0][1] <= 1
    seen = set()
    for (earlier, last), (turn, count) in pairwise(counted):
        seen.add((earlier.player, last))
        is_repeated = runs_upwards and (turn.player, count) in seen
        if count <= 1 and count < last and (last > 2 or is_repeated):
            yield turn


def _unusual_gaps(sheet: Sheet) -> set[int]:
    """Returns the rows that follow a gap. Gaps between all rolls or rounds are only spacing."""
    turns = sheet.turns
    rows = sorted({turn.row for turn in turns} | {entry.row for entry in sheet.entries})
    jumps = {later: later - earlier for earlier, later in pairwise(rows)}
    one_round = 1.5 * len({turn.player for turn in turns[:50]})
    for size in sorted(set(jumps.values()) - {1}):
        gaps = {row for row, jump in jumps.items() if jump >= size}
        if len(turns) / (len(gaps) + 1) > one_round:
            return gaps if sheet.layout != "rows" else set()
    return set()


def _sheet_for_each(
    sheet: Sheet, parts: Sequence[list[Entry]], known: Known, date: str | None
) -> Iterator[Sheet]:
    """Yields each game's entries as a sheet, with its own titles, date and claim of a winner.

    A claim belongs to the game before it, and so do rows that close it. Any other title belongs to
    the game after it. A game that says nothing of its day has that of the game before, which for
    the first is `date`.
    """
    ends = [max(turn.row for turn in _turns(part)) for part in parts]
    starts = [min(turn.row for turn in _turns(part)) for part in parts]
    bottom = sheet.rows[-1].number + 1
    remarks = {entry.text for entry in sheet.entries if isinstance(entry, Remark)}
    days_by_row = days_in(sheet.rows, remarks, known)
    dates_stand_below = min(days_by_row, default=0) > ends[0] and max(days_by_row) > ends[-1]
    asides = {row.number: row for row in sheet.asides}
    is_title = {row.number for row in sheet.titles}
    tops = {row.number for row in sheet.headings}
    top = 0
    for part, end, following in zip(parts, ends, [*starts[1:], bottom], strict=True):
        below = [asides[number] for number in range(end + 1, following) if number in asides]
        claim = next(filter(None, map(title_rows.claim_in, below)), None)
        last = max(claim.row if claim else end, _end_of_block(end, following, asides, tops))
        if dates_stand_below:
            date, last = None, max([last, *(r.number for r in below if r.number in days_by_row)])
        own = range(top + 1, bottom if part is parts[-1] else last + 1)
        top = last
        around = [asides[number] for number in own if number in asides]
        titles = [row for row in around if row.number in is_title]
        labels = [row for row in around if row.number not in is_title]
        used = {row.number for row in around if heads_a_game(row.text)}
        used |= {claim.row} if claim else set()
        dated = [number for number in own if number in days_by_row]
        if days := {day for number in dated for day in days_by_row[number]}:
            date = days.pop() if len(days) == 1 else None
            used.update(dated if date else ())
        elif any(map(speaks_of_a_day, around)):
            date = None
        game = replace(sheet, entries=part, titles=titles, labels=labels)
        yield replace(game, claim=claim, date=date, used=sheet.used | used)


def _end_of_block(
    end: int, following: int, asides: Mapping[int, Row], tops: Collection[int]
) -> int:
    """Returns the last row of the text right under a game if an empty row follows, else `end`."""
    for number in range(end + 1, following):
        if number in tops or (number in asides and heads_a_game(asides[number].text)):
            break
        if number not in asides:
            return number - 1
    return end
