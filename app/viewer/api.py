"""The viewer for Python callers and other commands. Importing this loads nothing heavy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from towerweave.core.values import Puzzle
from towerweave.files.errors import InputError
from towerweave.loading import AnswerSource, Source, load, load_attempt

if TYPE_CHECKING:
    import pyvista

    from towerweave.viewer.workshop import Workshop


def scene(
    puzzle: Puzzle | Source, answer: AnswerSource | None = None, *, apart: float = 0, unrolled: bool = False
) -> pyvista.Plotter:
    """The puzzle in 3D, as a pyvista plotter to add to, show or save. A cell is one unit, and z is up.

    With no `answer` it shows no solution. `apart`, from 0 to 1, pulls the parts apart.
    """
    from towerweave.viewer.screenshots import plotter_of

    shop = _workshop(puzzle, answer)
    if not 0 <= apart <= 1:
        raise InputError("apart must be from 0 to 1")
    shop.arrange(apart, unrolled)
    return plotter_of(shop.scenery())


def html_bytes(puzzle: Puzzle, answer: AnswerSource | None = None) -> bytes:
    """One web page that works offline. It needs no renderer."""
    from towerweave.viewer.page import page

    return page(_workshop(puzzle, answer))


def png_bytes(puzzle: Puzzle, answer: AnswerSource | None = None, side: str | None = None) -> bytes:
    """What `view --screenshot --side SIDE` writes. Raises `InputError` if there is no renderer."""
    from towerweave.viewer.pictures import still

    return still(_workshop(puzzle, answer), side)


def _workshop(puzzle: Puzzle | Source, answer: AnswerSource | None) -> Workshop:
    from towerweave.viewer.workshop import Workshop

    puzzle = puzzle if isinstance(puzzle, Puzzle) else load(puzzle)
    answers, faults = ((), ()) if answer is None else load_attempt(puzzle, answer)
    return Workshop(puzzle, answers, game_faults=faults)
