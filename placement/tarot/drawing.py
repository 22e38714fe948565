"""How a Tarot puzzle looks: numbers, and cards with an emblem, an initial and a name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from towerweave.core.paper import RuleNote
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Colour, Frame, Line, Polygon, Shape, Text, arc, circle
from towerweave.files.language import listed, marked, tr
from towerweave.placement.model import Mark, Piece
from towerweave.placement.picture import Art
from towerweave.placement.tarot.model import BLANK, CARDS, CHARIOT, DEATH, HERMIT, JUDGEMENT, SUN, Tarot

_STROKE = 0.11  # emblems are drawn within a radius of 1

_RULES = {
    BLANK: marked("It is a card, and has no rule of its own."),
    CHARIOT: marked("In its row, no two cells that lie side by side hold consecutive numbers."),
    DEATH: (
        marked(
            "It lies in the last row or the last column. Of the other cards, no two may tie "
            "for nearest to it. Distance is a straight line between the middles of cells; "
            "numbers are not cards."
        )
    ),
    HERMIT: marked("Its row holds no 1."),
    JUDGEMENT: marked("The cells directly above and below it hold numbers, and the one above is the larger."),
    SUN: marked("No number and no card repeats in the cells round it, diagonals included."),
}


class TarotArt(Art[Tarot]):
    def face(self, mark: Mark, ink: Colour) -> list[Shape]:
        if mark not in CARDS:
            bar = [Line(((-0.13, 0.28), (0.13, 0.28)), 0.025, ink)] if mark in ("6", "9") else []
            return [Text(mark, (0, 0), 0.5, ink, bold=True), *bar]
        return [
            Line(self.outline(margin=-0.045), 0.014, ink, closed=True),
            *Frame((0.06, -0.05), 0.24).put(_EMBLEMS[mark](ink)),
            Text(mark, (-0.28, -0.27), 0.17, ink, bold=True),
            Text(tr(CARDS[mark]), (0, 0.29), 0.115, ink, bold=True),
        ]

    def tiles(self, board: Tarot) -> list[Piece]:
        """Each number as often as it could be needed, since the true counts would be a clue."""
        given = Counter(board.settled.values())
        most = min(board.height, board.width)
        numbers = (number for number in board.fillers for _ in range(most - given[number]))
        return [*board.to_place.elements(), *numbers]

    def caption(self, board: Tarot) -> list[str]:
        cards = [
            tr(CARDS[card]) + (f" × {copies}" if copies > 1 else "")
            for card, copies in board.to_place.items()
        ]
        return [
            tr("Numbers: 1 to {count}.", count=len(board.fillers)),
            tr("Cards still to place: {words}.", words=listed(cards) or tr("none")),
        ]

    def notes(self, board: Tarot) -> list[RuleNote]:
        text = tr(
            "Fill every cell with a number from 1 to {count} or a card. No number repeats "
            "in a row or column, and some number tiles may be left over. Place every card "
            "that is listed under the grid; cards that are printed on it are not among "
            "those, but their rules hold too.",
            count=len(board.fillers),
        )
        cards = (card for card in CARDS if card in board.pieces)
        return [
            RuleNote("tarot", tr("Tarot cards and numbers"), text),
            *(
                RuleNote(CARDS[card].lower(), tr(CARDS[card]), tr(_RULES[card]), self.sample(card))
                for card in cards
            ),
        ]


def _blank(ink: Colour) -> list[Shape]:
    return [Line(Box(-0.55, -0.8, 0.55, 0.8).corners, _STROKE, ink, closed=True)]


def _spokes(count: int, inner: float, outer: float, ink: Colour) -> list[Shape]:
    spoke = Line(((inner, 0), (outer, 0)), _STROKE, ink)
    return [shape for turn in range(count) for shape in Frame(angle=360 * turn / count).put([spoke])]


def _wheel(ink: Colour) -> list[Shape]:
    rim = Line(circle((0, 0), 0.8), 1.6 * _STROKE, ink, closed=True)
    return [rim, *_spokes(8, 0, 0.8, ink), Polygon(circle((0, 0), 0.24), ink)]


def _skull(ink: Colour) -> list[Shape]:
    outline = (*arc((0, -0.15), 0.75, 125, 415), (0.43, 0.88), (-0.43, 0.88))
    nose = ((0, 0.18), (0.12, 0.42), (-0.12, 0.42))
    teeth = (Box(x - 0.04, 0.58, x + 0.04, 0.82).corners for x in (-0.2, 0, 0.2))
    return [
        Polygon(outline, ink, holes=(circle((-0.32, -0.1), 0.21), circle((0.32, -0.1), 0.21), nose, *teeth))
    ]


def _lantern(ink: Colour) -> list[Shape]:
    return [
        Line(circle((0, -0.76), 0.17), _STROKE, ink, closed=True),
        Polygon(((0, -0.66), (0.62, -0.25), (-0.62, -0.25)), ink),
        Line(((-0.45, -0.25), (0.45, -0.25), (0.36, 0.78), (-0.36, 0.78)), _STROKE, ink, closed=True),
        Line(((-0.5, 0.82), (0.5, 0.82)), 1.5 * _STROKE, ink),
        Polygon(((0, -0.02), *arc((0, 0.42), 0.19, -25, 205)), palette.ORANGE),
    ]


def _scales(ink: Colour) -> list[Shape]:
    shapes: list[Shape] = [
        Line(((0, -0.8), (0, 0.8)), _STROKE, ink),
        Line(((-0.4, 0.8), (0.4, 0.8)), 1.5 * _STROKE, ink),
        Line(((-0.62, -0.55), (0.62, -0.55)), _STROKE, ink),
    ]
    for x in (-0.62, 0.62):
        shapes.append(Line(((x - 0.3, 0.15), (x, -0.55), (x + 0.3, 0.15)), _STROKE / 2, ink))
        shapes.append(Polygon(arc((x, 0.15), 0.34, 0, 180), ink))
    return shapes


def _sun(ink: Colour) -> list[Shape]:
    disc = circle((0, 0), 0.42)
    return [
        Polygon(disc, palette.ORANGE),
        Line(disc, _STROKE, ink, closed=True),
        *_spokes(12, 0.64, 0.88, ink),
    ]


_EMBLEMS: dict[Piece, Callable[[Colour], list[Shape]]] = {
    BLANK: _blank,
    CHARIOT: _wheel,
    DEATH: _skull,
    HERMIT: _lantern,
    JUDGEMENT: _scales,
    SUN: _sun,
}
