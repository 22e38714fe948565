"""What the studio's server and an event's share: the socket, the run, and calls in JSON."""

from __future__ import annotations

import asyncio
import errno
import json
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any

import uvicorn
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

from towerweave import terminal
from towerweave.files.errors import InputError, quoted

LOOPBACK = "127.0.0.1"
PAGE_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "same-origin", "X-Frame-Options": "DENY"}


async def reply_to(handler: Callable[[Any], Awaitable[Any]], most_bytes: int, request: Request) -> Response:
    """The handler takes the request's JSON, and gives JSON or a whole response."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            return JSONResponse({"error": f"the request is over the limit of {most_bytes:,} bytes"}, 413)
    try:
        reply = await handler(json.loads(body))
        return (
            reply
            if isinstance(reply, Response)
            else Response(json.dumps(reply), media_type="application/json")
        )
    except InputError as error:
        return Response(json.dumps({"error": str(error)}), 422)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        return JSONResponse({"error": f"towerweave cannot do that: {ascii(error)[:200]}"}, 400)


def listening_socket(port: int, address: str = LOOPBACK) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL or isinstance(error.__context__, socket.gaierror):
            raise InputError(f"--bind: {quoted(address)} is no address of this computer") from None
        cause = (
            f"port {port} is taken" if error.errno == errno.EADDRINUSE else f"cannot listen on port {port}"
        )
        raise InputError(f"{cause}; choose another with --port, or a free one with --port 0") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each short reply waits 40 ms
    return listener


def announce(address: str, note: str, opens_browser: bool) -> None:
    terminal.say(address)
    sys.stdout.flush()
    terminal.note(note)
    if opens_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def serve(
    app: ASGIApp, listener: socket.socket, within: AbstractAsyncContextManager[None] | None = None
) -> None:
    """Until Ctrl-C. It has a thread of its own, so that this never lands in a request: a save ends first."""
    options: dict[str, Any] = {"lifespan": "off", "ws": "none", "log_level": "critical"}
    server = uvicorn.Server(uvicorn.Config(app, proxy_headers=False, timeout_graceful_shutdown=0, **options))

    async def run() -> None:
        async with within or nullcontext():
            await server.serve([listener])

    with suppress(KeyboardInterrupt), ThreadPoolExecutor() as pool:
        try:
            serving = pool.submit(asyncio.run, run())
            while not serving.done():
                time.sleep(0.1)  # on Windows, Ctrl-C would not end a wait for the thread
            serving.result()
        finally:
            server.should_exit = True
