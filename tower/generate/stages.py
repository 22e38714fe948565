"""From a draft to a proven tower: the stages, in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from towerweave.files.errors import InputError, Problem
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.checker import tower_faults
from towerweave.tower.generate.assembly import plan, refuse_impassable
from towerweave.tower.generate.clue_removal import WAYS_ALONE, remove_clues
from towerweave.tower.generate.drafts import (
    USUAL_AROUND,
    USUAL_FLOORS,
    USUAL_HEIGHT,
    blank_draft,
    is_marked,
)
from towerweave.tower.generate.layer_building import LayerBuilder, StuckError
from towerweave.tower.generate.rivals import assembled, made_sound, made_unique
from towerweave.tower.layer import Pin
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.scramble import scramble

USUAL_DIFFICULTY = "medium"
_PLANS, _DRAFT_PLANS = 3, 5


def generate(
    seed: int,
    around: int = USUAL_AROUND,
    high: int = USUAL_HEIGHT,
    floors: Sequence[str] = USUAL_FLOORS,
    flips: bool = True,
    difficulty: str = USUAL_DIFFICULTY,
    search: Search | None = None,
) -> tuple[Tower, TowerAnswer]:
    """A new tower and its one solution. `floors` names a rule for each floor."""
    random = Random(seed)
    return finish(blank_draft(around, high, floors, flips, random), difficulty, random, search or Search())


def finish(draft: Tower, difficulty: str, random: Random, search: Search) -> tuple[Tower, TowerAnswer]:
    """Raises `InputError` if the draft cannot be finished, or if every plan fails."""
    refuse_impassable(draft, search)
    stuck: Counter[str] = Counter()
    is_blank = not any(map(partial(is_marked, draft), draft.layers.values()))
    for _ in range(_PLANS if is_blank else _DRAFT_PLANS):
        try:
            tower, answer = _attempt(draft, WAYS_ALONE[difficulty], random, search)
        except StuckError as error:
            stuck[error.layer] += 1
            if error.never_worked and is_blank:
                break  # other neighbours would not help it
        except OutOfWorkError:
            stuck[""] += 1
        else:
            return _scrambled(draft, tower, answer, random)
    raise InputError(_why_stuck(draft, stuck.most_common(1)[0][0]))


def _attempt(draft: Tower, ways: int, random: Random, search: Search) -> tuple[Tower, TowerAnswer]:
    planning, building, removing, proving = (NumberedStage(search, f"{number}/4") for number in range(1, 5))
    planning.report("choosing the assembly")
    built = made_sound(
        draft, LayerBuilder(plan(draft, random, planning), random, building), random, building
    )
    # Each layer has its own random numbers, so the result does not depend on which thread takes it.
    jobs = [(clued, Random(random.random())) for clued in built]
    built = search.map(lambda job: remove_clues(job[0], ways, job[1], removing), jobs)
    return assembled(draft, made_unique(draft, built, random, proving))


def _scrambled(draft: Tower, tower: Tower, answer: TowerAnswer, random: Random) -> tuple[Tower, TowerAnswer]:
    """The setter's layers stay as they are written, which a pin tells `scramble`."""
    marked = [tower.layers[name] for name, layer in draft.layers.items() if is_marked(draft, layer)]
    held = tower.with_layers(*(replace(layer, pin=Pin(layer.pin.position, False, 0)) for layer in marked))
    mixed, moved = scramble(held, answer, random)
    tower = mixed.with_layers(*marked)
    if moved is None or tower_faults(tower, moved):
        raise RuntimeError("the checker refuses the generated tower's answer")
    return tower, moved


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
