"""The rows of a table as a spreadsheet saves it."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem
from towerweave.files.text import read_text

_DELIMITERS = "\t;,|"
_PREAMBLE = re.compile(r'(?:"?sep=([\t;,|])"?\n|# .*\n)+', re.IGNORECASE)  # Excel's first line, and comments
_SNIFFED = 50_000  # characters


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Spreadsheet:
    """The rows and columns that are not blank. It gathers problems, as `Table` does."""

    def __init__(
        self, path: Path, encoding: str | None = None, on_guess: Callable[[str], None] | None = None
    ) -> None:
        self.file = str(path)
        self.notes: list[str] = []  # on what was left unread
        self._problems: list[Problem] = []
        text = read_text(path, limits.PUZZLE_BYTES, encoding, on_guess)
        preamble = _PREAMBLE.match(text)
        if preamble:
            text = "\n" * preamble[0].count("\n") + text[preamble.end() :]
        delimiter = (preamble and preamble[1]) or max(_DELIMITERS, key=lambda each: _evenness(text, each))
        rows = list(islice(self._rows(text, delimiter), limits.CELLS + 1))
        if len(rows) > limits.CELLS:
            raise InputError(Problem(f"the list is over the limit of {limits.CELLS:,} rows", self.file))
        used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
        if len(used) > limits.STRIPS:
            raise InputError(Problem(f"the list is over the limit of {limits.STRIPS} columns", self.file))
        self.rows = [Row(row.line, tuple(map(row.cell, used))) for row in rows]

    def complain(self, cause: str, row: Row | None = None) -> None:
        self._problems.append(Problem(cause, self.file, row.line if row else None))
        if len(self._problems) >= limits.PROBLEMS:
            stop = Problem(f"reading stopped after {limits.PROBLEMS} problems", self.file)
            raise InputError(*self._problems, stop)

    def note(self, text: str, row: Row) -> None:
        if len(self.notes) < limits.PROBLEMS:
            self.notes.append(str(Problem(text, self.file, row.line)))

    def finish(self) -> None:
        if self._problems:
            raise InputError(*self._problems)

    def _rows(self, text: str, delimiter: str) -> Iterator[Row]:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        line = 1
        try:
            for fields in reader:
                cells = tuple(" ".join(field.replace("\u200b", "").split()) for field in fields)
                if any(cells):
                    yield Row(line, cells)
                line = reader.line_num + 1
        except csv.Error as error:
            cause = f'this is not valid CSV: {error}; a cell that starts with " must end with one'
            raise InputError(Problem(cause, self.file, line)) from None


def _evenness(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    rows = csv.reader(io.StringIO(text[:_SNIFFED]), delimiter=delimiter, skipinitialspace=True)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
