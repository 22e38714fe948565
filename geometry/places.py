"""Places in a grid: `r2c5` to users, (1, 4) in code."""

from __future__ import annotations

import re

Place = tuple[int, int]

_PLACE = re.compile(r"\s*r([1-9][0-9]{0,5})\s*c([1-9][0-9]{0,5})\s*", re.IGNORECASE)


def place_name(place: Place) -> str:
    return f"r{place[0] + 1}c{place[1] + 1}"


def parse_place(text: str) -> Place | None:
    found = _PLACE.fullmatch(text)
    return (int(found[1]) - 1, int(found[2]) - 1) if found else None
