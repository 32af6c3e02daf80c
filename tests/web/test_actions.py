"""The actions of the table page."""

import re
from pathlib import Path

import pytest

from gravhund_cli import replay
from gravhund_cli.web.actions import ACTIONS
from tests.support.running import events_in, ok
from tests.web.support import LOG, pips, tap, text_of

TAPPED_AND_TYPED = [
    ("roll pips=1", "1"),
    ("roll pips=2", "2"),
    ("roll pips=4 landed=6", "4 til 6"),
    ("undo", "fortryd"),
    ("correct roll=1 pips=1 paw=blank", "ret 1 1 tom"),
    ("insert roll=2 pips=4", "glemt 2 4"),
    ("answer answer=?", "?"),
    ("remove roll=3", "dobbelt 3"),
    ("field at=blå:9 paw=gul", "felt blå 9 gul"),
    ("field at=blå:8 paw=rød alike=yes", "felt alle 8 rød"),
    ("skip", "spring"),
    ("observe player=rød front=1", "Alma står 1"),
    ("why", "hvorfor"),
    ("ask text=kødben", "kødben?"),
    ("join name=Bo colour=gul", "Bo kommer som gul"),
    ("leave player=gul", "Bo går"),
    ("rename player=rød name=Ida", "Alma hedder Ida"),
    ("recolour player=blå colour=grøn", "Søren er grøn"),
    ("fields fields=20", "felter 20"),
    ("head_start player=rød fields=3", "forspring Ida 3"),
    ("start_pieces player=rød pieces=2", "handicap Ida 2"),
    ("first player=rød", "Ida begyndte"),
    ("colours text=rød,blå,grøn,gul", "farver rød,blå,grøn,gul"),
    ("agree answer=past_line:safe", "aftal over-stregen i-sikkerhed"),
    ("note text=hej", "note hej"),
    ("house_rule", "husregel"),
    ("answer answer=2", "2"),
    ("answer answer=1", "1"),
    ("answer answer=yes", "ja"),
    ("undo", "fortryd"),
    ("stop", "vi stopper"),
    ("answer answer=2", "2"),
    ("undo", "fortryd"),
    ("winner player=rød", "vinder Ida"),
    ("undo to=1", "fortryd til 1"),
]


@pytest.mark.slow
def test_every_form_writes_what_the_terminal_writes(client):
    Path("typed.jsonl").write_bytes(Path(LOG).read_bytes())
    ok("record typed.jsonl", stdin="\n".join(typed for _, typed in TAPPED_AND_TYPED))
    pages = client.get("/table/g.jsonl?key=k").text
    for do, *values in (tapped.split() for tapped, _ in TAPPED_AND_TYPED):
        pages += tap(client, do, **dict(value.split("=") for value in values)).text
    assert events_in(LOG) == events_in("typed.jsonl")
    assert len({event["type"] for event in events_in(LOG)}) == 14
    offered = set(re.findall(r'name="do" value="(\w+)"', pages))
    assert ACTIONS.keys() - offered == {"play_on", "use"}
    assert not re.search(r"gravhund \w+ g.jsonl|Enter|Skriv »", text_of(pages))


def test_a_paw_print_is_mended_without_touching_the_die_or_a_miscount(client):
    tap(client, "roll", pips="4", landed="3")
    page = tap(client, "answer", answer="gul").text
    assert re.search('<select name="pips"><option value="">som før', page)
    assert "allerede" in text_of(tap(client, "correct", roll="1", pips="").text)
    tap(client, "correct", roll="1", pips="", paw="blå")
    (roll,) = replay(LOG).standing_rolls
    assert (roll.pips, roll.landed, roll.paw) == (4, 3, "blå")


def test_an_agreement_is_listed_and_taken_back_with_every_roll_kept(client):
    assert 'value="retract"' not in tap(client, "roll", pips="1").text
    tap(client, "agree", answer="past_line:safe")
    tap(client, "agree", answer="last_piece:keep")
    page = tap(client, "roll", pips="2").text
    listed = re.findall(r'name="agreement" value="(\d+)" required> (.*?)<', page)
    assert [text.startswith("Fra kast 1: ") for _, text in listed] == [True, True]
    page = tap(client, "retract", agreement=listed[0][0]).text
    assert "i sikkerhed" in text_of(page)
    assert not re.search("(?i)linje|loggen", text_of(page))
    assert 'value="past_line:safe"' in page
    assert (list(replay(LOG).history.rulings), pips()) == (["last_piece"], [1, 2])


def test_a_question_asks_who_stays_beside_its_answer_and_writes_nothing(client):
    before = Path(LOG).read_bytes()
    assert 'value="Hvordan spiller man?"' in client.get("/table/g.jsonl?key=k").text
    assert 'name="answer" value="Alma"' in tap(client, "ask", text="Hvor langt mangler jeg?").text
    answered = text_of(tap(client, "answer", answer="Alma").text)
    assert re.search(r"Hvor langt mangler jeg\?\s*Almas hund står ved hundehuset", answered)
    unanswered = tap(client, "ask", text="<b>Hvem slog 6 i går?").text
    assert "&lt;b&gt;Hvem slog 6 i går?" in unanswered
    assert 'value="Hvem har slået 6 flest gange?"' in unanswered
    assert Path(LOG).read_bytes() == before
