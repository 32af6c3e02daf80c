"""Answers the questions that are put at the table. A question never writes, and a reported
slip is mended only once the table has said yes."""

from dataclasses import replace

from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.base.remedies import Remedy, Run
from gravhund_cli.game.game import Game
from gravhund_cli.game.lookup import find_player
from gravhund_cli.questions.answers import answer, must_ask_who
from gravhund_cli.questions.reading import read_question
from gravhund_cli.recording.actions import resolved
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.fields import MendField
from gravhund_cli.table.dialogue import Cancel, Dialogue, Question, Reply
from gravhund_cli.table.requests import Ask, Quarrel
from gravhund_cli.table.roll_review import ask_for_face


def ask(dialogue: Dialogue, wanted: Ask) -> Intent | None:
    """Answers a question, first asking who "I" is if that matters. A slip leads to its mend."""
    game = dialogue.game
    readings = read_question(wanted.text, game)
    asker = None
    if must_ask_who(game, readings):
        asker = _ask_who(dialogue)
        if asker is None:
            return None
    found = answer(game, readings, asker)
    if found.slip and found.slip.mend:
        return _offer_to_mend(dialogue, found.slip.understood, found.slip.mend)
    dialogue.show(Reply(wanted.text, found.message, found.suggestions))
    return None


def _offer_to_mend(dialogue: Dialogue, understood: Message, mend: Remedy | Run) -> Intent:
    """Returns the intent that mends a slip, once the table has said yes to what was understood."""
    if isinstance(mend, Run):
        return Quarrel()
    if not dialogue.confirm(Message("answers.slips.confirm", understood=understood)):
        raise Cancel
    intent = MendField(**mend.values) if mend.name == "field" else resolved(mend)
    if isinstance(intent, Correct) and intent.pips is None and not intent.remove:
        return replace(intent, pips=ask_for_face(dialogue, Message("answers.slips.which_face")))
    return intent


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
    return answer(game, read_question(text, game)).message
