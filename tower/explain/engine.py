"""The solver's part in an explanation: it stands in for a rule that has no techniques, and for trial."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.model import Literal, Model, Values
from towerweave.solver.reasons import Reason, Reasons
from towerweave.solver.search import OutOfWorkError, Search, Solver
from towerweave.tower.model.board import Board, Pencil, each_bit, opposite
from towerweave.tower.model.facts import FLIPPED, GOES, ON, PATH, Fact, Statement, clues_in
from towerweave.tower.model.layer import Clue, Pin
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.spots import SOME, PathTechnique, Sight, Spot, Ways
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.layer_space import LayerSpace

TRIAL = PathTechnique("", 4, 600, "", "")

_TRIAL_WORK = 1.0  # for one question; what takes more, a person would not see
_LEVELS = ((1, 1), (9, 2), (20, 3))  # the most cells that a rule's reason may reach at each level
_COSTS = {1: 6, 2: 25, 3: 60}


@dataclass(frozen=True)
class Quoted(PathTechnique):
    """A plug-in's reason. It has no name, and its sentence is the plug-in's wording."""

    values: tuple[tuple[str, object], ...] = ()


@dataclass(eq=False, kw_only=True)
class Trial(Spot):
    """What the solver has proven from these bits."""

    given: int
    proven: int

    def sight(self, known: int) -> Sight:
        return Sight(0 if self.given & ~known else self.proven)


def has_own_techniques(rule: Rule) -> bool:
    """A rule that changes what it inherits must not inherit the techniques."""
    return "spots" in vars(
        next(
            each
            for each in type(rule).__mro__
            if {"spots", "constrain", "faults", "crossings"} & vars(each).keys()
        )
    )


def engine_spots(board: Board, search: Search) -> Iterator[Spot]:
    """A spot for each reason that the rule gives. The solver lists its ways, under that reason alone."""
    layer, model = board.layer, Model(search.checkpoint)
    if board.is_flat or not layer.is_floor:
        return
    reasons = Reasons(model, layer.rule.removable(layer), are_named=True)
    net = LayerNet(model, replace(layer, pin=Pin()), True, reasons)
    literals = {bit: net.literal(fact) for bit, fact in board.facts.items()}
    notes = {board.note(on, Pencil(note.cells, note.mark)): on for on, note in reasons.notes.items()}
    solver = search.solver(model)
    for reason in (each for each in reasons.named if (each.wording or each.clue) and each.reach):
        reach = [cell for cell in reason.reach if cell in board.sides]
        level = max(reason.level, next((level for most, level in _LEVELS if len(reach) <= most), TRIAL.level))
        if level >= TRIAL.level:
            continue
        helpers = (each for each in reasons.named if each.clue in (None, reason.clue) and each.reach)
        switches = [reasons.named[each] for each in helpers if set(each.reach) <= set(reason.reach)]
        lines = board.scope(*reach) | sum(board.used[cell] for cell in reach) | board.flipped
        own = {bit: on for bit, on in notes.items() if set(board.pencils[bit].places) <= set(reach)}
        asked = {bit: literals[bit] for bit in each_bit(lines | opposite(lines)) if bit in literals} | own
        lister = partial(_listed, solver, search, switches, asked)
        scope = sum(asked) | opposite(sum(own))
        shown = board.lines if level > 1 else 0
        yield Ways(
            _quoted(reason, level, layer.rule),
            reason.cells[:1],
            clues_in([reason.clue]),
            scope,
            lister=lister,
            area=reach,
            shown=shown,
            most=SOME if level < 3 else 1000,
        )


def _quoted(reason: Reason, level: int, rule: Rule) -> Quoted:
    wording, failure = reason.wording or rule.wording, reason.failure or PathTechnique.failure
    return Quoted("", level, _COSTS[level], "", wording, failure=failure, values=reason.values)


def _listed(
    solver: Solver, search: Search, switches: Sequence[Literal], asked: Mapping[int, Literal], known: int
) -> Iterator[int]:
    this_time = solver.model.new_bool()
    assumed = [this_time, *switches, *(on for bit, on in asked.items() if known & bit)]
    while values := solver.solve(search, assumed):
        true = values.true(asked)
        yield sum(true)
        solver.model.clause(~this_time, *values.denial(asked.values()))


def forced_alone(board: Board, clues: Sequence[Clue], known: int, wanted: int, search: Search) -> int:
    """Those of the wanted bits that hold in every way through the layer. It may miss some."""
    facts = {fact: bit for bit, fact in board.facts.items() if fact.says in (PATH, GOES, ON, FLIPPED)}
    key = LayerSpace, board.layer
    space = search.memory.get(key) or search.memory.setdefault(key, LayerSpace(board.layer, True, search))
    given: list[Statement] = [*clues, *(fact for fact, bit in facts.items() if known & bit)]
    with suppress(OutOfWorkError):
        candidates: list[Statement] = [fact for fact, bit in facts.items() if wanted & bit]
        forced = Reasoner[Statement, Values](space, given, search, _TRIAL_WORK).forced(candidates)
        return sum(facts[fact] for fact in forced if isinstance(fact, Fact))
    return 0
