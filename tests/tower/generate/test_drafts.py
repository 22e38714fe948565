import re
from itertools import pairwise

import pytest

from towerweave import load, solve
from towerweave.tower.files.write import tower_text
from towerweave.tower.model.assembly import Stack

BLANK = "'''\n......\n......\n......\n'''"
DRAFT = f"""kind = "tower"
title = "Picnic"

[[floor]]
rule = "kaisu"
grid = {BLANK}
path = '''
. .  . . . .
. >  v . . .
. *^ v . . .
'''

[[floor]]
rule = "icebarn"
position = 1
grid = '''
. . . . . .
. ~ . . # .
. . . . . .
'''
path = '''
. ↓  . . . .
> >V . x # .
. .  . . . .
'''
"""


def floor(rule="plain", **keys):
    lines = [f"{key} = {value}" for key, value in {"grid": BLANK, **keys}.items()]
    return "\n".join(["[[floor]]", f'rule = "{rule}"', *lines, ""])


@pytest.fixture
def finish(run, tmp_path):
    def finish(text, *options):
        (tmp_path / "draft.toml").write_text(text, encoding="utf-8")
        return run("generate", "tower", "-o", "done.toml", "--from", "draft.toml", "--seed", 1, *options)

    return finish


def solved(name="done.toml"):
    tower = load(name)
    result = solve(tower)
    assert result.status == "unique"
    (answer,) = result.solutions
    return tower, answer, Stack(tower, answer.assembly).trails(answer)


def test_floors_clues_pins_and_stretches_are_kept(finish, tmp_path):
    assert finish(DRAFT, "--floors", "elbschiffer").code == 0
    tower, answer, trails = solved()
    assert tower.title == "Picnic"
    assert {each.name for each in tower.floors} == {"kaisu", "icebarn", "elbschiffer"}
    assert answer.assembly[0].layer == "icebarn"
    icebarn = tower.layers["icebarn"]
    assert (icebarn.marked("~"), icebarn.clue((1, 4)), icebarn.pin.position) == ([(1, 1)], "#", 1)
    moves = {(step.place, step.goes) for step in trails["icebarn"].steps}
    assert {((0, 1), "v"), ((1, 0), ">"), ((1, 1), ">"), ((1, 1), "v")} <= moves
    assert (1, 3) not in trails["icebarn"].at
    assert [(2, 1), (1, 1), (1, 2), (2, 2)] in [
        [step.place for step in each] for each in trails["kaisu"].visits
    ]
    assert "path" not in (tmp_path / "done.toml").read_text()


def test_a_whole_drawn_path_is_the_solution(finish):
    path = "'''\n> > v ^ < <\n^ v < > > ^\n*^ v x *^ x x\n'''"
    assert finish(f'kind = "tower"\n{floor("meandering-words", path=path)}').code == 0
    tower, _, trails = solved()
    assert sorted(map(len, trails["meandering-words"].visits)) == [7, 8]
    assert sorted(map(len, tower.floors[0].rule.words)) == [7, 8]


def test_regions_words_and_marks_are_kept(finish):
    regions = "'''\naabbcc\naabbcc\nddeeff\n'''"
    garden = "[garden]\nrule = 'remaze'\nentrance = 2\ngrid = '''\n...x..\n......\n'''\n"
    deck = "[deck]\nrule = 'slitherlink'\ngrid = '''\n...\n.3....\n'''\npath = '''\n......\n.^....\n'''\n"
    house = floor("oriental-house", regions=regions, grid="'''\n^.....\n......\n......\n'''")
    assert (
        finish(f'kind = "tower"\n{garden}{house}{floor("meandering-words", words=["cake"])}{deck}').code == 0
    )
    tower, answer, _ = solved()
    assert tower.layers["oriental-house"].rule.labels == tuple(map(tuple, regions.split()[1:-1]))
    assert "CAKE" in tower.layers["meandering-words"].rule.words
    marks = tower.garden.clue((0, 3)), tower.layers["oriental-house"].clue((0, 0)), tower.deck.clue((1, 1))
    assert marks == ("x", "^", "3")
    assert (("deck", (2, 1)), ("deck", (1, 1))) in pairwise(answer.path)


def test_a_tower_that_only_lacks_clues_gets_only_clues(finish):
    whole = load("first-climb")
    loose = whole.with_layers(whole.deck.with_clues(dict.fromkeys(list(whole.deck.clued)[1:], ".")))
    assert solve(loose).status == "multiple"
    assert finish(tower_text(loose)).code == 0
    tower, _, _ = solved()
    assert tower.garden == whole.garden
    for layer in loose.layers.values():
        assert tower.layers[layer.name].rule == layer.rule
        assert all(set(clue) <= set(tower.layers[layer.name].clue(at)) for at, clue in layer.clued.items())


def test_solve_leaves_the_path_out(run, tmp_path):
    tower = load("first-climb")
    rows = "\n".join("x" * tower.around for _ in tower.floors[0].clues)
    text = tower_text(tower).replace("[[floor]]\n", f"[[floor]]\npath = '''\n{rows}\n'''\n", 1)
    (tmp_path / "draft.toml").write_text(text)
    assert load("draft.toml").layers == tower.layers
    done = run("solve", "draft.toml")
    assert done.code == 0


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (floor(path="'''\n......\n..q...\n......\n'''"), 'draft.toml:11: plain r2c3: unknown mark "q"'),
        (floor(path="'''\n......\n'''"), "path has 1 row"),
        (floor(path="'''\n>v . . . . .\n......\n......\n'''"), "leaves here twice"),
        (floor(grid="'#.....'", path="'>.....'"), "blocked cell"),
        (floor(path="'''\n>v....\n^<....\n......\n'''"), "plain: no path that keeps its rule and clues"),
        (floor("silo", grid="'''\n......\n######\n..L...\n'''"), "silo: no path from one rim"),
        (floor() + "[deck]\nrule = 'plain'\ngrid = '......'", "deck: a deck has no cells to block"),
        (
            floor(name="'a'", position=1, grid="'..#...'", path="'*^ x # x x x'")
            + floor(name="'b'", grid="'......'", path="'*> v *^ x x x'", flipped="false"),
            "no assembly joins them",
        ),
        ("", "no layer"),
        ("[deck]\nrule = 'slitherlink'\ngrid = '......'", "needs a floor"),
    ],
)
def test_a_draft_that_cannot_work_is_refused(finish, tmp_path, text, reason):
    done = finish(f'kind = "tower"\n{text}')
    assert done.code == 2
    assert reason in done.err
    assert not (tmp_path / "done.toml").exists()


def test_the_intent_is_kept_and_not_given_away(finish, tmp_path):
    intent = '[intent]\nassembly = "icebarn:flipped:2,elbschiffer"\n'
    intent += 'facts = [{ between = ["elbschiffer:r2c1", "elbschiffer:r2c2"], path = true }]\n'
    assert finish(f'kind = "tower"\n{intent}{floor("elbschiffer")}{floor("icebarn")}').code == 0
    _, answer, _ = solved()
    assert answer.to_json()["assembly"][0] == {"layer": "icebarn", "flipped": True, "rotation": 2}
    assert {("elbschiffer", (1, 0)), ("elbschiffer", (1, 1))} in map(set, pairwise(answer.path))
    assert not re.search("intent|position|rotation|flipped", (tmp_path / "done.toml").read_text())


def test_a_picture_stays_untouched_and_upright(finish):
    rows = [". ? ? . ? ? . .", "? . . ? . . ? .", ". ? ? . ? ? . ."]
    grid = "'''\n" + "\n".join(rows) + "\n'''"
    assert finish(f'kind = "tower"\n{floor("elbschiffer", grid=grid, picture="true")}').code == 0
    tower, answer, _ = solved()
    (drawn,) = tower.floors
    assert [" ".join("." if clue == "." else "?" for clue in row) for row in drawn.clues] == rows
    assert (drawn.blocked, answer.assembly[0].flipped) == (frozenset(), False)
