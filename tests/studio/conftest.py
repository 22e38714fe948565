import json
import subprocess
import sys
import urllib.error
import urllib.request
from dataclasses import dataclass

import pytest

from tests.web.conftest import browsers, visit  # noqa: F401


@dataclass
class Served:
    process: subprocess.Popen
    address: str

    @property
    def port(self):
        return int(self.address.split(":")[2].partition("/")[0])

    def post(self, name, body, headers=None, address=None):
        """The status, and the lines of the reply."""
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        request = urllib.request.Request(
            (address or self.address).replace("/?", f"/{name}?"), data, headers or {}
        )
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request, timeout=120
            ) as reply:
                return reply.status, [json.loads(line) for line in reply]
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()


@pytest.fixture
def studio(tmp_path):
    """Starts the studio in an empty folder."""
    started = []

    def studio(*arguments, port=0):
        command = [sys.executable, "-m", "towerweave", "studio", *arguments, "--no-browser", f"--port={port}"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, cwd=tmp_path, text=True, **pipes))
        return Served(started[-1], started[-1].stdout.readline().strip())

    yield studio
    for process in started:
        process.kill()
        process.communicate()
