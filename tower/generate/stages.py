"""From a draft to a finished tower: the stages, in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from towerweave.files.errors import InputError, Problem
from towerweave.solver.helpers import Helpers
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.explain.grade import GRADES, grade_of
from towerweave.tower.explain.steps import tower_steps
from towerweave.tower.generate.assembly import Plan, plan_around, random_plan, refuse_impassable
from towerweave.tower.generate.building import AT_ONCE, StuckError
from towerweave.tower.generate.difficulty import DIFFICULTIES, Difficulty
from towerweave.tower.generate.drafts import (
    USUAL_AROUND,
    USUAL_FLOORS,
    USUAL_HEIGHT,
    blank_draft,
    emptied,
    is_marked,
)
from towerweave.tower.generate.mending import UnstackedError, solvable
from towerweave.tower.generate.tuning import Generated, as_printed, explained, tuned
from towerweave.tower.model.assembly import pinned
from towerweave.tower.model.checker import tower_faults
from towerweave.tower.model.facts import facts_of, pins_in
from towerweave.tower.model.layer import Pin
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.rules import plugins
from towerweave.tower.solve.space import Solution, TowerSpace

USUAL_DIFFICULTY = "medium"
_PLANS = 6  # assemblies that are tried on a full-size tower; a small one can afford more
_UNSTACKED = "unstacked"  # in place of a grade
_FULL_SIZE = 370  # places


def generate(
    seed: int,
    around: int = USUAL_AROUND,
    high: int = USUAL_HEIGHT,
    floors: Sequence[str] = USUAL_FLOORS,
    flips: bool = True,
    difficulty: str = USUAL_DIFFICULTY,
    search: Search | None = None,
) -> Generated:
    """A new tower with one solution. `floors` names a rule for each floor."""
    random = Random(seed)
    return finish(blank_draft(around, high, floors, flips, random), difficulty, random, search or Search())


def finish(draft: Tower, grade: str, random: Random, search: Search) -> Generated:
    """A tower of just this grade. Raises `InputError`, with what to change, if every plan fails."""
    meant = _as_meant(draft, search)
    return _first_made(draft, lambda: random_plan(meant, random, search.quietly()), [grade], random, search)


def redo(old: Tower, names: Collection[str], grade: str | None, random: Random, search: Search) -> Generated:
    """With these layers made again, and the others untouched. With no `grade`, it gets no harder."""
    if (answer := _only_answer(old, search)) is None:
        cause = "--redo needs a tower with one solution; to finish a draft, leave it out"
        raise InputError(Problem(cause, old.source))
    hardest = grade or max(
        USUAL_DIFFICULTY, grade_of(list(tower_steps(old, answer, (), search))), key=GRADES.index
    )
    grades = [grade] if grade else GRADES[: 1 + GRADES.index(hardest)]
    draft = replace(old, intent=()).with_layers(*(emptied(old.layers[name]) for name in names))
    plan = plan_around(draft, answer, names, old)
    if grades[-1] not in DIFFICULTIES:
        plan = replace(
            plan, told=[fact for fact in facts_of(old, answer) if fact.layer not in names or not fact.places]
        )
    return _first_made(draft, lambda: plan, grades, random, search)


def _only_answer(tower: Tower, search: Search) -> TowerAnswer | None:
    answers = list(islice(TowerSpace.of(tower, search).answers(search.quietly()), 2))
    return answers[0] if len(answers) == 1 else None


def _first_made(
    draft: Tower, planned: Callable[[], Plan], grades: Sequence[str], random: Random, search: Search
) -> Generated:
    difficulty = DIFFICULTIES.get(grades[-1], DIFFICULTIES[USUAL_DIFFICULTY])
    misses = Counter[tuple[str, str]]()  # by the layer that was stuck, or the grade that came out
    size = sum(len(layer.open_places) for layer in draft.layers.values())
    workers = min(search.workers, AT_ONCE) if size > _FULL_SIZE / 4 else 1
    with Helpers(workers, plugins.load_files, tuple(plugins.rule_files)) as helpers:
        for _ in range(min(40, _PLANS * max(1, _FULL_SIZE // size))):
            try:
                failures = sum(count for (_, grade), count in misses.items() if grade not in GRADES)
                made = _made(
                    draft, replace(planned(), failures=failures), difficulty, random, helpers, search
                )
                if made.grade in grades:
                    return made
                misses["", made.grade] += 1
            except StuckError as error:
                misses[error.layer, ""] += 1
                refuse_impassable(draft, search)
                if misses[error.layer, ""] >= _PLANS // 2:
                    break
            except UnstackedError as error:
                misses[error.layer, _UNSTACKED] += 1
            except OutOfWorkError:
                misses["", _UNSTACKED] += 1
    raise InputError(_why_not(draft, grades[-1], *misses.most_common(1)[0][0]))


def _as_meant(draft: Tower, search: Search) -> Tower:
    """With its intended assembly as pins, and its pictures upright. Refuses a draft that cannot work."""
    if draft.source:
        refuse_impassable(draft, search)
    upright = {floor.name: Pin(flipped=False) for floor in draft.floors if floor.is_picture}
    meant = pinned(draft, pins_in(draft.intent))
    if meant is None or (meant := pinned(meant, upright)) is None:
        raise InputError(
            Problem("the assembly in [intent] is against the pins, `flips` or a picture", draft.source)
        )
    return meant


def _made(
    draft: Tower, plan: Plan, difficulty: Difficulty, random: Random, helpers: Helpers, search: Search
) -> Generated:
    # The plan's layers have the intent as pins, which the players do not get.
    plan = replace(
        plan, sites=tuple(replace(each, layer=draft.layers[each.layer.name]) for each in plan.sites)
    )
    bare = replace(draft, floors=tuple(draft.layers[name] for name in plan.order), intent=())
    thinning = solvable(bare, plan, difficulty, random, helpers, search)
    thinning.thin(random)
    if plan.told:  # then only the solver can say that it is unique
        while _only_answer(thinning.tower, search) is None:
            if not thinning.taken:
                raise OutOfWorkError
            for clues in thinning.taken[len(thinning.taken) * 2 // 3 :]:
                thinning.give_back(clues)
        return explained(thinning, search)
    made = tuned(thinning, difficulty.name, not plan.kept, random, search)
    if tower_faults(made.tower, made.answer):
        raise RuntimeError("the checker refuses the generated tower's answer")
    solution = Solution(made.tower, made.answer)
    if broken := [fact for fact in draft.intent if fact.value and not solution.keeps(fact)]:
        raise StuckError(broken[0].layer)
    return made if draft.source else as_printed(made, search)


def _why_not(draft: Tower, grade: str, layer: str, other_grade: str) -> Problem:
    """Unlike the refusals of `refuse_impassable`, this is no proof that the request is impossible."""
    if other_grade in GRADES:
        is_easier = GRADES.index(other_grade) < GRADES.index(grade)
        cause = f"gave up: no {grade} tower was found"
        advice = "larger or more floors" if is_easier else "other rules"
        advice += ", or fewer clues of your own" if draft.source and is_easier else ""
        advice += f", or --difficulty {other_grade}" if other_grade in DIFFICULTIES else ""
    elif other_grade == _UNSTACKED:
        cause, advice = (
            "gave up: no clues were found by which the floors can be stacked",
            "larger floors, other rules or another seed",
        )
    elif is_marked(draft, draft.layers[layer]):
        cause = "gave up: whatever is added to it, reasoning does not find its path"
        advice = "more marks in the picture" if draft.layers[layer].is_picture else "drawing less of it"
        advice += ", a harder --difficulty or another seed"
    else:
        cause = "gave up: at this size, no clues were found that leave just one path"
        advice = "larger floors" + (", or --no-flips" if draft.flips and not draft.source else "")
    return Problem(f"{cause}; try {advice}", draft.source, part=layer)
