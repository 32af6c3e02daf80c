"""The Flask app: its routes, and the views behind them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from secrets import token_hex

from flask import Flask, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue as Answer
from werkzeug.exceptions import HTTPException

from gravhund_cli.base.errors import DamagedLog, GravhundError
from gravhund_cli.base.messages import Message
from gravhund_cli.game.replay import replay_what_is_left
from gravhund_cli.log.reader import read_log
from gravhund_cli.odds.chances import odds
from gravhund_cli.render.blank_sheet import empty_page
from gravhund_cli.render.html.replay_page import damage_page, game_page
from gravhund_cli.render.html.standings_page import Links, standings_page
from gravhund_cli.season import two_players
from gravhund_cli.season.counted_games import Period
from gravhund_cli.table.dialogue import Shown
from gravhund_cli.text.voice import Voice
from gravhund_cli.versions import bins
from gravhund_cli.web.actions import ACTIONS
from gravhund_cli.web.addresses import LOOPBACK
from gravhund_cli.web.bin_page import bin_page
from gravhund_cli.web.folder import Folder
from gravhund_cli.web.forms import Form
from gravhund_cli.web.front_page import front_page, terms_in_words
from gravhund_cli.web.kept_standings import KeptStandings
from gravhund_cli.web.live_game import LiveGame, LiveGames, OpenQuestions, Snapshot, state_token
from gravhund_cli.web.new_games import NewGames
from gravhund_cli.web.server import guard
from gravhund_cli.web.table_page import PARTS, WEB_TEMPLATES, remedies, table_view
from gravhund_cli.web.versions_page import versions_page


def make_app(
    folder: Folder,
    questions: Path,
    lang: str,
    key: str,
    hosts: Collection[str],
    for_phones: Sequence[str] = (),
) -> Flask:
    """Returns the app that serves the folder to requests with the `key` and one of the `hosts`.

    `questions` is the folder in which open questions are saved, and `for_phones` are the pictures
    of the QR codes that let a phone in.
    """
    app = Flask(__name__, static_folder=None)
    site = _Site(folder, OpenQuestions(questions), lang, for_phones)
    guard(app, key, hosts)
    routes: list[tuple[str, str, Callable[..., Answer]]] = [
        ("GET", "/", site.front),
        ("POST", "/", site.start),
        ("GET", "/preview", site.preview),
        ("GET", "/standings", site.standings),
        ("POST", "/standings", site.tell_apart),
        ("GET", "/bin", site.bin),
        ("POST", "/bin", site.restore),
        ("POST", "/discard/<path:name>", site.discard),
        ("GET", "/sheet", site.sheet),
        ("GET", "/versions/<path:name>", site.versions),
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
        self._standings = KeptStandings(folder)
        self._new_games = NewGames(folder, self._store)

    def front(self, problem: str = "") -> str:
        return front_page(
            self._voice,
            self._folder.contents(),
            request.args.get("skip", 0, int),
            name_of=self._folder.name_of,
            url_for=url_for,
            form_id=request.form.get("form_id") or token_hex(8),
            typed=request.form,
            terms_of=self._terms_of,
            problem=problem,
            has_a_bin=bool(self._folder.discarded()),
            for_phones=self._for_phones if request.remote_addr == LOOPBACK else (),
        )

    def start(self) -> Answer:
        """Starts the game that the new-game form describes, and redirects to its table."""
        try:
            path = self._new_games.start(request.form)
        except GravhundError as error:
            is_damage = isinstance(error, DamagedLog)
            problem = Message("front.board_is_gone") if is_damage else error.message
            return self.front(self._voice.tell(problem)), 422
        return redirect(self._link("table", path), 303)

    def preview(self) -> Answer:
        """Tells a form that is being filled in which rules and handicaps it would give."""
        return self._terms_of(request.args), {"Content-Type": "text/plain; charset=utf-8"}

    def _terms_of(self, values: Mapping[str, str]) -> str:
        try:
            return terms_in_words(self._voice, self._new_games.setup_for(values))
        except GravhundError:
            return ""  # it is not filled in yet

    def standings(self) -> Answer:
        period = Period.of(request.args.get("since") or None, request.args.get("until") or None)
        contents = self._folder.contents()
        table, dice = self._standings.of(contents, period)
        months = {game.date[:7] for game in contents.games.values() if game.date}
        by_month = {
            month: url_for("standings", **Period.of_month(month)._asdict())
            for month in sorted(months, reverse=True)
        }
        home, sheet, here, the_bin = map(url_for, ("front", "sheet", "standings", "bin"))
        links = Links(home, sheet, self._link, here, the_bin, by_month)
        return standings_page(self._voice, table, dice, links)

    def tell_apart(self) -> Answer:
        """Notes that the two names in the form are two players', and shows the standings."""
        names = request.form.getlist("name")
        known = {n for game in self._folder.contents().games.values() for n in game.summary.names}
        if len(names) != 2 or not known.issuperset(names):
            abort(400)
        two_players.tell_apart(str(self._folder.root), *names)
        return redirect(url_for("standings"), 303)

    def bin(self) -> Answer:
        return bin_page(self._voice, self._folder, url_for=url_for)

    def discard(self, name: str) -> Answer:
        """Moves a log to the bin and shows that, or the list if another version is to be kept."""
        keeping = request.form.get("keeping")
        if path := self._folder.path_of(name):  # a form may be sent twice
            bins.discard(path, keeping=self._path(keeping) if keeping else None)
        return redirect(url_for("front" if keeping else "bin"), 303)

    def restore(self) -> Answer:
        for game in self._folder.discarded():
            if self._folder.name_of(str(game.place)) == request.form.get("place"):
                bins.restore(game)
        return redirect(url_for("front"), 303)

    def sheet(self) -> Answer:
        return empty_page(self._voice, home=url_for("front"))

    def versions(self, name: str) -> Answer:
        contents = self._folder.contents()
        paths = self._path(name), self._path(request.args.get("other", ""))
        if not all(path in contents.games for path in paths):
            abort(404)
        return versions_page(
            self._voice, contents, paths, name_of=self._folder.name_of, url_for=url_for
        )

    def replay(self, name: str) -> Answer:
        log = read_log(self._path(name))
        voice = Voice(self._voice.lang)
        if not log.events:
            return damage_page(voice, log, home=url_for("front"))
        game = replay_what_is_left(log)
        home = None if "to_send" in request.args else url_for("front")
        return game_page(voice, game, odds(game) if game.status else None, home)

    def table(self, name: str) -> Answer:
        """Returns a game's table. A copy has none, since play in it would make a rival result."""
        if path := self._folder.path_of(name):
            contents = self._folder.contents()
            if path not in contents.games:  # it is in a bin, or among a sync client's old versions
                abort(404)
            if duplicate := contents.duplicates.get(path):
                return redirect(self._link("versions", path, duplicate.other))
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

    def _link(self, page: str, path: str, other: str | None = None) -> str:
        """Returns the address of a page about the log at `path`, and perhaps one to compare."""
        name_of = self._folder.name_of
        return url_for(page, name=name_of(path), other=name_of(other) if other else None)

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
            discard=url_for("discard", name=name),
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
