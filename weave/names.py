"""Names and messages as people type them, and what the names of strips give away."""

from __future__ import annotations

import re
import zlib
from collections.abc import Collection, Sequence

from towerweave.weave.model import name_order


def known_name(typed: str, names: Collection[str]) -> str | None:
    """The name that is meant: the same, or else the only one that differs just in case and spacing."""
    if typed in names:
        return typed
    alike = [name for name in names if name.casefold().split() == typed.casefold().split()]
    return alike[0] if len(alike) == 1 else None


def plain_message(typed: str) -> str:
    return re.sub(r"\s", " ", typed).strip().lower()


def jumbled(name: str) -> int:
    """A number that looks random, and is the same on every run."""
    return zlib.crc32(name.encode())


def tell_their_order(names: Sequence[str]) -> bool:
    """Whether sorting these strips by name, or taking them as they are printed, would put them right."""
    printed = sorted(names, key=jumbled)
    return len(names) > 2 and list(names) in (sorted(names, key=name_order), printed, printed[::-1])
