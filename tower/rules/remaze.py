"""Remaze: the path visits every o. From each o one branch runs through the garden, never forks, and ends
on an x; each x ends one. Every cell is used once, by the path or by a branch.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, permutations
from random import Random
from typing import NamedTuple

from towerweave.tower.model.facts import BRANCH, Fact
from towerweave.tower.rules.toolkit import (
    BROKEN,
    FALSE,
    GARDEN,
    TRUE,
    Board,
    Clue,
    Fault,
    Layer,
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
    Table,
    Trail,
    Visits,
    Ways,
    counted,
    glyphs,
    link,
    opposite,
    place_name,
)

CIRCLE, END = "o", "x"

CIRCLE_WAYS = PathTechnique(
    "remaze/circle",
    1,
    6,
    "Three ways from a circle",
    "A circle has just three lines: the path in, the path out, and its dead end, which cannot run to "
    "another circle or over the rim.",
    failure="The circle at {at} could not get its path and its dead end.",
)
CROSS_WAY = PathTechnique(
    "remaze/cross",
    1,
    5,
    "One way into a cross",
    "The path avoids a cross, and just one dead end comes in, never from another cross.",
    failure="The cross at {at} would not get just one dead end.",
)
EVERY_CELL = PathTechnique(
    "remaze/every-cell",
    1,
    5,
    "Every cell is used",
    "An unmarked cell has two lines, both of the path or both of one dead end, which runs from a circle to "
    "a cross.",
    failure="Neither the path nor a dead end could pass {at}.",
)
NO_RING = PathTechnique(
    "remaze/no-ring",
    2,
    12,
    "No ring in the maze",
    "Path and dead ends make a maze with no ring in it, so two cells that lines already join cannot be "
    "joined again.",
    failure="The lines through {at} would close a ring.",
)


class Remaze(Rule):
    name = "remaze"
    title = "Remaze"
    wording = (
        "The path visits every circle. From each circle one dead end branches off. It stays in the garden, "
        "never forks, and stops on a cross; each cross stops one. Every cell is used once, by the path or "
        "by a dead end."
    )
    sample = Sample(
        {"grid": "x . x\n. . o\no . ."}, (2, 0), ">>^<^^", (((2, 0), (1, 0), (0, 0)), ((1, 2), (0, 2)))
    )
    layers = (GARDEN,)
    marks = (CIRCLE, END)
    has_branches = True

    def review(self, layer: Layer, table: Table) -> None:
        circles, ends = len(layer.marked(CIRCLE)), len(layer.marked(END))
        if circles != ends:
            table.warn(f"it has {circles} o and {ends} x, so there can be no solution", "grid")

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        starts = Counter(branch[0] for branch in trail.branches)
        stops = {branch[-1] for branch in trail.branches}
        for cell in layer.marked(CIRCLE):
            if cell not in trail.at:
                yield layer.fault("circle-missed", cell, "the path misses this circle")
            if starts[cell] != 1:
                message = f"this circle has {counted(starts[cell], 'branch', 'branches')}, not 1"
                yield layer.fault("branch-count", cell, message)
        for cell in layer.marked(END):
            if cell not in stops:
                yield layer.fault("end-unused", cell, "no branch ends on this x")
        for branch in trail.branches:
            yield from _branch_faults(layer, branch)
        uses = Counter([*trail.at, *(cell for branch in trail.branches for cell in branch[1:])])
        for cell in layer.open_places:
            if not uses[cell]:
                yield layer.fault("cell-unused", cell, "neither the path nor a branch uses this cell")
            elif uses[cell] > 1:
                yield layer.fault("cell-shared", cell, "a branch runs into the path or into a branch here")

    def constrain(self, layer: Layer, net: Net) -> None:
        model, circles, ends = net.model, set(layer.marked(CIRCLE)), set(layer.marked(END))
        net.branches.update(
            model.new_bools((a, b) for a, b in net.arcs if b not in circles and a not in ends)
        )
        # Each branch is a round trip from a depot, over the cells that the path leaves free.
        arcs: list[tuple[Place | None, Place | None, Literal]] = [
            (a, b, on) for (a, b), on in net.branches.items()
        ]
        for cell, used in net.used.items():
            beside = [move.other for move in net.arrivals[cell] if move.other]
            comes = [net.branches.get((other, cell), FALSE) for other in beside]
            goes = [net.branches.get((cell, other), FALSE) for other in beside]
            for one, other in zip(comes, goes, strict=True):
                model.clause(~one, ~other)
            if cell in circles:
                model.clause(used)
                model.exactly_one(goes)
                arcs.append((None, cell, TRUE))
            elif cell in ends:
                model.clause(~used)
                model.exactly_one(comes)
                arcs.append((cell, None, TRUE))
            else:
                model.exactly_one([used, *comes])
                model.exactly_one([used, *goes])
                arcs.append((cell, cell, used))
        model.routes(None, arcs, has_degrees=True)

    def spots(self, board: Board) -> Iterator[Spot]:
        """A step may be known to have a line before it is known of which kind."""
        name, marks, kinds = board.layer.name, board.layer.clued, dict[Side, _Kinds]()
        for side in board.steps:
            if side.back is None:
                kinds[side] = _Kinds(
                    side.line | side.into, side.line | side.out, None, None, side.cross, side.line
                )
                continue
            ends = link(side.place, side.back.place)
            branch = board.bit(Fact(name, BRANCH, True, ends), Fact(name, BRANCH, False, ends))
            some, onward = (
                board.note(("line", ends), Pencil(ends, until=side.line | branch)),
                board.note(("away", ends)),
            )
            board.kept |= onward | opposite(onward) | opposite(some)
            path, twig = side.line | opposite(branch) | some, side.cross | branch | some
            for each, away in (side, onward), (side.back, opposite(onward)):
                none = side.cross | opposite(branch | some)
                kinds[each] = _Kinds(
                    path | each.into, path | each.out, twig | opposite(away), twig | away, none, some
                )
        for cell, sides in board.sides.items():
            ways = []
            for roles in _ROLES[marks.get(cell, "")]:
                for chosen in permutations(sides, len(roles)):
                    said = [
                        kinds[side][dict(zip(chosen, roles, strict=True)).get(side, _NONE)] for side in sides
                    ]
                    ways += [] if None in said else [sum(filter(None, said))]
            yield Ways(
                {CIRCLE: CIRCLE_WAYS, END: CROSS_WAY}.get(marks.get(cell, ""), EVERY_CELL), [cell], ways=ways
            )
        yield Scan(NO_RING, look=partial(_ring, [(side, kinds[side]) for side in board.steps if side.back]))

    def removable(self, layer: Layer) -> list[Clue]:
        return []  # without one mark, the branches of the same path no longer fit

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring() if clue == CIRCLE else glyphs.cross(0.3, 45)


def _branch_faults(layer: Layer, branch: tuple[Place, ...]) -> Iterator[Fault]:
    if layer.clued.get(branch[0]) != CIRCLE:
        yield layer.fault("branch-start", branch[0], "a branch starts here, and not on a circle")
    if layer.clued.get(branch[-1]) != END:
        yield layer.fault("branch-end", branch[-1], "a branch ends here, and not on an x")
    for here, there in pairwise(branch):
        if there not in layer.surface.neighbours.get(here, ()):
            yield layer.fault(
                "branch-jump", here, f"a branch jumps to {place_name(there)}, which is no neighbour"
            )


class _Kinds(NamedTuple):
    """The bits for each thing that can run by one side of a cell."""

    path_in: int
    path_out: int
    branch_in: int | None
    branch_out: int | None
    none: int
    any_line: int


_DEAD_END = 2.5  # steps, the least mean length of a generated one
_NONE = 4
_ROLES: dict[str, list[tuple[int, ...]]] = {
    CIRCLE: [(0, 1, 3)],
    END: [(2,)],
    "": [(0, 1), (2, 3)],
}  # the lines of a cell, as places in `_Kinds`


def _ring(steps: Sequence[tuple[Side, _Kinds]], known: int) -> Sight | None:
    joined: dict[Place, list[Place]] = {}
    for side, kinds in sorted(steps, key=lambda step: not known & step[1].any_line):
        assert side.back
        one, other = (joined.setdefault(cell, [cell]) for cell in (side.place, side.back.place))
        if one is other and kinds.none & ~known:
            return Sight(BROKEN if known & kinds.any_line else kinds.none, [side.place, side.back.place], one)
        if known & kinds.any_line:
            one += other
            joined |= dict.fromkeys(other, one)
    return None


class RemazeRecipe(Recipe[Remaze]):
    name = Remaze.name
    telling = 1
    blocking = 0.02
    cover = (0.44, 0.52)

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """As `constrain`, but branches need no marks yet, and cells may stay free."""
        model = net.model
        net.branches.update(model.new_bools(net.arcs))
        arcs: list[tuple[Place | None, Place | None, Literal]] = [
            (a, b, on) for (a, b), on in net.branches.items()
        ]
        for cell, used in net.used.items():
            starts, ends, passes = (model.new_bool() for _ in range(3))
            model.equal(starts, ~passes, used)
            model.clause(~starts, used)
            model.clause(~ends, ~used)
            arcs += (None, cell, starts), (cell, None, ends), (cell, cell, passes)
            if cell in draft.clued:
                model.clause(starts if draft.clue(cell) == CIRCLE else ends)
        model.routes(None, arcs)

    def can_hold_clue(self, net: Net, cell: Place) -> Literal:
        """A dead end leaves the path here, or stops here."""
        leaves = net.model.any_of(on for (a, _), on in net.branches.items() if a == cell)
        return net.model.any_of(
            [net.model.all_of([leaves, net.used[cell]]), net.model.all_of([~leaves, ~net.used[cell]])]
        )

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """Dead ends that are long enough to lead astray; or as many as the setter has marked."""
        starts = [net.model.all_of([on, net.used[a]]) for (a, _), on in net.branches.items()]
        if given := max(len(draft.marked(CIRCLE)), len(draft.marked(END)), len(draft.wanted) // 2):
            net.model.count(starts, given, max(given, len(net.used) // 4))
        else:
            most = max(1, round(len(net.used) * (1 - self.cover[1]) / _DEAD_END))
            net.model.count(starts, most - 1, most)

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        marks = {cell: mark for each in trail.branches for cell, mark in ((each[0], CIRCLE), (each[-1], END))}
        return draft.with_clues(marks), trail
