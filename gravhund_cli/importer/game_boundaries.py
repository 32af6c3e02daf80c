"""Splits a reading of a page into games, by finding where one ends and the next begins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gravhund_cli.base.messages import Message
from gravhund_cli.importer import title_rows
from gravhund_cli.importer.model import Break, Choice, Entry, Known, Row, Sheet, Turn, Unreadable
from gravhund_cli.importer.players import with_colours
from gravhund_cli.importer.turn_order import Deal, Seating, deal, is_grouped_by_player

_LOOK_AHEAD = 40


def games_in(sheet: Sheet, known: Known, seating: Seating) -> list[Sheet]:
    """Returns a sheet for each game, and refuses where it is unclear if a new game begins.

    Each but the first begins with the `Break` that parts it from the one before.
    """
    parts: list[list[Entry]] = [[]]
    entries = _with_breaks(sheet)
    passed: Break | None = None

    def deal_part(part: Sequence[Entry]) -> Deal:
        alone = replace(sheet, entries=list(part))
        setup = seating(alone)
        return deal(with_colours(alone, setup).turns, setup)

    for index, entry in enumerate(entries):
        if not isinstance(entry, Break):
            parts[-1].append(entry)
            continue
        before = [e for e in parts[-1] if isinstance(e, Turn)]
        after = [e for e in entries[index : index + _LOOK_AHEAD] if isinstance(e, Turn)]
        if not (before and after) or (not entry.is_sure and _counts_on(before, after)):
            continue
        players = {turn.player for turn in before}
        so_far = deal_part(before) if len(players) > 1 and not entry.is_sure else None
        has_just_ended = so_far and so_far.end and not so_far.overshoots
        may_be_a_game = len(after) >= 2 * len(players) and len({t.player for t in after}) > 1
        if entry.is_sure or (has_just_ended and may_be_a_game):
            parts.append([entry])
            passed = None
        elif not known.layout:
            if not _goes_on(entry, before, after, so_far):
                raise _one_game_or_two(entry, sheet)
            passed = passed or entry
    if passed and deal_part(parts[-1]).overshoots:
        raise _one_game_or_two(passed, sheet)
    return list(_sheet_for_each(sheet, parts))


def _goes_on(
    gap: Break, before: Sequence[Turn], after: Sequence[Turn], so_far: Deal | None
) -> bool:
    """Whether the same game goes on after a gap. Across words, only a half-played round shows
    it."""
    if so_far is None:
        return gap.is_idle
    players = {turn.player for turn in before}
    if so_far.end or so_far.left_over or players.isdisjoint(turn.player for turn in after):
        return False
    is_mid_round = after[0].player in players - {before[0].player} and len(after) > len(players)
    return gap.is_idle or is_mid_round


def _one_game_or_two(gap: Break, sheet: Sheet) -> Unreadable:
    key = "sheets.break" if gap.text else "sheets.gap"
    same = Choice(Message("sheets.ask.one_game"), {"layout": sheet.layout})
    return Unreadable(gap.row, key, text=gap.text, layout=sheet.layout).unless([same])


def _counts_on(before: Sequence[Turn], after: Sequence[Turn]) -> bool:
    """Whether the numbering of the rolls or rounds continues from one part to the next."""
    last, following = before[-1].count, after[0].count
    return last is not None and following is not None and abs(following - last) <= 1


def _with_breaks(sheet: Sheet) -> list[Entry]:
    """Returns the entries with a `Break` added at text, gaps and counts that begin again."""
    passed = sheet.passed_over
    entries: list[Entry] = []
    gaps = _unusual_gaps(sheet)
    asides_seen = 0
    latest = 0  # the row of the turn before
    count = None
    is_by_player = is_grouped_by_player(sheet.turns)
    for entry in sheet.entries:
        if isinstance(entry, Turn):
            between: list[Row] = []
            while asides_seen < len(passed) and passed[asides_seen].number < entry.row:
                between.append(passed[asides_seen])
                asides_seen += 1
            sure = [
                row for row in between if title_rows.heads_a_game(row) or title_rows.claim_in(row)
            ]
            begins_again = entry.count is not None and count and entry.count <= 1 < count - 1
            if not latest or (is_by_player and not sure):
                pass
            elif sure or begins_again:
                row = sure[0] if sure else Row(entry.row, [str(entry.count)])
                entries.append(Break(row.number, row.excerpt, is_sure=True))
            elif between or entry.row in gaps:
                row = between[0] if between else Row(entry.row, [])
                entries.append(Break(row.number, row.excerpt, is_idle=not between))
            latest = entry.row
            if entry.count is not None:
                count = entry.count
        entries.append(entry)
    return entries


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


def _sheet_for_each(sheet: Sheet, parts: Sequence[list[Entry]]) -> Iterator[Sheet]:
    """Yields each game's entries as a sheet, with its own titles, date and claim of a winner.

    A claim belongs to the game before it, and a title to the game after it.
    """
    ends = [max(entry.row for entry in part if isinstance(entry, Turn)) for part in parts]
    starts = [min(entry.row for entry in part if isinstance(entry, Turn)) for part in parts]
    date = None
    for index, part in enumerate(parts):
        top = ends[index - 1] if index else 0
        is_last = index == len(parts) - 1
        titles, labels = (
            [row for row in rows if top < row.number and (is_last or row.number < ends[index])]
            for rows in (sheet.titles, sheet.labels)
        )
        below = (
            r
            for r in sheet.passed_over
            if ends[index] < r.number and (is_last or r.number < starts[index + 1])
        )
        claim = next(filter(None, map(title_rows.claim_in, below)), None)
        titles = [row for row in titles if not (claim and claim.row == row.number)]
        days = {
            *title_rows.dates_of([*titles, *labels]),
            *(e.date for e in part if isinstance(e, Turn) and e.date),
        }
        if days:  # otherwise the date of the game before holds
            date = days.pop() if len(days) == 1 else None
        yield replace(sheet, entries=part, titles=titles, labels=labels, claim=claim, date=date)
