"""`new`: create a log from flags."""

from gravhund_cli.base.dates import parse_date
from gravhund_cli.cli.asking import say_which_board, with_a_board
from gravhund_cli.cli.common import command, json_option, log_argument
from gravhund_cli.cli.console import Console
from gravhund_cli.cli.setup_options import date_option, setup_options
from gravhund_cli.recording.seats import check_seats
from gravhund_cli.recording.setup import SetupAnswers, SetupBuilder
from gravhund_cli.recording.write import check_creatable, create_log, header_for
from gravhund_cli.render.json import written_json
from gravhund_cli.text.confirmations import introduction, lapsed_rulings


@command(
    "new",
    "new spil.jsonl --player Alma:rød:5 --player Søren:blå:38 --fields 20",
    "new spil2.jsonl --like spil.jsonl",
    writes=True,
)
@log_argument
@setup_options
@date_option
@json_option
def new(console: Console, log: str, setup: SetupAnswers, date: str | None, as_json: bool) -> None:
    """With no board named it takes the folder's. If that has none or several, it asks on a
    terminal, and elsewhere exits 2."""
    check_creatable(log)
    builder, day = SetupBuilder(setup), parse_date(date)
    check_seats(builder.seats)
    with console.talking_aside(as_json):
        builder = with_a_board(console, builder, log)
    game = console.attend_to(create_log(log, [header_for(builder.setup(), day)]))
    say_which_board(console, builder)
    if as_json:
        console.json(written_json(console.voice, game))
    else:
        console.say("written.created")
        console.prose(introduction(console.voice, game))
    console.aside(lapsed_rulings(console.voice, builder.earlier, game))
