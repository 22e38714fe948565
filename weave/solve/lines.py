"""The lines of a weave as constraints.

A port is the middle of a crossing's side. The top tile joins the four ports of its crossing in two pairs,
and joined ports carry the same label: the number of their meeting, in binary. That makes each line reach
the right person. A closed loop could still carry a meeting's label past its `at`, so one circuit runs
along all the meetings' lines in turn, and a port that it skips has the label 0.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from towerweave.geometry.places import Place
from towerweave.solver.model import TRUE, Literal
from towerweave.solver.search import Search
from towerweave.weave.model import TILES, Weave
from towerweave.weave.solve.orders import Orders

Port = tuple[int, int]  # in half crossings: the middle of crossing (r, c) is (2r + 1, 2c + 1)
Arc = tuple[Hashable, Hashable, Literal]


def add_lines(orders: Orders, search: Search) -> None:
    """Requires the weave's meetings. People who are in none may reach anybody."""
    weave, model = orders.weave, orders.model
    if not weave.meetings:
        return
    joins = [*_tile_joins(orders, search), *((a, b, TRUE) for a, b in u_turns(weave))]
    ports = dict.fromkeys(port for a, b, _ in joins for port in (a, b))
    width = len(weave.meetings).bit_length()
    labels = {port: [model.new_bool() for _ in range(width)] for port in ports}

    def has_label(port: Port, number: int) -> list[Literal]:
        return [bit if number >> power & 1 else ~bit for power, bit in enumerate(labels[port])]

    arcs: list[Arc] = []
    for a, b, joined in joins:
        search.checkpoint()
        for bits in zip(labels[a], labels[b], strict=True):
            model.equal(*bits, when=joined)
        for tail, head in (a, b), (b, a):
            arcs.append((tail, head, model.new_bool()))
            model.clause(~arcs[-1][2], joined)
    arcs += ((port, port, model.all_of(has_label(port, 0))) for port in ports)

    entrances = doors(weave)
    for number, meeting in enumerate(weave.meetings, 1):
        start, end = (entrances[person] for person in meeting.people)
        model.require([*has_label(start, number), *has_label(end, number)])
        arcs += (number, start, TRUE), (end, number % len(weave.meetings) + 1, TRUE)
        if meeting.at:
            strip, cell = weave.ids[meeting.at]
            for laid, is_there in orders.ways[strip.name]:
                passed = (model.all_of(has_label(port, number)) for port in _ports(laid.crossing(cell)))
                model.clause(~is_there, *passed)
    model.circuit(arcs)


def _tile_joins(orders: Orders, search: Search) -> Iterator[tuple[Port, Port, Literal]]:
    weave, model = orders.weave, orders.model
    givers: dict[tuple[Place, str, bool], list[Literal]] = defaultdict(list)
    for ways in orders.ways.values():
        search.checkpoint()
        for laid, is_there in ways:
            for cell, fact in enumerate(laid.strip.cells):
                if fact.truth:
                    givers[laid.crossing(cell), fact.tile, laid.strip.is_column].append(is_there)
    for place in ((r, c) for r in range(len(weave.rows)) for c in range(len(weave.columns))):
        search.checkpoint()
        straight, slash, backslash = (
            model.one_of([model.one_of(givers[place, tile, is_column]) for is_column in (False, True)])
            for tile in TILES
        )
        model.exactly_one([straight, slash, backslash])
        north, east, south, west = _ports(place)
        yield from ((north, south, straight), (west, east, straight))
        yield from ((north, west, slash), (south, east, slash))
        yield from ((north, east, backslash), (south, west, backslash))


def _ports(place: Place) -> tuple[Port, Port, Port, Port]:
    """North, east, south and west."""
    y, x = 2 * place[0] + 1, 2 * place[1] + 1
    return (y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)


def doors(weave: Weave) -> dict[str, Port]:
    top = {person: (0, 2 * c + 1) for c, person in enumerate(weave.top)}
    return top | {person: (2 * r + 1, 0) for r, person in enumerate(weave.left)}


def u_turns(weave: Weave) -> Iterator[tuple[Port, Port]]:
    """Down the right edge and back along the bottom, the ports pair off."""
    bottom, right = 2 * len(weave.rows), 2 * len(weave.columns)
    ports = [*((y, right) for y in range(1, bottom, 2)), *((bottom, x) for x in range(right - 1, 0, -2))]
    return zip(ports[::2], ports[1::2], strict=True)
