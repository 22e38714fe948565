"""How a layer of Meandering Words is generated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from towerweave.tower.generate.recipe import Recipe, Visits
from towerweave.tower.generate.word_list import LONGEST, words_of_length
from towerweave.tower.rules.meandering_words import MeanderingWords
from towerweave.tower.rules.toolkit import (
    InputError,
    Layer,
    Net,
    Trail,
    quoted,
)

_FULL_SHARE = 0.65  # a draft whose words fill so much of the floor gets no more


class MeanderingWordsRecipe(Recipe[MeanderingWords]):
    name = MeanderingWords.name
    is_telling = True
    blocking = 0.5
    cover = (0.8, 0.95)
    longest_visit = LONGEST

    def least_visits(self) -> int:
        return len(self.rule.words)

    def with_words(self, words: Sequence[str]) -> MeanderingWords:
        if doubled := [word for word in words if any(a == b for a, b in pairwise(word))]:
            raise InputError(
                *(f"{quoted(word)} has a double letter, and equal letters may not touch" for word in doubled)
            )
        return replace(self.rule, words=(*self.rule.words, *words))

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """Places the setter's words. Other visits spell "" until `with_all_clues` finds words for them."""
        if len(self.rule.words) > 2 and sum(map(len, self.rule.words)) >= _FULL_SHARE * len(net.used):
            self.rule.constrain(draft, net)
            return
        lettered = net.model.new_bools(net.used)
        for cell, on in lettered.items():
            net.model.clause(~on, net.used[cell])
        for (a, b), edge in net.edges.items():
            net.model.equal(lettered[a], lettered[b], edge)
        self.rule.spell(draft, net, lettered)
        for cell, on in lettered.items():
            net.visit_names[cell] = {**net.visit_names[cell], "": ~on}

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        for visit in visits:
            net.model.count(visit.values(), 0, max([LONGEST, *map(len, self.rule.words)]))

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """Gives each visit that has no word the bundled one that breaks the rule least."""
        for number, visit in enumerate(trail.visits):
            if not trail.words[number]:
                known = [word for word in words_of_length(len(visit)) if word not in trail.words] or [""]
                trails = (
                    replace(trail, words=(*trail.words[:number], word, *trail.words[number + 1 :]))
                    for word in random.sample(known, len(known))
                )
                trail = min(trails, key=lambda each: len(list(self.rule.faults(draft, each))))
        added = sorted(word for word in trail.words if word not in self.rule.words)
        letters = {
            cell: self.rule.turned_clue(at) if trail.flipped else at for cell, at in trail.letters.items()
        }
        return replace(draft, rule=self.with_words(added)).with_clues(letters), trail
