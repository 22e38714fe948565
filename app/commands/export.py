"""`towerweave export`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from towerweave import terminal
from towerweave.commands import answers, common
from towerweave.commands.paper_options import Sizes, refuse_others
from towerweave.commands.solid_options import SolidRequest, solid_options
from towerweave.core.paper import OFFICE_PAPER
from towerweave.files.errors import InputError, Problem
from towerweave.files.formats import FORMATS
from towerweave.files.output_sets import RECORD, write_set
from towerweave.files.prose import counted
from towerweave.kinds import kind_of
from towerweave.loading import load, source_checksum

_FOR_GLB = ("output", "formats", "circumference", "diameter", "cell", "answer")


@click.command("export")
@common.puzzle_argument
@click.option(
    "-o", "--output", type=common.PATH, metavar="DIR", required=True, help="The folder to write in."
)
@click.option(
    "--format",
    "formats",
    type=click.Choice(FORMATS["solids"], case_sensitive=False),
    multiple=True,
    default=["stl"],
    help="STL or 3MF to print, or GLB to look at. May repeat.  [default: stl]",
)
@click.option("--circumference", type=common.Amount(20, 10_000), metavar="MM", help="Round a floor.")
@click.option("--diameter", type=common.Amount(7, 3_000), metavar="MM", help="Across the outside of a floor.")
@click.option(
    "--floor-height", type=common.Amount(5, 3_000), metavar="MM", help="Make every floor this high."
)
@click.option("--cell", type=common.Amount(3, 500), metavar="MM", help="The side of a cell.")
@solid_options
@click.option(
    "--thickness",
    type=common.Amount(0, 3),
    metavar="MM",
    help=f"Of the paper that goes on --plain parts.  [default: {OFFICE_PAPER}]",
)
@click.option(
    "--answer",
    type=common.PATH,
    metavar="F.json",
    help="The answer for the GLB to show.",
)
def command(
    source: str,
    output: Path,
    formats: tuple[str, ...],
    circumference: float | None,
    diameter: float | None,
    floor_height: float | None,
    cell: float | None,
    thickness: float | None,
    answer: Path | None,
    **choices: Any,
) -> int:
    """Write a tower's or a weave's parts for a 3D printer, one file a part, and list them.

    Lengths are in millimetres. The parts lie ready to print without supports; print the test piece first.

    \b
    Examples:
      towerweave export six-floors -o tower --diameter 80
      towerweave export time-weave -o weave --format 3mf --bed 250x210x220
      towerweave export six-floors -o tower --format glb
    """
    request, sizes = SolidRequest(**choices), Sizes(circumference, diameter, thickness, floor_height, cell)
    _refuse_idle_options(set(formats), request, sizes)
    options = request.options(sizes)
    if output.is_file():
        raise InputError(Problem("it is a file; -o takes the folder for the parts", str(output)))
    puzzle = load(source)
    handout = kind_of(puzzle).for_guests(puzzle)
    given = handout.printed_answer(answers.given_answer(puzzle, answer)) if answer else None
    terminal.warn(puzzle.warnings)

    from towerweave.solids.export import PARTS_LIST, export

    with terminal.progress("Building") as report:
        made = export(handout.puzzle, options, formats, given, report)
    # Models beside a list of parts, with no record of them, may be an older export, which is refused.
    has_models = any(path.suffix.lower()[1:] in FORMATS["solids"] for path in output.glob("*"))
    is_unrecorded = has_models and not (output / RECORD).exists()
    write_set(output, made.files, source_checksum(source), [] if is_unrecorded else [PARTS_LIST])
    terminal.say(f"Wrote {counted(len(made.files), 'file')} in {output}.", "green", bold=True)
    terminal.show(made.sections)
    terminal.warn(made.warnings)
    return common.Exit.OK


def _refuse_idle_options(formats: set[str], request: SolidRequest, sizes: Sizes) -> None:
    if formats == {"glb"}:
        refuse_others("with --format glb alone, which holds no parts to print", _FOR_GLB)
    if "glb" in formats and sizes.floor_height is not None:
        raise click.UsageError("--floor-height cannot be used with --format glb, whose cells are square")
    if sizes.thickness is not None and not request.plain:
        raise click.UsageError("--thickness applies only with --plain")
