"""A tower's floors as a Penpa+ address: one below another, each twice side by side to bridge its seam."""

from __future__ import annotations

import base64
import html
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from towerweave.geometry.places import Place
from towerweave.geometry.surface import DOWN, HEADINGS, LEFT, OFFSETS, RIGHT, UP, Heading
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.tower import Tower
from towerweave.tower.rules.elbschiffer import Elbschiffer
from towerweave.tower.rules.geradeweg import ANY, Geradeweg
from towerweave.tower.rules.icebarn import ICE, Icebarn
from towerweave.tower.rules.toolkit.regions import RegionRule
from towerweave.tower.rules.yajilin import Yajilin

HOST = "https://swaroopg92.github.io/penpa-edit/"

_CELL_PIXELS = 32
_HEADING_ROWS = 2  # over each floor: its name, and room for the path to leave it
_BLACK, _PALE_BLUE, _THICK = 4, 5, 2
_ARROWS = {LEFT: 1, UP: 3, RIGHT: 5, DOWN: 7}
_NUMBER_ARROWS = {UP: 0, LEFT: 1, RIGHT: 2, DOWN: 3}
_CIRCLES = {"o": 8, "*": 2}
_PLAIN, _CIRCLED = 1, 6  # styles of a number
_MAPS = ("surface", "number", "numberS", "symbol", "freeline", "freelineE", "line", "lineE", "wall", "cage")
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")
_ESCAPES = str.maketrans({",": "%2C", "\n": "%2D", "&": "%2E", "=": "%2F"})


@dataclass
class _Sheet:
    """Penpa+ pads the grid by two cells all round, and numbers cells, corners, then two kinds of side."""

    rows: int
    columns: int
    marks: dict[str, dict[object, Any]] = field(
        default_factory=lambda: {key: {} for key in (*_MAPS, "deletelineE")}
    )

    def point(self, row: int, column: int, kind: int = 0) -> int:
        return (kind * (self.rows + 4) + row + 2) * (self.columns + 4) + column + 2

    def side(self, row: int, column: int, heading: Heading) -> int:
        down, right = OFFSETS[heading]
        return self.point(row + min(down, 0), column + min(right, 0), 2 if down else 3)

    def left_side(self, row: int, column: int) -> None:
        self.marks["lineE"][f"{self.point(row - 1, column - 1, 1)},{self.point(row, column - 1, 1)}"] = _THICK

    def top_side(self, row: int, column: int) -> None:
        self.marks["lineE"][f"{self.point(row - 1, column - 1, 1)},{self.point(row - 1, column, 1)}"] = _THICK


def penpa_address(tower: Tower) -> str:
    floors = sorted(tower.floors, key=lambda floor: floor.name)  # the file's order may well be the answer
    *tops, end = accumulate((len(floor.clues) + _HEADING_ROWS for floor in floors), initial=_HEADING_ROWS)
    sheet = _Sheet(end - _HEADING_ROWS, 2 * tower.around)
    cells = [cell for floor, top in zip(floors, tops, strict=True) for cell in _draw(sheet, floor, top)]
    rules = "\n".join(f"{floor.name}: {floor.rule.wording_for(floor)}" for floor in floors)
    middle = sheet.point((sheet.rows - 1) // 2, sheet.columns // 2 - 1, 3 if sheet.rows % 2 else 1)
    settings = [
        *("square", sheet.columns, sheet.rows, _CELL_PIXELS, 0, 1, 1),
        *((sheet.columns + 1) * _CELL_PIXELS, (sheet.rows + 1) * _CELL_PIXELS, middle, middle, 0, 0, 0, 0),
        f"Title: {html.escape(tower.title, quote=False).replace(',', '%2C')}",
        *("Author: ", "", html.escape(rules, quote=False).translate(_ESCAPES), "OFF", "false"),
    ]
    histories: dict[str, object] = {
        key: {"__a": []} for key in ("command_redo", "command_undo", "command_replay")
    }
    lines = [
        ",".join(map(str, settings)),
        "[0,0,0,0]",
        '["2","2","2"]~"combi"~["linex",""]',  # dashed lines and no frame; a pen for lines and crosses
        json.dumps(histories | sheet.marks | dict.fromkeys(_LISTS, ()), separators=(",", ":")),
        "",
        json.dumps([b - a for a, b in zip([0, *cells], cells, strict=False)]),
        *("[]", "{}", '"x"', '"x"', "[3,0,3]"),
    ]
    packed = zlib.compress("\n".join(lines).replace("z", "zZ").encode(), 9, wbits=-15)
    return f"{HOST}#m=solve&p={base64.b64encode(packed).decode()}"


def _draw(sheet: _Sheet, floor: Layer, top: int) -> Iterator[int]:
    """Yields its cells."""
    rule, height, around = floor.rule, len(floor.clues), len(floor.clues[0])
    sheet.marks["number"][sheet.point(top - 1, 0)] = [floor.name, 1, "8"]

    def is_border(a: Place, b: Place) -> bool:
        return isinstance(rule, RegionRule) and rule.is_border(a, b)

    for row in range(height):
        for column in range(2 * around + 1):
            cell = row, column % around
            if is_border(cell, (row, (column - 1) % around)):
                sheet.left_side(top + row, column)
            if column == 2 * around:
                break
            if row == 0 or is_border(cell, (row - 1, cell[1])):
                sheet.top_side(top + row, column)
            sheet.top_side(top + height, column)
            _draw_clue(sheet, floor, cell, top + row, column)
            yield sheet.point(top + row, column)


def _draw_clue(sheet: _Sheet, floor: Layer, cell: Place, row: int, column: int) -> None:
    """A clue that Penpa+ has no symbol for is written as it is in the file."""
    clue, point, marks = floor.clued.get(cell, ""), sheet.point(row, column), sheet.marks
    if cell in floor.blocked:
        marks["surface"][point] = _BLACK
    elif isinstance(floor.rule, Icebarn):
        if ICE in clue:
            marks["surface"][point] = _PALE_BLUE
        for way in HEADINGS:
            down, right = OFFSETS[way]
            if way in clue:
                marks["symbol"][sheet.side(row, column, way)] = [_ARROWS[way], "arrow_N_B", 2]
            if (cell, way) in floor.rule.enter:
                marks["symbol"][sheet.side(row - down, column - right, way)] = [_ARROWS[way], "arrow_N_B", 2]
    elif clue:
        key, mark = _mark(floor.rule, clue)
        marks[key][point] = mark


def _mark(rule: Rule, clue: str) -> tuple[str, list[object]]:
    if isinstance(rule, Yajilin):
        return "number", [f"{clue[:-1]}_{_NUMBER_ARROWS[clue[-1]]}", _PLAIN, "2"]
    if isinstance(rule, Geradeweg | Elbschiffer):
        return "number", [{ANY: " ", "x": "×"}.get(clue, clue), _CIRCLED, "1"]
    if clue in _ARROWS:
        return "symbol", [_ARROWS[clue], "arrow_N_B", 2]
    if clue in _CIRCLES and rule.name != "own":  # whose clues are letters
        return "symbol", [_CIRCLES[clue], "circle_M", 2]
    return "number", [clue, _PLAIN, "1"]
