"""Every solution of a tiny tower: each assembly and each path is tried, and judged by the checker."""

from itertools import pairwise, permutations, product

import networkx as nx

from towerweave.geometry.surface import link
from towerweave.tower.assembly import Stack
from towerweave.tower.checker import tower_faults
from towerweave.tower.model import SUMMIT, Setting, TowerAnswer


def all_solutions(tower):
    found = set()
    refused = set()  # (layer, how the path runs on it): saves judging the same thing again

    for assembly in _assemblies(tower):
        stack = Stack(tower, assembly)
        for path in _paths(stack):
            views = _views(stack, path)
            if not refused.isdisjoint(views.items()):
                continue
            always_wrong = set(views)
            for branches, words in product(_branchings(tower, path), _wordings(tower)):
                answer = TowerAnswer(assembly, path, branches, words)
                faults = tower_faults(tower, answer)
                always_wrong &= {fault.layer for fault in faults if fault.code != "retrace"}
                found.update([] if faults else [answer])
            refused.update((name, views[name]) for name in always_wrong)
    return found


def _views(stack, path):
    """All that a layer's rule can see: its flip, and where the path goes on it and off it."""
    views = {name: [setting.flipped] for name, setting in stack.settings.items()}
    for (name, place), (following, _) in pairwise((*path, path[-1])):
        views[name].append((place, stack.levels[following] - stack.levels[name]))
        if following != name:
            views[following].append(stack.levels[name] - stack.levels[following])
    return {name: tuple(view) for name, view in views.items()}


def _assemblies(tower):
    def settings(layer):
        flips = [False, True] if tower.flips and layer is not tower.deck else [False]
        for flipped, rotation in product(flips, range(tower.around)):
            if layer.pin.flipped in (None, flipped) and layer.pin.rotation in (None, rotation):
                yield Setting(layer.name, flipped, rotation)

    for order in permutations(tower.floors):
        if all(floor.pin.position in (None, position) for position, floor in enumerate(order, 1)):
            yield from product(*map(settings, (*order, tower.deck)))


def _paths(stack):
    tower, graph = stack.tower, stack.graph()
    ice = {(floor.name, cell) for floor in tower.floors for cell in floor.marked("~")}
    graph.remove_nodes_from(("garden", cell) for cell in tower.garden.marked("x"))

    def is_overdrawn(path):
        steps = {link(a[1], b[1]) for a, b in pairwise(path) if a[0] == b[0] == "deck"}
        sides = tower.deck.surface.sides
        return any(len(steps.intersection(sides[cell])) > int(n) for cell, n in tower.deck.clued.items())

    def extend(path, highest):
        if path[-1][0] == "deck" and is_overdrawn(path):
            return
        if path[-1] == SUMMIT:
            yield path
            return
        for node in graph[path[-1]]:
            level = stack.levels[node[0]]
            if level >= highest - 1 and path.count(node) <= (node in ice) and path[-2:-1] != (node,):
                yield from extend((*path, node), max(highest, level))

    return extend((tower.start,), 0) if tower.start in graph else ()


def _branchings(tower, path):
    garden = tower.garden
    free = [cell for cell in garden.open_places if ("garden", cell) not in path]
    ways = (
        [
            tuple(("garden", cell) for cell in way)
            for way in nx.all_simple_paths(
                garden.surface.graph().subgraph([circle, *free]), circle, garden.marked("x")
            )
        ]
        for circle in garden.marked("o")
    )
    return list(product(*ways)) or [()]


def _wordings(tower):
    floors = sorted((floor.name, floor.rule.words) for floor in tower.floors if floor.rule.has_words)
    return product(*({(name, order) for order in permutations(words)} for name, words in floors))
