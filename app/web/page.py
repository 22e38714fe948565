"""Puts a script, the modules that it imports, its styles and its data into one page."""

from __future__ import annotations

import base64
import html
import json
import re
from collections.abc import Iterable, Mapping
from importlib import resources
from typing import Any

from towerweave.core.paper import RuleNote
from towerweave.drawing.notation import drawing_json
from towerweave.files.language import language_tag, tr
from towerweave.files.text import printable
from towerweave.web.words import WORDS

_ASSETS = resources.files("towerweave.assets") / "web"
_IMPORT = re.compile(r'(?<=from ")\./([\w/]+\.js)(?=";)')


def web_page(name: str, title: str, data: Mapping[str, Any], may_connect: bool = False) -> bytes:
    """`name` is that of a script and a style sheet. With `may_connect`, the page can call its own server."""
    modules: dict[str, str] = {}
    _gather(f"{name}.js", modules)
    words = {key: tr(text) for key, text in WORDS.items()}
    fields = {
        "language": language_tag(),
        "title": html.escape(printable(title)),
        "connect": "'self'" if may_connect else "'none'",
        "style": "".join((_ASSETS / f"{sheet}.css").read_text("utf-8") for sheet in ("page", name)),
        "data": _script_json({"title": printable(title), **data, "words": words | data.get("words", {})}),
        "modules": _script_json({"imports": modules}),
        "script": f"{name}.js",
    }
    template = (_ASSETS / "page.html").read_text("utf-8")
    return re.sub(r"{{(\w+)}}", lambda field: fields[field[1]], template).encode(errors="replace")


def rules_json(notes: Iterable[RuleNote]) -> list[dict[str, Any]]:
    return [
        {"title": note.title, "text": note.text, "picture": note.picture and drawing_json(note.picture)}
        for note in notes
    ]


def _gather(name: str, modules: dict[str, str]) -> None:
    """A module in a data: address has no folder, so it imports the others by their bare names."""
    if name not in modules:
        source = (_ASSETS / name).read_text("utf-8")
        packed = base64.b64encode(_IMPORT.sub(r"\1", source).encode()).decode()
        modules[name] = f"data:text/javascript;base64,{packed}"
        for other in _IMPORT.findall(source):
            _gather(other, modules)


def _script_json(data: object) -> str:
    """With no "<" in it, no name can end the script element."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
