"""A served folder with one game in it."""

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
