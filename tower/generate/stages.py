"""From a draft to a finished tower: the stages, in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from towerweave.core.explanation import ASSEMBLY, Step
from towerweave.files.errors import InputError, Problem
from towerweave.solver.helpers import Helpers
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.explain.grade import GRADES, grade_of
from towerweave.tower.explain.steps import tower_steps
from towerweave.tower.generate.assembly import Plan, plan_around, random_plan, refuse_impassable
from towerweave.tower.generate.building import AT_ONCE, Builder, StuckError
from towerweave.tower.generate.difficulty import DIFFICULTIES, Difficulty
from towerweave.tower.generate.drafts import (
    USUAL_AROUND,
    USUAL_FLOORS,
    USUAL_HEIGHT,
    blank_draft,
    emptied,
    is_marked,
)
from towerweave.tower.generate.duties import Offer
from towerweave.tower.generate.thinning import Thinning
from towerweave.tower.model.assembly import pinned, pins_of
from towerweave.tower.model.checker import tower_faults
from towerweave.tower.model.facts import facts_of, pins_in
from towerweave.tower.model.layer import DECK, GARDEN, Layer, Pin
from towerweave.tower.model.printed import printing_of
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.rules import plugins
from towerweave.tower.solve.space import Solution, TowerSpace

USUAL_DIFFICULTY = "medium"
_PLANS = 6  # assemblies that are tried on a full-size tower; a small one can afford more
_FULL_SIZE = 370  # places
_REBUILDS = 16
_GIFTS = 6  # times that clues are given back to a tower that is too hard, or has no surprise


@dataclass(frozen=True)
class Generated:
    tower: Tower
    answer: TowerAnswer
    steps: Sequence[Step]

    @property
    def grade(self) -> str:
        return grade_of(self.steps)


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
    before = GRADES.index(grade_of(list(tower_steps(old, answer, (), search))))
    grades = [grade] if grade else GRADES[: 1 + max(before, GRADES.index(USUAL_DIFFICULTY))]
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
                failures = sum(count for (_, grade), count in misses.items() if not grade)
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
            except OutOfWorkError:
                misses["", ""] += 1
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
    thinning = _solvable(bare, plan, difficulty, random, helpers, search)
    thinning.thin(random)
    if plan.told:  # then only the solver can say that it is unique
        while _only_answer(thinning.tower, search) is None:
            if not thinning.taken:
                raise OutOfWorkError
            for clues in thinning.taken[len(thinning.taken) * 2 // 3 :]:
                thinning.give_back(clues)
        return _explained(thinning, search)
    made = _tuned(thinning, difficulty.name, not plan.kept, random, search)
    if tower_faults(made.tower, made.answer):
        raise RuntimeError("the checker refuses the generated tower's answer")
    solution = Solution(made.tower, made.answer)
    if broken := [fact for fact in draft.intent if fact.value and not solution.keeps(fact)]:
        raise StuckError(broken[0].layer)
    return made if draft.source else _as_printed(made, search)


def _tuned(thinning: Thinning, grade: str, wants_surprise: bool, random: Random, search: Search) -> Generated:
    """Gives clues back while it is too hard, or has no surprise. Failing that, the first of its grade."""
    made = [_explained(thinning, search)]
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
        made.append(_explained(thinning, search))
    return next((each for each in made if each.grade == grade), made[-1])


def _solvable(
    draft: Tower, plan: Plan, difficulty: Difficulty, random: Random, helpers: Helpers, search: Search
) -> Thinning:
    """With all its clues. A layer that fits where it does not belong is built again."""
    builder = Builder(plan, difficulty, random, helpers, search)
    layers, failures = builder.build(), 0
    for _ in range(_REBUILDS):
        thinning = Thinning(draft, layers, plan.told, difficulty, search)
        if (blamed := thinning.to_blame(random)) is None:
            return thinning
        name, rival = blamed
        if name in plan.kept:
            name, rival = random.choice([each for each in draft.layers if each not in plan.kept]), None
        index = next(index for index, laid in enumerate(layers) if laid.layer.name == name)
        old, pins = layers[index], pins_of(thinning.answer.assembly)
        search.report(f"laying out {name} again", 0.8)
        # If its marks or path cannot change, the players are told how it stands, and then its neighbours.
        is_bound = old.layer.is_picture or old.site.is_drawn
        near = [at for at in (index, index + 1, index - 1) if is_bound and 0 < at < len(layers)]
        loose = [at for at in near if _can_be_pinned(layers[at].layer, pins, plan)]
        if loose and isinstance(rival, Offer):
            told = layers[loose[0]]
            layers[loose[0]] = replace(told, layer=replace(told.layer, pin=pins[told.layer.name]))
        elif laid := builder.rebuilt(index, rival):
            layers[index] = replace(laid, layer=replace(laid.layer, pin=old.layer.pin))
        elif (failures := failures + 1) > len(layers) // 4:
            break  # other joints are the better hope
    raise OutOfWorkError


def _can_be_pinned(layer: Layer, pins: Mapping[str, Pin], plan: Plan) -> bool:
    return layer.pin != pins[layer.name] and layer.name not in plan.kept


def _explained(thinning: Thinning, search: Search) -> Generated:
    search.report("solving it as people would", 0.95)
    tower = thinning.tower
    return Generated(tower, thinning.answer, list(tower_steps(tower, thinning.answer, (), search)))


def _as_printed(made: Generated, search: Search) -> Generated:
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
    joints = [step for step in _as_printed(made, search).steps if step.part == ASSEMBLY]
    return not any(step.is_key for step in joints[:2])


def _why_not(draft: Tower, grade: str, layer: str, other_grade: str) -> Problem:
    """Unlike the refusals of `refuse_impassable`, this is no proof that the request is impossible."""
    if other_grade:
        is_easier = GRADES.index(other_grade) < GRADES.index(grade)
        cause = f"gave up: no {grade} tower was found"
        advice = "larger or more floors" if is_easier else "other rules"
        advice += ", or fewer clues of your own" if draft.source and is_easier else ""
        advice += f", or --difficulty {other_grade}" if other_grade in DIFFICULTIES else ""
    elif not layer:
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
