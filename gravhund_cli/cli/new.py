"""`new`: create a log without asking anything."""

from gravhund_cli.base.dates import parse_date
from gravhund_cli.base.intents import SetupAnswers
from gravhund_cli.cli.common import command, json_option, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.setup_options import date_option, setup_options
from gravhund_cli.recording.setup import SetupBuilder
from gravhund_cli.recording.write import check_creatable, create_log, header_for
from gravhund_cli.render.json import written_json
from gravhund_cli.text.confirmations import introduction, lapsed_rulings


@command(
    "new",
    "new spil.jsonl --player Alma:rød:5 --player Søren:blå:38",
    "new spil2.jsonl --like spil.jsonl",
    writes=True,
)
@log_argument
@setup_options
@date_option
@json_option
def new(console: Console, log: str, setup: SetupAnswers, date: str | None, as_json: bool) -> None:
    """With no board chosen it takes our example board, which is not the publisher's."""
    check_creatable(log)
    builder = SetupBuilder(setup)
    game = console.attend_to(create_log(log, [header_for(builder.setup(), parse_date(date))]))
    if as_json:
        console.json(written_json(console.voice, game))
    else:
        console.say("written.created")
        console.prose(introduction(console.voice, game))
    console.aside(lapsed_rulings(console.voice, builder.earlier, game))
    if not builder.board_is_chosen:
        console.warn("setup.example_board")
