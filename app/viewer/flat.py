"""The workbench of a puzzle that has no parts: its picture, on one upright board."""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

import numpy as np
from trimesh import Trimesh

from towerweave.core.scenery import Part, Scenery, Skin
from towerweave.core.values import Answer, Puzzle
from towerweave.core.workbench import MoveRefusedError, Outlook, PartMove, Showing, Workbench
from towerweave.drawing.shapes import Drawing
from towerweave.files.errors import InputError, Problem
from towerweave.kinds import kind_of
from towerweave.solver.search import Search

_MARGIN = 0.4


class FlatWorkbench(Workbench[None, Answer]):
    move_help = MappingProxyType({})

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._skins: dict[Answer | None, tuple[Skin, ...]] = {}

    def start(self) -> None:
        return None

    def layout_of(self, answer: Answer) -> None:
        return None

    def read_layout(self, text: str) -> None:
        raise InputError(Problem("this puzzle is flat and has no assembly", self._puzzle.source))

    def answer_data(self, layout: None) -> dict[str, Any]:
        return {}

    def movable(self, layout: None) -> Sequence[str]:
        return ()

    def moved(self, layout: None, part: str, move: PartMove) -> None:
        raise MoveRefusedError("This puzzle has no parts to move.")

    def outlook(self, layout: None, search: Search) -> Outlook[Answer]:
        return Outlook(())

    def picture(self, showing: Showing[Answer]) -> Drawing:
        return kind_of(self._puzzle).picture(self._puzzle, showing.answer, showing.faults).padded(_MARGIN)

    def scenery(self, layout: None, showing: Showing[Answer]) -> Scenery:
        if showing.answer not in self._skins:
            picture = self.picture(showing)
            corners = picture.box.corners
            vertices, faces = [(x, 0, -y) for x, y in corners], [(0, 3, 2), (0, 2, 1)]
            mesh = Trimesh(vertices, faces, vertex_attributes={"point": np.array(corners)}, process=False)
            self._skins[showing.answer] = Skin(mesh, picture), Skin.behind(mesh, (0, 0.05, 0))
        return Scenery((Part("board", self._skins[showing.answer]),))
