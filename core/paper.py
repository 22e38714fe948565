"""What a kind of puzzle hands to the printer. Lengths are in millimetres."""

from __future__ import annotations

from dataclasses import dataclass

from towerweave.drawing.shapes import Box, Drawing, Frame
from towerweave.files.errors import InputError, Problem
from towerweave.files.prose import listed

OFFICE_PAPER = 0.1  # its thickness
PAGE_ROOM = (198.0, 258.0)  # what both A4 and Letter have for a part, the shorter side first


def fitting_scale(box: Box, margin: float = 0) -> float:
    """The largest at which it fits one page, either way round."""
    sides = sorted((box.width, box.height))
    return min((room - 2 * margin) / side for room, side in zip(PAGE_ROOM, sides, strict=True))


@dataclass(frozen=True)
class PaperOptions:
    """A size of None leaves the choice to the kind of puzzle."""

    circumference: float | None = None
    floor_height: float | None = None
    cell: float | None = None  # the side of a cell, for puzzles that are not wrapped round a tube
    flat: bool = False

    def refuse_tower_options(self, source: str) -> None:
        flags = {
            "--circumference or --diameter": self.circumference,
            "--floor-height": self.floor_height,
            "--flat": self.flat,
        }
        if given := [flag for flag, value in flags.items() if value]:
            cause = f"this puzzle lies on a table, and has no use for {listed(given)}; --cell sets its size"
            raise InputError(Problem(cause, source))


@dataclass(frozen=True)
class PaperPart:
    """A thing to cut out, at true size. Role.CUT lines are its edges."""

    name: str
    drawing: Drawing
    team_label: Frame | None = None  # a blank spot, 5 by 1 of the frame's units, for "Team 12" in a kit
    piece_labels: tuple[Frame, ...] = ()  # likewise, for each of the pieces that it is cut into
    title: str = ""  # its name for players, if that is another


@dataclass(frozen=True)
class RuleNote:
    """One entry of the rules sheet. A setter replaces or holds back a note by its `key`."""

    key: str
    title: str
    text: str
    picture: Drawing | None = None  # in any unit: the sheet scales it
    hints_at: str = ""  # the key of a note whose secret this one would betray
    parts: tuple[str, ...] = ()  # the names of those that it is about, if not about all


@dataclass(frozen=True)
class BuildStep:
    """One step of making the players' parts. It gives nothing of the answer away, and goes through `tr`."""

    text: str
    picture: Drawing | None = None  # in any unit


@dataclass(frozen=True)
class Printable:
    """All that one team gets, and how the setter makes it."""

    parts: tuple[PaperPart, ...]
    rules: tuple[RuleNote, ...]
    steps: tuple[BuildStep, ...] = ()
    materials: tuple[str, ...] = ()  # for one team, paper aside
    warnings: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()  # the sizes that were used, for the setter to hold against a ruler
