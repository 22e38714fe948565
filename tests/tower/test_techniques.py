"""The solver proves what the techniques deduce, on their examples and on random positions."""

from random import Random

import pytest

from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import Search
from towerweave.tower.explain import joints, suppositions
from towerweave.tower.explain.examples import example_picture, examples, first_use
from towerweave.tower.explain.worker import Worker
from towerweave.tower.model.board import each_bit
from towerweave.tower.model.frames import Turn
from towerweave.tower.model.spots import BROKEN, PathTechnique
from towerweave.tower.rules import RULES
from towerweave.tower.rules.toolkit import path_techniques
from towerweave.tower.solve.layer_space import LayerSpace

RULE_MODULES = [__import__(rule.__module__, fromlist=["_"]) for rule in RULES.values() if not rule.is_vouched]
NAMED = sorted(
    {
        each.name
        for module in (joints, suppositions, path_techniques, *RULE_MODULES)
        for each in vars(module).values()
        if isinstance(each, PathTechnique) and each.name
    }
)
IN_LAYERS = [name for name in NAMED if not name.startswith("rims/")]


def facts_of(worker, bits):
    return [worker.board.facts[bit] for bit in each_bit(bits) if bit in worker.board.facts]


def test_every_technique_has_a_picture():
    assert sorted(examples()) == NAMED
    assert all(example_picture(name)().shapes for name in NAMED)


@pytest.mark.parametrize("name", [name for name in IN_LAYERS if name != "loop-next-door"])
def test_the_solver_proves_each_picture(name):
    worker, use = first_use(name, examples()[name])
    space = LayerSpace(worker.board.layer, True, search := Search())
    reasoner = Reasoner(space, [*space.clues, *facts_of(worker, use.before)], search)
    assert reasoner.solution() is not None
    assert reasoner.rival(facts_of(worker, use.after)) is None


@pytest.mark.parametrize("name", IN_LAYERS)
def test_the_solver_proves_every_deduction_on_random_positions_flipped_and_over_the_seam(name):
    random, layer = Random(name), first_use(name, examples()[name])[0].board.layer
    proven = 0
    for number, half in enumerate((False, True) * 30):
        if number > 1 and proven:  # on a small floor, most positions leave nothing to deduce
            break
        turn = Turn(random.randrange(layer.around), half) if layer.is_floor else Turn()
        worker, search = Worker(turn.layer(layer), Search()), Search()
        space = LayerSpace(worker.board.layer, True, search)
        for share in 0.1, 0.2, 0.4:
            space.solver.prefer(random.choice((on, ~on)) for on in range(1, space.solver.model.size))
            truth = space.facts_of(Reasoner(space, space.clues, search).solution())
            given = [fact for fact in truth if random.random() < share]
            reasoner, known = (
                Reasoner(space, [*space.clues, *given], search),
                worker.start | worker.bits_of(given),
            )
            known = worker.settled(known, known)
            while uses := list(worker.uses(known, worker.spots)) or list(
                suppositions.Supposer.of(worker, known).uses(suppositions.SHORT)
            ):
                for use in uses:
                    assert use.after != BROKEN, use.spot.technique.name
                    assert reasoner.rival(facts_of(worker, use.after & ~known)) is None, (
                        use.spot.technique.name
                    )
                known, proven = random.choice(uses).after, proven + len(uses)
    assert proven
