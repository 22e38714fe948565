"""The checker: walks an answer on the stitched graph. It calls no solver."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from towerweave.core.values import Fault
from towerweave.files import limits
from towerweave.files.errors import did_you_mean, quoted
from towerweave.geometry.stitching import Node
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.facts import JOINS, RIM_NAMES, Fact
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.tower import SUMMIT, Assembly, Setting, Tower, TowerAnswer, node_name
from towerweave.tower.model.trail import Trail


def tower_faults(tower: Tower, answer: TowerAnswer) -> list[Fault]:
    """A stage runs only if those before it leave something to judge."""
    if faults := list(order_faults(tower, answer.assembly)):
        return faults
    faults = list(_setting_faults(tower, answer.assembly))
    stack = Stack(tower, answer.assembly)
    if broken := list(place_faults(tower, chain(answer.path, *answer.branches))) or list(
        _step_faults(stack, answer.path)
    ):
        return faults + broken
    faults += _end_faults(tower, answer.path)
    faults += _revisit_faults(stack, answer.path)
    faults += _stray_faults(tower, answer)
    for name, trail in stack.trails(answer).items():
        faults += layer_faults(tower.layers[name], trail)
    return faults


def layer_faults(layer: Layer, trail: Trail) -> Iterator[Fault]:
    if layer.is_filled:
        for cell in layer.open_places:
            if cell not in trail.at:
                yield layer.fault("cell-missed", cell, "the path must visit every cell, and misses this one")
    yield from layer.rule.faults(layer, trail)


def order_faults(tower: Tower, assembly: Assembly) -> Iterator[Fault]:
    """What keeps an assembly from being stacked at all."""
    times = Counter(setting.layer for setting in assembly)
    stacked = [name for name in tower.layers if name != GARDEN]
    for name in times:
        if name not in stacked:
            message = f"the assembly lists {quoted(name)}, which is no floor{did_you_mean(name, stacked)}"
            yield Fault("unknown-layer", message)
    for name in stacked:
        if times[name] != 1:
            how = "leaves it out" if not times[name] else f"lists it {times[name]} times"
            yield Fault("layer-count", f"the assembly {how}", name)
    if times[DECK] and assembly[-1].layer != DECK:
        yield Fault("deck-not-last", "the deck must be on top, and last in the assembly", DECK)


def _setting_faults(tower: Tower, assembly: Assembly) -> Iterator[Fault]:
    for position, setting in enumerate(assembly, 1):
        name = setting.layer
        if setting.flipped and (name == DECK or not tower.flips):
            yield Fault("flip-forbidden", "it must not be flipped", name)
        if not 0 <= setting.rotation < tower.around:
            message = f"its rotation is {setting.rotation}, not from 0 to {tower.around - 1}"
            yield Fault("rotation-range", message, name)
        yield from _pin_faults(tower.layers[name], position, setting)


def _pin_faults(layer: Layer, position: int, setting: Setting) -> Iterator[Fault]:
    built = {"position": position, "flipped": setting.flipped, "rotation": setting.rotation}
    for key, value in built.items():
        if (fixed := getattr(layer.pin, key)) not in (None, value):
            yield Fault("pin-broken", f"the file pins {key} to {fixed}, not {value}".lower(), layer.name)


def place_faults(tower: Tower, nodes: Iterable[Node]) -> Iterator[Fault]:
    nodes = dict.fromkeys(nodes)
    unknown = dict.fromkeys(name for name, _ in nodes if name not in tower.layers)
    for name in islice(unknown, limits.PROBLEMS):
        yield Fault("unknown-layer", f"there is no layer {quoted(name)}{did_you_mean(name, tower.layers)}")
    for node in nodes:
        layer = tower.layers.get(node[0])
        if layer and node[1] not in layer.surface.neighbours:
            yield _fault("no-such-place", node, f"there is no such {'point' if node[0] == DECK else 'cell'}")
        elif layer and node[1] in layer.blocked:
            yield _fault("cell-blocked", node, "this cell is blocked")


def _step_faults(stack: Stack, path: tuple[Node, ...]) -> Iterator[Fault]:
    if not path:
        yield Fault("no-path", "the path is empty")
    steps = stack.steps()
    for here, there in pairwise(path):
        if (here, there) not in steps and (there, here) not in steps:
            why = " in this assembly" if here[0] != there[0] else ""
            yield _fault("jump", here, f"the path jumps to {node_name(there)}, which is no neighbour{why}")


def _end_faults(tower: Tower, path: tuple[Node, ...]) -> Iterator[Fault]:
    if path[0] != tower.start:
        message = f"the path starts here, and not on the entrance, {node_name(tower.start)}"
        yield _fault("wrong-start", path[0], message)
    if path[-1] != SUMMIT:
        yield _fault("wrong-end", path[-1], "the path ends here, and not on the deck's centre")


def _revisit_faults(stack: Stack, path: tuple[Node, ...]) -> Iterator[Fault]:
    layers = stack.tower.layers
    crossings = {(name, cell) for name, layer in layers.items() for cell in layer.rule.crossings(layer)}
    for node, times in Counter(path).items():
        if times > 1 and node not in crossings:
            yield _fault("revisit", node, "the path comes here more than once")
    for (a, b), times in Counter(tuple(sorted(step)) for step in pairwise(path)).items():
        if times > 1 and {a, b} <= crossings:
            yield _fault("retrace", a, f"the path runs between here and {node_name(b)} more than once")
    highest = GARDEN
    for here, there in pairwise(path):
        highest = max(highest, here[0], key=stack.levels.__getitem__)
        if (
            stack.levels[there[0]] == stack.levels[highest] - 2
            and stack.levels[here[0]] > stack.levels[there[0]]
        ):
            yield _fault("drop", there, f"the path has been on {highest}, and may not come down two layers")


def _stray_faults(tower: Tower, answer: TowerAnswer) -> Iterator[Fault]:
    """Branches and words where no rule asks for them."""
    for branch in answer.branches:
        if not tower.garden.rule.has_branches:
            yield Fault("stray-branch", "the answer has a branch, and this garden takes none", GARDEN)
        elif outside := [node for node in branch if node[0] != GARDEN]:
            yield _fault("branch-leaves", outside[0], "a branch must stay in the garden")
    for name, words in answer.words:
        if words and not (name in tower.layers and tower.layers[name].rule.has_words):
            yield Fault("stray-words", f"the answer lists words for {quoted(name)}, which takes none")


def _fault(code: str, node: Node, message: str) -> Fault:
    return Fault(code, message, node[0], node_name(node).rpartition(":")[2])


def misplaced(tower: Tower, facts: Sequence[Fact]) -> list[Fault]:
    """The places on the path that do not exist, or are blocked."""
    nodes = (
        node
        for fact in facts
        if fact.value and RIM_NAMES.keys().isdisjoint(fact.places)
        for node in zip(
            (fact.layer, fact.value if fact.says == JOINS else fact.layer), fact.places, strict=False
        )
    )
    return list(place_faults(tower, nodes))
