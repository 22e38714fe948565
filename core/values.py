"""The frozen values that the Python API takes and returns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, ClassVar, Literal

from towerweave.files import limits
from towerweave.files.tables import Table
from towerweave.files.text import one_line

Status = Literal["unique", "solved", "multiple", "none", "unknown"]


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A puzzle of any kind, as `load` returns it. The fields that each kind adds are internal."""

    kind: ClassVar[str]
    title: str = ""
    story: str = ""
    author: str = ""
    source: str = field(default="", compare=False)  # the file, address or example that it came from
    warnings: tuple[str, ...] = field(default=(), compare=False)


def read_heading(table: Table) -> dict[str, Any]:
    """The fields that a file of any kind may have."""
    title, author = one_line(table.text("title", "")), one_line(table.text("author", ""))
    return {"title": title, "author": author, "story": table.text("story", "", limits.STORY_LENGTH).strip()}


def heading_data(puzzle: Puzzle) -> dict[str, Any]:
    """The same, as a file is written."""
    return {"title": puzzle.title or None, "author": puzzle.author or None, "story": puzzle.story or None}


@dataclass(frozen=True)
class Answer(ABC):
    """An answer to a puzzle of any kind. Equal answers are the same solution."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """The answer as an answer file holds it."""


@dataclass(frozen=True)
class Fault:
    """One way in which an answer breaks the rules."""

    code: str  # names the kind of fault, such as "wrong-turn"
    message: str
    layer: str = ""  # or the strip
    place: str = ""  # such as "r2c5"

    def __str__(self) -> str:
        return ": ".join(filter(None, (f"{self.layer} {self.place}".strip(), self.message)))

    def to_json(self) -> dict[str, str]:
        return {"code": self.code, "layer": self.layer, "place": self.place, "message": self.message}


@dataclass(frozen=True)
class Verdict:
    """What `check` finds. It is true if the answer is right."""

    faults: tuple[Fault, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self) -> dict[str, Any]:
        faults = [fault.to_json() for fault in self.faults]
        return {"ok": self.ok, "faults": faults, "warnings": list(self.warnings)}


@dataclass(frozen=True)
class Report:
    """What `verify` or `forced` finds. `details` has the other keys of the command's JSON."""

    status: Status
    details: Mapping[str, Any] = field(hash=False)
    warnings: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {"status": self.status, **self.details, "warnings": list(self.warnings)}


@dataclass(frozen=True)
class Result:
    """What `solve` finds. Every solution has passed the checker."""

    status: Status
    solutions: tuple[Answer, ...]
    complete: bool  # whether it is proven that there are no other solutions
    warnings: tuple[str, ...] = ()
    details: Mapping[str, Any] = field(default_factory=lambda: MappingProxyType({}), hash=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "complete": self.complete,
            "solutions": [answer.to_json() for answer in self.solutions],
            **self.details,
            "warnings": list(self.warnings),
        }


def vouch(faults: Iterable[Fault]) -> None:
    """Takes the checker's faults for an answer from the solver. Any fault is a bug, and no verdict."""
    for fault in faults:
        raise RuntimeError(f"the solver's answer is refused: {fault}")
