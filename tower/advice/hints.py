"""The ladder of hints for a unique tower: a place to start, then the assembly, then the path."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from towerweave.core.reports import Hint
from towerweave.drawing.shapes import Drawing, Frame, stacked
from towerweave.files.prose import counted, listed
from towerweave.solver.search import Search
from towerweave.tower.assembly import Stack
from towerweave.tower.layer import DECK, GARDEN
from towerweave.tower.model import Setting, Tower, TowerAnswer
from towerweave.tower.render.drawing import highlight, layer_drawing, trail_shapes
from towerweave.tower.render.picture import layers_picture, tower_picture
from towerweave.tower.render.text import alignment, build_instructions

_STARTS = 2  # the layers that get a hint of their own before the assembly is touched


def hints(tower: Tower, answer: TowerAnswer, search: Search) -> list[Hint]:
    stack = Stack(tower, answer.assembly)
    return [
        *_assembly_hints(stack),
        *_path_hints(stack, answer, list(tower.layers)),
        Hint("The whole answer", "\n".join(build_instructions(stack)), tower_picture(tower, answer)),
    ]


def _assembly_hints(stack: Stack) -> Iterator[Hint]:
    tower, (*floors, _) = stack.tower, stack.assembly
    lowest, highest = floors[0], floors[-1]
    if len(floors) > 1:
        yield Hint("The lowest floor", f"{lowest.layer} stands on the garden.", _parts(tower, lowest.layer))
    if tower.flips:
        yield Hint("Which way up", f"{lowest.layer} stands {_way_up(lowest)}.", _as_standing(tower, [lowest]))
    text = f"Set {lowest.layer} with {alignment(stack, stack.settings[GARDEN], lowest)}."
    marks = {
        GARDEN: highlight(tower.garden, [(0, lowest.rotation)]),
        lowest.layer: highlight(tower.layers[lowest.layer], [(0, 0)]),
    }
    yield Hint(
        "How it is turned", text, layers_picture([tower.garden, tower.layers[lowest.layer]], over=marks)
    )
    if len(floors) > 2:
        yield Hint(
            "The highest floor", f"{highest.layer} carries the deck.", _parts(tower, highest.layer, DECK)
        )
    if len(floors) > 3:
        names = [floor.layer for floor in floors]
        yield Hint(
            "The order", f"From the garden up: {listed(names, len(names))}.", _parts(tower, *reversed(names))
        )
    if tower.flips and len(floors) > 1:
        text = "\n".join(f"{floor.layer} stands {_way_up(floor)}." for floor in floors)
        yield Hint("Which way up they all stand", text, _as_standing(tower, floors))
    yield Hint("The assembly", "\n".join(build_instructions(stack)), _as_standing(tower, floors))


def _path_hints(stack: Stack, answer: TowerAnswer, easiest_first: Sequence[str]) -> Iterator[Hint]:
    trails = stack.trails(answer)
    for name in easiest_first:
        layer, trail = stack.tower.layers[name], trails[name]
        visits = (
            f"{layer.place_name(visit[0].place)} to {layer.place_name(visit[-1].place)}"
            for visit in trail.visits
        )
        text = (
            f"The path makes {counted(len(trail.visits), 'visit')}: from {listed(visits, len(trail.visits))}."
        )
        text += f" They spell {listed(trail.words, len(trail.words))}." if trail.words else ""
        yield Hint(
            f"The path on {_the(name)}", text, layers_picture([layer], {name: trail_shapes(layer, trail)})
        )


def _the(name: str) -> str:
    return f"the {name}" if name in (GARDEN, DECK) else name


def _way_up(setting: Setting) -> str:
    """Players' floors have no top, so this goes by the mark at r1c1."""
    return f"with its blue mark in the {'bottom' if setting.flipped else 'top'} row"


def _parts(tower: Tower, *names: str) -> Drawing:
    return layers_picture(tower.layers[name] for name in names)


def _as_standing(tower: Tower, floors: Sequence[Setting]) -> Drawing:
    drawings = (
        layer_drawing(tower.layers[each.layer]).framed(Frame(angle=180 * each.flipped)) for each in floors
    )
    return stacked(reversed(list(drawings)), 0.3).padded(0.2)
