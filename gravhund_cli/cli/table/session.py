"""The loop of table mode: prompt, answer, write, and show the board."""

from contextlib import suppress

from gravhund_cli import words
from gravhund_cli.audit.boards import has_own_board
from gravhund_cli.cli.table import quarrels, rolling
from gravhund_cli.cli.table.answers import KEYWORDS, Answer, parse_answer
from gravhund_cli.cli.table.dialogue import Cancel, Leave
from gravhund_cli.cli.table.table import Table
from gravhund_cli.errors import GravhundError, WrongUsage
from gravhund_cli.recording import actions
from gravhund_cli.recording.undoing import undo
from gravhund_cli.recording.writing import Written
from gravhund_cli.text.narration import brief_line
from gravhund_cli.text.written import what_next

_ALIKE = 0.6


class Session:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._console = table.console
        self._shown = table.game

    def run(self) -> None:
        game = self._table.game
        if not has_own_board(game.header.rules):
            self._console.say("verdict.example_board")
        self._show_in_full()
        self._table.point_out([f for f in game.findings if f.is_error or f.code == "unknown_field"])
        self._console.say("table.how_to" if game.turn else "table.over")
        with suppress(Leave, KeyboardInterrupt):
            while True:
                self._turn()
        self._console.say("table.left" if self._table.game.turn else "table.left_at_the_end")

    def _turn(self) -> None:
        table, before = self._table, self._table.game
        number = len(before.history.roll_numbers) + 1
        prompt = table.words(
            "prompt" if before.turn else "prompt_over", roll=number, turn=before.turn
        )
        typed = table.dialogue.read(prompt)
        if not typed and not before.turn:
            raise Leave
        try:
            if typed:
                self._obey(self._understood(typed))
        except Cancel:
            self._console.say("table.cancelled")
        except GravhundError as error:
            self._console.prose([table.voice.tell(error.message)])
            if error.message.key == "refusals.changed":
                table.reload()
                self._show_in_full()
        if table.game is not self._shown:
            self._show_change()

    def _understood(self, typed: str) -> Answer:
        if answer := parse_answer(typed, self._table.game.header.names):
            return answer
        first_word = words.fold(typed).partition(" ")[0]
        if first_word in ("ret", "correct"):
            raise WrongUsage("table.form.correct")
        if first_word in ("felt", "field"):
            raise WrongUsage("table.form.field")
        nearest = words.nearest(first_word, KEYWORDS, _ALIKE)
        key = "table.did_you_mean" if nearest and nearest != first_word else "table.not_understood"
        raise WrongUsage(key, typed=words.shorten(typed, 20), nearest=nearest)

    def _obey(self, answer: Answer) -> None:  # noqa: C901 (a flat list of the answers)
        table, numbers, texts = self._table, answer.numbers, answer.texts
        match answer.verb:
            case "roll" if answer.throw:
                rolling.roll(table, answer.throw, texts.get("player"))
            case "correct" if answer.throw:
                rolling.correct(table, numbers["roll"], answer.throw)
            case "field":
                lane, paw = texts["lane"], texts["paw"]
                rolling.see_field(table, lane, numbers["field"], paw, numbers.get("roll"))
            case "check":
                quarrels.check(table, texts["player"], numbers.get("front"), numbers.get("pieces"))
            case "why":
                quarrels.why(table, numbers.get("roll"))
            case "rule":
                quarrels.look_up(table, texts["text"])
            case "dispute":
                quarrels.quarrel(table)
            case "undo":
                table.write(lambda game: undo(game, numbers.get("to"), numbers.get("line")))
            case "skip":
                table.write(lambda game: actions.skip(game, texts.get("text")))
            case "note":
                table.write(lambda game: actions.note(texts["text"]))
            case "winner" | "give_up":
                table.write(lambda game: actions.claim_winner(game, texts.get("player")))
            case "board":
                table.reload()
                self._show_in_full()
            case "help":
                self._console.verbatim([table.words("help")])
            case "leave":
                raise Leave

    def _show_in_full(self) -> None:
        """With the latest roll, which after a crash may not be the one last confirmed."""
        game = self._shown = self._table.game
        self._console.gap()
        self._console.board(game.rules, game.dogs, with_legend=True)
        self._console.gap()
        if game.rolls:
            said = brief_line(self._table.voice, game, game.rolls[-1])
            self._console.say("table.latest", said=said)
        if not game.turn:
            self._console.prose(what_next(self._table.voice, game))

    def _show_change(self) -> None:
        before, game = self._shown, self._table.game
        self._shown = game
        self._console.gap()
        if (game.dogs, game.rules.board) != (before.dogs, before.rules.board):
            self._console.board(game.rules, game.dogs)
            self._console.gap()
        self._table.point_out(Written(before, game).news)
        if not game.turn:
            self._console.prose(what_next(self._table.voice, game))
            self._console.say("table.over")
