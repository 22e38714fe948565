"""The reasoner against a truth table, on seeded random formulas whose clauses are the clues."""

from itertools import product
from random import Random

import pytest

from towerweave.reasoning.reasoner import Reasoner, fewest
from towerweave.reasoning.space import ModelSpace
from towerweave.solver.model import Model
from towerweave.solver.search import CP_SAT, SAT, Search, SearchStoppedError

SIZE = 5


def formula(seed, engine=SAT):
    """A fact is (variable, truth), and a clue is a frozenset of facts, of which one must hold."""
    random, model = Random(seed), Model()
    literals = {}
    for variable in range(SIZE):
        literals[variable, True] = model.new_bool()
        literals[variable, False] = ~literals[variable, True]
    drawn = (frozenset((v, random.random() < 0.5) for v in random.sample(range(SIZE), 2)) for _ in range(11))
    clues = list(dict.fromkeys(drawn))
    for clue in clues:
        with model.only_if(literals.setdefault(clue, model.new_bool())):
            model.clause(*map(literals.get, clue))
    return (
        Reasoner(ModelSpace(model, literals.__getitem__, Search(), engine), clues, Search()),
        clues,
        literals,
    )


def table(clues):
    rows = (frozenset(enumerate(row)) for row in product([False, True], repeat=SIZE))
    return [row for row in rows if all(clue & row for clue in clues)]


@pytest.mark.parametrize(("seed", "engine"), [*product(range(60), [SAT]), *product(range(10), [CP_SAT])])
def test_every_answer_agrees_with_the_truth_table(seed, engine):
    reasoner, clues, literals = formula(seed, engine)
    rows = table(clues)
    found = reasoner.uniqueness(lambda values: [(v, values[literals[v, True]]) for v in range(SIZE)])
    assert found.status == {0: "none", 1: "unique"}.get(len(rows), "multiple")
    loosening = {clue for clue in clues if len(table(set(clues) - {clue})) > len(rows)}
    if not rows:
        conflict = reasoner.conflict(clues)
        assert not table(conflict)
        assert all(table(set(conflict) - {clue}) for clue in conflict)
        assert {clue for clue, _ in reasoner.suspects(clues)} == loosening
        return
    assert set(reasoner.forced(sorted(rows[0]))) == frozenset.intersection(*rows)
    if len(rows) == 1:
        assert {clue for clue, _ in reasoner.needed(clues, sorted(rows[0]))} == loosening


def test_a_stopped_reasoner_claims_nothing():
    reasoner, clues, _ = formula(0)
    reasoner.search.cancel()
    for ask in (reasoner.solution, lambda: reasoner.forced([(0, True)]), lambda: reasoner.conflict(clues)):
        with pytest.raises(SearchStoppedError):
            ask()


def test_the_fewest_are_just_those_needed():
    assert fewest(range(50), lambda kept: kept if {3, 17, 40} <= set(kept) else None) == [3, 17, 40]
    assert fewest(range(5), lambda kept: kept) == []
