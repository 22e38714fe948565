"""A question must bring back just the passages that fit: one lost would make a false proof."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from tests.tower.towers import layer, tower
from towerweave.solver.model import Model
from towerweave.solver.search import Search
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.passages import crossings
from towerweave.tower.solve.questions import EVERYTHING, answering, asking, demands_on

FLOORS = {
    "plain": layer(grid=". # . . . ./. . . . # ."),
    "one high": layer(grid=". . . . . ."),
    "ice": layer("icebarn", "~ ~ . # . ./~ . . . . #"),
    "kaisu": layer("kaisu", "o . . . . ./. . . o . #", regions="aaabbb/aaabbb"),
}


def floor_of(name):
    return tower(FLOORS[name]).floors[0]


def asked(name, questions):
    model, found = Model(), []
    net = LayerNet(model, floor_of(name), flips=True)
    asking(model, net, questions)
    assert Search().enumerate(model, lambda values: found.append(net.passage(values)) or True)
    return found


@cache
def alone(name):
    return asked(name, EVERYTHING)


def fits(below, above):
    return not (below and above) or (below.pattern == above.pattern and crossings(below, above) is not None)


@pytest.mark.parametrize("neighbour", ["ice", "kaisu"])
@pytest.mark.parametrize("name", FLOORS)
def test_just_the_passages_that_fit_are_found_once_a_question(name, neighbour):
    random, fitted = Random(name + neighbour), 0
    lowers = sorted(demands_on(floor_of(name), {passage.upper for passage in alone(neighbour)}))
    uppers = sorted(demands_on(floor_of(name), {passage.lower for passage in alone(neighbour)}))
    assert max(len(rim.pairs) for rim in lowers) > 1
    for _ in range(4):
        closed = [(random.choice(lowers), random.choice(uppers)) for _ in range(60)]
        questions = frozenset([*closed, (random.choice(lowers), None), (None, random.choice(uppers))])
        expected = Counter(
            passage
            for passage in alone(name)
            for lower, upper in questions
            if fits(lower, passage.lower) and fits(passage.upper, upper)
        )
        assert set(answering(alone(name), questions)) == set(expected)
        assert Counter(asked(name, questions)) == expected
        fitted += len(expected)
    assert fitted
