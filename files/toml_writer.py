"""Writes puzzle files in the form that people would type."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tomlkit

from towerweave.files.limits import FORMAT


def puzzle_text(kind: str, data: Mapping[str, Any], comment: str = "") -> str:
    """A puzzle file. Text that ends in a newline is set as a grid; keys whose value is None are left out."""
    heading = "".join(f"# {line}".rstrip() + "\n" for line in comment.splitlines())
    return heading + tomlkit.dumps(typeset({"format": FORMAT, "kind": kind, **data}))


def typeset(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: typeset(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        items = [typeset(item) for item in value]
        is_nested = any(isinstance(item, list) for item in items)
        return tomlkit.item(items).multiline(True) if is_nested else items
    if isinstance(value, str) and value.endswith("\n") and _fits_literal(value):
        return tomlkit.value(f"'''\n{value}'''")
    return value


def _fits_literal(text: str) -> bool:
    return "'''" not in text and text.replace("\n", "").isprintable()
