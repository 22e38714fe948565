"""`towerweave play`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from towerweave import terminal
from towerweave.api import find_solutions
from towerweave.commands import answers, common
from towerweave.commands.paper_options import answer_word_option, handed_out, hold_back_option, wording_option
from towerweave.core.paper import PaperOptions
from towerweave.files.formats import refuse_bad_output
from towerweave.files.output import write_file
from towerweave.kinds import kind_of
from towerweave.loading import load

if TYPE_CHECKING:
    from towerweave.web.play import Checking


@click.command("play")
@common.puzzle_argument
@click.option("-o", "--output", type=common.PATH, required=True, metavar="F.html", help="The page to write.")
@click.option(
    "--check",
    "checking",
    type=click.Choice(["none", "whole", "parts"], case_sensitive=False),
    default="whole",
    show_default=True,
    help="What the page says is right.",
)
@click.option("--hints", is_flag=True, help="Add hints. This puts the answer in the file.")
@answer_word_option
@wording_option
@hold_back_option
@common.language_option
@common.time_limit_option
@common.workers_option
def command(
    source: str,
    output: Path,
    checking: Checking,
    hints: bool,
    answer_word: str | None,
    wording: Path | None,
    hold_back: tuple[str, ...],
    time_limit: float | None,
    workers: int | None,
) -> int:
    """Write one web page on which a tower or a weave is solved, offline.

    To check or give hints, it must prove one solution: it exits with 1 for none or several.

    \b
    Examples:
      towerweave play three-floors -o turret.html
      towerweave play time-weave -o weave.html --check parts --hints
    """
    from towerweave.paper.wording import Wording
    from towerweave.web.play import play_page

    refuse_bad_output(output, "web page")
    with common.searching("Placing the letters", time_limit, workers) as search:
        handout = handed_out(load(source), answer_word, search)
    puzzle, kind = handout.puzzle, kind_of(handout.puzzle)
    rules = Wording(kind.printable(puzzle, PaperOptions()).rules)
    shown, held = (rules.reworded(wording) if wording else rules).split(hold_back)
    answer, steps, warnings = None, None, list(puzzle.warnings)
    if checking != "none" or hints:
        with common.searching("Proving it", time_limit, workers) as search:
            result = find_solutions(handout.written, 2, search)
            if result.status != "unique":
                return answers.refuse_unproven(
                    puzzle, result.status, "--check none, without --hints, writes it anyway"
                )
            answer = handout.printed_answer(result.solutions[0])
            steps = list(kind.explain(puzzle, answer, None, search)) if hints else None
        warnings = list(result.warnings)
    write_file(output, play_page(handout, shown.notes, held.notes, answer, checking, steps), overwrite=True)
    terminal.say(f"Wrote {output}. A computer opens it with no network.", "green", bold=True)
    terminal.say("A phone needs a web address: put the file on any web site, and send the link.")
    terminal.warn(warnings)
    if hints:
        terminal.warn(["--hints puts the answer in the file"])
    return common.Exit.OK
