"""The table by itself: no terminal, and nothing kept between two answers but JSON."""

import json
from pathlib import Path

from gravhund_cli.recording.setup import SetupAnswers
from gravhund_cli.recording.store import Store
from gravhund_cli.table.dialogue import Pending, Question
from gravhund_cli.table.requests import Begin
from gravhund_cli.table.table import Table
from tests.support.logs import event, rolled
from tests.support.running import dogs_in, events_in, ok

EVENING = [
    *("Alma, Bo", "8", "brun, sort, grå", "", "", "", "grå", "Per", "", ""),
    *("3", "lilla", "grå"),  # Bo's dog grows to 2
    *("1", "fortryd", "2 grå"),  # and shrinks to 1
    *("Alma står 4", "1", "1"),  # the dog is put right
    *("2 brun", "uenig", "2", "1", "1", "2"),  # they agree that Alma's dog keeps its piece
    *("ret 2 1", "ja"),
    *("felt grå 4 tom", "2 brun", "2", ""),  # Bo miscounted, and moves the dog
    "6",
]


def answer_one_by_one(answers):
    """Gives each answer to a new table, and returns all that was shown."""
    table = Table(Store())
    shown = table.do(Begin("g.jsonl", SetupAnswers()))
    for answer in answers:
        asked, stored = table.question, table.pending and json.dumps(table.pending.to_json())
        game = Store().open("g.jsonl") if Path("g.jsonl").exists() else None
        table = Table(Store(), game, stored and Pending.from_json(json.loads(stored)))
        assert table.question == asked
        shown += table.hear(answer)
    return shown


def test_a_whole_game_with_the_question_stored_between_every_two_answers(capsys):
    shown = answer_one_by_one(EVENING)
    assert capsys.readouterr() == ("", "")
    assert events_in()[1:] == [
        rolled("brun", 3, paw="grå"),
        rolled("grå", 2, paw="grå"),
        event("observed", player="brun", front=4),
        event("observed", player="brun", front=3),
        rolled("brun", 2, paw="brun"),
        event("ruled", question="last_piece", answer="keep", since=5),
        event("corrected", target=2, pips=1, paw="grå", landed=2),
        event("field_seen", lane="grå", field=4, paw="blank", since=8),
        rolled("grå", 2),
        rolled("brun", 6),
        event("game_ended", winner="brun"),
    ]
    assert dogs_in() == {"brun": (11, 1), "grå": (4, 1)}
    kinds = {item.kind for item in shown if isinstance(item, Question)}
    assert kinds == {"text", "number", "choice", "yes_no", "paw", "lane"}


def test_the_terminal_writes_the_same_game():
    answer_one_by_one(EVENING)
    Path("elsewhere").mkdir()
    ok("record elsewhere/g.jsonl", stdin="\n".join(EVENING))
    assert events_in("elsewhere/g.jsonl") == events_in()
