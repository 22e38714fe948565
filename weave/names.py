"""Names and messages as people type them."""

from __future__ import annotations

import re
from collections.abc import Collection


def known_name(typed: str, names: Collection[str]) -> str | None:
    """The name that is meant: the same, or else the only one that differs just in case and spacing."""
    if typed in names:
        return typed
    alike = [name for name in names if name.casefold().split() == typed.casefold().split()]
    return alike[0] if len(alike) == 1 else None


def plain_message(typed: str) -> str:
    return re.sub(r"\s", " ", typed).strip().lower()
