"""The facts that `import` lacks for some games: asked for once on a terminal, or else named."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gravhund_cli.base.messages import Message
from gravhund_cli.base.remedies import NewFile, Run
from gravhund_cli.base.words import name_key
from gravhund_cli.cli.retyping import colours_to_fill_in, this_command_with
from gravhund_cli.importer.draft import MissingFacts
from gravhund_cli.importer.run import ImportJob
from gravhund_cli.recording.setup import SetupBuilder
from gravhund_cli.table.boards import ask_for_spans
from gravhund_cli.table.dialogue import Dialogue
from gravhund_cli.table.lanes import ask_for_lanes
from gravhund_cli.table.mends import ask_for_colour
from gravhund_cli.text.uncounted_logs import first_few

Told = Callable[[ImportJob], ImportJob]
"""Gives a job with what the user has just said."""


def what_is_missing(missing: Sequence[MissingFacts]) -> Message:
    """Returns which games wait, and every fact that they wait for."""
    names = _players(missing)
    facts = [Message("sheets.missing.colours", names=names)] if names else []
    if any(each.fields for each in missing):
        facts.append(Message("sheets.missing.fields"))
    if any(each.spans for each in missing):
        facts.append(Message("sheets.missing.spans"))
    games = first_few([each.game.name for each in missing])
    return Message("sheets.missing.what", n=len(missing), games=games, facts=facts)


def how_to_give(missing: Sequence[MissingFacts]) -> Message:
    """Returns the advice, with the one command that gives all the missing facts."""
    names = _players(missing)
    will_fit = bool(names) and not missing[0].game.job.finished
    flags = ["--finished"] if will_fit else list(colours_to_fill_in(names))
    if any(each.fields or each.spans for each in missing):
        file = NewFile("intents.file.board")
        again = this_command_with("--board", file, *flags, board=None, fields=None, colours=None)
        key = "sheets.missing.give_board_if_finished" if will_fit else "sheets.missing.give_board"
        said = Message(key, again=again, template=Run("rules", "new"))
    elif will_fit:
        example = f"{names[0]}={missing[0].game.job.builder.rules.board.colours[-1]}"
        said = Message(
            "refusals.colours_that_fit", again=this_command_with(*flags), example=example
        )
    else:
        said = Message("refusals.give_colours", again=this_command_with(*flags))
    return Message("sheets.missing.or_anyway", advice=said)


def ask_for_facts(dialogue: Dialogue, missing: Sequence[MissingFacts]) -> Told | None:
    """Asks what to do about the games that wait. Returns None to leave them out."""
    ways: list[tuple[str, Callable[[], Told] | None]] = []
    if on_board := [each for each in missing if each.fields or each.spans]:
        ways.append(("sheets.ask.read_board", lambda: _ask_for_board(dialogue, on_board[0])))
    if _players(missing):
        if not missing[0].game.job.finished:
            ways.append(("table.ask.finished", lambda: lambda job: replace(job, finished=True)))
        ways.append(("table.ask.say_colours", lambda: _ask_for_colours(dialogue, missing)))
    ways.append(("sheets.ask.anyway", lambda: lambda job: replace(job, anyway=True)))
    ways.append(("table.ask.leave_them", None))
    question = Message("sheets.ask.missing", what=what_is_missing(missing))
    way = dialogue.choose(
        question, [(Message(key), way) for key, way in ways], last_is_default=True
    )
    return way() if way else None


def _players(missing: Sequence[MissingFacts]) -> list[str]:
    return list(dict.fromkeys(name for each in missing for name in each.colours_of))


def _ask_for_colours(dialogue: Dialogue, missing: Sequence[MissingFacts]) -> Told:
    box = missing[0].game.job.builder.rules.board.colours
    said = {name_key(name): ask_for_colour(dialogue, name, box) for name in _players(missing)}
    return lambda job: replace(job, colours={**job.colours, **said})


def _ask_for_board(dialogue: Dialogue, missing: MissingFacts) -> Told:
    rules = missing.game.job.builder.rules
    spans = ask_for_spans(dialogue, rules) if missing.spans else None
    board = (
        ask_for_lanes(dialogue, rules.board, rules.board.colours) if missing.fields else rules.board
    )

    def with_board(builder: SetupBuilder) -> SetupBuilder:
        return builder.answered(lanes=board.lanes, spans=spans or builder.answers.spans)

    def told(job: ImportJob) -> ImportJob:
        if job.builder.rules.board != rules.board:
            return job
        return replace(job, said=with_board(job.said), builder=with_board(job.builder))

    return told
