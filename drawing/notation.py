"""Shapes as text: what PDF, SVG and web pages write alike."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import Any

from towerweave.drawing.shapes import Drawing, Line, Point, Polygon, Shape, Text


def numbers(*values: float) -> str:
    """To a thousandth, which hides the last bits in which machines differ."""
    return " ".join(f"{value:z.3f}".rstrip("0").rstrip(".") for value in values)


def dashes(line: Line) -> str:
    """The lengths of a dash and a gap, or nothing for a whole line."""
    unit = max(line.width, 0.4)
    return numbers(3 * unit, 2.5 * unit) if line.dashed else ""


def path_data(points: Sequence[Point]) -> str:
    """An open line, in SVG's notation."""
    return f"M{numbers(*points[0])}" + "".join(f"L{numbers(*point)}" for point in points[1:] or points)


def outline_data(shape: Line | Polygon) -> str:
    if isinstance(shape, Line):
        return path_data(shape.points) + ("Z" if shape.closed else "")
    return "".join(f"{path_data(loop)}Z" for loop in (shape.points, *shape.holes))


def rounded(values: Iterable[float]) -> list[float]:
    return [round(value, 3) + 0 for value in values]


def drawing_json(drawing: Drawing) -> dict[str, Any]:
    return {"box": rounded(astuple(drawing.box)), "shapes": shapes_json(drawing.shapes)}


def shapes_json(shapes: Iterable[Shape]) -> list[dict[str, Any]]:
    """As assets/web/common/shapes.js draws them. A run of lines in one pen becomes one shape."""
    found: list[dict[str, Any]] = []
    for shape in shapes:
        data: dict[str, Any] = {"colour": shape.colour}
        if isinstance(shape, Text):
            x, y, size, angle = rounded((*shape.at, shape.size, shape.angle))
            data |= {"text": shape.text, "at": [x, y], "size": size, "angle": angle}
            data |= {"bold": shape.bold, "anchor": shape.anchor}
        else:
            data["path"] = outline_data(shape)
        if isinstance(shape, Line):
            data |= {"width": round(shape.width, 3), "dashed": shape.dashed}
            if found and found[-1] | {"path": data["path"]} == data:
                data["path"] = found.pop()["path"] + data["path"]
        found.append(data)
    return found
