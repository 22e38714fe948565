"""The setter's report of `verify`. Its course is the same for every kind of puzzle, which adds its advice."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, Generic, TypeVar

from towerweave.core.kind import A, Kind, P
from towerweave.core.reports import Diagnosis, Remarks, Section
from towerweave.core.values import Fault, Status, vouch
from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour, Drawing
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import OutOfWorkError, Search, SearchStoppedError

C = TypeVar("C", bound=Hashable)  # a clue


class Findings(ABC, Generic[C]):
    """What has been found so far. Each finding is shown at once, and a search that is stopped loses none."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.status: Status = "unknown"
        self.details: dict[str, Any] = {}
        self.warnings: list[str] = []
        self._sections: list[Section] = []

    @abstractmethod
    def picture(self) -> Drawing: ...

    @abstractmethod
    def clue_json(self, clue: C) -> object: ...

    @abstractmethod
    def show_clues(self, title: str, clues: Collection[C], colour: Colour) -> None:
        """Lists the clues under the title, and points them out in the picture."""

    def add(self, title: str, lines: Iterable[str], is_diagram: bool = False) -> None:
        self._sections.append(Section(title, tuple(lines), is_diagram))
        self.search.publish(self._sections[-1])

    def add_clues(self, key: str, title: str, clues: Collection[C], colour: Colour) -> None:
        self.details.setdefault(key, []).extend(map(self.clue_json, clues))
        if clues:
            self.show_clues(title, clues, colour)

    def add_conflict(self, clues: Collection[C]) -> None:
        self.add_clues("conflict", "Clues that contradict one another", clues, palette.FAULT)

    def find_spare(
        self, reasoner: Reasoner[Any, Any], groups: Sequence[Sequence[C]], facts: Collection[Hashable]
    ) -> None:
        """Lists each clue without which the facts still follow. The clues are tried a group at a time."""
        needed: set[C] = set()
        spare: list[C] = []
        self.search.report("trying without each clue")
        try:
            for group in groups:
                with suppress(OutOfWorkError):
                    needed.update(clue for clue, _ in reasoner.needed(group, facts))
                    spare += (clue for clue in group if clue not in needed)
        finally:
            undecided = [clue for group in groups for clue in group if clue not in {*needed, *spare}]
            self.add_clues("spare", "Clues that could go, each on its own", spare, palette.BLUE)
            self.add_clues("undecided", "Clues that were not decided", undecided, palette.GRID)
            if needed and not (spare or undecided):
                self.add("Clues that could go", ["None: without any one of them there is a second solution."])

    def diagnosis(self) -> Diagnosis:
        remarks = Remarks(tuple(self._sections), self.details, tuple(self.warnings))
        return Diagnosis(self.status, remarks, self.picture())


class Report(Findings[C], Generic[P, A, C]):
    kind: Kind[P, A]
    puzzle: P
    wrong: A | None = None  # the setter's answer, if it breaks a rule
    faults: Sequence[Fault] = ()  # of that answer

    def write(self, kind: Kind[P, A], puzzle: P, intended: A | None) -> Diagnosis:
        self.kind, self.puzzle = kind, puzzle
        if intended and (faults := list(kind.faults(puzzle, intended))):
            self.add("The intended answer is wrong", map(str, faults))
            self.details["answer_faults"] = [fault.to_json() for fault in faults]
            self.wrong, self.faults, intended = intended, faults, None
        with suppress(SearchStoppedError):
            found = list(islice(kind.solutions(puzzle, self.search), 2))
            for answer in found:
                vouch(kind.faults(puzzle, answer))
            self.status = ("none", "unique", "multiple")[len(found)]
            meant = self.begin(found)
            if not found:
                self.explain_none()
            elif len(found) == 1:
                self.details["solution"] = found[0].to_json()
                self.explain_one(found[0])
            else:
                kept = intended or meant or found[0]
                self.details["solution"] = kept.to_json()
                self.explain_several(kept, [each for each in found if kind.differences(puzzle, kept, each)])
        return self.diagnosis()

    def add_rival(self, kept: A, rival: A) -> None:
        differences = self.kind.differences(self.puzzle, kept, rival)
        self.details |= {"rival": rival.to_json(), "differences": differences}
        self.add("Where a rival differs", differences)

    def begin(self, found: Sequence[A]) -> A | None:
        """Adds what is said whatever the verdict. Returns the solution that the file points to, if any."""
        return None

    @abstractmethod
    def explain_none(self) -> None: ...

    @abstractmethod
    def explain_one(self, answer: A) -> None: ...

    @abstractmethod
    def explain_several(self, kept: A, rivals: Sequence[A]) -> None: ...
