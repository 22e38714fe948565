"""The lists that a weave is generated from: dated facts, and pairs of people."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from towerweave import assets
from towerweave.files import limits
from towerweave.files.errors import did_you_mean, quoted
from towerweave.files.text import FULL_WIDTH, spelling
from towerweave.weave.generate.spreadsheet import Row, Spreadsheet

BUNDLED_FACTS = Path(assets.__file__).with_name("facts.csv")
BUNDLED_PEOPLE = Path(assets.__file__).with_name("facts-people.csv")

_HEADINGS = {
    "year": ("year", "years", "date", "when"),
    "text": ("text", "fact", "facts", "event", "headline", "description", "statement"),
    "truth": ("truth", "true", "true?", "istrue", "true/false", "trueorfalse", "t/f", "correct", "real"),
}
# A spreadsheet saves TRUE and FALSE in its own language.
_TRUE = (
    "true t yes y 1 ✓ ✔ wahr ja j richtig vrai oui "
    "verdadero sí si sì vero waar verdadeiro sim prawda tak истина да"
)
_FALSE = "false f no n 0 ✗ ✘ falsch nein faux non falso onwaar nee não fałsz nie nej ложь нет"
_TRUTHS = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)
_YEAR = re.compile(
    r"(?:AD ?)?(?P<minus>[-−])?"
    r"(?P<digits>[0-9]{1,5}|[1-9][,. '’][0-9]{3})(?:[.,]0{1,2})?"  # as in 1,969 and 1969.00
    r" ?(?:AD|CE|(?P<bc>BCE?))?",
    re.IGNORECASE,
)
_PEOPLE_HEADING = re.compile(
    r"(person|people|name|first|second|left|right|partner|whom?|met|guest|plusone|husband|wife|bride|groom|spouse"
    r"|couple|host|friend|him|her|man|woman|gast|partnerin|(ehe)?mann|(ehe)?frau|braut|bräutigam|nom|nombre)"
    r"{1,2}s?[12abxy]?"
)
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


@dataclass(frozen=True)
class Event:
    """A fact that has no tile yet."""

    year: int
    text: str
    truth: bool
    mark: str = ""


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
    _note_odd_years(sheet, list(events.values()))
    return [event for event, _ in events.values()]


def _note_odd_years(sheet: Spreadsheet, events: Sequence[tuple[Event, Row]]) -> None:
    """Among recent years: one with two digits, or a date that a spreadsheet saved as a count of days."""
    if 2 * sum(1900 <= event.year < 2100 for event, _ in events) <= len(events):
        return
    for event, row in events:
        if 0 <= event.year < 100:
            meant = event.year + (2000 if event.year < 30 else 1900)
        elif event.year >= 2200:
            meant = (_SPREADSHEET_DAY_0 + timedelta(event.year)).year
        else:
            continue
        sheet.note(f"this is read as the year {event.year}; if you mean {meant}, write that", row)


def _headed(sheet: Spreadsheet) -> tuple[dict[str, int], list[Row]] | None:
    for index, row in enumerate(sheet.rows):
        keys = [_heading(cell) for cell in row.cells]
        if {"year", "text"} & set(keys) and sum(map(bool, row.cells)) > 1 and not _has_year(row):
            _skip_titles(sheet, sheet.rows[:index])
            body = [each for each in sheet.rows[index + 1 :] if each.cells != row.cells]
            keys = _by_content(sheet, row, keys, body)
            _check_headings(sheet, row, keys)
            return {key: column for column, key in enumerate(keys) if key}, body
        if _has_year(row) and sum(map(bool, row.cells)) > 1:
            break
    return None


def _heading(cell: str) -> str | None:
    return next((key for key, words in _HEADINGS.items() if spelling(cell) in words), None)


def _by_content(
    sheet: Spreadsheet, row: Row, known: Sequence[str | None], body: Sequence[Row]
) -> list[str | None]:
    """A key that no heading has goes to the one other column that holds such cells."""
    keys = list(known)
    held = {column: _held(body, column) for column, key in enumerate(keys) if row.cells[column] and not key}
    for column, key in held.items():
        if key not in keys and list(held.values()).count(key) == 1:
            keys[column] = key
            sheet.note(f"the column {quoted(row.cells[column])} is taken for the {key}", row)
    return keys


def _held(rows: Sequence[Row], column: int) -> str:
    years = sum(_year(row.cells[column]) is not None for row in rows)
    return "truth" if _are_truths(rows, column) else "year" if 2 * years >= len(rows) else "text"


def _skip_titles(sheet: Spreadsheet, rows: Sequence[Row]) -> None:
    for row in rows:
        sheet.note(f"{quoted(' '.join(filter(None, row.cells)))} is taken for a heading, and left out", row)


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
    for needed in (each for each in ("year", "text") if each not in keys):
        sheet.complain(f'no column is headed "{needed}"', row)
    sheet.finish()


def _are_truths(rows: Sequence[Row], column: int) -> bool:
    return 2 * sum(spelling(row.cells[column]) in _TRUTHS for row in rows) > len(rows)


def _bare(sheet: Spreadsheet) -> tuple[dict[str, int], list[Row]]:
    """With no headings: one column of years, one of texts, and perhaps one of truths."""
    rows = sheet.rows
    start = next((i for i, row in enumerate(rows) if _has_year(row)), 0)
    _skip_titles(sheet, rows[:start])
    rows = rows[start:]
    columns: dict[str, int] = {}
    for column in range(len(rows[0].cells) if rows else 0):
        if columns.setdefault(_held(rows, column), column) != column:
            columns.clear()
            break
    if rows and not {"year", "text"} <= set(columns):
        sheet.complain('cannot tell the columns apart; head them "year", "text" and "truth"', rows[0])
        sheet.finish()
    return columns, rows


def _event(sheet: Spreadsheet, row: Row, columns: Mapping[str, int]) -> Event | None:
    typed_year, text, typed_truth = (row.cell(columns.get(key)) for key in ("year", "text", "truth"))
    year = _year(typed_year)
    truth = _TRUTHS.get(spelling(typed_truth)) if "truth" in columns else True
    if year is None:
        sheet.complain(f'{quoted(typed_year)} is not a year; write it as "1969" or "44 BC"', row)
    if truth is None:
        sheet.complain(f"the truth is {quoted(typed_truth)}; write true or false", row)
    if not 0 < len(text) <= limits.TEXT_LENGTH:
        sheet.complain(f"the text needs 1 to {limits.TEXT_LENGTH:,} characters", row)
    if year is None or truth is None:
        return None
    return Event(year, text, truth)


def _has_year(row: Row) -> bool:
    return any(_year(cell) is not None for cell in row.cells)


def _year(cell: str) -> int | None:
    found = _YEAR.fullmatch(cell.translate(FULL_WIDTH))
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
    start += _stands_out(rows[start:])
    _skip_titles(sheet, rows[:start])
    return rows[start:]


def _stands_out(rows: Sequence[Row]) -> bool:
    """Whether the first row is unlike all the names below it, as a title with a comma or a heading is."""

    def traits(row: Row) -> tuple[bool, ...]:
        cells = [cell for cell in row.cells if cell]
        return (
            any(re.search(r"[0-9:]", cell) for cell in cells),
            any(_PEOPLE_HEADING.fullmatch(spelling(cell)) for cell in cells),
            any(cell.split()[-1].islower() for cell in cells),
        )

    return len(rows) > 2 and any(
        first and not any(rest) for first, *rest in zip(*map(traits, rows), strict=True)
    )
