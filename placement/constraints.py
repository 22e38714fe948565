"""The variables that every genre's model starts from: one piece a cell, and the whole stock placed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from towerweave.geometry.places import Place
from towerweave.placement.model import Board, Filling, Mark, Marks, Piece
from towerweave.solver.model import FALSE, Literal, Model, Values
from towerweave.solver.search import Search


class Variables:
    def __init__(self, board: Board[Any], search: Search) -> None:
        self.model = Model(search.checkpoint)
        self._checkpoint = search.checkpoint
        self._board = board
        self._fitting: dict[Mark, list[Piece]] = defaultdict(list)
        for piece in board.pieces:
            for mark in board.marks_of(piece):
                self._fitting[mark].append(piece)
        self._choices = {place: self._new_choice(place) for place in board.cells}
        self._shown: dict[tuple[Place, Mark], Literal] = {}
        for piece, copies in Counter(board.stock).items():
            self.exactly(copies, self.showing(board.cells, [piece]))

    def shows(self, place: Place, mark: Mark) -> Literal:
        """Whether the piece at this place fits the mark. Holes and places off the board show nothing."""
        if (place, mark) not in self._shown:
            choice = self._choices.get(place, {})
            fitting = (choice.get(piece, FALSE) for piece in self._fitting.get(mark, ()))
            self._shown[place, mark] = self.model.one_of(fitting)
        return self._shown[place, mark]

    def showing(self, places: Iterable[Place], marks: Collection[Mark]) -> list[Literal]:
        """`shows` for each place and each mark, without those that cannot be."""
        self._checkpoint()
        return [each for place in places for mark in marks if (each := self.shows(place, mark)) != FALSE]

    def exactly(self, number: int, literals: list[Literal]) -> None:
        if number == 1:
            self.model.exactly_one(literals)
        else:
            self.model.count(literals, number, number)

    def at_least(self, number: int, literals: Iterable[Literal]) -> Literal:
        """A literal that is true just when so many of these are."""
        live = [literal for literal in literals if literal != FALSE]
        if number > len(live):
            return FALSE
        if number == 1:
            return self.model.any_of(live)
        enough = self.model.new_bool()
        with self.model.only_if(enough):
            self.model.count(live, number, len(live))
        with self.model.only_if(~enough):
            self.model.count(live, 0, number - 1)
        return enough

    def require(self, marks: Marks) -> None:
        self.model.require([self.shows(place, mark) for place, mark in marks.items()])

    def forbid(self, marks: Marks) -> None:
        """At least one of these marks is untrue."""
        self.model.clause(*(~self.shows(place, mark) for place, mark in marks.items()))

    @property
    def decisions(self) -> list[Literal]:
        return [literal for choice in self._choices.values() for literal in choice.values()]

    def filling(self, values: Values) -> Filling:
        pieces = {place: values.chosen(choice) for place, choice in self._choices.items()}
        return Filling(self._board.marked(pieces).grid)

    def _new_choice(self, place: Place) -> dict[Piece, Literal]:
        board = self._board
        if place in board.settled:
            return self.model.new_choice([board.settled[place]])
        pieces = self._fitting[board.marks[place]] if place in board.marks else board.pieces
        return self.model.new_choice(each for each in pieces if board.to_place[each] or each in board.fillers)
