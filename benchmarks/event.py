"""An event under load, on loopback: `python -m benchmarks.event [TOWER]`. It needs Linux, for the memory.

Fifty teams of four phones play. Each phone calls every 1.5 s, as the page does; a third of the calls save a
move, and one in twenty opens a hint. The host and the scoreboard look on. The same phones then fetch a small
static page at the same pace, from a server with the same settings.
"""

from __future__ import annotations

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlsplit

import towerweave
from towerweave.kinds import kind_of
from towerweave.loading import puzzle_path

TEAMS, PHONES, SECONDS, PACE = 50, 4, 30, 1.5
STATIC = """
from starlette.responses import JSONResponse
from towerweave.web.serving import listening_socket, serve
listener = listening_socket(0)
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
serve(JSONResponse("x" * 2000), listener)
"""

times: dict[str, list[float]] = defaultdict(list)


async def connected(link):
    """A function that calls over one connection, and notes the time of each reply under a label."""
    parts = urlsplit(link)
    reader, writer = await asyncio.open_connection("127.0.0.1", parts.port)

    async def call(label, name, **asked):
        body, start = json.dumps(asked), time.perf_counter()
        head = f"POST /{name}?{parts.query} HTTP/1.1\r\nHost: {parts.netloc}\r\nContent-Length: {len(body)}"
        writer.write(f"{head}\r\n\r\n{body}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        reply = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        times[label].append(1000 * (time.perf_counter() - start))
        assert head.startswith("HTTP/1.1 200"), (head, reply)
        return json.loads(reply)

    return call


async def paced(random):
    await asyncio.sleep(random.uniform(0, PACE))
    for _ in range(int(SECONDS / PACE)):
        yield
        await asyncio.sleep(PACE)


async def phone(link, facts, random):
    call = await connected(link)
    asked = {"station": "Puzzle", "round": -1, "puzzle": "", "version": 0, "digests": []}
    ladders = None
    async for _ in paced(random):
        ladders = ladders or (await call("look", "sheet", station="Puzzle"))["ladders"]
        reply = await call("look", "game", **asked)
        asked |= {key: reply[key] for key in ("round", "puzzle", "version")}
        if (luck := random.random()) < 1 / 3:
            reply = await call(
                "save a move", "game", **asked, game={"facts": random.sample(facts, len(facts) // 2)}
            )
            asked["version"] = reply["version"]
        elif luck > 0.95:
            part = random.choice(ladders)[0]
            has = reply["hints"].get(part, 0)
            await call("open a hint", "hints", station="Puzzle", part=part, has=has, open=has + 1)


async def onlooker(link, label, name, random):
    call = await connected(link)
    async for _ in paced(random):
        await call(label, name)


async def play(host, facts):
    links = await (await connected(host))("QR codes", "links")
    await asyncio.gather(
        onlooker(host, "host and scoreboard", "desk", Random(0)),
        onlooker(links["scores"], "host and scoreboard", "scores", Random(1)),
        *(phone(team[1], facts, Random(f"{team[0]}{n}")) for team in links["teams"] for n in range(PHONES)),
    )


async def fetch(link):
    await asyncio.gather(*(onlooker(link, "static page", "", Random(n)) for n in range(TEAMS * PHONES)))


def cpu_seconds(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def measure(name, arguments, load):
    start = time.perf_counter()
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, *arguments], cwd=folder, stdout=subprocess.PIPE, text=True
        ) as server,
    ):
        try:
            address = server.stdout.readline().strip()
            ready, before = time.perf_counter() - start, cpu_seconds(server.pid)
            asyncio.run(asyncio.wait_for(load(address), 3 * SECONDS))
            peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])
            busy = (cpu_seconds(server.pid) - before) / (time.perf_counter() - start - ready)
            print(
                f"{name}: ready in {ready:.1f} s; {busy:.0%} of a core, and {peak / 1024:.0f} MB at the peak"
            )
        finally:
            server.kill()


def main(source="three-floors"):
    tower = towerweave.load(source)
    facts = kind_of(tower).playing(tower).facts(towerweave.solve(tower).solutions[0])
    with tempfile.TemporaryDirectory() as folder:  # a copy, so that no state is left beside the file
        copy = Path(folder, "tower.toml")
        copy.write_bytes(puzzle_path(source).read_bytes())
        host = ["-m", "towerweave", "host", str(copy), f"--teams={TEAMS}", "--bind=127.0.0.1", "--port=0"]
        measure("host", [*host, "--no-browser"], lambda address: play(address, facts))
    times["all that phones ask"] = [*times["look"], *times["save a move"], *times["open a hint"]]
    measure("static", ["-c", STATIC], fetch)
    print(f"{'':22}{'calls':>6}{'median':>10}{'95th percentile':>17}")
    for label, own in times.items():
        if own[1:]:
            print(f"{label:22}{len(own):6}{median(own):7.1f} ms{quantiles(own, n=20)[-1]:14.1f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
