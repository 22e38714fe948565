"""The facts that come with towerweave, by language: well-known true ones, plainly false and absurd ones."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from towerweave import assets
from towerweave.weave.generate.fact_lists import Event, read_facts
from towerweave.weave.generate.spreadsheet import Spreadsheet, from_text

_FOLDER = Path(assets.__file__).with_name("facts")
_PATTERNS = tomllib.loads((_FOLDER / "patterns.toml").read_text("utf-8"))
_NEAR_TIE = 8  # in the classifier's scores, which a few words leave close together


def bundled_sheet(name: str) -> Spreadsheet:
    return from_text((_FOLDER / f"{name}.csv").read_text("utf-8"), name, ",")


def bundled_facts(language: str) -> list[Event]:
    return read_facts(bundled_sheet(language)) if language in _PATTERNS else []


def absurd_texts(language: str, random: Random) -> Iterator[str]:
    """No half of a sentence comes again until every other has been used."""
    if language in _PATTERNS:
        who, does = (random.sample(each, len(each)) for each in map(_PATTERNS[language].get, ("who", "does")))
        for turn in range(len(does)):
            yield from map(" ".join, zip(who, does[turn:] + does[:turn], strict=True))


def padding(language: str, random: Random) -> list[Event]:
    """Plainly true facts whose years spell a space."""
    own = _PATTERNS.get(language, {"places": {}})
    texts = [own["lies"].format(place, land) for land, places in own["places"].items() for place in places]
    return [Event(random.choice((1989, 1998)), text, True) for text in random.sample(texts, len(texts))]


def language_of(texts: Iterable[str]) -> str:
    """The code of the language in which a list is written."""
    import py3langid

    ranks: list[tuple[str, float]] = py3langid.rank(". ".join(texts))
    likely = (code for code, score in ranks if code in _PATTERNS and score > ranks[0][1] - _NEAR_TIE)
    return next(likely, ranks[0][0])
