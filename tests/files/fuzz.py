"""Fuzzes the readers: `pip install atheris`, then `python -m tests.files.fuzz READER -max_total_time=60`.

Atheris picks edits to a good input, so that most tries get past the TOML or JSON parser. Any exception but
`InputError` is a fault. test_fuzzing.py runs the same code with seeded edits.
"""

import re
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
FILE_KINDS = ("tower", "weave", "heartbreaker", "tarot", "letters")

_CATALOGUE = r"""msgid ""
msgstr "Language: de\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "Hint {number}"
msgstr "Tipp {number}"

msgid "way"
msgid_plural "ways"
msgstr[0] "Lage"
msgstr[1] "Lagen"
"""
_TOKEN = re.compile(r"(?<=[rc])\d+|[^\W\d]+|\d+|\s+|.")
_ODDITIES = (
    *(
        "",
        " ",
        "\n",
        "\t",
        ",",
        ".",
        "#",
        ":",
        "|",
        "?",
        "/",
        "~",
        "^",
        "v",
        "x",
        "o",
        "a",
        "0",
        "1",
        "2",
        "4",
    ),
    *(
        "-1",
        "99",
        "1.5",
        "9" * 30,
        "[]",
        "{}",
        "[[]]",
        '""',
        "true",
        "null",
        "²",
        "٣",
        "ß",
        "İ",
        "ﬁ",
        "♥",
        "↑",
    ),
    *("\\u0000", "\\ud800", "\\n", "centre", "deck", "garden", "plain", "1979-05-27"),
)


def edited(text, choices):
    """Each four bytes replace, add or drop a token, a value or a line."""
    for how, high, low, pick in zip(*[iter(choices[:32])] * 4, strict=False):
        pattern = (_TOKEN, _TOKEN, re.compile(r'"[^"\n]*"|\[[^\[\]]*\]|\w+'), re.compile(r".*\n"))[how % 4]
        if spans := list(pattern.finditer(text)):
            start, end = spans[(high * 256 + low) % len(spans)].span()
            new = spans[pick * 7 % len(spans)][0] if how & 4 else _ODDITIES[pick % len(_ODDITIES)]
            text = text[:start] + new + text[start if how & 24 == 8 else end :]
    return text


def readers(folder):
    """For each reader, a good input and a function that takes such text as far as the commands do."""
    import towerweave
    from towerweave.core.paper import PaperOptions
    from towerweave.files.language import counted, language_tag, speaking, tr
    from towerweave.files.tables import Table
    from towerweave.kinds import kind_of
    from towerweave.loading import load_answers
    from towerweave.paper.wording import Wording
    from towerweave.solver.search import Search, SearchStoppedError
    from towerweave.weave.generate import fact_lists as lists
    from towerweave.weave.generate.spreadsheet import Spreadsheet

    def saved(text):
        (folder / "input").write_text(text, "utf-8")
        return folder / "input"

    def judge(puzzle, answer):
        kind = kind_of(puzzle)
        for each in load_answers(puzzle, answer):
            kind.picture(puzzle, each, list(kind.faults(puzzle, each)))

    def puzzle_file(kind, text):
        puzzle = towerweave.load(text if kind == "flat" else saved(text))
        kind_of(puzzle).picture(puzzle)
        judge(puzzle, FIXTURES / f"{kind}.json")

    def unfinished(puzzle, table):
        with suppress(SearchStoppedError):
            kind_of(puzzle).partial_faults(puzzle, table, Search(0.02, workers=1))

    def assembly(puzzle, text):
        unfinished(puzzle, Table.from_data(kind_of(puzzle).read_assembly(puzzle, text), "--assembly"))

    def translate(text):
        (folder / "input.po").write_text(text, "utf-8")
        with speaking(str(folder / "input.po")):
            return tr("Hint {number}", number=counted(2, "way")), language_tag()

    found, good = {}, {}
    for kind in (*FILE_KINDS, "flat"):
        text = (FIXTURES / ("flat.txt" if kind == "flat" else f"{kind}.toml")).read_text("utf-8")
        good[kind] = puzzle = towerweave.load(text if kind == "flat" else FIXTURES / f"{kind}.toml")
        answer = (FIXTURES / f"{kind}.json").read_text("utf-8")
        found[kind] = text, partial(puzzle_file, kind)
        found[f"{kind}-answer"] = answer, lambda text, p=puzzle: judge(p, saved(text))
        found[f"{kind}-partial"] = answer, lambda text, p=puzzle: unfinished(p, Table.from_json(text, "a"))
    wording = Wording(tuple(kind_of(good["tower"]).printable(good["tower"], PaperOptions()).rules))
    return found | {
        "kaisu": ("https://puzz.link/p?kaisu/4/3/11419400i00ii0ii0iii", partial(puzzle_file, "flat")),
        "slither": ("https://puzz.link/p?slither/3/3/213ggg3g0", partial(puzzle_file, "flat")),
        "tower-assembly": ("cellar:0,icebarn:flipped:1,?,deck:2", partial(assembly, good["tower"])),
        "weave-assembly": ("rows=ash,?,elm;columns=?", partial(assembly, good["weave"])),
        "facts": (
            'year,text,truth\n1969,"Moon, at last",true\n44 BC,Ides,no\n',
            lambda text: lists.read_facts(Spreadsheet(saved(text))),
        ),
        "people": (
            "first,second\nAda,Charles\nMarie,Pierre\n",
            lambda text: lists.read_people(Spreadsheet(saved(text))),
        ),
        "catalogue": (_CATALOGUE, translate),
        "wording": (wording.as_toml(), lambda text: wording.reworded(saved(text))),
    }


def attempt(reader, choices):
    """Returns whether the edited input was accepted."""
    from towerweave import InputError

    good, read = reader
    text = edited(good, choices)
    try:
        read(text)
    except InputError:
        return False
    except Exception as error:
        error.add_note(f"The input:\n{text}")
        raise
    return True


def main():
    import atheris

    with tempfile.TemporaryDirectory() as folder:
        with atheris.instrument_imports(include=["towerweave"]):
            known = readers(Path(folder))
        name = sys.argv.pop(1) if sys.argv[1:] else ""
        if name not in known:
            sys.exit(f"READER is one of: {' '.join(known)}")
        atheris.Setup(sys.argv, partial(attempt, known[name]))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
