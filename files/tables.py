"""Typed reading of a TOML or JSON document that gathers every problem before it raises.

A getter that meets a bad value records the problem and returns a harmless stand-in, so that reading
goes on. `Table.finish` then adds the keys that nobody asked for, and raises all problems at once.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import Any, TypeVar

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.grids import Rows, split_rows
from towerweave.files.prose import counted
from towerweave.files.syntax import Route, parse_json, parse_toml, value_lines
from towerweave.files.text import IMPORT_ADVICE, is_address, one_line, spelling
from towerweave.geometry.places import Place, place_name

T = TypeVar("T")

_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class _Source:
    def __init__(self, file: str, text: str = "", is_json: bool = False) -> None:
        self.file, self.text, self.is_json = file, text, is_json
        self.problems: list[Problem] = []
        self.warnings: list[str] = []
        self.tables: list[Table] = []
        self.cells = 0  # in the grids read so far

    @cached_property
    def lines(self) -> dict[Route, int]:
        # Walking the syntax tree is slow, so a huge answer file does without line numbers.
        return value_lines(self.text, self.is_json) if len(self.text) <= limits.PUZZLE_BYTES else {}

    def line_of(self, route: Route) -> int | None:
        known = (route[:length] for length in range(len(route), 0, -1) if route[:length] in self.lines)
        return self.lines.get(next(known, ()))

    def error(self) -> InputError:
        return InputError(*sorted(dict.fromkeys(self.problems), key=lambda problem: problem.line or 0))


class Table:
    """One table of a document. Keys match in either letter case; a key with no default is required."""

    def __init__(self, data: Mapping[str, Any], document: _Source, route: Route, part: str) -> None:
        self.part = part  # how messages name this table; a reader may improve it once it knows a name
        self.ok = True  # until a problem is recorded here
        self._document, self._route = document, route
        self._asked: dict[str, str] = {}
        self._row_lines: dict[str, list[int]] = {}
        self._entries: dict[str, tuple[str, Any]] = {}
        document.tables.append(self)
        for key, value in data.items():
            if self._entries.setdefault(str(key).casefold(), (str(key), value))[0] != str(key):
                self.complain(f"the key {quoted(key)} is given twice")

    @staticmethod
    def from_toml(text: str, file: str) -> Table:
        return Table(parse_toml(text, file), _Source(file, text), (), "")

    @staticmethod
    def from_json(text: str, file: str) -> Table:
        return Table._root(parse_json(text, file), _Source(file, text, is_json=True))

    @staticmethod
    def from_data(data: object, file: str) -> Table:
        return Table._root(data, _Source(file))

    @staticmethod
    def _root(data: object, document: _Source) -> Table:
        if not isinstance(data, Mapping):
            raise InputError(Problem("expected one object in { }", document.file))
        return Table(data, document, (), "")

    @property
    def file(self) -> str:
        return self._document.file

    @property
    def warnings(self) -> tuple[str, ...]:
        """Those of the whole document so far."""
        return tuple(self._document.warnings)

    def keys(self) -> list[str]:
        """The keys as typed, for tables whose keys are the user's own."""
        return [key for key, _ in self._entries.values()]

    def has(self, key: str) -> bool:
        return self.raw(key) is not None

    def raw(self, key: str) -> Any:
        """The value as parsed, or None. It counts as read."""
        self._asked[key.casefold()] = key
        return self._entries.get(key.casefold(), (key, None))[1]

    def text(self, key: str, default: str | None = None, longest: int = limits.TEXT_LENGTH) -> str:
        value = self._typed(key, str, default) or ""
        if len(value) > longest:
            self.complain(f"{key} is over the limit of {longest:,} characters", key)
        return value[:longest]

    def name(self, key: str, default: str | None = None) -> str:
        """One short line of text that is not blank."""
        value = one_line(self.text(key, default, limits.NAME_LENGTH))
        if not value and isinstance(self.raw(key), str):
            self.complain(f"{key} is blank", key)
        return value

    def flag(self, key: str, default: bool | None = None) -> bool:
        return bool(self._typed(key, bool, default))

    def integer(self, key: str, default: int | None = None, low: int = 0, high: int = 10**9) -> int:
        value = self._typed(key, int, default)
        if value is not None and not low <= value <= high:
            shown = value if abs(value) < 10**18 else "so large"
            self.complain(f"{key} must be from {low} to {high}, not {shown}", key)
            return low
        return low if value is None else value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str | None:
        """One of `choices`, however it is spaced or capitalised; None after a problem."""
        value = self._typed(key, str, default)
        if value is None:
            return None
        match = next((choice for choice in choices if spelling(choice) == spelling(value)), None)
        if match is None:
            self.complain(f"unknown {key} {quoted(value)}{did_you_mean(value, choices)}", key)
        return match

    def items(self, key: str, kind: type[T], required: bool = True, most: int = limits.CELLS) -> list[T]:
        """A list whose items are all of one type; empty after a problem."""
        values = self._typed(key, list, None if required else []) or []
        if len(values) > most:
            self.complain(f"{key} has {len(values):,} entries, over the limit of {most:,}", key)
            return []
        wrong = [index for index, value in enumerate(values) if not _is(value, kind)]
        for index in wrong:
            self.complain(f"entry {index + 1} of {key} must be {_TYPE_NAMES[kind]}", key, index)
        return [] if wrong else list(values)

    def table(self, key: str, required: bool = True) -> Table | None:
        data = self._typed(key, dict, None) if required or self.has(key) else None
        return None if data is None else Table(data, self._document, (*self._route, key.casefold()), key)

    def tables(self, key: str, required: bool = True, most: int = limits.CELLS) -> list[Table]:
        route, prefix = (*self._route, key.casefold()), f"{self.part} {key}".strip()
        return [
            Table(data, self._document, (*route, index), f"{prefix} {index + 1}")
            for index, data in enumerate(self.items(key, dict, required, most))
        ]

    def grid(self, key: str, rectangular: bool = True, packed: bool = True) -> Rows:
        """Rows of cells in the letter case that was typed; empty after a problem."""
        text = self._typed(key, str, None)
        if text is None:
            return ()
        if is_address(text):
            self.complain(f"{key} is an address, and no grid; {IMPORT_ADVICE}", key)
            return ()
        typed = []
        cells = 0
        for row in split_rows(text, packed):
            typed.append(row)
            if (cells := cells + len(row.cells)) > limits.CELLS:
                self.complain(f"{key} is over the limit of {limits.CELLS:,} cells", key)
                return ()
        self._document.cells += cells
        if self._document.cells > limits.FILE_CELLS:
            raise InputError(
                Problem(f"its grids are over the limit of {limits.FILE_CELLS:,} cells in all", self.file)
            )
        self._row_lines[key] = [row.line for row in typed]
        before = len(self._document.problems)
        if not typed:
            self.complain(f"{key} has no cells", key)
        lengths = [len(row.cells) for row in typed]
        usual = max(dict.fromkeys(lengths), key=lengths.count, default=0)
        for r, row in enumerate(typed):
            if row.has_blank_field:
                self.complain(f"row {r + 1} of {key} leaves a cell blank; write . for it", key, row=r)
            elif rectangular and len(row.cells) != usual:
                cause = f"row {r + 1} of {key} has {counted(len(row.cells), 'cell')}, the others {usual}"
                self.complain(cause, key, row=r)
        return tuple(row.cells for row in typed) if len(self._document.problems) == before else ()

    def same_size(self, key: str, rows: Rows, lengths: tuple[int, ...]) -> bool:
        """Whether a grid of labels has the row lengths of the main grid; records a problem if not."""
        if len(rows) != len(lengths):
            self.complain(f"{key} has {counted(len(rows), 'row')}, and the grid has {len(lengths)}", key)
            return False
        for r, (row, length) in enumerate(zip(rows, lengths, strict=True)):
            if len(row) != length:
                cause = f"row {r + 1} of {key} has {counted(len(row), 'cell')}, and the grid's has {length}"
                self.complain(cause, key, row=r)
                return False
        return True

    def complain(
        self, cause: str, key: str = "", index: int | None = None, cell: Place | None = None, row: int = -1
    ) -> None:
        """Records a problem at a key, at an item of its list, or at a cell or row of its grid."""
        self.ok = False
        problems = self._document.problems
        problems.append(self._problem(cause, key, index, cell, row))
        if len(problems) >= limits.PROBLEMS:
            stop = Problem(f"reading stopped after {limits.PROBLEMS} problems", self.file)
            raise InputError(*self._document.error().problems, stop)

    def warn(self, cause: str, key: str = "", cell: Place | None = None) -> None:
        if len(self._document.warnings) < limits.PROBLEMS:
            self._document.warnings.append(str(self._problem(cause, key, None, cell, -1)))

    def skip_rest(self) -> None:
        """Accepts the unread keys, where an earlier problem hides what they should be."""
        for key in self.keys():
            self.raw(key)

    def finish(self) -> None:
        """Raises all the problems of the whole document, its unknown keys among them."""
        for table in self._document.tables:
            for folded, (key, _) in table._entries.items():
                if folded not in table._asked:
                    cause = f"unknown key {quoted(key)}{did_you_mean(key, table._asked.values())}"
                    table.complain(cause, key)
        if self._document.problems:
            raise self._document.error()

    def read(self, reader: Callable[[Table], T | None]) -> T:
        """What `reader` makes of this document. It may return None once it has recorded a problem."""
        value = reader(self)
        self.finish()
        assert value is not None
        return value

    def _typed(self, key: str, kind: type[T], default: T | None) -> T | None:
        value = self.raw(key)
        if value is None:
            if default is None:
                self.complain(f"the key {quoted(key)} is missing")
            return default
        if kind is int and isinstance(value, float) and value.is_integer():
            value = int(value)  # as spreadsheets and some JSON writers save it
        if _is(value, kind):
            return value  # type: ignore[no-any-return]
        advice = ", without quotes" if kind in (int, bool) and isinstance(value, str) else ""
        self.complain(f"{key} must be {_TYPE_NAMES[kind]}{advice}", key)
        return None

    def _problem(self, cause: str, key: str, index: int | None, cell: Place | None, row: int) -> Problem:
        route = (*self._route, key.casefold(), *(() if index is None else (index,)))
        line = self._document.line_of(route)
        row_lines, row = self._row_lines.get(key, []), cell[0] if cell else row
        if line and 0 <= row < len(row_lines):
            line += row_lines[row]
        return Problem(cause, self.file, line, self.part, place_name(cell) if cell else "")


def _is(value: object, kind: type) -> bool:
    if kind is list:
        return isinstance(value, list | tuple)
    if kind is dict:
        return isinstance(value, Mapping)
    return isinstance(value, kind) and not (kind is int and isinstance(value, bool))
