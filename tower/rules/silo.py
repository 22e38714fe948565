"""Silo: from its first cell, each visit splits into runs of four, with no shape twice in one visit.
Turned and mirrored shapes are the same. Each letter is visited, and names the shape of its run.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import combinations, pairwise, product
from operator import and_
from typing import Any, Self

from towerweave.tower.rules.toolkit import (
    BACK,
    BROKEN,
    FALSE,
    SOME,
    Board,
    Clue,
    Fault,
    Layer,
    Link,
    Literal,
    Net,
    PathTechnique,
    Pencil,
    Place,
    Recipe,
    Rule,
    Sample,
    Scan,
    Shape,
    Side,
    Sight,
    Spot,
    Surface,
    Table,
    Trail,
    Visit,
    Visits,
    Ways,
    counted,
    glyphs,
    link,
    open_sides,
    opposite,
    ordinal,
    places_of,
    tr,
)

RUN = 4
SHAPES = ("S", "I", "L", "O")

ONLY_FIT = PathTechnique(
    "silo/only-fit",
    2,
    15,
    "A shape that barely fits",
    "A letter's run must make its shape, clear of other runs and of other letters. It fits in one or two "
    "ways only: draw what they share.",
    failure="No run of the right shape would fit through {at}.",
)
OVERLAP = PathTechnique(
    "silo/overlap",
    3,
    40,
    "Overlapping shapes",
    "A letter's run must make its shape, clear of other runs and of other letters. Keep what its few fits "
    "share.",
    failure=ONLY_FIT.failure,
)
WHOLE_RUNS = PathTechnique(
    "silo/runs-of-four",
    2,
    15,
    "Runs of four",
    "Each cell of the path lies in a run of four, counted from the rim or from a known run. A cell where "
    "none fits stays empty.",
    failure="No run of four would fit through {at}.",
)
NO_REPEAT = PathTechnique(
    "silo/no-repeat",
    2,
    20,
    "No shape twice",
    "A visit makes no shape twice, so the next run along a line must have a new one.",
    failure="The visit through {at} would make one shape twice.",
)


class Silo(Rule):
    name = "silo"
    title = "Silo"
    options = (("all_clued", "Every run passes a letter"),)
    wording = (
        "Each visit to this floor splits, from its first cell, into runs of four cells, shaped like S, I, L "
        "or O. No shape comes twice in one visit; turned and mirrored shapes count as the same. The path "
        "visits every letter, and the letter names the shape of its run."
    )
    sample = Sample({"grid": ". . L .\nO . . .\n. . . ."}, (2, 0), "^>v>^^>^")
    marks = SHAPES

    all_clued: bool = False

    @classmethod
    def read(cls, table: Table, surface: Surface | None) -> Self:
        return cls(table.flag("all_clued", False))

    def keys(self) -> dict[str, Any]:
        return {"all_clued": self.all_clued or None}

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        for cell, letter in layer.clued.items():
            if cell not in trail.at:
                yield layer.fault("letter-missed", cell, f"the path misses this {letter}")
        for number, visit in enumerate(trail.visits, 1):
            if len(visit) % RUN:
                cells = counted(len(visit), "cell")
                message = f"the {ordinal(number)} visit has {cells}, which is no multiple of four"
                yield layer.fault("visit-length", visit[0].place, message)
            else:
                yield from self._run_faults(layer, visit, number)

    def _run_faults(self, layer: Layer, visit: Visit, number: int) -> Iterator[Fault]:
        seen = set()
        for start in range(0, len(visit), RUN):
            run = visit[start : start + RUN]
            shape, letters = shape_of(run), [step.place for step in run if step.place in layer.clued]
            if shape in seen:
                yield layer.fault(
                    "shape-repeats", run[0].place, f"the {ordinal(number)} visit makes a second {shape}"
                )
            seen.add(shape)
            if self.all_clued and not letters:
                yield layer.fault("run-unclued", run[0].place, "the run of four from here passes no letter")
            for cell in letters:
                if layer.clue(cell) != shape:
                    yield layer.fault(
                        "wrong-shape", cell, f"the run through this {layer.clue(cell)} is an {shape}"
                    )

    def constrain(self, layer: Layer, net: Net) -> None:
        """Each run has a middle step, and three inner ones. No direction is read, which saves most work."""
        model = net.model
        shapes = {cell: model.new_choice(SHAPES, used) for cell, used in net.used.items()}
        inner, middle = model.new_bools(net.edges), model.new_bools(net.edges)
        steps = {
            cell: [link(cell, move.other) for move in moves if move.other]
            for cell, moves in net.departures.items()
        }
        is_middle = {cell: model.one_of(map(middle.__getitem__, own)) for cell, own in steps.items()}
        for (a, b), on in inner.items():
            model.clause(~on, net.edges[a, b])
            model.clause(~on, is_middle[a], is_middle[b])
            model.clause(~on, ~is_middle[a], ~is_middle[b], middle[a, b])
            model.clause(~middle[a, b], on)
            for cell in a, b:
                model.clause(~net.edges[a, b], ~is_middle[cell], on)
            for shape in SHAPES:
                model.equal(shapes[a][shape], shapes[b][shape], on)
        for cell, own in steps.items():  # a middle cell has two inner steps, and an end has one
            model.clause(~net.used[cell], *map(inner.__getitem__, own))
            for step in own:
                model.clause(~is_middle[cell], *(inner[other] for other in own if other != step))
            for one, other in combinations(own, 2):
                model.clause(is_middle[cell], ~inner[one], ~inner[other])
        for cells, shape in _possible_runs(net):
            first, second, third = (link(*step) for step in pairwise(cells))
            is_allowed = not (self.all_clued and layer.clued.keys().isdisjoint(cells))
            made = shapes[cells[1]][shape] if is_allowed else FALSE
            model.clause(~inner[first], ~middle[second], ~inner[third], made)
        for cell, letter in layer.clued.items():
            with net.under(layer.cell_clues[cell]):
                model.clause(shapes[cell][letter])
        _forbid_repeats(net, shapes, inner)
        net.balance_colours(0)

    def spots(self, board: Board) -> Iterator[Spot]:
        runs = _Runs(board, self.all_clued)
        for cell, ways in runs.through.items():
            if clue := board.layer.cell_clues.get(cell):
                shape = runs.shapes[cell][clue.mark]
                board.give(clue, board.used[cell] | shape)
                fits = [way for way in ways if way & shape]
                spot = Ways(ONLY_FIT, [cell], [clue], ways=fits, shown=runs.bands)
                yield from (spot, spot.with_more_cases(OVERLAP))
            yield Ways(WHOLE_RUNS, [cell], ways=[board.unused(cell), *ways], shown=runs.bands, most=SOME)
        yield Scan(NO_REPEAT, look=runs.repeat)

    def removable(self, layer: Layer) -> list[Clue]:
        return [] if self.all_clued else super().removable(layer)

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.letter(clue)

    def wording_for(self, layer: Layer) -> str:
        return super().wording_for(layer) + tr(" Every run passes a letter.") * self.all_clued


def shape_of(run: Visit) -> str:
    """Its two middle cells decide a run's shape."""
    turns = {run[1].turn, run[2].turn}
    if "straight" in turns:
        return "I" if len(turns) == 1 else "L"
    return "O" if len(turns) == 1 else "S"


def _forbid_repeats(
    net: Net, shapes: Mapping[Place, Mapping[str, Literal]], inner: Mapping[Link, Literal]
) -> None:
    """Each shape spreads along the line, away from its run, and may not meet its like."""
    model = net.model
    for shape in SHAPES:
        behind = model.new_bools(net.arcs)  # seen from the second cell, if there is a line to the first
        for (a, b), on in behind.items():
            edge = net.edges[link(a, b)]
            model.clause(~shapes[a][shape], ~edge, inner[link(a, b)], on)
            model.clause(~on, ~shapes[b][shape])
            model.clause(~on, edge)
            for c in (move.other for move in net.departures[b] if move.other not in (None, a)):
                model.clause(~on, ~net.edges[link(b, c)], behind[b, c])


def _possible_runs(net: Net) -> Iterator[tuple[tuple[Place, ...], str]]:
    """For the solver: every walk over four cells, in one direction, with the shape that its headings make."""
    walks: list[tuple[tuple[Place, ...], str]] = [((cell,), "") for cell in net.used]
    for _ in range(RUN - 1):
        walks = [
            ((*cells, move.other), headings + move.heading)
            for cells, headings in walks
            for move in net.departures[cells[-1]]
            if move.other is not None and move.other not in cells
        ]
    for cells, headings in walks:
        if cells[0] < cells[-1]:
            yield cells, _shape_by(*headings)


class _Runs:
    """For the techniques: every run of four that a floor has room for. A known run is shown as a band."""

    def __init__(self, board: Board, is_all_clued: bool) -> None:
        self._board = board
        self.shapes = {cell: {shape: board.note((cell, shape)) for shape in SHAPES} for cell in board.sides}
        self._band: dict[Side, int] = {}
        for side in (side for side in board.steps if side.back):
            assert side.back
            self._band[side] = self._band[side.back] = board.note(side, Pencil((side.place, side.back.place)))
        self.bands = sum(set(self._band.values()))
        self._runs: dict[int, tuple[frozenset[Place], str]] = {}  # with its shape, by its three bands
        self._known_runs = lru_cache(100)(
            lambda known: [run for bands, run in self._runs.items() if not bands & ~known]
        )
        self.through: dict[Place, list[int]] = {cell: [] for cell in board.sides}
        for middle in (side for side in board.steps if side.back):
            assert middle.back
            for (first, a), (last, b) in product(
                board.passes[middle].items(), board.passes[middle.back].items()
            ):
                if not (first.back and last.back):
                    continue
                cells = first.back.place, middle.place, middle.back.place, last.back.place
                if len(set(cells)) == RUN and not (
                    is_all_clued and board.layer.clued.keys().isdisjoint(cells)
                ):
                    shape = _shape_by(BACK[first.heading], middle.heading, last.heading)
                    bands = sum(self._band[side] for side in (first, middle, last))
                    self._runs[bands] = frozenset(cells), shape
                    way = a | b | self._run(cells, shape, bands)
                    for cell in cells:
                        self.through[cell].append(way)

    def repeat(self, known: int) -> Sight | None:
        board, ends = self._board, dict[Place, set[str]]()
        for stretch in board.stretches(known) if (runs := self._known_runs(known & self.bands)) else ():
            cells = places_of(stretch)
            own = [run for run in runs if run[0].issubset(cells)]
            made, done = [shape for _, shape in own], {cell for run, _ in own for cell in run}
            if len(set(made)) < len(made):
                return Sight(BROKEN, cells[:1], cells)
            for cell in (cell for cell in cells if made and cell not in done):
                banned = opposite(known) | sum(self.shapes[cell][shape] for shape in made)
                left = [way for way in self.through[cell] if not way & banned]
                follows = reduce(and_, left, BROKEN)
                if len(left) <= SOME and (not left or follows & board.kept & ~known):
                    return Sight(follows, [cell], cells, [way & self.bands for way in left if left[1:]])
            for cell in (cells[0], cells[-1]) if made else ():
                for side in open_sides(board, (cell, False), known):
                    if side.back and (other := side.back.place) not in cells:
                        given = {
                            shape for shape in SHAPES if cell in done and known & self.shapes[other][shape]
                        }
                        if given.union(ends.get(other, ())).intersection(made):
                            return Sight(side.cross, [cell, other], cells)
            ends |= {cell: set(made) for cell in (cells[0], cells[-1])}
        return None

    def _run(self, cells: Sequence[Place], shape: str, bands: int) -> int:
        bits = bands
        for cell in cells:
            others = sum(self.shapes[cell].values()) - self.shapes[cell][shape]
            beside = sum(self._band.get(side, 0) for side in self._board.sides[cell]) & ~bands
            bits |= self._board.used[cell] | self.shapes[cell][shape] | opposite(others | beside)
        return bits


def _shape_by(first: str, middle: str, last: str) -> str:
    """From the headings of a run's three steps."""
    if first == last:
        return "I" if middle == first else "S"
    return "L" if middle in (first, last) else "O"


class SiloRecipe(Recipe[Silo]):
    name = Silo.name
    telling = 0.6
    is_better_filled = False
    cover = (0.75, 1)
    longest_visit = RUN * len(SHAPES)

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        replace(self.rule, all_clued=False).constrain(draft, net)

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """On a chequered floor a visit ends on the other colour. This is implied, but slow to find out."""
        for visit in visits if len(draft.clues[0]) % 2 == 0 else ():
            ends = ((gate.place, net.model.all_of([on, visit[gate.place]])) for gate, on in net.doors.items())
            net.model.linear(((1 if sum(cell) % 2 else -1, on) for cell, on in ends), 0, 0)
