"""What a kind gives the viewer: its parts in space, and the moves on them. Nothing here draws.

A *layout* is a kind's own frozen value for one way to put the parts together, right or wrong.
For export, `bench.assembled(answer).textured()` gives each part's meshes, placed and painted.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from towerweave.core.paper import RuleNote
from towerweave.core.scenery import Scenery
from towerweave.core.values import Answer, Fault
from towerweave.solver.search import Search

L = TypeVar("L")
A = TypeVar("A", bound=Answer)


class PartMove(Enum):
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    FLIP = auto()


class MoveRefusedError(Exception):
    """The part cannot move that way; the message says why."""


@dataclass(frozen=True)
class Showing(Generic[A]):
    """What is shown of a layout besides its parts."""

    answer: A | None = None
    faults: tuple[Fault, ...] = ()
    rival: A | None = None  # another solution, whose differences are marked
    picked: str | None = None
    spread: float = 0  # from 0, together, to 1, well apart
    unrolled: bool = False
    is_judged: bool = False  # whether a layout with no answer may show what only the setter knows of it


@dataclass(frozen=True)
class Outlook(Generic[A]):
    """What a layout allows."""

    lines: tuple[str, ...]
    answer: A | None = None  # a solution with this layout


class Workbench(ABC, Generic[L, A]):
    move_help: Mapping[tuple[PartMove, ...], str]  # for the key list
    has_path = False  # that can be walked
    can_unroll = False

    @abstractmethod
    def start(self) -> L:
        """The parts put together with no thought for the solution."""

    @abstractmethod
    def layout_of(self, answer: A) -> L:
        """The answer's layout, mended as far as it must be to be shown."""

    @abstractmethod
    def read_layout(self, text: str) -> L:
        """What `--assembly` says. Parts that it leaves out fill the open places."""

    @abstractmethod
    def answer_data(self, layout: L) -> dict[str, Any]:
        """The layout as an answer file holds it, with nothing that had to be solved."""

    @abstractmethod
    def movable(self, layout: L) -> Sequence[str]:
        """The names of the parts that can be picked, in the order in which the keyboard visits them."""

    @abstractmethod
    def moved(self, layout: L, part: str, move: PartMove) -> L:
        """Raises `MoveRefusedError` if the puzzle forbids it."""

    @abstractmethod
    def outlook(self, layout: L, search: Search) -> Outlook[A]:
        """This may search for long. It runs on a thread of its own, beside the other methods."""

    @abstractmethod
    def scenery(self, layout: L, showing: Showing[A]) -> Scenery: ...

    def gist(self, answer: A) -> Sequence[str]:
        """What a right answer says that its scenery does not show."""
        return ()

    def covered_clues(self) -> Sequence[RuleNote]:
        """What players are given that the parts hide from one another."""
        return ()

    def assembled(self, answer: A | None = None) -> Scenery:
        """The parts as this answer puts them together, or else as they `start`."""
        return self.scenery(self.start() if answer is None else self.layout_of(answer), Showing(answer))
