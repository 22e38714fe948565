"""Each meeting's line in its own colour, handed out to the parts that it runs over."""

from __future__ import annotations

import colorsys
from collections.abc import Iterable

from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour
from towerweave.geometry.places import Place
from towerweave.geometry.surface import BACK, DOWN, HEADINGS, LEFT, RIGHT, UP, Heading
from towerweave.weave.model import Laid, Meeting
from towerweave.weave.render.drawing import BoardInks, StripInks
from towerweave.weave.weaving import Weaving

_STEPS = {UP: (-1, 0), RIGHT: (0, 1), DOWN: (1, 0), LEFT: (0, -1)}
_MORE_HUES = ("#7b3fc4", "#b5c400", "#7a4a21", "#e6007e")
_GOLDEN_TURN = 0.381966


def line_colour(number: int) -> Colour:
    """The colour of a meeting, counted from 0; pale enough to read a fact over."""
    named = (*palette.SERIES, *_MORE_HUES)
    if number < len(named):
        shares = tuple(byte / 255 for byte in bytes.fromhex(named[number][1:]))
    else:
        shares = colorsys.hls_to_rgb(number * _GOLDEN_TURN % 1, (0.35, 0.55)[number % 2], 0.8)
    return "#" + bytes(round(255 * (0.35 + 0.65 * share)) for share in shares).hex()


class Inks:
    """Colours the line from the first person of each meeting, or of just `meetings`, wherever it leads."""

    def __init__(self, weaving: Weaving, meetings: Iterable[Meeting] | None = None) -> None:
        self._weaving = weaving
        self._sides: dict[tuple[Place, Heading], Colour] = {}
        for meeting in weaving.weave.meetings if meetings is None else meetings:
            colour = line_colour(weaving.weave.meetings.index(meeting))
            for each in weaving.threads[meeting.people[0]].passes:
                self._sides.update(((each.place, side), colour) for side in each.sides)

    def on_strip(self, laid: Laid) -> StripInks:
        """A covered cell has the colours of the cell above it, which its own tile may not join."""
        inks = {}
        for cell in range(len(laid.strip.cells)):
            for side in HEADINGS:
                if colour := self._sides.get((laid.crossing(cell), side)):
                    inks[cell, BACK[side] if laid.is_reversed else side] = colour
        return inks

    def on_board(self) -> BoardInks:
        rim = set(self._weaving.board.places)
        beyond = (
            ((r + 1 + _STEPS[side][0], c + 1 + _STEPS[side][1]), colour)
            for ((r, c), side), colour in self._sides.items()
        )
        return {slot: colour for slot, colour in beyond if slot in rim}
