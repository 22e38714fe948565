"""What is known of one layer so far, the reasons that may be used on it, and the level of a step."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from towerweave.geometry.places import Place
from towerweave.reasoning.space import K, ModelSpace
from towerweave.solver.lines import Lines
from towerweave.solver.model import Literal
from towerweave.solver.reasons import Reason, Reasons
from towerweave.solver.sat import SatSolver
from towerweave.solver.search import Search

TRIAL = 4
MOST_CELLS, MOST_CLUES = {1: 1, 2: 9, 3: 20}, {1: 1, 2: 3, 3: 20}


class Goal(NamedTuple):
    """A fact that can be asked about."""

    literal: Literal
    places: tuple[Place, ...]
    is_line: bool  # a place is settled once its lines are known, whichever way they run
    is_cross: bool  # whether it says that there is no line


@dataclass(frozen=True)
class Deduction(Generic[K]):
    level: int
    facts: Sequence[K]  # the first is the one that it was found for
    reasons: Sequence[Reason]
    cells: Sequence[Place]  # that one must look at

    @property
    def clues(self) -> list[Hashable]:
        return list(dict.fromkeys(reason.clue for reason in self.reasons if reason.clue is not None))


class Known(Generic[K]):
    def __init__(
        self, reasons: Reasons, lines: Lines, goals: Mapping[K, Goal], truth: Iterable[K], search: Search
    ) -> None:
        """`truth` are the goals that hold in the solution. No reason with a clue is in use yet."""
        self.goals, self.lines, self.search = goals, lines, search
        self.space: ModelSpace[K | Reason] = ModelSpace(reasons.model, self._literal, Search())
        assert isinstance(self.space.solver, SatSolver)
        self.solver, self.model = self.space.solver, self.space.solver.model
        self.switches = {reason: on for reason, on in reasons.named.items() if reason.clue is None}
        self.open = dict.fromkeys(truth)
        self.fact_of = {goals[fact].literal: fact for fact in self.open}
        self.at: dict[Place, list[K]] = defaultdict(list)
        for fact in self.open:
            for place in goals[fact].places:
                self.at[place].append(fact)
        self.unsettled = {place for fact in self.open if goals[fact].is_line for place in goals[fact].places}
        self.drawn: list[Literal] = []  # those of `lines`
        self.changes: list[Collection[Place]] = []  # where something new was learned, each time
        self.followed: set[Reason] = set()  # those that only follow drawn lines by now
        # These stand for the followed ones.
        self.drawn_reasons = {each for each in self.switches if not each.wording and not each.cells}

    def use(self, switches: Mapping[Reason, Literal]) -> None:
        self.switches |= switches
        self.drawn = [
            line for line in self.lines.ends if line in self.fact_of and self.fact_of[line] not in self.open
        ]
        self.changes.append({place for reason in switches for place in reason.reach or self.unsettled})

    def learn(self, facts: Iterable[K]) -> None:
        new = [fact for fact in dict.fromkeys(facts) if fact in self.open]
        if not new:
            return
        for fact in new:
            del self.open[fact]
            self.model.clause(literal := self.goals[fact].literal)
            self.drawn += [literal] * (literal in self.lines.ends)
        self.changes.append(touched := {place for fact in new for place in self.goals[fact].places})
        settled = {
            place
            for place in touched & self.unsettled
            if not any(fact in self.open and self.goals[fact].is_line for fact in self.at[place])
        }
        self.unsettled -= settled
        if settled:
            self._follow_drawn_lines(settled)

    def open_at(self, places: Iterable[Place]) -> list[K]:
        return [fact for fact in dict.fromkeys(f for at in places for f in self.at[at]) if fact in self.open]

    def graded(self, facts: Sequence[K], reasons: Sequence[Reason], has_cases: bool = False) -> Deduction[K]:
        """For cases at a cell, or a rule that runs on from it, one must look at the cells beside it too."""
        cells = {
            cell: None
            for reason in reasons
            for cell in reason.cells
            if len(reason.cells) == 1 or cell in self.unsettled
        } or dict.fromkeys(self.goals[facts[0]].places[:1])
        running_on = [each.cells[0] for each in reasons if each.level > 1 and len(each.cells) == 1]
        # A rule of the whole layer has cases of its own, but for that against loops, which are plain to see.
        far = (each for each in reasons if not each.cells and each not in self.drawn_reasons)
        has_cases |= any(self.switches[each] not in self.lines.switches.values() for each in far)
        if has_cases or running_on:
            beside = (
                place
                for fact in self.open_at(cells if has_cases else running_on)
                if self.goals[fact].is_line
                for place in self.goals[fact].places
            )
            cells |= dict.fromkeys([*(cells | dict.fromkeys(beside))][: MOST_CELLS[3]])
        clues = {reason.clue for reason in reasons} - {None}
        level = max((reason.level for reason in reasons), default=1)
        while level < TRIAL and (len(cells) > MOST_CELLS[level] or len(clues) > MOST_CLUES[level]):
            if level == 3 and any(
                each.clue is not None and cells.keys() <= set(each.cells) for each in reasons
            ):
                break  # one region, however large
            level += 1
        return Deduction(level, facts, reasons, list(cells))

    def _follow_drawn_lines(self, settled: set[Place]) -> None:
        """A reason whose cells are settled joins one for all such cells: following a line is no work."""
        for reason, switch in list(self.switches.items()):
            if (
                reason.clue is None
                and not settled.isdisjoint(reason.reach)
                and self.unsettled.isdisjoint(reason.reach)
            ):
                self.followed.add(reason)
                is_obvious = reason.level == 1 or "{" in reason.wording
                drawn = Reason("" if is_obvious else reason.wording, (), None, max(2, reason.level), (), ())
                if drawn not in self.switches:
                    self.switches[drawn] = self.model.new_bool()
                    self.drawn_reasons.add(drawn)
                self.model.clause(~self.switches[drawn], switch)

    def _literal(self, statement: K | Reason) -> Literal:
        return self.switches[statement] if isinstance(statement, Reason) else self.goals[statement].literal


def dearest_first(reasons: Iterable[Reason]) -> list[Reason]:
    """The order in which to try doing without them: far-reaching arguments, and then clues."""
    return sorted(reasons, key=lambda reason: (-reason.level, reason.clue is None))
