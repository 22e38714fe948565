"""The ways through one layer alone, with each of its clues on a switch."""

from __future__ import annotations

from dataclasses import replace

from towerweave.reasoning.space import ModelSpace
from towerweave.solver.model import Literal, Model, Values
from towerweave.solver.reasons import Reasons
from towerweave.solver.search import Search
from towerweave.tower.model.facts import FLIPPED, WORD, Fact, Statement, questions
from towerweave.tower.model.layer import Layer, Pin
from towerweave.tower.solve.layer_net import LayerNet


class LayerSpace(ModelSpace[Statement]):
    def __init__(self, layer: Layer, flips: bool, search: Search) -> None:
        model, self.clues = Model(search.checkpoint), layer.rule.removable(layer)
        self._reasons = Reasons(model, self.clues)
        self._net = LayerNet(model, replace(layer, pin=Pin()), flips, self._reasons)
        self._literals: dict[Statement, Literal] = {}
        self._possible = [fact for answers in questions(layer) for fact in answers]
        self._possible += (Fact(layer.name, FLIPPED, way) for way in (False, True) if layer.is_floor)
        self._possible += (
            Fact(layer.name, WORD, word, (cell,))
            for cell, words in self._net.net.visit_names.items()
            for word in words
        )
        for fact in self._possible:
            self._literal_of(fact)
        super().__init__(model, self._literal_of, search)
        self._net.net.model = self.solver.model

    def facts_of(self, way: Values) -> list[Fact]:
        return [fact for fact in self._possible if way[self._literals[fact]]]

    def _literal_of(self, statement: Statement) -> Literal:
        if statement not in self._literals and isinstance(statement, Fact):
            self._literals[statement] = self._net.literal(statement)
        elif statement not in self._literals:  # a rule that has no way at all need not name its clues
            self._literals[statement] = self._reasons.clues.get(statement) or self._net.net.model.new_bool()
        return self._literals[statement]
