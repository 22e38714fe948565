"""A second opinion on towers, written from docs/towers.md. It imports nothing of the product.

It takes a tower as TOML text, in the plain spelling (spaces between cells, marks as the docs give them),
and answers as the JSON data of an answer file. To add a rule, see rules.py.
"""

from tests.oracle.judge import is_right, key
from tests.oracle.listing import solutions
from tests.oracle.mistakes import near_misses
from tests.oracle.random_towers import FLOOR_RULES, larger_tower, near_towers, random_tower

__all__ = [
    "FLOOR_RULES",
    "is_right",
    "key",
    "larger_tower",
    "near_misses",
    "near_towers",
    "random_tower",
    "solutions",
]
