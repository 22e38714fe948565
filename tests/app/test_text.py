"""Users' names and titles stay text wherever they are shown."""

import json

import pytest
from lxml import etree

from tests.app.bundled import FIXTURES, ROOT

ODD = "../[red]</script><b>&{0}%s\x1b[2J\u202e\nunique: x"
NAMES = {
    "tower": ["The Stump: one floor, four around"],
    "weave": ["My weave", "ash", "Ada Lovelace", "Sydney hosts the Olympics"],
}


@pytest.fixture(params=NAMES)
def odd_puzzle(request, tmp_path):
    text = (ROOT / "examples/tiny.toml" if request.param == "tower" else FIXTURES / "weave.toml").read_text(
        "utf-8"
    )
    for name in NAMES[request.param]:
        text = text.replace(f'"{name}"', json.dumps(ODD + name[:3]))
    (tmp_path / "odd.toml").write_text(text.replace("[[floor]]", f"[[floor]]\nname = {json.dumps(ODD)}"))


def test_in_a_terminal(odd_puzzle, run):
    for command in ("solve", "verify", "hints"):
        done = run(command, "odd.toml")
        shown = done.out + done.err
        assert done.code == 0
        assert r"[red]</script><b>&{0}%s\x1b[2J\u202e" in shown
        assert not any(code in shown for code in ("\x1b", "\u202e", "\nunique: x"))


def test_in_files_and_their_names(odd_puzzle, run, tmp_path):
    assert run("print", "odd.toml", "-o", "out/parts.svg").code == 0
    assert run("view", "odd.toml", "--solve", "--html", "out/view.html").code == 0
    assert run("export", "odd.toml", "-o", "out", "--format", "3mf").code == 0
    assert {path.name for path in tmp_path.iterdir()} == {"odd.toml", "out"}
    for path in (tmp_path / "out").iterdir():
        assert path.name.isprintable()
        assert not set(path.name) & set("<>&[{%")
        if path.suffix == ".svg":
            assert not {"b", "script"} & {etree.QName(each).localname for each in etree.parse(path).iter()}
        elif path.suffix in (".html", ".txt"):
            assert "\x1b" not in path.read_text("utf-8")
    assert "</script><b>" not in (tmp_path / "out/view.html").read_text("utf-8")
