"""Reads the marks of a Penpa+ address as clues. It does not say its genre, so the user names the rule.

A mark that the rule cannot read is refused, as the puzzle would be another without it.
"""

from __future__ import annotations

import re
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.grids import BLOCKED, EMPTY, plain_marks
from towerweave.files.prose import listed
from towerweave.geometry.gridlines import Lattice
from towerweave.geometry.grids import Grid
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import BACK, DOWN, HEADINGS, LEFT, OFFSETS, RIGHT, UP, Link, areas, link
from towerweave.tower.flat.model import GRID, End, FlatPuzzle
from towerweave.tower.flat.penpa_sheet import BOTTOM_SIDE, CELL, RIGHT_SIDE, PenpaSheet
from towerweave.tower.model.layer import DECK, Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.rules.elbschiffer import Elbschiffer
from towerweave.tower.rules.geradeweg import ANY, Geradeweg
from towerweave.tower.rules.icebarn import ICE, Icebarn
from towerweave.tower.rules.toolkit.regions import RegionRule
from towerweave.tower.rules.yajilin import Yajilin

_NUMBER_ARROWS = {"0": UP, "1": LEFT, "2": RIGHT, "3": DOWN}
_NUMBER_RINGS = {6: "o", 7: "*", 11: ""}  # by the style of a number; the last is red
_PLAIN_NUMBERS = ("1", "2", "5", "6", "8", "10")  # the other kinds hold several digits
_SYMBOL_ARROWS = {1: LEFT, 3: UP, 5: RIGHT, 7: DOWN}
# These symbols hold a flag for each of their arrows.
_FLAGGED_ARROWS = {"arrow_fouredge": ">v<^<^>v", "arrow_cross": "<^>v"}
_CIRCLES = {1: "o", 8: "o", 2: "*"}
_DARK, _GREY = (1, 4), (3, 8)
_BORDER_STYLES = (2, 4, 5, 21)  # solid, in black or grey
_NO_ZERO = ("country-road", "haisu")
_READ_KEYS = ("number", "numberS", "surface", "symbol", "lineE", "deletelineE")


def read_penpa(address: str, rule: type[Rule], has_ends: bool, source: str) -> FlatPuzzle:
    """With `has_ends`, the letters S and G are a start and a goal."""
    try:
        return _Reading(PenpaSheet(address, source), rule, has_ends, source).puzzle()
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, zlib.error):
        cause = "this Penpa+ address cannot be read; was it cut short? Copy all of it from Share in Penpa+"
        raise InputError(Problem(cause, source)) from None


@dataclass
class _Contents:
    """What stands in one cell. One clue may be built of several marks, such as a number and an arrow."""

    marks: list[str] = field(default_factory=list)  # as a puzzle file would have them
    rings: list[str] = field(default_factory=list)  # "o", "*", or "" for another colour
    names: list[str] = field(default_factory=list)  # for a message


class _Reading:
    def __init__(self, sheet: PenpaSheet, rule: type[Rule], has_ends: bool, source: str) -> None:
        self._sheet, self._has_ends, self._source = sheet, has_ends, source
        self._grid = (Lattice if rule.layers == (DECK,) else Grid).of(sheet.height, sheet.width)
        self._rule = rule.blank(self._grid)
        self._contents: dict[Place, _Contents] = defaultdict(_Contents)
        self._clues = {cell: BLOCKED for cell in self._grid.cells if cell not in sheet.cells}
        self._ends: dict[str, End] = {}
        self._hidden: list[Place] = []
        self._unread: dict[str, list[str]] = defaultdict(list)  # each kind of mark, and where

    def puzzle(self) -> FlatPuzzle:
        sheet, grid = self._sheet, self._grid
        self._read_numbers()
        self._read_symbols()
        for cell, contents in self._contents.items():
            self._read_cell(cell, contents)
        self._read_shading()
        rule = self._with_borders(self._read_lines())
        for key in (each for each in sheet.marks if each not in _READ_KEYS):
            for cell in sheet.first_cells(key):
                self._refuse(f"Penpa+'s {key}", cell)
        causes = [
            f"{rule.title} cannot read {what} at {listed(dict.fromkeys(cells))}; "
            "if it is no clue, erase it in Penpa+"
            for what, cells in self._unread.items()
        ]
        if isinstance(grid, Lattice) and BLOCKED in self._clues.values():
            causes.append(f"{rule.title} cannot have holes or dark cells")
        if sheet.is_mirrored and isinstance(rule, Elbschiffer):
            causes.append("Penpa+ shows this grid mirrored, which swaps left and right turns")
        if causes:
            raise InputError(*(Problem(cause, self._source) for cause in causes[: limits.PROBLEMS]))
        rows = tuple(
            tuple(self._clues.get((r, c), EMPTY) for c in range(grid.width)) for r in range(grid.height)
        )
        turned = "Penpa+ shows this grid turned or mirrored; here it is as it was first drawn"
        return FlatPuzzle(
            layer=Layer(GRID, rule, grid, rows),
            ends=(self._ends["S"], self._ends["G"]) if len(self._ends) == 2 else None,
            hidden=tuple(self._hidden),
            warnings=(turned,) if sheet.is_turned else (),
        )

    def _refuse(self, what: str, cell: Place) -> None:
        nearest = min(max(cell[0], 0), self._grid.height - 1), min(max(cell[1], 0), self._grid.width - 1)
        self._unread[what].append(
            place_name(cell) if cell == nearest else f"the margin by {place_name(nearest)}"
        )

    def _add(self, point: str, what: str, mark: str = "", ring: str | None = None) -> None:
        kind, cell = self._sheet.locate(point)
        if kind != CELL or cell not in self._sheet.cells or (not mark and ring is None):
            self._refuse(what, cell)
        elif self._has_ends and mark in ("S", "G") and mark not in self._ends:
            self._ends[mark] = End(cell)
        else:
            contents = self._contents[cell]
            contents.names.append(what)
            if mark:
                contents.marks.append(mark)
            if ring is not None:
                contents.rings.append(ring)

    def _read_numbers(self) -> None:
        for key in "number", "numberS":
            for point, (value, style, *more) in self._sheet.marks.get(key, {}).items():
                kind, is_turned = str(more[0]) if more else "1", any(more[1:]) and more[1] != "R"
                text, _, arrow = str(value).partition("_") if kind == "2" else (str(value), "", "")
                text, ring = plain_marks(text.strip()), _NUMBER_RINGS.get(style) if more else None
                is_outside = self._sheet.locate(point)[1] not in self._sheet.cells
                if arrow and (arrow not in _NUMBER_ARROWS or is_turned):
                    self._add(point, "a diagonal or turned arrow")
                elif kind not in _PLAIN_NUMBERS:
                    self._add(point, f"the digits {quoted(value)}")
                elif is_outside and re.fullmatch(r"(?i)in|out|.*[^\W\d]{4}.*", text):
                    continue  # a label or a title
                elif text or arrow or ring is not None:
                    mark = text + _NUMBER_ARROWS.get(arrow, "")
                    self._add(point, f"the text {quoted(mark)}" if mark else "a circle", mark, ring)
                elif kind == "2" and isinstance(self._rule, Yajilin) and not is_outside:
                    self._add(point, "an empty clue", "?")

    def _read_symbols(self) -> None:
        for point, (style, shape, *_) in self._sheet.marks.get("symbol", {}).items():
            what, arrow = f"the symbol {quoted(shape)}", _arrow(style, shape)
            if not (any(style) if isinstance(style, list) else style):
                continue  # it draws nothing
            if isinstance(self._rule, Icebarn):
                self._read_side_arrow(*self._sheet.locate(point), arrow, what)
            elif shape in ("circle_L", "circle_M", "circle_S"):
                self._add(point, what, ring=_CIRCLES.get(style, ""))
            else:
                self._add(point, what, {1: "o", 4: "x"}.get(style, "") if shape.startswith("ox") else arrow)

    def _read_cell(self, cell: Place, contents: _Contents) -> None:
        rule, marks = (
            self._rule,
            sorted(contents.marks, key=HEADINGS.__contains__),
        )  # a number, then its arrow
        text, *_ = marks or [""]
        is_pair = len(marks) == 2 and marks[1] in HEADINGS
        if isinstance(rule, Geradeweg | Elbschiffer):  # their clues stand in circles
            text = text or ANY
        elif contents.rings and not (isinstance(rule, Yajilin) and contents.rings == ["*"] and marks):
            text = contents.rings[0] if len(contents.rings) == 1 and not marks else ""
        if is_pair or (rule.marks_combine and text):
            text = "".join(marks)
        elif len(marks) > 1:
            text = ""
        if isinstance(rule, Geradeweg) and text == "0":
            self._clues[cell] = BLOCKED
        elif text and (clue := rule.read_clue(text)) and not (clue == "0" and rule.name in _NO_ZERO):
            self._clues[cell] = clue
        elif text and isinstance(rule, Yajilin) and re.fullmatch(r"(\?|[0-9]*)|\??[<>^v]", text):
            self._clues[cell] = BLOCKED  # a clue that lacks its number or its arrow only keeps the path out
        elif text == "?" and rule.read_clue("1"):
            self._hidden.append(cell)
        else:
            self._refuse(" with ".join(contents.names), cell)

    def _read_shading(self) -> None:
        rule, sheet = self._rule, self._sheet
        colours = {sheet.locate(point)[1]: colour for point, colour in sheet.marks.get("surface", {}).items()}
        colours = {cell: colour for cell, colour in colours.items() if colour and cell in sheet.cells}
        ice = [colour for colour, _ in Counter(c for c in colours.values() if c not in _DARK).most_common(1)]
        greys_block = isinstance(rule, Yajilin) or not (rule.marks or rule.palette)
        for cell, colour in colours.items():
            is_dark = colour in _DARK or (greys_block and colour in _GREY)
            if isinstance(rule, Icebarn) and colour in ice:
                self._clues[cell] = rule.read_clue(ICE + self._clues.get(cell, "")) or ICE
            elif is_dark and cell not in self._clues and cell not in self._hidden:
                self._clues[cell] = BLOCKED
            elif not self._keeps_path_out(cell):
                self._refuse("shading", cell)

    def _read_side_arrow(self, kind: int, cell: Place, arrow: str, what: str) -> None:
        """One that crosses the frame is the way in or out."""
        onward, cells = {BOTTOM_SIDE: DOWN, RIGHT_SIDE: RIGHT}.get(kind), self._sheet.cells
        if onward is None or arrow not in (onward, BACK[onward]):
            self._refuse(what, cell)
            return
        other = cell[0] + OFFSETS[onward][0], cell[1] + OFFSETS[onward][1]
        tail, head = (cell, other) if arrow == onward else (other, cell)
        if tail in cells and head in cells:
            self._contents[tail].marks.append(arrow)
            self._contents[tail].names.append(what)
        elif head in cells and "S" not in self._ends:
            self._ends["S"] = End(head, BACK[arrow])
        elif tail in cells and "G" not in self._ends:
            self._ends["G"] = End(tail, arrow)
        else:
            self._refuse(what, tail if tail in cells else head)

    def _keeps_path_out(self, cell: Place) -> bool:
        clue = self._clues.get(cell)
        return (
            cell not in self._sheet.cells or clue == BLOCKED or bool(clue and isinstance(self._rule, Yajilin))
        )

    def _read_lines(self) -> set[Link]:
        """The borders of regions. Other lines may only frame the grid, ice, or cells that the path avoids."""
        borders, is_lattice = set[Link](), isinstance(self._grid, Lattice)
        for key, what in (("lineE", "a line or cross on a side"), ("deletelineE", "an erased gridline")):
            for line, style in self._sheet.marks.get(key, {}).items():
                if (steps := self._sheet.borders(line)) is None:
                    self._refuse(what, self._sheet.locate(line.split(",")[0])[1])
                for a, b in steps or ():
                    is_inside = {a, b} <= self._sheet.cells
                    is_outline = (ICE in self._clues.get(a, "")) != (ICE in self._clues.get(b, ""))
                    if (
                        key == "lineE"
                        and is_inside
                        and isinstance(self._rule, RegionRule)
                        and style in _BORDER_STYLES
                    ):
                        borders.add((a, b))
                    elif is_lattice or not (is_outline or self._keeps_path_out(a) or self._keeps_path_out(b)):
                        self._refuse(what, a if a in self._sheet.cells else b)
        return borders

    def _with_borders(self, borders: set[Link]) -> Rule:
        rule, grid, cells = self._rule, self._grid, self._sheet.cells
        if not isinstance(rule, RegionRule):
            return rule
        # A cell that is cut out joins no two regions.
        walls = borders | {(a, b) for a, b in grid.links if (a in cells) != (b in cells)}
        regions = areas(grid.cells, lambda a: (b for b in grid.neighbours[a] if link(a, b) not in walls))
        labels = {cell: place_name(region[0]) for region in regions for cell in region}
        rows = tuple(tuple(labels[r, c] for c in range(grid.width)) for r in range(grid.height))
        return replace(
            rule, labels=rows, walls=frozenset((a, b) for a, b in borders if labels[a] == labels[b])
        )


def _arrow(style: object, shape: str) -> str:
    """The heading of a symbol that is one arrow along the grid, or else nothing."""
    if isinstance(style, list):
        headings = next((each for name, each in _FLAGGED_ARROWS.items() if shape.startswith(name)), "")
        flags = [index for index, flag in enumerate(style) if flag]
        return headings[flags[0] : flags[0] + 1] if len(flags) == 1 else ""
    is_arrow = shape.startswith(("arrow_N", "arrow_S", "arrow_B", "arrow_tri"))
    return _SYMBOL_ARROWS.get(style, "") if is_arrow and isinstance(style, int) else ""
