"""Every way to stack listed passages, found from the deck down.

A state is the set of layers that stand and the lowest rim that they show, however they were stacked, so
orders and rotations are never listed. A layer with no list yet is a wildcard that fits anything.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from towerweave.solver.search import Search
from towerweave.tower.layer import DECK, GARDEN, Layer
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solve.passages import Passage, Pattern, Rim, answer_of, crossings

_MOST_STATES = 1_500_000

Standing = frozenset[str]


class TooLooseError(Exception):
    """The lists would be too long to be of use."""


class Face(NamedTuple):
    """The underside of what stands."""

    rim: Rim | None  # None under a wildcard
    start: int | None  # the tower column at which its pattern starts, once a pinned rotation has fixed that


_OPEN = Face(None, None)


class Shelf:
    """One layer's passages, by the faces that they fit under and then show."""

    def __init__(self, layer: Layer, passages: Sequence[Passage], around: int) -> None:
        self._passages, self._around = passages, around
        self._rotation = 0 if layer.name == GARDEN else layer.pin.rotation
        self._by_pattern: dict[Pattern, list[Passage]] = defaultdict(list)
        for passage in passages:
            self._by_pattern[passage.upper.pattern].append(passage)
        self._under: dict[Face, Mapping[Face, list[Passage]]] = {}

    def under(self, face: Face) -> Mapping[Face, list[Passage]]:
        if face.rim and face.rim.pattern not in self._by_pattern:
            return {}
        if face not in self._under:
            shown = self._under[face] = defaultdict(list)
            for passage in self._by_pattern[face.rim.pattern] if face.rim else self._passages:
                rotation = self._rotation
                if face.start is not None:
                    rotation = (face.start - passage.upper_start) % self._around
                if self._rotation in (None, rotation) and (
                    not face.rim or crossings(passage.upper, face.rim)
                ):
                    start = None if rotation is None else (rotation + passage.lower_start) % self._around
                    shown[Face(passage.lower, start)].append(passage)
        return self._under[face]


class Stackings:
    def __init__(self, tower: Tower, shelves: Mapping[str, Shelf], search: Search) -> None:
        self._tower, self._shelves, self._search = tower, shelves, search
        reached = self._reached()
        self.most_standing = next(reversed(reached))  # one of the largest sets that can be stacked
        self._faces = self._pruned(reached)

    @property
    def exist(self) -> bool:
        return bool(self._faces)

    def neighbours(self, wildcard: str) -> Iterator[tuple[set[Rim | None], set[Rim | None]]]:
        """For each place that a wildcard can take: the rims that may be below it, and those above."""
        for standing, faces in self._faces.items():
            after = standing | {wildcard}
            if after in self._faces and wildcard in self._next_layers(standing):
                below: set[Rim | None] = {None} if wildcard == GARDEN else set()
                for name, _, passages in self._steps(after, _OPEN):
                    below |= {each.upper for each in passages} if name in self._shelves else {None}
                yield below, {face.rim for face in faces}

    def answers(self) -> Iterator[TowerAnswer]:
        """The solutions, once there are no wildcards."""
        for passages in self._stacks(frozenset(), _OPEN) if self.exist else ():
            self._search.checkpoint()
            yield answer_of(passages, self._tower.around)

    def _stacks(self, standing: Standing, face: Face) -> Iterator[dict[str, Passage]]:
        if GARDEN in standing:
            yield {}
        for name, shown, passages in self._steps(standing, face):
            for lower in self._stacks(standing | {name}, shown):
                yield from ({**lower, name: passage} for passage in passages)

    def _steps(self, standing: Standing, face: Face) -> Iterator[tuple[str, Face, list[Passage]]]:
        """The layers that can go next on the way to a whole tower."""
        for name in self._next_layers(standing):
            alive = self._faces.get(standing | {name}, ())
            yield from (
                (name, shown, each) for shown, each in self._under(name, face).items() if shown in alive
            )

    def _reached(self) -> dict[Standing, set[Face]]:
        reached: dict[Standing, set[Face]] = {frozenset(): {_OPEN}}
        queue, states = list(reached), 0
        for standing in queue:
            states += len(reached[standing]) * len(self._tower.floors)
            if states > _MOST_STATES:
                raise TooLooseError
            for name in self._next_layers(standing):
                self._search.checkpoint()
                if shown := {each for face in reached[standing] for each in self._under(name, face)}:
                    if (after := standing | {name}) not in reached:
                        queue.append(after)
                    reached.setdefault(after, set()).update(shown)
        return reached

    def _pruned(self, reached: dict[Standing, set[Face]]) -> dict[Standing, set[Face]]:
        """Keeps the states from which the garden can be reached."""
        alive: dict[Standing, set[Face]] = {}
        for standing, faces in reversed(reached.items()):
            kept = faces if GARDEN in standing else set()
            for name in self._next_layers(standing):
                self._search.checkpoint()
                if later := alive.get(standing | {name}):
                    kept |= {face for face in faces if not later.isdisjoint(self._under(name, face))}
            if kept:
                alive[standing] = kept
        return alive

    def _under(self, name: str, face: Face) -> Mapping[Face, list[Passage]]:
        return self._shelves[name].under(face) if name in self._shelves else {_OPEN: []}

    def _next_layers(self, standing: Standing) -> list[str]:
        if not standing:
            return [DECK]
        free = [floor for floor in self._tower.floors if floor.name not in standing]
        if not free:
            return [] if GARDEN in standing else [GARDEN]
        pinned = [floor.name for floor in free if floor.pin.position == len(free)]
        return pinned or [floor.name for floor in free if floor.pin.position is None]
