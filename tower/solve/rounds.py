"""Puts a layer's visits in order. A visit's round is how many began at the same rim before it."""

from __future__ import annotations

from collections.abc import Mapping

from towerweave.solver.model import FALSE, Literal, Model
from towerweave.solver.paths import Gate
from towerweave.tower.solve.layer_net import LayerNet


class Rounds:
    """Each visit carries one round along its cells. The caller ties the rounds to the neighbours."""

    def __init__(self, model: Model, layer: LayerNet) -> None:
        self._model, self._layer = model, layer
        self._by_lane = {
            lane: model.new_choice(range((layer.around + 1) // 2), used)
            for lane, used in layer.net.lanes.items()
        }
        for a, b, edge in layer.net.lane_edges():
            for number, on in self._by_lane[a].items():
                model.equal(on, self._by_lane[b][number], edge)
        self._follows: dict[tuple[Gate, Gate], Literal] = {}

    def at(self, gate: Gate) -> Mapping[int, Literal]:
        return self._by_lane[self._layer.net.lane(gate.place, gate.inward)]

    def follows(self, left: Gate, entered: Gate) -> Literal:
        """Whether the path leaves by one gate, and the next round at that rim is the other gate's."""
        if (left, entered) not in self._follows:
            model, passes, later = self._model, self._layer.passes_through[left], self.at(entered)
            follows = self._follows[left, entered] = model.new_bool()
            model.clause(~follows, left.leaves)
            model.equal(follows, later[0], passes)
            with model.only_if(left.leaves), model.only_if(~passes):
                for number, on in self.at(left).items():
                    model.equal(follows, later.get(number + 1, FALSE), on)
        return self._follows[left, entered]
