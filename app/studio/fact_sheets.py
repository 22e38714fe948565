"""A setter's list of facts, for the page on which they say which column is which."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any

from towerweave.files.errors import InputError
from towerweave.weave.generate.bundled import language_of
from towerweave.weave.generate.fact_columns import FactColumns
from towerweave.weave.generate.fact_lists import holds_facts
from towerweave.weave.generate.spreadsheet import from_file, from_text


def sheet_view(data: bytes, name: str) -> dict[str, Any]:
    """A paste has no name. A column's role is a key of --columns, "ignore", or blank where there is doubt."""
    if name:
        sheet = from_file(Path(name), holds_facts, data=data)
    else:
        sheet = from_text(data.decode(), "the paste", "\t" if b"\t" in data else None)
    if sheet.width < 2:
        raise InputError("a list of facts needs a column of years and one of texts")
    columns, roles, rest = FactColumns(sheet, {}), {}, ""
    for key, find in ("year", columns.year), ("text", columns.text):
        with suppress(InputError):
            roles[find()] = key
    with suppress(InputError):
        if truths := columns.truths():
            roles[truths[0]] = "true" if truths[1].get("yes", True) else "false"
        rest = "ignore"
    return {
        "rows": [row.cells for row in sheet.rows],
        "count": len(columns.rows),
        "roles": [roles.get(column, rest) for column in range(sheet.width)],
        "language": language_of(max(row.cells, key=len) for row in columns.rows),
    }
