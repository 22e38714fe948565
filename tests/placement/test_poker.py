"""Signs and melds: the constraints and the checker each against the oracle."""

from random import Random

import pytest

from tests.placement import oracle
from towerweave.placement.constraints import Variables
from towerweave.placement.heartbreaker import checker as check
from towerweave.placement.heartbreaker.constraints import meld_holds, sign_holds
from towerweave.placement.heartbreaker.model import (
    HAND_NAMES,
    HANDS,
    RANKS,
    Heartbreaker,
    Meld,
    Sign,
    deck_of,
)
from towerweave.placement.model import lanes_of
from towerweave.solver.search import Search

# Narrow decks, so that strong hands, aces at both ends and equal cards all come up.
DECKS = [
    deck_of(RANKS, 1),
    deck_of("9TJQKA", 2),
    deck_of("QKA", 2),
    deck_of("QKA2345", 1),
    tuple(card for card in deck_of("TJQKA2345", 1) if card[1] == "H"),
    tuple(card for card in deck_of("TJQKA", 2) if card[1] in "HS"),
]


def line_of(cards):
    """One row, on which any card may lie any number of times."""
    return Heartbreaker(grid=(tuple(cards),), stock=(), fillers=deck_of(RANKS, 1))


def solved(board, constrain, condition, **parameters):
    layout = Variables(board, Search())
    constrain(board, layout, condition)
    values = Search().solve(layout.model, **parameters)
    return values and layout.filling(values).grid[0]


def signs_for(length):
    return [hand for hand in HAND_NAMES if hand in HANDS or hand[0] == str(length)]


def assert_signs(cards, expected):
    board = line_of(cards)
    signs = [Sign(lanes_of(board.grid)["r1"], hand) for hand in signs_for(len(cards))]
    assert {sign.hand for sign in signs if solved(board, sign_holds, sign)} == expected, cards
    assert {check.strongest_hand(cards), check.short_hand(cards)} & set(HAND_NAMES) == expected, cards


def test_signs_agree_with_the_oracle_on_lines_of_three_to_eight_cards():
    random, met = Random(1), set()
    for length in range(3, 9):
        for deck in DECKS * 5:
            cards = random.sample(deck, length)
            assert_signs(cards, oracle.true_signs(cards))
            met |= oracle.true_signs(cards)
    assert met == set(HAND_NAMES)


@pytest.mark.parametrize(
    ("cards", "signs"),
    [
        ("AS 2H 3H 4D 5C", "S"),
        ("TS JH QH KD AC", "S"),
        ("QS KH AH 2D 3C", "N"),
        ("9H TH JH QH KS 2H", "F"),
        ("9H 9H TH JH QH", "F"),
        ("9H 9H TS", "1P"),
        ("9H 9H TH", "1P 3F"),
        ("9H 9S 9D TH TS TD", "FH"),
        ("2H 2S 3D 3H 4S 4D", "2P"),
        ("9H 9H 9S 9S 9D TH JH QH KH", "5K"),
        ("QH KH AH", "N 3SF"),
        ("KH AH 2H", "N 3F"),
        ("3C AH 2H 4H", "N 4S"),
    ],
)
def test_hands_that_are_easy_to_get_wrong(cards, signs):
    assert_signs(cards.split(), set(signs.split()))


@pytest.mark.parametrize("length", range(3, 9))
def test_lines_that_the_solver_invents_fit_their_signs(length):
    board = line_of("." * length)
    for hand in signs_for(length):
        sign = Sign(lanes_of(board.grid)["r1"], hand)
        cards = solved(board, sign_holds, sign, random_seed=length, random_polarity_ratio=0.5)
        assert hand in oracle.true_signs(cards) if cards else length < 5


def test_melds_agree_with_the_oracle():
    random = Random(2)
    pools = ["AH 2H 3H 4H QH KH", "QH QH QS QD QC", "JH QH KH AH QS", "2C 3C 3C 4C 5C 6C"]
    lines = [random.sample(pool.split(), size) for pool in pools * 12 for size in (3, 4, 5)]
    for cards in lines:
        board = line_of(cards)
        assert bool(solved(board, meld_holds, Meld(1, board.cells))) == oracle.is_meld(cards), cards
        assert check.could_meld(cards, len(cards)) == oracle.is_meld(cards), cards
    assert 10 < sum(map(oracle.is_meld, lines)) < len(lines) - 10
