"""The techniques that every path has, whatever the rule of its layer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import cast

from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import Place
from towerweave.tower.model.board import Board, Lane, Side, opposite
from towerweave.tower.model.facts import BOTTOM, TOP
from towerweave.tower.model.spots import BROKEN, Count, PathTechnique, Scan, Sight, Spot, Ways

ONWARD = PathTechnique(
    "two-ways-left",
    1,
    3,
    "Two ways left",
    "Wherever the path must pass and only two ways are open, it takes both.",
    failure="The path would get stuck, fork or meet itself head to head at {at}.",
)
EARLY_LOOP = PathTechnique(
    "early-loop",
    2,
    8,
    "No early loop",
    "The two ends of one line may not join, as that would close a loop too soon.",
    failure="The line through {at} would close a loop.",
)
LOOP_NEXT_DOOR = PathTechnique(
    "loop-next-door",
    2,
    20,
    "A loop over the joint",
    "A line that goes on in the next layer and comes back is still one line, and its two ends may not join.",
    failure="The line through {at} would close a loop, by way of the next layer.",
)
HEAD_ON = PathTechnique(
    "head-on",
    2,
    10,
    "Head to head",
    "Two ends that both lead on cannot join, and nor can two that both lead back.",
    failure="Two lines would meet head to head at {at}.",
)
ONE_CLIMB = PathTechnique(
    "one-climb",
    2,
    15,
    "Only one climb",
    "The path never drops two layers, so only one line joins a floor's two rims. No second one may form.",
    failure="The line through {at} would be a second one from rim to rim.",
)
CLIMB = PathTechnique(
    "climb",
    2,
    15,
    "The climb shows the way up",
    "The line that joins a floor's two rims climbs. So its direction tells which way up the floor stands, "
    "and the other way round.",
    failure="The line through {at} would drop right through the floor.",
)
ODD_CROSSINGS = PathTechnique(
    "odd-crossings",
    3,
    15,
    "An odd number of crossings",
    "The path starts below each rim and ends above it, so it crosses each an odd number of times. That "
    "settles a rim's last open place.",
    failure="The path would cross the rim at {at} an even number of times.",
)
LAST_DOOR = PathTechnique(
    "last-door",
    3,
    40,
    "Ends pair up",
    "Count the loose ends in the yellow area, and one more for a rim in it with an even number of crossings. "
    "If that is odd, a line takes the only way out; if even, none does.",
    failure="An odd number of loose ends would be shut in at {at}.",
)
CHESSBOARD = PathTechnique(
    "chessboard",
    3,
    60,
    "Chessboard colours",
    "Colour the floor like a chessboard. Each step changes colour, so the colour with more cells has two "
    "more rim crossings for each extra cell.",
    failure="The rim crossings would not match the colours of a chessboard.",
)


def path_spots(board: Board) -> Iterator[Spot]:
    for (place, _), sides in board.lanes.items():
        ways = [bits | one.into | other.out for one in sides for other, bits in board.passes[one].items()]
        idle = sum(side.cross for side in sides) if place in board.crossings else board.unused(place)
        yield Ways(ONWARD, [place], ways=[*ways, idle])
    for place in (place for place, sides in board.sides.items() if not sides):
        yield Ways(ONWARD, [place], ways=[board.unused(place)])
    # They read no pencil note, and so rest on no clue.
    scan = partial(Scan, scope=~(sum(board.used.values()) * 3 | board.notes))
    yield scan(EARLY_LOOP, look=partial(_early_loop, board, board.is_flat))
    yield scan(
        HEAD_ON, look=partial(head_on, [(side, side.back) for side in board.steps if side.back], board)
    )
    if not board.is_flat:
        yield scan(LOOP_NEXT_DOOR, look=partial(_early_loop, board, True))
    if len(board.gates) == 2:
        yield scan(ONE_CLIMB, look=partial(_one_climb, board))
        yield scan(CLIMB, look=partial(_climb, board))
    for gates in board.gates.values():
        yield scan(ODD_CROSSINGS, look=partial(_odd_crossings, list(gates.values())))
    yield scan(LAST_DOOR, is_slow=True, look=partial(_last_door, board))
    layer = board.layer
    if (
        isinstance(layer.surface, Cylinder)
        and layer.is_filled
        and not board.crossings
        and layer.around % 2 == 0
    ):
        both = [side for rim in board.gates.values() for side in rim.values()]
        surplus = sum(1 if sum(cell) % 2 else -1 for cell in board.sides)
        notes = [side.line if sum(side.place) % 2 else side.cross for side in both]
        number = 2 * surplus + sum(1 for side in both if not sum(side.place) % 2)
        yield Count(
            CHESSBOARD, notes=notes, number=number, area=[cell for cell in board.sides if sum(cell) % 2]
        )


def places_of(stretch: Sequence[Side]) -> list[Place]:
    return list(dict.fromkeys(side.place for side in stretch))


def open_sides(board: Board, lane: Lane, known: int) -> list[Side]:
    return [side for side in board.lanes[lane] if not known & (side.line | side.cross)]


def _early_loop(board: Board, returns: bool, known: int) -> Sight | None:
    if returns and not any(known & bit for bit in board.returns) and not board.is_flat:
        return None
    stretches = board.stretches(known, returns)
    may_close = board.is_flat and len(stretches) == 1
    for stretch in stretches:
        first, last = stretch[0], stretch[-1]
        if first is last and stretch[1:]:
            rest = opposite(board.lines & ~known) & ~known
            if may_close and not rest:
                continue
            return Sight(rest if may_close else BROKEN, [first.place], places_of(stretch))
        for side in () if may_close else open_sides(board, first.lane, known):
            if side.back and side.back.lane == last.lane:
                return Sight(side.cross, [first.place, last.place], places_of(stretch))
    return None


def head_on(joins: Sequence[tuple[Side, Side]], board: Board, known: int) -> Sight | None:
    """Each join is the two sides by which a line could run between two places."""
    ends = {
        end.lane: bool(known & end.into)
        for stretch in board.stretches(known)
        for end in (stretch[0], stretch[-1])
        if known & (end.into | end.out)
        and sum(bool(known & side.line) for side in board.lanes[end.lane]) == 1
    }
    for one, other in joins if len(ends) > 1 else ():
        if ends.get(one.lane, 2) == ends.get(other.lane) and not known & (one.line | one.cross):
            return Sight(one.cross, [one.place, other.place])
    return None


def _climbs(stretches: list[list[Side]]) -> list[list[Side]]:
    """The lines from rim to rim, each from the bottom one."""
    through = (each for each in stretches if {each[0].rim, each[-1].rim} == {TOP, BOTTOM})
    return [each if each[0].rim == BOTTOM else each[::-1] for each in through]


def _one_climb(board: Board, known: int) -> Sight | None:
    stretches = board.stretches(known)
    if not (climbs := _climbs(stretches)):
        return None
    if climbs[1:]:
        return Sight(BROKEN, [climbs[1][0].place], places_of(climbs[0] + climbs[1]))
    rooted = {
        end.lane: (root.rim, stretch)
        for stretch in stretches
        for root, end in ((stretch[0], stretch[-1]), (stretch[-1], stretch[0]))
        if root.rim and (not end.rim or end is root)
    }
    for lane, (rim, stretch) in rooted.items():
        for side in open_sides(board, lane, known):
            other, beyond = rooted.get(side.back.lane, (None, [])) if side.back else (side.rim, [])
            if other not in (None, rim):
                return Sight(side.cross, [side.place], places_of(climbs[0] + stretch + beyond))
    return None


def _climb(board: Board, known: int) -> Sight | None:
    for stretch in _climbs(board.stretches(known)):
        ways = board.upright | stretch[0].into, board.flipped | stretch[0].out
        if len(left := [way for way in ways if not way & opposite(known)]) < 2:
            return Sight(left[0] if left else BROKEN, [stretch[0].place], places_of(stretch))
    return None


def _odd_crossings(gates: Sequence[Side], known: int) -> Sight | None:
    undecided = [side for side in gates if not known & (side.line | side.cross)]
    is_odd = sum(1 for side in gates if known & side.line) % 2
    if len(undecided) == 1:
        return Sight(
            undecided[0].cross if is_odd else undecided[0].line, [undecided[0].place], places_of(gates)
        )
    return None if undecided or is_odd else Sight(BROKEN, [gates[0].place], places_of(gates))


def _last_door(board: Board, known: int) -> Sight | None:
    """A bridge among the open steps is decided by the ends on one side of it. Each rim is one more place."""
    import networkx as nx

    is_odd: dict[Hashable, bool] = defaultdict(bool, {side.rim: True for side in board.steps if side.rim})
    graph: nx.MultiGraph[Hashable] = nx.MultiGraph()
    for side in board.steps:
        ends = side.lane, side.back.lane if side.back else side.rim
        if known & side.line:
            for end in ends:
                is_odd[end] = not is_odd[end]
        elif not known & side.cross:
            graph.add_edge(*ends, side=side)
    found = []
    for a, b in cast(list[tuple[Hashable, Hashable]], list(nx.bridges(graph))):
        side = graph.edges[a, b, 0]["side"]
        graph.remove_edge(a, b)
        area = min(
            (nx.node_connected_component(graph, end) for end in (a, b)),
            key=lambda each: (bool(each & {TOP, BOTTOM}), len(each)),
        )
        graph.add_edge(a, b, 0, side=side)
        places = [place for place, upright in board.lanes if (place, upright) in area]
        follows = side.line if sum(is_odd[node] for node in area) % 2 else side.cross
        found.append(Sight(follows, [side.place], places))
    return min(found, key=lambda sight: len(sight.area), default=None)
