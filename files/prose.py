"""Small helpers for messages that read as English."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """As in "1 circle" and "2 circles"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(items: Iterable[str], most: int = 12, joiner: str = "and") -> str:
    """As in "a, b and c", with the tail of a long list counted instead."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def shell_word(text: str) -> str:
    """As it is typed in a command. Double quotes suit every shell; single ones fail in Windows's cmd."""
    if re.fullmatch(r"[\w./:=+-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`!]|\\\\|\\$', text) else f'"{text}"'
