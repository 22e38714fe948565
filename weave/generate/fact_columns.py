"""Tells the columns of a fact list apart. One that leaves doubt is refused, unless --columns names it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NoReturn

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.prose import listed, shell_word
from towerweave.weave.generate.cells import (
    FALSE,
    LIE,
    NO,
    TRUE,
    TRUTH,
    YES,
    are_row_numbers,
    heading_key,
    truth_word,
    words_in,
    year_in,
)
from towerweave.weave.generate.spreadsheet import TITLE_ROWS, Row, Spreadsheet

KEYS = ("year", "text", "true", "false")  # of --columns

_OF_THE_FACT = dict.fromkeys(TRUE | TRUTH, True) | dict.fromkeys(FALSE | LIE, False)
_ANSWERS = dict.fromkeys(YES | TRUE, True) | dict.fromkeys(NO | FALSE, False)
_TRUTH_WORDS = {*_OF_THE_FACT, *_ANSWERS}
_REMARKS = {"note", "notes", "comment", "comments", "source", "notiz", "notizen", "kommentar", "quelle"}


class FactColumns:
    """The rows of facts in a sheet, and which column holds what."""

    def __init__(
        self,
        sheet: Spreadsheet,
        named: Mapping[str, str],
        headings: Row | None = None,
        taken: Sequence[int] = (),
    ) -> None:
        """`named` is what --columns says. The caller reads the columns that are `taken`."""
        self._sheet, self._named, self._taken = sheet, named, taken
        names = [name for key, name in named.items() if (key, name) != ("true", "all")]
        headings = headings or sheet.headings_with(names)
        self.headings = headings or heading_row(sheet) or _unknown_headings(sheet)
        if self.headings:
            self.rows = sheet.rows_below(self.headings)
        else:
            self.rows = sheet.rows_from(next(filter(is_dated, sheet.rows), sheet.rows[0]))
        self._found = {key: sheet.column(name, self.headings) for key, name in named.items() if name in names}
        if len(set(self._found.values())) < len(self._found):
            raise InputError("--columns names one column twice")

    def year(self) -> int:
        """Without a known heading, only dates will do; or plain years, in a list that has no headings."""
        dated = [column for column in self._free() if self._holds_years(column)]
        sure = [column for column in dated if not (self.headings and self._has_bare_numbers(column))]
        return self._take("year", self.headed("year") or sure, dated, "which column holds the years")

    def text(self) -> int:
        worded = [column for column in self._free() if self._holds_text(column)]
        return self._take(
            "text", self.headed("text") or worded, worded, "which column holds the facts' texts"
        )

    def truths(self) -> tuple[int, dict[str, bool]] | None:
        """The column, and what its words mean. None if there is none, and so every fact is true."""
        if self._named.get("true") == "all":
            return None
        for key in ("true", "false"):
            if key in self._found:
                return self._found[key], self._meanings(self._found[key], key, is_named=True)
        headed = self.headed("true", "false", "either")
        suspects = headed or [column for column in self._free() if self._may_hold_truths(column)]
        if not suspects:
            return None
        column = suspects[0]
        meanings = self._meanings(column, heading_key(self._heading(column)), is_named=False)
        known = [word in meanings for word in self._words(column) if word]
        if len(suspects) > 1 or 2 * sum(known) <= len(known):
            name, others = self._name(column), listed(map(self.label, suspects), joiner="or")
            self._refuse(
                f"whether {others} says which facts are true",
                f"{self._flag(true=name)} if it marks the true facts, {self._flag(false=name)} if it marks "
                f"the false ones, or {self._flag(true='all')} if every fact is true",
            )
        self._found["true"] = column
        return column, meanings

    def headed(self, *keys: str) -> list[int]:
        return [column for column in self._free() if heading_key(self._heading(column)) in keys]

    def label(self, column: int) -> str:
        return (
            f"the column {quoted(self._heading(column))}" if self._heading(column) else f"column {column + 1}"
        )

    def report_unused(self) -> None:
        for column in self._free():
            if self.headings and not self._heading(column) and column == self._found["text"] + 1:
                for row in (each for each in self.rows if each.cells[column]):
                    cause = f"{quoted(row.cells[column])} has no heading; quote text with commas"
                    self._sheet.complain(cause, row)
            else:
                self._sheet.note(f"{self.label(column)} is not used", self.headings or self.rows[0])

    def _meanings(self, column: int, key: str | None, is_named: bool) -> dict[str, bool]:
        """`key` is what the heading asks. Under "Lie?", TRUE could be a ticked box or a true fact."""
        words = set(self._words(column))
        speaks_of_fact = words & LIE or (words & TRUTH and key)
        meanings: dict[str, bool] = {}
        if key in ("true", "false"):
            answers = _ANSWERS if is_named else {word: _ANSWERS[word] for word in YES | NO}
            meanings = {word: answer == (key == "true") for word, answer in answers.items()}
        if speaks_of_fact or key in ("true", "either") or (not self.headings and not is_named):
            meanings |= _OF_THE_FACT
        if is_named and len(marks := words - {""}) == 1:  # some rows are ticked, and the rest are blank
            (mark,) = marks
            if mark in meanings or mark == "x":
                meanings[""] = not meanings.setdefault(mark, key == "true")
        return meanings

    def _take(self, key: str, sure: list[int], likely: list[int], question: str) -> int:
        if key not in self._found:
            if len(sure) != 1:
                guess = next(map(self._name, sure or likely), "HEADING")
                self._refuse(question, f"its heading or number, as in {self._flag(**{key: guess})}")
            self._found[key] = sure[0]
        return self._found[key]

    def _refuse(self, question: str, advice: str) -> NoReturn:
        row = self.headings or self.rows[0]
        cells = listed(map(quoted, row.filled), limits.STRIPS)
        there = f"The headings are {cells}" if self.headings else f"There are no headings above {cells}"
        raise InputError(
            Problem(f"cannot tell {question}. {there}. Pass {advice}", self._sheet.file, row.line)
        )

    def _flag(self, **more: str) -> str:
        entries = (f"{key}={name}" for key, name in {**self._named, **more}.items())
        return f"--columns {shell_word(','.join(entries))}"

    def _heading(self, column: int) -> str:
        return self.headings.cells[column] if self.headings else ""

    def _name(self, column: int) -> str:
        is_unique = self.headings and self.headings.columns_named(self._heading(column)) == [column]
        return self._heading(column) if is_unique and self._heading(column) != "all" else str(column + 1)

    def _free(self) -> list[int]:
        taken = {*self._taken, *self._found.values()}
        return [column for column in range(self._sheet.width) if column not in taken and self._cells(column)]

    def _cells(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows if row.cells[column]]

    def _words(self, column: int) -> list[str]:
        return [truth_word(row.cells[column]) for row in self.rows]

    def _has_bare_numbers(self, column: int) -> bool:
        return any(year.is_bare for cell in self._cells(column) if (year := year_in(cell)))

    def _holds_years(self, column: int) -> bool:
        years = [year for cell in self._cells(column) if (year := year_in(cell))]
        is_count = are_row_numbers(self._cells(column)) or all(year.may_lack_century for year in years)
        return 2 * len(years) >= len(self.rows) and not is_count

    def _holds_text(self, column: int) -> bool:
        words = [truth_word(cell) for cell in self._cells(column) if not year_in(cell)]
        texts = [word for word in words if word not in _TRUTH_WORDS and not word.isdecimal()]
        return 2 * len(texts) > len(self.rows) and heading_key(self._heading(column)) is None

    def _may_hold_truths(self, column: int) -> bool:
        """In a language that is not known here, truths still show as a few values that repeat."""
        cells = self._cells(column)
        is_spill = self.headings and not self._heading(column) and any(" " in cell for cell in cells)
        if are_row_numbers(cells) or self._holds_years(column) or is_spill:
            return False
        if any(LIE.union(FALSE - {"f"}).intersection(words_in(cell)) for cell in cells):
            return True
        is_remark = truth_word(self._heading(column)) in _REMARKS
        words = set(map(truth_word, cells))
        return bool(words & (_TRUTH_WORDS - {"0", "1"})) or (len(words) <= 3 and not is_remark)


def is_dated(row: Row) -> bool:
    return len(row.filled) > 1 and any(map(year_in, row.filled))


def heading_row(sheet: Spreadsheet) -> Row | None:
    """The row near the top that has most of the known headings."""

    def keys(row: Row) -> set[str]:
        return {key for cell in row.filled if (key := heading_key(cell))}

    rows = [row for row in sheet.rows[:TITLE_ROWS] if len(row.filled) > 1 and not is_dated(row)]
    headings = [row for row in rows if keys(row) & {"year", "text"}]
    return max(headings, key=lambda row: len(keys(row)), default=None)


def _unknown_headings(sheet: Spreadsheet) -> Row | None:
    """The first row that fills every column, unless it has a digit as a fact would."""
    width = max(len(row.filled) for row in sheet.rows)
    full = [row for row in sheet.rows[:TITLE_ROWS] if len(row.filled) == width]
    if width < 2 or not full or any(character.isdigit() for character in "".join(full[0].cells)):
        return None
    sheet.note("this line is taken for the headings", full[0])
    return full[0]
