"""A weave as guests get it: each strip's place in the order, and its direction, come from its facts alone."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from towerweave.core.handout import Handout, tell_an_order
from towerweave.files.tables import Table
from towerweave.weave.answers import read_assembly, read_partial
from towerweave.weave.model import Fact, Layout, Weave, known_name

_SIDES = ("rows", "columns")
# Made-up names that suggest no order.
_NAMES = tuple(map("".join, product(("b", "d", "g", "p", "br", "dr", "gr", "pr"), "aeio", "klmnr", "aou")))


@dataclass(frozen=True)
class Renaming:
    """Carries what is said of strips over to other names, some of whose strips are written end for end."""

    names: Mapping[str, str]  # the new by the old
    turned: frozenset[str]  # by their old names

    @property
    def undone(self) -> Renaming:
        return Renaming({new: old for old, new in self.names.items()}, frozenset(map(self.name, self.turned)))

    def name(self, typed: str) -> str:
        """A name that is not among the old ones stays as it is."""
        return self.names.get(known_name(typed, self.names) or "", typed)

    def data(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """The JSON of an answer, whole or not, or of a saved game."""
        lists = (key for key in (*_SIDES, "reversed", "locked", "on_top") if data.get(key) is not None)
        moved = {key: [name and self.name(name) for name in data[key]] for key in lists}
        if "reversed" in moved:
            told = (name for key in (*_SIDES, "reversed") for name in data.get(key, ()) if name)
            turned = {self.name(name) for name in told if known_name(name, self.names) in self.turned}
            moved["reversed"] = sorted(turned.symmetric_difference(moved["reversed"]))
        return {**data, **moved}

    def layout(self, layout: Layout) -> Layout:
        data = self.data(layout.to_json())
        turned = frozenset(data["reversed"]) if "reversed" in data else None
        return Layout(tuple(data["rows"]), tuple(data["columns"]), turned, layout.message)


@dataclass(frozen=True)
class WeaveHandout(Handout[Weave, Layout]):
    printing: Renaming

    def printed_name(self, part: str) -> str:
        return self.printing.name(part)

    def printed_answer(self, answer: Layout) -> Layout:
        return self.printing.layout(answer)

    def written_answer(self, answer: Layout) -> Layout:
        return self.printing.undone.layout(answer)

    def printed_partial(self, table: Table) -> Table:
        data = self.printing.data(vars(table.read(lambda each: read_partial(self.written, each))))
        return Table.from_data({key: value for key, value in data.items() if value is not None}, table.file)

    def written_data(self, data: dict[str, Any]) -> dict[str, Any]:
        return self.printing.undone.data(data)

    def printed_assembly(self, text: str) -> str:
        data = self.printing.data(read_assembly(self.written, text))
        entries = {
            key: ",".join(f"{name}:reversed" if name in data["reversed"] else name for name in data[key])
            for key in _SIDES
            if key in data
        }
        return ";".join(f"{key}={names}" for key, names in entries.items())

    def written_game(self, game: Table) -> Table:
        data = {
            key: game.items(key, str, required=key in _SIDES)
            for key in (*_SIDES, "reversed", "locked", "on_top")
        }
        game.skip_rest()
        game.finish()
        return Table.from_data(self.written_data(data), game.file)

    def game_map(self) -> dict[str, Any]:
        printing = self.printing
        return {old: [new, int(old in printing.turned)] for old, new in sorted(printing.names.items())}


def weave_handout(weave: Weave) -> Handout[Weave, Layout]:
    """Strips that may be reversed are always renamed, so that each name stands for one direction."""
    if weave.is_printed:
        return Handout(weave, weave)
    turned = frozenset(
        name
        for name, strip in weave.strips.items()
        if weave.reversible and _hashes(strip.cells[::-1]) < _hashes(strip.cells)
    )
    strips = [replace(s, cells=s.cells[::-1]) if s.name in turned else s for s in weave.strips.values()]
    strips.sort(key=lambda strip: _hashes(strip.cells))
    names = {strip.name: strip.name for strip in strips}
    if weave.reversible or any(tell_an_order([s.name for s in side]) for side in (weave.rows, weave.columns)):
        free = [name for name in _NAMES if name not in map(str.casefold, names)]
        names = {s.name: free.pop(int.from_bytes(_hashes(s.cells)[0][-4:]) % len(free)) for s in strips}
    rows, columns = (
        tuple(replace(strip, name=names[strip.name]) for strip in strips if strip.is_column == is_column)
        for is_column in (False, True)
    )
    printed = replace(weave, rows=rows, columns=columns, is_printed=True)
    return WeaveHandout(printed, weave, Renaming(names, turned))


def _hashes(cells: Sequence[Fact]) -> tuple[bytes, bytes]:
    """Of what guests see; then of the truths, which decide only between strips that look alike."""
    seen, truths = ascii([fact.seen for fact in cells]), bytes(fact.truth for fact in cells)
    return hashlib.sha256(seen.encode()).digest(), hashlib.sha256(truths).digest()
