"""Every text that players read. `python -m tests.messages` adds the new ones to the bundled catalogues."""

import ast
import re
from pathlib import Path

import polib

from towerweave.files.language import bundled_catalogues
from towerweave.kit import _PURPOSES as PURPOSES
from towerweave.placement.heartbreaker.model import HANDS
from towerweave.placement.tarot.model import CARDS
from towerweave.tower.model.trail import HEADING_NAMES
from towerweave.tower.rules import RULES
from towerweave.web.page import WORDS

ROOT = Path(__file__).parents[1]
_FOLDERS = ("app", "core", "files", "placement", "solver", "tower", "weave")
_CALLS = ("tr", "marked", "BuildStep")  # whose first argument is such a text


def messages():
    """Each English text, with its plural if it is a counted noun."""
    found = dict.fromkeys(
        [
            *WORDS.values(),
            *PURPOSES.values(),
            *CARDS.values(),
            *(each.removeprefix("a ") for each in HANDS.values()),
        ],
        "",
    )
    found |= dict.fromkeys(HEADING_NAMES.values(), "")
    for rule in (each for each in RULES.values() if each.__module__.startswith("towerweave.")):
        found |= dict.fromkeys(filter(None, (rule.title, rule.wording, rule.on_a_floor)), "")
    for file in sorted(file for folder in _FOLDERS for file in (ROOT / folder).rglob("*.py")):
        source = file.read_text("utf-8")
        counts = re.search(r"files\.language import .*counted", source)
        for node in ast.walk(ast.parse(source)):
            called = ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
            if isinstance(node, ast.keyword) and node.arg == "failure":
                found |= dict.fromkeys(_texts(node.value), "")
            elif called in _CALLS and node.args:
                found |= dict.fromkeys(_texts(node.args[0]), "")
            elif called.endswith("Technique"):
                found |= dict.fromkeys((text for each in node.args[3:5] for text in _texts(each)), "")
            elif called == "counted" and counts and isinstance(node.args[1], ast.Constant):
                found[node.args[1].value] = node.args[2].value if node.args[2:] else node.args[1].value + "s"
    return found


def _texts(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.strip():
        yield node.value.strip()
    elif isinstance(node, ast.IfExp):
        yield from (*_texts(node.body), *_texts(node.orelse))
    elif isinstance(node, ast.Dict):
        yield from (text for value in node.values for text in _texts(value))


if __name__ == "__main__":
    for path in bundled_catalogues().values():
        catalogue = polib.pofile(str(path), wrapwidth=110)
        known = {entry.msgid: entry for entry in catalogue}
        catalogue[:] = [
            known.get(text)
            or polib.POEntry(msgid=text, msgid_plural=plural, msgstr_plural={0: "", 1: ""} if plural else {})
            for text, plural in messages().items()
        ]
        catalogue.save()
        print(f"{path}: {len(catalogue.untranslated_entries())} to translate")
