"""Where the tests find the project's own files."""

from importlib.resources import files
from pathlib import Path

from towerweave.kinds import FILE_KINDS

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
TEMPLATES = {kind: files("towerweave.assets") / "templates" / f"{kind}.toml" for kind in FILE_KINDS}


def fixture(kind):
    """The frozen puzzle of a kind, as a command takes it."""
    return (FIXTURES / "flat.txt").read_text().strip() if kind == "flat" else FIXTURES / f"{kind}.toml"


def edited_tiny(folder, old, new):
    text = (ROOT / "examples" / "tiny.toml").read_text("utf-8")
    assert old in text
    (folder / "draft.toml").write_text(text.replace(old, new), "utf-8")
    return folder / "draft.toml"
