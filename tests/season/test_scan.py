import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import logs
from tests.support.logs import header, rolled, rules
from tests.support.running import FIXTURES, gravhund

WON = [header(rules("-")), rolled("rød", 4)]


def test_a_folder_is_summed_up_and_one_bad_file_does_not_stop_the_rest():
    Path("arkiv/jul").mkdir(parents=True)
    Path("arkiv/a.jsonl").write_text("junk")
    Path("arkiv/billede.png").write_text("")
    for name, pips in (("b", 4), ("jul/c", 5)):
        logs.write_log(WON[0], rolled("rød", pips), path=f"arkiv/{name}.jsonl")
    result = gravhund("verify", "arkiv")
    assert result.code == 1
    for said in ("2 i orden, 1 ikke", "Alma 2", "1 beskadiget", "1 fil uden"):
        assert said in result.out


def test_what_cannot_be_opened_is_exit_2_and_the_rest_is_still_verified():
    Path("tom").mkdir()
    assert gravhund("verify", "tom").code == 2
    result = gravhund("verify", "missing.jsonl", logs.write_log(*WON), "--json")
    assert result.code == 2
    assert [json.loads(line)["ok"] for line in result.out.splitlines()] == [False, True]


def test_a_large_folder_keeps_its_order():
    Path("many").mkdir()
    names = [f"many/{number:04}.jsonl" for number in range(700)]
    for number, name in enumerate(names):
        shutil.copy(
            FIXTURES / "cases" / ("empty.jsonl" if number % 7 == 0 else "lengthen.jsonl"), name
        )
    verdicts = map(json.loads, gravhund("verify", "many", "--json").out.splitlines())
    found = [(Path(verdict["file"]).as_posix(), verdict["ok"]) for verdict in verdicts]
    assert found == [(name, number % 7 != 0) for number, name in enumerate(names)]


@pytest.mark.skipif(sys.platform == "win32", reason="a link takes rights that Windows withholds")
def test_a_link_that_leads_to_itself_hides_no_other_log():
    logs.write_log(*WON)
    Path("ring.jsonl").symlink_to("ring.jsonl")
    said = gravhund("verify", ".", "--json").out
    assert [json.loads(line)["ok"] for line in said.splitlines()] == [True, False]
