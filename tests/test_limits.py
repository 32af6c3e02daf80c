"""Input past a limit gets a short refusal from a process that may use no more than 1 GiB."""

import os
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest

from gravhund_cli import read, verify
from tests.support import logs
from tests.support.running import PROGRAM, gravhund, ok, refused

MIB = 1024 * 1024
START = logs.as_lines(logs.numbered(logs.header()))
NOTE = logs.event("noted", text="x")


def capped(*arguments):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))

    env = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    result = subprocess.run(
        [*PROGRAM, *arguments], preexec_fn=cap, env=env, capture_output=True, encoding="utf-8"
    )
    said = result.stdout + result.stderr
    assert len(said) < 600
    return result.returncode, said


def laughs():
    levels = [
        f"{b}: &{b} [{', '.join([f'*{a}'] * 9)}]"
        for a, b in zip("abcdefghi", "bcdefghij", strict=True)
    ]
    return "\n".join(["a: &a [1, 1, 1]", *levels]).encode()


def zip_bomb():
    with zipfile.ZipFile("bomb", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * (50 * MIB + 1))
    return Path("bomb").read_bytes()


def long_workbook():
    workbook = openpyxl.Workbook()
    for _ in range(10_001):
        workbook.active.append(["Alma", 1])
    workbook.save("long.xlsx")
    return Path("long.xlsx").read_bytes()


TOO_MUCH = {
    "log bytes": ("verify", lambda: START + b" " * 16 * MIB, "16 MiB"),
    "log events": (
        "verify",
        lambda: logs.as_lines(logs.numbered(logs.header(), *[NOTE] * 20_000)),
        "20.000",
    ),
    "one event": ("verify", lambda: START + b'{"a":[' + b"{}," * 5 * MIB + b"{}]}\n", "64 KiB"),
    "one event in an array": ("verify", lambda: b'[{"a":"' + b"x" * MIB + b'"}]', "64 KiB"),
    "log nesting": ("verify", lambda: START + b"[" * 60_000 + b"\n", "16"),
    "ruleset bytes": ("rules", lambda: b"# " + b"x" * 256 * 1024, "256 KiB"),
    "ruleset aliases": ("rules", laughs, "256 KiB"),
    "ruleset track": ("rules", lambda: b"board:\n  track: [" + b"-," * 120_000 + b"]", "200"),
    "ruleset nesting": ("rules", lambda: b"die: " + b"[" * 100_000, "16"),
    "sheet bytes": ("import", lambda: b"x" * (5 * MIB + 1), "5 MiB"),
    "sheet rows": ("import", lambda: b"Alma,1\n" * 10_001, "10.000"),
    "sheet columns": ("import", lambda: b"a," * MIB, "256"),
    "workbook unpacked": ("import", zip_bomb, "50 MiB"),
    "workbook rows": ("import", long_workbook, "10.000"),
}
COMMANDS = {
    "verify": (["verify", "big"], 1),
    "rules": (["rules", "show", "big"], 1),
    "import": (["import", "big", "g.jsonl"], 3),
}


@pytest.mark.parametrize(("command", "make", "limit"), TOO_MUCH.values(), ids=TOO_MUCH)
@pytest.mark.slow
def test_input_past_a_limit_is_refused(command, make, limit):
    Path("big").write_bytes(make())
    arguments, expected = COMMANDS[command]
    code, said = capped(*arguments)
    assert (code, limit in said) == (expected, True), said


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs an endless file")
@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.slow
def test_an_endless_file_is_refused(command):
    os.symlink("/dev/zero", "big")
    arguments, expected = COMMANDS[command]
    assert capped(*arguments)[0] == expected


@pytest.mark.parametrize(("depth", "code"), [(16, "schema"), (17, "too_large")])
def test_nesting_may_be_16_deep(depth, code):
    assert read(START + b'{"a":' * depth + b"1" + b"}" * depth + b"\n").damage.code == code


@pytest.mark.parametrize(("size", "is_ok"), [(65_536, True), (65_537, False)])
def test_an_event_may_be_64_kib(size, is_ok):
    line = '{"seq":1,"type":"noted","text":"æ"'.encode()
    assert verify(START + line.ljust(size - 1) + b"}\n").ok == is_ok


@pytest.mark.slow
def test_a_full_log_is_read_but_takes_no_more():
    logs.write_log(logs.header(), *[NOTE] * 19_998)
    ok("roll g.jsonl 1")
    assert "Begynd et nyt spil" in refused("roll g.jsonl 1").err


@pytest.mark.slow
def test_a_log_with_too_many_events_can_be_salvaged():
    logs.write_log(logs.header(), *[NOTE] * 20_000)
    assert "linje 19999" in ok("import g.jsonl copy.jsonl --salvage").err


@pytest.mark.parametrize(
    ("fits", "too_much"),
    [
        ("titel\n" * 50 + "A;B\n3;2\n1;4", "titel\n" * 51 + "A;B\n3;2\n1;4"),
        (f"A{' 1' * 1999}\nB{' 2' * 1999}", f"A{' 1' * 2002}\nB{' 2' * 2002}"),
        ["A;B" + ";dato" * 98 + ("\n3;2" + ";x" * 98) * rows for rows in (1199, 1200)],
    ],
    ids=["titles over headings", "a player's row", "cells"],
)
@pytest.mark.slow
def test_the_smaller_limits_of_a_sheet(fits, too_much):
    for text, codes in ((fits, (0, 1)), (too_much, (3,))):
        Path("s.csv").write_text(text, "utf-8")
        assert gravhund("import", "--board=standard", "s.csv", "g.jsonl", "--dry-run").code in codes


@pytest.mark.slow
def test_a_sheet_may_have_10000_rows():
    Path("s.csv").write_text("Alma,1\nBo,1\n" * 5000)
    assert (
        "10.000 kast" in gravhund("import", "--board=standard", "s.csv", "g.jsonl", "--dry-run").out
    )


@pytest.mark.parametrize(
    ("fits", "too_much"),
    [
        ("die: [20]", "die: [21]"),
        (f"die: {[1] * 100}", f"die: {[1] * 101}"),
        ("max_pieces: 20", "max_pieces: 21"),
        ("step_back: 20", "step_back: 21"),
        (f"spans: {[50] * 8}", f"spans: {[51] * 8}"),
        ("board: {fields: 200}", "board: {fields: 201}"),
        (
            "board: {fields: 1, colours: [a, b, c, d]}",
            "board: {fields: 1, colours: [a, b, c, d, e]}",
        ),
        (
            f"board: {{fields: 1, colours: [a, {'b' * 20}]}}",
            f"board: {{fields: 1, colours: [a, {'b' * 21}]}}",
        ),
        (f"description: {'x' * 1000}", f"description: {'x' * 1001}"),
    ],
    ids=lambda text: text[:12],
)
def test_the_limits_of_a_ruleset(fits, too_much):
    for text, code in ((fits, 0), (too_much, 1)):
        Path("r.yaml").write_text(text)
        assert gravhund("rules", "show", "r.yaml").code == code
