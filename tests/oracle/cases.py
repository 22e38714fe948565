"""The seeds and rules of the random towers on which the product is compared with the oracle."""

from tests.oracle import FLOOR_RULES, random_tower

CASES = [(seed, rule) for seed in range(4) for rule in FLOOR_RULES]
PAIRED = [rule for rule in FLOOR_RULES if rule != "geradeweg"]  # which is too loose to list beside another
CASES += [(0, rule, PAIRED[index - 2]) for index, rule in enumerate(PAIRED)]
CASES += [(0, "kaisu", "kaisu"), (0, "icebarn", "icebarn")]


def warm_up():
    for case in CASES:
        random_tower(*case)
