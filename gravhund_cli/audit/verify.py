"""The verdict on a log: every finding, the true result, and the demands made of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gravhund_cli.audit.boards import has_own_board
from gravhund_cli.engine.rules import Rules
from gravhund_cli.findings import Finding
from gravhund_cli.game.players import find_player, listed
from gravhund_cli.game.record import Game, Status
from gravhund_cli.game.replay import replay
from gravhund_cli.log.events import GameEnded
from gravhund_cli.log.reading import Log
from gravhund_cli.messages import Message


@dataclass(frozen=True, kw_only=True)
class Demands:
    """What the one who verifies expects. Each that is not met is an error."""

    winner: str | None = None
    fingerprint: str | None = None
    rules: Rules | None = None
    finished: bool = False
    strict: bool = False


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """For a damaged log there is no `game`, and so no result."""

    file: str
    ok: bool
    findings: Sequence[Finding]
    sealed: bool = False
    fingerprint: str | None = None
    status: Status | None = None
    winner: str | None = None
    provisional: bool = False
    rolls: int | None = None
    game: Game | None = None


def verify(log: Log, demands: Demands) -> Verdict:
    return _damaged(log, log.damage) if log.damage else verdict_on(replay(log), demands)


def _damaged(log: Log, damage: Finding) -> Verdict:
    return Verdict(file=log.file, ok=False, findings=[damage])


def verdict_on(game: Game, demands: Demands) -> Verdict:
    """For a game that is replayed already."""
    log = game.log
    if log.damage:
        return _damaged(log, log.damage)
    findings = sorted([*game.findings, *_unmet(game, demands)], key=lambda finding: finding.line)
    return Verdict(
        file=log.file,
        ok=not any(finding.is_error or demands.strict for finding in findings),
        findings=findings,
        sealed=log.sealed,
        fingerprint=log.fingerprint,
        status=game.status,
        winner=game.winner,
        provisional=game.provisional,
        rolls=len(game.rolls),
        game=game,
    )


def _unmet(game: Game, demands: Demands) -> Iterator[Finding]:
    first_line, last_line = game.log.lines[0], game.log.lines[-1]
    if demands.rules and (keys := _other_rules(game.header.rules, demands.rules)):
        cause = Message("findings.other_rules", name=demands.rules.name, keys=keys)
        yield Finding("error", first_line, cause)
    if demands.winner is not None and (wrong := _other_winner(game, demands.winner)):
        yield Finding("error", last_line, wrong)
    if demands.finished and game.status != "finished":
        yield Finding("error", last_line, _unfinished(game))
    if demands.fingerprint is not None and (
        mismatch := _other_fingerprint(game.log, demands.fingerprint)
    ):
        yield Finding("error", last_line, mismatch)


def _unfinished(game: Game) -> Message:
    ends = (step.event for step in game.steps if isinstance(step.event, GameEnded))
    given_up_line = next((game.log.lines[end.seq] for end in ends), None)
    return Message(f"findings.unfinished.{game.status}", given_up_line=given_up_line)


def _other_rules(played: Rules, demanded: Rules) -> list[str]:
    keys = played.differences(demanded)
    if not has_own_board(demanded):
        return [key for key in keys if key != "spans"]
    return keys if played.board == demanded.board else [*keys, "board"]


def _other_winner(game: Game, word: str) -> Message | None:
    claimed = find_player(word, game.header.names)
    if claimed is None:
        players = listed(game.header.names)
        return Message("findings.wrong_winner.demand_stranger", word=word, players=players)
    if game.winner is None:
        return Message("findings.wrong_winner.demand_none", claimed=claimed)
    if game.winner != claimed:
        return Message("findings.wrong_winner.demand_other", claimed=claimed, winner=game.winner)
    return None


def plain_fingerprint(typed: str) -> str:
    return "".join(typed.replace("-", " ").split()).lower()


def _other_fingerprint(log: Log, typed: str) -> Message | None:
    given = plain_fingerprint(typed)
    if log.fingerprint is None:
        return Message("findings.fingerprint_mismatch.unsealed")
    if given == log.fingerprint:
        return None
    for event in log.events:
        if event.hash and event.hash[: len(log.fingerprint)] == given:
            kinds = Counter(later.type for later in log.events[event.seq + 1 :])
            added = [Message(f"events.count.{kind}", n=n) for kind, n in kinds.items()]
            key = "findings.fingerprint_mismatch.earlier"
            return Message(key, earlier_line=log.lines[event.seq], added=added)
    return Message("findings.fingerprint_mismatch.other", actual=log.fingerprint)
