"""The words of a rules sheet, and the TOML file in which a setter replaces them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import tomlkit

from towerweave.core.paper import RuleNote
from towerweave.files import limits
from towerweave.files.errors import InputError, did_you_mean, quoted
from towerweave.files.language import tr
from towerweave.files.tables import Table
from towerweave.files.text import read_text, spelling

_LONGEST_TEXT = 50 * limits.TEXT_LENGTH  # room for the longest list of words


@dataclass(frozen=True)
class Wording:
    notes: tuple[RuleNote, ...]
    heading: str = field(default_factory=lambda: tr("Rules"))
    example: str = field(default_factory=lambda: tr("Example"))
    solution: str = field(default_factory=lambda: tr("Its solution"))

    def as_toml(self) -> str:
        """A file that `reworded` reads, to be edited."""
        headings = {"heading": self.heading, "example": self.example, "solution": self.solution}
        notes = {note.key: {"title": note.title, "text": note.text} for note in self.notes}
        return tomlkit.dumps({**headings, "rule": notes})

    def reworded(self, path: Path) -> Wording:
        """Whatever the file leaves out stays as it is."""
        return Table.from_toml(read_text(path, limits.PUZZLE_BYTES), str(path)).read(self._read)

    def split(self, keys: Sequence[str]) -> tuple[Wording, Wording]:
        """The sheet without the notes of these keys, and a sheet of those alone."""
        known = [note.key for note in self.notes]
        for key in keys:
            if spelling(key) not in map(spelling, known):
                raise InputError(
                    f"--hold-back: no rule in use is called {quoted(key)}{did_you_mean(key, known)}"
                )
        held = tuple(note for note in self.notes if spelling(note.key) in map(spelling, keys))
        shown = tuple(note for note in self.notes if note not in held)
        return replace(self, notes=shown), replace(self, notes=held)

    def _read(self, table: Table) -> Wording:
        if not table.keys():
            table.complain("it holds no wording; print --show-wording gives a file to start from")
        rules = table.table("rule", required=False)
        return Wording(
            tuple(_read_note(note, rules) for note in self.notes) if rules else self.notes,
            table.text("heading", self.heading, limits.NAME_LENGTH),
            table.text("example", self.example, limits.NAME_LENGTH),
            table.text("solution", self.solution, limits.NAME_LENGTH),
        )


def _read_note(note: RuleNote, rules: Table) -> RuleNote:
    table = rules.table(note.key, required=False)
    if table is None:
        return note
    text = table.text("text", note.text, _LONGEST_TEXT)
    if table.ok and not text.strip():
        table.complain("text is blank; --hold-back leaves a rule out", "text")
    return replace(note, title=table.text("title", note.title), text=text)
