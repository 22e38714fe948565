"""What PDF and SVG write alike."""

from __future__ import annotations

from towerweave.drawing.shapes import Line


def numbers(*values: float) -> str:
    """To a thousandth, which hides the last bits in which machines differ."""
    return " ".join(f"{value:z.3f}".rstrip("0").rstrip(".") for value in values)


def dashes(line: Line) -> str:
    """The lengths of a dash and a gap, or nothing for a whole line."""
    unit = max(line.width, 0.4)
    return numbers(3 * unit, 2.5 * unit) if line.dashed else ""
