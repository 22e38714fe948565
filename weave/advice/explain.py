"""A weave's deductions as steps: in words, as data and as pictures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from towerweave.core.explanation import Step, WrongStartError
from towerweave.drawing import palette
from towerweave.drawing.shapes import Drawing, side_by_side
from towerweave.drawing.sketch import badge
from towerweave.files.grids import EMPTY, grid_text
from towerweave.files.language import listed, marked, tr
from towerweave.geometry.places import Place, place_name
from towerweave.solver.search import Search
from towerweave.weave.advice.deduction import (
    COUNT,
    CROSSING,
    DEAD_END,
    LINE,
    ONLY_PLACE,
    Deduction,
    Lane,
    Options,
    deductions,
    lane_of,
)
from towerweave.weave.answers import PartialLayout
from towerweave.weave.model import Laid, Layout, Meeting, Weave, fact_name
from towerweave.weave.render import picture
from towerweave.weave.render.drawing import crossing_box
from towerweave.weave.weaving import Weaving

_ALL = 10**6  # a list in a reason is never cut short
_MOST_WORDS = 70  # past that, a step leaves its lists of strips to the picture
_TRIAL = 4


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
            "marks": {letter: place_name(place) for place, letter in _letters(deduction).items()},
        }
        why, follows = _why(deduction, before, False), " ".join(_outcome(deduction, after, placed))
        if len(f"{why} {follows}".split()) > _MOST_WORDS:
            why, follows = _why(deduction, before, True), _short_outcome(deduction, placed)
        technique = deduction.technique
        draw, diagram = partial(_picture, deduction, before, placed), partial(_diagram, deduction, after)
        level = technique.level if technique else _TRIAL
        yield Step(level, _where(deduction), why, follows, details, draw, technique, diagram)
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


def _letters(step: Deduction) -> dict[Place, str]:
    """The crossings that the words name: of a line, its first and its last."""
    if step.technique is LINE:
        return dict(zip(dict.fromkeys((step.cells[0], step.cells[-1])), ascii_uppercase, strict=False))
    return dict(zip(step.cells if step.technique is CROSSING else (), ascii_uppercase, strict=False))


def _name(laid: Laid) -> str:
    return tr("{name} reversed", name=laid.strip.name) if laid.is_reversed else laid.strip.name


def _names(ways: Sequence[Laid]) -> str:
    return listed(map(_name, ways), _ALL, "or")


def _lying(ways: Sequence[Laid]) -> str:
    return listed(
        (tr("{name} in {lane}", name=_name(laid), lane=_lane(lane_of(laid))) for laid in ways), _ALL
    )


def _where(step: Deduction) -> str:
    lane = _lane(step.lane)
    if step.technique is LINE:
        return tr(
            "Look at {lane}, and at the line from {people}.", lane=lane, people=step.meetings[0].people[0]
        )
    if step.technique is COUNT:
        return tr("Count the false facts that {lane} has to cover.", lane=lane)
    return tr("Look at what can lie in {lane}, and at what crosses it.", lane=lane)


def _why(step: Deduction, known: Options, is_short: bool) -> str:
    lane = _lane(step.lane)
    if step.technique is ONLY_PLACE:
        return tr("Each strip has one place, and each place one strip; look at {lane}.", lane=lane)
    if step.technique is COUNT:
        least, most = step.true_counts[0], step.true_counts[-1]
        count = least if least == most else f"{least}–{most}"
        return tr(
            "In any order, the strips across {lane} have a false fact at {count} of its crossings. "
            "It needs just as many true facts to cover them.",
            lane=lane,
            count=count,
        )
    if step.technique is CROSSING:
        return " ".join(_crossing(step, known, is_short))
    if step.technique:
        return " ".join(_refutation(step, known, is_short))
    if is_short or not step.meetings:
        return tr("Only trial helps here. All but one way to fill {lane} end in a broken rule.", lane=lane)
    return tr(
        "Only trial helps here. With {strips} in {lane}, every way to lay the rest fails at a crossing, "
        "or breaks one of these meetings: {who}.",
        strips=_names(step.closed),
        lane=lane,
        who=listed((_meeting(known.weave, each) for each in step.meetings), _ALL),
    )


def _crossing(step: Deduction, known: Options, is_short: bool) -> Iterator[str]:
    letters, lane = _letters(step), _lane(step.lane)
    if is_short:
        yield tr("Look at what can lie in {lane}, and at what crosses it.", lane=lane)
    else:
        yield tr("In {lane} lies {strips}.", lane=lane, strips=_names(known.lanes[step.lane]))
    for truth, sentence in (
        (True, marked("It is true at {cells}, so the strip across must be false there.")),
        (False, marked("It is false at {cells}, so the strip across must be true there.")),
    ):
        places = [step.lane.meets(at) for at, each in step.truths.items() if each == truth]
        if cells := [letters[place] for place in places if place in letters]:
            yield tr(sentence, cells=listed(cells, _ALL))


def _refutation(step: Deduction, known: Options, is_short: bool) -> Iterator[str]:
    supposed = step.supposed
    assert supposed is not None
    yield tr("Suppose that {name} lies in {lane}.", name=_name(step.closed[0]), lane=_lane(step.lane))
    if step.technique is DEAD_END:
        if empty := [lane for lane, ways in supposed.lanes.items() if not ways]:
            yield tr(
                "Follow the crossings from there, and no strip is left for {lane}.", lane=_lane(empty[0])
            )
        else:
            name = next(name for name, ways in supposed.strips.items() if not ways)
            yield tr("Follow the crossings from there, and no place is left for {name}.", name=name)
        return
    forced = [laid for laid in supposed.placed if laid not in (*known.placed, *step.closed)]
    if forced:
        yield (
            tr("That forces the strips in purple.")
            if is_short
            else tr("That forces {pieces_at}.", pieces_at=_lying(forced))
        )
    (meeting,), letters = step.meetings, _letters(step)
    yield tr(
        "The line from {people} enters at {first}, runs over the marked crossings, and leaves at {last}.",
        people=meeting.people[0],
        first=letters[step.cells[0]],
        last=letters[step.cells[-1]],
    )
    lanes = {lane_of(laid) for laid in supposed.placed}
    if any(lanes.isdisjoint((Lane(False, r), Lane(True, c))) for r, c in step.cells):
        yield tr("Where no strip lies yet, all that fit show the same tile.")
    if meeting.at:
        yield tr("It misses {fact}.", fact=fact_name(*known.weave.ids[meeting.at]))
    else:
        yield tr("It reaches {reaches}, and not {people}.", reaches=step.reaches, people=meeting.people[1])


def _meeting(weave: Weave, meeting: Meeting) -> str:
    pair = tr("{first} with {second}", first=meeting.people[0], second=meeting.people[1])
    return tr("{pair} at {fact}", pair=pair, fact=fact_name(*weave.ids[meeting.at])) if meeting.at else pair


def _outcome(step: Deduction, after: Options, placed: Sequence[Laid]) -> Iterator[str]:
    lanes: dict[str, list[str]] = defaultdict(list)
    for lane, ways in groupby(step.closed, lane_of):
        if len(after.lanes[lane]) > 1 or step.supposed:
            lanes[listed(map(_name, ways), _ALL)].append(_lane(lane))
    for strips, names in lanes.items():
        yield tr("Rule out {strips} for {lanes}.", strips=strips, lanes=listed(names, _ALL))
    if placed:
        yield tr("Lay {pieces_at}.", pieces_at=_lying(placed))


def _short_outcome(step: Deduction, placed: Sequence[Laid]) -> str:
    ruled_out = tr("Rule that out.") if step.supposed else tr("Rule out each strip that does not fit.")
    if len(placed) > 2:
        return f"{ruled_out} {tr('Lay each strip that has one place left.')}"
    return f"{ruled_out} {tr('Lay {pieces_at}.', pieces_at=_lying(placed))}" if placed else ruled_out


def _picture(step: Deduction, known: Options, placed: list[Laid], shows_new: bool) -> Drawing:
    """The board beside the loose strips, whose false facts are struck out.

    A line can be followed only on the strips that are supposed, so those are shown in place of the new ones.
    """
    weave, new, colour = known.weave, placed if shows_new else [], palette.PATH
    if step.technique is LINE and step.supposed:
        new, colour = [each for each in step.supposed.placed if each not in known.placed], palette.SUPPOSED
    laid = [*known.placed, *new]
    framed = (each.crossing(cell) for each in new for cell in range(len(each.cells)))
    across = range(len(known.lanes[step.lane][0].cells))
    looked_at = step.cells or [step.lane.meets(cell) for cell in across]
    marks = [*picture.frames(framed, colour, 0.1), *picture.frames(looked_at, palette.BLUE)]
    for place, letter in _letters(step).items():
        marks += badge(letter, crossing_box(place).corners[0])
    lying = {each.strip.name for each in laid}
    loose = [strip for strip in weave.strips.values() if strip.name not in lying]
    board = picture.laid_picture(weave, laid).plus(marks)
    return side_by_side([board, picture.strips_picture(weave, True, loose)]) if loose else board


def _diagram(step: Deduction, known: Options) -> list[str]:
    """The crossings, with the strips that are laid after the step. A * marks the others that it looks at."""
    weave, names = known.weave, {lane_of(laid): laid.strip.name for laid in known.placed}
    marks = dict.fromkeys(step.cells, "*") | _letters(step)
    columns = range(len(weave.columns))
    rows = [["", *(names.get(Lane(True, c), "?") for c in columns)]]
    for r in range(len(weave.rows)):
        rows.append([names.get(Lane(False, r), "?"), *(marks.get((r, c), EMPTY) for c in columns)])
    return grid_text(rows).splitlines()
