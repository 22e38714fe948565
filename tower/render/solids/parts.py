"""A tower for a 3D printer: the garden as its base, a tube a floor, the deck as its lid, and joint rings.

Each part lies in its layer's own frame, in millimetres, with its underside on z = 0.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

import shapely
from manifold3d import Manifold

from towerweave.core.paper import PaperOptions
from towerweave.core.solids import SolidOptions, SolidPart, Solids, engraving_warnings
from towerweave.drawing.shapes import Drawing, Frame
from towerweave.files.errors import InputError, Problem
from towerweave.files.language import counted, tr
from towerweave.geometry import carving
from towerweave.geometry.carving import OVERSHOOT, SLOPE
from towerweave.geometry.engraving import Engraver, clipped
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.tower import Tower
from towerweave.tower.render.drawing import layer_drawing
from towerweave.tower.render.paper.nets import StretchedFloor
from towerweave.tower.render.paper.printable import cell_size
from towerweave.tower.render.solids.joint import LEAST_OPENING, RingJoint

_GRIDLINE = 1.1  # on a wall a level groove is a V, and one this wide is 0.4 mm deep
_GARDEN_MARGIN = 2.0
_DECK_MARGIN = 1.5  # the deck's drawing is shrunk by this, so that its rim is a whole groove like the others
_GUIDE_DEPTH = 0.3


def tower_solids(tower: Tower, options: SolidOptions) -> Solids:
    cell = cell_size(tower, PaperOptions(options.circumference, cell=options.cell))
    maker = _TowerParts(tower, options, cell)
    parts = (
        SolidPart(tower.garden.name, maker.garden),
        *(SolidPart(floor.name, partial(maker.floor, floor)) for floor in tower.floors),
        SolidPart(tower.deck.name, maker.deck),
        SolidPart("joint-ring", maker.ring, copies=len(tower.floors) + 1),
        SolidPart("test-piece", maker.test_piece, is_test=True),
    )
    warnings = engraving_warnings(maker.engraver, maker.drawings) if options.paper is None else ()
    return Solids(parts, cell, tuple(_measures(maker)), tuple(_steps(maker)), tuple(warnings))


@dataclass(frozen=True)
class _TowerParts:
    tower: Tower
    options: SolidOptions
    cell: float

    def __post_init__(self) -> None:
        if causes := list(_misfits(self.joint)):
            raise InputError(*(Problem(cause, self.tower.source) for cause in causes))

    @cached_property
    def joint(self) -> RingJoint:
        around, options = self.tower.around, self.options
        radius = around * self.cell / math.tau - (options.paper or 0) / 2
        return RingJoint(
            around, radius, options.wall, options.clearance, min(map(self.height, self.tower.floors))
        )

    @cached_property
    def engraver(self) -> Engraver:
        return Engraver(self.cell, self.options.depth, self.options.nozzle, _GRIDLINE)

    @cached_property
    def drawings(self) -> dict[str, Drawing]:
        tower = self.tower
        shrunk = Frame(scale=1 - _DECK_MARGIN / self.joint.radius)
        return {
            tower.garden.name: layer_drawing(tower.garden),
            **{floor.name: layer_drawing(self._stretched(floor)) for floor in tower.floors},
            tower.deck.name: layer_drawing(tower.deck).framed(shrunk),
        }

    def height(self, floor: Layer) -> float:
        return self.options.floor_height or self.cell * len(floor.clues)

    def ring(self) -> Manifold:
        return self.joint.ring().translate((0, 0, self.joint.reach))

    def floor(self, floor: Layer) -> Manifold:
        return self._tube(floor, self.height(floor))

    def test_piece(self) -> Manifold:
        """The first row of a floor, with a socket in each end."""
        floor = self.tower.floors[0]
        return self._tube(floor, max(self.height(floor) / len(floor.clues), 2 * self.joint.collar))

    def garden(self) -> Manifold:
        joint, garden = self.joint, self.tower.garden
        outer, top = garden.surface.box.right * self.cell + _GARDEN_MARGIN, joint.collar + OVERSHOOT
        lawn = carving.disc(outer, carving.facets(outer)).difference(
            carving.disc(joint.opening, joint.segments)
        )
        plate = carving.prism(lawn, 0, top) - joint.socket.translate((0, 0, top))
        if self.options.paper is not None:
            return plate - self._guide(outer, top)
        return plate - carving.face_cutter(self.engraver.recesses(self.drawings[garden.name]), top)

    def deck(self) -> Manifold:
        """Its rim's points stand over the middles of columns, so its notches lie half a cell round."""
        joint = self.joint
        channel = joint.channel().rotate((0, 0, 180 / joint.around))
        top = channel.bounding_box()[5] + self.options.wall
        lid = carving.prism(carving.disc(joint.radius, joint.segments), 0, top) - channel
        if self.options.paper is not None:
            return lid - self._guide(joint.radius, top)
        face = carving.face_cutter(self.engraver.recesses(self.drawings[self.tower.deck.name]), top)
        return lid - face - self._stairs(top)

    def _stairs(self, top: float) -> Manifold:
        """A groove from each point of the deck's rim, out and down to the middle of the cell below."""
        radius, depth, half = self.joint.radius, self.options.depth, max(_GRIDLINE, self.engraver.groove) / 2
        down = shapely.box(radius - depth, -half, radius + OVERSHOOT, half)
        out = shapely.box(radius - _DECK_MARGIN, -half, radius + OVERSHOOT, half)
        stair = carving.prism(down, -OVERSHOOT, top) + carving.prism(out, top - depth, top + OVERSHOOT)
        around = self.joint.around
        return carving.joined(stair.rotate((0, 0, 360 * point / around)) for point in range(around))

    def _tube(self, floor: Layer, height: float) -> Manifold:
        """The floor from its first row down to this height."""
        joint, tube = self.joint, _blank_tube(self.joint, height, self.options.paper is None)
        if self.options.paper is not None:
            return tube - self._guide(joint.radius, height)
        reach = shapely.box(-self.cell, -height - self.cell, (joint.around + 1) * self.cell, self.cell)
        recesses = clipped(self.engraver.recesses(self.drawings[floor.name]), reach)
        cell = min(self.cell, self.height(floor) / len(floor.clues))
        return carving.engraved_tube(tube, recesses, joint.radius, height, cell, joint.segments)

    def _guide(self, radius: float, top: float) -> Manifold:
        """A nick where the first column starts, so that paper can be lined up with the stops."""
        half = self.engraver.groove / 2
        nick = shapely.box(radius - _GUIDE_DEPTH, -half, radius + OVERSHOOT, half)
        return carving.prism(nick, -OVERSHOOT, top + OVERSHOOT)

    def _stretched(self, floor: Layer) -> Layer:
        rows = floor.surface.row_lengths
        return replace(floor, surface=StretchedFloor(rows, self.height(floor) / self.cell / len(rows)))


@lru_cache(maxsize=1)  # most floors are alike
def _blank_tube(joint: RingJoint, height: float, is_to_be_engraved: bool) -> Manifold:
    profile = _tube_profile(joint, height, joint.radius + (OVERSHOOT if is_to_be_engraved else 0))
    return carving.turned(profile, joint.segments) - joint.socket - joint.socket.translate((0, 0, height))


def _tube_profile(joint: RingJoint, height: float, outer: float) -> list[tuple[float, float]]:
    """Thick at each end, for the socket to be cut from, and one wall thick between."""
    rise = min((joint.radius - joint.wall - joint.opening) * SLOPE, height / 2 - joint.collar)
    end = [
        (outer, 0),
        (joint.opening, 0),
        (joint.opening, joint.collar),
        (joint.opening + rise / SLOPE, joint.collar + rise),
    ]
    return [*end, *((radius, height - z) for radius, z in reversed(end))]


def _misfits(joint: RingJoint) -> Iterator[str]:
    if joint.opening < LEAST_OPENING:
        least = 2 * (joint.radius + LEAST_OPENING - joint.opening)
        yield (
            f"a floor {2 * joint.radius:.1f} mm across has no room for a joint ring; "
            f"give a --diameter of {math.ceil(least + 0.1)} or more, or a thinner --wall"
        )
    if joint.lowest_floor < joint.least_floor:
        yield (
            f"a floor {joint.lowest_floor:.1f} mm high has no room for a joint ring in each end; "
            f"give a --floor-height of {math.ceil(joint.least_floor)} or more, or a thinner --wall"
        )


def _measures(maker: _TowerParts) -> Iterator[str]:
    joint, height = maker.joint, sum(map(maker.height, maker.tower.floors))
    yield tr(
        "The floors are {across} mm across and stand {high} mm high together; a cell is {cell} mm wide.",
        across=f"{2 * joint.radius:.1f}",
        high=round(height),
        cell=f"{maker.cell:.1f}",
    )
    wall, gap = f"{joint.wall:g}", f"{joint.clearance:g}"
    yield tr("Walls are {wall} mm thick, and a joint ring has {gap} mm of clearance.", wall=wall, gap=gap)


def _steps(maker: _TowerParts) -> Iterator[str]:
    yield tr(
        "Print the test piece and one joint ring first. The ring should drop in, and click at each cell as "
        "it turns. If it binds, raise --clearance by 0.1; if it rattles, lower it."
    )
    rings = counted(len(maker.tower.floors) + 1, "joint ring")
    yield tr("Print each layer once and {rings}, as they lie in their files, without supports.", rings=rings)
    if maker.options.paper is not None:
        height = f" --floor-height {maker.options.floor_height:g}" if maker.options.floor_height else ""
        yield tr(
            "Print the paper parts with {options}, and cut the deck's teeth off. Glue each on with the start "
            "of its first column at the nick.",
            options=f"--circumference {maker.cell * maker.joint.around:.1f}{height}",
        )
    yield tr("Put a ring in the garden, a floor on it, a ring in that floor, and so on up to the deck.")
    yield tr("Glue no part to another. Hand each team its floors loose and mixed, with the rules.")
