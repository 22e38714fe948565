"""Each step is checked against every layout, with only the crossings and meetings that the step names."""

import json
import re
from itertools import permutations, product

import pypdfium2
import pytest

import towerweave
from tests.weave.making import TIME_WEAVE, planted, walk
from towerweave.geometry.places import parse_place


def layouts(weave):
    """Each as {(strip, position, reversed)}, and the facts at each crossing."""

    def ways(strips):
        for order, turns in product(permutations(strips), product(weave.directions, repeat=len(strips))):
            laid = list(zip(order, turns, strict=True))
            facts = {(strip.name, number, turned) for number, (strip, turned) in enumerate(laid, 1)}
            yield facts, [strip.cells[::-1] if turned else strip.cells for strip, turned in laid]

    for (some, rows), (more, columns) in product(ways(weave.rows), ways(weave.columns)):
        places = product(range(len(rows)), range(len(columns)))
        yield some | more, {(r, c): (rows[r][c], columns[c][r]) for r, c in places}


def keeps(weave, step, crossings):
    named = map(parse_place, step["cells"]) if step["level"] < 3 else crossings
    if any(crossings[place][0].truth == crossings[place][1].truth for place in named):
        return False
    grid = {place: max(facts, key=lambda fact: fact.truth) for place, facts in crossings.items()}
    for clue in step["clues"]:
        other, passed = walk(weave, grid, clue["people"][0])
        if other != clue["people"][1] or clue["at"] not in (None, *passed):
            return False
    return True


def agrees(laid, step):
    return all(((f["strip"], f["position"], f["reversed"]) in laid) == f["holds"] for f in step["facts"])


@pytest.mark.parametrize(
    ("rows", "columns", "reversible", "seeds"), [(4, 4, False, 60), (3, 5, False, 25), (3, 3, True, 100)]
)
def test_each_step_follows_from_what_it_names(rows, columns, reversible, seeds):
    levels = set()
    for seed in range(seeds):
        weave, _ = planted(rows, columns, seed, reversible=reversible, ats=1 if reversible else 0.5)
        found = towerweave.explain(weave).to_json()
        left = list(layouts(weave)) if found["steps"] else []
        for step in found["steps"]:
            assert all(agrees(laid, step) for laid, crossings in left if keeps(weave, step, crossings)), step
            left = [each for each in left if agrees(each[0], step)]
            levels.add(step["level"])
            assert (step["technique"] is None) == (step["level"] == 4)
            assert len(step["text"].split()) <= 70
            assert not re.search(r"\br\d+c\d+", step["text"])
            assert all(letter in step["text"] for letter in step["marks"])
        assert len(left) == (found["status"] == "unique")
    assert levels >= {1, 3}


def test_the_steps_read_in_a_weave_s_terms(run):
    said = run("explain", "time-weave").out
    assert "the strip across must be false there" in said
    assert "The line from" in said
    found = json.loads(run("explain", "time-weave", "--json").out)
    assert (found["status"], found["level"]) == ("unique", 3)


def test_a_team_is_met_where_it_is(run, tmp_path):
    (tmp_path / "right.json").write_text(json.dumps({"rows": TIME_WEAVE["rows"]}))
    (tmp_path / "wrong.json").write_text(json.dumps({"rows": ["gum"]}))
    whole, rest = towerweave.explain("time-weave"), towerweave.explain("time-weave", tmp_path / "right.json")
    assert 0 < len(rest.steps) < len(whole.steps)
    assert not {fact["strip"] for step in rest.steps for fact in step.details["facts"]} & set(
        TIME_WEAVE["rows"]
    )
    done = run("hints", "time-weave", "--from", "right.json", "--first", 3)
    assert all(words in done.out for words in (rest.steps[0].where, rest.steps[0].why, rest.steps[0].follows))
    for command in ("hints", "explain"):
        done = run(command, "time-weave", "--from", "wrong.json")
        assert (done.code, done.out.strip()) == (1, "There is a mistake: gum is not row 1.")


def test_the_booklet_holds_every_step(run):
    assert run("explain", "time-weave", "-o", "b.pdf").code == 0
    words = " ".join(
        " ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument("b.pdf")
    )
    assert all(step.text in words for step in towerweave.explain("time-weave").steps)
