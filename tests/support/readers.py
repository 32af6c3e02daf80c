"""What must hold of each reader, whatever the bytes. Property tests and the fuzzers share these.

Each works in the current folder, and raises if there is a traceback, a raw control character or
a result that is silently partial.
"""

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

from gravhund_cli import read
from gravhund_cli.base.decoding import decode
from gravhund_cli.web.app import Folder, make_app
from tests.support import logs
from tests.support.running import FIXTURES, ROOT, events_in, gravhund

RAW = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def calmly(*arguments, stdin=b"", codes=(0, 1)):
    result = gravhund(*arguments, stdin=stdin)
    assert result.code in codes, result
    assert not RAW.search(result.out + result.err), result
    return result


def check_log(data):
    verdict = calmly("verify", "-", "--json", stdin=data).json
    log = read(data)
    if log.damage:
        assert (verdict["ok"], verdict["status"], verdict["winner"]) == (False, None, None)
        assert len(verdict["findings"]) == 1
    else:  # no event may have been passed over
        text = decode(data).text
        whole = text[: text.rfind("\n")] if log.torn_line else text
        assert len(log.events) >= len(re.findall(r'[{,]\s*"seq"\s*:\s*\d', whole))
    for command in (
        ["narrate", "-", "--style", "audit"],
        ["narrate", "-"],
        ["narrate", "-", "--style", "tale"],
        ["status", "-"],
    ):
        assert calmly(*command, stdin=data).code == (0 if verdict["ok"] else 1)
    calmly("dispute", "-", "--winner", "rød", stdin=data, codes=(0, 1, 2))


def check_ruleset(data):
    Path("r.yaml").write_bytes(data)
    result = calmly("rules", "show", "r.yaml", "--json", codes=(0, 1, 2))
    if result.code:
        assert result.err
        assert not result.out
        return
    calmly("rules", "show", "r.yaml", codes=(0,))
    ruleset = result.json
    start = logs.header(ruleset, ruleset["board"]["colours"], format=4)
    assert read(logs.log(start)).damage is None


def check_sheet(data):
    Path("s.csv").write_bytes(data)
    Path("s.jsonl").unlink(missing_ok=True)
    result = calmly("import", "--board=standard", "s.csv", "s.jsonl", codes=(0, 1, 2, 3))
    assert Path("s.jsonl").exists() == (result.code in (0, 1))
    if result.code > 1 or data.startswith(b"PK") or b"seq" in data or b'"' in data:
        return
    # Every row that looks like a roll is imported, or else named as passed over.
    imported = {int(e["meta"]["row"]) for e in events_in("s.jsonl")[1:] if "meta" in e}
    for number, line in enumerate(re.split(r"\r{0,2}\n|\r", decode(data).text), start=1):
        if re.fullmatch(r"(Alma|Søren|Åse)[ ,;\t][1-6]", line):
            assert number in imported or re.search(rf"\b{number}\b", result.err), line


def check_table(data):
    logs.write_log(
        logs.header(logs.rules("? blå rød ? - grøn ? ?", max_pieces=1, step_back_field="applies"))
    )
    before = Path("g.jsonl").read_bytes()
    calmly("record", "g.jsonl", stdin=data)
    assert Path("g.jsonl").read_bytes().startswith(before)
    assert read("g.jsonl").damage is None
    Path("new.jsonl").unlink(missing_ok=True)
    result = calmly("record", "new.jsonl", stdin=data, codes=(0, 1, 3))
    assert Path("new.jsonl").exists() == (result.code != 3)


@cache
def _client(folder):
    app = make_app(Folder(folder), Path(folder, "questions"), "da", "k", ["localhost"])
    app.testing = True  # so that an exception is raised, and not answered with a page
    return app.test_client()


def check_requests(data):
    """Each line is a form for the table, a form for a new game after `+`, or a path after `/`."""
    Path("spil").mkdir(exist_ok=True)
    for path in Path("spil").rglob("*.json*"):
        path.unlink()
    log = Path(
        logs.write_log(logs.header(logs.rules("? blå rød ? - grøn ? ?")), path="spil/g.jsonl")
    )
    client, before = _client(str(Path("spil").resolve())), log.read_bytes()
    form = {"content_type": "application/x-www-form-urlencoded"}
    for line in data.split(b"\n")[:25]:
        if line.startswith(b"/"):
            answer = client.get(f"/{quote(line.lstrip(b'/'))}?key=k")
        elif line.startswith(b"+"):
            answer = client.post("/?key=k", data=line[1:], **form)
        else:
            seen = re.search(rb'data-seen="(\w+)"', client.get("/live/g.jsonl?key=k").data)[1]
            answer = client.post("/live/g.jsonl?key=k", data=b"seen=%s&%s" % (seen, line), **form)
        assert answer.status_code < 500
        assert b"<x>" not in answer.data
    assert log.read_bytes().startswith(before)
    assert not any(read(path).damage for path in Path("spil").glob("*.jsonl"))


def _unsealed(path):
    events = map(json.loads, path.read_text("utf-8").splitlines())
    return logs.as_lines({key: value for key, value in e.items() if key != "hash"} for e in events)


def seeds(reader):
    """Good inputs to start from. Logs come unsealed too, or few changes would get past the seal."""
    if reader == "log":
        whole = sorted(FIXTURES.glob("format-*/*.jsonl"))
        unsealed = [
            _unsealed(path) for path in whole if path.stem in ("every-event", "house-rules")
        ]
        return [*unsealed, *(path.read_bytes() for path in whole)]
    if reader == "ruleset":
        own = "board: {track: [a, -, ?], colours: [a, b]}\nspans: &s [1,2,3,4,5,6,7,8]\ndie: *s\n"
        return [
            own.encode(),
            *(path.read_bytes() for path in sorted((ROOT / "rulesets").iterdir())),
        ]
    if reader == "sheet":
        return [
            p.read_bytes()
            for p in sorted((FIXTURES / "sheets").iterdir())
            if p.suffix in (".csv", ".txt")
        ]
    if reader == "requests":
        visits = [
            "do=roll&pips=1|do=answer&answer=gul|do=undo&to=0|do=field&at=gul:2&paw=blank&from_roll=1",
            "do=roll&pips=2&landed=3|do=quarrel|do=answer&answer=2|do=answer&answer=1|do=answer&answer=1",
            "do=join&name=<x>&colour=gul&player=Alma|do=leave&player=gul|do=note&text=<x>|do=skip",
            "do=rename&player=Alma&name=<x>|do=recolour&player=Alma&colour=gul|do=fields&fields=3",
            "do=roll&pips=5|do=correct&roll=1&pips=2&paw=gul|do=insert&roll=1&pips=3|do=remove&roll=1",
            "do=house_rule|do=answer&answer=5|do=answer&answer=<x>|do=answer&answer=2|do=undo|do=why",
            "do=observe&player=Alma&front=3&pieces=1|do=answer&answer=2|do=agree&answer=past_line:safe",
            "do=colours&text=a,b|do=head_start&player=Alma&fields=8|do=first&player=Alma|do=lanes_alike",
            "do=winner&player=Alma|do=remedy&remedy=1|do=use|do=stop|do=answer&answer=2|do=play_on|do=again|do=answer&answer=",
            "+form_id=1&name0=<x>&name1=B&colour0=gul&first=1&board=own&fields=9&colours=a,gul"
            "&span_one=2&span_seven=9&rules=retur|/|/standings|/sheet|/versions/g.jsonl",
            "+form_id=2&name0=A&name1=B&board=g.jsonl&head_start1=2&start_pieces0=3|/table/g.jsonl",
        ]
        return [visit.replace("|", "\n").encode() for visit in visits]
    evenings = [
        "1|blå|2|2 gul|3|ret 1 2|ja|felt rød 2 tom fra 1|Alma står 3|2|fortryd til 1",
        "3|2|uenig|4|2|hvorfor 1|spring|note æ|4 til 9|vinder rød|opgiv|fortryd linje 2",
        "1 2 tom|glemt 1 3|?|dobbelt 2|Åse kommer|Søren går|Alma er gul|"
        "felter 3|ja|husregel|5|a|2|1|2|ja|husregel|4|1|6|1|2|4|2|a|ja",
        "bane rød b r t gr t t t t|banerne er ens||6 6 6|"
        "spil videre|Alma hedder Ib|igen||hjælp|3+4",
        "Alma, Bo::4|5|brun sort grå|3|9||||1 ?|6|uenig|3|1|stilling|?|pause",
    ]
    return [answers.replace("|", "\n").encode() for answers in evenings]


CHECKS = {
    "log": check_log,
    "ruleset": check_ruleset,
    "sheet": check_sheet,
    "table": check_table,
    "requests": check_requests,
}
