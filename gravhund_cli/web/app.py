"""The Flask app: its routes, and the folder of logs that it serves."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock

from flask import Flask, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue as Answer
from werkzeug.exceptions import HTTPException

from gravhund_cli.base.errors import DamagedLog, GravhundError
from gravhund_cli.base.messages import Message
from gravhund_cli.engine.setup import Setup
from gravhund_cli.game.replay import read_game, replay_what_is_left
from gravhund_cli.log.finder import is_log_name, latest_first, logs_in
from gravhund_cli.log.reader import read_log
from gravhund_cli.odds.chances import odds
from gravhund_cli.render.html.replay_page import damage_page, game_page
from gravhund_cli.render.html.standings_page import standings_page
from gravhund_cli.season.counted_games import Period, read_season
from gravhund_cli.season.dice import dice_of
from gravhund_cli.season.standings import standings_of
from gravhund_cli.table.dialogue import Shown
from gravhund_cli.text.voice import Voice
from gravhund_cli.web.actions import ACTIONS
from gravhund_cli.web.forms import Form, setup_from
from gravhund_cli.web.front_page import front_page
from gravhund_cli.web.live_game import LiveGame, LiveGames, OpenQuestions, Snapshot, state_token
from gravhund_cli.web.server import LOOPBACK, guard
from gravhund_cli.web.table_page import PARTS, WEB_TEMPLATES, remedies, table_view

_NEW_NAME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(-[0-9]{1,6})?\.jsonl")


class Folder:
    """The folder that is served. Nothing outside it can be named."""

    def __init__(self, path: str) -> None:
        self.root = Path(path).resolve()

    def path_of(self, name: str) -> str | None:
        """Returns the path of the log that a link names, or None if the folder has no such log."""
        with suppress(OSError, ValueError, RuntimeError):
            # Checked before the disk is touched: on Windows a name can point at another machine.
            if Path(name).anchor or ".." in Path(name).parts:
                return None
            path = (self.root / name).resolve()
            if path.is_relative_to(self.root) and is_log_name(path.name) and path.is_file():
                return str(path)
        return None

    def name_of(self, path: str) -> str:
        """Returns the name by which links refer to the log at `path`."""
        return Path(path).relative_to(self.root).as_posix()

    def logs(self) -> list[str]:
        """Returns the paths of the logs, those in subfolders too, the latest written first."""
        paths = logs_in(str(self.root), subfolders=True)
        return latest_first([p for p in paths if p.isprintable() and not os.path.islink(p)])


def make_app(
    folder: Folder,
    questions: Path,
    lang: str,
    key: str,
    hosts: Collection[str],
    for_phones: Sequence[str] = (),
) -> Flask:
    """Returns the app that serves the folder to requests with the `key` and one of the `hosts`.

    `questions` is the folder in which open questions are saved, and `for_phones` are the addresses
    to show as QR codes.
    """
    app = Flask(__name__, static_folder=None)
    site = _Site(folder, OpenQuestions(questions), lang, for_phones)
    guard(app, key, hosts)
    routes: list[tuple[str, str, Callable[..., Answer]]] = [
        ("GET", "/", site.front),
        ("POST", "/", site.start),
        ("GET", "/standings", site.standings),
        ("GET", "/replay/<path:name>", site.replay),
        ("GET", "/table/<path:name>", site.table),
        ("GET", "/live/<path:name>", site.follow),
        ("POST", "/live/<path:name>", site.tap),
    ]
    for method, rule, view in routes:
        app.add_url_rule(rule, view_func=view, methods=[method])
    app.register_error_handler(HTTPException, site.refuse)
    app.register_error_handler(GravhundError, site.refuse)
    return app


class _Site:
    """The views behind the routes, and the games that they have open."""

    def __init__(
        self, folder: Folder, questions: OpenQuestions, lang: str, for_phones: Sequence[str]
    ) -> None:
        self._for_phones = for_phones
        self._folder = folder
        self._voice = Voice(lang, remedies="none", codes=False)
        self._live_games = LiveGames(questions)
        self._store = self._live_games.store
        self._start_lock = Lock()
        self._created_logs: defaultdict[str, list[str]] = defaultdict(list)
        """The logs that forms have made, by the name that they asked for."""

    def front(self, problem: str = "") -> str:
        new_name = self._store.free_name(beside=str(self._folder.root / "-"))
        return front_page(
            self._voice,
            self._folder.logs(),
            max(request.args.get("skip", 0, int), 0),
            name_of=self._folder.name_of,
            url_for=url_for,
            new_name=Path(new_name).name,
            typed=request.form,
            problem=problem,
            for_phones=self._for_phones if request.remote_addr == LOOPBACK else (),
        )

    def start(self) -> Answer:
        """Starts the game that the new-game form describes, and redirects to its table.

        The form names the new log, so that a second tap on it makes no second game.
        """
        form = Form(request.form)
        name = form.text("file")
        if not _NEW_NAME.fullmatch(name):
            abort(400)
        like = self._path(form.text("like")) if form.text("board") == "same" else None
        try:
            with self._start_lock:
                path = self._find_or_create(name, setup_from(form, like))
        except GravhundError as error:
            return self.front(self._voice.tell(error.message)), 422
        return redirect(url_for("table", name=self._folder.name_of(path)), 303)

    def _find_or_create(self, name: str, setup: Setup) -> str:
        """Returns the path of an unfinished game that this same form has made, or of a new one."""
        path = str(self._folder.root / name)
        for earlier in (*self._created_logs[name], path):
            with suppress(GravhundError):
                game = read_game(earlier)
                if game.turn and game.log.header.setup == setup:
                    return earlier
        if self._store.has(path) or path in self._live_games:
            path = self._store.free_name(beside=path)
        self._store.create(path, setup)
        self._created_logs[name].append(path)
        return path

    def standings(self) -> Answer:
        season = read_season(self._folder.logs(), Period(), in_process=True)
        table = standings_of(season, in_process=True)
        return standings_page(self._voice, table, dice_of(season), home=url_for("front"))

    def replay(self, name: str) -> Answer:
        log = read_log(self._path(name))
        voice = Voice(self._voice.lang)
        if not log.events:
            return damage_page(voice, log, home=url_for("front"))
        game = replay_what_is_left(log)
        return game_page(voice, game, odds(game) if game.status else None, home=url_for("front"))

    def table(self, name: str) -> Answer:
        live_game = self._live_game(name)
        with live_game.lock:
            view = self._view(name, live_game.refresh(), is_first=True)
        live = url_for("follow", name=name)
        return WEB_TEMPLATES.page(
            self._voice, "table", PARTS, is_live=True, name=name, view=view, live=live
        )

    def follow(self, name: str) -> Answer:
        """Answers a screen's poll with the current view, or with 204 if it has that already."""
        live_game = self._live_game(name)
        with live_game.lock:
            snapshot = live_game.refresh()
            is_current = request.args.get("version") == snapshot.version
            return ("", 204) if is_current else self._view(name, snapshot)

    def tap(self, name: str) -> Answer:
        """Carries out a tap and returns the new view. A tap on an outdated screen gets 409."""
        live_game = self._live_game(name)
        form = Form(request.form)
        with live_game.lock:
            if snapshot := live_game.tap(form.text("seen"), partial(_carry_out, form)):
                return self._view(name, snapshot)
            return self._view(name, live_game.refresh(), is_stale=True), 409

    def refuse(self, error: HTTPException | GravhundError) -> Answer:
        """Returns the page that explains an error, with its status code."""
        if isinstance(error, GravhundError):
            is_damage = isinstance(error, DamagedLog)
            message = Message("serve.refused.damaged") if is_damage else error.message
            code = 422
        else:
            code = error.code or 500
            message = Message(f"serve.refused.{code if code in (403, 404, 413) else 'other'}")
        home = None if code == 403 else url_for("front")
        return WEB_TEMPLATES.page(
            self._voice, "refusal", said=self._voice.tell(message), home=home
        ), code

    def _path(self, name: str) -> str:
        return self._folder.path_of(name) or abort(404)

    def _live_game(self, name: str) -> LiveGame:
        path = str(self._folder.root / name)
        if path in self._live_games and not self._store.has(path):  # its table can write it again
            return self._live_games.open(path)
        return self._live_games.open(self._path(name))

    def _view(
        self, name: str, snapshot: Snapshot, *, is_first: bool = False, is_stale: bool = False
    ) -> str:
        """Returns the HTML of a snapshot.

        It sends the screen on to any rematch, unless the page is just being opened (`is_first`).
        """
        rematch = ""
        if snapshot.rematch:
            rematch_name = self._folder.name_of(snapshot.rematch)
            if self._folder.path_of(rematch_name):
                rematch = url_for("table", name=rematch_name)
        return table_view(
            self._voice.about(name, snapshot.game),
            snapshot.table,
            snapshot.shown,
            seen=state_token(snapshot),
            version=snapshot.version,
            is_stale=is_stale,
            rematch=rematch,
            go_to="" if is_first else rematch,
            home=url_for("front"),
            replay=url_for("replay", name=name),
        )


def _carry_out(form: Form, snapshot: Snapshot) -> list[Shown]:
    """Hands the table the form's answer, remedy or action, and returns what to show."""
    table = snapshot.table
    wanted = form.text("do")
    try:
        if table.question:
            if wanted not in ("answer", "undo"):
                abort(400)
            return table.answer(form.text("answer")) if wanted == "answer" else table.go_back()
        if wanted == "remedy":
            offered = {repr(remedy): remedy for remedy in remedies(snapshot.game, snapshot.shown)}
            return table.do(offered.get(form.text("remedy")) or abort(400))
        if wanted not in ACTIONS:
            abort(400)
        return table.do(ACTIONS[wanted].read(form))
    except GravhundError as error:
        return [error.message]
