"""`towerweave kit`."""

from __future__ import annotations

from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from towerweave import terminal
from towerweave.api import confirmed, find_solutions
from towerweave.commands import answers, common
from towerweave.commands.paper_options import EditionRequest, answer_word_option, edition_options, handed_out
from towerweave.commands.solid_options import SolidRequest, solid_options
from towerweave.core.handout import Handout
from towerweave.core.solids import SolidOptions
from towerweave.core.values import Puzzle, Result
from towerweave.files import limits
from towerweave.files.errors import InputError, Problem
from towerweave.files.formats import FORMATS
from towerweave.files.language import tr
from towerweave.files.output_sets import write_set
from towerweave.kinds import kind_of
from towerweave.loading import IsEventError, load, source_checksum
from towerweave.solver.search import Search, SearchStoppedError

if TYPE_CHECKING:
    from towerweave.kit import Kit, SolidSet, Spoilers


@click.command("kit")
@common.puzzle_argument
@click.option("-o", "--output", type=common.PATH, required=True, metavar="DIR", help="The folder to write.")
@click.option(
    "--teams",
    type=click.IntRange(1, limits.TEAMS),
    default=1,
    metavar="N",
    help="Sets of parts.  [default: 1]",
)
@click.option("--force", is_flag=True, help="Pack a puzzle that is not proven unique.")
@answer_word_option
@edition_options
@click.option(
    "--format",
    "formats",
    type=click.Choice(FORMATS["solids"], case_sensitive=False),
    multiple=True,
    help="Add solid parts in this format. Each of the options below adds them too.",
)
@solid_options
@common.language_option
@common.time_limit_option
@common.workers_option
def command(
    source: str,
    output: Path,
    teams: int,
    force: bool,
    answer_word: str | None,
    formats: tuple[str, ...],
    time_limit: float | None,
    workers: int | None,
    **choices: Any,
) -> int:
    """Pack all that an event needs in one folder.

    It holds each team's parts and rules, build instructions and a list of materials; and apart from those,
    the answer key, hint cards and a 3D view. It exits with 1 for a puzzle with no solution or several.
    Given an event's file, it packs every station for every team, and a booklet for the host.

    \b
    Examples:
      towerweave kit keepers-night -o box
      towerweave kit three-floors -o event --teams 8 --diameter 66
    """
    from towerweave.kit import pack_kit

    paper = EditionRequest(**{each.name: choices.pop(each.name) for each in fields(EditionRequest)})
    solid = SolidRequest(**choices)
    options = solid.options(paper) if formats or solid.is_given else None
    if output.exists() and not output.is_dir():
        raise InputError(Problem("this is a file, and a kit is a folder", str(output)))
    try:
        puzzle = load(source)
    except IsEventError as found:
        from towerweave.commands import events

        return events.pack(found, output, paper.paper, time_limit, workers)
    with common.searching("Packing the kit", time_limit, workers) as search:
        handout = handed_out(puzzle, answer_word, search)
        edition = paper.edition(handout, search)

        def packed(result: Result) -> tuple[Spoilers, SolidSet, Kit] | None:
            if result.status != "unique" and not force:
                return None
            spoilers = _spoilers(handout, result, search, force)
            solids = _solids(handout.puzzle, options, formats, search)
            search.report("laying out the pages")
            return spoilers, solids, pack_kit(handout, edition, teams, spoilers, solids)

        first = find_solutions(puzzle, 2, search)
        jobs = partial(confirmed, puzzle, first, 2, search), partial(packed, first)
        result, made = search.together(jobs)
        if (made := made if result.status == first.status else packed(result)) is None:
            return answers.refuse_unproven(puzzle, result.status, "--force packs it anyway")
    spoilers, solids, kit = made
    write_set(output, kit.files, source_checksum(source), ["README.txt"])
    terminal.say(f"Wrote {output}.", "green", bold=True)
    terminal.show([kit.contents])
    terminal.warn([*result.warnings, *edition.printable.warnings, *solids.warnings, *kit.warnings])
    if not spoilers.hints:
        lacking = "hint cards" if spoilers.answer else "answer key, view or hint cards"
        terminal.warn([f"the kit has no {lacking}: {spoilers.caveat or answers.SHORTFALLS['unknown']}"])
    return common.Exit.OK


def _spoilers(handout: Handout[Any, Any], result: Result, search: Search, force: bool) -> Spoilers:
    from towerweave.kit import Spoilers

    puzzle, answer = handout.puzzle, next(map(handout.printed_answer, result.solutions), None)
    if result.status != "unique":
        return Spoilers(answer, caveat=tr(answers.SHORTFALLS[result.status]))
    try:
        kind = kind_of(puzzle)
        steps = list(kind.explain(puzzle, answer, None, search))
        return Spoilers(answer, kind.hints(puzzle, answer, search), steps)
    except SearchStoppedError:
        if not force:
            raise
        return Spoilers(answer)


def _solids(
    puzzle: Puzzle, options: SolidOptions | None, formats: tuple[str, ...], search: Search
) -> SolidSet:
    from towerweave.kit import SolidSet

    if options is None:
        return SolidSet()
    from towerweave.solids.export import PARTS_LIST, export

    made = export(puzzle, options, formats or ("stl",), report=search.report)
    return SolidSet(made.files, made.sections if PARTS_LIST in made.files else (), made.warnings)
