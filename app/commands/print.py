"""`towerweave print`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from towerweave import terminal
from towerweave.api import find_solutions
from towerweave.commands import answers, common
from towerweave.commands.paper_options import (
    EditionRequest,
    answer_word_option,
    edition_options,
    handed_out,
    refuse_others,
    write_document,
)
from towerweave.core.handout import Handout
from towerweave.core.values import Answer, Puzzle
from towerweave.files.formats import refuse_bad_output
from towerweave.files.prose import listed
from towerweave.kinds import kind_of
from towerweave.loading import load

_QUICK_SECONDS = 3
_SIZES = ("paper", "circumference", "diameter", "thickness", "floor_height", "cell", "flat")


@click.command("print")
@common.puzzle_argument
@click.option(
    "-o", "--output", type=common.PATH, metavar="F.pdf", help="A PDF, or F.svg for a cutting machine."
)
@answer_word_option
@edition_options
@click.option("--show-wording", is_flag=True, help="Only show the rules as a file for --wording.")
@click.option("--only", multiple=True, metavar="PART", help="Just this layer or strip. May repeat.")
@click.option("--solution", is_flag=True, help="The answer key, in place of the players' pages.")
@click.option("--answer", type=common.PATH, metavar="F.json", help="Use this answer, and do not search.")
@common.language_option
@common.time_limit_option
def command(
    source: str,
    output: Path | None,
    show_wording: bool,
    only: tuple[str, ...],
    solution: bool,
    answer: Path | None,
    time_limit: float | None,
    answer_word: str | None,
    **choices: Any,
) -> int:
    """Print the parts at true scale, and a sheet of the rules in use.

    Lengths are in millimetres. The parts say nothing of the answer, however the file is written. It warns
    if a short search finds no solution or several.

    \b
    Examples:
      towerweave print six-floors -o tower.pdf --diameter 66
      towerweave print six-floors -o key.pdf --solution
      towerweave print time-weave -o weave.svg --paper a3
    """
    request = EditionRequest(**choices)
    if show_wording:
        refuse_others("with --show-wording", ("show_wording", "flat", "wording"))
        return _show_wording(load(source), request)
    if output is None:
        raise click.UsageError("give the file to write, as -o F.pdf or -o F.svg")
    refuse_bad_output(output, "pages")
    with common.searching("Placing the letters", time_limit) as search:
        handout = handed_out(load(source), answer_word, search)
    puzzle = handout.written
    given = handout.printed_answer(answers.given_answer(puzzle, answer)) if answer else None
    terminal.warn(puzzle.warnings)
    if solution:
        refuse_others(
            "with --solution", ("output", "solution", "paper", "answer", "answer_word", "time_limit")
        )
        return _print_key(handout, given, request.paper, time_limit, output)
    if only:
        refuse_others("with --only", ("output", "only", "answer_word", *_SIZES))
    warnings = [] if only or given or answer_word else _verdict_warnings(handout, time_limit)
    _print_parts(handout, request, only, time_limit, output)
    terminal.warn(warnings)
    return common.Exit.OK


def _show_wording(puzzle: Puzzle, request: EditionRequest) -> int:
    with common.searching("Reading the rules") as search:
        rules = request.edition(kind_of(puzzle).for_guests(puzzle), search).rules
    terminal.say_toml(rules.as_toml().rstrip())
    return common.Exit.OK


def _print_parts(
    handout: Handout[Any, Any],
    request: EditionRequest,
    only: tuple[str, ...],
    time_limit: float | None,
    output: Path,
) -> None:
    from towerweave.paper.part_pages import chosen_parts, tiled_names

    with common.searching("Laying out the pages", time_limit) as search:
        edition = request.edition(handout, search)
        names = list(map(handout.printed_name, only))
        parts = chosen_parts(edition.printable.parts, names) if only else edition.printable.parts
        document = edition.parts(parts) if only else edition.whole()
    write_document(document, output)
    for measure in edition.printable.measures:
        terminal.say(measure)
    if tiled := tiled_names(parts, edition.sheet):
        terminal.say(f"Too large for one page, and so in tiles to join: {listed(tiled)}.")
    terminal.warn(edition.printable.warnings)


def _verdict_warnings(handout: Handout[Any, Any], time_limit: float | None) -> list[str]:
    with common.searching("Looking for a second solution", time_limit or _QUICK_SECONDS) as search:
        result = find_solutions(handout.written, 2, search)
    for answer in result.solutions:
        handout.printed_answer(answer)  # refuses a plug-in whose clues cannot be turned
    is_faulty = result.status in ("none", "multiple")
    return [f"{answers.SHORTFALLS[result.status]}; towerweave verify says why"] if is_faulty else []


def _print_key(
    handout: Handout[Any, Any], answer: Answer | None, paper: str, time_limit: float | None, output: Path
) -> int:
    from towerweave.paper.edition import answer_key
    from towerweave.paper.page import SHEETS

    puzzle, caveat = handout.puzzle, ""
    if answer is None:
        with common.searching("Solving", time_limit) as search:
            result = find_solutions(handout.written, 2, search)
        caveat = answers.SHORTFALLS.get(result.status, "")
        if not result.solutions:
            terminal.error(f"{puzzle.source}: there is no answer to print: {caveat}")
            return common.STATUS_EXITS[result.status]
        answer = handout.printed_answer(result.solutions[0])
    write_document(answer_key(puzzle, answer, SHEETS[paper], caveat), output)
    terminal.warn([f"the key shows one answer, but {caveat}"] if caveat else [])
    return common.Exit.OK
