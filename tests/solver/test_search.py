import threading
from itertools import combinations, islice, product
from random import Random

import pytest

from towerweave import InputError
from towerweave.solver import model as model_module
from towerweave.solver.model import FALSE, TRUE, Model
from towerweave.solver.search import CP_SAT, SAT, OutOfWorkError, Search, SearchStoppedError

CONSTRAINTS = {
    "clause": (lambda m, a, b, c: m.clause(a, ~b, FALSE), lambda a, b, c: a or not b),
    "true clause": (lambda m, a, b, c: m.clause(a, TRUE), lambda a, b, c: True),
    "empty clause": (lambda m, a, b, c: m.clause(), lambda a, b, c: False),
    "implies": (lambda m, a, b, c: m.implies(a, [b, ~c]), lambda a, b, c: not a or (b and not c)),
    "equal": (lambda m, a, b, c: m.equal(a, ~b, c), lambda a, b, c: not c or a != b),
    "at most one": (lambda m, a, b, c: m.at_most_one([a, b, c]), lambda a, b, c: a + b + c <= 1),
    "exactly one": (lambda m, a, b, c: m.exactly_one([a, ~b, FALSE]), lambda a, b, c: a == b),
    "one of none": (lambda m, a, b, c: m.exactly_one([]), lambda a, b, c: False),
    "linear": (
        lambda m, a, b, c: m.linear([(2, a), (3, ~b), (-1, c), (1, TRUE), (1, ~a)], 3, 5),
        lambda a, b, c: 3 <= 2 * a + 3 * (not b) - c + 1 + (not a) <= 5,
    ),
    "sum of nothing": (lambda m, a, b, c: m.count([a, ~a], 0, 0), lambda a, b, c: False),
    "any of": (lambda m, a, b, c: m.equal(m.any_of([a, b]), c), lambda a, b, c: (a or b) == c),
    "all of": (lambda m, a, b, c: m.equal(m.all_of([a, ~b]), c), lambda a, b, c: (a and not b) == c),
}


ENGINES = pytest.mark.parametrize("engine", [SAT, CP_SAT])


@ENGINES
@pytest.mark.parametrize("is_conditional", [False, True])
@pytest.mark.parametrize("name", CONSTRAINTS)
def test_each_constraint_means_what_it_says(name, is_conditional, engine):
    add, holds = CONSTRAINTS[name]
    model = Model()
    *bools, condition = variables = [model.new_bool() for _ in range(4)]
    with model.only_if(condition if is_conditional else TRUE):
        add(model, *bools)
    found = [
        tuple(values[each] for each in variables)
        for values in Search().distinct(model, variables, engine=engine)
    ]
    rows = product([False, True], repeat=4)
    assert sorted(found) == [row for row in rows if holds(*row[:3]) or (is_conditional and not row[3])]


def test_solutions_that_differ_only_in_helpers_are_listed_once():
    model = Model()
    decisions = [model.new_bool() for _ in range(5)]
    model.new_bools(range(4))
    found = [tuple(values[each] for each in decisions) for values in Search().distinct(model, decisions)]
    assert sorted(found) == list(product([False, True], repeat=5))


def pigeons(count):
    """Too many for the holes, which takes a solver without counting very long to see."""
    model = Model()
    holes = [model.new_choice(range(count - 1)) for _ in range(count)]
    for (a, b), hole in product(combinations(holes, 2), range(count - 1)):
        model.clause(~a[hole], ~b[hole])
    return model


@ENGINES
def test_a_time_limit_raises_and_never_reads_as_no_solution(engine):
    with pytest.raises(SearchStoppedError):
        Search().solver(pigeons(30), engine).solve(Search(time_limit=0.2))


def test_a_time_limit_stops_an_enumeration():
    with pytest.raises(SearchStoppedError):
        Search(time_limit=0.2).enumerate(pigeons(30), lambda values: True)


def test_cancelling_from_another_thread_stops_the_search():
    search = Search()
    threading.Timer(0.2, search.cancel).start()
    with pytest.raises(SearchStoppedError):
        search.quietly().solve(pigeons(30))


@ENGINES
def test_running_out_of_work_is_no_proof_either(engine):
    with pytest.raises(OutOfWorkError):
        Search().solver(pigeons(30), engine).solve(Search(), work=0.01)
    assert Search().enumerate(pigeons(30), lambda values: True, work=0.01) is False
    assert Search().solve(pigeons(4), work=1) is None


def test_an_enumeration_that_is_cut_short_is_not_complete():
    model = Model()
    model.new_choice("abc")
    assert Search().enumerate(model, lambda values: True) is True
    assert Search().enumerate(model, lambda values: False) is False


def test_a_long_build_can_be_stopped_and_a_huge_one_is_refused(monkeypatch):
    def build(model):
        for _ in range(5000):
            model.clause(model.new_bool())

    with pytest.raises(SearchStoppedError):
        build(Model(Search(time_limit=0).checkpoint))
    monkeypatch.setattr(model_module, "_MOST_CLAUSES", 2000)
    with pytest.raises(InputError, match="too large"):
        build(Model())


@ENGINES
def test_routes_with_no_way_to_the_depot_leave_every_node_out(engine):
    model = Model()
    arcs = model.new_bools([(1, 2), (2, 1), (1, 1), (2, 2)])
    model.routes(0, [(a, b, on) for (a, b), on in arcs.items()])
    (values,) = islice(Search().distinct(model, list(arcs.values()), engine=engine), 3)
    assert [arc for arc, on in arcs.items() if values[on]] == [(1, 1), (2, 2)]


@ENGINES
@pytest.mark.parametrize("seed", range(30))
def test_a_long_sum_has_just_its_solutions(seed, engine):
    random, model = Random(seed), Model()
    bools = [model.new_bool() for _ in range(8)]
    weights = [random.choice((1, 1, -2, 3) if seed % 2 else (1,)) for _ in bools]
    least = random.randint(0, 3)
    most = least + random.choice((0, 1, 20))
    model.linear(zip(weights, bools, strict=True), least, most)
    found = [
        tuple(values[each] for each in bools) for values in Search().distinct(model, bools, engine=engine)
    ]
    rows = product([False, True], repeat=8)
    assert sorted(found) == [row for row in rows if least <= sum(map(int.__mul__, weights, row)) <= most]


@ENGINES
@pytest.mark.parametrize(
    ("optional", "is_routes", "count"),
    [((), False, 24), (range(5), False, 85), (range(1, 5), False, 64), ((), True, 73), ((1,), True, 86)],
)
def test_the_circuits_of_five_nodes_are_counted_right(optional, is_routes, count, engine):
    model = Model()
    arcs = model.new_bools((a, b) for a, b in product(range(5), repeat=2) if a != b or a in optional)
    triples = [(a, b, on) for (a, b), on in arcs.items()]
    model.routes(0, triples) if is_routes else model.circuit(triples)
    assert len(list(Search().distinct(model, list(arcs.values()), engine=engine))) == count


def test_a_confirming_search_swaps_the_engines():
    usual, other = Search(), Search().confirming()
    assert type(usual.solver(Model(), SAT)) is type(other.solver(Model(), CP_SAT))
    assert type(usual.solver(Model(), SAT)) is not type(other.solver(Model(), SAT))
