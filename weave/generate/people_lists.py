"""Reads a list of people: one pair a row, with or without headings."""

from __future__ import annotations

import re
from collections.abc import Mapping

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.prose import listed
from towerweave.weave.generate.cells import are_row_numbers, words_in
from towerweave.weave.generate.fact_lists import holds_facts
from towerweave.weave.generate.spreadsheet import TITLE_ROWS, Row, Spreadsheet

KEYS = ("first", "second")  # of --columns

_HEADING = re.compile(
    r"(person(ne|a)?|people|name|first|second|left|right|partner(in)?|whom?|with|meets|met|guest|plusone|plus"
    r"|husband|wife|bride|groom|spouse|couple|host|friend|companion|player|team|him|her|he|she|man|woman|men"
    r"|women|lady|gentleman|mr|mrs|parent|child|sie|er|wer|wen|mit|wem|trifft|gast|begleitung|(ehe)?mann"
    r"|(ehe)?frau|dame|herr|braut|bräutigam|spieler(in)?|elle|lui|il|lei|ella|él|zij|hij|nom|nombre|invitée?"
    r"|conjoint|invitado|pareja|s|one|two){1,3}[12abxy]?"
)
_HALF_A_NAME = {"surname", "lastname", "familyname", "nachname", "familienname", "prénom", "apellido"}
_ADVICE = "name the two columns of people, as in --columns first=HEADING,second=HEADING"


def holds_people(sheet: Spreadsheet) -> bool:
    """Tells the list from the other sheets of a workbook."""
    return not holds_facts(sheet) and any(len(row.filled) > 1 for row in sheet.rows)


def read_people(sheet: Spreadsheet, named: Mapping[str, str] | None = None) -> list[tuple[str, str]]:
    """`named` is what --columns says."""
    if not sheet.rows:
        return []
    pairs = []
    seen: dict[str, int] = {}
    rows, columns = _named_columns(sheet, named) if named else _found_columns(sheet)
    for row in rows:
        names = [row.cells[column] for column in columns if row.cells[column]]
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


def _named_columns(sheet: Spreadsheet, named: Mapping[str, str]) -> tuple[list[Row], list[int]]:
    if len(named) != len(KEYS):
        raise InputError("--columns needs both first= and second=")
    headings = sheet.headings_with(named.values())
    columns = [sheet.column(named[key], headings) for key in KEYS]
    if headings := headings or _heading_row(sheet):
        return sheet.rows_below(headings), columns
    return sheet.rows_from(next((row for row in sheet.rows if row.filled[1:]), sheet.rows[0])), columns


def _found_columns(sheet: Spreadsheet) -> tuple[list[Row], list[int]]:
    for row in sheet.rows[:TITLE_ROWS]:
        if _HALF_A_NAME.intersection("".join(words_in(cell)) for cell in row.cells):
            raise _doubt(sheet, row, f"these may be the halves of one name; {_ADVICE}")
    if headings := _heading_row(sheet):
        people = [column for column, cell in enumerate(headings.cells) if _is_heading(cell)]
        if len(people) > 2:
            raise _doubt(sheet, headings, _ADVICE)
        rows = sheet.rows_below(headings)
        for cell in (cell for cell in headings.filled if not _is_heading(cell)):
            sheet.note(f"the column {quoted(cell)} is not used", headings)
        columns = [column for column, cell in enumerate(headings.cells) if column in people or not cell]
    else:
        rows, columns = sheet.rows_from(_first_pair(sheet)), list(range(sheet.width))
    return rows, [column for column in columns if not are_row_numbers([row.cells[column] for row in rows])]


def _heading_row(sheet: Spreadsheet) -> Row | None:
    """It stands above the pairs, though a title may have two cells too."""
    top = [row for row in sheet.rows[:TITLE_ROWS] if row.filled[1:]][:4]
    return next((row for row in top if sum(map(_is_heading, row.filled)) > 1), None)


def _is_heading(cell: str) -> bool:
    """ "Ann Guest" and "Mr Mann" are names, though they hold words that are headings."""
    words = words_in(cell)
    is_name = len(words) > 1 and cell.istitle() and not {"name", "one", "two", *"12ab"} & set(words)
    return not is_name and bool(_HEADING.fullmatch("".join(words)))


def _first_pair(sheet: Spreadsheet) -> Row:
    """A first row that is unlike all the names below it is a title, or else it is in doubt."""
    first, *rest = [row for row in sheet.rows if row.filled[1:]] or sheet.rows
    if len(rest) < 2:
        return first

    def odd_cells(row: Row) -> tuple[list[str], list[str]]:
        names = [cell for cell in row.filled if not re.fullmatch(r"[0-9]{1,3}\.?", cell)]
        return (
            [cell for cell in names if re.search(r"[0-9:]", cell)],
            [cell for cell in names if cell.split()[-1].islower() or _is_heading(cell)],
        )

    others = [odd_cells(row) for row in rest]
    dated, wordy = odd_cells(first)
    dated = [] if any(each[0] for each in others) else dated
    wordy = [] if any(each[1] for each in others) else wordy
    if len(wordy) == 1 and not dated:
        raise _doubt(
            sheet, first, f'if they are a pair, add the line "first,second" above; if not, {_ADVICE}'
        )
    return rest[0] if dated or wordy else first


def _doubt(sheet: Spreadsheet, row: Row, advice: str) -> InputError:
    cause = f"cannot tell who the people are from {listed(map(quoted, row.filled))}: {advice}"
    return InputError(Problem(cause, sheet.file, row.line))
