"""The questions that a command asks on a terminal. They are the table's own."""

from collections.abc import Callable
from typing import TypeVar

from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.words import normalise, printable
from gravhund_cli.cli.console import Console, Keyboard, can_ask
from gravhund_cli.recording.recent_games import folder_of
from gravhund_cli.recording.setup import NoBoard, SetupBuilder
from gravhund_cli.recording.store import Store
from gravhund_cli.table.boards import choose_board
from gravhund_cli.table.dialogue import GO_BACK, Dialogue, Misunderstood, Question, Unanswered
from gravhund_cli.text.table_mode import in_words

Answer = TypeVar("Answer")


def ask(console: Console, questions: Callable[[Dialogue], Answer]) -> Answer:
    """Puts the questions to the user, and returns what they come to. Refuses if the user leaves."""
    keyboard = Keyboard(console)
    answers: list[str] = []
    while True:
        dialogue = Dialogue(Store(), None, answers, None, {})
        try:
            return questions(dialogue)
        except Misunderstood as error:
            answers.pop()
            console.prose([console.voice.tell(error.why)])
        except Unanswered as waiting:
            question = waiting.question
            for item in (*dialogue.shown, *filter(None, [question.explanation]), question):
                console.prose(in_words(console.voice, item))
        typed = read_answer(console, keyboard, question)
        if typed is None:
            raise Refusal("setup.unanswered")
        answers = answers[:-1] if normalise(typed) in GO_BACK else [*answers, typed]


def read_answer(console: Console, keyboard: Keyboard, question: Question) -> str | None:
    """Returns the next answer, or the default for an empty one, or None if the user has left."""
    worded = question.worded_default
    default = console.voice.tell(worded) if worded else question.default
    typed = keyboard.read(f"[{printable(default)}] > " if default else "> ")
    return None if typed is None else typed or default


def with_a_board(console: Console, builder: SetupBuilder, file: str) -> SetupBuilder:
    """Returns the builder for a new file, on the board that was named or is its folder's.

    If there is none such, it asks on a terminal, and elsewhere raises `NoBoard`.
    """
    folder = folder_of(file)
    try:
        return builder.in_folder(folder)
    except NoBoard:
        if not can_ask():
            raise
    return ask(console, lambda dialogue: choose_board(dialogue, builder, folder, builder.seats))


def say_which_board(console: Console, builder: SetupBuilder) -> None:
    """Says in a line that the board is the folder's, if nobody named it."""
    if board := builder.folders_board:
        console.warn("setup.board.taken", length=board.rules.board.length)
