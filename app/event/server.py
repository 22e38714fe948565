"""The server of an event. A request's token says who asks, and so which pages and calls there are.

No handler awaits anything, so each runs alone, and what it has written is committed before it replies.
"""

from __future__ import annotations

import json
import math
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from ipaddress import ip_address
from typing import Any

import ifaddr
import segno
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from towerweave.event.file import Event, Team
from towerweave.event.pages import Shown, event_page, shown
from towerweave.event.standings import Progress, progress_of, results_csv, standings
from towerweave.event.state import State
from towerweave.event.tasks import Task
from towerweave.files.errors import InputError
from towerweave.files.language import speaking, tr
from towerweave.files.text import bare, one_line, printable
from towerweave.web.serving import LOOPBACK, PAGE_HEADERS, reply_to

EVERYWHERE = "0.0.0.0"
MOST_BYTES = 1_000_000  # in one request
GUESS_LENGTH = 500
RATES = {"wrong": (5, 60), "stack": (3, 180)}  # so many in so many seconds, for a team at one station
_FEED = 200


class Host:
    """An ASGI application."""

    def __init__(self, event: Event, tasks: Sequence[Task], state: State, bound: tuple[str, int]) -> None:
        self._event, self._state, self._bound = event, state, bound
        self._shown: dict[tuple[str, str], Shown] = {}
        self._run = secrets.token_hex(8)  # a page of an earlier run loads itself again
        for task in tasks:
            with speaking(task.language):
                self._shown |= dict.fromkeys(((t.name, task.station.name) for t in task.teams), shown(task))
        self._pages = {("host", ""): event_page(event, "desk", Team(""), self._run)}
        self._invitations = {}
        for language, _ in Counter(team.language for team in event.teams).most_common():
            speakers = [team for team in event.teams if team.language == language]
            with speaking(language):
                page, scores = (
                    event_page(event, name, speakers[0], self._run) for name in ("team", "scores")
                )
                self._invitations[language] = tr("Scan this with each of your team's phones.")
            self._pages |= {("team", team.name): page for team in speakers}
            self._pages.setdefault(("scores", ""), scores)
        # By their hashes, so that the time of a look-up tells nothing of a token.
        self._askers = {_hashed(state.token(*asker)): asker for asker in self._pages}
        team_calls = (self._news, self._sheet, self._guess, self._hints, self._stack, self._game)
        calls = {"team": team_calls, "scores": [self._scores], "host": [self._desk, self._act, self._links]}
        self._calls = {(role, f"/{call.__name__[1:]}"): call for role, own in calls.items() for call in own}
        self.address = self._link(LOOPBACK if bound[0] == EVERYWHERE else bound[0], "host")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reply = await self._reply(Request(scope, receive))
        reply.headers.update(PAGE_HEADERS | {"X-Content-Type-Options": "nosniff"})
        await reply(scope, receive, send)

    async def _reply(self, request: Request) -> Response:
        role, team = self._askers.get(_hashed(request.query_params.get("token", "")), ("", ""))
        path, station = request.scope["path"], request.query_params.get("station", "")
        if request.method == "POST" and (role, path) in self._calls:
            return await reply_to(partial(self._calls[role, path], team), MOST_BYTES, request)
        if role and path == "/":
            return HTMLResponse(self._pages[role, team])
        if (role, path) == ("host", "/results.csv"):
            return Response(results_csv(standings(self._event, self._state)), media_type="text/csv")
        if role == "team" and path == "/play":
            progress = progress_of(self._event, self._state, team).get(station)
            if progress and progress.is_open and (pages := self._shown[team, station].game_pages):
                return HTMLResponse(pages[-1 if progress.is_released else 0])
        return PlainTextResponse("This link does not open that. Scan your team's code again.", 403)

    def _at(self, team: str, asked: Any, is_move: bool = False) -> tuple[Shown, Progress]:
        """The station that is asked about. An error's text is the key of the page's words for it."""
        progress = progress_of(self._event, self._state, team).get(asked["station"])
        if not progress or not progress.is_open:
            raise InputError("stationClosed")
        if is_move and self._state.clock().state != "start":
            raise InputError("paused")
        return self._shown[team, asked["station"]], progress

    async def _news(self, team: str, asked: Any) -> Any:
        stations = [
            {
                "name": name,
                "isSolved": each.solved is not None,
                "isReleased": each.is_released,
                "hints": each.hints,
                "wrong": each.texts("wrong")[-10:],
            }
            for name, each in progress_of(self._event, self._state, team).items()
            if each.is_open
        ]
        closed = len(self._event.stations) - len(stations)
        return {
            "run": self._run,
            "team": team,
            "clock": self._state.clock()._asdict(),
            "stations": stations,
            "closed": closed,
        }

    async def _sheet(self, team: str, asked: Any) -> Any:
        task, progress = self._at(team, asked)
        return task.sheet[-1 if progress.is_released else 0]

    async def _guess(self, team: str, asked: Any) -> Any:
        (task, progress), text = self._at(team, asked, is_move=True), _typed(asked["text"])
        if progress.solved is not None:
            return {"isRight": True}
        if not bare(text) or not task.answers or bare(text) in map(bare, progress.texts("wrong")[-10:]):
            return {"isRight": False}
        if wait := _wait(progress, "wrong"):
            return {"wait": wait}
        is_right = bare(text) in task.answers
        self._state.note("right" if is_right else "wrong", [team], asked["station"], text)
        return {"isRight": is_right}

    async def _hints(self, team: str, asked: Any) -> Any:
        """The open stages after those that the phone `has`. Two phones that ask for one stage open one."""
        task, progress = self._at(team, asked, is_move="open" in asked)
        if task.holds_back and not progress.is_released:
            raise InputError("ruleHeld")
        ladder, count = task.ladders[asked["part"]], progress.hints[asked["part"]]
        if asked.get("open") == count + 1 <= len(ladder):
            self._state.note("hint", [team], asked["station"], asked["part"])
            count += 1
        return ladder[:count][asked.get("has", 0) :]

    async def _stack(self, team: str, asked: Any) -> Any:
        """Each of `layers` is a name, a way up and a cell, of which any may be blank."""
        task, progress = self._at(team, asked, is_move=True)
        if task.holds_back and not progress.is_released:
            raise InputError("ruleHeld")
        if wait := _wait(progress, "stack"):
            return {"wait": wait}
        if not (rows := list(zip(asked["layers"], task.stack, strict=True))):
            raise LookupError("this station has no stack")
        is_right = all(a in ("", b) for told, right in rows for a, b in zip(told, right, strict=True))
        text = ",".join(":".join(filter(None, told)) or "?" for told, _ in rows)
        self._state.note("stack", [team], asked["station"], _typed(f"{'yes' if is_right else 'no'}: {text}"))
        return {"isRight": is_right}

    async def _game(self, team: str, asked: Any) -> Any:
        """Keeps a game that builds on the newest version. A phone that is behind gets that one, to merge."""
        (task, progress), clock = self._at(team, asked), self._state.clock()
        if not task.game_pages:
            raise LookupError("this station has no game")
        key = clock.round, team, asked["station"], task.puzzle
        version, game = self._state.game(*key)
        reply = {"round": clock.round, "puzzle": task.puzzle, "version": version, "hints": progress.hints}
        reply["isHeld"] = task.holds_back and not progress.is_released
        if [asked["round"], asked["puzzle"], asked["version"]] != [clock.round, task.puzzle, version]:
            return reply | {"game": json.loads(game)}
        if "game" in asked:
            self._state.keep_game(*key, version + 1, json.dumps(asked["game"], allow_nan=False))
            reply["version"] = version + 1
        right = {key: each for key, each in task.digests.items() if each in list(asked["digests"])[:2]}
        if "whole" in right and not task.answers and progress.solved is None:
            self._state.note("right", [team], asked["station"])
        return reply | {"right": right}

    async def _scores(self, _: str, asked: Any) -> Any:
        teams = standings(self._event, self._state)
        rows = [
            {
                **{key: getattr(team, key) for key in ("team", "solved", "hints", "seconds")},
                "rank": team.rank(teams),
                "stations": [
                    {
                        "solved": each.solved,
                        "isOpen": each.is_open,
                        "isHeld": self._shown[team.team, name].holds_back and not each.is_released,
                        "hints": each.hints.total(),
                        "wrong": len(each.texts("wrong")),
                    }
                    for name, each in team.stations.items()
                ],
            }
            for team in teams
        ]
        return {"clock": self._state.clock()._asdict(), "teams": rows}

    async def _desk(self, _: str, asked: Any) -> Any:
        feed = sorted(entry for team in self._event.teams for entry in self._state.log(team.name))[-_FEED:]
        names = [station.name for station in self._event.stations]
        return await self._scores("", {}) | {"stations": names, "feed": [each._asdict() for each in feed]}

    async def _act(self, _: str, asked: Any) -> Any:
        """With no `team`, it is done for all."""
        if asked["what"] in ("start", "pause", "reset"):
            self._state.note(asked["what"])
            return {}
        teams = [asked["team"]] if asked.get("team") else [team.name for team in self._event.teams]
        if asked["what"] not in ("accept", "withdraw", "open", "release"):
            raise LookupError(asked["what"])
        if (teams[0], asked["station"]) not in self._shown:
            raise LookupError(teams[0], asked["station"])
        self._state.note(asked["what"], teams, asked["station"])
        return {}

    async def _links(self, _: str, asked: Any) -> Any:
        known = network_addresses() if self._bound[0] == EVERYWHERE else [self._bound[0]]
        address = asked["address"] if asked.get("address") in known else known[0]
        cards = []
        for team in self._event.teams:
            link = self._link(address, "team", team.name)
            cards.append([team.name, link, _qr_code(link), self._invitations[team.language]])
        return {"addresses": known, "scores": self._link(address, "scores"), "teams": cards}

    def _link(self, address: str, role: str, name: str = "") -> str:
        return f"http://{address}:{self._bound[1]}/?token={self._state.token(role, name)}"


def network_addresses() -> list[str]:
    """This computer's, as its system lists them. First come those that home routers and hotspots deal."""
    found = (
        (adapter.nice_name.lower(), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    )
    virtual = ("docker", "br-", "vir", "vm", "vbox", "hyper-v", "tun", "tap", "vpn")
    order = sorted(
        found, key=lambda each: (any(map(each[0].count, virtual)), not each[1].startswith("192.168."))
    )
    return [address for _, address in order] or [LOOPBACK]


@cache
def _qr_code(link: str) -> str:
    return segno.make_qr(link, error="M").svg_data_uri(omitsize=True)


def _hashed(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()


def _typed(text: str) -> str:
    if len(text) > GUESS_LENGTH:
        raise InputError("tooLong")
    return printable(one_line(text))


def _wait(progress: Progress, what: str) -> int:
    """The seconds until the team may try again."""
    (most, period), now = RATES[what], time.time()
    recent = [each.at for each in progress.entries if each.what == what and 0 <= now - each.at < period]
    return math.ceil(recent[-most] + period - now) if len(recent) >= most else 0
