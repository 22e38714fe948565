"""Reading and writing a letter grid's file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from towerweave.files import limits
from towerweave.files.errors import did_you_mean, quoted
from towerweave.files.grids import EMPTY, cells_of, grid_text
from towerweave.files.prose import counted, listed
from towerweave.files.tables import Table
from towerweave.geometry.places import parse_place, place_name
from towerweave.placement.file import plain, read_cell, read_grid, read_words
from towerweave.placement.letters.model import (
    ALPHABET,
    APART,
    CORNERS,
    IN,
    NO_CONSECUTIVE,
    RULES,
    LetterRule,
    Letters,
    Zone,
)
from towerweave.placement.model import Piece, marks_in


def read(table: Table) -> Letters | None:
    letters = _read_letters(table)
    grid = read_grid(table, Letters)
    room = sum(cell == EMPTY for _, cell in cells_of(grid))
    if table.ok and len(letters) != room:
        cause = f"letters lists {len(letters):,} for {counted(room, 'empty cell')}"
        table.complain(f"{cause}; list only those still to place, and write # for a hole", "letters")
    board = Letters(grid=grid, stock=tuple(sorted([*letters, *marks_in(grid).values()])))
    repeated = [letter for letter, copies in Counter(board.stock).items() if copies > 1]
    if repeated and len(board.stock) <= len(ALPHABET):
        table.warn(f"there is more than one tile of {listed(repeated)}, and each is placed", "letters")
    zones, is_whole = board.zones() if grid else {}, table.ok
    entries = table.tables("rules", required=False, most=limits.LETTER_RULES)
    found = (_read_rule(entry, board, zones, is_whole) for entry in entries)
    rules = [replace(rule, number=number) for number, rule in enumerate(found, 1) if rule]
    return replace(board, conditions=tuple(rules)) if table.ok else None


def file_data(board: Letters) -> dict[str, Any]:
    rules = [
        {
            "rule": rule.rule,
            "letters": " ".join(rule.letters) or None,
            "cells": " ".join(zone.key for zone in rule.zones) or None,
        }
        for rule in board.conditions
    ]
    return {"letters": " ".join(board.to_place.elements()), "grid": grid_text(board.grid), "rules": rules}


def _read_letters(table: Table) -> list[Piece]:
    words = read_words(table, "letters") or []
    letters = []
    for letter in "".join(map(plain, words)):
        if letter in ALPHABET:
            letters.append(letter)
        else:
            table.complain(f"unknown letter {quoted(letter)}; list each one, from A to Z", "letters")
    return letters


def _read_rule(entry: Table, board: Letters, zones: Mapping[str, Zone], is_whole: bool) -> LetterRule | None:
    rule = entry.choice("rule", RULES)
    if rule is None:
        entry.skip_rest()
        return None
    if rule == NO_CONSECUTIVE:
        return LetterRule(rule)
    letters = tuple(dict.fromkeys(_read_letters(entry)))
    if entry.ok and not letters:
        entry.complain("letters lists none", "letters")
    if is_whole and (absent := [letter for letter in letters if letter not in board.pieces]):
        # "No two vowels" may well list all five, but a letter that is to be somewhere must exist.
        (entry.complain if rule == IN else entry.warn)(
            f"the puzzle has no {listed(absent, joiner='or')}", "letters"
        )
    return LetterRule(rule, letters, () if rule == APART else _read_zones(entry, board, zones))


def _read_zones(entry: Table, board: Letters, zones: Mapping[str, Zone]) -> tuple[Zone, ...]:
    words = read_words(entry, "cells")
    if words == []:
        entry.complain("cells lists none", "cells")
    found, cells = [], set(board.cells)
    for word in dict.fromkeys(word.lower() for word in words or () if zones):
        if word in zones:
            found.append(zones[word])
        elif parse_place(word) is None:
            known = f"; the grid has r1 to r{board.height}, c1 to c{board.width} and cells such as r1c1"
            advice = did_you_mean(word, [CORNERS]) if word.startswith("co") and word.isalpha() else known
            entry.complain(f"{quoted(word)} is no row, column or cell{advice}", "cells")
        elif place := read_cell(entry, word, cells, "cells"):
            found.append(Zone(place_name(place), (place,)))
    return tuple(found)
