"""Unpacks a Penpa+ address of a square grid: its cells, and the marks of its puzzle layer."""

from __future__ import annotations

import base64
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.geometry.places import Place
from towerweave.geometry.surface import Link

# The kinds of point. Each but the first belongs to the cell above it or to its left.
CELL, CORNER, BOTTOM_SIDE, RIGHT_SIDE = range(4)

_PAYLOAD = re.compile(r"[#?&]p=([^&#]*)")
_WRAPPED = re.compile(r"[#?&]p=(https?(?::|%3A).*)", re.DOTALL)
_KEYS = {"S": "surface", "N": "number", "1": "numberS", "Y": "symbol", "E": "lineE", "L": "line", "W": "wall"}
_KEYS |= {"C": "cage", "F": "freeline", "2": "freelineE", "T": "thermo", "3": "arrows", "D": "direction"}
_KEYS |= {"0": "squareframe", "5": "polygon", "4": "deletelineE", "6": "killercages", "7": "nobulbthermo"}
_KEYS |= {"R": "command_redo", "U": "command_undo", "8": "command_replay"}


def is_penpa(address: str) -> bool:
    return bool(re.search(r"penpa|[#?&]m=(edit|solve)", address) and _PAYLOAD.search(address))


def unwrapped(address: str) -> str:
    """Penpa+ opens a puzz.link address that is given in place of a puzzle."""
    found = _WRAPPED.search(address) if is_penpa(address) else None
    return unquote(found[1]) if found else address


class PenpaSheet:
    def __init__(self, address: str, source: str) -> None:
        lines = _lines(address, source)
        settings = lines[0].split(",")
        if settings[0] not in ("square", "sudoku", "kakuro"):
            cause = f"its grid is {quoted(settings[0])}; only square grids are read"
            raise InputError(Problem(cause, source))
        self._stride = int(settings[1]) + 4
        self._points = self._stride * (int(settings[2]) + 4)
        in_play = [divmod(point, self._stride) for point in accumulate(json.loads(lines[5]))]
        rows, columns = zip(*in_play, strict=True)
        self._origin = min(rows), min(columns)
        self.height, self.width = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
        if self.height * self.width > limits.CELLS:
            raise InputError(Problem(f"the grid is over the limit of {limits.CELLS:,} cells", source))
        self.cells = {(r - self._origin[0], c - self._origin[1]) for r, c in in_play}
        marks = json.loads(re.sub("z(.)", _expanded, lines[3]))
        self.marks: Mapping[str, Any] = {key: marks[key] for key in marks if not key.startswith("command")}
        self.is_turned = settings[4:7] != ["0", "1", "1"]
        self.is_mirrored = settings[5] != settings[6]

    def locate(self, point: object) -> tuple[int, Place]:
        """Its kind, and its cell. One of a cell's four small places counts as the cell."""
        kind, index = divmod(int(str(point).rstrip("E")), self._points)
        if 4 <= kind < 12:
            kind, index = CELL, (kind % 4 * self._points + index) // 4
        row, column = divmod(index, self._stride)
        return kind, (row - self._origin[0], column - self._origin[1])

    def borders(self, line: str) -> list[Link] | None:
        """The two cells beside each step of a line along the grid; None for any other line, or a cross."""
        (kind, (r, c)), *others = sorted(map(self.locate, line.split(",")))
        if [each for each, _ in others] != [CORNER] or kind != CORNER:
            return None
        last_r, last_c = others[0][1]
        if c == last_c and last_r - r <= self.height + 4:
            return [((row, c), (row, c + 1)) for row in range(r + 1, last_r + 1)]
        if r == last_r and last_c - c <= self.width + 4:
            return [((r, column), (r + 1, column)) for column in range(c + 1, last_c + 1)]
        return None

    def first_cells(self, key: str) -> Iterator[Place]:
        """Where each mark under a key begins. It is named by its points, or is a list of them."""
        for mark in filter(None, self.marks[key] or ()):
            yield self.locate(mark[0] if isinstance(mark, list) else str(mark).split(",")[0])[1]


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
