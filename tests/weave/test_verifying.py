from dataclasses import replace

import pytest

import towerweave
from tests.weave.making import TIME_WEAVE, brute_force, checkerboard, planted, repaired, with_fact
from towerweave.drawing.shapes import Text
from towerweave.solver.search import Search
from towerweave.weave.kind import KIND
from towerweave.weave.model import Layout, Meeting
from towerweave.weave.solve.covering import covering_places

WEAVE = towerweave.load("time-weave")


def verify(weave, intended=None):
    diagnosis = KIND.verify(weave, intended, Search())
    return diagnosis.status, diagnosis.remarks.details


def with_meetings(weave, listed):
    return replace(weave, meetings=tuple(Meeting(tuple(m["people"]), m["at"] or "") for m in listed))


def count(weave):
    return len(brute_force(weave)[1])


def each_loosening(listed):
    for meeting in listed:
        yield [each for each in listed if each != meeting]
        if meeting["at"]:
            yield [each | {"at": None} if each == meeting else each for each in listed]


def weaves(wanted, make):
    """The first few seeded weaves whose number of solutions is wanted."""
    found = (weave for seed in range(100) if wanted(count(weave := make(seed))))
    return [next(found) for _ in range(4)]


def loose(seed, ats=0.4):
    return planted(4, 4, seed, over=checkerboard, ats=ats)[0]


def test_a_contradiction_is_one_and_has_nothing_to_spare():
    for weave in weaves(lambda solutions: solutions == 0, lambda seed: repaired(loose(seed), seed)):
        status, details = verify(weave)
        assert status == "none"
        assert count(with_meetings(weave, details["conflict"])) == 0
        assert all(count(with_meetings(weave, less)) for less in each_loosening(details["conflict"]))


def test_a_wrong_truth_is_found_at_its_crossing():
    status, details = verify(with_fact(WEAVE, "tel", 3, truth=False))
    (clash,) = details["clashes"]
    assert (status, details["covering_orders"], clash["code"]) == ("none", 0, "neither-true")
    assert "cell 4 of row tel" in clash["message"]


def test_what_is_called_spare_is_spare():
    for weave in weaves(lambda solutions: solutions == 1, lambda seed: loose(seed, 0.8)):
        status, details = verify(weave)
        listed = [{"people": list(each.people), "at": each.at or None} for each in weave.meetings]
        for meeting in filter(lambda each: each["at"], listed):
            without = [each | {"at": None} if each == meeting else each for each in listed]
            assert (count(with_meetings(weave, without)) == 1) == (meeting in details["spare"])
        assert (status, count(with_meetings(weave, details["needed_meetings"]))) == ("unique", 1)
        assert all(
            count(with_meetings(weave, less)) > 1 for less in each_loosening(details["needed_meetings"])
        )


def test_a_suggested_clue_removes_a_rival_and_keeps_the_answer():
    for weave in weaves(lambda solutions: solutions > 1, loose):
        before = brute_force(weave)[1]
        intended = max(before)
        status, details = verify(weave, Layout(*intended[:2]))
        clue = details["suggestion"]
        people, at = tuple(clue["people"]), weave.strips[clue["strip"]].cells[clue["cell"] - 1].id
        meetings = tuple(Meeting(people, at) if each.people == people else each for each in weave.meetings)
        after = brute_force(replace(weave, meetings=meetings))[1]
        assert status == "multiple"
        assert intended in after
        assert len(after) < len(before)
        lanes = zip(*(rows + columns for rows, columns, _ in before), strict=True)
        assert set(details["shared"]) == {lane[0] for lane in lanes if len(set(lane)) == 1}


def test_the_solution_to_keep_is_the_one_that_spells_the_message():
    (weave, *_) = weaves(lambda solutions: solutions > 2, lambda seed: loose(seed, 0))
    meant = towerweave.solve(weave, limit=3).solutions[-1]
    assert verify(replace(weave, message=meant.message))[1]["solution"] == meant.to_json()


def test_years_are_blamed_only_if_no_solution_spells_the_message():
    (weave, *_) = weaves(lambda solutions: solutions > 2, lambda seed: loose(seed, 0))
    *rivals, meant = towerweave.solve(weave, limit=3).solutions
    for message, is_blamed in (meant.message, False), ("zzz", True):
        warnings = KIND.remarks(replace(weave, message=message), rivals, Search()).warnings
        assert any("spells" in warning for warning in warnings) == is_blamed


def test_the_picture_says_which_board_is_which_and_what_to_add():
    (weave, *_) = weaves(lambda solutions: solutions > 1, loose)
    shapes = KIND.verify(weave, None, Search()).picture.shapes
    texts = {shape.text.partition(":")[0]: shape.at[0] for shape in shapes if isinstance(shape, Text)}
    assert texts["The solution to keep"] < texts["A rival"]
    assert "A clue to add" in texts


def test_a_wrong_intended_answer_is_reported():
    status, details = verify(WEAVE, Layout(("gan",), ()))
    assert (status, details["answer_faults"][0]["code"]) == ("unique", "missing-strip")


def test_a_stopped_report_claims_nothing():
    assert KIND.verify(WEAVE, None, Search(time_limit=0)).status == "unknown"


@pytest.mark.parametrize("seed", range(3))
def test_the_places_that_the_truths_leave(seed):
    weave = replace(planted(3, 3, seed, reversible=True)[0], meetings=())
    expected = {
        (name, lane, name in turned)
        for *sides, turned in brute_force(weave)[1]
        for side in sides
        for lane, name in enumerate(side)
    }
    ways = (laid for each in covering_places(weave, Search()).values() for laid in each)
    assert {(laid.strip.name, laid.lane, laid.is_reversed) for laid in ways} == expected


def test_hints_go_from_a_nudge_to_the_answer():
    (answer,) = towerweave.solve(WEAVE).solutions
    hints = KIND.hints(WEAVE, answer, Search())
    texts = {hint.title: hint.text for hint in hints}
    assert not any(name in hints[0].text.split() for name in WEAVE.strips)
    step = towerweave.explain(WEAVE).steps[0]
    assert [text for title, text in texts.items() if title.startswith("Step 1:")] == [
        step.where,
        f"{step.why} {step.technique.sentence}",
        step.follows,
    ]
    assert [TIME_WEAVE["message"] in hint.text for hint in hints] == [False] * (len(hints) - 1) + [True]
