import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.running import gravhund, ok, refused
from tests.support.seasons import game, save

GOING = game("Åse Bo", [1, 2, 1])
A = Path("klub/a.jsonl")


@pytest.fixture(autouse=True)
def noted():
    save("a", GOING)
    save("forår/b 50%", game("Åse Bo", [6]))
    save("uden", []).write_bytes(logs.as_lines(logs.numbered(*game("Ida Bo", [2, 6]))))
    return ok("manifest klub -o liste.txt --json").json["fingerprint"]


def changes(folder="klub"):
    result = gravhund("verify", folder, "--manifest", "liste.txt", "--json")
    records = [json.loads(line) for line in result.out.splitlines()]
    found = {Path(r["file"]).stem: r["manifest"] for r in records if r["manifest"] != "same"}
    assert result.code == bool(found)
    return found


def edit(path, old, new):
    Path(path).write_bytes(Path(path).read_bytes().replace(old, new))


WAYS = {
    "deleted": (A.unlink, {"a": "missing"}),
    "renamed": (lambda: A.rename("klub/c.jsonl"), {"a": "missing", "c": "not_listed"}),
    "copied": (lambda: shutil.copy(A, "klub/c.jsonl"), {"c": "not_listed"}),
    "edited": (lambda: edit(A, b'"pips":2', b'"pips":3'), {"a": "changed"}),
    "sealed again": (lambda: save("a", game("Åse Bo", [1, 3, 1])), {"a": "changed"}),
    "longer and sealed again": (lambda: save("a", game("Åse Bo", [1, 3, 1, 1])), {"a": "changed"}),
    "unsealed": (lambda: A.write_bytes(logs.as_lines(logs.numbered(*GOING))), {"a": "changed"}),
    "emptied": (lambda: A.write_bytes(b""), {"a": "changed"}),
    "last line cut": (lambda: save("a", GOING[:-1]), {"a": "cut_short"}),
    "cut in a line": (lambda: A.write_bytes(A.read_bytes()[:-9]), {"a": "cut_short"}),
    "rolled on": (lambda: ok("roll klub/a.jsonl 1"), {"a": "added_to"}),
    "half a line more": (lambda: A.write_bytes(A.read_bytes() + b'{"seq":4'), {"a": "added_to"}),
    "edited with no seal": (lambda: edit("klub/uden.jsonl", b's":2', b's":3'), {"uden": "changed"}),
    "all gone": (
        lambda: [path.unlink() for path in Path("klub").rglob("*.jsonl")],
        dict.fromkeys(["a", "b 50%25", "uden"], "missing"),
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_of_changing_a_folder_is_named(way):
    change, expected = WAYS[way]
    change()
    assert changes() == expected
    for lang in ("da", "en"):
        result = gravhund("verify", "klub", "--manifest", "liste.txt", "--lang", lang)
        assert result.code == 1
        assert all(re.search(f"{name}.jsonl: (IKKE|NOT)", result.out) for name in expected)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saving_again_and_moving_the_folder_change_nothing(encoding, noted):
    for path in Path("klub").rglob("*.jsonl"):
        events = map(json.loads, path.read_text("utf-8").splitlines())
        text = "".join(json.dumps(event, sort_keys=True) + "\r\n" for event in events)
        path.write_bytes(text.encode(encoding))
    text = Path("liste.txt").read_text("utf-8").replace("/", "\\").replace("\n", " \r\n")
    Path("liste.txt").write_bytes(text.encode(encoding))
    Path("klub").rename("2026")
    assert changes("2026") == {}
    assert noted in ok(f"verify 2026 --manifest liste.txt --fingerprint {noted}").out.replace(
        " ", ""
    )


def test_a_new_list_has_another_fingerprint(noted):
    assert ok("verify klub/a.jsonl --json").json["fingerprint"] in Path("liste.txt").read_text(
        "utf-8"
    )
    A.unlink()
    ok("manifest klub -o liste.txt --anyway")
    assert changes() == {}
    refused(f"verify klub --manifest liste.txt --fingerprint {noted}", 1)


@pytest.mark.parametrize(
    "name", ["../g.jsonl", "/tmp/g.jsonl", "C:\\g.jsonl", "forår\\..\\..\\g.jsonl", "a.jsonl", ""]
)
def test_a_bad_line_is_named(name):
    with open("liste.txt", "a", encoding="utf-8") as listing:
        listing.write(f"{'0' * 20} 3 {name}\n")
    assert "liste.txt, linje 5: " in refused("verify klub --manifest liste.txt", 2).err


def test_the_list_replaces_only_a_list():
    Path("brev.txt").write_text("Kære alle")
    for output in ("klub/a.jsonl", "brev.txt"):
        refused(f"manifest klub -o {output}", log=output)


def test_a_bad_file_does_not_stop_the_rest():
    Path("klub/x.jsonl").write_text("junk")
    result = gravhund("manifest", "klub", "-o", "liste.txt")
    assert (result.code, "x.jsonl" in result.err, "4 logfiler" in result.out) == (1, True, True)


def test_a_log_that_was_left_off_the_command_is_not_called_gone():
    result = gravhund("verify", A, "--manifest", "liste.txt")
    assert (result.code, "sikkerhedskopi" in result.out) == (1, False)
    assert "uden.jsonl: IKKE tjekket" in result.out


def test_a_hidden_log_is_not_listed_but_one_that_was_is_still_checked():
    binned = save(".Trash-1000/files/x", game("Carl Bo", [6]))
    assert ".Trash-1000" in ok("manifest klub -o ny.txt").err
    assert Path("ny.txt").read_bytes() == Path("liste.txt").read_bytes()
    ok("manifest klub klub/.Trash-1000 -o liste.txt")
    assert ".Trash-1000/files/x.jsonl" in Path("liste.txt").read_text("utf-8")
    save(".Trash-1000/files/later", game("Carl Ida", [6]))
    assert changes() == {}
    (wins,) = re.findall("Sejre: .*", ok("verify klub --manifest liste.txt").out)
    assert "Carl" not in wins
    edit(binned, b'"pips":6', b'"pips":5')
    assert changes() == {"x": "changed"}


HARMLESS = {
    "nothing": lambda: None,
    "a new log": lambda: save("ny", game("Ida Bo", [3])),
    "more rolls": lambda: ok(f"roll {A.as_posix()} 1"),
    "a slip in the new rolls": lambda: (
        ok(f"roll {A.as_posix()} 1"),
        ok(f"correct {A.as_posix()} 4 2"),
    ),
}
HIDING = {
    "deleted": A.unlink,
    "edited": lambda: edit(A, b'"pips":2', b'"pips":3'),
    "corrected": lambda: ok(f"correct {A.as_posix()} 1 2"),
    "undone": lambda: ok(f"undo {A.as_posix()}"),
    "renamed": lambda: ok(f"mend {A.as_posix()} --rename Bo=Carl"),
    "a won game": lambda: ok("note 'klub/forår/b 50%.jsonl' tak"),
}


@pytest.mark.parametrize("change", HARMLESS.values(), ids=HARMLESS)
def test_a_list_is_renewed_for_new_logs_and_further_play(change):
    change()
    ok("manifest klub -o liste.txt")
    assert changes() == {}


@pytest.mark.parametrize("change", HIDING.values(), ids=HIDING)
def test_a_list_that_would_show_a_change_is_kept(change):
    change()
    assert ".jsonl " in refused("manifest klub -o liste.txt", log="liste.txt").err
    assert changes()
    assert gravhund("manifest", "klub", "-o", "liste.txt", "--anyway").code in (0, 1)
    assert "Alt passer" in gravhund("verify", "klub", "--manifest", "liste.txt").out
