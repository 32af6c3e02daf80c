import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.browsing import Server, launched_browser
from tests.support.running import ROOT

# Child processes must run this checkout, and a test that fills the disk must cut no bytecode.
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
os.environ["PYTHONDONTWRITEBYTECODE"] = "1"

# A program that is started in the background ignores Ctrl-C, and so would those that we start.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks a test as slow if it takes a seed, a server or a browser. Others say so themselves."""
    for item in items:
        if {"seed", "serve", "browser"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("GRAVHUND_LANG", "NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    for name in ("XDG_CONFIG_HOME", "LOCALAPPDATA"):  # where `serve` keeps open questions
        monkeypatch.setenv(name, str(tmp_path / "settings"))


@pytest.fixture(scope="module")
def browser():
    yield from launched_browser()


@pytest.fixture
def serve():
    """Starts servers on the folder `spil`, and fails if any of them complains."""
    started = []

    def start(*flags, **options):
        started.append(Server(*flags, **options))
        return started[-1]

    yield start
    running = [server for server in started if server.process.returncode is None]
    assert [server.kill()[1] for server in running] == [""] * len(running)
