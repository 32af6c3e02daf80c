"""The folder that is served. Nothing outside it can be named."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection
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
from gravhund_cli.recording.store import Store
from gravhund_cli.render.html.replay_page import damage_page, game_page
from gravhund_cli.render.html.standings_page import standings_page
from gravhund_cli.season.counted_games import Period, read_season
from gravhund_cli.season.dice import dice_of
from gravhund_cli.season.standings import standings_of
from gravhund_cli.table.dialogue import Shown
from gravhund_cli.text.voice import Voice
from gravhund_cli.web.forms import INTENTS, Form, setup_from
from gravhund_cli.web.front_page import front_page
from gravhund_cli.web.live_game import LiveGame, OpenQuestions, Snapshot, state_token
from gravhund_cli.web.server import guard
from gravhund_cli.web.table_page import WEB_TEMPLATES, remedies, table_view


class Folder:
    def __init__(self, path: str) -> None:
        self.root = Path(path).resolve()

    def path_of(self, name: str) -> str | None:
        """Of the log with that name in a link, if there is one."""
        with suppress(OSError, ValueError, RuntimeError):
            # Checked before the disk is touched: on Windows a name can point at another machine.
            if Path(name).anchor or ".." in Path(name).parts:
                return None
            path = (self.root / name).resolve()
            if path.is_relative_to(self.root) and is_log_name(path.name) and path.is_file():
                return str(path)
        return None

    def name_of(self, path: str) -> str:
        return Path(path).relative_to(self.root).as_posix()

    def logs(self) -> list[str]:
        """Their paths, the latest written first."""
        paths = logs_in(str(self.root), subfolders=True)
        return latest_first([p for p in paths if p.isprintable() and not os.path.islink(p)])


_NEW_NAME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(-[0-9]{1,6})?\.jsonl")


def make_app(folder: Folder, questions: Path, lang: str, key: str, hosts: Collection[str]) -> Flask:
    app, site = Flask(__name__, static_folder=None), _Site(folder, OpenQuestions(questions), lang)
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
    def __init__(self, folder: Folder, questions: OpenQuestions, lang: str) -> None:
        self._folder, self._questions = folder, questions
        self._voice = Voice(lang, remedies="none", codes=False)
        self._sittings: dict[str, LiveGame] = {}
        self._store = Store(spoken_for=self._sittings)
        self._starting = Lock()
        self._begun: defaultdict[str, list[str]] = defaultdict(list)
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
        )

    def start(self) -> Answer:
        """The form names the new log, so that a second tap on it makes no second game."""
        form = Form(request.form)
        if not _NEW_NAME.fullmatch(name := form.text("file")):
            abort(400)
        like = self._path(form.text("like")) if form.text("board") == "same" else None
        try:
            with self._starting:
                path = self._begin(name, setup_from(form, like))
        except GravhundError as error:
            return self.front(self._voice.tell(error.message)), 422
        return redirect(url_for("table", name=self._folder.name_of(path)), 303)

    def _begin(self, name: str, setup: Setup) -> str:
        path = str(self._folder.root / name)
        for earlier in (*self._begun[name], path):
            with suppress(GravhundError):
                if (there := read_game(earlier)).turn and there.log.header.setup == setup:
                    return earlier
        if self._store.has(path) or path in self._sittings:
            path = self._store.free_name(beside=path)
        self._store.create(path, setup)
        self._begun[name].append(path)
        return path

    def standings(self) -> Answer:
        season = read_season(self._folder.logs(), Period(), in_process=True)
        table = standings_of(season, in_process=True)
        return standings_page(self._voice, table, dice_of(season), home=url_for("front"))

    def replay(self, name: str) -> Answer:
        log, voice = read_log(self._path(name)), Voice(self._voice.lang)
        if not log.events:
            return damage_page(voice, log, home=url_for("front"))
        game = replay_what_is_left(log)
        return game_page(voice, game, odds(game) if game.status else None, home=url_for("front"))

    def table(self, name: str) -> Answer:
        sitting = self._sitting(name)
        with sitting.lock:
            view = self._view(name, sitting.look(), is_first=True)
        live = url_for("follow", name=name)
        return WEB_TEMPLATES.page(
            self._voice, "table", ["board", "forms"], is_live=True, name=name, view=view, live=live
        )

    def follow(self, name: str) -> Answer:
        sitting = self._sitting(name)
        with sitting.lock:
            moment = sitting.look()
            is_current = request.args.get("version") == moment.version
            return ("", 204) if is_current else self._view(name, moment)

    def tap(self, name: str) -> Answer:
        sitting, form = self._sitting(name), Form(request.form)
        with sitting.lock:
            if moment := sitting.tap(form.text("seen"), partial(_carry_out, form)):
                return self._view(name, moment)
            return self._view(name, sitting.look(), is_stale=True), 409

    def refuse(self, error: HTTPException | GravhundError) -> Answer:
        if isinstance(error, GravhundError):
            is_damage = isinstance(error, DamagedLog)
            message, code = Message("web.refused.damaged") if is_damage else error.message, 422
        else:
            code = error.code or 500
            message = Message(f"web.refused.{code if code in (403, 404, 413) else 'other'}")
        home = None if code == 403 else url_for("front")
        return WEB_TEMPLATES.page(
            self._voice, "refusal", said=self._voice.tell(message), home=home
        ), code

    def _path(self, name: str) -> str:
        return self._folder.path_of(name) or abort(404)

    def _sitting(self, name: str) -> LiveGame:
        path = str(self._folder.root / name)
        if path in self._sittings and not self._store.has(path):  # its table can write it again
            return self._sittings[path]
        path = self._path(name)
        return self._sittings.setdefault(path, LiveGame(path, self._store, self._questions))

    def _view(
        self, name: str, moment: Snapshot, *, is_first: bool = False, is_stale: bool = False
    ) -> str:
        following = moment.rematch and self._folder.name_of(moment.rematch)
        is_there = following and self._folder.path_of(following)
        rematch = url_for("table", name=following) if is_there else ""
        return table_view(
            self._voice.about(name, moment.game),
            moment.table,
            moment.shown,
            seen=state_token(moment),
            version=moment.version,
            is_stale=is_stale,
            rematch=rematch,
            go_to="" if is_first else rematch,
            home=url_for("front"),
            replay=url_for("replay", name=name),
        )


def _carry_out(form: Form, moment: Snapshot) -> list[Shown]:
    table, wanted = moment.table, form.text("do")
    try:
        if table.question:
            if wanted not in ("answer", "undo"):
                abort(400)
            return table.answer(form.text("answer")) if wanted == "answer" else table.go_back()
        if wanted == "remedy":
            offered = {repr(remedy): remedy for remedy in remedies(moment.game, moment.shown)}
            return table.do(offered.get(form.text("remedy")) or abort(400))
        return table.do((INTENTS.get(wanted) or abort(400))(form))
    except GravhundError as error:
        return [error.message]
