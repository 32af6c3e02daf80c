"""`status`: the board now, and whose turn it is."""

from gravhund_cli.audit.verify import Demands, verify
from gravhund_cli.clauses.rules import own_rules_in_force
from gravhund_cli.cli.common import command, json_option, log_or_latest, optional_log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.game.game import Game
from gravhund_cli.game.learned_board import has_own_board
from gravhund_cli.game.replay import replay_what_is_left
from gravhund_cli.log.reader import read_log
from gravhund_cli.render.json import status_json, verdict_json
from gravhund_cli.text.events import result
from gravhund_cli.text.narration import brief_line


@command("status", "status spil.jsonl")
@optional_log_argument
@json_option
def status(console: Console, log: str | None, as_json: bool) -> None:
    """With no LOG it takes the folder's latest game."""
    read = read_log(log_or_latest(console, log))
    if as_json and not read.events:
        console.json(
            verdict_json(console.voice, verify(read, Demands())) | {"turn": None, "dogs": None}
        )
    game = console.attend_to(replay_what_is_left(read))
    if as_json:
        console.json(status_json(console.voice, game))
    else:
        _show(console, game)
    console.caveats(game)


def _show(console: Console, game: Game) -> None:
    console.board(game.rules, game.state, with_legend=True)
    console.prose(map(console.voice.tell, own_rules_in_force(game.rules.own_rules)))
    console.gap()
    if game.rolls:
        console.prose([brief_line(console.voice, game, game.rolls[-1])])
    console.prose([console.voice.tell(result(game))])
    if not has_own_board(game.setup.rules):
        console.say("verdict.example_board")
