"""Numbers the visits that a path makes to a region."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from towerweave.geometry.places import Place
from towerweave.solver.model import FALSE, TRUE, Literal
from towerweave.solver.paths import Net


def number_visits(
    net: Net, region: Mapping[Place, Mapping[int, Literal]], most: int, parts: Callable[[Place, Place], bool]
) -> None:
    """Makes each place's choice the number of its visit to the region, from 1; `most` means that or more.

    A step that `parts` begins a new visit. The net must be ordered and filled, with no crossings.
    """
    model = net.model
    # begun[place][k]: by the time that the path is at this place, it has begun more than k visits.
    begun = {place: [model.new_bool() for _ in range(most)] for place in net.used if place not in region}
    for place, choice in region.items():
        later = (model.one_of(on for number, on in choice.items() if number > k) for k in range(1, most))
        begun[place] = [TRUE, *later]

    def carry(before: Sequence[Literal], place: Place, taken: Literal, is_new: bool) -> None:
        for old, new in zip([TRUE, *before] if is_new else before, begun[place], strict=False):
            model.equal(old, new, taken)

    def step(a: Place, b: Place, there: Literal, back: Literal, either: Literal, is_new: bool) -> None:
        if is_new and (a in region or b in region):
            carry(begun[a], b, there, b in region)
            carry(begun[b], a, back, a in region)
        else:
            carry(begun[a], b, either, False)

    for (a, b), edge in net.edges.items():
        step(a, b, net.arcs[a, b], net.arcs[b, a], edge, parts(a, b))
        for number in range(1, most + 1) if a in region and not parts(a, b) else ():
            model.equal(region[a].get(number, FALSE), region[b].get(number, FALSE), edge)
    for (one, other), either in net.returns.items():
        step(one.place, other.place, net.successions[one, other], net.successions[other, one], either, True)
    in_all = _totals(net, begun, region)
    for gate in net.gates:
        carry([FALSE] * most, gate.place, net.successions[None, gate], gate.place in region)
        carry(in_all, gate.place, net.successions[gate, None], False)


def _totals(net: Net, begun: Mapping[Place, Sequence[Literal]], region: Iterable[Place]) -> list[Literal]:
    """Implied, but it lets the search count back from the path's end as well as on from its start."""
    in_all = [net.model.any_of(column) for column in zip(*(begun[place] for place in region), strict=True)]
    for row in begun.values():
        for fewer, more in pairwise(row):
            net.model.clause(fewer, ~more)
        for so_far, ever in zip(row, in_all, strict=True):
            net.model.clause(~so_far, ever)
    return in_all
