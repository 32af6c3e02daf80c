"""The table and the pages speak of rolls and of what is written down, and never of a log."""

import re
import shutil
from html import unescape
from pathlib import Path

import pytest

from gravhund_cli import LANGUAGES, replay, verify
from gravhund_cli.base.words import normalise
from tests.support import logs
from tests.support.running import FIXTURES, gravhund, ok
from tests.table.support import at_the_table, typed
from tests.text.test_catalogue import entries
from tests.web.support import new_client

COMPUTER_TALK = re.compile(
    r"\blog(?:s|gen\w*|fil\w*|format\w*)?\b|\blinje(?:n|r|rne)?\b|\bline \d|\bhash"
    r"|regelfil|ruleset file|(?<!\w)--[a-z][\w-]*|\bflag(?:s|et|ene)\b",
    re.IGNORECASE,
)

# What only a command with arguments says, or `verify`, the audit style or a file's reader.
NOT_FOR_A_FAMILY = re.compile(
    r"""(arguments|manifest|rulesets|serve|sheets|template|verdict|what_if)\.
    | acts\.(lines?|not_looked_into)$
    | brief\.cite\.ruling$
    | decisions\.retake\.how$
    | dispute\.(next\.check|usage\.)
    | events\.(voided|ruling_in_force)$
    | files\.(no_latest|not_over_a_log)$
    | findings\.(place\.line|too_large|not_json|schema|sequence|seal_broken|\w+[tf]_mismatch)
    | narration\.(\w*line|\w+_at|title\.audit)$
    | odds\.simulate\.
    | refusals\.(unknown_field|colours_that_fit|paws_in_doubt)
    | rulebook\.all_on_example_board$
    | season\.(backwards|mend\.)
    | setup\.(board\.(none|flag)|board_or_fields|colours_need_fields)$
    | usage\.(setup_for_a_log|half_a_claim)$
    | (versions|written)\.import\.
    """,
    re.VERBOSE,
)

CASES = [
    *(FIXTURES / "cases-2" / f"{name}.jsonl" for name in ("not-in-game", "rewound")),
    *(
        case
        for case in sorted((FIXTURES / "cases").glob("*.jsonl"))
        if not verify(case).ok or case.stem in ("torn-tail", "unsealed", "undo-and-correct")
    ),
]
AN_EVENING = (
    "?\nmere\nhvorfor\nstilling\nfortryd linje 99\nfortryd linje 1\nret 1 2\nnej\nfortryd\n"
    "tag tilbage\n1\nhusregel x=1\n3\npause\n"
)


def read_on(page):
    """Returns a page's text, but for the output of `verify` that it keeps folded away."""
    return unescape(re.sub(r"(?s)<(script|style|code)\b.*?</\1>|<.*?>", " ", page))


def at_a_table(entry):
    """Returns the wording of a catalogue's entry that table mode uses."""
    if isinstance(entry, dict):
        remedy = entry.get("at_table", entry.get("remedy", ""))
        return f"{entry.get('plain', entry['text'])} {remedy}"
    return entry if isinstance(entry, str) else " ".join(entry)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_wording_that_a_family_can_meet_is_computer_talk(lang):
    def is_computer_talk(wording):
        needs_a_line_or_flag = re.search(r"\{(\w*line|audit)\}", wording)
        return needs_a_line_or_flag or COMPUTER_TALK.search(re.sub(r"\{.*?\}", "", wording))

    talking = [key for key, entry in entries(lang).items() if is_computer_talk(at_a_table(entry))]
    assert "narration.title.audit" in talking
    assert [key for key in talking if not NOT_FOR_A_FAMILY.match(key)] == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_game_with_faults_is_plain_at_the_table_and_on_every_page(case, lang):
    Path("spil").mkdir()
    shutil.copy(case, "spil/g.jsonl")
    client = new_client(lang)
    pages = [
        client.get(f"/{address}?key=k", follow_redirects=True)
        for address in ("", "table/g.jsonl", "replay/g.jsonl", "standings")
    ]
    assert [page.status_code == 404 for page in pages] == [False] * 4
    evening = gravhund("record", "spil/g.jsonl", "--lang", lang, stdin=AN_EVENING)
    said = " ".join([*(read_on(page.text) for page in pages), evening.out, evening.err])
    said = re.sub(r"(?m)> fortryd linje \d+$", "", said)  # the echo of what was typed
    assert COMPUTER_TALK.findall(said) == []


def test_verify_and_json_keep_their_terms():
    shutil.copy(FIXTURES / "cases/edited-roll.jsonl", "g.jsonl")
    for flags in ((), ("--json",)):
        said = gravhund("verify", "g.jsonl", *flags).out
        assert {"hash", "loggen"} <= set(COMPUTER_TALK.findall(said))


def test_a_fingerprint_is_offered_once_on_leaving_a_won_game_and_it_verifies():
    said = at_the_table("- - -", "6", "fortryd", "6", "hvorfor", "stilling", "")
    (offer,) = [line for line in said.splitlines() if "ingeraftryk" in line]
    assert said.rstrip().endswith(offer)
    ok("verify g.jsonl --fingerprint", offer.partition(": ")[2])
    page = read_on(ok("report g.jsonl -o -").out)
    assert (offer in page, normalise(page).count("fingeraftryk")) == (True, 1)


@pytest.mark.parametrize("ending", [["1", "pause"], ["1", "opgiv", "ja", ""]])
def test_a_game_with_no_winner_offers_no_fingerprint(ending):
    assert "ingeraftryk" not in at_the_table("- - -", *ending)


def test_a_won_game_with_an_error_offers_no_fingerprint():
    rolls = logs.rolled("blå", 1), logs.rolled("rød", 6)
    logs.write_log(logs.header(logs.rules("- - -")), *rolls)
    game = replay("g.jsonl")
    assert (game.winner, game.ok) == ("rød", False)
    assert "ingeraftryk" not in gravhund("record", "g.jsonl", stdin="\n").out


def test_a_dog_that_has_not_run_yet_is_spoken_of_in_the_present():
    logs.write_log(logs.header(logs.rules("- - -")))
    said = typed("handicap Alma 4", "pause")
    assert "Almas hund har 4 kropsstykker fra start." in said
    assert "Almas hund har nu" not in said
