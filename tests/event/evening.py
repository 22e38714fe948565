"""A small event, and two ways to call its server."""

import asyncio
import json
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from towerweave.event.file import read_event
from towerweave.event.server import Host
from towerweave.event.state import State
from towerweave.event.tasks import prepare, proofs
from towerweave.loading import file_table
from towerweave.paper.page import SHEETS
from towerweave.solver.search import Search

OWLS, EULEN = "=Owls <img src=x onerror=alert(1)>", "Eulen"
EVENT = f"""
kind = "event"
title = "Night </script>"
story.en = "The lamp is out."
story.de = "Das Licht ist aus."

[[team]]
name = "{OWLS}"

[[team]]
name = "{EULEN}"
language = "de"

[[station]]
name = "Gate"
story = "What is sweet and burnt?"
answer = "Crème brûlée"

[[station]]
name = "Tower"
puzzle = "short-climb"
answer = "quartz"
after = ["gate"]

[[station]]
name = "Stump"
puzzle = "tiny"
hold_back = "flips"
"""


def prepared(text):
    event, search = read_event(file_table(text, "event.toml")), Search()
    return event, prepare(event, proofs(event, search, twice=False), SHEETS["a4"], search)


def post(link, name, **body):
    """To a server that a test has started."""
    request = urllib.request.Request(link.replace("/?", f"/{name}?"), json.dumps(body).encode())
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
        return json.load(reply)


class Evening:
    def __init__(self, event, tasks, path, bound=("127.0.0.1", 1)):
        self.tasks, self.state = tasks, State(path)
        self.host = Host(event, tasks, self.state, bound)

    def token(self, who):
        return self.state.token(who) if who in ("host", "scores") else self.state.token("team", who)

    def send(self, token, path, body=None, **query):
        """The status and the text of the reply."""
        sent = []

        async def receive():
            return {
                "type": "http.request",
                "body": body if isinstance(body, bytes) else json.dumps(body).encode(),
            }

        async def send(message):
            sent.append(message)

        scope = {
            "type": "http",
            "method": "GET" if body is None else "POST",
            "path": f"/{path}",
            "headers": [],
        }
        scope["query_string"] = urlencode({"token": token, **query}).encode()
        with ThreadPoolExecutor() as pool:  # Playwright may have a loop on this thread
            pool.submit(asyncio.run, self.host(scope, receive, send)).result()
        return sent[0]["status"], sent[1]["body"].decode()

    def call(self, who, name, **body):
        return json.loads(self.send(self.token(who), name, body)[1])

    def act(self, what, team=None, station=None):
        assert self.call("host", "act", what=what, team=team, station=station) == {}

    def open_stations(self, team):
        return [each["name"] for each in self.call(team, "news")["stations"]]

    def dealt(self, team, station):
        return next(t.dealt for t in self.tasks if t.station.name == station and t.teams[0].name == team)

    def game(self, team, station, **more):
        """Catches up, and then sends `more`."""
        asked = {"station": station, "round": -1, "puzzle": "", "version": 0, "digests": []}
        known = self.call(team, "game", **asked)
        asked |= {key: known[key] for key in ("round", "puzzle", "version")}
        return self.call(team, "game", **asked | more) if more else known
