"""What `print`, `hints` and `kit` share: their options, the edition that these describe, and its files."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from towerweave import terminal
from towerweave.api import find_solutions
from towerweave.commands import common
from towerweave.core.handout import Handout
from towerweave.core.paper import OFFICE_PAPER, PaperOptions
from towerweave.core.values import Puzzle
from towerweave.files.errors import InputError, Problem
from towerweave.files.output import write_files
from towerweave.files.output_sets import write_set
from towerweave.files.prose import counted, listed
from towerweave.kinds import kind_of
from towerweave.loading import load
from towerweave.solver.search import Search, SearchStoppedError

if TYPE_CHECKING:
    from towerweave.paper.edition import Document, Edition

F = TypeVar("F", bound=Callable[..., Any])


paper_option = click.option(
    "--paper",
    type=click.Choice(["a4", "a3", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the sheets.",
)
wording_option = click.option(
    "--wording", type=common.PATH, metavar="F.toml", help="Your own words for the rules."
)
hold_back_option = click.option(
    "--hold-back", multiple=True, metavar="RULE", help="Leave this off the rules. May repeat."
)
answer_word_option = click.option(
    "--answer-word", metavar="WORD", help="Add letters by which the solution spells this word."
)


def handed_out(puzzle: Puzzle, word: str | None, search: Search) -> Handout[Any, Any]:
    """The puzzle as guests get it, with the letters for `--answer-word` if that was given."""
    kind = kind_of(puzzle)
    handout = kind.for_guests(puzzle)
    if word is None:
        return handout
    result = find_solutions(puzzle, 2, search)
    if result.status == "unknown":
        raise SearchStoppedError
    if result.status != "unique":
        raise InputError(Problem("--answer-word needs a puzzle with just one solution", puzzle.source))
    answer = handout.printed_answer(result.solutions[0])
    return replace(handout, puzzle=kind.with_answer_word(handout.puzzle, answer, word))


def _length(flag: str, least: float, most: float, text: str) -> Callable[[F], F]:
    return click.option(flag, type=common.Amount(least, most), metavar="MM", help=text)


def edition_options(command: F) -> F:
    """Adds an option for each field of `EditionRequest`."""
    options: list[Callable[[F], F]] = [
        paper_option,
        _length("--circumference", 20, 10_000, "The length of a floor's net, without its glue tab."),
        _length("--diameter", 7, 3_000, "The width of the tubes that the nets go round."),
        _length("--thickness", 0, 3, f"The paper's, which --diameter adds.  [default: {OFFICE_PAPER}]"),
        _length("--floor-height", 5, 3_000, "Fit every net to a tube of this height."),
        _length("--cell", 3, 500, "The side of a cell."),
        click.option("--flat", is_flag=True, help="Each floor twice side by side, to slide on a table."),
        wording_option,
        click.option(
            "--example", metavar="PUZZLE", help="Show this puzzle, and its solution, with the rules."
        ),
        hold_back_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


@dataclass(frozen=True)
class Sizes:
    """The size options, which mean the same for paper and for solids."""

    circumference: float | None
    diameter: float | None
    thickness: float | None
    floor_height: float | None
    cell: float | None


@dataclass(frozen=True)
class EditionRequest(Sizes):
    paper: str
    flat: bool
    wording: Path | None
    example: str | None
    hold_back: tuple[str, ...]

    def edition(self, handout: Handout[Any, Any], search: Search) -> Edition:
        """`search` solves the example."""
        from towerweave.paper.edition import Edition
        from towerweave.paper.example import checked_example
        from towerweave.paper.page import SHEETS
        from towerweave.paper.wording import Wording

        puzzle = handout.puzzle
        options = PaperOptions(self._net_length(), self.floor_height, self.cell, self.flat)
        printable = kind_of(puzzle).printable(puzzle, options)
        wording = Wording(printable.rules)
        shown, held = (wording.reworded(self.wording) if self.wording else wording).split(self.hold_back)
        example = None
        if self.example is not None:
            example = checked_example(
                load(self.example), handout.written, printable.rules, held.notes, search
            )
        return Edition(puzzle, SHEETS[self.paper], printable, shown, held, example)

    def _net_length(self) -> float | None:
        if self.diameter is None:
            if self.thickness is not None:
                raise click.UsageError("--thickness applies only with --diameter")
            return self.circumference
        if self.circumference is not None:
            raise click.UsageError("give either --circumference or --diameter")
        return math.pi * (self.diameter + (OFFICE_PAPER if self.thickness is None else self.thickness))


def refuse_others(mode: str, allowed: Collection[str]) -> None:
    """Refuses the options that were typed, but mean nothing in this mode."""
    context = click.get_current_context()
    typed = [
        option.opts[-1]
        for option in context.command.params
        if isinstance(option, click.Option)
        and option.expose_value
        and option.name not in allowed
        and context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
    ]
    if typed:
        raise click.UsageError(f"{listed(typed)} cannot be used {mode}")


def write_document(document: Document, path: Path, is_quiet: bool = False) -> None:
    from towerweave.paper.missing_glyphs import glyph_warnings

    files = document.files(path)
    record = f".{path.name}.towerweave.json"
    if len(files) > 1 or path.with_name(record).exists():
        write_set(
            path.parent, {each.name: data for each, data in files.items()}, record=record, named=path.name
        )
    else:
        write_files(files, overwrite=True)
    names = listed(map(str, files), most=4)
    if not is_quiet:
        terminal.say(
            f"Wrote {names}: {counted(len(document.pages), 'page')}. Print at 100%.", "green", bold=True
        )
    terminal.warn(glyph_warnings(document.pages))
