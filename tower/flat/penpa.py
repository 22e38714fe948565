"""Reads a Penpa+ address of a square grid. It does not say its genre, so the user names the rule.

Whatever the rule has no use for is named in a warning.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.grids import BLOCKED, EMPTY, plain_marks
from towerweave.files.prose import listed
from towerweave.geometry.gridlines import Lattice
from towerweave.geometry.grids import Grid
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import BACK, DOWN, LEFT, OFFSETS, RIGHT, UP, Link, areas, link
from towerweave.tower.flat.model import GRID, End, FlatPuzzle
from towerweave.tower.model.layer import DECK, Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.rules.icebarn import ICE, Icebarn
from towerweave.tower.rules.toolkit.regions import RegionRule

_PAYLOAD = re.compile(r"[#?&]p=([^&#]*)")
_KEYS = {"S": "surface", "N": "number", "1": "numberS", "Y": "symbol", "E": "lineE", "L": "line", "W": "wall"}
_KEYS |= {"C": "cage", "F": "freeline", "2": "freelineE", "T": "thermo", "3": "arrows", "D": "direction"}
_KEYS |= {"0": "squareframe", "5": "polygon", "4": "deletelineE", "6": "killercages", "7": "nobulbthermo"}
_KEYS |= {"R": "command_redo", "U": "command_undo", "8": "command_replay"}
_NUMBER_ARROWS = {"0": UP, "1": LEFT, "2": RIGHT, "3": DOWN}
_SYMBOL_ARROWS = {1: LEFT, 3: UP, 5: RIGHT, 7: DOWN}
_CIRCLES = {1: "o", 8: "o", 2: "*"}
_DARK, _GREY = (1, 4), (3, 8)
_CELL, _CORNER, _BOTTOM_SIDE, _RIGHT_SIDE = range(4)


def is_penpa(address: str) -> bool:
    return bool(re.search(r"penpa|[#?&]m=(edit|solve)", address) and _PAYLOAD.search(address))


def read_penpa(address: str, rule: type[Rule], has_ends: bool, source: str) -> FlatPuzzle:
    """With `has_ends`, the letters S and G are a start and a goal."""
    try:
        reading = _Reading(_lines(address, source), rule, has_ends, source)
        return reading.puzzle()
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, zlib.error):
        cause = "this Penpa+ address cannot be read; was it cut short? Copy all of it from Share in Penpa+"
        raise InputError(Problem(cause, source)) from None


def _lines(address: str, source: str) -> list[str]:
    """Mail breaks long lines, and a query's reader turns each + into a space."""
    typed = unquote(_PAYLOAD.findall(address)[0]).strip()
    packed = re.sub(r"\s*[\r\n]\s*", "", typed).replace(" ", "+").rstrip("=")
    inflater = zlib.decompressobj(-15)
    text = inflater.decompress(base64.b64decode(f"{packed}=="), limits.PUZZLE_BYTES)
    if inflater.unconsumed_tail:
        raise InputError(Problem(f"it inflates to over the limit of {limits.PUZZLE_BYTES:,} bytes", source))
    if not inflater.eof:
        raise ValueError
    return text.decode().split("\n")


def _expanded(shorthand: re.Match[str]) -> str:
    return {"O": "null", "Z": "z"}.get(shorthand[1]) or f'"{_KEYS.get(shorthand[1], shorthand[1])}"'


class _Reading:
    def __init__(self, lines: list[str], rule: type[Rule], has_ends: bool, source: str) -> None:
        settings = lines[0].split(",")
        if settings[0] not in ("square", "sudoku", "kakuro"):
            raise InputError(
                Problem(f"its grid is {quoted(settings[0])}; only square grids are read", source)
            )
        self._stride = int(settings[1]) + 4
        self._points = self._stride * (int(settings[2]) + 4)
        in_play = [divmod(point, self._stride) for point in accumulate(json.loads(lines[5]))]
        rows, columns = zip(*in_play, strict=True)
        self._origin = min(rows), min(columns)
        height, width = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
        if height * width > limits.CELLS:
            raise InputError(Problem(f"the grid is over the limit of {limits.CELLS:,} cells", source))
        self._grid = (Lattice if rule.layers == (DECK,) else Grid).of(height, width)
        self._cells = {(r - self._origin[0], c - self._origin[1]) for r, c in in_play}
        self._marks: Mapping[str, Any] = json.loads(re.sub("z(.)", _expanded, lines[3]))
        self._rule, self._has_ends, self._source = rule.blank(self._grid), has_ends, source
        self._clues = {cell: BLOCKED for cell in self._grid.cells if cell not in self._cells}
        self._ends: dict[str, End] = {}
        self._hidden: list[Place] = []
        self._left: dict[str, list[str]] = defaultdict(list)  # what cannot come along, and where
        if settings[4:7] != ["0", "1", "1"]:
            self._left["the turn or mirroring with which Penpa+ shows the grid"] = []

    def puzzle(self) -> FlatPuzzle:
        self._read_numbers()
        self._read_shading()
        self._read_symbols()
        rule = self._with_borders()
        used = ("number", "numberS", "surface", "symbol", "lineE")
        self._left |= {
            f"Penpa+'s {key}": []
            for key, marks in self._marks.items()
            if marks and key not in used and not key.startswith("command")
        }
        if isinstance(self._grid, Lattice) and BLOCKED in self._clues.values():
            raise InputError(Problem(f"{rule.title} cannot have holes or dark cells", self._source))
        grid = self._grid
        rows = tuple(
            tuple(self._clues.get((r, c), EMPTY) for c in range(grid.width)) for r in range(grid.height)
        )
        left = (
            f"{what}{' at ' * bool(cells)}{listed(cells, len(cells))}" for what, cells in self._left.items()
        )
        return FlatPuzzle(
            layer=Layer(GRID, rule, grid, rows),
            ends=(self._ends["S"], self._ends["G"]) if len(self._ends) == 2 else None,
            hidden=tuple(self._hidden),
            warnings=tuple(f"left out, as {rule.title} has no use for it: {each}" for each in left),
        )

    def _locate(self, point: object) -> tuple[int, Place]:
        """Its kind, and its cell. One of a cell's four small places counts as the cell."""
        kind, index = divmod(int(str(point).rstrip("E")), self._points)
        if 4 <= kind < 12:
            kind, index = _CELL, (kind % 4 * self._points + index) // 4
        row, column = divmod(index, self._stride)
        return kind, (row - self._origin[0], column - self._origin[1])

    def _leave(self, what: str, cell: Place) -> None:
        self._left[what].append(place_name(cell) if cell in self._cells else "the margin")

    def _place(self, kind: int, cell: Place, mark: str, what: str) -> None:
        is_free = kind == _CELL and cell in self._cells
        old = self._clues.get(cell, "")
        clue = self._rule.read_clue(old + mark) if mark and (not old or self._rule.marks_combine) else None
        if is_free and clue:
            self._clues[cell] = clue
        elif is_free and self._has_ends and mark in ("S", "G") and mark not in self._ends:
            self._ends[mark] = End(cell)
        elif is_free and not old and self._rule.read_clue("1>") and re.fullmatch(r"[?\d]*[<>^v]?", mark):
            self._clues[cell] = BLOCKED  # a clue that lacks its number or its arrow only keeps the path out
        elif is_free and not old and mark == "?":
            self._hidden.append(cell)
        else:
            self._leave(what, cell)

    def _read_numbers(self) -> None:
        for key in "number", "numberS":
            for point, (value, _, *kind) in self._marks.get(key, {}).items():
                text, _, arrow = str(value).partition("_") if kind == ["2"] else (str(value), "", "")
                mark = plain_marks(text.strip()) + _NUMBER_ARROWS.get(arrow, arrow)
                if mark or kind == ["2"]:
                    self._place(*self._locate(point), mark or "?", f"the text {quoted(mark)}")

    def _read_shading(self) -> None:
        greys_block = self._rule.read_clue("1>") or not (self._rule.marks or self._rule.palette)
        for point, colour in self._marks.get("surface", {}).items():
            kind, cell = self._locate(point)
            is_bare = cell in self._cells and cell not in self._clues and not isinstance(self._grid, Lattice)
            if isinstance(self._rule, Icebarn) and colour not in _DARK:
                self._place(kind, cell, ICE, "shading")
            elif is_bare and (colour in _DARK or (greys_block and colour in _GREY)):
                self._clues[cell] = BLOCKED
            else:
                self._leave("shading", cell)

    def _read_symbols(self) -> None:
        for point, (style, shape, *_) in self._marks.get("symbol", {}).items():
            (kind, cell), what = self._locate(point), f"the symbol {quoted(shape)}"
            style = style if isinstance(style, int) else 0
            arrow = (
                _SYMBOL_ARROWS.get(style, "")
                if shape.startswith(("arrow_N", "arrow_S", "arrow_B", "arrow_tri"))
                else ""
            )
            if isinstance(self._rule, Icebarn):
                self._read_side_arrow(kind, cell, arrow, what)
            elif not shape.startswith("circle"):
                self._place(
                    kind, cell, {1: "o", 4: "x"}.get(style, "") if shape.startswith("ox") else arrow, what
                )
            elif not (
                self._clues.get(cell, "").isdigit() and self._rule.read_clue("o")
            ):  # else it rings a number
                self._place(kind, cell, _CIRCLES.get(style, ""), what)

    def _read_side_arrow(self, kind: int, cell: Place, arrow: str, what: str) -> None:
        """One that crosses the frame is the way in or out."""
        onward = {_BOTTOM_SIDE: DOWN, _RIGHT_SIDE: RIGHT}.get(kind)
        if onward is None or arrow not in (onward, BACK[onward]):
            self._leave(what, cell)
            return
        other = cell[0] + OFFSETS[onward][0], cell[1] + OFFSETS[onward][1]
        tail, head = (cell, other) if arrow == onward else (other, cell)
        if tail in self._cells and head in self._cells:
            self._place(_CELL, tail, arrow, what)
        elif head in self._cells and "S" not in self._ends:
            self._ends["S"] = End(head, BACK[arrow])
        elif tail in self._cells and "G" not in self._ends:
            self._ends["G"] = End(tail, arrow)
        else:
            self._leave(what, tail if tail in self._cells else head)

    def _with_borders(self) -> Rule:
        rule, borders = self._rule, set[Link]()
        for key in self._marks.get("lineE", {}):
            (kind, (r, c)), *other = sorted(map(self._locate, key.split(",")))
            beside = {
                (_CORNER, (r + 1, c)): ((r + 1, c), (r + 1, c + 1)),
                (_CORNER, (r, c + 1)): ((r, c + 1), (r + 1, c + 1)),
            }
            cells = beside.get(other[0]) if other and kind == _CORNER else None
            if cells and not self._cells.issuperset(cells):
                continue  # the frame
            if cells and isinstance(rule, RegionRule):
                borders.add(cells)
            elif not cells or len({ICE in self._clues.get(cell, "") for cell in cells}) == 1:
                self._leave("a line or cross on a side", cells[0] if cells else (r, c))
        if not isinstance(rule, RegionRule):
            return rule
        grid = self._grid
        regions = areas(grid.cells, lambda a: (b for b in grid.neighbours[a] if link(a, b) not in borders))
        labels = {cell: place_name(region[0]) for region in regions for cell in region}
        rows = tuple(tuple(labels[r, c] for c in range(grid.width)) for r in range(grid.height))
        return replace(
            rule, labels=rows, walls=frozenset((a, b) for a, b in borders if labels[a] == labels[b])
        )
