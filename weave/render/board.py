"""A weave for the board in the browser: its strips and tiles, and where a line goes on. It holds no truth."""

from __future__ import annotations

from typing import Any

from towerweave.drawing.notation import drawing_json, path_data, rounded, shapes_json
from towerweave.geometry.strips import PITCH
from towerweave.geometry.surface import BACK
from towerweave.weave.model import TILES, Fact, Strip, Weave, mark_index, year_name
from towerweave.weave.render import drawing
from towerweave.weave.render.line_colours import line_colour
from towerweave.weave.weaving import board_of, onward, seats


def weave_board(weave: Weave) -> dict[str, Any]:
    """assets/web/types.d.ts describes it. A slot is a place of the board, whose crossings start at (1, 1)."""
    board, seated = board_of(weave), seats(weave)
    return {
        "pitch": PITCH,
        "reversible": weave.reversible,
        "drawing": drawing_json(drawing.board_drawing(weave)),
        "strips": [_strip_data(strip) for strip in weave.laid_out],
        "onward": {tile: onward(tile) for tile in TILES},
        "turns": [{"ends": ends, "path": path_data(board.route(*ends)[0])} for ends in board.links],
        "seats": [
            {"name": name, "slot": slot, "at": rounded(board.spot(slot))} for name, slot in seated.items()
        ],
        "meetings": [
            {"people": meeting.people, "colour": line_colour(number)}
            for number, meeting in enumerate(weave.meetings)
        ],
    }


def _ways(fact: Fact) -> dict[str, Any]:
    """The line that reaches each side of a fact's cell."""
    found = {}
    for side, ways in drawing.strands(fact).items():
        found[side] = found[onward(fact.tile)[BACK[side]]] = [list(map(rounded, way)) for way in ways]
    return found


def _strip_data(strip: Strip) -> dict[str, Any]:
    facts = (
        {
            "tile": f.tile,
            "year": year_name(f.year),
            "text": f.text,
            "mark": mark_index(f.text, f.mark) if f.mark else -1,
            "lines": shapes_json(drawing.tile_shapes(f, {})),
            "ways": _ways(f),
            "shapes": shapes_json(drawing.fact_shapes(f)),
        }
        for f in strip.cells
    )
    return {
        "name": strip.name,
        "isColumn": strip.is_column,
        "colour": drawing.ground_colour(strip),
        "shapes": shapes_json([*drawing.strip_ground(strip), *drawing.strip_trim(strip, {})]),
        "facts": list(facts),
    }
