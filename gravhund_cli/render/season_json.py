"""What the commands about a season print with `--json`. A key, once released, stays."""

from collections import Counter
from collections.abc import Sequence

from gravhund_cli.render.json import Json
from gravhund_cli.season.counted_games import PassedOver, Season
from gravhund_cli.season.dice import Die, DieVerdict, Tally
from gravhund_cli.season.standings import PlayerRow, Standings
from gravhund_cli.season.what_if import Replayed, SeasonWhatIf
from gravhund_cli.text.uncounted_logs import why_passed_over
from gravhund_cli.text.voice import Voice


def standings_json(voice: Voice, standings: Standings) -> Json:
    return {
        "games": len(standings.counted),
        "players": [_row_json(row) for row in standings.rows],
        "records": {
            kind: {**r.figure._asdict(), "file": r.file, "date": r.date, "equalled": r.equalled}
            for kind, r in standings.records.items()
        },
        "margin": round(standings.margin, 3),
        "without": standings.without,
        "provisional": [
            entry.summary.file for entry in standings.counted if entry.summary.provisional
        ],
        "marked": [
            {"file": game.summary.file, "why": mark}
            for game in standings.season.marked
            for mark in game.marks
        ],
        **_season_json(voice, standings.season, standings.passed_over),
    }


def _row_json(row: PlayerRow) -> Json:
    return {
        "name": row.name,
        "rank": row.rank,
        "games": row.games,
        "wins": row.wins,
        "share": row.share,
        "expected_wins": round(row.expected.wins, 3),
        "margin": round(row.expected.margin, 3),
        "places": {str(place): count for place, count in sorted(row.places.items())},
        "longest_streak": row.longest_streak,
        "head_to_head": {name: vars(met) for name, met in sorted(row.head_to_head.items())},
    }


def season_what_if_json(voice: Voice, found: SeasonWhatIf) -> Json:
    """Returns how each game would have gone, and each player's wins."""
    keys = [key for key in Replayed._fields if key not in ("players", "doubts")]
    return {
        "games": [{key: getattr(game, key) for key in keys} for game in found.games],
        "players": [
            {
                "name": row.name,
                "real_wins": row.real_wins,
                "wins": row.wins,
                "expected_wins": round(row.in_all, 3),
                "margin": round(row.margin, 3),
            }
            for row in found.rows
        ],
        **_season_json(voice, found.season, found.passed_over),
    }


def _season_json(voice: Voice, season: Season, passed_over: Sequence[PassedOver]) -> Json:
    return {
        "passed_over": [
            {"file": p.file, "why": p.why, "other": p.other, "message": why_passed_over(voice, p)}
            for p in passed_over
        ],
        "outside_period": season.outside_period,
        "near_misses": [
            {"name": miss.name, "likely": miss.likely, "files": list(miss.files)}
            for miss in season.roster.near_misses()
        ],
        "age_gaps": [
            {"name": gap.name, "ages": [gap.usual_age, gap.age], "files": gap.files}
            for gap in season.roster.age_gaps()
        ],
        "lookalikes": season.lookalikes,
        "discarded_wins": season.discarded_wins,
        "hidden_folders": season.hidden_folders,
    }


def dice_json(voice: Voice, season: Season, dice: Sequence[Die]) -> Json:
    """Returns the tally of each die, under a verdict on all of them together."""
    counts: Counter[int] = Counter()
    for die in dice:
        counts.update(die.overall.counts)
    findings = {die.overall.finding for die in dice}
    finding: DieVerdict = "too_few"
    if "uneven" in findings:
        finding = "uneven"
    elif findings == {"fair"}:
        finding = "fair"
    overall = Tally(
        dict(sorted(counts.items())),
        min([1.0, *(die.overall.p_value * len(dice) for die in dice)]),
        finding,
    )
    return {
        **_tally_json(overall),
        "stand_out": sorted(
            {name for die in dice for name, t in die.players.items() if t.finding == "uneven"}
        ),
        "dice": [
            {
                "sides": list(die.sides),
                **_tally_json(die.overall),
                "rolls_needed": die.rolls_needed,
                "rolls_needed_each": die.rolls_needed_each,
                "players": [{"name": name, **_tally_json(t)} for name, t in die.players.items()],
            }
            for die in dice
        ],
        **_season_json(voice, season, season.passed_over),
    }


def _tally_json(tally: Tally) -> Json:
    counts = {str(face): count for face, count in tally.counts.items()}
    return {
        "rolls": tally.rolls,
        "counts": counts,
        "p_value": tally.p_value,
        "verdict": tally.finding,
    }
