"""The public Python API. `gravhund_cli` exports these names."""

import os
from collections.abc import Mapping, Sequence
from datetime import date as Date
from typing import get_args

from gravhund_cli import LANGUAGES
from gravhund_cli.audit import dispute as disputing
from gravhund_cli.audit import verify as verification
from gravhund_cli.audit.claim import Claim, Seen
from gravhund_cli.audit.verify import Demands, Verdict
from gravhund_cli.audit.what_if import OtherRules, what_if
from gravhund_cli.base.dates import parse_date
from gravhund_cli.base.errors import GravhundError
from gravhund_cli.base.files import FilePath
from gravhund_cli.base.findings import Finding
from gravhund_cli.base.limits import MIN_PLAYERS
from gravhund_cli.engine.rules import Rules
from gravhund_cli.engine.state import Dog, Effect  # noqa: F401
from gravhund_cli.game import replay as replaying
from gravhund_cli.game.game import Game, Step  # noqa: F401
from gravhund_cli.game.learned_board import has_own_board, load_as_learned
from gravhund_cli.game.lookup import player_colour
from gravhund_cli.log.reader import Log, parse_log, read_log
from gravhund_cli.questions.answers import answer
from gravhund_cli.questions.reading import read_question
from gravhund_cli.recording.action import Action
from gravhund_cli.recording.recent_games import folder_of
from gravhund_cli.recording.rolls import Roll
from gravhund_cli.recording.seats import deal_colours, parse_seat, with_handicaps
from gravhund_cli.recording.setup import SetupAnswers, SetupBuilder, start_game
from gravhund_cli.recording.store import Store
from gravhund_cli.recording.undo import Undo
from gravhund_cli.recording.write import check_creatable, create_log, header_for, write
from gravhund_cli.render.json import Json, answer_json, dispute_json, simulation_json
from gravhund_cli.render.markdown import as_markdown, as_text
from gravhund_cli.rulesets import loader
from gravhund_cli.rulesets.loader import STANDARD
from gravhund_cli.text.narration import Style, narration
from gravhund_cli.text.voice import Voice

Source = FilePath | bytes | Log | Game
"""A log's path, its bytes, or what `read` or `replay` gave."""

GravhundError.in_words = Voice().tell


def read(source: Source) -> Log:
    """Reads a log as far as it can be trusted. Raises only if the file cannot be opened."""
    if isinstance(source, Log | Game):
        return source.log if isinstance(source, Game) else source
    return parse_log(source) if isinstance(source, bytes) else read_log(source)


def verify(
    source: Source,
    *,
    winner: str | None = None,
    fingerprint: str | None = None,
    rules: FilePath | Rules | None = None,
    finished: bool = False,
    strict: bool = False,
) -> Verdict:
    """Returns every finding and the true result. The keywords are `gravhund verify`'s demands."""
    demanded = None if rules is None else load_rules(rules)
    demands = Demands(
        winner=winner, fingerprint=fingerprint, rules=demanded, finished=finished, strict=strict
    )
    if isinstance(source, Game):
        return verification.verdict_on(source, demands)
    return verification.verify(read(source), demands)


def replay(source: Source, *, rules: FilePath | Rules | None = None) -> Game:
    """Returns the game, step by step. Raises `GravhundError` for a damaged log.

    With `rules`, it is the game that the same dice give under those, which no log holds.
    """
    game = source if isinstance(source, Game) else replaying.replay(read(source))
    return game if rules is None else what_if(game, OtherRules(load_rules(rules))).game


def narrate(
    source: Source, *, style: Style = "story", lang: str = "da", markdown: bool = False
) -> str:
    """Returns the game in words. Raises `GravhundError` for a damaged log."""
    if style not in get_args(Style):
        raise ValueError(f"style must be one of {get_args(Style)}, not {style!r}")
    game = replay(source)
    passages = narration(_voice(lang, game), game, style)
    return "\n".join(as_markdown(passages) if markdown else as_text(passages)) + "\n"


def describe(what: Finding | GravhundError, game: Game | None = None, *, lang: str = "da") -> str:
    """Returns a finding or an error in words. With its game, players are called by name."""
    voice = _voice(lang, game)
    return voice.finding(what) if isinstance(what, Finding) else voice.tell(what.message)


def load_rules(rules: FilePath | Rules = STANDARD, *settings: str) -> Rules:
    """Loads a ruleset by shipped name or by path, with any `KEY=VALUE` changed."""
    loaded = rules if isinstance(rules, Rules) else load_as_learned(os.fspath(rules))
    return (
        loader.with_settings(loaded, [*map(loader.parse_setting, settings)]) if settings else loaded
    )


def create(
    path: FilePath,
    players: Sequence[str],
    *,
    rules: FilePath | Rules = STANDARD,
    first: str | None = None,
    date: Date | str | None = None,
    board: FilePath | Rules | None = None,
) -> Game:
    """Creates a log, never over a file. Each player is `NAME[:COLOUR[:AGE]]`, clockwise.

    It is played on `board`, else on the rules' own board, else on the folder's. Raises if the
    folder knows none or several.
    """
    if isinstance(players, str):
        raise TypeError("players must be a list of names")
    file = os.fspath(path)
    check_creatable(file)
    loaded = _on_a_board(rules, board, folder_of(file))
    seated = deal_colours([parse_seat(text) for text in players], loaded.board)
    setup = start_game(loaded, seated, first)
    return create_log(file, [header_for(setup, parse_date(date))])


def _on_a_board(rules: FilePath | Rules, board: FilePath | Rules | None, folder: str) -> Rules:
    loaded = load_rules(rules)
    if isinstance(board, Rules):
        return loader.on_board_of(board, loaded)
    if board is None and isinstance(rules, Rules) and has_own_board(rules):
        return rules
    answers = SetupAnswers(
        rulesets=() if isinstance(rules, Rules) else (os.fspath(rules),),
        board=None if board is None else os.fspath(board),
    )
    return loader.on_board_of(SetupBuilder(answers).in_folder(folder).rules, loaded)


def roll(
    log: FilePath | Game, *pips: int, player: str | None = None, paw: str | None = None
) -> Game:
    """Writes all of the rolls or none, and gives the game once they are on the disk. Given a
    `Game`, it refuses if the log has changed since, so that no roll is written twice."""
    if not pips or any(type(each) is not int for each in pips):
        raise TypeError("pips must be one or more whole numbers")
    if len(pips) > 1 and (player or paw):
        raise ValueError("player and paw go with a single roll")
    return _write(log, Roll(pips, player=player, paw=paw))


def undo(log: FilePath | Game, *, to: int | None = None) -> Game:
    """Takes back the latest act, or all after roll `to`. It writes as `roll` does."""
    return _write(log, Undo(to=to))


def dispute(
    source: Source,
    *,
    roll: int | None = None,
    pips: int | None = None,
    player: str | None = None,
    front: int | None = None,
    pieces: int | None = None,
    winner: str | None = None,
    dogs: Mapping[str, tuple[int | None, int | None]] | None = None,
) -> Json:
    """Returns what `gravhund dispute --json` prints.

    `dogs` has `(front, pieces)` by player.
    """
    game = replay(source)
    seen = [
        *((name, Seen(*dog)) for name, dog in (dogs or {}).items()),
        (player, Seen(front, pieces)),
    ]
    return dispute_json(disputing.dispute(game, roll, pips, Claim.of(game.names, seen, winner)))


def ask(source: Source, question: str, *, player: str | None = None, lang: str = "da") -> Json:
    """Returns what `gravhund ask --json` prints. `player` is who is asking."""
    game = replay(source)
    voice = _voice(lang, game)
    asker = player_colour(player, game.names) if player else None
    return answer_json(voice, answer(game, read_question(question, game, lang), asker))


def chances(source: Source, *, seed: int = 0) -> Json:
    """Returns what `gravhund odds --json` prints."""
    from gravhund_cli.odds.chances import odds  # numpy is slow to load
    from gravhund_cli.render.json import odds_json

    game = replay(source)
    return odds_json(game, odds(game, seed))


def simulate(
    rules: FilePath | Rules = STANDARD,
    *,
    players: int | None = None,
    games: int | None = None,
    head_starts: Mapping[int, int] | None = None,
    start_pieces: Mapping[int, int] | None = None,
    seed: int = 0,
) -> Json:
    """Returns what `gravhund simulate --json` prints. It starts no other process.

    `head_starts` and `start_pieces` are by seat, from 1.
    """
    from gravhund_cli.odds import simulate as simulating  # numpy is slow to load

    if players is not None and players < MIN_PLAYERS:
        raise ValueError(f"players must be at least {MIN_PLAYERS}, not {players}")
    if games is not None and games < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    loaded = load_rules(rules)
    fields, pieces = (
        tuple((str(seat), n) for seat, n in (by_seat or {}).items())
        for by_seat in (head_starts, start_pieces)
    )
    seats = with_handicaps(simulating.seats_for(loaded, players), loaded, fields, pieces)
    return simulation_json(simulating.simulate(loaded, seats, games, seed))


def standings(
    *paths: FilePath,
    since: Date | str | None = None,
    until: Date | str | None = None,
    lang: str = "da",
    without: str | Sequence[str] = (),
) -> Json:
    """Returns what `gravhund standings --json` prints. It starts no other process."""
    from gravhund_cli.render.season_json import standings_json
    from gravhund_cli.season.counted_games import Period, read_season
    from gravhund_cli.season.standings import standings_of

    season = read_season(
        [os.fspath(path) for path in paths], Period.of(since, until), in_process=True
    )
    guests = [without] if isinstance(without, str) else without
    return standings_json(_voice(lang, None), standings_of(season, without=guests, in_process=True))


def _write(log: FilePath | Game, action: Action) -> Game:
    if isinstance(log, Game):
        return Store().write(log, action).after
    return write(os.fspath(log), action).after


def _voice(lang: str, game: Game | None) -> Voice:
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {LANGUAGES}, not {lang!r}")
    return Voice(lang).about(game.log.file, game) if game else Voice(lang)
