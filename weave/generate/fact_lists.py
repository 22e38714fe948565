"""Reads a list of dated facts, from a file or from a paste."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from towerweave.files import limits
from towerweave.files.errors import quoted
from towerweave.weave.generate.cells import (
    FALSE,
    LIE,
    NO,
    TRUE,
    TRUTH,
    YES,
    are_row_numbers,
    truth_word,
    year_in,
)
from towerweave.weave.generate.fact_columns import FactColumns, heading_row, is_dated
from towerweave.weave.generate.spreadsheet import Row, Spreadsheet, from_text

_SPREADSHEET_DAY_0 = date(1899, 12, 30)
_PASTE = "the paste"


@dataclass(frozen=True)
class Event:
    """A fact that has no tile yet."""

    year: int
    text: str
    truth: bool
    mark: str = ""


def holds_facts(sheet: Spreadsheet) -> bool:
    """Tells the list from the other sheets of a workbook."""
    years = [[year for year in map(year_in, row.filled) if year] for row in sheet.rows if is_dated(row)]
    dated = sum(not all(year.may_lack_century for year in found) for found in years)
    return heading_row(sheet) is not None or 2 * dated > len(sheet.rows)


def read_facts(sheet: Spreadsheet, named: Mapping[str, str] | None = None) -> list[Event]:
    """`named` is what --columns says. With no column of truths, every fact is true."""
    columns = FactColumns(sheet, named or {}) if sheet.rows else None
    if not columns or not columns.rows:
        sheet.complain('there are no facts here; write rows such as "1969,Armstrong walks on the Moon,true"')
        sheet.finish()
    assert columns is not None
    year, text, truth = columns.year(), columns.text(), columns.truths()
    columns.report_unused()
    years = list(_years(sheet, columns.rows, year, columns.label(year)))
    truths = list(_truths(sheet, columns.rows, *truth, columns.label(truth[0]))) if truth else None
    for row in columns.rows:
        if not 0 < len(row.cells[text]) <= limits.TEXT_LENGTH:
            sheet.complain(f"the text needs 1 to {limits.TEXT_LENGTH:,} characters", row)
    sheet.finish()
    events: dict[tuple[int, str], tuple[Event, Row]] = {}
    for index, row in enumerate(columns.rows):
        event = Event(years[index], row.cells[text], truths[index] if truths else True)
        earlier, first_row = events.setdefault((event.year, event.text.casefold()), (event, row))
        if earlier.truth != event.truth:
            sheet.complain(f"line {first_row.line} has this fact too, with the opposite truth", row)
        elif first_row is not row:
            sheet.note(f"left out, as it repeats line {first_row.line}", row)
    sheet.finish()
    return [event for event, _ in events.values()]


def pasted_facts(text: str, fields: Sequence[str], start: int = 0) -> list[dict[str, object]]:
    """The values of each pasted row, by field: the year a number, the truth a flag, the rest text or None.

    Headings say which field each column is. Without them, the columns fill `fields` from `start` on.
    """
    sheet = from_text(text, _PASTE, "\t")
    if "\t" not in text and heading_row(separated := from_text(text, _PASTE)):
        sheet = separated
    rows, places = sheet.rows, dict(zip(fields[start:], range(sheet.width), strict=False))
    meanings = dict.fromkeys(YES | TRUE | TRUTH, True) | dict.fromkeys(NO | FALSE | LIE, False)
    if headings := heading_row(sheet) or (sheet.headings_with(set(fields) - {"truth"}) if rows[1:] else None):
        places = {field: found[0] for field in fields if (found := headings.columns_named(field))}
        others = [column for field, column in places.items() if field not in ("year", "text", "truth")]
        columns = FactColumns(sheet, {}, headings, others)
        places |= {
            key: find()
            for key, find in (("year", columns.year), ("text", columns.text))
            if columns.headed(key)
        }
        if columns.headed("true", "false", "either") and (truth := columns.truths()):
            places["truth"], meanings = truth
        rows = columns.rows
    for column in sorted(set(range(sheet.width)) - set(places.values())):
        cells = [row.cells[column] for row in rows]
        if any(cells) and not are_row_numbers(cells):
            name = quoted(headings.cells[column]) if headings else column + 1
            sheet.complain(f"column {name} has no place here; the columns are {', '.join(fields)}")
    values: dict[str, Sequence[object]] = {}
    for field, column in places.items():
        if field == "year":
            values[field] = list(_years(sheet, rows, column, "the years"))
        elif field == "truth":
            values[field] = list(_truths(sheet, rows, column, meanings, "the truths"))
        else:
            values[field] = [row.cells[column] or None for row in rows]
    sheet.finish()
    return [dict(zip(values, each, strict=True)) for each in zip(*values.values(), strict=True)]


def _years(sheet: Spreadsheet, rows: Sequence[Row], column: int, label: str) -> Iterator[int]:
    """A small number is a year only in a list that is mostly of earlier centuries."""
    years = [year_in(row.cells[column]) for row in rows]
    sure = [year.number for year in years if year and not year.may_lack_century and not year.may_count_days]
    is_history = 2 * sum(number < 1900 for number in sure) > len(sure)
    for row, year in zip(rows, years, strict=True):
        typed = f"{quoted(row.cells[column])} in {label}"
        if year is None:
            sheet.complain(f'{typed} is not a year; write it as "1969", "44 BC" or "20 July 1969"', row)
        elif year.may_lack_century and not is_history:
            meant = year.number + (2000 if year.number < 30 else 1900)
            sheet.complain(f'{typed} has no century; write "{meant}" or "AD {year.number}"', row)
        elif year.may_count_days:
            meant = (_SPREADSHEET_DAY_0 + timedelta(year.number)).year
            cause = f"{typed} looks like a spreadsheet's count of days; format the column as dates"
            sheet.complain(f'{cause}, or write "{meant}" or "AD {year.number}"', row)
        else:
            yield year.number


def _truths(
    sheet: Spreadsheet, rows: Sequence[Row], column: int, meanings: Mapping[str, bool], label: str
) -> Iterator[bool]:
    for row in rows:
        if (word := truth_word(row.cells[column])) in meanings:
            yield meanings[word]
        else:
            words = "true or false" if meanings.get("true") else "yes or no"
            sheet.complain(f"the truth is {quoted(row.cells[column])} in {label}; write {words}", row)
