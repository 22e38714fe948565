"""Small letters on the parts, which the solved path turns into a word for a team to call in.

Most tags are decoys. They stand as thickly off the path as on it, and make every letter about as frequent as
any other, so the tags alone tell neither the path nor the word.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from towerweave.core.word_code import decoy_alphabet, plain_word
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.language import tr
from towerweave.geometry.stitching import Node
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.tower import Tower, TowerAnswer

ON_ENTERING = 1  # as `Tower.tag_step`: the tags are read where the path steps into a floor
_STEPS = (3, 4, 5)  # otherwise every nth tag on the path is read
_TAGS_A_LETTER, _FEWEST_TAGS = 3, 12


def with_answer_word(tower: Tower, answer: TowerAnswer, typed: str) -> Tower:
    """If there is room, the word is read where the path enters floors, and so depends on the assembly."""
    word = plain_word(typed)
    random = Random(f"{word}{answer.path}")  # so that print, kit and play agree
    alphabet, repeats = decoy_alphabet(word, random), max(Counter(word).values())
    needed = max(_FEWEST_TAGS, _TAGS_A_LETTER * len(word), repeats * min(len(alphabet), len(set(word)) + 4))
    for step in (ON_ENTERING, *_STEPS):
        if spots := _spots(tower, answer, len(word), step, needed, random):
            break
    else:
        cause = (
            f"this tower is too small to hide {quoted(typed)} among {needed} tags; "
            "take a shorter word, or one with fewer repeated letters"
        )
        raise InputError(Problem(cause, tower.source))
    read, decoys = spots
    letters = dict(zip(read, word, strict=True))
    counts = Counter(dict.fromkeys(alphabet[: (len(read) + len(decoys)) // repeats], 0))
    counts.update(word)
    for node in random.sample(decoys, len(decoys)):
        letters[node] = min(counts, key=lambda letter: (counts[letter], random.random()))
        counts[letters[node]] += 1
    layers = (
        replace(
            layer, tags=tuple(sorted((at, tag) for (name, at), tag in letters.items() if name == layer.name))
        )
        for layer in tower.layers.values()
    )
    return replace(tower.with_layers(*layers), tag_step=step)


def tag_rule(tower: Tower) -> str:
    tags = tr("Some cells have a small letter on a yellow tag, with a bar under it. These are no clues.")
    if tower.tag_step == ON_ENTERING:
        reading = tr(
            "Once you have the path, follow it from the start. Each time it steps into a floor from another "
            "layer, note the tag of that first cell, if it has one. The letters spell the word to call in."
        )
    else:
        reading = tr(
            "Once you have the path, follow it from the start, and count the tags that it passes. Note each "
            "tag whose count is a multiple of {number}. Their letters spell the word to call in.",
            number=tower.tag_step,
        )
    return f"{tags} {reading}"


def spelt_word(tower: Tower, answer: TowerAnswer) -> str:
    tags = {(name, cell): tag for name, layer in tower.layers.items() for cell, tag in layer.tags}
    passed = "".join(tags.get(node, "") for node in _passed(answer, tower.tag_step))
    return passed[tower.tag_step - 1 :: tower.tag_step]


def _spots(
    tower: Tower, answer: TowerAnswer, length: int, step: int, needed: int, random: Random
) -> tuple[list[Node], list[Node]] | None:
    """The cells whose tags are read, in order, and those of the decoys. None if there are too few."""
    passed = Counter(_passed(answer, step))
    once = [node for node, times in passed.items() if times == 1]
    others = [
        (layer.name, cell)
        for layer in (tower.floors if step == ON_ENTERING else (tower.garden, *tower.floors))
        for cell in layer.open_places
        if (layer.name, cell) not in passed and (step != ON_ENTERING or cell[0] in (0, len(layer.clues) - 1))
    ]
    on_path = length * step
    if on_path > len(once) or on_path + len(others) < needed:
        return None
    off_path = max(needed - on_path, math.ceil(len(others) * on_path / len(once)))
    tagged = _spread(once, on_path, random)
    read = tagged[step - 1 :: step]
    return read, [node for node in tagged if node not in read] + random.sample(others, off_path)


def _passed(answer: TowerAnswer, step: int) -> list[Node]:
    if step != ON_ENTERING:
        return [node for node in answer.path if node[0] != DECK]
    return [node for before, node in pairwise(answer.path) if node[0] not in (before[0], GARDEN, DECK)]


def _spread(nodes: Sequence[Node], count: int, random: Random) -> list[Node]:
    """One from each of so many equal stretches, so that no part of the path can be skipped."""
    ends = [len(nodes) * part // count for part in range(count + 1)]
    return [random.choice(nodes[start:end]) for start, end in pairwise(ends)]
