"""Takes most clues away, and gives back those that the explainer needs where it is stuck.

A tower that it solves without trial has just one solution, as each of its steps holds in all of them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from math import ceil
from random import Random

from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.places import Place
from towerweave.geometry.surface import Surface
from towerweave.reasoning.steps.known import TRIAL
from towerweave.solver.search import Search
from towerweave.tower.explain.explainer import Explainer, Move
from towerweave.tower.explain.grade import grade_of
from towerweave.tower.facts import PATH, RIM_NAMES, rim_links
from towerweave.tower.generate.clue_placement import CluedLayer
from towerweave.tower.generate.difficulty import GRADES, Difficulty
from towerweave.tower.layer import GARDEN, Clue
from towerweave.tower.model import Tower, TowerAnswer


class ClueRemoval:
    def __init__(
        self,
        draft: Tower,
        layers: Sequence[CluedLayer],
        difficulty: Difficulty,
        random: Random,
        search: Search,
    ) -> None:
        self._draft, self._difficulty, self._random, self._search = draft, difficulty, random, search
        self.stuck: list[int] = []  # the levels that reasoning has left unsolved, the most in doubt first
        self.layers, self._hidden = layers, set[Clue]()
        for layer in layers:  # none loses its last clue
            count = len(layer.optional)
            self._hidden.update(random.sample(layer.optional, count - ceil(difficulty.shown * count)))

    def take_more_away(self) -> None:
        """Many clues that were given back early are no longer needed, and make the tower easier."""
        for layer in self.layers:
            shown = [clue for clue in layer.optional if clue not in self._hidden]
            self._hidden.update(self._random.sample(shown, len(shown) // 3))

    @property
    def tower(self) -> Tower:
        return self._draft.with_layers(*(each.without(self._hidden) for each in self.layers))

    @property
    def answer(self) -> TowerAnswer:
        layers, visits = self.layers, [iter(each.trail.visits) for each in self.layers]
        crossings = (
            level + 1 - n % 2 for level, each in enumerate(layers[:-1]) for n in range(len(each.upper))
        )
        path = (
            (layers[level].full.name, step.place) for level in (0, *crossings) for step in next(visits[level])
        )
        return TowerAnswer(
            tuple(each.site.setting for each in layers[1:]),
            tuple(path),
            tuple(tuple((GARDEN, cell) for cell in branch) for branch in sorted(layers[0].trail.branches)),
            tuple(sorted((each.full.name, each.trail.words) for each in layers if each.trail.words)),
        )

    def give_back_enough(self) -> bool:
        """Gives clues back until the difficulty's steps solve the tower. False if all of them are too few."""
        full = self._draft.with_layers(*(each.full for each in self.layers))
        explainer = Explainer(full, self.answer, self._search, is_quick=True, hidden=self._hidden)
        bare: set[str] = set()  # the layers with no clue left that would help: only there are cases tried
        while not explainer.is_done:
            self._search.report("choosing the clues", 0.4 + 0.35 * self._progress(explainer))
            if explainer.next(self._difficulty.level, bare):
                continue
            self.stuck = self._most_in_doubt(explainer)
            layer = next((self.layers[n] for n in self.stuck if self.layers[n].full.name not in bare), None)
            if layer is None:
                return False
            if clues := self._wanted(layer, explainer, True) or self._wanted(layer, explainer, False):
                self._hidden.difference_update(clues)
                explainer.reveal(clues)
            else:
                bare.add(layer.full.name)
        return True

    def explained(self) -> list[int] | None:
        """The levels of the very steps that `explain` takes; None if that needs trial over the whole tower.

        They differ from those of `give_back_enough`. Where they are too hard, it adds clues and starts again.
        """
        while True:
            explainer, moves = Explainer(self.tower, self.answer, self._search), list[Move]()
            while move := explainer.next(TRIAL):
                moves.append(move)
                self._search.report("grading it", 0.75 + 0.2 * self._progress(explainer))
            levels = [move.level for move in moves]
            if not explainer.is_done:
                self.stuck = self._most_in_doubt(explainer)
                if not self._give_back(explainer):
                    return None
            elif GRADES.index(grade_of(levels)) <= GRADES.index(self._difficulty.name) or not self._ease(
                [move for move in moves if move.level == max(levels)]
            ):
                return levels

    def _progress(self, explainer: Explainer) -> float:
        return len(explainer.known) / (
            len(explainer.known) + sum(len(explainer.open_facts(name)) for name in self._draft.layers)
        )

    def _ease(self, moves: Sequence[Move]) -> bool:
        """Gives back the clues where these steps look, or failing that some of their layers'."""
        cells = {cell for move in moves for cell in move.cells}
        names = {name for move in moves for name in move.layers}
        hidden = [
            (each, clue)
            for each in self.layers
            if each.full.name in names
            for clue in each.optional
            if clue in self._hidden
        ]
        near = [
            clue
            for layer, clue in hidden
            if any((clue.layer, place) in cells for place in _places_of(layer.full.surface, clue.cells[0]))
        ]
        self._hidden.difference_update(near or [clue for _, clue in hidden[::3]])
        return bool(hidden)

    def _give_back(self, explainer: Explainer) -> bool:
        """To the layer that is most in doubt, as its neighbours may be waiting for just that one."""
        for needs_line in (True, False):
            for level in self._most_in_doubt(explainer):
                if clues := self._wanted(self.layers[level], explainer, needs_line):
                    self._hidden.difference_update(clues)
                    return True
        return False

    def _wanted(self, layer: CluedLayer, explainer: Explainer, needs_line: bool) -> list[Clue]:
        """Clues where a line is in doubt, or else a direction; and first those beside what is known."""
        name, surface = layer.full.name, layer.full.surface
        facts = [fact for fact in explainer.open_facts(name) if fact.says == PATH or not needs_line]
        doubts = Counter(place for fact in facts for place in fact.places or layer.full.open_places)
        shown = {cell for clue in layer.optional if clue not in self._hidden for cell in clue.cells}

        def promise(clue: Clue) -> float:
            places = [place for cell in clue.cells for place in _places_of(surface, cell)]
            beside = {other for place in places for other in surface.neighbours[place]}
            if not any(doubts[place] for place in places):
                return 0
            known = sum(len(surface.neighbours[place]) - doubts[place] for place in (*places, *beside))
            return (8 + known + len(beside & shown)) * (1 + self._random.random())

        promises = {clue: promise(clue) for clue in layer.optional if clue in self._hidden}
        best = sorted(filter(promises.__getitem__, promises), key=promises.__getitem__, reverse=True)
        return best[: ceil(self._difficulty.batch * len(layer.optional))]

    def _most_in_doubt(self, explainer: Explainer) -> list[int]:
        def doubt(level: int) -> tuple[float, int]:
            layer = self.layers[level].full
            facts = explainer.open_facts(layer.name)
            on_rims = sum(fact.says == PATH and fact.places[0] in RIM_NAMES for fact in facts)
            return on_rims / len(rim_links(layer)), len(facts)

        return sorted(
            (level for level in range(len(self.layers)) if any(doubt(level))), key=doubt, reverse=True
        )


def _places_of(surface: Surface, cell: Place) -> Collection[Place]:
    """Where the path is, that a clue in the cell speaks of: on the deck, at its corners."""
    return (
        sorted({end for side in surface.sides[cell] for end in side})
        if isinstance(surface, Gridlines)
        else [cell]
    )
