"""The parts list."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from towerweave.core.reports import Section
from towerweave.core.solids import SolidPart
from towerweave.files.language import tr
from towerweave.solids.meshes import Size


@dataclass(frozen=True)
class Entry:
    part: SolidPart
    stem: str  # of its files
    size: Size  # before any turn
    volume: float  # in cubic millimetres
    turn: int | None  # by which it fits the bed; None if it does not


def size_text(size: Iterable[float], decimals: int = 1) -> str:
    return " × ".join(f"{side:.{decimals}f}" for side in size)


def parts_list(entries: Sequence[Entry]) -> Section:
    needed = [entry for entry in entries if not entry.part.is_test]
    copies = sum(entry.part.copies for entry in needed)
    volume = sum(entry.part.copies * entry.volume for entry in needed)
    rows = [
        (tr("part"), tr("copies"), tr("size (mm)"), tr("volume (cm³)"), ""),
        *map(_row, needed),
        (tr("one set"), str(copies), "", f"{volume / 1000:.1f}", ""),
        *(_row(entry) for entry in entries if entry.part.is_test),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(f"{text:{side}{width}}" for text, side, width in zip(row, "<>>><", widths, strict=True))
        for row in rows
    )
    return Section(tr("Parts"), tuple(line.rstrip() for line in lines), is_diagram=True)


def _row(entry: Entry) -> tuple[str, str, str, str, str]:
    if entry.turn is None:
        remark = tr("too large for the bed")
    else:
        remark = tr("turned {angle}° to fit", angle=entry.turn) if entry.turn else ""
    return entry.stem, str(entry.part.copies), size_text(entry.size), f"{entry.volume / 1000:.1f}", remark


def as_text(title: str, sections: Iterable[Section]) -> str:
    blocks = ("\n".join([section.title, *(f"  {line}" for line in section.lines)]) for section in sections)
    return "\n\n".join([title, *blocks]) + "\n"
