"""How a letter grid looks: its tiles, with its rules written out underneath."""

from __future__ import annotations

from towerweave.core.paper import RuleNote
from towerweave.drawing.shapes import Colour, Line, Shape, Text
from towerweave.files.language import tr
from towerweave.placement.letters.model import Letters
from towerweave.placement.model import Mark
from towerweave.placement.picture import Art


class LettersArt(Art[Letters]):
    def face(self, mark: Mark, ink: Colour) -> list[Shape]:
        # The bar tells a loose M from a W, an N from a Z, and an I from an H.
        return [Text(mark, (0, -0.04), 0.52, ink, bold=True), Line(((-0.13, 0.33), (0.13, 0.33)), 0.018, ink)]

    def caption(self, board: Letters) -> list[str]:
        rules = (f"{rule.number}. {rule.wording[0].upper()}{rule.wording[1:]}." for rule in board.conditions)
        return [
            tr("Letters to place: {words}.", words=" ".join(board.to_place.elements()) or tr("none")),
            *rules,
        ]

    def notes(self, board: Letters) -> list[RuleNote]:
        text = tr(
            "Lay one letter tile on each empty cell, so that all the numbered rules under "
            "the grid hold. Letters that are printed on the grid count in every rule. Rows "
            "are counted from the top, and columns from the left."
        )
        return [RuleNote("letters", tr("Letter grid"), text, self.sample(" ".join(board.stock[:3])))]
