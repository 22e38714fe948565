"""A weave's deductions as steps: in words, as data and as pictures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from towerweave.core.explanation import Step, WrongStartError
from towerweave.drawing import palette
from towerweave.drawing.shapes import Drawing, side_by_side
from towerweave.files.prose import listed
from towerweave.geometry.places import place_name
from towerweave.solver.search import Search
from towerweave.weave.advice.deduction import LEVELS, Argument, Deduction, Lane, Options, deductions, lane_of
from towerweave.weave.answers import PartialLayout
from towerweave.weave.model import Laid, Layout, Meeting, Weave, fact_name
from towerweave.weave.render import picture
from towerweave.weave.weaving import Weaving

_ALL = 10**6  # a list in a reason is never cut short


def steps(weave: Weave, answer: Layout, start: PartialLayout | None, search: Search) -> Iterator[Step]:
    right, before = list(Weaving(weave, answer).laid.values()), Options.at_first(weave)
    if start:
        if wrong := next((laid for laid in right if not start.allows(laid)), None):
            raise WrongStartError(_mistake(start, wrong))
        before = before.without([laid for laid in before.ways if not start.allows(laid)])
    for deduction, after in deductions(before, set(right), search):
        still_open = set(after.ways)
        closed = [laid for laid in before.ways if laid not in still_open]
        placed = [laid for laid in after.placed if laid not in before.placed]
        details = {
            "layers": list(dict.fromkeys(laid.strip.name for laid in deduction.closed)),
            "cells": list(map(place_name, deduction.cells)),
            "clues": [{"people": list(each.people), "at": each.at or None} for each in deduction.meetings],
            "facts": [*(_fact(each, True) for each in placed), *(_fact(each, False) for each in closed)],
        }
        follows = " ".join(_outcome(deduction, after, placed))
        draw = partial(_picture, deduction, before, placed)
        yield Step(
            LEVELS[deduction.argument], _where(deduction), _why(deduction, before), follows, details, draw
        )
        before = after


def _mistake(start: PartialLayout, right: Laid) -> str:
    """Says what is wrong, and not what is right."""
    names = start.columns if right.strip.is_column else start.rows
    for lane, name in enumerate(names):
        if (name == right.strip.name) != (lane == right.lane) and name:
            return f"There is a mistake: {name} is not {_lane(Lane(right.strip.is_column, lane))}."
    return f"There is a mistake: {right.strip.name} lies the wrong way round."


def _fact(laid: Laid, holds: bool) -> dict[str, Any]:
    return {"strip": laid.strip.name, "position": laid.lane + 1, "reversed": laid.is_reversed, "holds": holds}


def _lane(lane: Lane) -> str:
    return f"{'column' if lane.is_column else 'row'} {lane.number + 1}"


def _names(ways: Sequence[Laid], joiner: str = "or") -> str:
    return listed((way.strip.name + " reversed" * way.is_reversed for way in ways), _ALL, joiner)


def _lies(laid: Laid) -> str:
    return f"{laid.strip.name} is {_lane(lane_of(laid))}" + " (reversed)" * laid.is_reversed


def _where(step: Deduction) -> str:
    if step.argument is Argument.LINE:
        return f"Look at {_lane(step.lane)}, and at the line from {step.meetings[0].people[0]}."
    if step.argument is Argument.COUNT:
        return f"Count the false facts that {_lane(step.lane)} has to cover."
    return f"Look at what can lie in {_lane(step.lane)}, and at what crosses it."


def _why(step: Deduction, known: Options) -> str:
    lane, here = _lane(step.lane), known.lanes[step.lane]
    across = "row" if step.lane.is_column else "column"
    start = "top" if across == "column" else "left"
    match step.argument:
        case Argument.ONLY_PLACE:
            return f"Each strip has one place, and each place one strip; look at {lane}."
        case Argument.COUNT:
            counts = " to ".join(map(str, dict.fromkeys((step.true_counts[0], step.true_counts[-1]))))
            return (
                f"{lane.capitalize()} crosses each {across} at cell {step.lane.number + 1} from the {start}. "
                f"Of those facts {counts} {'is' if counts == '1' else 'are'} false, so {lane} has "
                "just as many true ones to cover them."
            )
        case Argument.CROSSING:
            truths = (
                f"{'true' if truth else 'false'} at {listed(cells, _ALL)}"
                for truth in (True, False)
                if (
                    cells := [
                        place_name(step.lane.meets(at)) for at, each in step.truths.items() if each == truth
                    ]
                )
            )
            either = "Either way, it" if len(here) == 2 else "Each of them" if here[2:] else "It"
            return (
                f"{lane.capitalize()} is {_names(here)}. {either} is {', and '.join(truths)}; "
                f"a {across} that is the same there cannot cross it."
            )
        case Argument.TRIAL:
            who = listed((_meeting(known.weave, each) for each in step.meetings), _ALL)
            lines = f", or breaks one of these meetings: {who}" if who else ""
            return (
                f"Only trial helps here. With {_names(step.closed)} as {lane}, every way to lay the rest "
                f"leaves a false fact showing or a true one hidden{lines}."
            )
    return f"Suppose that {_lies(step.closed[0])}. {' '.join(_refutation(step, known))}"


def _refutation(step: Deduction, known: Options) -> Iterator[str]:
    supposed = step.supposed
    assert supposed is not None
    if step.argument is Argument.DEAD_END:
        lacking = [f"no strip for {_lane(lane)}" for lane, ways in supposed.lanes.items() if not ways]
        lacking += [f"no place for {name}" for name, ways in supposed.strips.items() if not ways]
        yield f"Following the crossings from there leaves {lacking[0]}."
        return
    if forced := [laid for laid in supposed.placed if laid not in (*known.placed, *step.closed)]:
        yield f"Then {listed(map(_lies, forced), _ALL)}."
    (meeting,) = step.meetings
    route = f"The line from {meeting.people[0]} runs over {', '.join(map(place_name, step.cells))}"
    if meeting.at:
        yield f"{route}, and misses {fact_name(*known.weave.ids[meeting.at])}."
    else:
        yield f"{route}, and reaches {step.reaches}, not {meeting.people[1]}."


def _meeting(weave: Weave, meeting: Meeting) -> str:
    return " with ".join(meeting.people) + (f" at {fact_name(*weave.ids[meeting.at])}" if meeting.at else "")


def _outcome(step: Deduction, after: Options, placed: Sequence[Laid]) -> Iterator[str]:
    lanes: dict[str, list[str]] = defaultdict(list)
    for lane, ways in groupby(step.closed, lane_of):
        is_short = step.argument is Argument.COUNT and len(after.lanes[lane]) > 1
        lanes[_names(after.lanes[lane]) if is_short else f"not {_names(list(ways))}"].append(
            str(lane.number + 1)
        )
    side = "column" if step.closed[0].strip.is_column else "row"
    parts = (
        f"{side}s {listed(numbers, _ALL)} are {names}" if numbers[1:] else f"{side} {numbers[0]} is {names}"
        for names, numbers in lanes.items()
    )
    yield f"So {'; '.join(parts)}."
    if placed:
        yield f"That leaves only this: {listed(map(_lies, placed), _ALL)}."


def _picture(step: Deduction, known: Options, placed: list[Laid], shows_new: bool) -> Drawing:
    """The board beside the strips that are still loose, with their false facts struck out."""
    weave, laid = known.weave, [*known.placed, *placed * shows_new]
    new = (each.crossing(cell) for each in placed * shows_new for cell in range(len(each.cells)))
    across = range(len(known.lanes[step.lane][0].cells))
    looked_at = step.cells or [step.lane.meets(cell) for cell in across]
    marks = [*picture.frames(new, palette.PATH, 0.1), *picture.frames(looked_at, palette.BLUE)]
    lying = {each.strip.name for each in laid}
    loose = [strip for strip in weave.strips.values() if strip.name not in lying]
    board = picture.laid_picture(weave, laid).plus(marks)
    return side_by_side([board, picture.strips_picture(weave, True, loose)]) if loose else board
