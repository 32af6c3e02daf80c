"""What carries a game from a full log into a new one."""

import os
from collections.abc import Iterator, Sequence

from gravhund_cli.base import intents
from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.files import unused_name
from gravhund_cli.base.intents import Run, SetupAnswers
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine import turns
from gravhund_cli.engine.rules import ADOPTABLE, QUESTIONS
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import learned_rules
from gravhund_cli.game.messages import setting_text
from gravhund_cli.game.replay import with_events
from gravhund_cli.recording.plan import plan
from gravhund_cli.recording.setup import still_at_the_table


class LogIsFull(Refusal):
    """The log takes no more, but its game can go on in a new one."""

    way_on: str
    """`put_right` if the new log begins with what was refused done, and else `go_on`."""
    answers: SetupAnswers
    """The new log's set-up."""
    steps: list[Intent]
    """The writes that bring it to the position."""


def full_log_refusal(intent: Intent, full: Game) -> Refusal:
    """Returns the refusal of a write to a full log, with the way to go on in a new one.

    The new log has no earlier rolls to put right, so it begins with an undo or a correction done.
    """
    looks_back = isinstance(intent, intents.Undo | intents.Correct)
    game = with_events(full, plan(full, intent)) if looks_back else full
    if game.turn is None:
        return Refusal("refusals.full.over")
    log = unused_name(os.path.splitext(full.log.file)[0] + ".jsonl")
    answers, steps = _setup_answers(game, full), list(_into_position(game))
    commands = [
        Run("new", *_as_flags(answers), log=log),
        *(Run(*intents.command_words(step), log=log) for step in steps),
    ]
    owing = [game.names[colour] for colour in game.dogs if game.state.race.owed_by(colour)]
    why = [Message("refusals.full.log")]
    if owing:
        why.append(Message("refusals.full.owed", names=owing))
    if game.state.race.tallies or game.state.race.rolls_in_turn:
        why.append(Message("refusals.full.counts"))
    way_on = "put_right" if looks_back else "go_on"
    refusal = LogIsFull(f"refusals.full.{way_on}", why=why, commands=commands)
    refusal.way_on, refusal.answers, refusal.steps = way_on, answers, steps
    return refusal


def _setup_answers(game: Game, full: Game) -> SetupAnswers:
    players, lent = still_at_the_table(game), learned_rules(full)
    return SetupAnswers(
        like=full.log.file,
        first=_round(game)[0],
        players=tuple(f"{p.name}:{p.colour}" for p in players),
        head_starts=tuple(f"{p.colour}={p.head_start}" for p in players if p.head_start),
        start_pieces=tuple(
            f"{p.colour}={p.start_pieces}" for p in players if p.start_pieces is not None
        ),
        settings=tuple(
            setting_text(key, game.rules.to_json().get(key, value))
            for key in (*ADOPTABLE, *QUESTIONS)
            if (value := game.rules.setting(key)) != lent.setting(key)
        ),
    )


def _as_flags(answers: SetupAnswers) -> list[str]:
    values: dict[str, Sequence[object]] = {
        "--like": [answers.like],
        "--first": [answers.first],
        "--player": answers.players,
        "--head-start": answers.head_starts,
        "--start-pieces": answers.start_pieces,
        "--set": answers.settings,
    }
    return [
        word for flag, given in values.items() for value in given for word in (flag, str(value))
    ]


def _into_position(game: Game) -> Iterator[Intent]:
    """Yields the writes that bring a new game to this position.

    The round keeps its beginning, and the dogs come home in the order that they did.
    """
    race, seated = game.state.race, [player.colour for player in still_at_the_table(game)]
    placing = {c: intents.Adjust(c, **game.dogs[c]._asdict()) for c in seated}
    yield from (placing[colour] for colour in seated if colour not in race.home)
    yield from (intents.Leave(colour) for colour in seated if colour in race.left)
    yield from (intents.Skip() for _ in range(_round(game).index(game.state.turn)))
    yield from (placing[colour] for colour in race.home if colour in placing)


def _round(game: Game) -> list[str]:
    return [seat for seat in turns.round_of(game.state) if seat in game.state.staying]
