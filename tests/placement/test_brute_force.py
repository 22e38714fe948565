"""On tiny boards, the solver and the checker each agree with trying everything."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from tests.placement import oracle
from tests.placement.helpers import puzzle
from towerweave.geometry.places import place_name
from towerweave.kinds import kind_of
from towerweave.placement import checker as check
from towerweave.placement.constraints import Variables
from towerweave.placement.heartbreaker.checker import faults as heartbreaker_faults
from towerweave.placement.heartbreaker.constraints import snakes_hold
from towerweave.placement.heartbreaker.model import Heartbreaker
from towerweave.placement.model import Filling
from towerweave.placement.solve import Solver
from towerweave.solver.search import Search

UNSOLVABLE_TAROTS = {("D./..", ""), (".../...", "B"), ("B../.S./#.#", "SB")}


def enumerated(board, constrain):
    layout, found = Variables(board, Search()), []
    constrain(board, layout)
    assert Search().enumerate(layout.model, lambda values: found.append(layout.filling(values)) or True)
    return found


def assert_agreement(board, candidates, holds):
    """Returns the number of solutions."""
    genre, random = kind_of(board).genre, Random(0)
    loose = [place for place in board.cells if place not in board.settled]
    right = []
    for pieces in candidates:
        laid = {**board.settled, **dict(zip(loose, pieces, strict=True))}
        filling = Filling(board.marked(laid).grid)
        assert (next(check.faults(genre, board, filling), None) is None) == holds(laid), filling
        right += [filling] * holds(laid)
    assert Counter(enumerated(board, genre.constrain)) == Counter(right)
    if len(right) < 15:
        assert Counter(Solver(genre, Search()).solutions(board)) == Counter(right)
    for filling in right[:30]:  # no part of a solution is ever faulted
        part = board.marked({place: filling.marks[place] for place in loose if random.random() < 0.6})
        assert not list(check.faults(genre, board, Filling(part.grid), partial=True))
    return len(right)


def typed(shape, marks):
    rows = shape.split("/")
    return "/".join(
        " ".join(marks.get((r, c), cell) for c, cell in enumerate(row)) for r, row in enumerate(rows)
    )


def cells_in(shape):
    return [(r, c) for r, row in enumerate(shape.split("/")) for c, cell in enumerate(row) if cell == "."]


@pytest.mark.parametrize(
    ("shape", "ranks", "decks"),
    [
        ("..../..../....", "JQK", 1),
        (".../.#./.../#..", "9TJQKA", 1),
        ("..../..../....", "2QA", 1),
        ("..../..../..../....", "QK", 2),
        ("...../..#../.....", "QKA", 2),
        ("...../...../.....", "Q", 3),
    ],
)
def test_snakes(shape, ranks, decks):
    """The other cards are all alike here, so that each layout of the snakes counts once."""
    cells = cells_in(shape)
    cards = ["QS", *(rank + "H" for rank in ranks)] * decks
    stock = (*cards, *["QC"] * (len(cells) - len(cards)))
    board = Heartbreaker(grid=tuple(map(tuple, shape.split("/"))), stock=stock)
    right = oracle.snake_layouts(cells, ranks, decks)

    def layout_of(laid):
        return frozenset((place, card) for place, card in laid.items() if card != "QC")

    found = enumerated(board, snakes_hold)
    assert right
    assert Counter(layout_of(each.marks) for each in found) == Counter(right)
    random = Random(3)
    for each in random.choices(found, k=400):  # one swap away from right is where checkers slip
        a, b = random.choices(cells, k=2)
        laid = {**each.marks, a: each.marks[b], b: each.marks[a]}
        assert (not list(heartbreaker_faults(board, laid))) == (layout_of(laid) in right), laid


@pytest.mark.parametrize(
    ("shape", "ranks", "decks"),
    [
        (".../.#./...", "Q", 2),
        ("..../....", "QK", 1),
        ("..../..../....", "JQK", 1),
        ("#..../....#/#....", "QKA", 1),
        ("..../..../..../....", "QK", 2),
    ],
)
def test_heartbreaker(shape, ranks, decks):
    cells, random = cells_in(shape), Random(4)
    snakes = oracle.snake_layouts(cells, ranks, decks)
    deck = [rank + suit for rank in ranks for suit in "SHDC"] * decks
    counts = []
    for _ in range(4):
        planted = dict(random.choice(sorted(map(sorted, snakes))))
        rest = list((Counter(deck) - Counter(planted.values())).elements())
        planted |= zip(
            [cell for cell in cells if cell not in planted], random.sample(rest, len(rest)), strict=True
        )
        loose = random.sample(cells, 6)
        marks = {cell: planted[cell] for cell in cells if cell not in loose}
        marks[loose[0]] = random.choice(planted[loose[0]])
        triples = [random.sample(cells, 3) for _ in range(200)]
        melds = [meld for meld in triples if oracle.is_meld([planted[cell] for cell in meld])][:1]
        lanes = {
            f"{'rc'[axis]}{index + 1}": [cell for cell in cells if cell[axis] == index]
            for axis, index in enumerate(loose[1])
        }
        signs = {key: min(oracle.true_signs([planted[cell] for cell in lane])) for key, lane in lanes.items()}
        named = [[place_name(cell) for cell in meld] for meld in melds]
        board = puzzle(
            "heartbreaker", typed(shape, marks), ranks=ranks, decks=decks, melds=named, signs=signs
        )

        def holds(laid, marks=marks, melds=melds, signs=signs, lanes=lanes):
            return (
                frozenset(item for item in laid.items() if item[1] == "QS" or "H" in item[1]) in snakes
                and all(mark in laid[cell] for cell, mark in marks.items())
                and all(oracle.is_meld([laid[cell] for cell in meld]) for meld in melds)
                and all(signs[key] in oracle.true_signs([laid[cell] for cell in lanes[key]]) for key in signs)
            )

        counts.append(assert_agreement(board, oracle.arrangements([planted[cell] for cell in loose]), holds))
    assert min(counts) >= 1


@pytest.mark.parametrize(
    ("grid", "numbers", "cards"),
    [
        (".../...", 3, "C"),
        ("..../3..#", 4, "CBH"),
        ("../../..", 3, "J"),
        ("../#./..", 3, "JB"),
        (".3./.J./2..", 3, "BH"),
        ("1../.../..2", 2, "DBB"),
        ("B.../....", 1, "DDBBB"),
        (".../...", 3, "D"),
        (".../...", 3, "SBB"),
        ("B../.S./#.#", 3, "SH"),
        ("B../.S./#.#", 3, "SB"),
        ("D./..", 2, ""),
        (".../...", 2, "B"),
    ],
)
def test_tarot(grid, numbers, cards):
    board = puzzle("tarot", grid, numbers=numbers, cards=cards)
    digits = [str(number + 1) for number in range(numbers)]
    candidates = [
        [next(drawn) if piece == "." else piece for piece in order]
        for order in oracle.arrangements(cards.ljust(grid.count("."), "."))
        for drawn in map(iter, product(digits, repeat=order.count(".")))
    ]
    count = assert_agreement(
        board, candidates, lambda laid: oracle.tarot_holds(laid, board.height, board.width)
    )
    assert bool(count) == ((grid, cards) not in UNSOLVABLE_TAROTS)


@pytest.mark.parametrize(
    ("grid", "letters"), [(".../...", "ACDFHI"), ("A.#/.E./..I", "BCGHK"), (".K../#..#", "AACDZ")]
)
def test_letters(grid, letters):
    random, counts = Random(5), []
    for _ in range(8):
        rules = [{"rule": rule} for rule in random.sample(["apart", "no-consecutive", "in", "not-in"], 2)]
        for rule in rules:
            if rule["rule"] != "no-consecutive":
                rule["letters"] = " ".join(random.sample(letters, 2))
            if rule["rule"] in ("in", "not-in"):
                rule["cells"] = " ".join(random.sample(["r1", "c2", "c3", "r2c2", "corners"], 2))
        board = puzzle("letters", grid, letters=letters, rules=rules)

        def holds(laid, rules=rules, board=board):
            return all(oracle.letter_rule_holds(rule, laid, board.height, board.width) for rule in rules)

        counts.append(assert_agreement(board, oracle.arrangements(letters), holds))
    assert sum(map(bool, counts)) >= 2
