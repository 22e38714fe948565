"""A word to call in, for a flat grid: each letter is looked up by what the answer has in one place."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from string import digits

from towerweave.core.paper import RuleNote
from towerweave.core.reports import Section
from towerweave.files.errors import InputError, quoted
from towerweave.files.language import tr
from towerweave.files.text import capitals
from towerweave.geometry.places import Place, place_name

_BY_FREQUENCY = "ETAOINSRHLDCUMGBPWFKYVZJXQ"
_DECOYS = 20  # the likeliest letters, from which they are drawn


@dataclass(frozen=True)
class WordCode:
    word: str = ""
    text: str = ""

    @property
    def notes(self) -> list[RuleNote]:
        return [RuleNote("answer-word", tr("The word to call in"), self.text)] if self.word else []

    @property
    def sections(self) -> list[Section]:
        return [Section(tr("The word to call in"), (self.word,))] if self.word else []


NO_WORD = WordCode()


def word_code(typed: str, reading: str, places: Mapping[Place, tuple[str, Sequence[str]]]) -> WordCode:
    """Each place has what the answer puts there, and all that could be there. `reading` is the rule."""
    word, open_places = plain_word(typed), sorted(place for place in places if places[place][1][1:])
    if not open_places:
        raise InputError(f"this puzzle has no open cell in which to hide {quoted(typed)}")
    random = Random(f"{word}{open_places}")  # so that every command and language agrees
    alphabet, lines = decoy_alphabet(word, random)[: max(_DECOYS, len(set(word)))], [reading]
    for letter, place in zip(word, cycle(random.sample(open_places, len(open_places)))):
        right, choices = places[place]
        decoys = cycle(each for each in random.sample(alphabet, len(alphabet)) if each != letter)
        entries = (f"{choice} = {letter if choice == right else next(decoys)}" for choice in choices)
        lines.append(f"{place_name(place)}: {', '.join(entries)}")
    return WordCode(word, "\n".join(lines))


def plain_word(typed: str) -> str:
    word = capitals("".join(typed.split()))
    if not word.isalnum():
        raise InputError(f"an answer word takes letters and digits, not {quoted(typed)}")
    return word


def decoy_alphabet(word: str, random: Random) -> list[str]:
    """The word's own characters, and then others like them, the likeliest in a word first."""
    ranks: dict[str, float] = {}
    for character in dict.fromkeys(word):
        for place, other in enumerate(_kin(character)):
            ranks.setdefault(other, place + random.uniform(0, 8))
    return list(dict.fromkeys([*word, *sorted(ranks, key=ranks.__getitem__)]))


def _kin(character: str) -> Sequence[str]:
    base, *accents = list(unicodedata.normalize("NFD", character))
    if character in digits:
        return digits
    if base in _BY_FREQUENCY:
        accented = (unicodedata.normalize("NFC", "".join([vowel, *accents])) for vowel in "AOUE")
        return [*(each for each in accented if len(each) == 1), *_BY_FREQUENCY]
    script = unicodedata.name(character, "").partition(" ")[0]
    near = (chr(ord(character) + way * far) for far in range(1, 32) for way in (1, -1))
    return [
        each
        for each in near
        if each.isalnum() and each == each.upper() and unicodedata.name(each, "").partition(" ")[0] == script
    ]
