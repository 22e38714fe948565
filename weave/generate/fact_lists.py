"""The lists that a weave is generated from: dated facts, and pairs of people."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from towerweave import assets
from towerweave.files import limits
from towerweave.files.errors import did_you_mean, quoted
from towerweave.files.text import spelling
from towerweave.weave.generate.spreadsheet import Row, Spreadsheet
from towerweave.weave.model import digit_sum, letter_of

BUNDLED_FACTS = Path(assets.__file__).with_name("facts.csv")
BUNDLED_PEOPLE = Path(assets.__file__).with_name("facts-people.csv")

_HEADINGS = {
    "year": ("year", "years", "date", "when"),
    "text": ("text", "fact", "facts", "event", "headline", "description", "statement"),
    "truth": ("truth", "true", "true?", "istrue", "true/false", "trueorfalse", "t/f", "correct", "real"),
}
# A spreadsheet saves TRUE and FALSE in its own language.
_TRUE = ("true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro")
_FALSE = ("false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar")
_TRUTHS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)
_YEAR = re.compile(
    r"(?:AD ?)?(?P<minus>[-−])?"
    r"(?P<digits>[0-9]{1,5}|[1-9][,. '’][0-9]{3})(?:[.,]0{1,2})?"  # as in 1,969 and 1969.00
    r" ?(?:AD|CE|(?P<bc>BCE?))?",
    re.IGNORECASE,
)
_PEOPLE_HEADING = re.compile(r"(person|people|name|first|second|left|right|partner|whom?|met){1,2}[12abxy]?")


@dataclass(frozen=True)
class Event:
    """A fact that has no tile yet."""

    year: int
    text: str
    truth: bool


def read_facts(sheet: Spreadsheet) -> list[Event]:
    """Columns are found by their headings, or else by what they hold. With no truths, all are true."""
    columns, rows = _headed(sheet) or _bare(sheet)
    events: dict[str, tuple[Event, Row]] = {}
    for row in rows:
        if (event := _event(sheet, row, columns)) is None:
            continue
        earlier, first_row = events.setdefault(f"{event.year} {event.text.casefold()}", (event, row))
        if earlier.truth != event.truth:
            sheet.complain(f"line {first_row.line} has this fact too, with the opposite truth", row)
        elif first_row is not row:
            sheet.note(f"left out, as it repeats line {first_row.line}", row)
    if not rows:
        sheet.complain('there are no facts here; write rows such as "1969,Armstrong walks on the Moon,true"')
    sheet.finish()
    return [event for event, _ in events.values()]


def _headed(sheet: Spreadsheet) -> tuple[dict[str, int], list[Row]] | None:
    for index, row in enumerate(sheet.rows):
        keys = [_heading(cell) for cell in row.cells]
        if "year" in keys and sum(map(bool, row.cells)) > 1:
            _skip_titles(sheet, sheet.rows[:index])
            _check_headings(sheet, row, keys)
            body = [each for each in sheet.rows[index + 1 :] if each.cells != row.cells]
            return {key: column for column, key in enumerate(keys) if key}, body
        if any(_year(cell) is not None for cell in row.cells) and sum(map(bool, row.cells)) > 1:
            break
    return None


def _heading(cell: str) -> str | None:
    return next((key for key, words in _HEADINGS.items() if spelling(cell) in words), None)


def _skip_titles(sheet: Spreadsheet, rows: Sequence[Row]) -> None:
    for row in rows:
        sheet.note(f"{quoted(' '.join(filter(None, row.cells)))} is taken for a title, and left out", row)


def _check_headings(sheet: Spreadsheet, row: Row, keys: Sequence[str | None]) -> None:
    for heading in _HEADINGS:
        if keys.count(heading) > 1:
            sheet.complain(f"{keys.count(heading)} columns are headed as the {heading}; keep one", row)
    for column, (cell, key) in enumerate(zip(row.cells, keys, strict=True)):
        if key is not None:
            continue
        below = [each for each in sheet.rows if each.line > row.line and each.cells[column]]
        if not cell and column > 0:
            for each in below:
                sheet.complain(f"{quoted(each.cells[column])} has no heading; quote text with commas", each)
        elif "text" not in keys or ("truth" not in keys and _are_truths(below, column)):
            sheet.complain(f"unknown heading {quoted(cell)}{did_you_mean(cell, _HEADINGS)}", row)
        else:
            sheet.note(f"the column {quoted(cell)} is not used", row)
    if "text" not in keys:
        sheet.complain('no column is headed "text"', row)
    sheet.finish()


def _are_truths(rows: Sequence[Row], column: int) -> bool:
    return 2 * sum(row.cells[column].casefold() in _TRUTHS for row in rows) > len(rows)


def _bare(sheet: Spreadsheet) -> tuple[dict[str, int], list[Row]]:
    """With no headings: one column of years, one of texts, and perhaps one of truths."""
    rows = sheet.rows
    start = next((i for i, row in enumerate(rows) if any(_year(c) is not None for c in row.cells)), 0)
    _skip_titles(sheet, rows[:start])
    rows = rows[start:]
    columns: dict[str, int] = {}
    for column in range(len(rows[0].cells) if rows else 0):
        years = sum(_year(row.cells[column]) is not None for row in rows)
        key = "truth" if _are_truths(rows, column) else "year" if 2 * years >= len(rows) else "text"
        if columns.setdefault(key, column) != column:
            columns.clear()
            break
    if rows and not {"year", "text"} <= set(columns):
        sheet.complain('cannot tell the columns apart; head them "year", "text" and "truth"', rows[0])
        sheet.finish()
    return columns, rows


def _event(sheet: Spreadsheet, row: Row, columns: Mapping[str, int]) -> Event | None:
    typed_year, text, typed_truth = (row.cell(columns.get(key)) for key in ("year", "text", "truth"))
    year = _year(typed_year)
    truth = _TRUTHS.get(typed_truth.casefold()) if "truth" in columns else True
    if year is None:
        sheet.complain(f'{quoted(typed_year)} is not a year; write it as "1969" or "44 BC"', row)
    if truth is None:
        sheet.complain(f"the truth is {quoted(typed_truth)}; write true or false", row)
    if not 0 < len(text) <= limits.TEXT_LENGTH:
        sheet.complain(f"the text needs 1 to {limits.TEXT_LENGTH:,} characters", row)
    if year is None or truth is None:
        return None
    if letter_of(year) is None:
        sheet.note(f"left out, as the digits of {year} add up to {digit_sum(year)}, which is no letter", row)
        return None
    return Event(year, text, truth)


def _year(cell: str) -> int | None:
    found = _YEAR.fullmatch(cell)
    if not found:
        return None
    return int(re.sub(r"\D", "", found["digits"])) * (-1 if found["minus"] or found["bc"] else 1)


def read_people(sheet: Spreadsheet) -> list[tuple[str, str]]:
    """One pair a row, with or without headings."""
    pairs = []
    seen: dict[str, int] = {}
    for row in _people_rows(sheet):
        names = [cell for cell in row.cells if cell]
        if len(names) != 2:
            sheet.complain(f"a row names two people, one in a cell, not {len(names)}", row)
            continue
        for name in names:
            if len(name) > limits.NAME_LENGTH:
                sheet.complain(f"{quoted(name)} is over the limit of {limits.NAME_LENGTH} characters", row)
            elif name.casefold() in seen:
                sheet.complain(f"{quoted(name)} is on line {seen[name.casefold()]} too; each meets one", row)
            seen[name.casefold()] = row.line
        pairs.append((names[0], names[1]))
    sheet.finish()
    return pairs


def _people_rows(sheet: Spreadsheet) -> list[Row]:
    """The rows below any title and headings. Under headings, only the two columns of people count."""
    rows = sheet.rows
    start = next((index for index, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    for index, row in enumerate(rows[: start + 3]):
        named = [column for column, cell in enumerate(row.cells) if _PEOPLE_HEADING.fullmatch(spelling(cell))]
        if len(named) == 2:
            _skip_titles(sheet, rows[:index])
            unused = [column for column, cell in enumerate(row.cells) if cell and column not in named]
            for column in unused:
                sheet.note(f"the column {quoted(row.cells[column])} is not used", row)
            kept = [column for column in range(len(row.cells)) if column not in unused]
            return [Row(each.line, tuple(map(each.cell, kept))) for each in rows[index + 1 :]]
    _skip_titles(sheet, rows[:start])
    return rows[start:]
