"""`towerweave verify`."""

from __future__ import annotations

from pathlib import Path

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.core.values import Answer, Puzzle
from towerweave.files.errors import InputError, Problem
from towerweave.files.output import refuse_bad_target, write_file
from towerweave.kinds import kind_of
from towerweave.loading import load, load_answers

_VERDICTS = {
    "unique": "one solution, and it is proven that there is no other",
    "multiple": "more than one solution",
    "none": "no solution, proven",
    "unknown": "the time limit passed before there was a verdict",
}
_CUT_SHORT = "the time limit passed, so the report is not complete"


@click.command("verify")
@common.puzzle_argument
@click.option("--answer", type=common.PATH, metavar="F.json", help="The solution that you mean it to have.")
@click.option("--picture", type=common.PATH, metavar="F.png", help="Also draw the findings.")
@common.json_option
@common.time_limit_option
@common.workers_option
def command(
    source: str,
    answer: Path | None,
    picture: Path | None,
    as_json: bool,
    time_limit: float | None,
    workers: int | None,
) -> int:
    """Say what is wrong with a draft, or what it could do without.

    With no solution it finds the clues to blame; with several, a clue to add; with one, the clues that
    could go. The exit codes are those of solve, and 1 if the --answer is wrong.

    \b
    Examples:
      towerweave verify three-floors
      towerweave verify draft.toml --answer meant.json --picture report.png
    """
    if picture:
        if picture.suffix.lower() != ".png":
            raise InputError(Problem("the picture is a PNG, so its name must end in .png", str(picture)))
        refuse_bad_target(picture)
    puzzle = load(source)
    kind, intended = kind_of(puzzle), answer and _first_answer(puzzle, answer)
    with common.searching("Verifying", time_limit, workers) as search:
        diagnosis = kind.verify(puzzle, intended, search)
        is_cut_short = search.is_stopped()
    warnings = [*puzzle.warnings, *diagnosis.remarks.warnings, *[_CUT_SHORT] * is_cut_short]
    if picture:
        from towerweave.drawing.raster import png_bytes
        from towerweave.paper.missing_glyphs import glyph_warnings

        write_file(picture, png_bytes(diagnosis.picture))
        warnings += glyph_warnings([diagnosis.picture])
    if as_json:
        terminal.show_json({"status": diagnosis.status, **diagnosis.remarks.details, "warnings": warnings})
    else:
        terminal.say(puzzle.title or puzzle.source, bold=True)
        terminal.show(diagnosis.remarks.sections)
        common.say_status(diagnosis.status, _VERDICTS[diagnosis.status])
    terminal.warn(warnings)
    is_wrong = intended and any(True for _ in kind.faults(puzzle, intended))
    return common.Exit.WRONG if is_wrong else common.STATUS_EXITS[diagnosis.status]


def _first_answer(puzzle: Puzzle, path: Path) -> Answer:
    first, *others = load_answers(puzzle, path)
    if others:
        terminal.warn([f"{path}: it holds {len(others) + 1} solutions; the first is taken as the one meant"])
    return first
