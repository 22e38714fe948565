"""A letter grid and its rules."""

from __future__ import annotations

from dataclasses import dataclass
from string import ascii_uppercase

from towerweave.files.language import listed, tr
from towerweave.geometry.places import Place, parse_place
from towerweave.placement.model import Board, GridLine, Mark, Piece

ALPHABET = tuple(ascii_uppercase)
RULES = APART, NO_CONSECUTIVE, IN, NOT_IN = ("apart", "no-consecutive", "in", "not-in")
CORNERS = "corners"


@dataclass(frozen=True)
class Zone:
    """What one word of `cells` stands for: a row, a column, a cell or the corners."""

    key: str
    places: tuple[Place, ...]

    @property
    def name(self) -> str:
        """Worded when it is shown, as one puzzle may be printed in several languages."""
        if self.key == CORNERS:
            return tr("a corner")
        return (
            self.key
            if parse_place(self.key)
            else GridLine(self.key[0] == "r", int(self.key[1:]) - 1, ()).name
        )


@dataclass(frozen=True)
class LetterRule:
    rule: str
    letters: tuple[Piece, ...] = ()
    zones: tuple[Zone, ...] = ()
    number: int = 0  # as the file lists it

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(place for zone in self.zones for place in zone.places))

    @property
    def name(self) -> str:
        return tr("rule {number} ({wording})", number=self.number, wording=self.wording)

    @property
    def wording(self) -> str:
        letters = listed(self.letters, most=len(ALPHABET))
        if self.rule == NO_CONSECUTIVE:
            return tr("no row or column holds two letters that are neighbours in the alphabet")
        if self.rule == APART:
            return tr(
                "no row or column holds {words} {letters}",
                words=tr("both") if len(self.letters) == 2 else tr("two of"),
                letters=letters,
            )
        one, several = (tr("is"), tr("are each")) if self.rule == IN else (tr("is not"), tr("are not"))
        zones = listed((zone.name for zone in self.zones), most=len(self.zones), joiner="or")
        return tr(
            "{letters} {words} in {zones}",
            letters=letters,
            words=several if self.letters[1:] else one,
            zones=zones,
        )


@dataclass(frozen=True, kw_only=True)
class Letters(Board[LetterRule]):
    kind = "letters"
    noun = "letter"
    mark_help = "a letter from A to Z"

    @staticmethod
    def parse_mark(text: str) -> Mark | None:
        return text if text in ALPHABET else None

    def zones(self) -> dict[str, Zone]:
        """The rows, the columns and the corners, by their keys."""
        corners = tuple(
            (r, c) for r, c in self.cells if r in (0, self.height - 1) and c in (0, self.width - 1)
        )
        zones = [
            *(Zone(lane.key, lane.places) for lane in self.lanes),
            Zone(CORNERS, corners),
        ]
        return {zone.key: zone for zone in zones}
