"""Every reader, for fuzzing: good inputs, each with a function that takes it as far as the commands do."""

import base64
import json
import os
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import towerweave
from tests.flat.test_importing import penpa
from towerweave.commands.generate_tower import _words
from towerweave.core.paper import PaperOptions
from towerweave.files.language import counted, language_tag, speaking, tr
from towerweave.files.tables import Table
from towerweave.kinds import kind_of
from towerweave.loading import load_attempt, partial_table, time_spent
from towerweave.paper.wording import Wording
from towerweave.solver.search import Search, SearchStoppedError
from towerweave.studio import drafts
from towerweave.tower.flat.importing import imported_floor, with_floor
from towerweave.tower.generate.drafts import read_draft
from towerweave.tower.generate.own_words import with_words
from towerweave.weave.generate.fact_lists import read_facts
from towerweave.weave.generate.people_lists import read_people
from towerweave.weave.generate.spreadsheet import from_file

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"

_ADDRESSES = (
    *("icebarn/4/4/4gh090do/9/12", "kaisu/4/3/11419400i00ii0ii0iii", "slither/3/3/213ggg3g0"),
    *("masyu/f/3/2/b5", "simpleloop/3/2/gg", "yajilin/3/2/21a9100.a31", "geradeweg/3/2/2g.0g-10"),
    *("country/3/2/g02", "detour/3/2/g01", "haisu/3/2/113200g1j"),
)
_PENPA = {
    "masyu": {"symbol": {(0, 0): [2, "circle_L", 1], (1, 1): [1, "circle_L", 1]}, "surface": {(2, 0): 4}},
    "yajilin": {"number": {(0, 0): ["1_3", 1, "2"], (1, 1): ["?", 1, "2"]}},
    "slitherlink": {"number": {(0, 0): [2, 1, "1"]}, "numberS": {(11, 3, 4): ["3", 1]}},
    "icebarn": {
        "surface": {(1, 1): 5},
        "symbol": {(0, -1, 3): [5, "arrow_S", 1], (0, 1, 2): [3, "arrow_S", 1], (2, 3, 2): [7, "arrow_B", 1]},
    },
    "haisu": {
        "lineE": {((-1, 0, 1), (0, 0, 1)): 2, ((0, -1, 1), (0, 0, 1)): 2},
        "number": {(0, 0): ["S", 1, "1"], (2, 3): ["G", 1, "1"], (1, 1): [2, 1, "1"]},
    },
}
_FACTS = [
    {"between": ["silo:r1c2", "silo:r1c3"], "path": True},
    {"between": ["garden:r1c3", "garden:r1c4"], "branch": True},
    {"from": "silo:r1c3", "to": "silo:top"},
    {"layer": "silo", "position": 3, "flipped": False, "rotation": 0, "under": "meandering-words"},
    {"at": "meandering-words:r1c1", "word": "MOAT", "path": True, "heading": ">", "enters": True},
]
_DRAFT = """
[[floor]]
name = "mine"
rule = "own"
wording = "Turn on the star."
grid = ". ★ 2x #"
path = "> ^ . ."

[[floor]]
rule = "yajilin"
grid = '''
. . . 0<
. . . .
'''

[intent]
assembly = "cellar:0,icebarn:flipped:2,deck:2"
facts = [{ between = ["silo:r1c2", "silo:r1c3"], path = true }, { layer = "silo", position = 3 }]
"""
_CATALOGUE = r"""msgid ""
msgstr "Language: de\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

#, fuzzy
msgid "Rules"
msgstr "Regeln"

msgid "Hint {number}"
msgstr "Tipp {number}"

msgid "way"
msgid_plural "ways"
msgstr[0] "Lage"
msgstr[1] "Lagen"
"""
_EDITS = {
    "tower": (
        {"edit": "add_floor", "rule": "kaisu", "high": 2},
        {"edit": "remove_floor", "layer": "plain"},
        {"edit": "rename_floor", "layer": "silo", "name": "barn"},
        {"edit": "set_rule", "layer": "silo", "rule": "detour"},
        {"edit": "set_keys", "layer": "meandering-words", "keys": {"words": ["MOAT"], "position": 4}},
        {"edit": "set_clue", "layer": "icebarn", "cell": "r1c2", "mark": "~", "on": True},
        {"edit": "set_border", "layer": "cellar", "cells": ["r1c2", "r1c3"], "on": True},
        {"edit": "set_border", "layer": "garden", "cells": ["r1c2", "r1c3"], "on": False},
        {"edit": "set_rows", "layer": "silo", "lengths": [4, 4, 4]},
        {"edit": "set_width", "around": 6},
        {"edit": "set_intent", "facts": _FACTS, "layers": ["silo"], "assembly": True},
    ),
    "weave": (
        {"edit": "set_keys", "keys": {"title": "Ours", "code": "marks"}},
        {"edit": "set_size", "rows": 2, "columns": 4},
        {"edit": "rename_person", "edge": "top", "index": 1, "name": "Ada"},
        {"edit": "set_entry", "key": "row", "index": 0, "keys": {"name": "yew"}},
        {"edit": "set_facts", "first": 2, "field": "year", "pasted": '44 BC\t"Ides"\tno\n1969\tMoon\tyes'},
    ),
}


def readers(folder):
    good = {kind: towerweave.load(FIXTURES / f"{kind}.toml") for kind in _EDITS}
    good |= {
        kind: towerweave.load(FIXTURES / f"{kind}.toml") for kind in ("heartbreaker", "tarot", "letters")
    }
    files = {kind: _fixture(f"{kind}.toml") for kind in good}
    good["flat"] = towerweave.load(_fixture("flat.txt"))
    answers = [(puzzle, _fixture(f"{kind}.json")) for kind, puzzle in good.items()]
    answers += [(good[kind], _fixture(f"{kind}.game.json")) for kind in _EDITS]
    tower, draft = good["tower"], files["tower"] + _DRAFT
    wording = Wording(tuple(kind_of(tower).printable(tower, PaperOptions()).rules))

    def filed(read, *before, name="input.txt"):
        def save_and_read(text):
            (folder / name).write_bytes(os.fsencode(text))
            read(*before, folder / name)

        return save_and_read

    def puzzles(*kinds):
        return [(files[kind], filed(_puzzle, kind)) for kind in kinds]

    return {
        "tower": [*puzzles("tower"), (draft, filed(_puzzle, "tower"))],
        "weave-and-placement": puzzles("weave", "heartbreaker", "tarot", "letters"),
        "draft": [(text, filed(_draft)) for text in (draft, files["weave"])]
        + [(draft, filed(_to_finish)), (files["tower"], filed(_imported_into))],
        "answer": [(text, filed(_judge, puzzle)) for puzzle, text in answers],
        "partial": [
            *((text, filed(_partial, puzzle)) for puzzle, text in answers),
            (json.dumps({"facts": _FACTS}), filed(_partial, tower)),
            ("cellar:0,icebarn:flipped:1,?,deck:2", partial(_assembly, tower)),
            ("rows=ash,?,elm;columns=?", partial(_assembly, good["weave"])),
        ],
        "puzzlink": [(f"https://puzz.link/p?{each}", partial(_address, None)) for each in _ADDRESSES],
        "penpa": [(_inflated(penpa(marks)), partial(_deflated, rule)) for rule, marks in _PENPA.items()]
        + [(penpa(_PENPA["masyu"]), partial(_address, "masyu"))],
        "list": [
            ('year,text,truth\n1969,"Moon, at last",true\n44 BC,Ides,no\n', filed(_sheet, read_facts)),
            (_code_page("Jahr;Text;Wahr\n1989;Zürich;ja\n1998;Köln;nein\n"), filed(_sheet, read_facts)),
            ("sep=\t\nMoon\t1969\nWall\t1989\n", filed(_sheet, read_facts)),
            ("Our guests, 2026\nfirst,second\nAda,Charles\nMarie,Pierre\n", filed(_sheet, read_people)),
        ],
        "words-and-wording": [
            ("ä, ß\no; i\n", filed(lambda path: with_words(tower, _words(str(path), None)))),
            (wording.as_toml(), filed(wording.reworded)),
        ],
        "catalogue": [(_CATALOGUE, filed(_translate, name="input.po"))],
        "edit": [(json.dumps(edit), partial(_edit, files[kind])) for kind in _EDITS for edit in _EDITS[kind]],
    }


def _fixture(name):
    return (FIXTURES / name).read_text("utf-8")


def _code_page(text):
    return os.fsdecode(text.encode("windows-1252"))


def _puzzle(kind, path):
    puzzle = towerweave.load(path)
    kind_of(puzzle).picture(puzzle)
    _judge(puzzle, FIXTURES / f"{kind}.json")


def _judge(puzzle, path):
    kind = kind_of(puzzle)
    for answer in load_attempt(puzzle, path)[0]:
        kind.picture(puzzle, answer, list(kind.faults(puzzle, answer)))
    time_spent(path)


def _partial(puzzle, source):
    with suppress(SearchStoppedError):
        kind_of(puzzle).partial_faults(puzzle, partial_table(puzzle, source), Search(0.02, workers=1))


def _assembly(puzzle, text):
    kind_of(puzzle).workbench(puzzle).read_layout(text)
    _partial(puzzle, kind_of(puzzle).read_assembly(puzzle, text))


def _text(path):
    return path.read_text("utf-8", "replace")


def _draft(path):
    json.dumps(drafts.view_of(_text(path), "draft"))


def _to_finish(path):
    Table.from_toml(_text(path), "draft").read(lambda table: read_draft(table, ["masyu"], 2, Random(1)))


def _imported_into(path):
    with_floor(_text(path), imported_floor("https://puzz.link/p?masyu/4/4/i", None)[0], "draft")


def _address(rule, text):
    with suppress(towerweave.InputError):
        with_floor("", imported_floor(text, rule)[0], "draft")
    puzzle = towerweave.load(text, rule=rule)
    kind_of(puzzle).picture(puzzle)


def _inflated(address):
    return zlib.decompress(base64.b64decode(address.partition("&p=")[2]), -15).decode()


def _deflated(rule, text):
    packed = base64.b64encode(zlib.compress(os.fsencode(text), wbits=-15)).decode()
    _address(rule, f"https://swaroopg92.github.io/penpa-edit/#m=edit&p={packed}")


def _sheet(read, path):
    read(from_file(path, bool, on_guess=str))


def _translate(path):
    with speaking(str(path)):
        return tr("Hint {number}", number=counted(2, "way")), counted(1000, "way"), language_tag()


def _edit(text, edit):
    try:
        text = drafts.edited(text, [json.loads(edit)])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise towerweave.InputError("the server answers such a request with status 400") from None
    json.dumps(drafts.view_of(text, "draft"))
