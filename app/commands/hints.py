"""`towerweave hints`."""

from __future__ import annotations

from itertools import islice
from pathlib import Path

import click

from towerweave import terminal
from towerweave.api import find_solutions
from towerweave.commands import answers, common
from towerweave.commands.paper_options import paper_option, refuse_others, write_document
from towerweave.core.explanation import WrongStartError, rungs
from towerweave.core.reports import Section
from towerweave.files.formats import refuse_bad_output
from towerweave.files.language import tr
from towerweave.kinds import kind_of
from towerweave.loading import load, partial_table


@click.command("hints")
@common.puzzle_argument
@common.from_option
@click.option("--first", type=click.IntRange(min=1), metavar="N", help="Give only the first N hints.")
@click.option("-o", "--output", type=common.PATH, metavar="F.pdf", help="Write cards with pictures instead.")
@paper_option
@common.language_option
@common.time_limit_option
@common.workers_option
def command(
    source: str,
    start: Path | None,
    first: int | None,
    output: Path | None,
    paper: str,
    time_limit: float | None,
    workers: int | None,
) -> int:
    """Give a ladder of proven hints, from a nudge to the answer.

    The puzzle must be proven to have one solution: it exits with 1 for none or several, and with 3 if
    stopped by the time limit. With --from it starts where a team is, or names their mistake and exits with 1.

    \b
    Examples:
      towerweave hints three-floors --first 2
      towerweave hints three-floors -o cards.pdf
    """
    if output is None:
        refuse_others("without -o", ("start", "first", "time_limit", "workers"))
    else:
        refuse_bad_output(output, "pages")
    puzzle = load(source)
    kind = kind_of(puzzle)
    handout = kind.for_guests(puzzle)
    table = handout.printed_partial(partial_table(puzzle, start)) if start else None
    with common.searching("Proving the hints", time_limit, workers) as search:
        result = find_solutions(puzzle, 2, search)
        if result.status != "unique":
            return answers.refuse_unproven(puzzle, result.status, "no hint is sure to hold")
        puzzle, answer = handout.puzzle, handout.printed_answer(result.solutions[0])
        try:
            steps = kind.explain(puzzle, answer, table, search) if table else None
            ladder = (
                kind.hints(puzzle, answer, search) if steps is None else list(islice(rungs(steps), first))
            )
        except WrongStartError as mistake:
            terminal.say(str(mistake), "red")
            return common.Exit.WRONG
    if not ladder:
        terminal.say(tr("Nothing is left to find."))
        return common.Exit.OK
    terminal.warn(result.warnings)
    if output is None:
        terminal.say(puzzle.title or puzzle.source, bold=True)
        terminal.show(
            Section(
                tr("Hint {number} of {count}: {title}", number=number, count=len(ladder), title=hint.title),
                tuple(hint.text.splitlines()),
            )
            for number, hint in enumerate(ladder[:first], 1)
        )
    else:
        from towerweave.paper.edition import hint_cards
        from towerweave.paper.page import SHEETS

        write_document(hint_cards(puzzle, ladder[:first], SHEETS[paper])(""), output)
    return common.Exit.OK
