"""Helpers for tests that tap in a browser."""

import re
from pathlib import Path

from tests.support import logs
from tests.support.browsing import expect
from tests.web.support import LOG


def write_game(track="- " * 20, **changes):
    Path("spil").mkdir(exist_ok=True)
    logs.write_log(logs.header(logs.rules(track), **changes), path=LOG)


def tap(page, *names):
    for name in names:
        version = page.get_attribute("#view", "data-version")
        wanted = re.compile(f"^{re.escape(name)}" + ("$" if name.isdigit() else ""))
        page.get_by_role("button", name=wanted).tap()
        expect(page.locator("#view")).not_to_have_attribute("data-version", version)
