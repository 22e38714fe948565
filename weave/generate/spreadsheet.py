"""The rows of a table: from CSV text, or from a sheet of a workbook."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.prose import listed
from towerweave.files.text import decode, read_bytes, spelling

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_PREAMBLE = re.compile(r'(?:"?sep=([\t;,|])"?\n|# .*\n)+', re.IGNORECASE)  # Excel's first line, and comments
_SAMPLE = 20_000  # characters
TITLE_ROWS = 20  # the most that may stand above the headings


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def columns_named(self, name: str) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell and spelling(cell) == spelling(name)]


class Spreadsheet:
    """The rows that are not blank, all of one length. It gathers problems, as `Table` does."""

    def __init__(self, file: str, lines: Iterable[tuple[int, Sequence[str]]], name: str = "") -> None:
        self.file = file
        self.name = name  # of the sheet, in a workbook
        self.notes: list[str] = []  # on what was left unread
        self._problems: list[Problem] = []
        tidy = ((line, [" ".join(cell.replace("\u200b", "").split()) for cell in row]) for line, row in lines)
        rows = list(islice(((line, cells) for line, cells in tidy if any(cells)), limits.CELLS + 1))
        if len(rows) > limits.CELLS:
            raise InputError(Problem(f"the list is over the limit of {limits.CELLS:,} rows", file))
        self.width = max((at + 1 for _, cells in rows for at, cell in enumerate(cells) if cell), default=0)
        if self.width > limits.STRIPS:
            raise InputError(Problem(f"the list is over the limit of {limits.STRIPS} columns", file))
        self.rows = [Row(line, tuple((cells + [""] * self.width)[: self.width])) for line, cells in rows]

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

    def rows_from(self, first: Row) -> list[Row]:
        """This row and those below it. The ones above are a title."""
        start = self.rows.index(first)
        for row in self.rows[:start]:
            self.note(f"{quoted(' '.join(row.filled))} is taken for a title, and left out", row)
        return self.rows[start:]

    def rows_below(self, headings: Row) -> list[Row]:
        """Headings that come again, as in two lists joined, are left out."""
        return [row for row in self.rows_from(headings) if row.cells != headings.cells]

    def headings_with(self, names: Iterable[str]) -> Row | None:
        """The first row that has one of the names. A number names a column by its place, and no heading."""
        words = [name for name in names if not name.isdecimal()]
        return next((row for row in self.rows[:TITLE_ROWS] if any(map(row.columns_named, words))), None)

    def column(self, name: str, headings: Row | None) -> int:
        """The column that --columns names, by its heading or by its number."""
        found = headings.columns_named(name) if headings else []
        if not found and name.isdecimal() and len(name) < 4 and 1 <= int(name) <= self.width:
            found = [int(name) - 1]
        if len(found) != 1:
            shown = headings or max(self.rows[:TITLE_ROWS], key=lambda row: len(row.filled))
            cause = f"{len(found) or 'no'} columns are headed {quoted(name)}"
            there = listed(map(quoted, shown.filled), limits.STRIPS)
            cause += f"; this line has {there}. Name one in --columns, or give its number"
            raise InputError(Problem(cause, self.file, shown.line))
        return found[0]


def from_text(text: str, file: str, delimiter: str | None = None) -> Spreadsheet:
    if preamble := _PREAMBLE.match(text):
        text = "\n" * preamble[0].count("\n") + text[preamble.end() :]
        delimiter = preamble[1] or delimiter
    return Spreadsheet(file, _csv_lines(text, file, delimiter or _delimiter(text)))


def from_file(
    path: Path,
    is_wanted: Callable[[Spreadsheet], bool],
    encoding: str | None = None,
    on_guess: Callable[[str], None] | None = None,
    data: bytes | None = None,
) -> Spreadsheet:
    """Of a workbook's visible sheets, the only one that `is_wanted`. Given its `data`, it reads no file."""
    data = read_bytes(path, limits.PUZZLE_BYTES) if data is None else data
    if path.suffix.lower() not in _WORKBOOKS:
        return from_text(decode(data, str(path), encoding, on_guess), str(path))
    sheets = [sheet for sheet in _workbook(data, str(path)) if sheet.rows]
    sheets = list(filter(is_wanted, sheets)) or sheets
    if len(sheets) > 1:
        names = listed(quoted(sheet.name) for sheet in sheets)
        raise InputError(Problem(f"the list could be on the sheets {names}; hide all but one", str(path)))
    return sheets[0] if sheets else Spreadsheet(str(path), ())


def _delimiter(text: str) -> str:
    import clevercsv

    # A comma with a space after it belongs to a sentence, or else there is no other delimiter.
    dialect = clevercsv.Detector().detect(text[:_SAMPLE].replace(", ", " "), list("\t;,|"))
    return str((dialect and dialect.delimiter) or ",")


def _csv_lines(text: str, file: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f'this is not valid CSV: {error}; a cell that starts with " must end with one'
        raise InputError(Problem(cause, file, line)) from None


def _workbook(data: bytes, file: str) -> Iterator[Spreadsheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(name)
            rows = sheet.iter_rows() if sheet.height else ()
            yield Spreadsheet(file, enumerate((list(map(_cell_text, row)) for row in rows), 1), name)
    except CalamineError as error:
        raise InputError(Problem(f"cannot read this workbook: {error}; save it as CSV", file)) from None


def _cell_text(value: object) -> str:
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return unicodedata.normalize("NFC", text[: 2 * limits.TEXT_LENGTH])
