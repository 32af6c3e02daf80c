"""Where a family listens there are no codes, and a wrong argument is explained in Danish."""

import re
from typing import get_args

import pytest

from gravhund_cli import LANGUAGES
from gravhund_cli.base.findings import Code
from gravhund_cli.engine.rules import QUESTIONS, RULE_IDS
from gravhund_cli.text.catalogue import entry
from tests.support import logs
from tests.support.running import FIXTURES, events_in, gravhund, ok, refused

ANSWERS = [(question, answer) for question in QUESTIONS for answer in QUESTIONS[question]]
WORDS = {*RULE_IDS, *get_args(Code), *(word for pair in ANSWERS for word in pair)}
CODES = re.compile(rf"\b({'|'.join(WORDS - {'lander', 'blank'})})\b|\[\w+\]")
TYPED = "hvorfor\nuenig\n4\n1\nregel sidste kropsstykke\nregel fuld længde\naftal x y\npause\n"
GAMES = [*(FIXTURES / "questions").glob("*.jsonl"), *(FIXTURES / "cases").glob("ruling*.jsonl")]


@pytest.mark.parametrize("source", GAMES, ids=lambda path: path.stem)
def test_the_table_a_dispute_and_the_page_show_no_codes(source):
    gravhund("import", source, "g.jsonl")
    page = gravhund("report", "g.jsonl", "-o", "-").out
    said = re.sub(r"(?s)<(script|style|code)\b.*?</\1>|<.*?>", "", page)
    for result in (gravhund("dispute", "g.jsonl"), gravhund("record", "g.jsonl", stdin=TYPED)):
        said += result.out + result.err
    assert CODES.findall(said) == []
    assert "[move]" in gravhund("narrate", "g.jsonl", "--style", "audit").out


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("question", "answer"), ANSWERS)
def test_the_words_that_are_shown_are_understood(lang, question, answer):
    words = " ".join(entry(lang, f"intents.words.{code}") for code in (question, answer))
    for log in ("g.jsonl", "h.jsonl"):
        logs.write_log(logs.header(), path=log)
    ok(f"agree g.jsonl {words}")
    ok("record h.jsonl", stdin=f"aftal {words.replace('-', ' ')}\n")
    for log in ("g.jsonl", "h.jsonl"):
        assert [events_in(log)[-1][key] for key in ("question", "answer")] == [question, answer]


@pytest.mark.parametrize(
    ("command", "danish", "english"),
    [
        ("roll g.jsonl", "angive antallet af øjne", "give the number of pips"),
        ("correct g.jsonl x 1", "et helt tal", "a whole number"),
        ("roll g.jsonl 1 --pwa rød", "Mente du --paw?", "Did you mean --paw?"),
        ("narrate g.jsonl --style x", "story, tale, brief eller audit", "brief or audit"),
        ("new h.jsonl --fields 999", "fra 1 til 200", "from 1 to 200"),
        ("report g.jsonl", "angive et filnavn efter -o", "give a file name after -o"),
        ("status mit spil.jsonl", "for meget: »spil.jsonl«", "too much"),
        ("status g.jsonl --json=1", "uden en værdi", "with no value"),
        ("undo g.jsonl --to 1 --line 2", "kun én af", "only one of"),
        ("staus", "Mente du status?", "Did you mean status?"),
        ("rules shwo", "Mente du show?", "Did you mean show?"),
    ],
)
def test_a_wrong_argument_is_explained_in_the_chosen_language(command, danish, english):
    assert danish in refused(command, 2).err
    assert english in refused(f"{command} --lang en", 2).err
