"""Takes away the clues that the explainer can do without.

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
from towerweave.tower.explain.explainer import Explainer
from towerweave.tower.explain.grade import grade_of
from towerweave.tower.explain.move import Move
from towerweave.tower.generate.clue_placement import CluedLayer
from towerweave.tower.generate.difficulty import GRADES, Difficulty
from towerweave.tower.model.facts import PATH, RIM_NAMES, rim_links
from towerweave.tower.model.layer import GARDEN, Clue
from towerweave.tower.model.tower import Tower, TowerAnswer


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
        self._tries = Counter[Clue]()
        self._moves: list[Move] = []  # a way to the answer with the clues that are shown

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

    @property
    def is_stuck_on_drawn_paths(self) -> bool:
        return all(self.layers[level].site.is_drawn for level in self.stuck)

    def is_solved(self) -> bool:
        """Whether the difficulty's steps solve the tower with all its clues. Cases are the last resort."""
        explainer, level = self._explainer(), self._difficulty.level
        while move := explainer.next(level, has_cases=False) or explainer.next(level):
            self._moves.append(move)
            self._search.report("solving it", 0.4 + 0.15 * explainer.progress)
        self.stuck = self._most_in_doubt(explainer)
        return explainer.is_done

    def take_away(self, share: float, has_cases: bool) -> None:
        """Hides this share of the clues, the least tried first, and solves the tower again.

        Where it is stuck, it takes the next step of the way that it knew, and gives back that step's clues.
        """
        shown = [clue for layer in self.layers for clue in layer.optional if clue not in self._hidden]
        shown = sorted(self._random.sample(shown, len(shown)), key=self._tries.__getitem__)
        tried = shown[: round(share * len(shown))]
        self._hidden.update(tried)
        self._tries.update(tried)
        hard_steps = ceil(self._difficulty.hard_steps * len(self._moves))
        explainer, known_way, self._moves = self._explainer(), self._moves, []
        while not explainer.is_done:
            level = 3 if hard_steps else 2
            move = explainer.next(level, has_cases=False)
            if move := explainer.next(level) if has_cases and not move else move:
                hard_steps -= move.level == 3
            else:
                move = self._next_of(known_way, explainer)
                explainer.reveal(self._hidden.intersection(move.clues))
                self._hidden.difference_update(move.clues)
                move = explainer.take(move)
            self._moves.append(move)
            self._search.report("choosing the clues", 0.55 + 0.2 * explainer.progress)
        self._hide_unused()

    def _hide_unused(self) -> None:
        """But for a layer's last clue: with none, it looks like a misprint."""
        used = {clue for move in self._moves for clue in move.clues}
        for layer in self.layers:
            self._hidden.update(clue for clue in layer.optional if clue not in used)
            if self._hidden.issuperset(layer.full.rule.removable(layer.full)):
                self._hidden.difference_update(layer.optional[:1])

    def _next_of(self, way: list[Move], explainer: Explainer) -> Move:
        """A step that needs no hidden clue, or else one in the layer whose rims are most in doubt.

        So all layers get just enough to be stacked, and their neighbours do the rest.
        """
        way[:] = [move for move in way if not explainer.known.keys() >= {*move.facts, *move.continued}]
        ready, waiting = [way[0]], set[str]()
        for move in way:
            if move.deduction and not move.neighbours and move.layers[0] not in waiting:
                ready.append(move)
            waiting.update(move.layers, (fact.layer for fact in move.facts))
        names = [self.layers[level].full.name for level in self._most_in_doubt(explainer)]
        rank = {name: index for index, name in enumerate(names)}
        return min(
            ready, key=lambda move: (not self._hidden.isdisjoint(move.clues), rank.get(move.layers[0], 0))
        )

    def grade_of(self, moves: Sequence[Move]) -> str:
        layers = {each.full.name: each.full for each in self.layers}
        return grade_of([{"level": move.level, **move.details(layers)} for move in moves])

    def explained(self) -> list[Move] | None:
        """The very steps that `explain` takes; None if that needs trial over the whole tower.

        It may miss a step of the way that is known. Where its own are too hard, clues are given back.
        """
        while True:
            explainer, moves = Explainer(self.tower, self.answer, self._search), list[Move]()
            while move := explainer.next(TRIAL):
                moves.append(move)
                self._search.report("grading it", 0.75 + 0.2 * explainer.progress)
            self.stuck = self._most_in_doubt(explainer)
            grade = self.grade_of(moves) if explainer.is_done else GRADES[-1]
            if GRADES.index(grade) <= GRADES.index(self._difficulty.name):
                return moves
            level = max((move.level for move in moves), default=0)
            hardest = [move for move in moves if move.level == level and explainer.is_done]
            if not self._ease(hardest, [self.layers[each].full.name for each in self.stuck]):
                return moves if explainer.is_done else None

    def _explainer(self) -> Explainer:
        full = self._draft.with_layers(*(each.full for each in self.layers))
        return Explainer(full, self.answer, self._search, is_quick=True, hidden=self._hidden)

    def _ease(self, moves: Sequence[Move], unsolved: Collection[str]) -> bool:
        """Gives back the clues where these steps look, or failing that some of their layers'."""
        cells = {cell for move in moves for cell in move.cells}
        names = {*unsolved, *(name for move in moves for name in move.layers)}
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
