"""Answers the questions that are put at the table. Nothing here writes."""

from gravhund_cli.base.messages import Message
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import find_player
from gravhund_cli.questions.answers import answer, must_ask_who
from gravhund_cli.questions.reading import read_question
from gravhund_cli.table.dialogue import Dialogue, Question
from gravhund_cli.table.requests import Ask


def ask(dialogue: Dialogue, wanted: Ask) -> None:
    """Answers a question, first asking who "I" is if that matters."""
    game = dialogue.game
    reading = read_question(wanted.text, game.names)
    asker = None
    if must_ask_who(game, reading):
        asker = _ask_who(dialogue)
        if asker is None:
            return
    dialogue.show(answer(game, reading, asker).message)


def _ask_who(dialogue: Dialogue) -> str | None:
    """Asks who is asking, and returns their colour. Any other line is run as a command: None."""
    names, players = dialogue.game.names, dialogue.game.state.staying

    def understand(typed: str) -> str | None:
        colour = find_player(typed, names)
        if colour is None:
            dialogue.line_for_prompt = typed
        return colour

    text = Message("answers.who", players=players)
    return dialogue.ask(Question(text, words=[names[colour] for colour in players]), understand)


def answer_in_passing(game: Game, text: str) -> Message:
    """Returns the answer to a player's question, typed while one of ours is still open."""
    return answer(game, read_question(text, game.names)).message
