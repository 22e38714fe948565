"""The pages of things to cut out."""

from __future__ import annotations

from collections.abc import Sequence

from towerweave.core.paper import PaperPart
from towerweave.drawing.lettering import text_width
from towerweave.drawing.shapes import Drawing, Role, Text
from towerweave.files.errors import InputError, did_you_mean, quoted
from towerweave.paper.packing import fits, packed
from towerweave.paper.page import MUTED, Sheet, inked, shortened
from towerweave.paper.tiling import tiles

_LABEL_WIDTH, _SMALLEST_LABEL = 5, 0.55  # in the units of a part's spot for it


def part_pages(parts: Sequence[PaperPart], sheet: Sheet, team: str = "") -> list[Drawing]:
    """Every part at its true size, whole if a page holds it and in tiles if not."""
    pieces, name = [], shortened(team, _LABEL_WIDTH, _SMALLEST_LABEL)
    text = Text(name, (0, 0), _LABEL_WIDTH / max(_LABEL_WIDTH, text_width(name, 1)), MUTED, Role.MARK)
    for part in parts:
        spots = filter(None, (part.team_label, *part.piece_labels))
        label = [shape for spot in spots for shape in spot.put([text])]
        drawing = inked(part.drawing.plus(label if team else []))
        pieces += [drawing] if fits(drawing.box, sheet) else tiles(part.title or part.name, drawing, sheet)
    return packed(pieces, sheet)


def tiled_names(parts: Sequence[PaperPart], sheet: Sheet) -> list[str]:
    return [part.title or part.name for part in parts if not fits(inked(part.drawing).box, sheet)]


def chosen_parts(parts: Sequence[PaperPart], names: Sequence[str]) -> list[PaperPart]:
    """Either letter case will do, unless it is all that tells two parts apart."""
    chosen = []
    for name in dict.fromkeys(names):
        exact = [part for part in parts if part.name == name]
        matches = exact or [part for part in parts if part.name.casefold() == name.casefold()]
        if not matches:
            known = [part.name for part in parts]
            raise InputError(f"--only: there is no part {quoted(name)}{did_you_mean(name, known)}")
        chosen += matches
    return chosen
