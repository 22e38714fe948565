"""A layer and its path in box-drawing characters, as its grid is written. Rings are unrolled."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise

from towerweave.files.grids import BLOCKED, EMPTY
from towerweave.geometry.gridlines import Deck, Gridlines
from towerweave.geometry.places import Place
from towerweave.geometry.rings import Garden
from towerweave.geometry.surface import BACK, DOWN, LEFT, OFFSETS, RIGHT, UP, Heading, Surface
from towerweave.tower.model.facts import BOTTOM, BRANCH, PATH, RIM_NAMES, TOP, Fact
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.trail import Step, Trail
from towerweave.tower.render.drawing import walked_surface
from towerweave.tower.render.facts import crosses_of
from towerweave.tower.rules.toolkit.regions import RegionRule

TextPlace = tuple[int, int]  # a line of text, and a column

_WAYS = ("^v", "<>", ">v", "<v", ">^", "<^", "<>^v", ">^v", "<^v", "<>v", "<>^", "<", "^", ">", "v")
_HEAVY = dict(zip(map(frozenset, _WAYS), "┃━┏┓┗┛╋┣┫┳┻━┃━┃", strict=True))
_LIGHT = dict(zip(map(frozenset, _WAYS), "│─┌┐└┘┼├┤┬┴─│─│", strict=True))
_PITCH = 4  # columns of text to the narrowest cell
_GLYPHS = str.maketrans("^v<>", "↑↓←→")


class _Strokes:
    """Lines on a sheet whose right edge joins its left."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.ways: dict[TextPlace, set[Heading]] = defaultdict(set)

    def run(self, start: TextPlace, heading: Heading, length: int) -> None:
        (down, right), (y, x) = OFFSETS[heading], start
        for _ in range(length):
            self.ways[y, x].add(heading)
            y, x = y + down, (x + right) % self.width
            self.ways[y, x].add(BACK[heading])

    def along(self, y: int, start: int, end: int, heading: Heading | None = None) -> None:
        heading = heading or (RIGHT if end > start else LEFT)
        self.run((y, start), heading, (end - start) * OFFSETS[heading][1] % self.width)


def facts_diagram(
    layer: Layer,
    facts: Collection[Fact],
    earlier: Collection[Fact] = (),
    letters: Mapping[tuple[Place, bool], str] | None = None,
) -> list[str]:
    """What is known of a layer, with `earlier` lines light. A cross is a step that no line rules out already.

    A letter stands at a place of the path, or with True in a cell between such places.
    """
    surface, marks = layer.surface, dict[TextPlace, str]()
    for fact in crosses_of(layer, [*earlier, *facts]):
        marks[_between(surface, *fact.places)] = "×"
    heavy, light = (_strokes(layer, _loose_trail(each), False) for each in (facts, [*earlier, *facts]))
    marks |= {spot: _LIGHT[frozenset(ways)] for each in light[1:] for spot, ways in each.ways.items()}
    marks |= {spot: _HEAVY[frozenset(light[1].ways[spot])] for spot in heavy[1].ways}
    marks |= _clues(layer, Trail(()))
    for (place, is_cell), letter in (letters or {}).items():
        y, x = (
            _dot(surface, place)
            if isinstance(surface, Gridlines) and not is_cell
            else _middle(surface, place)
        )
        marks |= {
            (y, x + index): each for index, each in enumerate(letter, (y, x) in _clues(layer, Trail(())))
        }
    return _text(layer, {**light[0], **_borders(layer), **marks})


def _loose_trail(facts: Collection[Fact]) -> Trail:
    taken = [fact.places for fact in facts if fact.says == PATH and fact.value]
    return Trail(
        tuple(tuple(Step(place, UP, UP) for place in ends) for ends in taken if ends[0] not in RIM_NAMES),
        branches=tuple(fact.places for fact in facts if fact.says == BRANCH and fact.value),
        doors=tuple((slot, UP if rim == TOP else DOWN) for rim, slot in taken if rim in RIM_NAMES),
    )


def layer_diagram(layer: Layer, trail: Trail) -> list[str]:
    sheet, path, branches = _strokes(layer, trail, True)
    lines = {spot: _LIGHT[frozenset(ways)] for spot, ways in branches.ways.items()}
    lines |= {spot: _HEAVY[frozenset(ways)] for spot, ways in path.ways.items()}
    return _text(layer, {**sheet, **_borders(layer), **lines, **_clues(layer, trail)})


def _strokes(layer: Layer, trail: Trail, is_whole: bool) -> tuple[dict[TextPlace, str], _Strokes, _Strokes]:
    """The bare layer, the path and the branches. A trail that is not whole is loose steps."""
    surface = layer.surface
    is_flat_lattice = isinstance(surface, Gridlines) and not isinstance(surface, Deck)
    width = _PITCH * max(surface.row_lengths) + is_flat_lattice
    path, branches = _Strokes(width), _Strokes(width)
    if isinstance(surface, Gridlines):
        return _draw_gridlines(layer, surface, trail, path, is_whole), path, branches
    return _draw_cells(layer, trail, path, branches), path, branches


def _text(layer: Layer, sheet: Mapping[TextPlace, str]) -> list[str]:
    height, width = (max(spot[axis] for spot in (*sheet, (2 * len(layer.clues), 0))) + 1 for axis in (0, 1))
    return ["".join(sheet.get((y, x), " ") for x in range(width)).rstrip() for y in range(height)]


def _dot(surface: Surface, point: Place) -> TextPlace:
    lengths = surface.row_lengths
    return 2 * point[0], point[1] * _PITCH * max(lengths) // lengths[min(point[0], len(lengths) - 1)]


def _middle(surface: Surface, slot: Place) -> TextPlace:
    pitch = _PITCH * max(surface.row_lengths) // surface.row_lengths[slot[0]]
    return 2 * slot[0] + 1, slot[1] * pitch + pitch // 2


def _between(surface: Surface, a: Place, b: Place) -> TextPlace:
    """Halfway along a step, which may be from a rim."""
    if isinstance(surface, Garden) and a not in RIM_NAMES:
        a, b = sorted(surface.door(a, b))
    elif isinstance(surface, Deck) and a not in RIM_NAMES:
        a, b = sorted(surface.corners(a, b)[:2])
    on_lines, widest = isinstance(surface, Gridlines), _PITCH * max(surface.row_lengths)
    pitch = widest // surface.row_lengths[min(b[0], len(surface.row_lengths) - 1)]
    y, x = (2 * b[0], b[1] * pitch) if on_lines else _middle(surface, b)
    if a[0] != b[0]:
        return y + (1 if a == BOTTOM else -1), x
    return y, (x + pitch // 2 * (1 if surface.heading(a, b) == LEFT else -1)) % widest


def _borders(layer: Layer) -> dict[TextPlace, str]:
    found: dict[TextPlace, str] = {}
    for a, b in layer.surface.links:
        if isinstance(layer.rule, RegionRule) and layer.rule.labels and layer.rule.is_border(a, b):
            y, x = _between(layer.surface, a, b)
            found |= {(y, x): "│"} if a[0] == b[0] else {(y, x + beside): "─" for beside in (-1, 0, 1)}
    return found


def _clues(layer: Layer, trail: Trail) -> Mapping[TextPlace, str]:
    texts = {cell: letter.lower() for cell, letter in trail.letters.items()}
    texts |= {cell: clue.translate(_GLYPHS) for cell, clue in layer.clued.items()}
    texts |= dict.fromkeys(layer.blocked, BLOCKED)
    found: dict[TextPlace, str] = {}
    for cell, text in texts.items():
        y, x = _middle(layer.surface, cell)
        found |= {(y, x + index): letter for index, letter in enumerate(text, -((len(text) - 1) // 2))}
    return found


def _draw_cells(layer: Layer, trail: Trail, path: _Strokes, branches: _Strokes) -> dict[TextPlace, str]:
    surface = walked_surface(layer, trail)
    for stretch in trail.stretches:
        _draw_walk(surface, stretch, path)
    for slot, heading in trail.doors:
        if isinstance(surface, Garden):
            _draw_slots(surface, surface.slots_to(slot), path)
        path.run(_middle(surface, slot), heading, 1)
    for branch in trail.branches:
        _draw_walk(surface, branch, branches)
    return {_middle(surface, slot): EMPTY for slot in surface.cells}


def _draw_walk(surface: Surface, cells: Sequence[Place], strokes: _Strokes) -> None:
    for a, b in pairwise(cells):
        _draw_slots(surface, surface.slot_route(a, b) if isinstance(surface, Garden) else (a, b), strokes)


def _draw_slots(surface: Surface, slots: Sequence[Place], strokes: _Strokes) -> None:
    for a, b in pairwise(slots):
        if a[0] == b[0]:
            (y, start), (_, end) = _middle(surface, a), _middle(surface, b)
            strokes.along(y, start, end, surface.heading(a, b))
        else:  # between rings of different counts it jogs sideways in the gap
            (y, start), (_, end) = _middle(surface, min(a, b)), _middle(surface, max(a, b))
            strokes.run((y, start), DOWN, 1)
            strokes.along(y + 1, start, end)
            strokes.run((y + 2, end), UP, 1)


def _draw_gridlines(
    layer: Layer, surface: Gridlines, trail: Trail, path: _Strokes, is_whole: bool
) -> dict[TextPlace, str]:
    spot = partial(_dot, surface)

    def pieces() -> Iterator[tuple[Place, Place]]:
        for visit in trail.visits:
            for a, b in pairwise(step.place for step in visit):
                yield from pairwise(surface.corners(a, b) if isinstance(surface, Deck) else (a, b))

    for a, b in pieces():
        if a[0] == b[0]:
            path.along(2 * a[0], spot(a)[1], spot(b)[1], surface.heading(a, b))
        else:
            path.run(spot(max(a, b)), UP, 2)
    points = {spot(point): "·" for point in surface.places}
    if isinstance(surface, Deck):  # unrolled, the centre is the whole top line
        ends = (step.place for visit in trail.visits for step in (visit[0], visit[-1]) if is_whole)
        for point in filter(
            lambda point: point[0] == surface.rim_row, (*ends, *(point for point, _ in trail.doors))
        ):
            path.run(spot(point), DOWN, 1)
        points |= {(0, x): "·" for x in range(path.width)}
    return points
