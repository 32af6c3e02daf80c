"""What commands share: common options, errors as exit codes, opening games, and saving pages."""

import os
from collections.abc import Callable
from functools import partial

import click

from gravhund_cli.base import windows
from gravhund_cli.base.errors import GravhundError, Refusal, WrongUsage
from gravhund_cli.base.files import files_saved, read_file, replace_file
from gravhund_cli.base.limits import MAX_NUMBER
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.main import chosen_language, language_option
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import read_game, replay_what_is_left
from gravhund_cli.log.finder import latest_first, logs_in
from gravhund_cli.log.reader import looks_like_log, read_log

Function = Callable[..., None]

_ENOUGH_TO_TELL = 64 * 1024
FILE = click.Path(readable=False)  # for completion alone: we word what is wrong with a file
COUNT = click.IntRange(0, MAX_NUMBER)

log_argument = click.argument("log", type=FILE)
optional_log_argument = click.argument("log", type=FILE, required=False)
paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=FILE)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
set_option = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Change one key or reading."
)
board_option = click.option(
    "--board",
    metavar="RULES",
    help="Take the board and spans from this ruleset or log. standard is our example.",
)


class Command(click.Command):
    """A command that passes its function a console first, and turns errors into exit codes."""

    writes = False
    allow_extra_args = True  # so that we can refuse them in the user's language

    def invoke(self, ctx: click.Context) -> None:
        console = Console(chosen_language(ctx))
        went_well = False
        with files_saved() as saved:
            try:
                self._call(ctx, console)
                went_well = not console.output_lost
            except GravhundError as error:
                console.aside([console.voice.tell(error.message)])
                ctx.exit(error.exit_code)
            except MemoryError:
                console.warn("files.saved.out_of_memory" if saved else "files.out_of_memory")
                ctx.exit(WrongUsage.exit_code)
            finally:
                if saved and not went_well:
                    key = "files.saved.several" if len(saved) > 1 else "files.saved.one"
                    console.warn(key, file=saved[-1], n=len(saved))
        # After a write, 3 would claim that nothing was written, and invite a second try.
        is_lost = console.output_lost and not (self.writes or saved)
        ctx.exit(Refusal.exit_code if is_lost else console.exit_code)

    def _call(self, ctx: click.Context, console: Console) -> None:
        assert self.callback
        if ctx.args:
            raise WrongUsage("arguments.too_many", words=ctx.args[:5])
        if windows.IS_WINDOWS:
            for parameter in self.params:
                name = parameter.name or ""
                is_a_path = parameter.type is FILE or parameter.metavar == "RULES"
                if is_a_path and (typed := ctx.params.get(name)):
                    ctx.params[name] = _expand_paths(typed)
        if isinstance(log := ctx.params.get("log"), str) and log:
            console.voice = console.voice.about(log)
        ctx.invoke(self.callback, console, **ctx.params)


def _expand_paths(typed: str | tuple[str, ...]) -> str | tuple[str, ...]:
    """Expands paths as Windows' shells do not."""
    if isinstance(typed, str):
        return expand_path(typed)
    return tuple(path for each in typed for path in windows.expand_path(each))


def expand_path(typed: str) -> str:
    """Expands a path as Windows' shells do not, and refuses a pattern that fits several."""
    path, *more = windows.expand_path(typed)
    if more:
        raise WrongUsage("arguments.too_many", words=more[:5])
    return path


def command(name: str, *examples: str, writes: bool = False) -> Callable[[Function], Command]:
    """Returns a decorator that makes a `Command`, with `--lang` and the examples in its help."""

    def decorate(function: Function) -> Command:
        lines = "\n".join(f"  gravhund {example}" for example in examples)
        heading = "Examples" if len(examples) > 1 else "Example"
        made = click.command(name, cls=Command, epilog=f"\b\n{heading}:\n{lines}")(function)
        made.params.append(language_option())
        made.writes = writes
        return made

    return decorate


def log_or_latest(console: Console, log: str | None, *, with_rolls: bool = False) -> str:
    """Returns the log that was named, or else the current folder's latest, which it names.

    `with_rolls` prefers one in which somebody has rolled.
    """
    if log is not None:
        return log
    logs = latest_first(logs_in("."))
    if not logs:
        raise WrongUsage("files.no_latest")
    latest = next((file for file in logs if not (with_rolls and _is_unplayed(file))), logs[0])
    console.warn("files.latest", file=latest)
    console.voice = console.voice.about(latest)
    return latest


def _is_unplayed(file: str) -> bool:
    try:
        return not read_game(file).standing_rolls
    except GravhundError:
        return False  # the command will say what is wrong with it


def open_game(console: Console, path: str) -> Game:
    """Returns as much of the game as the log can vouch for."""
    return console.attend_to(replay_what_is_left(read_log(path)))


def open_whole_game(console: Console, path: str) -> Game:
    """Returns the game, or refuses a damaged log: for questions that a part cannot answer."""
    return console.attend_to(read_game(path))


def check_replaceable(
    output: str, suffix: str, is_of_its_kind: Callable[[bytes], bool], *sources: str
) -> None:
    """Refuses an output that is a log, one of the sources, or a file of another kind.

    `is_of_its_kind` is given the start of a file that is there already.
    """
    is_there = output != "-" and os.path.exists(output)
    start = read_file(output, _ENOUGH_TO_TELL) if is_there and os.path.isfile(output) else None
    is_a_source = is_there and any(
        os.path.isfile(s) and os.path.samefile(output, s) for s in sources
    )
    if output.lower().endswith(".jsonl") or is_a_source or looks_like_log(start or b""):
        raise Refusal("files.not_over_a_log", file=output, suffix=suffix)
    if is_there and (start is None or (start and not is_of_its_kind(start))):
        raise Refusal("files.exists", file=output)


def check_page_name(output: str, kind: str, *sources: str) -> None:
    """Refuses to let a page replace anything but an empty file, or our own page of that kind."""
    from gravhund_cli.render.html.page import is_page_of_kind  # its library is slow to load

    check_replaceable(output, ".html", partial(is_page_of_kind, kind), *sources)


def save_page(console: Console, output: str, page: str, *, aside: bool = False) -> None:
    """Writes the page and says so, or prints it if `output` is `-`."""
    if output == "-":
        console.binary(page.encode())
        return
    replace_file(output, page.encode())
    tell = console.warn if aside else console.say
    tell("page.written", file=output)
    if not output.lower().endswith((".html", ".htm")):
        console.warn("page.is_html", file=output)
