"""Puts a script, the modules that it imports, its styles and its data into one page."""

from __future__ import annotations

import base64
import html
import json
import posixpath
import re
import tomllib
from collections.abc import Iterable, Mapping
from importlib import resources
from typing import Any

from towerweave.core.paper import RuleNote
from towerweave.drawing.notation import drawing_json
from towerweave.files.language import language_tag, tr
from towerweave.files.text import printable

ASSETS = resources.files("towerweave.assets") / "web"
WORDS: dict[str, str] = tomllib.loads((ASSETS / "words.toml").read_text("utf-8"))
_IMPORT = re.compile(r'(?<=from ")\.[\w./]+\.js(?=";)')


def web_page(
    name: str, title: str, data: Mapping[str, Any], may_connect: bool = False, script: str = ""
) -> bytes:
    """`name` is a folder with style.css and, unless a `script` is named, main.js.

    With `may_connect`, the page can call its server.
    """
    modules: dict[str, str] = {}
    _gather(script := script or f"{name}/main.js", modules)
    styled = dict.fromkeys(("common", name, posixpath.dirname(script)))
    words = {key: tr(text) for key, text in WORDS.items()}
    fields = {
        "language": language_tag(),
        "title": html.escape(printable(title)),
        "noscript": html.escape(words["noScript"]),
        "connect": "'self'" if may_connect else "'none'",
        "style": "".join((ASSETS / each / "style.css").read_text("utf-8") for each in styled),
        "data": _script_json({"title": printable(title), **data, "words": words | data.get("words", {})}),
        "modules": _script_json({"imports": modules}),
        "script": script,
    }
    template = (ASSETS / "page.html").read_text("utf-8")
    return re.sub(r"{{(\w+)}}", lambda field: fields[field[1]], template).encode(errors="replace")


def rules_json(notes: Iterable[RuleNote]) -> list[dict[str, Any]]:
    return [
        {"title": n.title, "text": n.text, "picture": n.picture and drawing_json(n.picture), "parts": n.parts}
        for n in notes
    ]


def _gather(name: str, modules: dict[str, str]) -> None:
    """A module in a data: address has no folder, so it imports the others by their paths in assets/web."""

    def gathered(found: re.Match[str]) -> str:
        _gather(other := posixpath.normpath(f"{name}/../{found[0]}"), modules)
        return other

    if name not in modules:
        source = _IMPORT.sub(gathered, (ASSETS / name).read_text("utf-8"))
        modules[name] = f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"


def _script_json(data: object) -> str:
    """With no "<" in it, no name can end the script element."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
