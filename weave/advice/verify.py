"""The setter's report: why a draft has no solution, how to rule out rivals, or which clues could go."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from towerweave.core.reports import Diagnosis, Remarks, Section
from towerweave.core.values import Fault, Status, vouch
from towerweave.drawing import palette
from towerweave.files.errors import quoted
from towerweave.files.prose import counted, listed
from towerweave.geometry.places import parse_place
from towerweave.solver.search import Search, SearchStoppedError
from towerweave.weave import checker
from towerweave.weave.advice import order_counts, searches
from towerweave.weave.model import Laid, Layout, Meeting, Weave, fact_name
from towerweave.weave.render import picture as pictures
from towerweave.weave.render import text
from towerweave.weave.render.picture import ReportPicture
from towerweave.weave.solve import can_be_covered, solutions
from towerweave.weave.solve.covering import covering_places
from towerweave.weave.weaving import Weaving


def verify(weave: Weave, intended: Layout | None, search: Search) -> Diagnosis:
    report = _Report(weave, search)
    if intended is not None and (faults := checker.faults(weave, intended)):
        report.refuse(intended, faults)
        intended = None
    with suppress(SearchStoppedError):
        report.diagnose(intended)
    remarks = Remarks(tuple(report.sections), report.details, tuple(report.warnings))
    picture = report.refusal or report.picture or ReportPicture({"The parts": pictures.parts_picture(weave)})
    return Diagnosis(report.status, remarks, picture.drawing())


class _Report:
    """Gathers findings one by one, so that a search that is stopped keeps those that it has."""

    def __init__(self, weave: Weave, search: Search) -> None:
        self.weave, self.search = weave, search
        self.reasoner = searches.reasoner(weave, search)
        self.status: Status = "unknown"
        self.sections: list[Section] = []
        self.details: dict[str, Any] = {"covering_orders": None}
        self.warnings: list[str] = []
        self.picture: ReportPicture | None = None
        self.refusal: ReportPicture | None = None  # of a wrong intended answer

    def refuse(self, intended: Layout, faults: Sequence[Fault]) -> None:
        self._add("The intended answer is wrong", map(str, faults))
        self.details["answer_faults"] = [fault.to_json() for fault in faults]
        self.refusal = _faulted("The intended answer", self.weave, intended, faults)

    def diagnose(self, intended: Layout | None) -> None:
        found = list(islice(solutions(self.weave, self.search), 2))
        for layout in found:
            vouch(checker.faults(self.weave, layout))
        self.status = "multiple" if len(found) > 1 else "unique" if found else "none"
        covering, sample = order_counts.counts(self.weave, found, self.search)
        self.sections.append(order_counts.funnel(self.weave, covering, sample))
        self.details["covering_orders"] = covering
        if len(found) > 1:
            self._several(intended or searches.meant(self.weave, self.search) or found[0], found)
        elif found:
            self._one(found[0])
        elif can_be_covered(self.weave, self.search):
            self._clashing_meetings()
        else:
            self._near_miss()

    def _near_miss(self) -> None:
        self.search.report("looking for the nearest miss")
        lines = ["No order of the strips has just one true fact at every crossing."]
        if layout := searches.nearest_covering(self.weave, self.search):
            faults = checker.faults(self.weave, layout)
            lines += [f"This one comes nearest, and fails at {counted(len(faults), 'crossing')}:"]
            lines += [*self._order(layout), *map(str, faults)]
            self.details["nearest"] = layout.to_json()
            self.details["conflict"] = []  # no meeting is to blame
            self.details["clashes"] = [fault.to_json() for fault in faults]
            self.picture = _faulted("The order that comes nearest", self.weave, layout, faults)
        self._add("The truths cannot work", lines)

    def _clashing_meetings(self) -> None:
        self.search.report("looking for meetings that contradict one another")
        clash = searches.meetings_among(self.reasoner.conflict(self.reasoner.given))
        opening = "these meetings together; any fewer can be had" if len(clash) > 1 else "this meeting"
        self._add("The lines cannot work", [f"No covering order has {opening}:", *map(self._clue, clash)])
        self.details["conflict"] = [_meeting_json(meeting) for meeting in clash]
        nearly = next(solutions(replace(self.weave, meetings=clash[:-1]), self.search))
        reached = Weaving(replace(self.weave, meetings=clash), nearly)
        heading = f"Of the meetings that clash, this order fails only that of {clash[-1]}"
        self.picture = ReportPicture({heading: pictures.woven_picture(reached)})

    def _one(self, answer: Layout) -> None:
        self._add("The solution", self._order(answer))
        self.details["solution"] = answer.to_json()
        self.warnings += text.answer_warnings(self.weave, answer)
        weaving = Weaving(self.weave, answer)
        self.picture = ReportPicture({"The solution": pictures.woven_picture(weaving)})
        self._starts()
        self.search.report("looking for spare clues")
        facts, ats = list(weaving.laid.values()), [each for each in self.weave.meetings if each.at]
        needed_ats = dict(self.reasoner.needed(ats, facts))
        ats = [each for each in ats if each not in needed_ats]
        self.details["spare"] = [_meeting_json(meeting) for meeting in ats]
        if ats:
            lines = (f"at = {quoted(meeting.at)} in the meeting of {meeting}" for meeting in ats)
            self._add("Clues that could go, each on its own", lines)
            places = [weaving.place_of(meeting.at) for meeting in ats]
            self.picture.frame('A fact whose "at" could go on its own', places, palette.BLUE)
        needed = searches.meetings_among(self.reasoner.conflict(self.reasoner.given, facts))
        self.details["needed_meetings"] = [_meeting_json(meeting) for meeting in needed]
        if needed:
            self._add("All that players need to be told of the meetings", map(self._clue, needed))
        else:
            self._add("The meetings", ["Players need none of them: the truths alone decide the order."])

    def _starts(self) -> None:
        places = covering_places(self.weave, self.search)
        lines = (
            f"{strip.label}: {listed(map(text.position_text, ways), joiner='or')}"
            for strip, ways in sorted(places.items(), key=lambda entry: len(entry[1]))
        )
        self._add("Where a team can start: the places that the truths alone leave", lines)
        self.details["places"] = {strip.name: len(ways) for strip, ways in places.items()}

    def _several(self, intended: Layout, found: Sequence[Layout]) -> None:
        weaving = Weaving(self.weave, intended)
        rival = next(each for each in found if Weaving(self.weave, each).laid != weaving.laid)
        self._add("The solution to keep", self._order(intended))
        self._add("Where a rival differs", text.differences(self.weave, intended, rival))
        self.details |= {"solution": intended.to_json(), "rival": rival.to_json()}
        self.warnings += text.answer_warnings(self.weave, intended)
        self.picture = _compared(weaving, Weaving(self.weave, rival))

        self.search.report("looking for what all solutions share")
        shared = [each for each in self.reasoner.forced(weaving.laid.values()) if isinstance(each, Laid)]
        lines = [f"{laid.strip.name} is {text.position_text(laid)}" for laid in shared]
        self._add("What all solutions share", lines or ["No strip has the same place in all of them."])
        self.details["shared"] = [laid.strip.name for laid in shared]

        self.search.report("looking for a clue to add")
        clue = searches.best_clue(weaving, self.search)
        self._add("A clue to add", [_clue_text(clue) if clue else _NO_CLUE])
        if clue:
            place = weaving.laid[clue.strip.name].crossing(clue.cell)
            meaning = f"A clue to add: the line of {clue.meeting} passes this fact"
            self.picture.frame(meaning, [place], palette.FAULT, margin=0.1)
        self.details["suggestion"] = clue and {
            "people": list(clue.meeting.people),
            "strip": clue.strip.name,
            "cell": clue.cell + 1,
        }

    def _order(self, layout: Layout) -> Iterator[str]:
        weaving = Weaving(self.weave, layout)
        yield f"Rows: {text.order_text(weaving.rows)}"
        yield f"Columns: {text.order_text(weaving.columns)}"

    def _clue(self, meeting: Meeting) -> str:
        return f"{meeting}, at {fact_name(*self.weave.ids[meeting.at])}" if meeting.at else str(meeting)

    def _add(self, title: str, lines: Iterable[str]) -> None:
        self.sections.append(Section(title, tuple(lines)))


_NO_CLUE = (
    "No single `at` lowers the number of solutions. Make the strips that differ less alike: "
    "swap the true and the false fact at one of their crossings, or change a top tile and its meetings."
)


def _clue_text(clue: searches.NewAt) -> str:
    known = clue.strip.cells[clue.cell].id
    fact = fact_name(clue.strip, clue.cell)
    where = f"the meeting of {clue.meeting}"
    if known:
        how = f"In {where}, set at = {quoted(known)}, which is {fact}"
    else:
        how = f"Give an id to {fact}, and make that the `at` of {where}"
    effect = f"That rules out {counted(clue.removed, 'rival')}"
    if clue.is_last:
        effect += " and leaves one solution"
    elif not clue.counted_all:
        effect += " or more"
    return f"{how}. {effect}."


def _meeting_json(meeting: Meeting) -> dict[str, Any]:
    return {"people": list(meeting.people), "at": meeting.at or None}


def _faulted(heading: str, weave: Weave, layout: Layout, faults: Sequence[Fault]) -> ReportPicture:
    if any(checker.order_faults(weave, layout)):
        return ReportPicture({f"{heading} cannot be laid": pictures.parts_picture(weave)})
    picture = ReportPicture({heading: pictures.picture(weave, layout)})
    places = [place for fault in faults if (place := parse_place(fault.place))]
    picture.frame("A crossing where it fails", places, palette.FAULT)
    return picture


def _compared(kept: Weaving, rival: Weaving) -> ReportPicture:
    """Two solutions side by side, with frames where another fact shows."""
    places = [
        place for place, each in kept.crossings.items() if each.shown is not rival.crossings[place].shown
    ]
    picture = ReportPicture(
        {"The solution to keep": pictures.woven_picture(kept), "A rival": pictures.woven_picture(rival)}
    )
    picture.frame("What the solution to keep shows", places, palette.PATH)
    picture.frame("What the rival shows instead", places, palette.RIVAL, board=1)
    return picture
