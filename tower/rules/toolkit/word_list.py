"""The bundled words that generated floors spell."""

from __future__ import annotations

from functools import cache
from importlib.resources import files

LONGEST = 12


@cache
def words_of_length(length: int) -> tuple[str, ...]:
    lines = files("towerweave.assets").joinpath("words.txt").read_text("utf-8").splitlines()
    return tuple(
        word for line in lines if not line.startswith("#") for word in line.split() if len(word) == length
    )
