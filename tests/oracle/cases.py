"""The seeds and rules of the random towers on which the product is compared with the oracle."""

from tests.oracle import FLOOR_RULES, random_tower

CASES = [(seed, rule) for seed in range(4) for rule in FLOOR_RULES]
CASES += [(0, rule, FLOOR_RULES[index - 2]) for index, rule in enumerate(FLOOR_RULES)]
CASES += [(0, "kaisu", "kaisu"), (0, "icebarn", "icebarn")]


def warm_up():
    for case in CASES:
        random_tower(*case)
