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
from towerweave.files.language import listed, tr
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
            return tr(
                "There is a mistake: {name} is not {lane}.",
                name=name,
                lane=_lane(Lane(right.strip.is_column, lane)),
            )
    return tr("There is a mistake: {name} lies the wrong way round.", name=right.strip.name)


def _fact(laid: Laid, holds: bool) -> dict[str, Any]:
    return {"strip": laid.strip.name, "position": laid.lane + 1, "reversed": laid.is_reversed, "holds": holds}


def _lane(lane: Lane) -> str:
    return f"{tr('column') if lane.is_column else tr('row')} {lane.number + 1}"


def _names(ways: Sequence[Laid], joiner: str = "or") -> str:
    return listed((way.strip.name + tr(" reversed") * way.is_reversed for way in ways), _ALL, joiner)


def _lies(laid: Laid) -> str:
    return (
        tr("{name} is {lane}", name=laid.strip.name, lane=_lane(lane_of(laid)))
        + tr(" (reversed)") * laid.is_reversed
    )


def _where(step: Deduction) -> str:
    if step.argument is Argument.LINE:
        return tr(
            "Look at {lane}, and at the line from {people}.",
            lane=_lane(step.lane),
            people=step.meetings[0].people[0],
        )
    if step.argument is Argument.COUNT:
        return tr("Count the false facts that {lane} has to cover.", lane=_lane(step.lane))
    return tr("Look at what can lie in {lane}, and at what crosses it.", lane=_lane(step.lane))


def _why(step: Deduction, known: Options) -> str:
    lane, here = _lane(step.lane), known.lanes[step.lane]
    across = tr("row") if step.lane.is_column else tr("column")
    start = tr("from the left" if step.lane.is_column else "from the top")
    match step.argument:
        case Argument.ONLY_PLACE:
            return tr("Each strip has one place, and each place one strip; look at {lane}.", lane=lane)
        case Argument.COUNT:
            counts = tr(" to ").join(map(str, dict.fromkeys((step.true_counts[0], step.true_counts[-1]))))
            return tr(
                "{name} crosses each {across} at cell {number} {start}. Of those facts "
                "{counts} {words} false, so {lane} has just as many true ones to cover them.",
                name=lane.capitalize(),
                across=across,
                number=step.lane.number + 1,
                start=start,
                counts=counts,
                words=tr("is") if counts == "1" else tr("are"),
                lane=lane,
            )
        case Argument.CROSSING:
            truths = (
                tr("{words} at {list}", words=tr("true") if truth else tr("false"), list=listed(cells, _ALL))
                for truth in (True, False)
                if (
                    cells := [
                        place_name(step.lane.meets(at)) for at, each in step.truths.items() if each == truth
                    ]
                )
            )
            either = tr("Either way, it") if len(here) == 2 else tr("Each of them") if here[2:] else tr("It")
            return tr(
                "{name} is {strips}. {either} is {list}; a {across} that is the same there cannot cross it.",
                name=lane.capitalize(),
                strips=_names(here),
                either=either,
                list=tr(", and ").join(truths),
                across=across,
            )
        case Argument.TRIAL:
            who = listed((_meeting(known.weave, each) for each in step.meetings), _ALL)
            lines = tr(", or breaks one of these meetings: {who}", who=who) if who else ""
            return tr(
                "Only trial helps here. With {strips} as {lane}, every way to lay the rest "
                "leaves a false fact showing or a true one hidden{lines}.",
                strips=_names(step.closed),
                lane=lane,
                lines=lines,
            )
    return tr(
        "Suppose that {fact}. {list}", fact=_lies(step.closed[0]), list=" ".join(_refutation(step, known))
    )


def _refutation(step: Deduction, known: Options) -> Iterator[str]:
    supposed = step.supposed
    assert supposed is not None
    if step.argument is Argument.DEAD_END:
        lacking = [
            tr("no strip for {lane}", lane=_lane(lane)) for lane, ways in supposed.lanes.items() if not ways
        ]
        lacking += [
            tr("no place for {name}", name=name) for name, ways in supposed.strips.items() if not ways
        ]
        yield tr("Following the crossings from there leaves {lacking}.", lacking=lacking[0])
        return
    if forced := [laid for laid in supposed.placed if laid not in (*known.placed, *step.closed)]:
        yield tr("Then {list}.", list=listed(map(_lies, forced), _ALL))
    (meeting,) = step.meetings
    route = tr(
        "The line from {people} runs over {list}",
        people=meeting.people[0],
        list=", ".join(map(place_name, step.cells)),
    )
    if meeting.at:
        yield tr("{route}, and misses {fact}.", route=route, fact=fact_name(*known.weave.ids[meeting.at]))
    else:
        yield tr(
            "{route}, and reaches {reaches}, not {people}.",
            route=route,
            reaches=step.reaches,
            people=meeting.people[1],
        )


def _meeting(weave: Weave, meeting: Meeting) -> str:
    return tr(" with ").join(meeting.people) + (
        tr(" at {fact}", fact=fact_name(*weave.ids[meeting.at])) if meeting.at else ""
    )


def _outcome(step: Deduction, after: Options, placed: Sequence[Laid]) -> Iterator[str]:
    lanes: dict[str, list[str]] = defaultdict(list)
    for lane, ways in groupby(step.closed, lane_of):
        is_short = step.argument is Argument.COUNT and len(after.lanes[lane]) > 1
        lanes[
            _names(after.lanes[lane]) if is_short else tr("not {strips}", strips=_names(list(ways)))
        ].append(str(lane.number + 1))
    side = tr("column") if step.closed[0].strip.is_column else tr("row")
    parts = (
        tr("{side}s {list} are {names}", side=side, list=listed(numbers, _ALL), names=names)
        if numbers[1:]
        else tr("{side} {numbers} is {names}", side=side, numbers=numbers[0], names=names)
        for names, numbers in lanes.items()
    )
    yield tr("So {list}.", list="; ".join(parts))
    if placed:
        yield tr("That leaves only this: {list}.", list=listed(map(_lies, placed), _ALL))


def _picture(step: Deduction, known: Options, placed: list[Laid], shows_new: bool) -> Drawing:
    """The board beside the strips that are still loose, with their false facts struck out."""
    weave, laid = known.weave, [*known.placed, *placed * shows_new]
    new = (each.crossing(cell) for each in placed * shows_new for cell in range(len(each.cells)))
    across = range(len(known.lanes[step.lane][0].cells))
    looked_at = step.cells or [step.lane.meets(cell) for cell in across]
    marks = [*picture.frames(new, palette.PATH, 0.1), *picture.frames(looked_at, palette.BLUE)]
    lying = {each.strip.name for each in laid}
    loose = [strip for strip in weave.laid_out if strip.name not in lying]
    board = picture.laid_picture(weave, laid).plus(marks)
    return side_by_side([board, picture.strips_picture(weave, True, loose)]) if loose else board
