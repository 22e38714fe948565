"""Surfaces set in space, and joined into one graph."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from towerweave.geometry.places import Place
from towerweave.geometry.surface import Position, Surface

if TYPE_CHECKING:
    import networkx as nx
    from trimesh import Trimesh

Node = tuple[str, Place]  # a piece's name, and a place on it


@dataclass(frozen=True)
class Pose:
    """A rigid move: a half turn about the x axis if `flipped`, a turn about z, then a shift."""

    turn: float = 0  # in whole turns, anticlockwise from above
    flipped: bool = False
    shift: Position = (0, 0, 0)

    @property
    def matrix(self) -> list[list[float]]:
        cos, sin = math.cos(self.turn * math.tau), math.sin(self.turn * math.tau)
        sign = -1 if self.flipped else 1
        x, y, z = self.shift
        return [[cos, -sin * sign, 0, x], [sin, cos * sign, 0, y], [0, 0, sign, z], [0, 0, 0, 1]]

    def apply(self, position: Position) -> Position:
        x, y, z = (a * position[0] + b * position[1] + c * position[2] + d for a, b, c, d in self.matrix[:3])
        return x, y, z


@dataclass(frozen=True)
class PlacedSurface:
    name: str
    surface: Surface
    pose: Pose

    def position(self, place: Place, above: float = 0) -> Position:
        return self.pose.apply(self.surface.lift(self.surface.spot(place), above))

    def mesh(self) -> Trimesh:
        mesh = self.surface.mesh()
        mesh.apply_transform(self.pose.matrix)
        return mesh


def stitch(
    pieces: Iterable[PlacedSurface], joins: Iterable[tuple[Node, Node]], without: Collection[Node] = ()
) -> nx.Graph[Node]:
    """The pieces' own graphs, and the joins between them, less the nodes that are blocked or covered."""
    import networkx as nx

    graph: nx.Graph[Node] = nx.Graph()
    for piece in pieces:
        graph.add_nodes_from((piece.name, place) for place in piece.surface.places)
        graph.add_edges_from(((piece.name, a), (piece.name, b)) for a, b in piece.surface.links)
    graph.add_edges_from(joins)
    graph.remove_nodes_from(without)
    return graph
