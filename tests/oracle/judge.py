"""Says whether a whole answer is right."""

import json
from collections import Counter
from itertools import groupby, pairwise

from tests.oracle.layers import CENTRE, Tower, Visit
from tests.oracle.rules import readings


def key(answer):
    """Equal for answers that are the same solution."""
    assembly = [(each["layer"], each.get("flipped", False), each["rotation"]) for each in answer["assembly"]]
    words = sorted(answer.get("words", {}).items())
    return json.dumps([assembly, answer["path"], sorted(answer.get("branches", [])), words])


class Built:
    """A tower in one assembly. A node is (level, place), and the garden is level 0."""

    def __init__(self, layers, settings):
        self.layers, self.settings = layers, settings
        self.start, self.summit = (0, layers[0].entrance), (len(layers) - 1, CENTRE)
        self.steps = {
            (level, place): [(level, other) for other in others]
            for level, layer in enumerate(layers)
            for place, others in layer.neighbours.items()
        }
        for level, (lower, upper) in enumerate(pairwise(layers)):
            above = upper.rim(False, *settings[level + 1])
            for column, place in lower.rim(True, *settings[level]).items():
                if column in above:
                    self.steps[level, place].append((level + 1, above[column]))
                    self.steps[level + 1, above[column]].append((level, place))

    def label(self, node):
        return self.layers[node[0]].label(node[1])

    def visits(self, path):
        """For each level, its visits."""
        stays = [(level, tuple(place for _, place in run)) for level, run in groupby(path, lambda n: n[0])]
        levels = [-1, *(level for level, _ in stays), len(self.layers)]
        found = [[] for _ in self.layers]
        for (level, places), before, after in zip(stays, levels, levels[2:], strict=False):
            found[level].append(Visit(places, before < level, after > level))
        return found


def build(tower, assembly):
    """None if the assembly is not allowed."""
    by_name = {layer.name: layer for layer in (*tower.floors, tower.deck)}
    names = [each["layer"] for each in assembly]
    if sorted(names) != sorted(by_name) or names[-1] != "deck":
        return None
    settings = [(each.get("flipped", False), each["rotation"]) for each in assembly]
    for position, (name, setting) in enumerate(zip(names, settings, strict=True), 1):
        if setting not in tower.settings(by_name[name], position):
            return None
    return Built([tower.garden, *map(by_name.get, names)], [(False, 0), *settings])


def is_right(text, answer):
    built = build(Tower(text), answer["assembly"])
    if not built:
        return False
    nodes = {built.label(node): node for node in built.steps}
    path = [nodes.get(label) for label in answer["path"]]
    if not _is_a_climb(built, path):
        return False
    said = {name: tuple(words) for name, words in answer.get("words", {}).items()}
    branches = [[nodes.get(label) for label in branch] for branch in answer.get("branches", [])]
    if any(not node or node[0] for branch in branches for node in branch):
        return False
    if branches or built.layers[0].rule == "remaze":
        said["garden"] = frozenset(tuple(place for _, place in branch) for branch in branches)
        if len(said["garden"]) < len(branches):
            return False
    return set(said) <= {layer.name for layer in built.layers} and all(
        said.get(layer.name) in readings(layer, visits, flipped)
        for layer, visits, (flipped, _) in zip(built.layers, built.visits(path), built.settings, strict=True)
    )


def _is_a_climb(built, path):
    if None in path or path[:1] != [built.start] or path[-1] != built.summit:
        return False
    return (
        all(b in built.steps[a] for a, b in pairwise(path))
        and all(n <= 1 + (place in built.layers[level].ice) for (level, place), n in Counter(path).items())
        and all(level >= max(path[: index + 1])[0] - 1 for index, (level, _) in enumerate(path))
    )
