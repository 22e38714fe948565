"""The options that `export` and `kit` share, and the solids that they describe."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

import click

from towerweave.commands import common
from towerweave.commands.paper_options import Sizes
from towerweave.core.paper import OFFICE_PAPER
from towerweave.core.solids import SolidOptions

F = TypeVar("F", bound=Callable[..., Any])

_USUAL = SolidOptions()


class _Bed(click.ParamType):  # type: ignore[type-arg]
    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        sides = re.split(r"\s*[xX×,]\s*", value.strip())
        if len(sides) not in (2, 3):
            self.fail("write the width, depth and height, as 250x210x220.", param, ctx)
        return (*(common.Amount(20, 10_000).convert(side, param, ctx) for side in sides), _USUAL.bed[2])[:3]


def _length(field: str, least: float, most: float, text: str) -> Callable[[F], F]:
    text += f"  [default: {getattr(_USUAL, field)}]"
    return click.option(f"--{field}", type=common.Amount(least, most), metavar="MM", help=text)


def solid_options(command: F) -> F:
    """Adds an option for each field of `SolidRequest`."""
    bed = "x".join(f"{side:g}" for side in _USUAL.bed)
    options: list[Callable[[F], F]] = [
        _length("wall", 0.8, 10, "The thickness of floors, rings and the board."),
        _length("clearance", 0.05, 1, "The gap between parts that slide."),
        _length("depth", 0.2, 3, "How deep the engraving is."),
        click.option("--plain", is_flag=True, help="Engrave nothing: a tower to wrap paper nets round."),
        _length("nozzle", 0.1, 1.2, "The printer's; no groove is narrower."),
        click.option("--bed", type=_Bed(), metavar="XxYxZ", help=f"The printer's room.  [default: {bed}]"),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@dataclass(frozen=True)
class SolidRequest:
    wall: float | None
    clearance: float | None
    depth: float | None
    plain: bool
    nozzle: float | None
    bed: tuple[float, float, float] | None

    @property
    def is_given(self) -> bool:
        return any(asdict(self).values())

    def options(self, sizes: Sizes) -> SolidOptions:
        if self.plain and self.depth is not None:
            raise click.UsageError("--depth cannot be used with --plain, which engraves nothing")
        if sizes.circumference is not None and sizes.diameter is not None:
            raise click.UsageError("give either --circumference or --diameter")
        paper = (OFFICE_PAPER if sizes.thickness is None else sizes.thickness) if self.plain else None
        around = sizes.circumference if sizes.diameter is None else math.pi * (sizes.diameter + (paper or 0))
        typed = {field: value for field, value in asdict(self).items() if value and field != "plain"}
        return replace(SolidOptions(around, sizes.floor_height, sizes.cell, paper=paper), **typed)
