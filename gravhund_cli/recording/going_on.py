"""The commands that carry a game from a full log into a new one."""

import os

from gravhund_cli.base import intents
from gravhund_cli.base.errors import Refusal
from gravhund_cli.base.files import unused_name
from gravhund_cli.base.intents import Run
from gravhund_cli.base.messages import Intent
from gravhund_cli.engine.rules import ADOPTABLE, QUESTIONS
from gravhund_cli.game.boards import learned_rules
from gravhund_cli.game.game import Game
from gravhund_cli.game.replay import extended
from gravhund_cli.game.statements import setting_text
from gravhund_cli.recording.plans import planned
from gravhund_cli.recording.setup_flags import still_at_the_table


def no_room_for(intent: Intent, full: Game) -> Refusal:
    """The new log has no earlier rolls to put right, so it begins with that done."""
    looks_back = isinstance(intent, intents.Undo | intents.Correct)
    game = extended(full, planned(full, intent)) if looks_back else full
    if game.turn is None:
        return Refusal("refusals.full.over")
    log = unused_name(os.path.splitext(full.log.file)[0] + ".jsonl")
    players, lent = still_at_the_table(game), learned_rules(full)
    flags = ["--like", full.log.file, "--first", game.turn]
    for player in players:
        flags += ["--player", f"{player.name}:{player.colour}"]
    for key in (*ADOPTABLE, *QUESTIONS):
        if (value := game.rules.setting(key)) != lent.setting(key):
            flags += ["--set", setting_text(key, game.rules.to_json().get(key, value))]
    commands = [Run("new", *flags, log=log)]
    for player in players:
        dog = game.dogs[player.colour]
        place = intents.Adjust(player.colour, front=dog.front, pieces=dog.pieces)
        commands.append(Run(*intents.command_words(place), log=log))
    key = "refusals.full.put_right" if looks_back else "refusals.full.go_on"
    return Refusal(key, commands=commands)
