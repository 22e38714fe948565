"""What guests get owes nothing to how the file is written."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.oracle import random_tower
from tests.oracle.cases import CASES
from tests.paper.test_answer_word import solved, words
from tests.paper.test_scramble import TOWERS, drafted
from towerweave import check, solve
from towerweave.core.handout import tell_an_order
from towerweave.core.paper import PaperOptions
from towerweave.drawing.shapes import Text
from towerweave.loading import parse_puzzle
from towerweave.tower.files.write import tower_text
from towerweave.tower.kind import KIND
from towerweave.tower.model.facts import facts_of
from towerweave.tower.model.frames import scramble

MADE = (".pdf", ".html", ".stl")


@pytest.mark.parametrize("case", [*TOWERS, *CASES[::2]], ids=str)
def test_a_tower_and_its_scrambles_are_one_printed_tower_with_the_same_solutions(case):
    tower = parse_puzzle(TOWERS.get(case) or random_tower(*case), "")
    handout = KIND.for_guests(tower)
    for seed in range(4):
        mixed = parse_puzzle(tower_text(scramble(tower, None, Random(seed))[0]), "")
        assert KIND.picture(KIND.for_guests(mixed).puzzle) == KIND.picture(handout.puzzle)
    written, printed = (solve(each, limit=2000).solutions for each in (tower, handout.puzzle))
    assert set(map(handout.printed_answer, written)) == set(printed)
    assert set(map(handout.written_answer, printed)) == set(written)
    for answer in written[:3]:
        carried = handout.printing.facts(facts_of(tower, answer))
        assert set(carried) == set(facts_of(handout.puzzle, handout.printed_answer(answer)))


@pytest.mark.parametrize(
    "command",
    [
        "print {} -o out.pdf --answer-word castle",
        "print {} -o out.pdf --solution",
        "hints {} -o out.pdf",
        "explain {} -o out.pdf",
        "view {} --html out.html",
        "export {} -o out --plain",
        "link {}",
    ],
)
def test_a_scramble_gives_the_same_bytes(run, command):
    def made(name):
        done = run(*command.format(name).split())
        assert done.code == 0
        return done.out, {file: file.read_bytes() for file in Path().glob("**/*.*") if file.suffix in MADE}

    assert run("scramble", "short-climb", "-o", "mixed.toml", "--seed", 1).code == 0
    assert made("short-climb") == made("mixed.toml")


def test_a_tower_written_in_its_solved_position_is_printed_in_any():
    """Each tower differs in a blocked cell or two, and all stand as they are written."""
    tower, answer = drafted("kitchen", "library")
    seen = set()
    for mask in range(64):
        floors = (
            floor.with_clues(
                {(0, column): "#."[mask >> (3 * index + column - 1) & 1] for column in (1, 2, 3)}
            )
            for index, floor in enumerate(tower.floors)
        )
        handout = KIND.for_guests(tower.with_layers(*floors))
        lowest = handout.printed_answer(answer).assembly[0]
        seen |= {
            ("first", handout.puzzle.floors[0].name),
            ("flipped", lowest.flipped),
            ("at", lowest.rotation),
        }
    assert len(seen) >= 7


def test_names_that_tell_the_order_do_not_reach_guests(run):
    tower, _ = solved("short-climb")
    floors = (
        replace(floor, name=name) for floor, name in zip(tower.floors, ("Cellar", "Attic"), strict=True)
    )
    Path("t.toml").write_text(tower_text(replace(tower, floors=tuple(floors))))
    assert run("kit", "t.toml", "-o", "kit").code == 0
    for file in Path("kit").glob("*/*.*"):
        text = words(file) if file.suffix == ".pdf" else file.read_text("utf-8")
        assert ("cellar" in text.lower()) == (file.name == "answer.json"), file
    assert check("t.toml", "kit/spoilers/answer.json")
    assert run("print", "t.toml", "-o", "one.pdf", "--only", "Attic").code == 0
    assert all(tell_an_order([name, "Hall A"]) for name in ("floor 2", "B", "top", "Erdgeschoss", "row_IV"))
    assert not tell_an_order(["Library", "silo", "oriental-house", "Küche", "meandering-words"])


def test_a_host_checks_a_stack_by_what_the_key_says(run):
    assert run("print", "three-floors", "-o", "key.pdf", "--solution").code == 0
    stack = re.search(r'--assembly "(\S+)"', words("key.pdf"))[1]
    assert run("check", "three-floors", "--assembly", stack).code == 0
    assert run("check", "three-floors", "--assembly", stack.split(",")[0]).code == 0
    turned = re.sub(r"r1c(\d)", lambda found: f"r1c{int(found[1]) % 8 + 1}", stack, count=1)
    assert run("check", "three-floors", "--assembly", turned).code == 1
    assert run("check", "three-floors", "--assembly", "silo:flipped:r1c2").code == 2


def test_what_verify_and_solve_say_of_the_assembly_is_what_check_takes(run):
    for command in "solve", "verify":
        said = re.findall(r"--assembly (\S+)", run(command, "short-climb").out)
        assert len(said) == 2
        assert all(run("check", "short-climb", "--assembly", *shlex.split(each)).code == 0 for each in said)


def test_with_flips_held_back_no_letter_is_upside_down():
    tower, answer = solved("three-floors")
    handout = KIND.for_guests(tower)
    lettered = KIND.with_answer_word(handout.puzzle, handout.printed_answer(answer), "castle")
    printable = KIND.printable(lettered, PaperOptions())
    drawings = [part.drawing for part in printable.parts[1:-1]]
    drawings += (note.picture for note in printable.rules if note.picture and note.key != "flips")
    letters = [shape for each in drawings for shape in each.shapes if isinstance(shape, Text)]
    assert letters
    assert not [each for each in letters if each.angle % 360 == 180]


def test_hints_start_from_work_in_the_file_s_frame(run):
    _, answer = solved("short-climb")
    data = answer.to_json()
    Path("right.json").write_text(json.dumps({"assembly": data["assembly"], "path": data["path"][:12]}))
    assert run("hints", "short-climb", "--from", "right.json", "--first", 1).code == 0
    data["assembly"][0]["rotation"] ^= 1
    Path("wrong.json").write_text(json.dumps({"assembly": data["assembly"]}))
    assert run("hints", "short-climb", "--from", "wrong.json").code == 1
