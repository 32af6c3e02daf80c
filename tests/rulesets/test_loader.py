import unicodedata
from pathlib import Path

import pytest

from gravhund_cli.engine.rules import PUBLISHED
from gravhund_cli.rulesets.loader import load_rules
from tests.support.running import gravhund, ok, refused

CLEAN = """\
name: vores
max_pieces: 3
finish: exact
readings:
  last_piece: keep
board:
  colours: [rød, grå]
  track: [grå, blank, unknown, rød]
"""
AS_TYPED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "capitals": CLEAN.upper().replace("VORES", "vores").encode(),
    "spaces": CLEAN.replace(": ", " :   ").replace(",", " ,").replace("\n", "  \n").encode(),
    "quoted": CLEAN.replace("exact", '" exact "').replace("3", "'3'").encode(),
    "tab after the colon": CLEAN.replace(": ", ":\t").encode(),
    "danish words": CLEAN.replace("blank", "tom").replace("unknown", "Ukendt").encode(),
    "marks": CLEAN.replace("blank", "-").replace("unknown", "?").encode(),
    "marks in a list": CLEAN.replace(
        " [grå, blank, unknown, rød]", "\n  - grå\n  - -\n  - ?\n  - rød"
    ).encode(),
}


def shown(text, name="r.yaml"):
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return gravhund("rules", "show", name, "--json")


@pytest.mark.parametrize("form", AS_TYPED)
def test_a_ruleset_as_people_type_it_reads_the_same(form):
    rules = shown(AS_TYPED[form]).json
    assert rules == shown(CLEAN).json
    assert rules["board"]["lanes"]["grå"] == ["grå", "blank", "unknown", "rød"]
    assert (rules["max_pieces"], rules["readings"]["last_piece"]) == (3, "keep")


@pytest.mark.parametrize("word", ["no", "2026-12-24", "14:03", "007", "null"])
def test_what_yaml_takes_for_something_else_stays_text(word):
    assert shown(f"name: {word}\ndescription: {word}").json["name"] == word


def test_colours_may_be_words_that_yaml_takes_for_booleans():
    assert shown("board: {colours: [on, no], track: [no]}").json["board"]["lanes"]["on"] == ["no"]


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("name: x\nmax_peices: 4", 2, "max_pieces"),
        ("readings:\n  last_peice: keep", 2, "last_piece"),
        ("name: x\nlast_piece: keep", 2, "readings"),
        ("finish: exact\nname: x\nFinish: exact", 3, "linje 1"),
        ("readings:\n\tlast_piece: keep", 2, "tabulator"),
        ("name: x\nfinish: exakt", 2, "exact"),
        ("die: [2, 3]\nfinish: exact", 2, "etter"),
        ("extends: lige-i-maal\ndie: [2, 3]", 2, "etter"),
        ("board:\n  track:\n  - rød\n  - grønn", 4, "grøn"),
        ("board:\n  lanes:\n    rød: [gul]\n    blå: [blank]", 3, "gul"),
        ("board:\n  lanes:\n    rød: [blå]\n    blå: [rød, rød]", 4, "2 felter"),
        ("board:\n  lanes:\n    rød: [blank]\n    tom: [blank]", 4, "tom"),
        ("board: {fields: 3, track: [rød]}", 1, "lanes, track eller fields"),
        ("board: {fields: 201}", 1, "200"),
        ("name: x\nmax_pieces: 4.5", 2, "helt tal"),
        ("name: x\nstart_pieces: 8", 2, "max_pieces"),
        ("name: x\nspans: [1, 2]", 2, "mindst 8"),
        ("name: x\nspans: [0, 1, 2, 3, 4, 5, 6, 7]", 2, "50"),
        ("name: x\nroll_again_on: 6", 2, "liste"),
        ("name: x\ndie: [1, 2\nfinish: exact\nstep_back: 2", 2, "die: [1, 2"),
        ("name: x\nextends: hurtigt", 2, "hurtig"),
        ("name: x\nextends: r.yaml", 2, "r.yaml → r.yaml"),
        ("name: x\ndescription: a\x00b", 2, "tegn"),
        ("name: x\ndie: [1,\n\n\n", 2, "die: [1,"),
        ("\n", 1, "tom"),
        ("name: vores\n  max_pieces:5", 2, "rykket ind"),
        ("die: [2, 3]\nfinish: bounce", 2, "etter"),
        ("name: x\nstart_on: [7]", 2, "7"),
        ("specials:\n- {name: a, fields: [25], move: 1}", 2, "24 felter"),
        ("specials:\n- {name: a, fields: [2], move: 0}", 2, "ikke 0"),
        ("specials:\n- {name: a, fields: [2]}", 2, "netop én"),
        ("specials:\n- {name: a, fields: [2], move: 1, miss_turns: 1}", 2, "netop én"),
        ("specials:\n- {name: a, fields: [2], miss_turns: 4}", 2, "1 til 3"),
        ("specials:\n- {name: a, fields: [2], roll_again: nej}", 2, "true"),
        (
            "specials:\n- {name: a, fields: [2], move: 1}\n- {name: b, fields: [2], move: 1}",
            3,
            "»a« og »b«",
        ),
        ("- 1\n- 2", 1, "nøgle"),
        ("die: &a [*a]", 1, "256"),
    ],
)
def test_a_fault_gets_its_file_line_and_cause(text, line, said):
    result = shown(text)
    assert (result.code, result.out) == (1, "")
    assert result.err.startswith(f"r.yaml, linje {line}: ")
    assert said in result.err


def test_extends_merges_readings_and_replaces_the_rest():
    Path("hus").mkdir()
    shown(
        "extends: uden-ombygning\ndie: [1, 2]\nboard: {fields: 3, colours: [brun, sort]}",
        "hus/a.yaml",
    )
    rules = shown(
        "extends: a.yaml\ndie: [3]\nreadings: {past_line: safe}\nboard: {fields: 2}", "hus/b.yaml"
    ).json
    assert (rules["name"], rules["die"], rules["max_pieces"]) == ("b", [3], 1)
    assert (rules["readings"]["last_piece"], rules["readings"]["past_line"]) == ("keep", "safe")
    assert rules["board"]["lanes"] == {"brun": ["unknown"] * 2, "sort": ["unknown"] * 2}


def test_a_chain_may_be_16_long():
    for number in range(1, 18):
        result = shown(f"extends: {number - 1}.yaml" if number > 1 else "name: a", f"{number}.yaml")
        assert result.code == (number > 16)


def test_an_unknown_ruleset_never_falls_back_on_standard():
    assert (
        "hurtig"
        in refused("new g.jsonl --board standard --player A --player B --rules hurtg", 2).err
    )


@pytest.mark.parametrize(
    ("name", "differences"),
    {
        "standard": {},
        "hurtig": {"max_pieces": 4, "roll_again_on": (6,)},
        "lige-i-maal": {"finish": "exact"},
        "faa-spillere": {"absent_colour": "next_player"},
        "uden-ombygning": {
            "max_pieces": 1,
            "last_piece": "keep",
            "nothing_to_remove": "step_forward",
        },
        "egen-hund": {"who_grows": "lander"},
        "alle-i-maal": {"ends": "all_home"},
        "sidste-runde": {"ends": "end_of_round"},
        "sekser-ud": {"start_on": (6,)},
        "retur": {"finish": "bounce"},
        "to-terninger": {"die": tuple(a + b for a in range(1, 7) for b in range(1, 7))},
    }.items(),
)
def test_the_shipped_rulesets(name, differences):
    rules = load_rules(name)
    assert {key: rules.setting(key) for key in rules.differences(PUBLISHED)} == differences
    assert rules.board == load_rules("standard").board


def test_editing_or_deleting_a_ruleset_changes_nothing_in_a_log():
    shown(CLEAN)
    ok("new g.jsonl --rules r.yaml --player A --player B")
    ok("roll g.jsonl 1 2")
    before = ok("replay g.jsonl --json"), ok("verify g.jsonl --json")
    shown("who_grows: lander")
    assert (ok("replay g.jsonl --json"), ok("verify g.jsonl --json")) == before
    Path("r.yaml").unlink()
    assert (ok("replay g.jsonl --json"), ok("verify g.jsonl --json")) == before


def test_a_file_with_several_faults_reports_them_all():
    text = "max_peices: 4\nfinish: exakt\nstep_back: 1\nstep_back: 2\nstart_on: [7]\nfarve: blå\n"
    lines = shown(text).err.splitlines()
    assert [line.split(":")[0] for line in lines] == [f"r.yaml, linje {n}" for n in (1, 2, 4, 5, 6)]


@pytest.mark.parametrize(
    "text",
    [
        "farve: blå",
        "readings: {last_piece: behold}",
        "board: {track: [rød, madskål]}",
        "extends: vores",
    ],
)
def test_only_a_near_miss_is_suggested(text):
    result = shown(text)
    assert (result.code, "Mente du" in result.err) == (1, False)


def test_text_may_still_run_over_several_lines():
    assert (
        shown("description: Vores regler.\n  Husk:saft").json["description"]
        == "Vores regler. Husk:saft"
    )


def test_specials_as_people_type_them():
    found = shown("Specials:\n- Name: Stor Bold\n  fields: [2]\n  roll_again: Ja\n").json
    assert found["specials"] == [{"name": "Stor Bold", "fields": [2], "roll_again": True}]
    assert not {"ends", "start_on"} & found.keys()
