"""Leaves out of a course each move that the later ones can do without."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from towerweave.tower.explain import joints
from towerweave.tower.explain.course import Course, Joining, Move, Stroke
from towerweave.tower.explain.suppositions import followed
from towerweave.tower.explain.worker import Use, Worker
from towerweave.tower.rules.toolkit.path_techniques import ONWARD


def pruned(course: Course) -> list[Move]:
    """A move goes if the later ones on its layer, made again without it, still reach the answer."""
    moves: list[Move | None] = list(course.moves)
    for index in reversed(range(len(moves))):
        if (move := moves[index]) and (change := _dispensable(move, course)):
            name, use = change
            later = _replayed(moves[index + 1 :], name, course.workers[name], use.before, course.goal[name])
            if later is not None:
                moves[index : index + 1 + len(later)] = [None, *later]
    return [move for move in moves if move]


def _dispensable(move: Move, course: Course) -> tuple[str, Use] | None:
    """Its one change, unless that is a plain rule's line or a step of the assembly."""
    if isinstance(move, Stroke):
        name, use = move.layer, move.use
    elif move.match and move.match.technique is joints.CARRY and not move.facts and len(move.changes) == 1:
        ((name, use),) = move.changes.items()
    else:
        return None
    draws = use.after & ~use.before & course.goal[name]
    return None if use.spot.technique is ONWARD or (use.spot.technique.level == 1 and draws) else (name, use)


def _replayed(
    moves: Sequence[Move | None], name: str, worker: Worker, known: int, goal: int
) -> list[Move | None] | None:
    """The moves with less known of one layer, as far as it takes to catch up. None if it does not."""
    replayed: list[Move | None] = []
    for move in moves:
        old = use = None
        if isinstance(move, Joining):
            if (move := _still_holding(move, name, worker, known)) is None:
                return None
            if old := move.changes.get(name):
                use = Use(old.spot, known, worker.settled(known, old.spot.follows(known)))
                move = replace(move, changes={**move.changes, name: use})
        elif move and move.layer == name:
            old = move.use
            use = worker.use(old.spot, known) or Use(old.spot, known, known)
            move = move._replace(use=use) if use.after != known else None
        replayed.append(move)
        if old and use and (known := use.after) == old.after:
            return replayed
    return None if goal & ~known else replayed


def _still_holding(joining: Joining, name: str, worker: Worker, known: int) -> Joining | None:
    """With only this known of one layer. None if the step of the assembly needs more."""
    match, board = joining.match, worker.board
    if match is None:
        return joining
    rims = {rim for meeting in match.meetings for rim in meeting[:2]}
    if match.technique is not joints.CARRY:  # it was compared with all that are free
        rims |= {rim for rim in match.rims.patterns if not match.rims.is_joined(rim)}
    gates = (side for rim in rims if rim.layer == name for side in match.rims.gates(rim).values())
    read = sum(side.line | side.cross | side.out | side.into for side in gates)
    # A line of this layer that leads back to a neighbour is a bit of the neighbour's.
    told = [*match.bits.items(), *((strike.layer, strike.supposed) for strike in match.strikes)]
    if read and any(bits & ~match.rims.boards[other].kept for other, bits in told if other != name):
        read |= board.lines
    if read and match.rims.known[name] & (read | board.flipped | board.upright) & ~known:
        return None
    strikes = [replace(each, known=known) if each.layer == name else each for each in match.strikes]
    if not all(
        followed(each.chain, known | each.supposed, board.kept) for each in strikes if each.layer == name
    ):
        return None
    return replace(joining, match=replace(match, strikes=strikes))
