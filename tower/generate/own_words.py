"""Shares the setter's own words out among the floors that spell words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from towerweave.files.errors import InputError, quoted
from towerweave.files.prose import counted, listed
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.tower import Tower
from towerweave.tower.rules import RULES
from towerweave.tower.rules.toolkit.recipe import recipe_of

_MOST_VISITS = 7
_MOST_COVER = 0.85


def with_words(draft: Tower, words: Sequence[str]) -> tuple[Tower, list[str]]:
    """Each word in turn goes to the emptiest floor that has room for it. Also returns those left over."""
    floors = {floor.name: floor for floor in draft.floors if floor.rule.has_words}
    if not floors:
        rules = listed((name for name, rule in RULES.items() if rule.has_words), joiner="or")
        raise InputError(f"--words needs a {rules} floor, and this tower has none")
    left = []
    for word in words:
        if roomy := [floor for floor in floors.values() if _has_room(floor, word, draft.around)]:
            floor = min(roomy, key=lambda each: recipe_of(each).least_visits())
            floors[floor.name] = replace(floor, rule=recipe_of(floor).with_words([word]))
        else:
            left.append(word)
    if len(left) == len(words):
        cells = counted(max(len(floor.open_places) for floor in floors.values()), "open cell")
        raise InputError(f"there is no room for {listed(map(quoted, left), 3, 'or')} on a floor of {cells}")
    return draft.with_layers(*floors.values()), left


def _words(floor: Layer) -> list[str]:
    return list(floor.rule.keys()[floor.rule.made_key])


def _has_room(floor: Layer, word: str, around: int) -> bool:
    """Each word is a visit, and each visit but one takes two cells of a rim."""
    words = [*_words(floor), word]
    visits = min(_MOST_VISITS, 1 + 2 * (around // 4))
    return len(words) <= visits and sum(map(len, words)) <= _MOST_COVER * len(floor.open_places)
