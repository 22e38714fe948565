"""Geradeweg: every circle is visited. Each straight line of the path that passes or ends on a circle is as
many steps long as its number; on a `?` they are equally long. A step over a rim is no part of a line.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise, product

from towerweave.tower.rules.toolkit import (
    BACK,
    FALSE,
    TRUE,
    Fault,
    Frame,
    Layer,
    Literal,
    Net,
    NumberRule,
    Place,
    Sample,
    Shape,
    Trail,
    counted,
    glyphs,
    link,
)

ANY = "?"


class Geradeweg(NumberRule):
    name = "geradeweg"
    title = "Geradeweg"
    wording = (
        "The path visits every circle. Each straight line of the path that passes a circle, or ends on it, "
        "is as many steps long as the circle's number. On a circle with no number they are equally long."
    )
    on_a_floor = "A step to another layer is no part of any line: a line ends in the last cell of the floor."
    sample = Sample({"grid": ". 1 .\n. . .\n2 . ."}, (2, 0), ">>^^<^")
    palette = (*"123456789", ANY)

    def read_clue(self, typed: str) -> str | None:
        return ANY if typed.lower() in (ANY, "o") else super().read_clue(typed)

    def clue_help(self) -> str:
        return "a number, ?, or"

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        lines = list(_straight_lines(trail))
        for cell, clue in layer.clued.items():
            lengths = sorted({len(line) - 1 for line in lines if cell in line})
            if cell not in trail.at:
                yield layer.fault("circle-missed", cell, "the path misses this circle")
            elif clue == ANY and len(lengths) > 1:
                yield layer.fault(
                    "line-length", cell, f"the lines here are {lengths[0]} and {lengths[1]} steps long"
                )
            elif clue != ANY and (wrong := next((each for each in lengths if each != int(clue)), 0)):
                yield layer.fault(
                    "line-length", cell, f"a line here is {counted(wrong, 'step')} long, not {clue}"
                )

    def constrain(self, layer: Layer, net: Net) -> None:
        model = net.model
        for cell, clue in layer.cell_clues.items():
            level, upright = (_lengths(layer, net, cell, way) for way in ">v")
            far = 3 if clue.mark == ANY else int(clue.mark)
            reach = [
                cell,
                *(each for way in BACK for each in layer.surface.ray(cell, way)[:far] if each in net.used),
            ]
            with net.because("the path visits the circle on {cell}", cell, clue=clue):
                model.clause(net.used[cell])
            if clue.mark == ANY:
                with net.because(
                    "the lines at {cell} are equally long", cell, clue=clue, level=2, reach=reach
                ):
                    for length, on in level.items():
                        model.clause(~on if length else TRUE, upright[0], upright.get(length, FALSE))
                continue
            with net.because(
                "each line at {cell} has length {number}", cell, clue=clue, reach=reach, number=clue.mark
            ):
                if len(layer.clues) > 1:  # a lower floor can be crossed with no line at all
                    model.clause(~level[0], ~upright[0])
                for lengths in (level, upright):
                    model.clause(lengths[0], lengths.get(int(clue.mark), FALSE))

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring(0.38) + ([] if clue == ANY else Frame(scale=0.75).put(glyphs.number(clue)))


def _straight_lines(trail: Trail) -> Iterator[list[Place]]:
    """For the checker: the cells of each."""
    for visit in trail.visits:
        steps = list(visit)
        if trail.is_loop:  # from a corner round to the same
            corner = next((index for index, step in enumerate(steps) if step.turn != "straight"), 0)
            steps = steps[corner:] + steps[: corner + 1]
        for _, pairs in groupby(pairwise(steps), key=lambda pair: pair[0].goes):
            yield list(dict.fromkeys(step.place for pair in pairs for step in pair))


def _lengths(layer: Layer, net: Net, cell: Place, way: str) -> dict[int, Literal]:
    """For the solver: whether the line through a cell along one axis has each length; 0 if there is none."""
    model, arms = net.model, []
    for heading in (way, BACK[way]):
        reaches = [TRUE]
        for a, b in pairwise((cell, *layer.surface.ray(cell, heading))):
            reaches.append(model.all_of([reaches[-1], net.edges.get(link(a, b), FALSE)]))
        arms.append([model.all_of([near, ~far]) for near, far in pairwise([*reaches, FALSE])])
    ways: dict[int, list[Literal]] = {}
    for (one, first), (other, second) in product(*map(enumerate, arms)):
        ways.setdefault(one + other, []).append(model.all_of([first, second]))
    return {length: model.any_of(options) for length, options in ways.items()}
