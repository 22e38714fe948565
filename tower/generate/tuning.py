"""Explains a thinned tower as people would solve it, and gives clues back until it reads as it should."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from towerweave.core.explanation import ASSEMBLY, Step
from towerweave.solver.search import Search
from towerweave.tower.explain.grade import GRADES, grade_of
from towerweave.tower.explain.steps import tower_steps
from towerweave.tower.generate.thinning import Thinning
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.printed import printing_of
from towerweave.tower.model.tower import Tower, TowerAnswer

_GIFTS = 6  # times that clues are given back to a tower that is too hard, or has no surprise


@dataclass(frozen=True)
class Generated:
    tower: Tower
    answer: TowerAnswer
    steps: Sequence[Step]

    @property
    def grade(self) -> str:
        return grade_of(self.steps)


def tuned(thinning: Thinning, grade: str, wants_surprise: bool, random: Random, search: Search) -> Generated:
    """Gives clues back while it is too hard, or has no surprise. Failing that, the first of its grade."""
    made = [explained(thinning, search)]
    while len(made) <= _GIFTS and thinning.taken:
        steps, excess = made[-1].steps, GRADES.index(made[-1].grade) - GRADES.index(grade)
        if excess < 0:
            break
        if not excess and not (wants_surprise and _lacks_surprise(made[-1], search)):
            return made[-1]
        hardest = {step.part for step in steps if step.level == max(each.level for each in steps)}
        helpful = [clues for clues in thinning.taken if hardest & {clues[0].layer, ASSEMBLY}]
        # Any clue also changes which way up its floor is printed.
        of_floors = [clues for clues in thinning.taken if clues[0].layer not in (GARDEN, DECK)]
        gifts = helpful[-3:] if excess else random.sample(of_floors, min(1, len(of_floors)))
        if not gifts:
            break
        for clues in gifts:
            thinning.give_back(clues)
        made.append(explained(thinning, search))
    return next((each for each in made if each.grade == grade), made[-1])


def explained(thinning: Thinning, search: Search) -> Generated:
    search.report("solving it as people would", 0.95)
    tower = thinning.tower
    return Generated(tower, thinning.answer, list(tower_steps(tower, thinning.answer, (), search)))


def as_printed(made: Generated, search: Search) -> Generated:
    """Written as guests get it, so that the file, its steps and the booklet all agree."""
    printing = printing_of(made.tower)
    printing = replace(printing, floors={name: name for name in printing.floors})
    tower, answer = printing.after, printing.answer(made.answer)
    return Generated(tower, answer, list(tower_steps(tower, answer, (), search)))


def _lacks_surprise(made: Generated, search: Search) -> bool:
    """Whether a team could stack the first floors without finding out that they may stand upside down."""
    if not made.tower.flips or all(
        floor.is_picture or floor.pin.flipped is not None for floor in made.tower.floors
    ):
        return False
    joints = [step for step in as_printed(made, search).steps if step.part == ASSEMBLY]
    return not any(step.is_key for step in joints[:2])
