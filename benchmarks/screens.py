"""A real server on loopback, with screens that follow it as the page does."""

import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

FOLLOW_SECONDS = 0.8
_DIRECT = build_opener(ProxyHandler({}))


class Site:
    def __init__(self, address: str) -> None:
        self._root, _, self._key = address.partition("/?")

    def get(self, path: str, more: str = "", form: dict[str, str] | None = None) -> str:
        data = urlencode(form).encode() if form else None
        with _DIRECT.open(f"{self._root}{path}?{self._key}{more}", data) as response:
            return str(response.read().decode())

    def seconds_for(self, path: str, form: dict[str, str] | None = None) -> float:
        started = time.perf_counter()
        self.get(path, form=form)
        return time.perf_counter() - started

    def seconds_for_a_tap(self, path: str, **form: str) -> float:
        return self.seconds_for(path, form | {"seen": _attribute(self.get(path), "seen")})

    def follow(self, path: str, stop: Event) -> None:
        version = ""
        while not stop.wait(FOLLOW_SECONDS):
            if view := self.get(path, f"&version={version}"):
                version = _attribute(view, "version")


def _attribute(view: str, name: str) -> str:
    return str(re.findall(rf'data-{name}="(\w+)"', view)[0])


@contextmanager
def served(program: str, folder: Path, followed: str, screens: int) -> Iterator[Site]:
    command: list[str | Path] = [program, "serve", folder, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        site, stop = Site(server.stdout.readline().strip()), Event()
        threads = [Thread(target=site.follow, args=(followed, stop)) for _ in range(screens)]
        try:
            for thread in threads:
                thread.start()
                time.sleep(FOLLOW_SECONDS / screens)
            yield site
        finally:
            stop.set()
            for thread in threads:
                thread.join()
            server.kill()
