"""Every way to stack listed passages, found from the garden up.

A state is the set of layers that stand and the face that they show, however they were stacked, so orders
and rotations are never listed. A layer with no shelf is a wildcard that fits anything.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.model.facts import POSITION, ROTATION, UNDER, Fact
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.tower import Tower
from towerweave.tower.solve.passages import Face, Gap, Passage, Pattern, crossings

_MOST_STATES = 1_500_000  # about 200 MB
_OPEN = Face(None, None)

Standing = frozenset[str]
Slot = tuple[Standing, str]  # a layer, on top of some others


class Allowed:
    """The places in the assembly that some facts leave to each layer."""

    def __init__(self, tower: Tower, holds: Iterable[Fact], breaks: Fact | None = None) -> None:
        self.around, self._floors = tower.around, [floor.name for floor in tower.floors]
        self._positions = {name: set(range(1, len(self._floors) + 1)) for name in self._floors}
        self._positions |= {GARDEN: {0}, DECK: {len(self._floors) + 1}}
        self.rotations = {name: set(range(tower.around)) for name in tower.layers} | {GARDEN: {0}}
        self._under: list[tuple[str, str]] = []
        self.tracks_rotation = False
        self.next_layers = cache(self._next_layers)
        for fact in (*holds, *[breaks] * bool(breaks)):
            assert fact is not None
            if fact.says in (POSITION, ROTATION):
                values = (self._positions if fact.says == POSITION else self.rotations)[fact.layer]
                (values.difference_update if fact is breaks else values.intersection_update)([fact.value])
                self.tracks_rotation |= fact.says == ROTATION
            elif fact.says == UNDER and fact is not breaks:
                self._under.append((fact.layer, fact.value))

    def _next_layers(self, standing: Standing) -> list[str]:
        due = {upper for lower, upper in self._under if lower in standing and upper not in standing}
        waiting = {upper for lower, upper in self._under if lower not in standing}
        return [
            name
            for name, positions in self._positions.items()
            if len(standing) in positions and name not in standing and name not in waiting and due <= {name}
        ]

    def sure_rotation(self, name: str) -> int | None:
        rotations = self.rotations[name]
        return min(rotations) if self.tracks_rotation and len(rotations) == 1 else None


class Shelf:
    """One layer's passages, by the faces that they fit on and then show."""

    def __init__(self, name: str, passages: Sequence[Passage], allowed: Allowed) -> None:
        self.size, self._around = len(passages), allowed.around
        self._rotations, self._sure = allowed.rotations[name], allowed.sure_rotation(name)
        self._passages = list(passages)
        self._by_pattern: dict[Pattern, list[Passage]] = defaultdict(list)
        for passage in passages:
            self._by_pattern[passage.lower.pattern].append(passage)
        self._on: dict[Face, Mapping[Face, list[Passage]]] = {}
        self._tried: set[Face] = set()
        self._fitting: set[Face] = set()

    def fitting(self, faces: set[Face]) -> set[Face]:
        """Those that it can stand on. They are few, and sets find them far sooner than a loop does."""
        self._fitting.update(face for face in faces - self._tried if self.on(face))
        self._tried |= faces
        return faces & self._fitting

    def on(self, face: Face) -> Mapping[Face, list[Passage]]:
        if face.rim and face.rim.pattern not in self._by_pattern:
            return {}
        if (shown := self._on.get(face)) is None:
            shown = self._on[face] = defaultdict(list)
            for passage in self._by_pattern.get(face.rim.pattern, ()) if face.rim else self._passages:
                rotation = (
                    self._sure if face.start is None else (face.start - passage.lower_start) % self._around
                )
                if rotation is not None and rotation not in self._rotations:
                    continue
                if not face.rim or crossings(face.rim, passage.lower):
                    start = None if rotation is None else (rotation + passage.upper_start) % self._around
                    shown[Face(passage.upper, start)].append(passage)
        return shown


class Stackings:
    def __init__(self, allowed: Allowed, shelf_at: Callable[[Slot], Shelf | None], search: Search) -> None:
        self._allowed, self._shelf_at, self._search = allowed, cache(shelf_at), search
        reached = self._reached()
        self.most_standing = next(reversed(reached))  # one of the largest sets that can be stacked
        self._faces = self._pruned(reached)
        self.exist = bool(self._faces)

    def gaps(self) -> dict[Slot, Gap]:
        """For each wildcard that is still of use: what may be below it and above it, in its own columns."""
        gaps: dict[Slot, Gap] = {}
        undersides = cache(self._undersides)
        for standing, faces in self._faces.items():
            for name in self._allowed.next_layers(standing):
                after = standing | {name}
                if after in self._faces and not self._shelf_at((standing, name)):
                    above = {_OPEN} if name == DECK else undersides(after)
                    gaps[standing, name] = self._as_seen(name, faces), self._as_seen(name, above)
        return gaps

    def _undersides(self, standing: Standing) -> set[Face]:
        faces = set[Face]()
        for name, _, passages in self._steps(standing, _OPEN):
            if not passages:
                return {_OPEN}
            turn = self._allowed.sure_rotation(name)
            faces.update(
                Face(each.lower, None if turn is None else each.lower_start + turn) for each in passages
            )
        return faces

    def stacks(self, standing: Standing = frozenset(), face: Face = _OPEN) -> Iterator[dict[str, Passage]]:
        """Once there are no wildcards: a passage for each layer, from the garden up."""
        if DECK in standing:
            yield {}
        for name, shown, passages in self._steps(standing, face) if self.exist else ():
            for higher in self.stacks(standing | {name}, shown):
                yield from ({name: passage, **higher} for passage in passages)

    def _as_seen(self, name: str, faces: set[Face]) -> frozenset[Face] | None:
        turn, around = self._allowed.sure_rotation(name), self._allowed.around
        if _OPEN in faces:
            return None
        if not self._allowed.tracks_rotation:
            return frozenset(faces)
        return frozenset(
            Face(rim, None if turn is None or start is None else (start - turn) % around)
            for rim, start in faces
        )

    def _steps(self, standing: Standing, face: Face) -> Iterator[tuple[str, Face, list[Passage]]]:
        """The layers that can go next on the way to a whole tower."""
        for name in self._allowed.next_layers(standing):
            alive = self._faces.get(standing | {name}, ())
            shown = shelf.on(face) if alive and (shelf := self._shelf_at((standing, name))) else {_OPEN: []}
            yield from ((name, each, passages) for each, passages in shown.items() if each in alive)

    def _reached(self) -> dict[Standing, set[Face]]:
        reached: dict[Standing, set[Face]] = {frozenset(): {_OPEN}}
        queue, states = list(reached), 0
        for standing in queue:
            for name in self._allowed.next_layers(standing):
                self._search.checkpoint()
                if (states := states + len(reached[standing]) + 1) > _MOST_STATES:
                    raise OutOfWorkError
                shelf = self._shelf_at((standing, name))
                if (
                    shown := set[Face]().union(*map(shelf.on, shelf.fitting(reached[standing])))
                    if shelf
                    else {_OPEN}
                ):
                    if (after := standing | {name}) not in reached:
                        queue.append(after)
                    reached.setdefault(after, set()).update(shown)
        return reached

    def _pruned(self, reached: dict[Standing, set[Face]]) -> dict[Standing, set[Face]]:
        """Keeps the states from which the deck can be reached."""
        alive: dict[Standing, set[Face]] = {}
        for standing, faces in reversed(reached.items()):
            kept = faces if DECK in standing else set()
            for name in self._allowed.next_layers(standing):
                self._search.checkpoint()
                if later := alive.get(standing | {name}):
                    shelf = self._shelf_at((standing, name))
                    kept |= (
                        {f for f in shelf.fitting(faces) if not later.isdisjoint(shelf.on(f))}
                        if shelf
                        else faces
                    )
            if kept:
                alive[standing] = kept
        return alive
