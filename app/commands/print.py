"""`towerweave print`."""

from __future__ import annotations

from collections.abc import Iterable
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
    lettered,
    refuse_others,
    write_document,
)
from towerweave.core.kind import Kind
from towerweave.core.values import Answer, Puzzle
from towerweave.files.formats import refuse_bad_output
from towerweave.files.prose import listed
from towerweave.kinds import kind_of
from towerweave.loading import load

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

    Lengths are in millimetres. It warns if the puzzle has no solution or several, or if the parts give the
    answer away, and searches for up to 10 seconds to know that.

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
        puzzle = lettered(load(source), answer_word, search)
    given = answers.given_answer(puzzle, answer) if answer else None
    terminal.warn(puzzle.warnings)
    if solution:
        refuse_others(
            "with --solution", ("output", "solution", "paper", "answer", "answer_word", "time_limit")
        )
        return _print_key(puzzle, given, request.paper, time_limit, output)
    if only:
        refuse_others("with --only", ("output", "only", "answer_word", *_SIZES))
    _print_parts(puzzle, request, only, time_limit, output)
    if not only:
        terminal.warn(_answer_warnings(puzzle, given, time_limit))
    return common.Exit.OK


def _show_wording(puzzle: Puzzle, request: EditionRequest) -> int:
    with common.searching("Reading the rules") as search:
        rules = request.edition(puzzle, search).rules
    terminal.say_toml(rules.as_toml().rstrip())
    return common.Exit.OK


def _print_parts(
    puzzle: Puzzle, request: EditionRequest, only: tuple[str, ...], time_limit: float | None, output: Path
) -> None:
    from towerweave.paper.part_pages import chosen_parts, tiled_names

    with common.searching("Laying out the pages", time_limit) as search:
        edition = request.edition(puzzle, search)
        parts = chosen_parts(edition.printable.parts, only) if only else edition.printable.parts
        document = edition.parts(parts) if only else edition.whole()
    write_document(document, output)
    for measure in edition.printable.measures:
        terminal.say(measure)
    if tiled := tiled_names(parts, edition.sheet):
        terminal.say(f"Too large for one page, and so in tiles to join: {listed(tiled)}.")
    terminal.warn(edition.printable.warnings)


def _answer_warnings(puzzle: Puzzle, answer: Answer | None, time_limit: float | None) -> Iterable[str]:
    """Only the answer that is meant can be given away, and one of several need not be that."""
    if answer is None:
        result = answers.quick_search(puzzle, 2, time_limit)
        if result.status in ("none", "multiple"):
            return [f"{answers.SHORTFALLS[result.status]}; towerweave verify says why"]
        if result.status != "unique":
            lack = "it was not proven unique" if result.solutions else "no answer was found"
            risk = ", so the parts may give the answer away" * _can_spoil(puzzle)
            return [f"{lack} in time{risk}; pass --answer or --time-limit"]
        answer = result.solutions[0]
    return kind_of(puzzle).spoiler_warnings(puzzle, answer)


def _can_spoil(puzzle: Puzzle) -> bool:
    return type(kind_of(puzzle)).spoiler_warnings is not Kind.spoiler_warnings


def _print_key(
    puzzle: Puzzle, answer: Answer | None, paper: str, time_limit: float | None, output: Path
) -> int:
    from towerweave.paper.edition import answer_key
    from towerweave.paper.page import SHEETS

    caveat = ""
    if answer is None:
        with common.searching("Solving", time_limit) as search:
            result = find_solutions(puzzle, 2, search)
        caveat = answers.SHORTFALLS.get(result.status, "")
        if not result.solutions:
            terminal.error(f"{puzzle.source}: there is no answer to print: {caveat}")
            return common.STATUS_EXITS[result.status]
        answer = result.solutions[0]
    write_document(answer_key(puzzle, answer, SHEETS[paper], caveat), output)
    terminal.warn([f"the key shows one answer, but {caveat}"] if caveat else [])
    return common.Exit.OK
