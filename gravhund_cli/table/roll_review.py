"""Goes over some rolls with the table, and mends the one that it says is wrong.

Nothing is guessed here: the table names the roll, and says what the die showed.
"""

from collections.abc import Sequence

from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.clauses.rules import statement
from gravhund_cli.game.game import Game
from gravhund_cli.recording.correct import Correct
from gravhund_cli.recording.rolls import Roll
from gravhund_cli.table.dialogue import Dialogue, Lanes
from gravhund_cli.table.mends import write_mend

NOTHING_TO_MOVE = Message("table.quarrel.nothing_to_move")
_FAULTS = ("nothing", "other_face", "missing", "one_too_many")


def review_rolls(
    dialogue: Dialogue,
    numbers: Sequence[int] = (),
    if_right: Sequence[Message] = (NOTHING_TO_MOVE,),
) -> Intent | None:
    """Shows those rolls, by default the latest round, and asks what is wrong with them.

    It shows `if_right` if nothing is. Returns the roll to make, if the next one is what is missing.
    """
    game = dialogue.game
    numbers = numbers or [step.roll for step in game.rolls[-len(game.state.staying) :]]
    rolls = [(_as_written(game, number), number) for number in numbers]
    dialogue.show(Lanes(game), *(said for said, _ in rolls))
    if game.turn:
        rule = statement(game.rules, "roll_again_on")
        dialogue.show(Message("table.review.turn", turn=game.turn, rule=rule))
    faults = [(Message(f"table.review.{fault}"), fault) for fault in _FAULTS]
    match dialogue.choose(Message("table.review.what_is_wrong"), faults):
        case "other_face":
            number = _ask_which(dialogue, "table.review.which", rolls)
            player = game.standing_roll(number).player
            question = Message("dispute.ask.wrong_pips", player=player, roll=number)
            mend_a_roll(dialogue, Correct(number, ask_for_face(dialogue, question)))
        case "missing":
            return _put_in_a_roll(dialogue, numbers)
        case "one_too_many":
            number = _ask_which(dialogue, "table.review.which", rolls)
            mend_a_roll(dialogue, Correct(number, None, remove=True))
        case _:
            dialogue.show(*if_right)
    return None


def ask_for_face(dialogue: Dialogue, question: Message) -> int:
    """Asks what the die showed, and suggests no answer."""
    faces = dialogue.game.rules.faces
    return dialogue.number(question, faces[0], faces[-1])


def mend_a_roll(dialogue: Dialogue, correction: Correct) -> None:
    """Writes the correction, and tells the players to compare the board with the log again."""
    write_mend(dialogue, correction)
    dialogue.show(Message("table.quarrel.compare"))


def _as_written(game: Game, number: int) -> Message:
    roll = game.standing_roll(number)
    name = game.names_at(roll.seq)[roll.player]
    return Message("table.review.roll", roll=number, name=name, pips=roll.pips)


def _ask_which(dialogue: Dialogue, key: str, rolls: Sequence[tuple[Message, int]]) -> int:
    """Returns the number of one of these rolls, or of another that the table names."""
    choices = [*rolls, (Message("table.review.another"), 0)]
    number = dialogue.choose(Message(key), choices)
    return number or dialogue.number(Message("table.review.number"), 1, dialogue.game.latest_roll)


def _put_in_a_roll(dialogue: Dialogue, numbers: Sequence[int]) -> Intent | None:
    """Asks whose roll is missing, and puts it in. If that is the next roll, returns it instead."""
    game = dialogue.game
    gaps = [
        (Message("table.review.before", roll=n, player=game.standing_roll(n).player), n)
        for n in numbers
    ]
    if game.turn:
        gaps.append((Message("table.review.now", player=game.turn), game.next_roll))
    number = _ask_which(dialogue, "table.review.whose", gaps)
    pips = ask_for_face(dialogue, Message("table.review.missing_face"))
    if number == game.next_roll:
        return Roll((pips,))
    mend_a_roll(dialogue, Correct(number, pips, insert=True))
    return None
