"""A puzzle as guests get it, which depends neither on the answer nor on how the file is written."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any, Generic, TypeVar

from towerweave.core.values import Answer, Puzzle
from towerweave.files.tables import Table

P = TypeVar("P", bound=Puzzle)
A = TypeVar("A", bound=Answer)

_ORDER_WORDS = re.compile(
    r"""\d | \b( [eou]g | alpha | beta | gamma | delta
    | one | two | three | four | five | six | seven | eight | nine | ten | eleven | twelve
    | first | second | third | (four|fif|six|seven|eigh|nin|ten|eleven|twelf)th | last | final | next
    | (top|bottom|upper|lower|left|right)(most|stairs)? | (up|down)stairs | (low|high)(e[rs]t?)?
    | above | below | mid(dle)? | cent(re|er) | start | end | base(ment)? | ground | cellar | dungeon
    | attic | loft | roof(top)? | penthouse | mezzanine
    | (mon|tues|wednes|thurs|fri|satur|sun)day | (mon|diens|donners|frei|sams|sonn)tag | mittwoch
    | (jan|febr)uary? | march | märz | april
    | eins | zwei | drei | vier | fünf | sechs | sieben | acht | neun | zehn | elf | zwölf
    | (erst|zweit|dritt|viert|fünft|sechst|siebt|acht|neunt|zehnt|letzt|link|recht)e[rsnm]?
    | (ober|unter|mittler)(st)?e[rsnm]? | oben | unten | mitte | links | rechts | anfang | ende
    | \w*geschoss | \w*keller | dach\w* | parterre )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def tell_an_order(names: Collection[str]) -> bool:
    """Whether the parts' names look like places in a row, as "row 2", "upper", or "A" beside "B" do."""
    spaced = [re.sub("[-_.]", " ", name) for name in names]
    lettered = [name for name in spaced if re.search(r"(?i)(^| )([a-z]|[ivx]+)$|^[a-z]\)? ", name)]
    initials = "".join(sorted(name[:1].casefold() for name in names))
    if len(names) > 2 and initials in ascii_lowercase:  # ant, bee, cat
        return True
    return len(spaced) > 1 and (len(lettered) > 1 or any(map(_ORDER_WORDS.search, spaced)))


@dataclass(frozen=True)
class Handout(Generic[P, A]):
    """The puzzle as printed, and conversions to and from its file. In this base class they are the same."""

    puzzle: P  # as guests get it
    written: P  # as the file has it

    def printed_name(self, part: str) -> str:
        """What guests call the part of this name in the file."""
        return part

    def printed_answer(self, answer: A) -> A:
        return answer

    def written_answer(self, answer: A) -> A:
        return answer

    def printed_partial(self, table: Table) -> Table:
        """An unfinished answer, which is read in the file's terms."""
        return table

    def written_data(self, data: dict[str, Any]) -> dict[str, Any]:
        """An answer's JSON that may lack whatever had to be solved."""
        return data

    def written_game(self, game: Table) -> Table:
        """A game that the page has saved, which speaks of the parts as printed."""
        return game

    def game_map(self) -> dict[str, Any]:
        """JSON by which the page carries over a game of format 1, which speaks as the file does."""
        return {}

    def printed_assembly(self, text: str) -> str:
        """The text of `--assembly`."""
        return text
