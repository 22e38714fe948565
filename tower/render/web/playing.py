"""A tower on the page of `play`, and the games that it saves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

from towerweave.core.playing import Playing
from towerweave.core.values import Fault
from towerweave.files import limits
from towerweave.files.errors import quoted
from towerweave.files.tables import Table
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.stitching import Node
from towerweave.geometry.surface import UP
from towerweave.tower.files.answers import read_assembly
from towerweave.tower.files.intent import PATH_KEY
from towerweave.tower.files.write import layer_table
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.checker import order_faults
from towerweave.tower.model.facts import BRANCH, GOES, SETTINGS, WORD, facts_of
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.tower import Tower, TowerAnswer, node_name
from towerweave.tower.model.trail import Trail
from towerweave.tower.render.web.board import BOTTOM, TOP, tower_board

_WORD_ORDERS = 5000  # that are tried on one floor

Pair = frozenset[str]  # the two ends of a step, as a fact names them


class TowerPlaying(Playing[TowerAnswer]):
    turning_rule = "flips"

    def __init__(self, tower: Tower) -> None:
        self._tower = tower

    def identity(self) -> object:
        return [self._tower.flips, *map(_told, self._tower.layers.values())]

    def first_identity(self) -> object:
        tower = self._tower
        return [
            [
                each.name,
                each.rule.name,
                each.clues,
                each.entrance,
                each.rule.keys().get("regions", "").split(),
            ]
            for each in (tower.garden, *sorted(tower.floors, key=lambda floor: floor.name), tower.deck)
        ]

    def board(self) -> dict[str, Any]:
        return tower_board(self._tower)

    def parts(self, answer: TowerAnswer) -> Sequence[object]:
        """Each layer's path and branches, then the assembly."""
        stack = Stack(self._tower, answer.assembly)
        trails = stack.trails(answer)
        lines = [_lines(stack, layer, trails[name], answer) for name, layer in self._tower.layers.items()]
        return [*lines, [[each.layer, each.flipped, each.rotation] for each in answer.assembly]]

    def almost(self, answer: TowerAnswer) -> TowerAnswer:
        return replace(answer, branches=())

    def facts(self, answer: TowerAnswer) -> list[dict[str, Any]]:
        facts = (
            f
            for f in facts_of(self._tower, answer)
            if f.says in SETTINGS or (f.says in (GOES, BRANCH, WORD) and f.value)
        )
        return [fact.to_json(self._tower.layers) for fact in facts]

    def partial_data(self, game: Table) -> Mapping[str, Any]:
        return {"facts": game.items("facts", dict, most=limits.FILE_CELLS)}

    def answer(self, game: Table) -> tuple[TowerAnswer, list[Fault]]:
        """Follows the path from the entrance. Letters are notes: the path decides the words."""
        answer = TowerAnswer(read_assembly(self._tower, game), (self._tower.start,))
        path, branches = _drawn(game)
        if any(order_faults(self._tower, answer.assembly)):
            return answer, []
        stack = Stack(self._tower, answer.assembly)
        halves = _halves(stack)
        answer = _traced(stack, halves, path, branches)
        for drawn, runs in (path, [answer.path]), (branches, answer.branches):
            for a, b in (step for run in runs for step in pairwise(run)):
                drawn.difference_update(halves.get((a, b)) or halves[b, a])
        strays = sorted(map(sorted, path | branches))
        return answer, [
            Fault("stray-line", f"the line at {quoted(' - '.join(ends))} is not joined to the entrance")
            for ends in strays[:1]
        ]


def _told(layer: Layer) -> object:
    """Without the secret path of a floor with the setter's own rule."""
    keys = {key: value for key, value in layer_table(layer).items() if key not in (PATH_KEY, "shapes")}
    cells = [layer.surface.cell_of(slot) for slot in layer.surface.slots]
    return [layer.name, cells, sorted((key, value) for key, value in keys.items() if value is not None)]


def _lines(stack: Stack, layer: Layer, trail: Trail, answer: TowerAnswer) -> list[list[str]]:
    def named(runs: Iterable[Sequence[Place]]) -> list[str]:
        return [
            f"{layer.place_name(min(ends))}|{layer.place_name(max(ends))}"
            for run in runs
            for ends in pairwise(run)
        ]

    path = named([step.place for step in visit] for visit in trail.visits)
    path += (
        f"{place_name(slot)}|{TOP if heading == UP else BOTTOM}"
        for slot, heading in trail.doors
        if layer.name != GARDEN or heading == UP
    )
    if layer.name == DECK:
        path += (
            f"{place_name(node[1])}|{BOTTOM}"
            for step in pairwise(answer.path)
            for node, other in (step, step[::-1])
            if node[0] == DECK != other[0]
        )
    return [sorted(path), sorted(named(trail.branches))]


def _drawn(game: Table) -> tuple[set[Pair], set[Pair]]:
    """The steps of the path, and those of the branches."""
    path, branches = set[Pair](), set[Pair]()
    for fact in game.tables("facts", most=limits.FILE_CELLS):
        if fact.has("from"):
            path.add(frozenset((fact.text("from"), fact.text("to"))))
        elif fact.has("between"):
            ends = frozenset(fact.items("between", str, most=2))
            if fact.flag("branch", False):
                branches.add(ends)
            elif fact.flag("path", False):
                path.add(ends)
        fact.skip_rest()
    return path, branches


def _halves(stack: Stack) -> dict[tuple[Node, Node], list[Pair]]:
    """For each step in this assembly, what must be drawn: over a joint, a half on each side."""
    steps = {}
    for name, layer in stack.tower.layers.items():
        for a, b in layer.open_links:
            steps[(name, a), (name, b)] = [frozenset((node_name((name, a)), node_name((name, b))))]
    for lower, upper in stack.joins():
        steps[lower, upper] = []
        for name, is_upper in (lower[0], True), (upper[0], False):
            slot = stack.rim_slot(name, stack.column_of(upper), is_upper)
            rim = TOP if is_upper != stack.settings[name].flipped else BOTTOM
            steps[lower, upper].append(frozenset((node_name((name, slot)), f"{name}:{rim}")))
    return steps


def _traced(
    stack: Stack, halves: Mapping[tuple[Node, Node], list[Pair]], path: set[Pair], branches: set[Pair]
) -> TowerAnswer:
    tower = stack.tower
    on_path, on_branch = (
        _neighbours(step for step, needs in halves.items() if drawn.issuperset(needs))
        for drawn in (path, branches)
    )
    nodes = _followed(stack, tower.start, on_path)
    twigs = (_followed(stack, node, on_branch) for node in nodes if on_branch[node])
    answer = TowerAnswer(stack.assembly, nodes, tuple(sorted(twigs)))
    trails = stack.trails(answer)
    words = (
        (each.name, _best_words(each, trails[each.name])) for each in tower.floors if each.rule.has_words
    )
    return replace(answer, words=tuple(words))


def _neighbours(steps: Iterable[tuple[Node, Node]]) -> dict[Node, list[Node]]:
    found = defaultdict(list)
    for a, b in steps:
        found[a].append(b)
        found[b].append(a)
    return found


def _followed(stack: Stack, start: Node, unused: dict[Node, list[Node]]) -> tuple[Node, ...]:
    """Uses the steps up as it goes. Where lines cross it goes straight on."""
    nodes = [start]
    while options := unused[here := nodes[-1]]:
        straight = (
            each
            for each in options
            if len(nodes) > 1 and _is_across(stack, here, each) == _is_across(stack, here, nodes[-2])
        )
        nodes.append(next(straight, options[0]))
        options.remove(nodes[-1])
        unused[nodes[-1]].remove(here)
    return tuple(nodes)


def _is_across(stack: Stack, a: Node, b: Node) -> bool:
    return a[0] == b[0] and a[1][0] == b[1][0]


def _best_words(layer: Layer, trail: Trail) -> tuple[str, ...]:
    """Of the orders in which the words fit the visits' lengths, one with the fewest faults."""
    words: list[str] = layer.rule.keys()["words"]

    def orders(chosen: tuple[str, ...], left: list[str]) -> Iterator[tuple[str, ...]]:
        if len(chosen) == len(trail.visits):
            yield (*chosen, *left)
            return
        visit = trail.visits[len(chosen)]
        givens = [layer.clued.get(step.place) for step in visit]
        reads = [layer.rule.turned_clue(each) if each and trail.flipped else each for each in givens]
        for word in dict.fromkeys(each for each in left if len(each) == len(visit)):
            if all(read in (None, letter) for read, letter in zip(reads, word, strict=True)):
                at = left.index(word)
                yield from orders((*chosen, word), left[:at] + left[at + 1 :])

    def faults(order: tuple[str, ...]) -> int:
        return sum(1 for _ in layer.rule.faults(layer, replace(trail, words=order)))

    fits = sorted(map(len, words)) == sorted(map(len, trail.visits))
    return min(islice(orders((), words), _WORD_ORDERS * fits), key=faults, default=tuple(words))
