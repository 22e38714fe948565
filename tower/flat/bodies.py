"""The last part of an address: the clues, row by row. A body that stops short is blank from there on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NoReturn, TypeVar

from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.grids import BLOCKED, EMPTY, Rows
from towerweave.geometry.gridlines import Lattice
from towerweave.geometry.grids import Grid
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import DOWN, HEADINGS, LEFT, RIGHT, UP, Link, areas, link
from towerweave.tower.flat.model import GRID, End, FlatPuzzle
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.rules.geradeweg import Geradeweg
from towerweave.tower.rules.haisu import Haisu
from towerweave.tower.rules.icebarn import ICE, Icebarn
from towerweave.tower.rules.kaisu import CIRCLE, Kaisu
from towerweave.tower.rules.masyu import BLACK, WHITE, Masyu
from towerweave.tower.rules.plain import Plain
from towerweave.tower.rules.slitherlink import Slitherlink
from towerweave.tower.rules.toolkit.regions import RegionRule
from towerweave.tower.rules.yajilin import Yajilin

T = TypeVar("T")

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_HIDDEN = "?"

# What each character stands for: a mark or none, and how many items of a list it covers.
Code = Mapping[str, tuple[str, int]]
_NUMBERS: Code = {
    **{digit: (str(value % 5), 1 + value // 5) for value, digit in enumerate(_DIGITS[:15])},
    **{digit: ("", blanks) for blanks, digit in enumerate(_DIGITS[16:], 1)},
    ".": (_HIDDEN, 1),
}
_CIRCLES: Code = {digit: (CIRCLE * (value < 18), 1 + value % 18) for value, digit in enumerate(_DIGITS)}


class Body:
    """The characters of a body, taken one by one."""

    def __init__(self, text: str, source: str) -> None:
        self._text, self._source, self._taken = text, source, 0

    def refuse(self, cause: str, cell: Place | None = None) -> NoReturn:
        raise InputError(Problem(cause, self._source, cell=place_name(cell) if cell else ""))

    def take(self, allowed: str, what: str, cell: Place | None = None) -> str:
        """The next character, or "" where the clues stop."""
        character = self._text[self._taken : self._taken + 1]
        if character in ("", "/"):
            return ""
        self._taken += 1
        if character not in allowed:
            self.refuse(f"character {self._taken} of the body is {quoted(character)}, not {what}", cell)
        return character

    def marks(self, cells: Sequence[Place], code: Code, what: str) -> dict[Place, str]:
        allowed, found, index = "".join(code), {}, 0
        while index < len(cells) and (character := self.take(allowed, what, cells[index])):
            mark, covered = code[character]
            if mark:
                found[cells[index]] = mark
            index += covered
        return found

    def numbers(self, cells: Sequence[Place], zero: str) -> dict[Place, str]:
        """Each is as for `hex`, or a dot where it is hidden; `g` to `z` are 1 to 20 blanks."""
        found, index = {}, 0
        while index < len(cells) and (first := self.take(_DIGITS + "-+.", "a number or a gap", cells[index])):
            if first in _DIGITS[16:]:
                index += int(first, 36) - 15
                continue
            self._taken -= first != "."
            number = _HIDDEN if first == "." else str(self.hex("a number"))
            found[cells[index]] = zero if number == "0" else number
            index += 1
        return found

    def flagged(self, items: Sequence[T], what: str) -> Iterator[T]:
        """Five items to a base-32 digit, the high bit first."""
        for first in range(0, len(items), 5):
            bits = f"{int(self.take(_DIGITS[:32], what) or '0', 32):05b}"
            yield from (item for item, bit in zip(items[first : first + 5], bits, strict=False) if bit == "1")

    def spaced(self, items: Sequence[T], what: str) -> Iterator[T]:
        """Each base-36 digit is the gap before an item; `z` is a gap with no item after it."""
        index = 0
        while index < len(items) and (digit := self.take(_DIGITS, what)):
            index += int(digit, 36)
            if digit != "z" and index < len(items):
                yield items[index]
                index += 1

    def hex(self, what: str) -> int:
        """One hexadecimal digit, or two after "-", or three after "+"."""
        digits = [self.take(_DIGITS[:16] + "-+", what)]
        if length := {"-": 2, "+": 3}.get(digits[0]):
            digits = [self.take(_DIGITS[:16], what) for _ in range(length)]
        if not all(digits):
            self.refuse(f"the address stops before {what}")
        return int("".join(digits), 16)

    def finish(self, fields: Sequence[str] = ()) -> list[str]:
        """The named fields that follow the clues, each after a slash. Nothing else may be left."""
        surplus, *found = self._text[self._taken :].split("/")
        if surplus:
            self.refuse(f"the body has more than a grid of this size takes: {quoted(surplus)} is left over")
        if len(found) < len(fields):
            self.refuse(f"the address must end with /{'/'.join(fields)}; was it cut short?")
        if found[len(fields) :]:
            self.refuse(
                f"the address goes on after its puzzle, with {quoted('/'.join(found[len(fields) :]))}"
            )
        return found


def read_slitherlink(body: Body, height: int, width: int) -> FlatPuzzle:
    lattice = Lattice.of(height, width)
    marks = body.marks(lattice.cells, _NUMBERS, "a clue or a gap (0-9, a-e, g-z or a dot)")
    body.finish()
    numbers = {cell: mark for cell, mark in marks.items() if mark != _HIDDEN}
    hidden = tuple(cell for cell in marks if cell not in numbers)
    return FlatPuzzle(layer=Layer(GRID, Slitherlink(), lattice, _rows(lattice, numbers)), hidden=hidden)


def read_kaisu(body: Body, height: int, width: int) -> FlatPuzzle:
    grid = Grid.of(height, width)
    ends, rule = _start_and_goal(body, grid), _regions(body, grid, Kaisu)
    return _finished(body, rule, grid, body.marks(grid.cells, _CIRCLES, "a circle or a gap (0-z)"), ends)


def read_haisu(body: Body, height: int, width: int) -> FlatPuzzle:
    grid = Grid.of(height, width)
    ends, rule = _start_and_goal(body, grid), _regions(body, grid, Haisu)
    return _finished(body, rule, grid, body.numbers(grid.cells, zero=_HIDDEN), ends)


def read_numbered_regions(
    kind: type[RegionRule], zero: str, body: Body, height: int, width: int
) -> FlatPuzzle:
    """`zero` is what a 0 means there."""
    grid = Grid.of(height, width)
    rule = _regions(body, grid, kind)
    return _finished(body, rule, grid, body.numbers([cells[0] for cells in rule.regions.values()], zero))


def read_geradeweg(body: Body, height: int, width: int) -> FlatPuzzle:
    """A 0 marks a hole in the board. pzprjs offers no 0, and would check one as a blank circle."""
    grid = Grid.of(height, width)
    puzzle = _finished(body, Geradeweg(), grid, body.numbers(grid.cells, zero=BLOCKED))
    holes = "each 0 is read as a cell that the loop avoids; puzz.link's own check takes it for a blank circle"
    return replace(puzzle, warnings=(holes,)) if puzzle.layer.blocked else puzzle


def read_masyu(body: Body, height: int, width: int) -> FlatPuzzle:
    """Three cells to a base-27 digit."""
    grid, pearls = Grid.of(height, width), {}
    for first in range(0, len(grid.cells), 3):
        digit = int(body.take(_DIGITS[:27], "a digit for pearls (0-q)", grid.cells[first]) or "0", 27)
        for cell, value in zip(
            grid.cells[first : first + 3], (digit // 9, digit // 3 % 3, digit % 3), strict=False
        ):
            pearls[cell] = (EMPTY, WHITE, BLACK)[value]
    return _finished(body, Masyu(), grid, pearls)


def read_simple_loop(body: Body, height: int, width: int) -> FlatPuzzle:
    grid = Grid.of(height, width)
    blocked = dict.fromkeys(body.flagged(grid.cells, "a digit for dark cells (0-v)"), BLOCKED)
    puzzle = _finished(body, Plain(), grid, blocked)
    return replace(puzzle, layer=replace(puzzle.layer, visit_all=True), title="Simple Loop")


def read_yajilin(body: Body, height: int, width: int) -> FlatPuzzle:
    """A clue with no arrow or no number only keeps the loop out of its cell."""
    grid, clues, index = Grid.of(height, width), {}, 0
    while index < len(grid.cells) and (
        first := body.take(_DIGITS + "+-", "a clue or a gap", grid.cells[index])
    ):
        if first.isalpha():
            index += int(first, 36) - 9
            continue
        way = (
            "0"
            if first == "+"
            else body.take("01234", "an arrow (0-4)")
            if first == "-"
            else str(int(first) % 5)
        )
        length = {"+": 0, "-": 3}.get(first, 1 if first < "5" else 2)
        digits = "".join(body.take(_DIGITS[:16] + ".", "a number", grid.cells[index]) for _ in range(length))
        if len(digits) < length or not way:
            body.refuse("the address stops in the middle of a clue", grid.cells[index])
        is_mute = way == "0" or "." in digits
        clues[grid.cells[index]] = BLOCKED if is_mute else f"{int(digits, 16)}{' ^v<>'[int(way)]}"
        index += 1
    return _finished(body, Yajilin(), grid, clues)


def _finished(
    body: Body, rule: Rule, grid: Grid, marks: Mapping[Place, str], ends: tuple[End, End] | None = None
) -> FlatPuzzle:
    body.finish()
    hidden = tuple(cell for cell, mark in marks.items() if mark == _HIDDEN and not rule.read_clue(mark))
    for cell, mark in marks.items():
        if mark not in (EMPTY, BLOCKED, _HIDDEN) and not rule.read_clue(mark):
            body.refuse(f"the clue {mark} is too large", cell)
    clues = {cell: mark for cell, mark in marks.items() if cell not in hidden}
    return FlatPuzzle(layer=Layer(GRID, rule, grid, _rows(grid, clues)), ends=ends, hidden=hidden)


def _start_and_goal(body: Body, grid: Grid) -> tuple[End, End]:
    start, goal = (_named_cell(body, grid, name) for name in ("start", "goal"))
    if start == goal and len(grid.cells) > 1:
        body.refuse("the start and the goal are the same cell", start.cell)
    return start, goal


def _regions(body: Body, grid: Grid, kind: type[RegionRule]) -> RegionRule:
    walls = {wall for borders in _borders(grid) for wall in body.flagged(borders, "a digit for walls (0-v)")}
    regions = areas(grid.cells, lambda a: (b for b in grid.neighbours[a] if link(a, b) not in walls))
    labels = {cell: place_name(region[0]) for region in regions for cell in region}
    return kind(_rows(grid, labels), frozenset((a, b) for a, b in walls if labels[a] == labels[b]))


def read_icebarn(body: Body, height: int, width: int) -> FlatPuzzle:
    grid = Grid.of(height, width)
    marks = {(cell, ICE) for cell in body.flagged(grid.cells, "a digit for ice (0-v)")}
    borders = [border for each in _borders(grid) for border in each]
    for order in (-1, 1):  # up or left, then down or right
        arrows = (border[::order] for border in body.spaced(borders, "a gap between arrows (0-z)"))
        marks |= {(tail, grid.heading(tail, head)) for tail, head in arrows}
    names = ("IN", "OUT")
    start, goal = (_on_rim(body, grid, *field) for field in zip(names, body.finish(names), strict=True))
    if start == goal:
        body.refuse("IN and OUT are the same place", start.cell)
    clues = {cell: "".join(m for m in (ICE, *HEADINGS) if (cell, m) in marks) for cell, _ in marks}
    return FlatPuzzle(layer=Layer(GRID, Icebarn(), grid, _rows(grid, clues)), ends=(start, goal))


def _rows(grid: Grid, marks: Mapping[Place, str]) -> Rows:
    return tuple(tuple(marks.get((r, c), EMPTY) for c in range(grid.width)) for r in range(grid.height))


def _borders(grid: Grid) -> tuple[list[Link], list[Link]]:
    """The vertical borders between cells, and the horizontal ones."""
    return [(a, b) for a, b in grid.links if a[0] == b[0]], [(a, b) for a, b in grid.links if a[0] != b[0]]


def _named_cell(body: Body, grid: Grid, name: str) -> End:
    column, row = (body.hex(f"the {name}'s {part} in hexadecimal") for part in ("column", "row"))
    if not (1 <= column <= grid.width and 1 <= row <= grid.height):
        body.refuse(f"the {name}, in row {row} and column {column}, is outside the grid")
    return End((row - 1, column - 1))


def _on_rim(body: Body, grid: Grid, name: str, number: str) -> End:
    rim = [
        *(End((r, c), side) for r, side in ((0, UP), (grid.height - 1, DOWN)) for c in range(grid.width)),
        *(End((r, c), side) for c, side in ((0, LEFT), (grid.width - 1, RIGHT)) for r in range(grid.height)),
    ]
    ends = {str(index): end for index, end in enumerate(rim)}
    if number not in ends:
        body.refuse(f"{name} must be a place on the rim, from 0 to {len(rim) - 1}, not {quoted(number)}")
    return ends[number]
