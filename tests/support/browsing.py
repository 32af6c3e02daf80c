"""A real server on loopback, and a real browser."""

import os
import re
import shutil
import subprocess
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import pytest

from tests.support.running import PROGRAM

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PHONES = [(320, 568), (360, 640), (390, 720), (430, 932), (568, 320)]

# The dogs that are not whole and on the screen, by colour.
DOGS_OUT_OF_SIGHT = """() => [...document.querySelectorAll(".lane")].filter((lane) => {
    const box = (selector) => lane.querySelector(selector).getBoundingClientRect();
    const [dog, strip] = [box(".dog use"), box(".strip")];
    return !(dog.width > 10 && dog.left >= strip.left && dog.right <= strip.right
        && dog.top >= 0 && dog.bottom <= innerHeight && strip.right <= innerWidth);
}).map((lane) => lane.dataset.colour)"""


def launched_browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        give_up = pytest.fail if os.environ.get("GRAVHUND_REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


def expect(subject):
    """Playwright's, loaded late, so that the tests can be collected without it."""
    from playwright import sync_api

    return sync_api.expect(subject)


def serious_faults(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in serious]


class Server:
    def __init__(self, *flags, program=PROGRAM, port=0, folder="spil"):
        Path(folder).mkdir(exist_ok=True)
        chosen = [] if port is None else ["--port", str(port)]
        command = [*program, "serve", folder, "--no-browser", *chosen, *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.address = self.process.stdout.readline().decode().strip()
        parts = urlsplit(self.address)
        self.host, self.port, self.query = parts.hostname, parts.port, parts.query

    def url(self, path):
        return f"http://{self.host}:{self.port}{path}?{self.query}"

    def ask(self, path, form=None, *, query=None, method=None, **headers):
        """The status and the text of the answer."""
        connection = HTTPConnection(self.host, self.port, timeout=30)
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        target = f"{quote(path)}?{self.query if query is None else query}"
        method = method or ("POST" if form else "GET")
        try:
            connection.request(method, target, form and urlencode(form), headers)
            response = connection.getresponse()
            self.headers = response.headers
            return response.status, response.read().decode()
        finally:
            connection.close()

    def seen(self, log="g.jsonl"):
        return re.search(r'data-seen="(\w+)"', self.ask(f"/live/{log}")[1])[1]

    def tap(self, do, seen=None, log="g.jsonl", **form):
        return self.ask(f"/live/{log}", {"do": do, "seen": seen or self.seen(log), **form})

    def kill(self):
        """Gives the rest of its output, and all of its complaints."""
        self.process.kill()
        with self.process as ended:
            return [pipe.read().decode(errors="replace") for pipe in (ended.stdout, ended.stderr)]
