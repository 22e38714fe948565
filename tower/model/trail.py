"""An answer as one layer sees it, in that layer's own frame."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from towerweave.geometry.places import Place
from towerweave.geometry.surface import DOWN, LEFT, LEFT_OF, RIGHT, RIGHT_OF, UP, Heading

HEADING_NAMES = {UP: "up", RIGHT: "right", DOWN: "down", LEFT: "left"}


@dataclass(frozen=True)
class Step:
    """One pass through a place, with the path's heading as it comes in and as it goes on."""

    place: Place
    came: Heading
    goes: Heading

    @property
    def turn(self) -> str:
        turns = {self.came: "straight", LEFT_OF[self.came]: "left", RIGHT_OF[self.came]: "right"}
        return turns.get(self.goes, "back")


Visit = tuple[Step, ...]


@dataclass(frozen=True)
class Trail:
    visits: tuple[Visit, ...]  # in the path's order
    flipped: bool = False
    words: tuple[str, ...] = ()
    branches: tuple[tuple[Place, ...], ...] = ()
    doors: tuple[tuple[Place, Heading], ...] = ()  # the slots where it crosses a rim, and the way out there
    is_loop: bool = False  # of a flat puzzle: the one visit's last step leads back to its first

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for visit in self.visits for step in visit)

    @cached_property
    def stretches(self) -> tuple[tuple[Place, ...], ...]:
        """Each visit's places; a loop has its first again at the end."""
        return tuple(tuple(step.place for step in visit + visit[:1] * self.is_loop) for visit in self.visits)

    @cached_property
    def at(self) -> Mapping[Place, Step]:
        """The visited places; at a crossing, the later pass."""
        return {step.place: step for step in self.steps}

    @cached_property
    def letters(self) -> Mapping[Place, str]:
        pairs = zip(self.visits, self.words, strict=False)
        return {
            step.place: letter for visit, word in pairs for step, letter in zip(visit, word, strict=False)
        }
