"""`rules` and `schema`: list, show, compare, explain and make rulesets, and print a schema."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from gravhund_cli.base.errors import WrongUsage
from gravhund_cli.base.files import SCHEMAS, create_file
from gravhund_cli.base.remedies import Run
from gravhund_cli.base.words import find_word, tidy
from gravhund_cli.clauses.rules import house_rules
from gravhund_cli.cli.common import FILE, command, json_option
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.main import Group, language_option
from gravhund_cli.engine.rules import Rules
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import (
    Disagreement,
    learned_rules,
    load_as_learned,
    pool_boards,
)
from gravhund_cli.game.replay import read_game
from gravhund_cli.log.events import Adopted
from gravhund_cli.render.ruleset_file import disagreement_in_words, ruleset_file
from gravhund_cli.render.terminal_board import draw_lanes, legend
from gravhund_cli.rulesets.loader import STANDARD, check_fits, is_log, load_rules, shipped_rulesets
from gravhund_cli.text import rulebook
from gravhund_cli.text.confirmations import idle_rule_warnings
from gravhund_cli.text.events import rulings
from gravhund_cli.text.narration import brief_line

MOST_RELATED = 3


@command("list", "rules list")
def list_(console: Console) -> None:
    """Show the rulesets that ship."""
    for name in shipped_rulesets():
        differences = house_rules(load_rules(name))
        key = "rulebook.listed" if differences else "rulebook.listed_standard"
        console.say(key, name=name, rules=differences)
    console.say("rulebook.all_on_example_board")


@command("show", "rules show hurtig")
@click.argument("reference", metavar="RULES")
@json_option
def show(console: Console, reference: str, as_json: bool) -> None:
    """Check a ruleset and show it whole.

    RULES is a shipped name, a ruleset file or a log, with the house rules that it adopted and the
    board that it learned. The JSON is in the form of a log's header.
    """
    ruleset = load_as_learned(reference)
    if as_json:
        console.json(ruleset.to_json())
    else:
        _show_in_words(console, reference, ruleset)
    console.aside(idle_rule_warnings(console.voice, ruleset))


def _show_in_words(console: Console, reference: str, ruleset: Rules) -> None:
    console.prose(rulebook.ruleset_lines(console.voice, ruleset))
    console.verbatim(draw_lanes(console.voice, ruleset, console.paint))
    console.prose(legend(console.voice, ruleset, with_dogs=False))
    if is_log(reference):
        game = read_game(reference)
        console.prose(rulings(console.voice, game))
        adoptions = [step for step in game.steps if isinstance(step.event, Adopted)]
        console.prose(brief_line(console.voice, game, step) for step in adoptions)


@command("diff", "rules diff standard hurtig")
@click.argument("one", metavar="A", type=FILE)
@click.argument("other", metavar="B", type=FILE)
def diff(console: Console, one: str, other: str) -> None:
    """Show how two rulesets, or logs, differ."""
    rulesets = load_as_learned(one), load_as_learned(other)
    console.prose(rulebook.difference_lines(console.voice, *rulesets))


@command("explain", "rules explain kødben", "rules explain hvem begynder")
@click.argument("question", metavar="[WORDS]...", nargs=-1)
@click.option("--rules", "references", multiple=True, metavar="RULES", help="As under these rules.")
@json_option
def explain(
    console: Console, question: Sequence[str], references: Sequence[str], as_json: bool
) -> None:
    """Look up a rule by its id or in plain words.

    With no words, it shows every rule and open question.
    """
    voice = console.voice
    ruleset = load_as_learned(*references)
    games = [read_game(reference) for reference in references if is_log(reference)]
    agreed = {key: ruling for game in games for key, ruling in game.history.rulings.items()}
    for key, ruling in agreed.items():
        ruleset = ruleset.with_answer(key, ruling.answer)
    found = rulebook.find_topics(" ".join(question), voice.lang) if question else rulebook.TOPICS
    if as_json:
        console.json({"answered": bool(found), "matches": list(found)})
    elif not question:
        for topic in found:
            console.prose([*rulebook.explanation(voice, topic, ruleset, agreed), ""])
    elif not found:
        note = Run("note", "--help")
        raise WrongUsage("rulebook.nothing_found", note=note, explain=Run("rules explain"))
    else:
        console.prose(rulebook.explanation(voice, found[0], ruleset, agreed))
        if related := found[1 : 1 + MOST_RELATED]:
            titles = [rulebook.heading(topic) for topic in related]
            console.say("rulebook.see_also", titles=titles)


@command(
    "new",
    "rules new vores.yaml --from-log spil.jsonl",
    "rules new til-bo.yaml --extends vores.yaml --whole",
    writes=True,
)
@click.argument("file", type=FILE)
@click.argument("more_logs", metavar="", nargs=-1, type=FILE)
@click.option(
    "--extends",
    multiple=True,
    metavar="RULES",
    help="Default: standard. Its house rules win over a log's.",
)
@click.option(
    "--whole",
    is_flag=True,
    help="Copy all that it extends, be it several, so that the file works anywhere.",
)
@click.option(
    "--from-log",
    "logs",
    multiple=True,
    type=FILE,
    metavar="LOG...",
    help="Fill in the board that these games learned, and the first one's house rules.",
)
def new(
    console: Console,
    file: str,
    more_logs: Sequence[str],
    extends: Sequence[str],
    whole: bool,
    logs: Sequence[str],
) -> None:
    """Make a commented ruleset file to edit."""
    if more_logs and not logs:
        raise WrongUsage("arguments.one_file")
    if len(extends) > 1 and not whole:
        raise WrongUsage("template.several_need_whole")
    base = load_as_learned(*extends)
    games = [read_game(log) for log in (*logs, *more_logs)]
    learned = base if whole else None
    disagreements: list[Disagreement] = []
    if games:
        learned, disagreements = _rules_from_games(base if extends else None, games)
    if extends and not whole:
        parent = _as_seen_from(file, extends[0])
    else:
        parent, base = STANDARD, load_rules(STANDARD)
    name = tidy(Path(file).stem)
    text = ruleset_file(console.voice, name, parent, base, learned, disagreements)
    create_file(file, text.encode())
    console.aside(disagreement_in_words(console.voice, found) for found in disagreements)
    if learned:
        console.prose([rulebook.board_line(console.voice, learned)])
        console.prose(rulebook.kept_house_rules(console.voice, learned, games))
    console.say("template.created", file=file, log=file, show=Run("rules show"))


def _as_seen_from(file: str, reference: str) -> str:
    """Returns what `extends` must say in that file: a shipped name, or a path from its folder."""
    if name := find_word(reference, shipped_rulesets()):
        return name
    path = Path(os.path.relpath(reference, Path(file).parent)).as_posix()
    return f"./{path}" if find_word(path, shipped_rulesets()) else path


def _rules_from_games(
    base: Rules | None, games: Sequence[Game]
) -> tuple[Rules, list[Disagreement]]:
    """Returns `base`, or else the first game's rules, on the board that the games learned, and the
    fields on which they disagree."""
    board, disagreements = pool_boards(games)
    played = replace(learned_rules(games[0]), board=board)
    return check_fits(base.with_board_of(played) if base else played), disagreements


rules = Group(
    "rules",
    commands=[list_, show, diff, explain, new],
    params=[language_option()],
    epilog="\b\nExample:\n  gravhund rules explain kødben",
)


@command("schema", "schema event")
@click.argument("name", type=click.Choice(["event", "ruleset"], case_sensitive=False))
def schema(console: Console, name: str) -> None:
    """It is the very file that logs or rulesets are checked against."""
    console.binary((SCHEMAS / f"{name}.schema.json").read_bytes())
