"""Reading aloud on the table page and the replay page, against a stand-in for the speech."""

import json
import re

import pytest

from gravhund_cli import replay
from tests.support.browsing import expect, serious_faults
from tests.support.running import ok
from tests.web.support import LOG
from tests.web.taps import tap, write_game

SARA = {"name": "Sara", "lang": "da_DK", "localService": True}
REMOTE = {"name": "Sky", "lang": "da-DK", "localService": False, "default": True}
ENGLISH = {"name": "Sam", "lang": "en-US", "localService": True, "default": True}

# As on an older iPhone: it has no events, and is mute until it has been used during a tap.
STAND_IN = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
    voices: VOICES, queue: [], isAllowed: false,
    getVoices() { return this.voices; },
    get speaking() { return this.queue.length > 0; },
    speak(utterance) {
        this.isAllowed ||= window.event?.type === "click";
        if (this.isAllowed) this.queue.push(utterance);
    },
    cancel() { for (const cut of this.queue.splice(0)) cut.onerror(); },
    finish() {
        const said = this.queue.splice(0);
        for (const each of said) each.onend?.();
        return said.map((each) => [each.voice.name, each.text]);
    },
} });
"""


@pytest.fixture
def listen(serve, phone):
    def open_page(kind, voices=(REMOTE, ENGLISH, SARA)):
        script = STAND_IN.replace("VOICES", json.dumps(voices))
        return phone(serve().url(f"/{kind}/g.jsonl"), (320, 568), script)

    return open_page


def heard(page):
    """Lets the page finish speaking, and returns what it said."""
    said = page.evaluate("speechSynthesis.finish()")
    assert {voice for voice, _ in said} <= {"Sara"}
    return " ".join(text for _, text in said).strip()


def switch(page):
    return page.get_by_role("button", name="Læs op")


@pytest.mark.parametrize("kind", ["table", "replay"])
@pytest.mark.slow
def test_it_is_offered_only_once_the_device_has_a_voice_in_the_language(listen, kind):
    write_game()
    page = listen(kind, [REMOTE, ENGLISH])
    expect(switch(page)).to_be_hidden()
    page.evaluate("voice => speechSynthesis.voices.push(voice)", SARA)
    expect(switch(page)).to_be_in_viewport(ratio=1)
    assert (heard(page), serious_faults(page)) == ("", [])


@pytest.mark.slow
def test_a_turn_is_recorded_by_ear(listen):
    write_game("- ? " + "- " * 9)
    page = listen("table")
    tap(page, "1")
    assert heard(page) == ""
    switch(page).tap()
    assert "Det er Sørens tur. Slå med terningen" in heard(page)
    tap(page, "2")
    assert re.fullmatch("Terningen viste 2.*felt 2. Hvilket poteaftryk.*firkant.", heard(page))
    assert page.locator(".answers button:not(:has(svg))").count() == 0
    tap(page, "rød")
    said = heard(page)
    assert re.fullmatch("Kast 2: Søren slår en toer. Ryk .* Læg .* Det er Almas tur.", said)
    page.locator(".said p").tap()
    assert heard(page).startswith(said)
    tap(page, "Uenige?")
    assert "Hvad er I uenige om? Hvor en hund står." in heard(page)
    switch(page).tap()
    tap(page, "Fortryd")
    assert (heard(page), replay(LOG).dogs["rød"].pieces) == ("", 2)


@pytest.mark.slow
def test_the_choice_outlives_a_reload_and_other_screens_are_heard_too(listen):
    write_game()
    page = listen("table")
    switch(page).tap()
    page.reload()
    expect(switch(page)).to_have_attribute("aria-pressed", "true")
    tap(page, "4")
    assert "Alma slår en firer" in heard(page)
    ok(f"roll {LOG} 2")
    expect(page.locator(".said")).to_contain_text("Søren slår en toer")
    assert "Søren slår en toer" in heard(page)


@pytest.mark.slow
def test_the_story_is_read_in_step_with_the_board_and_the_tale_only_if_asked_for(listen):
    write_game("- - -")
    ok(f"roll {LOG} 1 1 6")
    page = listen("replay")
    page.clock.install()
    switch(page).tap()
    for label in ("Start", "Kast 1", "Kast 2"):
        page.clock.run_for(60_000)  # it waits for the voice, and not for the clock
        assert page.inner_text("#counter") == label
        caption = page.inner_text("#caption")
        assert (heard(page), "vundet" in caption) == (caption, False)
    page.get_by_role("button", name="Pause").tap()
    page.clock.run_for(60_000)
    assert (heard(page), page.inner_text("#counter")) == ("", "Kast 2")
    tale = page.get_by_role("button", name="Læs historien op")
    expect(tale).to_be_hidden()
    page.get_by_text("Godnathistorien").tap()
    tale.tap()
    assert heard(page) == " ".join(page.locator(".tale h3, .tale p").all_text_contents())
    expect(tale).to_have_attribute("aria-pressed", "false")
    tale.tap()
    tale.tap()
    assert heard(page) == ""
