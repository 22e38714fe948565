"""`towerweave hints`."""

from __future__ import annotations

from itertools import islice
from pathlib import Path
from typing import Any

import click

from towerweave import terminal
from towerweave.api import find_solutions
from towerweave.commands import answers, common
from towerweave.commands.paper_options import paper_option, refuse_others, write_document
from towerweave.core.explanation import ASSEMBLY, WrongStartError, rungs
from towerweave.core.handout import Handout
from towerweave.core.reports import Section
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.formats import refuse_bad_output
from towerweave.files.language import tr
from towerweave.files.tables import Table
from towerweave.files.text import spelling
from towerweave.kinds import kind_of
from towerweave.loading import load, partial_table


@click.command("hints")
@common.puzzle_argument
@common.from_option
@click.option("--assembly", metavar="TEXT", help="Start from a half-built tower, written as for check.")
@click.option(
    "--layer", metavar="NAME", help="Only this layer's ladder; assembly gives that of the stacking."
)
@click.option("--first", type=click.IntRange(min=1), metavar="N", help="Give only the first N hints.")
@click.option("-o", "--output", type=common.PATH, metavar="F.pdf", help="Write cards with pictures instead.")
@paper_option
@common.language_option
@common.time_limit_option
@common.workers_option
def command(
    source: str,
    start: Path | None,
    assembly: str | None,
    layer: str | None,
    first: int | None,
    output: Path | None,
    paper: str,
    time_limit: float | None,
    workers: int | None,
) -> int:
    """Give proven hints, from a nudge to the answer. A tower has a ladder of them for each layer.

    The puzzle must be proven to have one solution: it exits with 1 for none or several, and with 3 if
    stopped by the time limit. With --from it starts where a team is, or names their mistake and exits with 1.

    \b
    Examples:
      towerweave hints three-floors --first 2
      towerweave hints three-floors --layer silo
      towerweave hints three-floors -o cards.pdf
    """
    if output is None:
        refuse_others("without -o", ("start", "assembly", "layer", "first", "time_limit", "workers"))
    else:
        refuse_bad_output(output, "pages")
    puzzle = load(source)
    kind = kind_of(puzzle)
    handout = kind.for_guests(puzzle)
    if start and assembly is not None:
        raise click.UsageError("give --from or --assembly, not both")
    table = partial_table(puzzle, start) if start else None
    if assembly is not None:
        table = Table.from_data(kind.read_assembly(puzzle, assembly), "--assembly")
    table = table and handout.printed_partial(table)
    part = None if layer is None else _part(handout, layer)
    with common.searching("Proving the hints", time_limit, workers) as search:
        result = find_solutions(puzzle, 2, search)
        if result.status != "unique":
            return answers.refuse_unproven(puzzle, result.status, "no hint is sure to hold")
        puzzle, answer = handout.puzzle, handout.printed_answer(result.solutions[0])
        try:
            if table is None:
                ladder = [hint for hint in kind.hints(puzzle, answer, search) if part in (None, hint.part)]
            else:
                steps = kind.explain(puzzle, answer, table, search)
                ladder = list(islice(rungs(step for step in steps if part in (None, step.part)), first))
        except WrongStartError as mistake:
            terminal.say(str(mistake), "red")
            return common.Exit.WRONG
    if not ladder:
        terminal.say(tr("Nothing is left to find."))
        return common.Exit.OK
    terminal.warn(result.warnings)
    if output is None:
        terminal.say(puzzle.title or puzzle.source, bold=True)
        for number, hint in enumerate(ladder[:first], 1):
            title = tr(
                "Hint {number} of {count}: {title}", number=number, count=len(ladder), title=hint.heading
            )
            terminal.show([Section(title, tuple(hint.text.splitlines()))])
            terminal.show_diagram(hint.diagram())
    else:
        from towerweave.paper.edition import hint_cards
        from towerweave.paper.page import SHEETS

        write_document(hint_cards(puzzle, ladder[:first], SHEETS[paper]), output)
    return common.Exit.OK


def _part(handout: Handout[Any, Any], typed: str) -> str:
    """A layer's name in the file will do, and so will the one that is printed on it."""
    written = kind_of(handout.written).parts(handout.written)
    if not written:
        raise InputError(
            Problem("--layer is for a tower; this puzzle has one ladder", handout.written.source)
        )
    printed = {name: handout.printed_name(name) for name in written}
    known = {spelling(each): part for name, part in printed.items() for each in (part, name)} | {
        ASSEMBLY: ASSEMBLY
    }
    if spelling(typed) not in known:
        raise InputError(
            f"--layer: there is no layer {quoted(typed)}{did_you_mean(typed, [*written, ASSEMBLY])}"
        )
    return known[spelling(typed)]
