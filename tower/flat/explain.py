"""A flat puzzle's steps: those of a tower's layer, with no rims."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from towerweave.core.explanation import Step, WrongStartError
from towerweave.files.language import tr
from towerweave.geometry.places import Place
from towerweave.geometry.surface import DOWN, UP, link
from towerweave.solver.search import Search
from towerweave.tower.explain.course import Course
from towerweave.tower.explain.steps import refuse_wrong, steps_of
from towerweave.tower.explain.worker import Worker
from towerweave.tower.flat.checker import step_faults, trail_of
from towerweave.tower.flat.model import GRID, FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import puzzle_drawing
from towerweave.tower.flat.solve import step_facts
from towerweave.tower.model.board import Door
from towerweave.tower.model.facts import GOES, trail_facts


def flat_steps(
    puzzle: FlatPuzzle, answer: FlatAnswer, start: Sequence[Sequence[Place]], search: Search
) -> list[Step]:
    layer = puzzle.layer
    for fault in step_faults(layer, start):
        raise WrongStartError(tr("There is a mistake: {fault}.", fault=fault))
    facts = trail_facts(layer, trail_of(puzzle, answer.path))
    truth = [fact for fact in facts if puzzle.ends or fact.says != GOES]
    known = step_facts(link(*step) for stretch in start for step in pairwise(stretch))
    refuse_wrong({GRID: layer}, sorted(set(known).difference(truth)))
    ends = zip(puzzle.ends or (), (DOWN, UP), strict=False)
    doors = tuple(Door(end.cell, end.side or way, way == DOWN) for end, way in ends)
    course = Course({GRID: Worker(layer, search, doors)}, truth, known)
    course.run()
    return steps_of(course, lambda _, under: puzzle_drawing(puzzle, under))
