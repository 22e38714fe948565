"""Names for a model's constraints, so that a clue can be switched off and a deduction put into words."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from towerweave.geometry.places import Place
from towerweave.solver.model import FALSE, TRUE, Literal, Model


class Reason(NamedTuple):
    wording: str  # a clause, with {cell} and the names of `values`; "" if it goes without saying
    cells: tuple[Place, ...]  # that a person must look at; none if it only follows lines that are drawn
    clue: Hashable
    level: int  # the lowest at which a person would use it
    values: tuple[tuple[str, object], ...]
    reach: tuple[Place, ...]  # the places whose lines it speaks of; mostly its cells
    failure: str = ""  # a clause that says what goes wrong where it cannot be kept


class Note(NamedTuple):
    """A pencil mark: something that is no line, but that a person may find out on the way to one."""

    cells: tuple[Place, ...]
    mark: str


class Reasons:
    def __init__(self, model: Model, removable: Collection[Hashable] = (), are_named: bool = False) -> None:
        """Each `removable` clue gets a switch. If `are_named`, each reason gets one instead."""
        self.model, self._removable, self.are_named = model, frozenset(removable), are_named
        self.clues: dict[Hashable, Literal] = {}
        self.named: dict[Reason, Literal] = {}
        self.notes: dict[Literal, Note] = {}
        self._otherwise = TRUE

    def under(self, clue: Any) -> AbstractContextManager[None]:
        """As `because`, for a rule whose techniques do the talking."""
        return self.because("", *clue.cells, clue=clue)

    def because(
        self,
        wording: str,
        *cells: Place,
        clue: Hashable = None,
        level: int = 1,
        reach: Iterable[Place] = (),
        failure: str = "",
        **values: object,
    ) -> AbstractContextManager[None]:
        """Names the constraints that are stated inside. They must be all that holds the `clue` in place."""
        clue, switch = clue if clue in self._removable else None, TRUE
        if self.are_named:
            reason = Reason(
                wording, cells, clue, level, tuple(values.items()), tuple(reach) or cells, failure
            )
            switch = self.named.get(reason) or self.named.setdefault(reason, self.model.new_bool())
        elif clue is not None:
            switch = self.clues.get(clue) or self.clues.setdefault(clue, self.model.new_bool())
        return self.model.only_if(switch, instead_of=self._otherwise)

    def note(self, literal: Literal, wording: str, *cells: Place, **values: object) -> None:
        """Lets an explanation say that a helper literal is true. A `mark` is written in its cell."""
        if self.are_named and literal not in (TRUE, FALSE):
            self.notes[literal] = Note(cells, str(values.get("mark", "")))

    def otherwise(self, wording: str, *cells: Place) -> AbstractContextManager[None]:
        """Names all the constraints inside that have no name of their own."""
        if self.are_named:
            self._otherwise = self.named[Reason(wording, cells, None, 3, (), cells)] = self.model.new_bool()
        return self.model.only_if(self._otherwise)
