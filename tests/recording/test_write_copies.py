"""Copies of a log: sealed, writable, and with the fingerprint that it had."""

from pathlib import Path

import pytest

from tests.recording.support import R, follow
from tests.support import logs
from tests.support.logs import event, header, rolled, rules
from tests.support.running import dogs_in, events_in, gravhund, ok, refused


@pytest.mark.parametrize("form", ["unsealed", "utf-16", "cp1252", "array", "damaged"])
def test_a_log_that_cannot_be_written_to_names_the_import_that_can(form):
    events = [header(), rolled("rød", 1), rolled("blå", 2)]
    text = logs.log(*events).decode()
    forms = {
        "unsealed": logs.as_lines(logs.numbered(*events)),
        "array": f"[{','.join(text.splitlines())}]".encode(),
        "damaged": text.replace('"pips":2', '"pips":5').encode(),
    }
    Path("g.jsonl").write_bytes(forms.get(form) or text.encode(form))
    result = refused("roll g.jsonl 3")
    follow(result)
    copy = result.commands()[-1][2]
    assert dogs_in(copy)["blå"] == (0 if form == "damaged" else 2, 1)
    assert (events_in(copy)[-1]["type"] == "noted") == (form in ("unsealed", "damaged"))
    assert Path(copy).read_text("utf-8").startswith(text[: text.index('{"seq":2')])
    ok(f"roll {copy} 3")
    assert gravhund("import", "g.jsonl", "other.jsonl").code == (3 if form == "damaged" else 0)


def test_an_unsealed_log_is_copied_with_its_text_in_nfc():
    Path("u.jsonl").write_bytes(
        logs.as_lines(logs.numbered(header(), event("noted", text="pa\u030a")))
    )
    ok("import u.jsonl g.jsonl")
    assert events_in()[1]["text"] == "på"


def test_a_copy_keeps_the_seal_of_a_header_that_spells_out_defaults():
    logs.write_log(header(rules(ends="first_home", specials=[]), format=2), rolled(R, 1))
    ok("import g.jsonl copy.jsonl")
    assert Path("copy.jsonl").read_bytes() == Path("g.jsonl").read_bytes()
