"""Guesses the code page of text that is not Unicode."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

USUAL = "windows-1252"
# What spreadsheets save in, by the computer's language. Of two that read equally well, the earlier wins.
_CODE_PAGES = (
    *(USUAL, "mac-roman", "windows-1250", "windows-1251", "cp932", "gb18030", "cp949", "big5"),
    *("windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257", "cp850"),
)
_WORD = re.compile(rb"""[^\s,;"=]+""")
_SAMPLE_WORDS, _SAMPLE_BYTES = 300, 100
_IN_WORDS = "’‘“”„«»–—…·¿¡°€£\u00a0、。「」（）！？・"


def likely_code_pages(data: bytes) -> list[str]:
    """The best first. One accented name among English rows is too little for statistics, so the words'
    spelling decides, and the library ranks those that spell equally well.
    """
    from charset_normalizer import from_bytes

    words = [word for word in _WORD.findall(data) if not word.isascii() and len(word) < _SAMPLE_BYTES]
    sample = b" ".join(words[:_SAMPLE_WORDS])
    oddities = {}
    for name in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            oddities[name] = sum(map(_oddities, sample.decode(name).split(" ")))
    if oddities.get(USUAL) == min(oddities.values()):
        return [USUAL]

    def mess(name: str) -> tuple[float, float]:
        match = from_bytes(sample, cp_isolation=[name], threshold=1).best()
        return (round(match.chaos, 1), -round(match.coherence, 1)) if match else (1, 0)

    return sorted(oddities, key=lambda name: (oddities[name], mess(name)))


def _oddities(word: str) -> int:
    """Signs of a wrong code page, as in ZŸrich, Ma³gorzata and Ìîñêâà."""
    found = 0
    for a, b in pairwise(word):
        if a.isascii() and b.isascii():
            continue
        if a.isalpha() and b.isalpha():
            scripts = {_script(a), _script(b)}
            found += (a.islower() and b.isupper()) + (len(scripts) > 1)
        elif a.isalpha() or b.isalpha():
            other = b if a.isalpha() else a
            found += not other.isascii() and other not in _IN_WORDS
    letters = [each for each in word if each.isalpha()]
    inner_capitals = (not each.isascii() and each.isupper() for each in letters[1:])
    found += any(map(str.islower, letters)) and any(inner_capitals)
    found += sum(not each.isascii() and _script(each) == "LATIN" for each in letters) > len(letters) / 2 + 1
    return found + sum(_script(each) in ("HALFWIDTH", "") for each in word)


def _script(character: str) -> str:
    name = unicodedata.name(character, "").partition(" ")[0]
    return "CJK" if name.startswith(("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")) else name
