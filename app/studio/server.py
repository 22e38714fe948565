"""The studio's server. It answers only on loopback, and only to the page that has its token."""

from __future__ import annotations

import base64
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from towerweave.files import limits
from towerweave.files.language import ENGLISH, bundled_catalogues
from towerweave.files.text import decode
from towerweave.studio import drafts
from towerweave.studio.fact_sheets import sheet_view
from towerweave.studio.opened_file import ChangedOnDiskError, OpenedFile
from towerweave.studio.processes import Thinker, job_lines
from towerweave.tower.flat.importing import imported_floor, with_floor
from towerweave.tower.generate.drafts import USUAL_FLOORS
from towerweave.web.page import web_page
from towerweave.web.serving import LOOPBACK, PAGE_HEADERS, reply_to

MOST_BYTES = 2 * limits.PUZZLE_BYTES  # in one request: a file's text, with JSON's escapes


class Studio:
    """An ASGI application."""

    def __init__(self, file: OpenedFile, first_text: str, port: int, job_module: str) -> None:
        """`job_module` is the program that runs a command on a draft."""
        self._file, self._first_text, self._job_module = file, first_text, job_module
        self._run = secrets.token_hex(8)  # tells its tabs from those of an earlier studio
        self._token = secrets.token_urlsafe(24)
        self._hosts = [f"{host}:{port}" for host in (LOOPBACK, "localhost")]
        self._unsaved: object = None  # for a tab that is closed, and opened again
        self.address = f"http://{self._hosts[0]}/?token={self._token}"
        self._thinker = Thinker()
        calls = (
            self._edit,
            self._new,
            self._import,
            self._sheet,
            self._watch,
            self._save,
            self._think,
            self._make,
        )
        routes = [
            Route(f"/{call.__name__[1:]}", partial(reply_to, call, MOST_BYTES), methods=["POST"])
            for call in calls
        ]
        self._routes = Starlette(routes=[Route("/", self._page), *routes])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(HTTPConnection(scope))
        await (PlainTextResponse(refusal, 403) if refusal else self._routes)(scope, receive, send)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._thinker.start()
        try:
            yield
        finally:
            await self._thinker.stop()

    def _refusal(self, request: HTTPConnection) -> str | None:
        """Host stops a name that has been pointed at loopback, and Origin a page of another site."""
        origin, token = request.headers.get("origin"), request.query_params.get("token", "")
        if request.headers.get("host") not in self._hosts:
            return "The studio does not answer to this name."
        if origin is not None and origin not in [f"http://{host}" for host in self._hosts]:
            return "The studio does not answer to other sites."
        if not secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            return "Open the whole address that `towerweave studio` printed, with its token."
        return None

    def _page(self, request: Request) -> Response:
        data: dict[str, Any] = {
            "run": self._run,
            "firstText": self._first_text,
            "unsaved": self._unsaved,
            "examples": drafts.examples(),
            "languages": [ENGLISH, *bundled_catalogues()],
        }
        data |= {"usualFloors": USUAL_FLOORS, "words": {"advice": "Advice", "make": "Make", "file": "File"}}
        return HTMLResponse(
            web_page("studio", "towerweave studio", data, may_connect=True), 200, PAGE_HEADERS
        )

    async def _edit(self, asked: Any) -> Any:
        def work() -> Any:
            text = drafts.edited(asked["text"], asked["edits"]) if asked["edits"] else asked["text"]
            view = drafts.view_of(text, self._file.name)
            return {"text": text, **view, "loss": drafts.loss(asked["text"], asked["edits"], view)}

        return await run_in_threadpool(work)

    async def _new(self, asked: Any) -> Any:
        if "bytes" in asked:  # of a file that the setter has picked, which need not be in UTF-8
            return {"text": decode(base64.b64decode(asked["bytes"]), str(asked["name"]))}
        return {"text": drafts.new_text(**asked)}

    async def _import(self, asked: Any) -> Any:
        floor, notes = imported_floor(asked["address"], asked["rule"] or None)
        if (width := len(floor.clues[0])) != asked.get("around", width):
            return {"width": width}
        return {"text": with_floor(asked["text"], floor, self._file.name), "notes": notes}

    async def _sheet(self, asked: Any) -> Any:
        return await run_in_threadpool(sheet_view, base64.b64decode(asked["bytes"]), str(asked["name"]))

    async def _watch(self, asked: Any) -> Any:
        text, version = self._file.read()
        known = {"path": str(self._file.path or ""), "name": self._file.name, "version": version}
        return known if asked == {"version": version, "path": known["path"]} else {**known, "text": text}

    async def _save(self, asked: Any) -> Any:
        try:
            self._file.save(asked["text"], asked["version"], asked.get("name", ""))
        except ChangedOnDiskError:
            return JSONResponse({"error": "the file has changed on disk, so it is not saved"}, 409)
        self._unsaved = None
        return await self._watch({})

    async def _think(self, asked: Any) -> Any:
        text, layer = str(asked["text"]), asked.get("layer")
        self._unsaved = asked.get("unsaved")
        return _streamed(self._thinker.findings({"text": text, "layer": layer}))

    async def _make(self, asked: Any) -> Any:
        return _streamed(job_lines(self._job_module, {key: asked[key] for key in ("job", "text", "options")}))


def _streamed(lines: Any) -> Response:
    return StreamingResponse(lines, media_type="application/x-ndjson")
