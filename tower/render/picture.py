"""A whole tower laid flat, and the small pictures of its rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from towerweave.core.values import Fault
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Drawing, Frame, Role, Shape, Text, side_by_side, stacked
from towerweave.files.tables import Table
from towerweave.geometry.gridlines import Lattice
from towerweave.geometry.grids import Grid
from towerweave.geometry.surface import DOWN, OFFSETS, UP
from towerweave.tower.files.read import read_clues
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.checker import order_faults
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.model.trail import Step, Trail
from towerweave.tower.render.drawing import fault_shapes, layer_drawing, trail_shapes
from towerweave.tower.render.standing import direction_shapes, standing_picture

_GAP = 0.7


def tower_picture(tower: Tower, answer: TowerAnswer | None = None, faults: Sequence[Fault] = ()) -> Drawing:
    """Each layer as it is written; or with an answer, the tower as it stands."""
    over = {name: fault_shapes(layer, faults) for name, layer in tower.layers.items()}
    if answer is None or any(order_faults(tower, answer.assembly)):
        return layers_picture(tower.layers.values(), over=over)
    stack = Stack(tower, answer.assembly)
    trails = stack.trails(on_the_tower(tower, answer))
    under = {
        name: [*trail_shapes(tower.layers[name], trail), *direction_shapes(tower.layers[name], trail)]
        for name, trail in trails.items()
    }
    return standing_picture(stack, under, over)


def on_the_tower(tower: Tower, answer: TowerAnswer) -> TowerAnswer:
    """A wrong answer without its places that do not exist, so that the rest can be drawn."""
    exist = {(name, place) for name, layer in tower.layers.items() for place in layer.surface.places}
    branches = (
        tuple(node for node in branch if node in exist and node[0] == GARDEN) for branch in answer.branches
    )
    path = tuple(node for node in answer.path if node in exist)
    return TowerAnswer(answer.assembly, path, tuple(filter(None, branches)), answer.words)


def layers_picture(
    layers: Iterable[Layer],
    under: Mapping[str, Sequence[Shape]] | None = None,
    over: Mapping[str, Sequence[Shape]] | None = None,
    captions: Mapping[str, str] | None = None,
) -> Drawing:
    """Some layers under their names, with shapes under and over their clues."""
    round_ones, floors = list[Drawing](), list[Drawing]()
    for layer in layers:
        drawing = layer_drawing(layer, (under or {}).get(layer.name, ())).plus(
            (over or {}).get(layer.name, ())
        )
        if layer.name == DECK:  # enlarged until its clues are as big as the floors'
            drawing = drawing.framed(Frame(scale=1 / layer.surface.clue_scale))
        caption = (captions or {}).get(layer.name, layer.title)
        (round_ones if layer.name in (GARDEN, DECK) else floors).append(_captioned(drawing, caption))
    per_column = max(1, -(-len(floors) // (1 + len(floors) // 5)))
    columns = [
        round_ones,
        *(floors[start : start + per_column] for start in range(0, len(floors), per_column)),
    ]
    return side_by_side((stacked(column, _GAP) for column in columns if column), 1.5 * _GAP).padded(_GAP / 2)


def _captioned(drawing: Drawing, caption: str) -> Drawing:
    box = drawing.box
    size = min(0.5, 0.2 + box.width / 40, 1.7 * box.width / len(caption))
    text = Text(caption, (box.middle[0], box.top - 0.62), size, palette.INK, Role.MARK)
    return Drawing(Box(box.left, box.top - 1, box.right, box.bottom), (*drawing.shapes, text))


def sample_of(rule_type: type[Rule]) -> tuple[Layer, Trail]:
    sample = rule_type.sample
    table = Table.from_data(sample.keys, rule_type.name)
    rows = table.grid("grid")
    surface = (Lattice if rule_type.layers == (DECK,) else Grid)(tuple(map(len, rows)))
    rule = rule_type.read(table, surface)
    layer = Layer(rule.name, rule, surface, read_clues(table, rows, rule, surface))
    table.finish()
    steps, place, came = [], sample.start, UP
    for goes in sample.moves:
        steps.append(Step(place, came, goes))
        place, came = (place[0] + OFFSETS[goes][0], place[1] + OFFSETS[goes][1]), goes
    doors = () if isinstance(surface, Lattice) else ((sample.start, DOWN), (steps[-1].place, came))
    return layer, Trail((tuple(steps),), False, tuple(sample.keys.get("words", ())), sample.branches, doors)


def sample_picture(rule_type: type[Rule]) -> Drawing:
    """A small solved example of a rule, for the rules sheet. Its path runs from the bottom up."""
    layer, trail = sample_of(rule_type)
    return layer_drawing(layer, trail_shapes(layer, trail), mark=False).padded(0.15)
