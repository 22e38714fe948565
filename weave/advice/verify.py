"""The setter's report: why a draft has no solution, how to rule out rivals, or which clues could go."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from towerweave.core.values import Fault
from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour, Drawing
from towerweave.files.errors import quoted
from towerweave.files.prose import counted, listed
from towerweave.geometry.places import parse_place
from towerweave.reasoning.report import Report
from towerweave.solver.search import Search
from towerweave.weave import checker
from towerweave.weave.advice import order_counts, searches
from towerweave.weave.model import Laid, Layout, Meeting, Weave, fact_name
from towerweave.weave.render import picture as pictures
from towerweave.weave.render import text
from towerweave.weave.render.picture import ReportPicture
from towerweave.weave.solve import can_be_covered, solutions
from towerweave.weave.solve.covering import covering_places
from towerweave.weave.weaving import Weaving


class WeaveReport(Report[Weave, Layout, Meeting]):
    _shown: ReportPicture | None = None
    _weaving: Weaving | None = None  # the one solution

    def __init__(self, search: Search) -> None:
        super().__init__(search)
        self.details["covering_orders"] = None  # until they are counted

    def picture(self) -> Drawing:
        if self.wrong:
            return _faulted("The intended answer", self.puzzle, self.wrong, self.faults).drawing()
        return (self._shown or ReportPicture({"The parts": pictures.parts_picture(self.puzzle)})).drawing()

    def clue_json(self, clue: Meeting) -> object:
        return {"people": list(clue.people), "at": clue.at or None}

    def show_clues(self, title: str, clues: Collection[Meeting], colour: Colour) -> None:
        if self._weaving and self._shown:
            self.add(title, (f"at = {quoted(each.at)} in the meeting of {each}" for each in clues))
            self._shown.frame(title, [self._weaving.place_of(each.at) for each in clues], colour)
        else:
            self.add(title, map(self._clue, clues))

    def begin(self, found: Sequence[Layout]) -> Layout | None:
        covering, sample = order_counts.counts(self.puzzle, found, self.search)
        funnel = order_counts.funnel(self.puzzle, covering, sample)
        self.add(funnel.title, funnel.lines)
        self.details["covering_orders"] = covering
        return searches.meant(self.puzzle, self.search) if len(found) > 1 else None

    def explain_none(self) -> None:
        if can_be_covered(self.puzzle, self.search):
            self._clashing_meetings()
        else:
            self._near_miss()

    def _near_miss(self) -> None:
        self.search.report("looking for the nearest miss")
        self.add_conflict([])  # no meeting is to blame
        lines = ["No order of the strips has just one true fact at every crossing."]
        if layout := searches.nearest_covering(self.puzzle, self.search):
            faults = checker.faults(self.puzzle, layout)
            lines += [f"This one comes nearest, and fails at {counted(len(faults), 'crossing')}:"]
            lines += [*self._order(layout), *map(str, faults)]
            self.details |= {"nearest": layout.to_json(), "clashes": [fault.to_json() for fault in faults]}
            self._shown = _faulted("The order that comes nearest", self.puzzle, layout, faults)
        self.add("The truths cannot work", lines)

    def _clashing_meetings(self) -> None:
        self.search.report("looking for meetings that contradict one another")
        reasoner = searches.reasoner(self.puzzle, self.search)
        clash = searches.meetings_among(reasoner.conflict(reasoner.given))
        self.add_clues(
            "conflict", "No order that covers the false facts has all these meetings", clash, palette.FAULT
        )
        nearly = next(solutions(replace(self.puzzle, meetings=clash[:-1]), self.search))
        reached = Weaving(replace(self.puzzle, meetings=clash), nearly)
        heading = f"Of the meetings that clash, this order fails only that of {clash[-1]}"
        self._shown = ReportPicture({heading: pictures.woven_picture(reached)})

    def explain_one(self, answer: Layout) -> None:
        self.add("The solution", self._order(answer))
        self.warnings += text.answer_warnings(self.puzzle, answer)
        self._weaving = Weaving(self.puzzle, answer)
        self._shown = ReportPicture({"The solution": pictures.woven_picture(self._weaving)})
        self._starts()
        reasoner, facts = searches.reasoner(self.puzzle, self.search), list(self._weaving.laid.values())
        self.find_spare(reasoner, [[each for each in self.puzzle.meetings if each.at]], facts)
        needed = searches.meetings_among(reasoner.conflict(reasoner.given, facts))
        self.details["needed_meetings"] = list(map(self.clue_json, needed))
        if needed:
            self.add("All that players need to be told of the meetings", map(self._clue, needed))
        else:
            self.add("The meetings", ["Players need none of them: the truths alone decide the order."])

    def _starts(self) -> None:
        places = covering_places(self.puzzle, self.search)
        lines = (
            f"{strip.label}: {listed(map(text.position_text, ways), joiner='or')}"
            for strip, ways in sorted(places.items(), key=lambda entry: len(entry[1]))
        )
        self.add("Where a team can start: the places that the truths alone leave", lines)
        self.details["places"] = {strip.name: len(ways) for strip, ways in places.items()}

    def explain_several(self, kept: Layout, rivals: Sequence[Layout]) -> None:
        weaving, reasoner = Weaving(self.puzzle, kept), searches.reasoner(self.puzzle, self.search)
        self.add("The solution to keep", self._order(kept))
        self.add_rival(kept, rivals[0])
        self.warnings += text.answer_warnings(self.puzzle, kept)
        self._shown = _compared(weaving, Weaving(self.puzzle, rivals[0]))

        self.search.report("looking for what all solutions share")
        shared = [each for each in reasoner.forced(weaving.laid.values()) if isinstance(each, Laid)]
        lines = [f"{laid.strip.name} is {text.position_text(laid)}" for laid in shared]
        self.add("What all solutions share", lines or ["No strip has the same place in all of them."])
        self.details["shared"] = [laid.strip.name for laid in shared]

        self.search.report("looking for a clue to add")
        clue = searches.best_clue(weaving, self.search)
        self.add("A clue to add", [_clue_text(clue) if clue else _NO_CLUE])
        if clue:
            place = weaving.laid[clue.strip.name].crossing(clue.cell)
            meaning = f"A clue to add: the line of {clue.meeting} passes this fact"
            self._shown.frame(meaning, [place], palette.FAULT, margin=0.1)
        self.details["suggestion"] = clue and {
            "people": list(clue.meeting.people),
            "strip": clue.strip.name,
            "cell": clue.cell + 1,
        }

    def _order(self, layout: Layout) -> Iterator[str]:
        weaving = Weaving(self.puzzle, layout)
        yield f"Rows: {text.order_text(weaving.rows)}"
        yield f"Columns: {text.order_text(weaving.columns)}"

    def _clue(self, meeting: Meeting) -> str:
        return f"{meeting}, at {fact_name(*self.puzzle.ids[meeting.at])}" if meeting.at else str(meeting)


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
