"""Answers that are a small change away from a right one. A few of them are right too."""

from copy import deepcopy
from random import Random

from tests.oracle.judge import build
from tests.oracle.layers import Tower


def near_misses(text, answer, seed, count):
    random, tower = Random(seed), Tower(text)
    built = build(tower, answer["assembly"])
    steps = {built.label(node): list(map(built.label, others)) for node, others in built.steps.items()}
    changes = [_reroute] * 4 + [_reassemble, _slip, _change_branches, _change_words]
    while count:
        changed = deepcopy(answer)
        random.choice(changes)(random, changed, steps, tower)
        if changed != answer:
            count -= 1
            yield changed


def _reroute(random, answer, steps, tower):
    """Leaves the path somewhere, and wanders until it meets a later part of it."""
    path = answer["path"]
    leaves = random.randrange(1, len(path))
    head, tail = path[:leaves], path[leaves:]
    while ways := [each for each in steps[head[-1]] if each not in head or random.random() < 0.05]:
        place = random.choice(ways)
        if place in tail:
            answer["path"] = head + tail[tail.index(place) :]
            return
        head.append(place)


def _slip(random, answer, steps, tower):
    path = answer["path"]
    index = random.choice([0, len(path) - 1, random.randrange(len(path))])
    near = random.choice(steps[path[index]])
    path[index : index + 1] = random.choice([[], [near], [path[index], near], [near, path[index]]])


def _reassemble(random, answer, steps, tower):
    assembly = answer["assembly"]
    change = random.choice(["order", "flip", "turn"])
    if change == "order":
        assembly[:-1] = assembly[-2::-1]
    elif change == "flip":
        random.choice(assembly[:-1])["flipped"] ^= True
    else:
        random.choice(assembly)["rotation"] = random.randrange(tower.deck.around)


def _change_branches(random, answer, steps, tower):
    branches = answer["branches"]
    branch = branches.pop(random.randrange(len(branches))) if branches else answer["path"][:1]
    longer = [*branch, random.choice(steps[branch[-1]])]
    bent = [*branch[:-1], random.choice(steps[branch[-2:][0]])]
    branches += random.choice([[], [branch[::-1]], [branch[:-1] or branch], [longer], [bent], [branch] * 2])


def _change_words(random, answer, steps, tower):
    for words in answer["words"].values():
        first = words[0]
        words[:] = random.choice([words[::-1], words[1:], [*words, first], [first[::-1], *words[1:]]])
