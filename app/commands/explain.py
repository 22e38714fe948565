"""`towerweave explain`."""

from __future__ import annotations

from pathlib import Path

import click

from towerweave import terminal
from towerweave.api import find_explanation
from towerweave.commands import answers, common
from towerweave.commands.paper_options import paper_option, refuse_others, write_document
from towerweave.core.explanation import step_heading
from towerweave.core.reports import Section
from towerweave.files.formats import refuse_bad_output
from towerweave.files.prose import counted
from towerweave.kinds import kind_of
from towerweave.loading import load, partial_table


@click.command("explain")
@common.puzzle_argument
@common.from_option
@click.option("-o", "--output", type=common.PATH, metavar="F.pdf", help="Write a booklet with pictures.")
@paper_option
@common.json_option
@common.language_option
@common.time_limit_option
@common.workers_option
def command(
    source: str,
    start: Path | None,
    output: Path | None,
    paper: str,
    as_json: bool,
    time_limit: float | None,
    workers: int | None,
) -> int:
    """Show a way to the solution by reasoning, step by step.

    Each step is the easiest that there is, and names what it rests on. It exits with 1 for a puzzle with no
    solution or several, and for a mistake in --from.

    \b
    Examples:
      towerweave explain three-floors
      towerweave explain time-weave -o booklet.pdf
    """
    if output is None:
        refuse_others("without -o", ("start", "as_json", "time_limit", "workers"))
    else:
        refuse_bad_output(output, "pages")
    puzzle = load(source)
    table = partial_table(puzzle, start) if start else None
    handout = kind_of(puzzle).for_guests(puzzle)
    with common.searching("Reasoning", time_limit, workers) as search:
        # A booklet is for those who hold the printed parts.
        printed = output and find_explanation(
            handout.puzzle, table and handout.printed_partial(table), search
        )
        found = (
            printed
            if printed and not as_json
            else find_explanation(puzzle, partial_table(puzzle, start) if start else None, search)
        )
    terminal.warn(found.warnings)
    if output and printed and printed.steps and printed.answer:
        from towerweave.paper.edition import booklet
        from towerweave.paper.page import SHEETS

        write_document(
            booklet(handout.puzzle, printed.steps, printed.answer, SHEETS[paper]), output, is_quiet=as_json
        )
    if as_json:
        terminal.show_json(found.to_json())
    elif found.status != "unique":
        answers.refuse_unproven(puzzle, found.status, "no reasoning leads to one answer")
    elif found.mistake:
        terminal.say(found.mistake, "red")
    elif not (output and found.steps):
        terminal.say(f"{puzzle.title or puzzle.source}: {counted(len(found.steps), 'step')}", bold=True)
        for number, step in enumerate(found.steps, 1):
            terminal.show([Section(step_heading(number, step), (step.text,))])
            terminal.show_diagram(step.diagram())
    return common.Exit.WRONG if found.mistake else common.STATUS_EXITS[found.status]
