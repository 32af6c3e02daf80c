"""The commands that carry a game from a full log into a new one."""

import os
from collections.abc import Iterator

from gravhund_cli.base import intents
from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.files import unused_name
from gravhund_cli.base.intents import Run
from gravhund_cli.base.messages import Intent, Message
from gravhund_cli.engine import turns
from gravhund_cli.engine.rules import ADOPTABLE, QUESTIONS
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import learned_rules
from gravhund_cli.game.messages import setting_text
from gravhund_cli.game.replay import with_events
from gravhund_cli.recording.plan import plan
from gravhund_cli.recording.setup import still_at_the_table


def full_log_refusal(intent: Intent, full: Game) -> Refusal:
    """Returns the refusal of a write to a full log, with the commands that go on in a new one.

    The new log has no earlier rolls to put right, so it begins with an undo or a correction done.
    """
    looks_back = isinstance(intent, intents.Undo | intents.Correct)
    game = with_events(full, plan(full, intent)) if looks_back else full
    if game.turn is None:
        return Refusal("refusals.full.over")
    log = unused_name(os.path.splitext(full.log.file)[0] + ".jsonl")
    commands = [
        Run("new", *_setup_flags(game, full), log=log),
        *(Run(*intents.command_words(step), log=log) for step in _into_position(game)),
    ]
    owing = [game.names[colour] for colour in game.dogs if game.state.race.owed_by(colour)]
    why = [Message("refusals.full.log")]
    if owing:
        why.append(Message("refusals.full.owed", names=owing))
    if game.state.race.tallies or game.state.race.rolls_in_turn:
        why.append(Message("refusals.full.counts"))
    return Refusal(
        "refusals.full.put_right" if looks_back else "refusals.full.go_on",
        why=why,
        commands=commands,
    )


def _setup_flags(game: Game, full: Game) -> Iterator[str]:
    yield from ("--like", full.log.file, "--first", _round(game)[0])
    for player in still_at_the_table(game):
        yield from ("--player", f"{player.name}:{player.colour}")
        if player.head_start:
            yield from ("--head-start", f"{player.colour}={player.head_start}")
        if player.start_pieces is not None:
            yield from ("--start-pieces", f"{player.colour}={player.start_pieces}")
    lent = learned_rules(full)
    for key in (*ADOPTABLE, *QUESTIONS):
        if (value := game.rules.setting(key)) != lent.setting(key):
            yield from ("--set", setting_text(key, game.rules.to_json().get(key, value)))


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
