"""A served folder with one game in it, and a phone to open it on."""

from pathlib import Path

import pytest

from tests.support import logs
from tests.web.support import LOG, new_client


@pytest.fixture
def a_game():
    Path("spil").mkdir()
    logs.write_log(logs.header(logs.rules("- - ? " + "- " * 20)), path=LOG)


@pytest.fixture
def client(a_game):
    """A client of an app in this process, for tests that need no real server."""
    return new_client()


@pytest.fixture
def phone(browser):
    """Opens an address, and fails on any error in a script or breach of its policy."""
    noise, pages = [], []

    def open_page(address, size=(360, 640), script=None):
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=viewport, has_touch=True, reduced_motion="reduce")
        page.on("pageerror", lambda error: noise.append(error))
        page.on("console", lambda said: "Failed to load" in said.text or noise.append(said.text))
        if script:  # a stand-in for something that the browser has or lacks
            page.add_init_script(script)
        page.goto(address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert noise == []
