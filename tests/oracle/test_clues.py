"""One path under many sets of clues, on floors too large to list the solutions of."""

from itertools import pairwise

import pytest

import towerweave
from tests import oracle
from towerweave.geometry.surface import BACK
from towerweave.loading import load_answers, parse_puzzle
from towerweave.solver.model import FALSE, Model
from towerweave.solver.search import Search
from towerweave.tower.model.assembly import Stack
from towerweave.tower.solve.layer_net import LayerNet


def constraints_allow(layer, trail):
    net = LayerNet(Model(), layer, flips=True).net
    gates = {(gate.place, gate.inward): gate for gate in net.gates}
    entries = [gates[visit[0].place, visit[0].came] for visit in trail.visits]
    exits = [gates[visit[-1].place, BACK[visit[-1].goes]] for visit in trail.visits]
    steps = {(a.place, b.place) for visit in trail.visits for a, b in pairwise(visit)}
    net.model.require(on if step in steps else ~on for step, on in net.arcs.items())
    net.model.require(gate.enters if gate in entries else ~gate.enters for gate in net.gates)
    net.model.require(gate.leaves for gate in exits)
    net.model.require(
        net.successions[pair] for pair in zip(exits, entries[1:], strict=False) if net.successions
    )
    net.model.require(net.branches.get(step, FALSE) for branch in trail.branches for step in pairwise(branch))
    spelled = zip(entries, trail.words, strict=False)
    net.model.require(net.visit_names[gate.place].get(word, FALSE) for gate, word in spelled)
    net.model.clause(net.flipped if trail.flipped else ~net.flipped)
    return Search().solver(net.model).solve(Search()) is not None


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rule", oracle.FLOOR_RULES)
def test_faults_and_constraints_give_the_oracle_s_verdict(rule, seed):
    planted = oracle.larger_tower(seed, rule)
    before, verdicts = {}, set()
    for text, data in [planted, *oracle.near_towers(*planted, seed, 20)]:
        tower, is_right = parse_puzzle(text, "near.toml"), oracle.is_right(text, data)
        assert towerweave.check(tower, data).ok == is_right, text
        (answer,) = load_answers(tower, data)
        trails = Stack(tower, answer.assembly).trails(answer)
        changed = (layer for name, layer in tower.layers.items() if layer != before.get(name))
        assert all(constraints_allow(layer, trails[layer.name]) for layer in changed) == is_right, text
        before = before or tower.layers
        verdicts.add(is_right)
    assert verdicts == {True, False}
