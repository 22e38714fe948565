"""What a kind of puzzle tells people. All text is plain: the front end does the styling and escaping."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from towerweave.core.values import Status
from towerweave.drawing.shapes import Drawing


@dataclass(frozen=True)
class Section:
    title: str
    lines: tuple[str, ...]
    is_diagram: bool = False  # a diagram is never wrapped, and its heavy box-drawing lines are coloured


@dataclass(frozen=True)
class Remarks:
    """What `solve` adds to the solutions: for people, for `--json`, and as warnings."""

    sections: tuple[Section, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Diagnosis:
    """The setter's report of `verify`."""

    status: Status
    remarks: Remarks
    picture: Drawing


@dataclass(frozen=True)
class Hint:
    """One rung of the ladder from a nudge to the answer. It holds in every solution."""

    title: str
    text: str
    picture: Drawing
    part: str = ""  # whose ladder it is on, as for a `Step`
    part_title: str = ""
    diagram: Callable[[], Sequence[str]] = tuple  # for a terminal

    @property
    def heading(self) -> str:
        return f"{self.part_title} · {self.title}" if self.part_title else self.title
