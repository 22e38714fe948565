"""Reads and writes a weave's file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

import tomlkit

from towerweave.core.values import heading_data
from towerweave.files import limits
from towerweave.files.errors import did_you_mean, quoted
from towerweave.files.prose import counted, listed
from towerweave.files.tables import Table
from towerweave.files.toml_writer import puzzle_text
from towerweave.weave.model import (
    CODES,
    MARK_CODE,
    TILES,
    YEAR_CODE,
    YEARS,
    Fact,
    Meeting,
    Strip,
    Weave,
    digit_sum,
    known_name,
    letter_of,
    mark_index,
    plain_message,
)


def read_weave(table: Table) -> Weave:
    """The weave, which is of use only if no problem has been recorded."""
    top, left = _people(table, "top"), _people(table, "left")
    for person, times in Counter(top + left).items():
        if person and times > 1:
            key = "left" if person in left else "top"
            table.complain(
                f"{quoted(person)} stands in {times} places; each person needs a different name", key
            )

    row_tables, column_tables = (table.tables(key, most=limits.STRIPS) for key in ("row", "column"))
    code = (table.choice("code", CODES) if table.has("code") else None) or YEAR_CODE
    reader = _StripReader(code)
    rows = tuple(reader.strip(each, False, len(column_tables)) for each in row_tables)
    columns = tuple(reader.strip(each, True, len(row_tables)) for each in column_tables)
    _check_counts(table, "left", len(left), "row", len(rows))
    _check_counts(table, "top", len(top), "column", len(columns))
    if rows and columns and len(rows) % 2 != len(columns) % 2:
        table.complain(
            f"{counted(len(rows), 'row')} and {counted(len(columns), 'column')} leave a line with no U-turn; "
            "the two counts must be both even or both odd",
            "row",
        )

    message = plain_message(table.text("message", "", limits.CELLS))
    return Weave(
        top=top,
        left=left,
        rows=rows,
        columns=columns,
        meetings=_meetings(table, top, left, reader.facts),
        message=message or None,
        reversible=table.flag("reversible", False),
        code=code,
    )


def _people(table: Table, key: str) -> tuple[str, ...]:
    people = tuple(name.strip() for name in table.items(key, str, most=limits.STRIPS))
    if table.raw(key) == []:
        table.complain(f"{key} names nobody", key)
    for index, name in enumerate(people):
        if not 0 < len(name) <= limits.NAME_LENGTH:
            table.complain(
                f"name {index + 1} of {key} needs 1 to {limits.NAME_LENGTH} characters", key, index
            )
    return people


def _check_counts(table: Table, edge: str, people: int, key: str, strips: int) -> None:
    if table.raw(key) == []:
        table.complain(f"a weave needs at least one [[{key}]]", key)
    elif people and strips and people != strips:
        cause = f"{edge} names {counted(people, 'person', 'people')} for {counted(strips, key)}"
        table.complain(f"{cause}; each {key} needs one", edge)


class _StripReader:
    """Remembers the names and ids that are taken."""

    def __init__(self, code: str) -> None:
        self._code = code
        self.facts: dict[str, Fact] = {}
        self._names: set[str] = set()

    def strip(self, table: Table, is_column: bool, crossings: int) -> Strip:
        name = table.name("name")
        key, across = ("column", "row") if is_column else ("row", "column")
        if name in self._names:
            table.complain(
                f"another strip is named {quoted(name)}; rows and columns all need their own", "name"
            )
        elif name:
            self._names.add(name)
            table.part = f"{key} {name}"
        cells = table.tables("cells", most=limits.STRIPS)
        if crossings and len(cells) != crossings and (cells or table.raw("cells") == []):
            table.complain(
                f"this strip has {counted(len(cells), 'cell')}, but crosses {counted(crossings, across)}; "
                f"every {key} needs one cell for each",
                "cells",
            )
        for number, cell in enumerate(cells, 1):
            cell.part = f"{table.part} cell {number}"
        return Strip(name, tuple(map(self._fact, cells)), is_column)

    def _fact(self, table: Table) -> Fact:
        tile = table.choice("tile", TILES) or TILES[0]
        truth = table.flag("truth")
        year = table.integer("year", low=YEARS[0], high=YEARS[-1])
        if table.ok and self._code == YEAR_CODE and letter_of(year) is None:
            cause = f"the digits of {year} add up to {digit_sum(year)}, which is no letter (1 to 26) or space"
            if truth:
                table.complain(f"{cause} (0 or 27)", "year")
            else:
                table.warn(f"{cause}, so players can tell that this fact is false", "year")
        text = " ".join(table.text("text", "").split())
        fact = Fact(tile, truth, year, text, table.name("id", ""), self._mark(table, text))
        if fact.id and self.facts.setdefault(fact.id, fact) is not fact:
            table.complain(f"another fact has the id {quoted(fact.id)}", "id")
        return fact

    def _mark(self, table: Table, text: str) -> str:
        mark = table.text("mark", "").strip()
        if mark and self._code != MARK_CODE:
            table.complain(f'a mark spells nothing unless the weave has code = "{MARK_CODE}"', "mark")
        elif len(mark) > 1:
            table.complain(f"a mark is one letter, not {quoted(mark)}", "mark")
        elif mark_index(text, mark) < 0:
            table.complain(f"the mark {quoted(mark)} is no letter of the text {quoted(text)}", "mark")
        return mark


def _meetings(
    table: Table, top: Sequence[str], left: Sequence[str], facts: Mapping[str, Fact]
) -> tuple[Meeting, ...]:
    everyone = dict.fromkeys((*top, *left))
    met: dict[str, str] = {}
    meetings = []
    tables = table.tables("meeting", most=2 * limits.STRIPS)
    for each in tables:
        pair, at = _pair(each, list(everyone), bool(top and left)), _at(each, facts)
        if pair is None:
            continue
        for person in pair:
            if met.setdefault(person, each.part) != each.part:
                each.complain(f"{quoted(person)} is in {met[person]} too; a line has only two ends", "people")
        meetings.append(Meeting(pair, at))
    alone = [quoted(person) for person in everyone if person and person not in met]
    if alone and tables and len(meetings) == len(tables):
        cause = f"{listed(alone)} {'is' if len(alone) == 1 else 'are'} in no meeting; everybody needs one"
        table.complain(cause, "meeting")
    elif table.raw("meeting") == []:
        table.complain("there is no meeting; everybody needs one", "meeting")
    return tuple(meetings)


def _pair(table: Table, everyone: Sequence[str], all_are_known: bool) -> tuple[str, str] | None:
    typed = table.items("people", str)
    if table.ok and len(typed) != 2:
        table.complain(f"a meeting has two people, not {len(typed)}", "people")
    if not table.ok or not all_are_known:
        return None
    first, second = people = [known_name(name, everyone) for name in typed]
    for name, person in zip(typed, people, strict=True):
        if person is None:
            table.complain(f"{quoted(name)} is not in top or left{did_you_mean(name, everyone)}", "people")
    if first is None or second is None:
        return None
    if first == second:
        table.complain(f"{quoted(first)} is named twice; a meeting has two people", "people")
        return None
    return first, second


def _at(table: Table, facts: Mapping[str, Fact]) -> str:
    typed = table.name("at", "")
    if not typed:
        return ""
    at = known_name(typed, facts)
    if at is None:
        table.complain(f"no fact has the id {quoted(typed)}{did_you_mean(typed, facts)}", "at")
    elif not facts[at].truth:
        table.complain(f"the fact {quoted(at)} is false, so it never shows and no line can pass it", "at")
    return at or ""


def weave_text(weave: Weave, comment: str = "") -> str:
    data = {
        **heading_data(weave),
        "message": weave.message,
        "code": None if weave.code == YEAR_CODE else weave.code,
        "reversible": weave.reversible or None,
        "top": weave.top,
        "left": weave.left,
        "meeting": [{"people": meeting.people, "at": meeting.at or None} for meeting in weave.meetings],
    }
    return puzzle_text(weave.kind, data, comment) + "".join(map(_strip_text, (*weave.rows, *weave.columns)))


def _strip_text(strip: Strip) -> str:
    key = "column" if strip.is_column else "row"
    cells = "".join(f"  {_cell_text(fact)},\n" for fact in strip.cells)
    return f"\n[[{key}]]\nname = {_value(strip.name)}\ncells = [\n{cells}]\n"


def _cell_text(fact: Fact) -> str:
    pairs = (f"{key} = {_value(value)}" for key, value in vars(fact).items() if value != "")
    return f"{{ {', '.join(pairs)} }}"


def _value(value: str | int) -> str:
    return tomlkit.item(value).as_string()
