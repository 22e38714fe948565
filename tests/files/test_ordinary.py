"""Each kind of file, as people and their programs type and save it, reads as the clean one does."""

import re

import pytest

import towerweave
from tests.app.bundled import FIXTURES
from towerweave.kinds import FILE_KINDS
from towerweave.loading import load_answers


def in_grids(change):
    return lambda text: re.sub(r"(?s)(?<== '''\n).*?'''\n", lambda grid: _rows(grid[0], change), text)


def _rows(grid, change):
    return "".join(change(row.split()) + "\n" for row in grid.splitlines()[:-1]) + "'''\n"


def keys(change):
    return lambda text: re.sub(
        r'\b\w+(?= =)|(?<=\[)\w+(?=\]+\n)|"\w+"(?=:)', lambda key: change(key[0]), text
    )


def packed(cells):
    return "".join(cells) if all(len(cell) == 1 for cell in cells) else " ".join(cells)


def typeset(cells):
    marks = " ".join(cells).translate(str.maketrans("^v<>x", "↑↓←→×"))
    return re.sub(r"(?<=[9TJQKA])[HSDC]", lambda suit: "♥♠♦♣"["HSDC".index(suit[0])], marks)


def recased_values(text):
    return re.sub(
        r'(?<=rule = )"[\w-]+"|(?<=kind = )"\w+"', lambda name: name[0].replace("-", " ").title(), text
    )


def clues_swapped(text):
    text = re.sub(r"(?s)(?<=grid = ''').*?'''", lambda grid: grid[0].swapcase(), text)
    listed = r"(?m)^(?:words|cards|ranks|letters|walls|enter|signs) = .*"
    return re.sub(listed, lambda line: line[0].swapcase(), text)


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    **{
        name: lambda text, name=name: text.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
}
TYPED = {
    **{repr(gap): in_grids(gap.join) for gap in ("\t", ",", ", ", ";", "\u00a0", "   ")},
    "trailing separators": in_grids(lambda cells: "\t".join(cells) + "\t\t"),
    "blank rows": in_grids(lambda cells: "\n" + " ".join(cells) + "\n,,,"),
    "indented": lambda text: text.replace("\n", "\n \t"),
    "no-break spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0"),
    "packed": in_grids(packed),
    "typeset marks": in_grids(typeset),
    "full width": in_grids(
        lambda cells: "\u3000".join(cells).translate({n: n + 0xFEE0 for n in range(33, 127)})
    ),
    "numbers with a point": lambda text: re.sub(r"(?m)^\w+ = \d+$", r"\g<0>.0", text),
    "capital keys": keys(str.upper),
    "spelled-out names": recased_values,
    "other case": clues_swapped,
}
TYPED_ANSWERS = {
    "capitals": lambda text: re.sub(r'"[^"]*"', lambda word: word[0].upper(), text),
    "lower": str.lower,
}


@pytest.mark.parametrize("kind", FILE_KINDS)
def test_a_puzzle(kind, tmp_path):
    text = re.sub('title = "', 'title = "Café ', (FIXTURES / f"{kind}.toml").read_text("utf-8"))

    def read(data):
        (tmp_path / "p.toml").write_bytes(data)
        return towerweave.load(tmp_path / "p.toml")

    clean = read(text.encode())
    variants = {name: save(text) for name, save in SAVED.items()}
    variants |= {name: retype(text).encode() for name, retype in TYPED.items()}
    assert [name for name, data in variants.items() if read(data) != clean] == []


@pytest.mark.parametrize("kind", FILE_KINDS)
def test_an_answer(kind, tmp_path):
    puzzle, text = towerweave.load(FIXTURES / f"{kind}.toml"), (FIXTURES / f"{kind}.json").read_text("utf-8")

    def read(data):
        (tmp_path / "a.json").write_bytes(data)
        return load_answers(puzzle, tmp_path / "a.json")

    clean = read(text.encode())
    variants = {name: save(text) for name, save in SAVED.items()}
    variants |= {name: retype(text).encode() for name, retype in TYPED_ANSWERS.items()}
    assert [name for name, data in variants.items() if read(data) != clean] == []


@pytest.mark.parametrize("row", ["o,x,,.", "o\tx\t\t.", ";x;.;."])
def test_a_cell_left_blank_is_not_guessed(row, tmp_path):
    (tmp_path / "p.toml").write_text(f'kind = "tarot"\nnumbers = 4\ngrid = """\n{row}"""')
    with pytest.raises(towerweave.InputError, match=r"p.toml:4: row 1 of grid leaves a cell blank"):
        towerweave.load(tmp_path / "p.toml")


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("p.toml", "```toml\nkind = 'tarot'\n```", "remove the ``` lines"),
        ("p.toml", "kind = tarot", "text goes between quotes"),
        ("p.toml", "flips = True", "lower case"),
        ("p.toml", "format = '1'", "without quotes"),
        ("a.json", '{"path": [],\n}', "comma"),
        ("a.json", "// mine\n{}", "no comments"),
        ("a.json", "{'path': []}", "only double quotes"),
    ],
)
def test_a_common_slip_is_named(name, text, advice, run, tmp_path):
    (tmp_path / name).write_text(text)
    assert advice in run("check", name if name == "p.toml" else "tiny", "a.json").err
