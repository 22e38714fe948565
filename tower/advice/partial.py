"""Whether a team's half-built assembly and stretches of path can still be completed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

from towerweave.core.values import Fault, vouch
from towerweave.geometry.stitching import Node
from towerweave.solver.model import FALSE, Literal
from towerweave.solver.search import Search
from towerweave.tower.answers import Partial
from towerweave.tower.assembly import pinned
from towerweave.tower.checker import place_faults, tower_faults
from towerweave.tower.layer import GARDEN
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solve.listing import listed_answers
from towerweave.tower.solve.stacking import TooLooseError
from towerweave.tower.solve.whole import WholeTower

_MOST_TRIED = 2_000  # of the listed solutions, before the stretches are put into the model instead

# It names no place: that would be a hint.
_DEAD_END = Fault("dead-end", "no solution has all of this; something that you have done must be undone")


def partial_faults(tower: Tower, partial: Partial, search: Search) -> list[Fault]:
    nodes = (node for run in (*partial.stretches, *partial.branches) for node in run)
    if faults := list(place_faults(tower, nodes)):
        return faults
    fixed = pinned(tower, partial.pins)
    for answer in _candidates(fixed, partial, search) if fixed and _is_walkable(tower, partial) else ():
        if _completes(answer, partial):
            vouch(tower_faults(tower, answer))
            return []
    return [_DEAD_END]


def _candidates(tower: Tower, partial: Partial, search: Search) -> Iterator[TowerAnswer]:
    """Solutions, among which are all that complete the partial answer."""
    try:
        answers = list(islice(listed_answers(tower, search), _MOST_TRIED))
        yield from answers
        if len(answers) < _MOST_TRIED:
            return
    except TooLooseError:
        pass
    whole = WholeTower(tower, search)
    model, branches = whole.model, whole.layers[GARDEN].net.branches
    for stretch in partial.stretches:
        model.require(whole.layers[name].net.used[place] for name, place in stretch)
        model.clause(
            *(model.all_of(_step(whole, *step) for step in pairwise(run)) for run in _both_ways(stretch))
        )
    for branch in partial.branches:
        runs = ([branches.get((a[1], b[1]), FALSE) for a, b in pairwise(run)] for run in _both_ways(branch))
        model.clause(*map(model.all_of, runs))
    yield from whole.answers()


def _step(whole: WholeTower, here: Node, there: Node) -> Literal:
    """A literal that is true only if the path steps from one node to the other."""
    model, source, target = whole.model, whole.layers[here[0]], whole.layers[there[0]]
    if source is target:
        return source.net.arcs.get((here[1], there[1]), FALSE)
    options = []
    for climbs, source_flip, target_flip in product((True, False), source.flips, target.flips):
        joined = whole.under.get((here[0], there[0]) if climbs else (there[0], here[0]))
        rims = source.rim(climbs, source_flip).items(), target.rim(not climbs, target_flip).items()
        for (out, left), (into, entered) in product(*rims) if joined is not None else ():
            if (left.place, entered.place) == (here[1], there[1]) and joined is not None:
                options.append(option := model.new_bool())
                stands = (joined, source.flips[source_flip], target.flips[target_flip])
                model.implies(option, (*stands, left.leaves, entered.enters))
                numbers = whole.rims[there[0], not climbs].numbers[into]
                for number, on in whole.rims[here[0], climbs].numbers[out].items():
                    model.equal(on, numbers[number], option)
    return model.any_of(options)


def _is_walkable(tower: Tower, partial: Partial) -> bool:
    """Rules out what the model's arcs would let through: branches off the garden, and turns at a crossing."""
    crossings = {(name, cell) for name, layer in tower.layers.items() for cell in layer.rule.crossings(layer)}
    for stretch in partial.stretches:
        for before, here, after in zip(stretch, stretch[1:], stretch[2:], strict=False):
            is_level = {other[0] == here[0] and other[1][0] == here[1][0] for other in (before, after)}
            if here in crossings and len(is_level) > 1:
                return False
    return all(name == GARDEN for branch in partial.branches for name, _ in branch)


def _completes(answer: TowerAnswer, partial: Partial) -> bool:
    words = dict(answer.words)
    return (
        all(_holds(answer.path, stretch) for stretch in partial.stretches)
        and all(any(_holds(whole, branch) for whole in answer.branches) for branch in partial.branches)
        and all(words.get(name, ())[: len(first)] == first for name, first in partial.words)
    )


def _holds(whole: Sequence[Node], stretch: Sequence[Node]) -> bool:
    starts = (index for index, node in enumerate(whole) if node in (stretch[0], stretch[-1]))
    return any(whole[start : start + len(stretch)] in _both_ways(stretch) for start in starts)


def _both_ways(run: Sequence[Node]) -> tuple[Sequence[Node], Sequence[Node]]:
    return run, run[::-1]
