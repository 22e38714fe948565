"""Reasons from the loose strips to the answer as a team would, always by the easiest technique there is.

What is known is the set of ways to lay a strip that are still open. Each deduction closes some.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from towerweave.core.explanation import Technique
from towerweave.drawing.sketch import sketch
from towerweave.files.language import marked
from towerweave.geometry.places import Place
from towerweave.solver.search import Search
from towerweave.weave.advice import searches
from towerweave.weave.model import Laid, Meeting, Weave
from towerweave.weave.solve.lines import Port, doors, u_turns


class Lane(NamedTuple):
    is_column: bool
    number: int  # from 0

    def meets(self, across: int) -> Place:
        return (across, self.number) if self.is_column else (self.number, across)


def lane_of(laid: Laid) -> Lane:
    return Lane(laid.strip.is_column, laid.lane)


ONLY_PLACE = Technique(
    "weave/only-place",
    1,
    10,
    marked("Only place"),
    marked("Each strip has one place, and each place has one strip."),
    sketch("1 !1,2 !1,3"),
)
CROSSING = Technique(
    "weave/crossing",
    1,
    40,
    marked("Crossing"),
    marked("Where two strips cross, one fact is true and the other is false."),
    sketch("✓,✗ !✓,✓ !✗,✗"),
)
COUNT = Technique(
    "weave/count",
    2,
    90,
    marked("Counting false facts"),
    marked(
        "A strip crosses all the strips that run the other way. "
        "It needs a true fact for each false one there."
    ),
    sketch("✗ ✓ ✗", "✓ ✗ ✓"),
)
DEAD_END = Technique(
    "weave/dead-end",
    3,
    150,
    marked("No strip fits"),
    marked(
        "Suppose that a strip lies somewhere, and follow the crossings. If a place stays empty, it was wrong."
    ),
    sketch("✓ ✗", "✗ !?"),
)
LINE = Technique(
    "weave/line",
    3,
    120,
    marked("Following a line"),
    marked("Suppose that a strip lies somewhere, and follow a line. If it misses its meeting, it was wrong."),
    sketch("→ ↓", "!? ←"),
)


@dataclass(frozen=True)
class Deduction:
    technique: Technique | None  # None for trial
    closed: tuple[Laid, ...]  # by the technique itself
    lane: Lane
    cells: tuple[Place, ...] = ()  # the crossings that it looks at
    truths: Mapping[int, bool] = field(default_factory=dict)  # that the lane is known to show, by cell
    true_counts: range = range(0)
    meetings: tuple[Meeting, ...] = ()
    reaches: str = ""  # whom the line of a meeting would reach
    supposed: Options | None = None  # what the crossings would then leave


@dataclass(frozen=True)
class Options:
    weave: Weave
    lanes: Mapping[Lane, tuple[Laid, ...]]

    @classmethod
    def at_first(cls, weave: Weave) -> Options:
        lanes: dict[Lane, tuple[Laid, ...]] = {}
        for laid in (way for strip in weave.strips.values() for way in weave.ways_to_lay(strip)):
            lanes[lane_of(laid)] = (*lanes.get(lane_of(laid), ()), laid)
        return cls(weave, lanes)

    @cached_property
    def ways(self) -> list[Laid]:
        return [laid for ways in self.lanes.values() for laid in ways]

    @cached_property
    def strips(self) -> Mapping[str, list[Laid]]:
        found: dict[str, list[Laid]] = {name: [] for name in self.weave.strips}
        for laid in self.ways:
            found[laid.strip.name].append(laid)
        return found

    @property
    def placed(self) -> list[Laid]:
        return [ways[0] for ways in self.lanes.values() if len(ways) == 1]

    @property
    def is_possible(self) -> bool:
        return all(self.lanes.values()) and all(self.strips.values())

    def without(self, closed: Collection[Laid]) -> Options:
        """Also without what that closes as each lane holds one strip, and each strip lies in one lane."""
        options = self
        while closed:
            gone = set(closed)
            lanes = {lane: tuple(w for w in ways if w not in gone) for lane, ways in options.lanes.items()}
            options = replace(self, lanes=lanes)
            closed = [way for each in _only_places(options) for way in each.closed]
        return options

    def laying(self, laid: Laid) -> Options:
        return self.without([way for way in self.lanes[lane_of(laid)] if way != laid])

    def tile(self, place: Place) -> str | None:
        """The tile that shows there, if all open ways agree."""
        rows, columns = self.lanes[Lane(False, place[0])], self.lanes[Lane(True, place[1])]
        facts = [*(way.cells[place[1]] for way in rows), *(way.cells[place[0]] for way in columns)]
        tiles = {fact.tile for fact in facts if fact.truth}
        return tiles.pop() if len(tiles) == 1 else None


def deductions(
    options: Options, answer: Collection[Laid], search: Search
) -> Iterator[tuple[Deduction, Options]]:
    """Each with what is open after it. The weave must have no solution but `answer`."""
    easiest_first: list[Callable[[Options], Iterator[Deduction]]] = [_only_places, _crossings, _counts]
    while len(options.ways) > len(options.lanes):
        search.checkpoint()
        found = (
            max(each(options), key=lambda step: len(step.closed), default=None) for each in easiest_first
        )
        step = next(filter(None, found), None) or _supposing(options, answer, search)
        options = options.without(step.closed)
        yield step, options


def _only_places(options: Options) -> Iterator[Deduction]:
    for lane, ways in options.lanes.items():
        names = {way.strip.name for way in ways}
        elsewhere = options.strips[names.pop()] if len(names) == 1 else []
        if closed := tuple(way for way in elsewhere if way.lane != lane.number):
            yield Deduction(ONLY_PLACE, closed, lane)
    for name, places in options.strips.items():
        if len({way.lane for way in places}) == 1:
            lane = lane_of(places[0])
            if closed := tuple(way for way in options.lanes[lane] if way.strip.name != name):
                yield Deduction(ONLY_PLACE, closed, lane)


def _crossings(options: Options) -> Iterator[Deduction]:
    """Where all that may lie in a lane have the same truth, the strip across it needs the other."""
    for lane, ways in options.lanes.items():
        truths, closed = {}, []
        for cell, facts in enumerate(zip(*(way.cells for way in ways), strict=True)):
            if len({fact.truth for fact in facts}) == 1:
                across = options.lanes[Lane(not lane.is_column, cell)]
                if clashing := [way for way in across if way.cells[lane.number].truth == facts[0].truth]:
                    truths[cell] = facts[0].truth
                    closed += clashing
        if closed:
            yield Deduction(CROSSING, tuple(closed), lane, tuple(map(lane.meets, truths)), truths)


def _counts(options: Options) -> Iterator[Deduction]:
    """A lane crosses every strip of the other kind, in whatever order, and must cover their false facts."""
    for lane, ways in options.lanes.items():
        across = (each for each in options.strips.values() if each[0].strip.is_column != lane.is_column)
        false = [{not way.cells[lane.number].truth for way in each} for each in across]
        counts = range(sum(map(min, false)), sum(map(max, false)) + 1)
        if closed := tuple(way for way in ways if sum(fact.truth for fact in way.cells) not in counts):
            cells = tuple(map(lane.meets, range(len(false))))
            yield Deduction(COUNT, closed, lane, cells, true_counts=counts)


def _supposing(options: Options, answer: Collection[Laid], search: Search) -> Deduction:
    """Tries each wrong way. The best refutation is a short one, in a lane with few ways left."""
    found = []
    for laid in (way for way in options.ways if way not in answer):
        search.checkpoint()
        supposed, rounds = options.laying(laid), 0
        while supposed.is_possible and (
            closed := [way for each in _crossings(supposed) for way in each.closed]
        ):
            supposed, rounds = supposed.without(closed), rounds + 1
        step = Deduction(DEAD_END, (laid,), lane_of(laid), supposed=supposed)
        steps = _wrong_lines(supposed, step) if supposed.is_possible else [step]
        found += [(len(options.lanes[step.lane]), 5 * rounds + len(each.cells), each) for each in steps]
    if found:
        return min(found, key=lambda each: each[:2])[2]
    lane = min(
        (lane for lane, ways in options.lanes.items() if len(ways) > 1), key=lambda at: len(options.lanes[at])
    )
    reasoner = searches.reasoner(options.weave, search)
    right = [way for way in options.lanes[lane] if way in answer]
    meetings = searches.meetings_among(reasoner.assuming(options.placed).conflict(reasoner.given, right))
    closed = [way for way in options.lanes[lane] if way not in answer]
    return Deduction(None, tuple(closed), lane, meetings=meetings)


def _wrong_lines(options: Options, step: Deduction) -> Iterator[Deduction]:
    weave = options.weave
    people = {port: person for person, port in doors(weave).items()}
    for meeting in weave.meetings:
        for start, end in (meeting.people, meeting.people[::-1]):
            cells, port = _follow(options, doors(weave)[start])
            if port is None:
                continue
            strip, cell = weave.ids[meeting.at] if meeting.at else (None, 0)
            misses = strip and all(way.crossing(cell) not in cells for way in options.strips[strip.name])
            if people[port] != end or misses:
                told = Meeting((start, end), meeting.at if people[port] == end else "")
                yield replace(step, technique=LINE, cells=cells, meetings=(told,), reaches=people[port])


def _follow(options: Options, port: Port) -> tuple[tuple[Place, ...], Port | None]:
    """The crossings that a line passes, and the door where it ends unless it meets an unknown tile first."""
    weave, cells = options.weave, []
    turns = {a: b for pair in u_turns(weave) for a, b in (pair, pair[::-1])}
    heading = (1, 0) if port[0] == 0 else (0, 1)
    while True:
        middle = port[0] + heading[0], port[1] + heading[1]
        cells.append((middle[0] // 2, middle[1] // 2))
        if (tile := options.tile(cells[-1])) is None:
            return tuple(cells), None
        heading = {"+": heading, "/": (-heading[1], -heading[0]), "\\": (heading[1], heading[0])}[tile]
        port = middle[0] + heading[0], middle[1] + heading[1]
        if 0 in port:
            return tuple(cells), port
        if port in turns:
            port = turns[port]
            heading = (-1, 0) if port[0] == 2 * len(weave.rows) else (0, -1)
