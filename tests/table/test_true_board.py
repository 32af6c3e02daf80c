"""On a board being learned, a wrong roll is mended to the true game, however the paws were read."""

import re
from pathlib import Path

import pytest

from gravhund_cli import replay
from gravhund_cli.recording.setup import SetupAnswers
from gravhund_cli.recording.store import Store
from gravhund_cli.table.requests import Begin
from gravhund_cli.table.table import Table
from tests.support import logs
from tests.support.reference import Reference
from tests.web.support import LOG, new_client, tap, text_of

R, B = "rød", "blå"
TRACKS = {
    R: "blå blank rød blå gul blank blå rød blank gul blå blank rød blank blå gul",
    B: "rød blå blank gul rød blå blank rød rød blank gul blå blank rød blå blank",
}
LANES = {colour: track.split() for colour, track in TRACKS.items()}
TRUE_PIPS = [2, 4, 3, 1, 5]
SLIPS = {
    "a wrong face": ([3, 4, 3, 1, 5], [0, 1, 2, 3, 4], "ret 1 2", ("correct", 1, 2)),
    "a forgotten roll": ([2, 3, 1, 5], [0, 2, 3, 4], "glemt 2 4", ("insert", 2, 4)),
}
"""What was typed, which true roll each was, and the mend at the prompt and on the page."""


def true_landings():
    fronts = {R: 0, B: 0}
    for colour, pips in zip([R, B] * 3, TRUE_PIPS, strict=False):
        fronts[colour] += pips
        yield colour, fronts[colour]


class AtThePrompt:
    def __init__(self):
        self.table = Table(Store())
        self.table.do(Begin(LOG, SetupAnswers()))

    def roll(self, pips):
        self.table.hear(str(pips))

    def mend(self, typed, _form):
        self.table.hear(typed)

    def answer(self, text):
        self.table.hear(text)

    def place_asked_about(self):
        values = self.table.question and self.table.question.text.values
        return values and (values["dog"], values["field"])


class OnThePage:
    def __init__(self):
        self.client = new_client()

    def roll(self, pips):
        self.page = tap(self.client, "roll", pips=pips).text

    def mend(self, _typed, form):
        self.page = tap(self.client, form[0], roll=form[1], pips=form[2]).text

    def answer(self, text):
        self.page = tap(self.client, "answer", answer=text).text

    def place_asked_about(self):
        asked = re.search(
            r"en (røde|blå) gravhund [\w ]+ felt (\d+)[\w ]*\. Hvilket", text_of(self.page)
        )
        return asked and ({"røde": R, "blå": B}[asked[1]], int(asked[2]))


@pytest.mark.parametrize("front_end", [AtThePrompt, OnThePage])
@pytest.mark.parametrize("looked", ["under the dog", "at the field named"])
@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.slow
def test_the_true_game_and_the_true_board_come_back(slip, looked, front_end):
    Path("spil").mkdir()
    logs.write_log(logs.header(logs.rules("? " * 16)), path=LOG)
    typed, true_rolls, *mend = SLIPS[slip]
    table, landings = front_end(), list(true_landings())
    for pips, index in zip(typed, true_rolls, strict=True):
        table.roll(pips)
        lane, field = landings[index] if looked == "under the dog" else table.place_asked_about()
        table.answer(LANES[lane][field - 1])
    table.mend(*mend)
    if slip == "a wrong face":
        table.answer("nej")  # the dog did not really stand there
    table.answer("1" if looked == "under the dog" else "2")
    while place := table.place_asked_about():
        table.answer(LANES[place[0]][place[1] - 1])
    game = replay(LOG)
    true = Reference(logs.rules(board={"colours": [R, B], "lanes": LANES}), [R, B]).play(TRUE_PIPS)
    assert (game.ok, game.provisional, game.turn) == (True, False, B)
    assert game.dogs == {colour: (true.front[colour], true.pieces[colour]) for colour in (R, B)}
    for lane, paws in LANES.items():
        learned = zip(game.rules.board.lanes[lane], paws, strict=True)
        assert all(paw in ("unknown", true_paw) for paw, true_paw in learned)
