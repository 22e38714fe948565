"""Groups moves into steps: one technique wherever it applies on a layer, and the routine work after it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from towerweave.tower.explain import joints
from towerweave.tower.explain.course import WHOLE_TRIAL, Joining, Move, Stroke
from towerweave.tower.explain.suppositions import Supposition
from towerweave.tower.explain.worker import Use, Worker
from towerweave.tower.model.spots import PathTechnique
from towerweave.tower.rules.toolkit.path_techniques import EARLY_LOOP, ONWARD

MOST_LETTERS = 12  # in one picture. A plain rule that applies all at once in more places gets none
_MOST_CASES = 8


def technique_of(move: Move) -> PathTechnique:
    if isinstance(move, Stroke):
        return move.use.spot.technique
    return move.match.technique if move.match else WHOLE_TRIAL


def changes_of(move: Move) -> Iterable[tuple[str, Use]]:
    return [(move.layer, move.use)] if isinstance(move, Stroke) else move.changes.items()


@dataclass
class Group:
    moves: list[Move] = field(default_factory=list)
    lead: PathTechnique = ONWARD  # the one that the step is about

    @property
    def layers(self) -> list[str]:
        """Those on which it draws."""
        return list(dict.fromkeys(name for move in self.moves for name, _ in changes_of(move)))

    @property
    def strokes(self) -> list[Stroke]:
        """Those that a person must look for."""
        return [move for move in self.moves if isinstance(move, Stroke) and technique_of(move) is not ONWARD]

    @property
    def is_all_at_once(self) -> bool:
        """Whether it is one plain rule, which applies in all its places from the start."""
        uses = [each.use for each in self.strokes]
        return all(
            use.spot.technique is uses[0].spot.technique
            and use.spot.technique.level == 1
            and use.spot.follows(uses[0].before) & use.after & ~use.before
            for use in uses
        )

    @property
    def joining(self) -> Joining | None:
        """Its step of the assembly, if it is one."""
        first = self.moves[0]
        return first if isinstance(first, Joining) and technique_of(first) is not joints.CARRY else None


def grouped(moves: Sequence[Move], workers: Mapping[str, Worker]) -> Iterator[Group]:
    group, taught = Group(), {ONWARD, joints.CARRY}

    def is_routine(technique: PathTechnique) -> bool:
        return technique in taught and (technique.level == 1 or technique is EARLY_LOOP)

    for move in moves:
        technique = technique_of(move)
        is_unseen = not any(
            use.after & ~use.before & workers[name].board.kept for name, use in changes_of(move)
        )
        if isinstance(move, Joining) and technique is joints.CARRY and is_unseen and not move.facts:
            continue  # it only tells where a neighbour's line leads back, which the next picture shows
        leads = not is_routine(technique) and technique != group.lead
        if group.moves and ((leads and not is_routine(group.lead)) or not _fits(group, move)):
            taught.add(group.lead)
            yield group
            group = Group()
        group.moves.append(move)
        if not is_routine(technique) or (is_routine(group.lead) and _rank(technique) > _rank(group.lead)):
            group.lead = technique
    if group.moves:
        yield group


def _rank(technique: PathTechnique) -> int:
    return 0 if technique is ONWARD else 1 if technique is joints.CARRY else 1 + technique.level


def _fits(group: Group, move: Move) -> bool:
    layers = [name for name, _ in changes_of(move)]
    if isinstance(move, Joining) and technique_of(move) is not joints.CARRY:
        return False
    if group.joining:  # what a joint tells of the floors above it, and what goes without saying
        return (isinstance(move, Joining) or technique_of(move) is ONWARD) and set(layers) <= set(
            group.layers
        )
    if len({*layers, *group.layers}) > 1:
        return False
    strokes = Group([*group.moves, move]).strokes
    if Group([*group.moves, move]).is_all_at_once:
        return True
    if sum(isinstance(each.use.spot, Supposition) or technique_of(each).level > 3 for each in strokes) > 1:
        return False
    sights = [each.use.spot.sight(each.use.before) for each in strokes]
    letters = {place for sight in sights for place in sight.at}
    kinds = {technique_of(each) for each in strokes}
    return (
        len(letters) <= MOST_LETTERS
        and sum(len(each.cases) for each in sights) <= _MOST_CASES
        and len(kinds) <= 3
    )
