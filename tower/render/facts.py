"""Facts drawn on their layer."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour, Frame, Line, Point, Polygon, Role, Shape, Text, circle
from towerweave.geometry.gridlines import Deck
from towerweave.geometry.places import Place
from towerweave.geometry.surface import DOWN, UP, Polyline
from towerweave.tower.model.facts import BRANCH, GOES, HEADING, ON, PATH, RIM_NAMES, TOP, WORD, Fact
from towerweave.tower.model.layer import Layer
from towerweave.tower.render.drawing import PATH_WIDTH

_CROSS, _ARROW = 0.095, 0.17  # in cells


def fact_shapes(
    layer: Layer,
    facts: Iterable[Fact],
    colour: Colour = palette.PATH,
    faint: Colour | None = None,
    beside: Iterable[Fact] = (),
) -> list[Shape]:
    """Lines, with arrows where the direction is known, and crosses in `faint` where the path does not go.

    `beside` are facts that are drawn too, whose lines make some crosses needless.
    """
    own = [fact for fact in facts if fact.layer == layer.name]
    scale = layer.surface.line_scale
    crosses = set(crosses_of(layer, [*own, *(fact for fact in beside if fact.layer == layer.name)]))
    shapes: list[Shape] = []
    for fact in own:
        _, says, value, places = fact
        if says in (PATH, BRANCH) and value:
            width, ink = (
                (PATH_WIDTH * scale, colour) if says == PATH else (PATH_WIDTH * 0.5, faint or palette.BRANCH)
            )
            shapes += (Line(way, width, ink, Role.ANSWER) for way in _ways(layer, *places))
        elif fact in crosses:
            shapes += _cross(_middle(layer, *places)[0], _CROSS * scale, faint or colour)
        elif says == WORD:
            shapes += layer.surface.clue_frame(places[0]).put(
                [Text(value, (0, 0.36), 0.9 / max(4, len(value)), colour, Role.MARK, bold=True)]
            )
        elif says == HEADING:
            shapes.append(
                Line(layer.surface.way_out(places[0], value), PATH_WIDTH * scale, colour, Role.ANSWER)
            )
        elif says == ON and not value:
            shapes += _cross(layer.surface.spot(places[0]), 2 * _CROSS * scale, colour)
    steps = [fact.places for fact in own if fact.says == GOES]
    return shapes + [
        shape for step in _spaced(steps) for shape in _arrow(layer, step[0], step[1], scale, colour)
    ]


def crosses_of(layer: Layer, facts: Collection[Fact]) -> list[Fact]:
    """The steps that are ruled out, but for those that a line beside them or on them already rules out."""
    busy = busy_places(layer, facts)
    branches = {fact.places for fact in facts if fact.says == BRANCH and fact.value}
    return [
        fact
        for fact in facts
        if fact.says == PATH
        and not fact.value
        and busy.isdisjoint(fact.places)
        and fact.places not in branches
    ]


def busy_places(layer: Layer, facts: Iterable[Fact]) -> set[Place]:
    """Those that have both their lines."""
    ends = Counter(place for fact in facts if fact.says == PATH and fact.value for place in fact.places)
    return {place for place, lines in ends.items() if lines > 1} - {*layer.rule.crossings(layer), *RIM_NAMES}


def place_tints(layer: Layer, places: Iterable[Place], colour: Colour) -> list[Shape]:
    """A wash over each place, to lie under everything but the grid."""
    surface = layer.surface
    size = surface.line_scale
    spots = map(surface.spot, places)
    if surface.places != surface.cells:  # a ring, which leaves its dot to be seen
        return [
            Line(circle(spot, 0.19 * size), 0.14 * size, colour, Role.ANSWER, closed=True) for spot in spots
        ]
    return [Polygon(circle(spot, 0.44), colour, Role.ANSWER) for spot in spots]


def _spaced(steps: Collection[tuple[Place, ...]]) -> Iterator[tuple[Place, ...]]:
    """The first step of each stretch and every fourth after it: an arrow on each would hide the clues."""
    following = {step[0]: step for step in steps if step[0] not in RIM_NAMES}
    heads = {step[1] for step in steps}
    for first in (step for step in steps if step[0] in RIM_NAMES or step[0] not in heads):
        stretch = [first]
        while (step := following.pop(stretch[-1][1], None)) is not None:
            stretch.append(step)
        yield from stretch[len(stretch) > 1 :: 4]


def _ways(layer: Layer, a: Place, b: Place) -> list[Polyline]:
    surface = layer.surface
    if b in RIM_NAMES:
        return [way[::-1] for way in _ways(layer, b, a)]
    if a not in RIM_NAMES:
        return surface.route(a, b)
    if isinstance(surface, Deck):
        x, y = surface.spot(b)
        return [((x * 1.09, y * 1.09), (x, y))]
    return [surface.way_out(b, UP if a == TOP else DOWN)[::-1]]


def _middle(layer: Layer, a: Place, b: Place) -> tuple[Point, float]:
    """Halfway along a step, and its bearing there. At a rim or a seam, a little inside it."""
    first, *rest = _ways(layer, a, b)
    share = 0.2 if a in RIM_NAMES else 0.8 if rest or b in RIM_NAMES else 0.5
    left = share * sum(math.dist(*piece) for piece in pairwise(first))
    for start, end in pairwise(first):
        if (length := math.dist(start, end)) and (left := left - length) <= 1e-9:
            break
    dx, dy = end[0] - start[0], end[1] - start[1]
    return (end[0] + dx * left / length, end[1] + dy * left / length), math.degrees(math.atan2(dy, dx))


def _cross(at: Point, reach: float, colour: Colour) -> list[Shape]:
    arms = ((-reach, -reach), (reach, reach)), ((-reach, reach), (reach, -reach))
    return Frame(at).put(Line(arm, 0.4 * reach, colour, Role.ANSWER) for arm in arms)


def _arrow(layer: Layer, a: Place, b: Place, scale: float, colour: Colour) -> list[Shape]:
    at, bearing = _middle(layer, a, b)
    head = Polygon(
        ((_ARROW * 1.4, 0), (-_ARROW, _ARROW * 0.9), (-_ARROW * 0.5, 0), (-_ARROW, -_ARROW * 0.9)),
        colour,
        Role.ANSWER,
    )
    return Frame(at, scale, bearing).put([head])
