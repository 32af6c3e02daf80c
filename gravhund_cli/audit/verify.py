"""Verifies a log: its findings, its true result, and whether it is what the user expected."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

from gravhund_cli.base.findings import Finding
from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import Remedy, Run
from gravhund_cli.base.values import value_class
from gravhund_cli.engine.board import fill_unknown
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Status
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board, house_rules_in_play
from gravhund_cli.game.lookup import find_player, names_with_colours
from gravhund_cli.game.replay import replay
from gravhund_cli.game.revisions import Changes, changes_in
from gravhund_cli.log.reader import Log

_Case = tuple[str, dict[str, Any]]
"""A finding's variant, and its values."""


@dataclass(frozen=True, kw_only=True)
class Demands:
    """What the one who verifies expects. Each that is not met is an error."""

    winner: str | None = None
    fingerprint: str | None = None
    rules: Rules | None = None
    finished: bool = False
    strict: bool = False


@value_class(kw_only=True)
class Verdict:
    """The findings on a log, and its result. A damaged log has no `game`, and so no result."""

    file: str
    ok: bool
    findings: Sequence[Finding]
    sealed: bool = False
    fingerprint: str | None = None
    status: Status | None = None
    winner: str | None = None
    places: Sequence[str] | None = None
    provisional: bool = False
    decided: bool = False
    rolls: int | None = None
    game: Game | None = None

    @cached_property
    def changes(self) -> Changes:
        """What was changed in the game after it was written."""
        return changes_in(self.game) if self.game else Changes([], 0)


def verify(log: Log, demands: Demands) -> Verdict:
    """Replays the log, and returns the verdict on it."""
    if log.damage:
        return Verdict(file=log.file, ok=False, findings=[log.damage])
    return verdict_on(replay(log), demands)


def verdict_on(game: Game, demands: Demands) -> Verdict:
    """Returns the verdict on a game that is replayed already."""
    log = game.log
    if log.damage:
        return verify(log, demands)
    findings = sorted([*game.findings, *_unmet_demands(game, demands)], key=attrgetter("line"))
    return Verdict(
        file=log.file,
        ok=not any(finding.is_error or demands.strict for finding in findings),
        findings=findings,
        sealed=log.sealed,
        fingerprint=log.fingerprint,
        status=game.status,
        winner=game.winner,
        places=game.places,
        provisional=game.provisional,
        decided=game.is_decided,
        rolls=len(game.rolls),
        game=game,
    )


def plain_fingerprint(typed: str) -> str:
    """Returns a typed fingerprint in lower case, without spaces and hyphens."""
    return "".join(typed.replace("-", " ").split()).lower()


def _unmet_demands(game: Game, demands: Demands) -> Iterator[Finding]:
    last_line = game.log.lines[-1]
    if demands.rules and (finding := _other_rules(game, demands.rules)):
        yield finding
    if demands.winner is not None and (case := _other_winner(game, demands.winner)):
        yield Finding("error", last_line, "wrong_winner", *case)
    if demands.finished and game.status != "finished":
        variant = "playing_on" if game.winner else game.status
        resume = Run("record") if game.turn else Remedy("undo", line=game.ending_line)
        yield Finding("error", last_line, "unfinished", variant, {"resume": resume})
    noted = demands.fingerprint
    if noted is not None and (case := _other_fingerprint(game.log, noted)):
        yield Finding("error", last_line, "fingerprint_mismatch", *case)


def _other_rules(game: Game, demanded: Rules) -> Finding | None:
    """Returns a finding on the first rules in the game that differ from those demanded.

    The board and the `spans` count only if the demanded rules have their own board.
    """
    board_counts = has_own_board(demanded)
    for since, played in house_rules_in_play(game):
        keys = [key for key in played.differences(demanded) if board_counts or key != "spans"]
        if board_counts and not _may_be_on_board_of(game, demanded):
            keys.append("board")
        if keys:
            values = {"name": demanded.name, "keys": keys, "show": Run("rules show")}
            was_so_at_first = not set(keys).isdisjoint(
                ["board", *game.setup.rules.differences(demanded)]
            )
            line = game.log.lines[0 if was_so_at_first else since]
            return Finding("error", line, "other_rules", values=values)
    return None


def _may_be_on_board_of(game: Game, demanded: Rules) -> bool:
    """Whether the game was set up on that board, or has learned one that agrees with it.

    A field that only the demanded board knows must be one on which no dog has landed.
    """
    ours, theirs = game.rules.board, demanded.board
    if game.setup.rules.board == theirs:
        return True
    unread = [step.arrival for step in game.rolls if step.ended_on_unknown]
    return fill_unknown(ours, theirs).lanes == fill_unknown(theirs, ours).lanes and all(
        theirs.paw(move.dog, move.after.front) == ours.paw(move.dog, move.after.front)
        for move in unread
    )


def _other_winner(game: Game, word: str) -> _Case | None:
    """Returns the finding's variant and values if the named player did not win, or else None."""
    claimed = find_player(word, game.names)
    if claimed is None:
        return "demand_stranger", {"word": word, "players": names_with_colours(game.names)}
    if game.winner == claimed:
        return None
    why = Run("dispute", "--winner", claimed)
    values = {"claimed": claimed, "winner": game.winner, "why": why}
    return "demand_other" if game.winner else "demand_none", values


def _other_fingerprint(log: Log, typed: str) -> _Case | None:
    """Returns how the log's fingerprint differs from the one typed, or None if it does not."""
    given = plain_fingerprint(typed)
    if log.fingerprint is None:
        return "unsealed", {}
    if given == log.fingerprint:
        return None
    for seq, seal in enumerate(log.hashes):
        if seal[: len(log.fingerprint)] == given:
            kinds = Counter(later.type for later in log.events[seq + 1 :])
            added = [Message(f"events.count.{kind}", n=n) for kind, n in kinds.items()]
            audit = Run("narrate", "--style", "audit")
            return "earlier", {"earlier_line": log.lines[seq], "added": added, "audit": audit}
    return "other", {"actual": log.fingerprint}
