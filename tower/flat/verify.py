"""The setter's report on a flat puzzle: the clues to blame, a clue to add, or the clues that could go."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import dist

from towerweave.core.reports import Diagnosis
from towerweave.drawing import palette
from towerweave.files.grids import EMPTY
from towerweave.geometry.places import Place, place_name
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import OutOfWorkError, Search, SearchStoppedError
from towerweave.tower.advice.findings import Findings
from towerweave.tower.advice.one_solution import add_grade, find_spare
from towerweave.tower.flat.checker import checked, flat_faults, trail_of
from towerweave.tower.flat.explain import flat_steps
from towerweave.tower.flat.model import GRID, FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import numbered_drawing
from towerweave.tower.flat.solve import FlatSpace, step_facts
from towerweave.tower.flat.text import describe, difference, differing_places
from towerweave.tower.model.checker import layer_faults
from towerweave.tower.model.facts import clues_in
from towerweave.tower.render.drawing import PATH_WIDTH

_WORK = 4.0  # for each solve after the verdict
_CELLS_TRIED, _CLUES_TRIED = 40, 8  # for a clue to add


def verify(puzzle: FlatPuzzle, intended: FlatAnswer | None, search: Search) -> Diagnosis:
    findings = Findings(
        {GRID: puzzle.layer},
        lambda under, over: numbered_drawing(puzzle, under[GRID]).plus(over[GRID]),
        search,
    )
    if intended and (faults := flat_faults(puzzle, intended)):
        findings.add("The intended answer is wrong", map(str, faults))
        findings.details["answer_faults"] = [fault.to_json() for fault in faults]
        intended = None
    with suppress(SearchStoppedError):
        space = FlatSpace(puzzle, search)
        found = Reasoner(space, space.clues, search).uniqueness(
            lambda each: step_facts(space.answer(each).links)
        )
        answers = [checked(puzzle, space.answer(each)) for each in (found.solution, found.rival) if each]
        findings.status, reasoner = found.status, Reasoner(space, space.clues, search, _WORK)
        if not answers:
            findings.add_conflict(conflict := clues_in(reasoner.conflict(space.clues)))
            if not conflict:
                findings.add(
                    "No clue is to blame",
                    ["Look at the grid itself: its size, any ice, and the path's ends."],
                )
        elif len(answers) == 1:
            _show(findings, puzzle, answers[0], describe(puzzle, answers[0]).title)
            if steps := list(flat_steps(puzzle, answers[0], (), search)):
                add_grade(findings, steps)
            find_spare(findings, reasoner, space.clues, step_facts(answers[0].links))
        else:
            kept = intended or answers[0]
            rival = next(each for each in answers if set(each.links) != set(kept.links))
            _explain_several(findings, puzzle, kept, rival, search)
    return findings.diagnosis()


def _show(findings: Findings, puzzle: FlatPuzzle, answer: FlatAnswer, title: str) -> None:
    findings.details["solution"] = answer.to_json()
    findings.draw("solution", {GRID: trail_of(puzzle, answer.path)}, palette.PATH)
    findings.add(title, describe(puzzle, answer).lines, is_diagram=True)


def _explain_several(
    findings: Findings, puzzle: FlatPuzzle, kept: FlatAnswer, rival: FlatAnswer, search: Search
) -> None:
    def is_enough(option: tuple[Place, str]) -> bool:
        space = FlatSpace(replace(puzzle, layer=puzzle.layer.with_clues(dict([option]))), search)
        with suppress(OutOfWorkError):
            return Reasoner(space, space.clues, search, _WORK).rival(step_facts(kept.links)) is None
        return False

    findings.draw("rival", {GRID: trail_of(puzzle, rival.path)}, palette.RIVAL, 2 * PATH_WIDTH)
    _show(findings, puzzle, kept, "The solution to keep")
    findings.details |= {"rival": rival.to_json(), "differences": [difference(puzzle, kept, rival)]}
    findings.add("Where a rival differs", findings.details["differences"])

    search.report("looking for a clue to add")
    options = list(islice(_telling_clues(puzzle, kept, rival), _CLUES_TRIED))
    if not options:
        findings.details["suggestion"] = None
        findings.add("A clue to add", ["No one clue there tells them apart."])
        return
    enough = next(filter(is_enough, options), None)
    cell, clue = enough or options[0]
    findings.details["suggestion"] = {"cell": place_name(cell), "clue": clue, "unique": bool(enough)}
    effect = "Then the puzzle is unique" if enough else "That rules out this rival, but may leave others"
    findings.add("A clue to add", [f"Write {clue} at {place_name(cell)}. {effect}."])
    findings.frame(f"write {clue} here", [(GRID, cell)], palette.FAULT)


def _telling_clues(puzzle: FlatPuzzle, kept: FlatAnswer, rival: FlatAnswer) -> Iterator[tuple[Place, str]]:
    """Each cell with a further mark in it that the kept answer obeys, and the rival does not."""
    layer, places = puzzle.layer, differing_places(kept, rival)[:_CELLS_TRIED]
    marks = layer.rule.marks or layer.rule.palette
    trails = [trail_of(puzzle, answer.path) for answer in (kept, rival)]
    for cell in (cell for cell in layer.surface.cells if any(dist(cell, place) < 1.5 for place in places)):
        for clue in filter(
            None, (layer.rule.read_clue(layer.clue(cell).strip(EMPTY) + mark) for mark in marks)
        ):
            changed = layer.with_clues({cell: clue})
            if [any(layer_faults(changed, trail)) for trail in trails] == [False, True]:
                yield cell, clue
