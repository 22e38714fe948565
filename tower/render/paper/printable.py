"""All that one team gets of a tower on paper, and how the setter builds it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from towerweave.core.paper import BuildStep, PaperOptions, PaperPart, Printable
from towerweave.files.errors import InputError, Problem
from towerweave.files.language import counted, tr
from towerweave.tower.model.tower import Tower
from towerweave.tower.render.paper import nets, sketches
from towerweave.tower.render.paper.rules_sheet import rule_notes

_USUAL_CIRCUMFERENCE = math.pi * 66.1  # a drinks can in office paper
_USUAL_CELLS = (15.0, 26.0)  # the least and the most, where that can would give others
_FLAT_CIRCUMFERENCE = 132.0  # so that twice round fits the length of A4 and of Letter
_FLAT_CELLS = (8.0, 16.0)
_WIDEST_GARDEN = 189.0  # that A4 and Letter hold
_SMALL_CELL = 7.0


def tower_printable(tower: Tower, options: PaperOptions) -> Printable:
    cell, height = cell_size(tower, options), options.floor_height
    floor_part = nets.floor_strip if options.flat else nets.floor_net
    parts = (
        nets.garden_part(tower.garden, cell, has_hole=not options.flat),
        *(floor_part(floor, cell, height) for floor in tower.floors),
        (nets.deck_disc if options.flat else nets.deck_lid)(tower.deck, cell),
    )
    heights = [height or cell * len(floor.clues) for floor in tower.floors]
    return Printable(
        parts,
        rule_notes(tower, options.flat),
        _flat_steps(parts) if options.flat else _steps(parts),
        (tr("scissors"), tr("pencils and an eraser"))
        if options.flat
        else _materials(tower.around * cell, heights),
        tuple(_warnings(tower, cell, heights)),
        (_measure(tower.around * cell, heights, options.flat),),
    )


def cell_size(tower: Tower, options: PaperOptions) -> float:
    if options.circumference and options.cell:
        cause = "--cell and the size of the tube both set a tower's scale; give one"
        raise InputError(Problem(cause, tower.source))
    if options.circumference:
        return options.circumference / tower.around
    if options.cell:
        return options.cell
    usual, (least, most) = (
        (_FLAT_CIRCUMFERENCE, _FLAT_CELLS) if options.flat else (_USUAL_CIRCUMFERENCE, _USUAL_CELLS)
    )
    untiled = _WIDEST_GARDEN // tower.garden.surface.box.width
    return max(min(usual / tower.around, untiled, most), least)


def _measure(circumference: float, heights: Sequence[float], flat: bool) -> str:
    return tr(
        "Each strip is {twice} mm long and {high} mm high."
        if flat
        else "Each net is {long} mm long without its tab, and {high} mm high; "
        "rolled up, it is {across} mm across.",
        twice=f"{2 * circumference:.1f}",
        long=f"{circumference:.1f}",
        **_tube(circumference, heights),
    )


def _tube(circumference: float, heights: Sequence[float]) -> dict[str, str]:
    high = "–".join(dict.fromkeys(f"{each:.1f}" for each in (min(heights), max(heights))))
    return {"across": f"{circumference / math.pi:.1f}", "high": high}


def _materials(circumference: float, heights: Sequence[float]) -> tuple[str, ...]:
    tubes = tr(
        "{tubes}, just under {across} mm across and {high} mm high "
        "(or none, if the nets are printed on card)",
        tubes=counted(len(heights), "tube or can", "tubes or cans"),
        **_tube(circumference, heights),
    )
    return tubes, tr("scissors and a glue stick"), tr("pencils and an eraser")


def _warnings(tower: Tower, cell: float, heights: Sequence[float]) -> Iterator[str]:
    rows = [height / len(floor.clues) for floor, height in zip(tower.floors, heights, strict=True)]
    if (smallest := min(cell, *rows)) < _SMALL_CELL:
        yield f"cells of {smallest:.1f} mm are hard to read and to draw in; print it larger"
    if not cell / 2 <= (oddest := max(rows, key=lambda row: abs(math.log(row / cell)))) <= 2 * cell:
        yield f"--floor-height makes cells {cell:.1f} mm wide and {oddest:.1f} mm high, far from square"


def _steps(parts: Sequence[PaperPart]) -> tuple[BuildStep, ...]:
    garden, floor, deck = parts[0].drawing, parts[1].drawing, parts[-1].drawing
    return (
        BuildStep("Cut out each floor's net along its outline, with the grey tab on it.", floor),
        BuildStep(
            "Wrap each net round its tube, print outward. Glue the free end over the tab, so that the "
            "rows meet and no grey shows. The net must reach both rims, where the path changes floors; "
            "for a can of another height, make the kit again with --floor-height.",
            sketches.rolled_net(),
        ),
        BuildStep(
            "Cut out the garden, and the hole in its middle. The lowest floor stands in the hole.", garden
        ),
        BuildStep(
            "Cut out the deck, and fold its teeth down. They go inside the top floor, so that the deck stays "
            "centred and can turn. For a closed can, cut them off.",
            deck,
        ),
        BuildStep(
            "Glue no part to another. Hand each team its floors loose and mixed, with the rules.",
            sketches.loose_tower(),
        ),
    )


def _flat_steps(parts: Sequence[PaperPart]) -> tuple[BuildStep, ...]:
    return (
        BuildStep("Cut out each floor's strip. It shows the floor twice, and stays flat.", parts[1].drawing),
        BuildStep("Cut out the garden and the deck.", parts[0].drawing),
        BuildStep("Hand each team its strips loose and mixed, with the rules.", sketches.slid_strips()),
    )
