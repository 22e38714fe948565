"""The lists of parts that people type after `--assembly`."""

from __future__ import annotations

import re
from collections.abc import Iterable


def split_entries(text: str, names: Iterable[str]) -> list[str]:
    """Splits at commas, except those in one of the names. An entry may be empty."""
    whole = sorted((name for name in names if "," in name), key=len, reverse=True)
    spellings = (r"\s*,\s*".join(re.escape(part.strip()) for part in name.split(",")) for name in whole)
    name = rf"\s*(?:{'|'.join(spellings)})(?=\s*[:,])|" if whole else ""
    return [entry.strip() for entry in re.findall(f"((?:{name})[^,]*),", f"{text},", re.IGNORECASE)]
