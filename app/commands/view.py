"""`towerweave view`."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from towerweave import terminal
from towerweave.api import find_solutions
from towerweave.commands import common
from towerweave.files.errors import InputError, Problem
from towerweave.files.formats import refuse_bad_output
from towerweave.files.output import write_files
from towerweave.kinds import kind_of
from towerweave.loading import load, load_attempt
from towerweave.solver.search import SearchStoppedError
from towerweave.viewer import renderer

if TYPE_CHECKING:
    from towerweave.viewer.workshop import Workshop

_SIDES = ("front", "right", "back", "left", "top", "all")
_USES = {"screenshot": "picture", "html": "web page", "gif": "animation"}  # of the flags that name a file


@dataclass(frozen=True)
class ViewRequest:
    source: str
    solve: bool
    answer: Path | None
    assembly: str | None
    screenshot: Path | None
    side: str | None
    html: Path | None
    gif: Path | None
    climb: bool
    apart: bool
    unroll: bool
    time_limit: float | None

    @property
    def files(self) -> dict[str, Path]:
        return {flag: path for flag in _USES if (path := getattr(self, flag))}


@click.command("view")
@common.puzzle_argument
@click.option("--solve", is_flag=True, help="Solve it, and show the solution.")
@click.option("--answer", type=common.PATH, metavar="F", help="Show this answer, with any faults in it.")
@click.option("--assembly", metavar="TEXT", help="Show the parts as you have built them; see the examples.")
@click.option("--screenshot", type=common.PATH, metavar="F.png", help="Write a picture.")
@click.option(
    "--side",
    type=click.Choice(_SIDES, case_sensitive=False),
    help="Take the picture from one side, or make a sheet of all five.",
)
@click.option("--html", type=common.PATH, metavar="F.html", help="Write a 3D web page that works offline.")
@click.option("--gif", type=common.PATH, metavar="F.gif", help="Write a turntable.")
@click.option("--climb", is_flag=True, help="Let the path climb as the turntable turns.")
@click.option("--apart", is_flag=True, help="Pull the parts apart.")
@click.option("--unroll", is_flag=True, help="Unroll a tower flat.")
@common.time_limit_option
def command(**options: Any) -> int:
    """Show a puzzle in 3D: in a window where its parts move, or in a file.

    No solution shows without --solve or --answer.

    \b
    Examples:
      towerweave view six-floors
      towerweave view six-floors --solve --screenshot tower.png
      towerweave view six-floors --assembly "silo:flipped:3,kaisu:0,deck:5"
      towerweave view time-weave --solve --html weave.html
    """
    request = ViewRequest(**options)
    _refuse_bad_flags(request)
    shop = _workshop(request)
    terminal.warn(shop.puzzle.warnings)
    if request.files:
        return _write(shop, request)
    renderer.require_display()
    from towerweave.viewer.window import Window

    _warn_of_boxes(shop)
    Window(shop).run(solve=request.solve)
    return common.Exit.OK


def _refuse_bad_flags(request: ViewRequest) -> None:
    has_search = request.files and (request.solve or request.assembly is not None)
    clashes = {
        "give --solve or --answer, not both": request.solve and request.answer,
        "give --assembly or --answer, not both": request.assembly is not None and request.answer,
        "--side needs --screenshot": request.side and not request.screenshot,
        "an unrolled tower has one side, so it takes no --side or --gif": request.unroll
        and (request.side or request.gif),
        "--climb needs --gif": request.climb and not request.gif,
        "--climb needs a path: add --solve or --answer": request.climb
        and not (request.solve or request.answer),
        "--time-limit needs --solve or --assembly, and a file to write": request.time_limit is not None
        and not has_search,
    }
    for message, applies in clashes.items():
        if applies:
            raise click.UsageError(message)
    for flag, path in request.files.items():
        refuse_bad_output(path, _USES[flag])


def _workshop(request: ViewRequest) -> Workshop:
    puzzle = load(request.source)
    answers, faults = load_attempt(puzzle, request.answer) if request.answer else ((), ())
    from towerweave.viewer.workshop import Workshop

    shop = Workshop(puzzle, answers, request.assembly, faults)
    if shop.is_flat and (request.side or request.gif):
        cause = f"this puzzle is flat, so --{'side' if request.side else 'gif'} does not apply"
        raise InputError(Problem(cause, puzzle.source))
    if request.climb and not shop.bench.has_path:
        raise InputError(Problem("only a tower has a path for --climb", puzzle.source))
    shop.arrange(float(request.apart), request.unroll)
    return shop


def _write(shop: Workshop, request: ViewRequest) -> int:
    if (request.screenshot or request.gif) and not shop.is_flat:
        renderer.require_renderer()  # before a long search, not after it
    _search(shop, request)
    if request.solve and shop.state.answer is None:
        terminal.error(
            f"{'this assembly' if request.assembly else 'it'} has no solution, so nothing is written"
        )
        return common.Exit.WRONG
    with terminal.progress("Drawing"):
        write_files(
            {path: _contents(shop, request, flag) for flag, path in request.files.items()}, overwrite=True
        )
    if request.answer or request.assembly is not None:
        for line in shop.status():
            terminal.say(line)
    for path in request.files.values():
        terminal.say(f"Wrote {path}")
    _warn_of_boxes(shop)
    if shop.state.answer is None and request.assembly is None:
        terminal.note("It shows no solution. Add --solve, or --answer F, to show one.")
    return common.Exit.OK


def _warn_of_boxes(shop: Workshop) -> None:
    from towerweave.paper.missing_glyphs import glyph_warnings

    picture = kind_of(shop.puzzle).picture(shop.puzzle, shop.state.answer)
    terminal.warn(glyph_warnings([picture], [shop.title, *shop.status()]))


def _search(shop: Workshop, request: ViewRequest) -> None:
    if request.assembly is not None:
        with common.searching("Trying this assembly", request.time_limit) as search:
            shop.outlook = shop.bench.outlook(shop.state.layout, search)
        if request.solve and shop.outlook.answer:
            shop.reveal(shop.outlook.answer)
    elif request.solve:
        with common.searching("Solving", request.time_limit) as search:
            result = find_solutions(shop.puzzle, 1, search)
        if result.status == "unknown":
            raise SearchStoppedError
        for answer in result.solutions:
            shop.reveal(answer)


def _contents(shop: Workshop, request: ViewRequest, flag: str) -> bytes:
    if flag == "html":
        from towerweave.viewer.page import page

        return page(shop)
    from towerweave.viewer import pictures

    return pictures.animation(shop, request.climb) if flag == "gif" else pictures.still(shop, request.side)
