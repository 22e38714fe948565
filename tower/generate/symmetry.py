"""Makes the cells that have a mark stand in a symmetric pattern. What the marks say breaks it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from towerweave.files.grids import EMPTY
from towerweave.geometry.places import Place
from towerweave.tower.model.layer import Clue, Layer

ClueSet = tuple[Clue, ...]  # that go or stay together
Twins = Mapping[Place, Place]


def symmetries(floor: Layer) -> Iterator[Twins]:
    """Every mirror and half turn, and the shift by half the way round."""
    last, around = len(floor.clues) - 1, floor.around
    moves = [(is_upset, -1, shift) for is_upset in (False, True) for shift in range(around)]
    moves += [(True, 1, 0)] * bool(last) + [(False, 1, around // 2)] * (around % 2 == 0)
    for is_upset, sign, shift in moves:
        yield {
            (r, c): (last - r if is_upset else r, (shift + sign * c) % around) for r, c in floor.surface.cells
        }


def marked(layer: Layer) -> set[Place]:
    return {cell for cell in layer.surface.cells if layer.clue(cell) != EMPTY}


def cheapest(full: Layer, cells: Collection[Place]) -> tuple[int, Twins] | None:
    """How few marks make these cells symmetric, and under which move. `full` has all that it may have."""
    possible = marked(full)
    closed = (({*cells, *map(twins.__getitem__, cells)}, twins) for twins in symmetries(full))
    return min(
        ((len(each), twins) for each, twins in closed if each <= possible),
        key=lambda pair: pair[0],
        default=None,
    )


def paired(full: Layer, spare: Sequence[ClueSet], twins: Twins) -> tuple[Layer, list[ClueSet]]:
    """Without the clues whose twin can have none; and the sets in which the others may go."""
    groups = dict[frozenset[Place], list[Clue]]()
    for (clue,) in spare:
        groups.setdefault(frozenset((clue.cells[0], twins[clue.cells[0]])), []).append(clue)
    possible, staying = marked(full), marked(full.rule.without(full, [clue for (clue,) in spare]))
    lonely = [clue for cells, clues in groups.items() if not cells <= possible for clue in clues]
    free = (clues for cells, clues in groups.items() if cells <= possible - staying)
    return full.rule.without(full, lonely), list(map(tuple, free))
