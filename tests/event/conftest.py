import subprocess
import sys

import pytest

from tests.event.evening import EVENT, Evening, prepared
from tests.web.conftest import browsers, visit  # noqa: F401


@pytest.fixture(scope="session")
def ready():
    return prepared(EVENT)


@pytest.fixture
def evening(ready, tmp_path):
    """The event's server with a fresh state, in this process and on no socket. Its clock is running."""
    evening = Evening(*ready, tmp_path / "state.sqlite")
    evening.act("start")
    yield evening
    evening.state.close()


@pytest.fixture
def hosting(tmp_path):
    """Starts `towerweave host` on loopback. Gives the process, and the first line that it prints."""
    started = []

    def hosting(*arguments):
        options = ["--bind", "127.0.0.1", "--port", "0", "--no-browser"]
        command = [sys.executable, "-m", "towerweave", "host", *arguments, *options]
        started.append(subprocess.Popen(command, cwd=tmp_path, text=True, stdout=subprocess.PIPE))
        return started[-1], started[-1].stdout.readline().strip()

    yield hosting
    for process in started:
        process.kill()
        process.communicate()
