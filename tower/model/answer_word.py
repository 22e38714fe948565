"""Small letters on the floors, which the solved path turns into a word for a team to call in.

Cells that the path does not read get letters just as often, so that a letter says nothing of the path.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from towerweave.files.errors import InputError, quoted
from towerweave.files.language import marked
from towerweave.files.text import capitals
from towerweave.geometry.stitching import Node
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.tower import Tower, TowerAnswer

ON_ENTERING = marked(
    "Some cells have a small letter on a yellow tag, with a bar under it. These are no clues. Once you have "
    "the path, follow it from the start. Each time it steps into a floor from another layer, note the tag of "
    "that first cell, if it has one. The letters spell the word to call in."
)
ON_PASSING = marked(
    "Some cells have a small letter on a yellow tag, with a bar under it. These are no clues. Once you have "
    "the path, follow it from the start, and note each tag that it passes. The letters spell the word to "
    "call in."
)
_COMMON_LETTERS = "EEEETTTAAAOOIINNSSRRHLDCUMGBPWFK"


def with_answer_word(tower: Tower, answer: TowerAnswer, typed: str) -> Tower:
    """A short word is read where the path enters floors, and so depends on the assembly above all."""
    word = capitals("".join(typed.split()))
    if not word.isalnum():
        raise InputError(f"--answer-word takes letters and digits, not {quoted(typed)}")
    on_entering = len(word) <= len(_read_cells(answer, True))
    read = _read_cells(answer, on_entering)
    once = [node for node, times in Counter(read).items() if times == 1]
    if len(word) > len(once):
        raise InputError(
            f"--answer-word has {len(word)} letters, and this tower's path has room for {len(once)}"
        )
    random = Random(f"{word}{answer.path}")  # so that print, kit and play agree
    letters = dict(zip(_spread(once, len(word), random), word, strict=True))
    others = [
        (layer.name, cell)
        for layer in (*tower.floors, *[tower.garden] * (not on_entering))
        for cell in layer.open_places
        if (layer.name, cell) not in read and (not on_entering or cell[0] in (0, len(layer.clues) - 1))
    ]
    decoys = word * 3 + _COMMON_LETTERS * any(letter in _COMMON_LETTERS for letter in word)
    for node in random.sample(others, round(len(others) * len(word) / len(once))):
        letters[node] = random.choice(decoys)
    layers = (
        replace(
            layer,
            tags=tuple(sorted((cell, tag) for (name, cell), tag in letters.items() if name == layer.name)),
        )
        for layer in tower.layers.values()
    )
    return replace(tower.with_layers(*layers), tag_rule=ON_ENTERING if on_entering else ON_PASSING)


def spelt_word(tower: Tower, answer: TowerAnswer) -> str:
    tags = {(name, cell): tag for name, layer in tower.layers.items() for cell, tag in layer.tags}
    return "".join(tags.get(node, "") for node in _read_cells(answer, tower.tag_rule == ON_ENTERING))


def _read_cells(answer: TowerAnswer, on_entering: bool) -> list[Node]:
    if not on_entering:
        return [node for node in answer.path if node[0] != DECK]
    steps = zip(answer.path, answer.path[1:], strict=False)
    return [node for before, node in steps if node[0] not in (before[0], GARDEN, DECK)]


def _spread(nodes: Sequence[Node], count: int, random: Random) -> list[Node]:
    """One from each of so many equal stretches, so that no part of the path can be skipped."""
    ends = [len(nodes) * part // count for part in range(count + 1)]
    return [random.choice(nodes[ends[part] : ends[part + 1]]) for part in range(count)]
