"""Searches run in processes of their own, so that none holds up an edit. They speak lines of JSON."""

from __future__ import annotations

import asyncio
import json
import os
import sys
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import suppress
from typing import Any

from towerweave.tower.rules.plugins import rule_files

_LONGEST_LINE = 1 << 30  # a kit comes as one
_ENDED = b'{"error": "the search ended without a result; it may have run out of memory", "done": true}\n'


class Thinker:
    """Runs `thinking.py`, which keeps what it learns from one edit to the next."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._reader: asyncio.Task[None] | None = None
        self._lines: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._asked = 0
        self._starting = asyncio.Lock()

    async def start(self) -> Process:
        async with self._starting:
            if self._process is None or self._process.returncode is not None:
                self._process = await _started(f"{__package__}.thinking")
                self._reader = asyncio.create_task(self._read(self._process))
        return self._process

    async def stop(self) -> None:
        if self._process:
            await _ended(self._process)

    async def findings(self, question: Mapping[str, Any]) -> AsyncIterator[bytes]:
        """They stop short when a newer question is asked, and the search when nobody listens."""
        process = await self.start()
        self._lines.put_nowait(None)
        lines = self._lines = asyncio.Queue()
        self._asked += 1
        _send(process, {**question, "number": self._asked})
        try:
            while line := await lines.get():
                yield line
                if json.loads(line).get("done"):
                    return
        finally:
            if lines is self._lines:
                _send(process, {"text": "", "layer": None, "number": 0})  # so that it rests

    async def _read(self, process: Process) -> None:
        assert process.stdout
        async for line in process.stdout:
            number, _, finding = line.partition(b" ")
            if number == b"%d" % self._asked:
                self._lines.put_nowait(finding)
        self._lines.put_nowait(_ENDED)


async def job_lines(module: str, order: Mapping[str, Any]) -> AsyncIterator[bytes]:
    """Runs the module in a folder of its own. A page that stops listening stops it."""
    with tempfile.TemporaryDirectory(prefix="towerweave-", ignore_cleanup_errors=True) as folder:
        process = await _started(module)
        try:
            _send(process, {**order, "folder": folder})
            assert process.stdout
            async for line in process.stdout:
                yield line
            if await process.wait():
                yield _ENDED
        finally:
            await _ended(process)


def orders() -> Iterator[Any]:
    """For a process that is started here: what the server sends it, until the server ends.

    The pipe is taken off standard input. On Windows, importing numpy looks at standard input, and hangs
    while another thread is reading from it (numpy issue 24290).
    """
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return map(json.loads, pipe)


async def _started(module: str) -> Process:
    """-P keeps the user's folder off the path. In a session of its own, it does not hear Ctrl-C."""
    command = sys.executable, "-P", "-m", module, *map(str, rule_files)
    pipes: dict[str, Any] = {"stdin": PIPE, "stdout": PIPE, "stderr": DEVNULL, "limit": _LONGEST_LINE}
    return await asyncio.create_subprocess_exec(*command, **pipes, start_new_session=True)


async def _ended(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


def _send(process: Process, message: Mapping[str, Any]) -> None:
    assert process.stdin
    process.stdin.write(f"{json.dumps(message)}\n".encode())
