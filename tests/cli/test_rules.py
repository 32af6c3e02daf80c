import re
from pathlib import Path

import pytest

from gravhund_cli.rulesets.loader import shipped_rulesets
from tests.support import logs
from tests.support.logs import header, rolled, rules
from tests.support.running import events_in, ok, refused


def settings(reference):
    shown = ok(f"rules show {reference} --json").json
    return {key: value for key, value in shown.items() if key not in ("name", "description")}


def test_list_names_all_that_ship():
    assert re.findall(r"^- (\S+):", ok("rules list").out, re.MULTILINE) == list(shipped_rulesets())


def test_show_gives_what_a_header_holds_and_a_log_works_as_rules():
    ok("new g.jsonl --board standard --player A --player B --rules hurtig")
    assert ok("rules show hurtig --json").json == events_in()[0]["rules"]
    assert "* max_pieces: 4" in ok("rules show g.jsonl").out
    assert "ingen forskel" in ok("rules diff g.jsonl hurtig").out


def test_diff_names_only_what_differs():
    logs.write_log(header(rules("- gul")), path="a.jsonl")
    logs.write_log(header(rules("- rød", finish="exact")), path="b.jsonl")
    said = ok("rules diff a.jsonl b.jsonl").out
    assert re.findall(r"^[-+] (\w+): (\w+)", said, re.MULTILINE) == [
        ("finish", "any_roll"),
        ("finish", "exact"),
    ]
    assert "Felt 2 i den blå bane: gul → rød" in said


@pytest.mark.parametrize("lang", ["da", "en"])
def test_a_new_file_adds_only_its_example_with_every_line_uncommented(lang):
    ok(f"rules new r.yaml --extends uden-ombygning --lang {lang}")
    assert settings("r.yaml") == settings("uden-ombygning")
    text = Path("r.yaml").read_text("utf-8")
    Path("r.yaml").write_text(re.sub(r"#(?=\S|  )", "", text), "utf-8")
    assert "\nboard:" in Path("r.yaml").read_text("utf-8")
    uncommented = settings("r.yaml")
    assert [rule["when"] for rule in uncommented.pop("own_rules")] == [{"beside": True}]
    assert uncommented == settings("uden-ombygning")
    refused("rules new r.yaml", log="r.yaml")


def test_a_new_file_finds_the_one_it_extends_from_its_own_folder():
    Path("hus").mkdir()
    Path("base.yaml").write_text("step_back: 3")
    ok("rules new hus/r.yaml --extends base.yaml")
    assert settings("hus/r.yaml")["step_back"] == 3


def test_from_log_pools_the_boards_and_names_where_they_disagree():
    start = header(rules("? ? ?", spans=[2, 3, 4, 5, 6, 7, 8, 9]))
    logs.write_log(
        start, rolled("rød", 1, paw="gul"), rolled("blå", 2, paw="blank"), path="a.jsonl"
    )
    logs.write_log(start, rolled("rød", 1, paw="grøn"), rolled("blå", 3, paw="gul"), path="b.jsonl")
    assert "felt 1 i den røde bane" in ok("rules new r.yaml --from-log a.jsonl b.jsonl").err
    pooled = settings("r.yaml")
    assert pooled["board"]["lanes"]["rød"] == ["unknown"] * 3
    assert (pooled["board"]["lanes"]["blå"], pooled["spans"][0]) == (["unknown", "blank", "gul"], 2)
    logs.write_log(header())
    refused("rules new other.yaml --from-log a.jsonl --from-log g.jsonl", 2, "other.yaml")


def test_from_log_keeps_the_games_house_rules_or_says_that_it_does_not():
    ok("new g.jsonl --board standard --player A --player B --rules madskaal --set past_line=safe")
    ok("adopt g.jsonl start_on=6")
    ok("agree g.jsonl last_piece keep")
    kept, lost = ok("rules new r.yaml --from-log g.jsonl").out.split("Dette fra g.jsonl")
    assert ("»Madskål«" in kept, "sidste kropsstykke" in lost) == (True, True)
    expected = settings("g.jsonl") | {"start_on": [6]}
    assert settings("r.yaml") == expected
    assert (
        "»Madskål«"
        in ok("rules new h.yaml --extends hurtig --from-log g.jsonl").out.split(
            "Dette fra g.jsonl"
        )[1]
    )
