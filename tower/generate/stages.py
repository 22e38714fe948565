"""From a draft to a proven tower: the stages, in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from towerweave.files.errors import InputError, Problem
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.explain.explainer import Explainer
from towerweave.tower.generate.assembly import Plan, plan, refuse_impassable
from towerweave.tower.generate.clue_removal import ClueRemoval
from towerweave.tower.generate.crossings import WORK
from towerweave.tower.generate.difficulty import DIFFICULTIES, GRADES, Difficulty
from towerweave.tower.generate.drafts import (
    USUAL_AROUND,
    USUAL_FLOORS,
    USUAL_HEIGHT,
    blank_draft,
    is_marked,
)
from towerweave.tower.generate.layer_building import LayerBuilder, StuckError
from towerweave.tower.model.assembly import pinned
from towerweave.tower.model.checker import tower_faults
from towerweave.tower.model.facts import pins_in
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.solve.space import Solution, TowerSpace

USUAL_DIFFICULTY = "medium"
_PLANS = 4  # assemblies that are tried; and for each, how often it is made tighter
# The share of its clues that a tower tries to do without in each round, and whether steps may have cases.
_ROUNDS = ((1, False), (0.5, False), *[(0.45, True)] * 5)
_REBUILT_CELLS = 800  # a small tower is stuck more often, and can afford to be rebuilt more often


@dataclass(frozen=True)
class Generated:
    tower: Tower
    answer: TowerAnswer
    levels: Sequence[int]  # of the steps that `explain` takes
    grade: str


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


def finish(draft: Tower, difficulty: str, random: Random, search: Search) -> Generated:
    """Its grade is another only if two towers miss this one. Raises `InputError` if every plan fails."""
    meant = _as_meant(draft, search)
    stuck, made, unsolved = Counter[str](), list[Generated](), list[ClueRemoval]()
    for _ in range(_PLANS):
        try:
            removal, is_solved = _built(
                draft, plan(meant, random, search.quietly()), DIFFICULTIES[difficulty], random, search
            )
            if is_solved:
                made.append(_checked(draft, _thinned(removal, DIFFICULTIES[difficulty], search)))
            elif removal.is_stuck_on_drawn_paths:  # another plan would have the same
                return _checked(draft, _graded(removal, search, False))
            else:
                unsolved.append(removal)
        except StuckError as error:
            stuck[error.layer] += 1
            refuse_impassable(draft, search)
            if error.never_worked and not draft.source:
                break  # other neighbours would not help it
        except OutOfWorkError:
            stuck[""] += 1
        if made and (made[-1].grade == difficulty or 2 * len(made) >= _PLANS):
            break
    while unsolved and not made:  # these need harder steps, perhaps trial, which is slow
        try:
            made.append(_checked(draft, _graded(unsolved.pop(), search, False)))
        except (StuckError, OutOfWorkError) as error:
            stuck[error.layer if isinstance(error, StuckError) else ""] += 1
    if not made:
        raise InputError(_why_stuck(draft, stuck.most_common(1)[0][0]))
    return min(made, key=lambda each: abs(GRADES.index(each.grade) - GRADES.index(difficulty)))


def _as_meant(draft: Tower, search: Search) -> Tower:
    """With its intended assembly as pins. Refuses a draft that cannot work."""
    if draft.source:
        refuse_impassable(draft, search)
    meant = pinned(draft, pins_in(draft.intent))
    if meant is None:
        raise InputError(Problem("the assembly in [intent] is against the pins, or `flips`", draft.source))
    return meant


def _built(
    draft: Tower, plan: Plan, difficulty: Difficulty, random: Random, search: Search
) -> tuple[ClueRemoval, bool]:
    """The layers and their clues, and whether the difficulty's steps solve them."""
    plan = replace(  # its layers have the intent as pins, which the players do not get
        plan, sites=tuple(replace(each, layer=draft.layers[each.layer.name]) for each in plan.sites)
    )
    builder = LayerBuilder(plan, difficulty, random, search)
    bare = replace(draft, floors=tuple(draft.layers[name] for name in plan.order), intent=())
    removal = ClueRemoval(bare, builder.build(), difficulty, random, search)
    cells = sum(len(layer.open_places) for layer in draft.layers.values())
    is_solved = removal.is_solved()
    for turn in range(max(_PLANS, _REBUILT_CELLS // max(cells, 64))):
        if is_solved or (turn and removal.is_stuck_on_drawn_paths):
            break
        # At first the layer alone is built again; then with a neighbour, so that their joint changes too.
        worst = removal.stuck[0] if turn < 2 else random.choice(removal.stuck)
        lowest = max(0, min(len(plan.sites) - 2, worst - random.randrange(2)))
        levels = range(lowest, lowest + 2) if turn else range(worst, worst + 1)
        if layers := builder.rebuild(removal.layers, levels):
            removal = ClueRemoval(bare, layers, difficulty, random, search)
            is_solved = removal.is_solved()
    return removal, is_solved


def _thinned(removal: ClueRemoval, difficulty: Difficulty, search: Search) -> Generated:
    """Takes clues away in rounds, until the tower is hard enough."""
    for number, (share, has_cases) in enumerate(_ROUNDS, 1):
        removal.take_away(share, has_cases)
        if number >= difficulty.rounds:
            made = _graded(removal, search)
            if GRADES.index(made.grade) >= GRADES.index(difficulty.name):
                break
    return made


def _graded(removal: ClueRemoval, search: Search, is_solved: bool = True) -> Generated:
    moves = removal.explained() if is_solved else None
    tower, answer = removal.tower, removal.answer
    if moves is None:  # then only the solver can say that there is one solution
        if list(islice(TowerSpace(tower).answers(search.quietly(), work=10 * WORK), 2)) != [answer]:
            raise StuckError(removal.layers[removal.stuck[0]].full.name)
        moves = list(iter(Explainer(tower, answer, search).next, None))
    return Generated(tower, answer, [move.level for move in moves], removal.grade_of(moves))


def _checked(draft: Tower, made: Generated) -> Generated:
    if tower_faults(made.tower, made.answer):
        raise RuntimeError("the checker refuses the generated tower's answer")
    solution = Solution(made.tower, made.answer)
    if broken := [fact for fact in draft.intent if fact.value and not solution.keeps(fact)]:
        raise StuckError(broken[0].layer)
    return made


def _why_stuck(draft: Tower, name: str) -> Problem:
    """Unlike the refusals of `refuse_impassable`, this is no proof that the request is impossible."""
    tower = draft
    if not name:
        cause, advice = "gave up on proving one solution", "fewer floors, another size or another seed"
    elif is_marked(draft, tower.layers[name]):
        cause = "gave up: whatever is added to it, a second path keeps its clues too"
        advice = "drawing less of it, or another seed"
    else:
        cause = "gave up: at this size, no clues were found that leave just one path"
        advice = "larger floors" + ", or --no-flips" * (tower.flips and not tower.source)
    return Problem(f"{cause}; try {advice}", tower.source, part=name)
