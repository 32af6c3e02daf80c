import csv
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import dogs_in, events_in, ok


@pytest.mark.parametrize("lang", ["da", "en"])
@pytest.mark.parametrize(
    "name", ["Alma", "=1+1", "+45", "-", "@bo", "'=x", 'a;"b"', "Vinder", "I alt", "4"]
)
def test_csv_holds_no_formula_and_import_reads_it_back(name, lang):
    players = [{"name": name, "colour": "rød"}, {"name": "Søren", "colour": "blå"}]
    turns = [
        rolled("rød", 2, paw="blå"),
        event("skipped", player="blå", reason="=cmd|' /C calc'!A0"),
        rolled("rød", 1, landed=4),
    ]
    logs.write_log(header(rules("? ? - - - -"), players=players), *turns)
    text = ok(f"replay g.jsonl --csv --lang {lang}").out
    assert text.startswith("\ufeff")
    rows = list(csv.reader(text.splitlines(), delimiter=";" if lang == "da" else ","))
    assert len(rows) == 4 == text.count("\r\n")
    assert all(cell[:1] not in list("=+-@") or cell[1:].isdigit() for row in rows for cell in row)

    Path("g.csv").write_bytes(text.encode())
    assert not ok("import g.csv back.jsonl --like g.jsonl").err
    back = events_in("back.jsonl")
    assert back[0]["players"] == players
    assert [(e["player"], e.get("pips")) for e in back[1:]] == [
        ("rød", 2),
        ("blå", None),
        ("rød", 1),
    ]
    assert dogs_in("back.jsonl") == dogs_in()
