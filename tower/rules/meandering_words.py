"""Meandering Words: each visit spells one word, and each word is used once. Equal letters never touch,
diagonals and the seam included. Given letters are visited; on a flipped floor M reads W, and W reads M.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product
from random import Random
from string import ascii_uppercase
from typing import Any, Self

from towerweave.tower.rules.toolkit import (
    FALSE,
    LONGEST,
    Cylinder,
    Fault,
    InputError,
    Layer,
    Literal,
    Net,
    Place,
    Recipe,
    Rule,
    Sample,
    Shape,
    Surface,
    Table,
    Trail,
    Visits,
    capitals,
    counted,
    glyphs,
    limits,
    ordinal,
    place_name,
    quoted,
    tr,
    words_of_length,
)

UPSIDE_DOWN = {"M": "W", "W": "M"}
_SPELLS = "each visit spells another word, which starts and ends at a rim"
_NO_WORD = "no word that is left can pass {cell} like that"


class MeanderingWords(Rule):
    name = "meandering-words"
    title = "Meandering Words"
    palette = tuple(ascii_uppercase)
    options = (("words", "Words"),)
    wording = (
        "Write a letter in each cell that the path visits. Each visit to this floor spells one of the words, "
        "and each word is used once. Equal letters never touch, not even at a corner. The path visits the "
        "given letters."
    )
    sample = Sample({"grid": ". . R\n# W .\nT . .", "words": ["TOWER"]}, (2, 0), ">^>^^")
    has_words = True
    made_key = "words"

    words: tuple[str, ...] = ()

    @classmethod
    def read(cls, table: Table, surface: Surface | None) -> Self:
        words = tuple(capitals(word.strip()) for word in table.items("words", str, most=limits.WORDS))
        if table.raw("words") == []:
            table.complain("the path must pass this floor, so it needs at least one word", "words")
        for index, word in enumerate(words):
            if not word.isalpha():
                table.complain(f"the word {quoted(word)} must be letters and nothing else", "words", index)
            elif len(word) > limits.NAME_LENGTH:
                table.complain(f"a word is over the limit of {limits.NAME_LENGTH} letters", "words", index)
        return cls(words)

    def keys(self) -> dict[str, Any]:
        return {"words": list(self.words)}

    def normalised(self) -> Self:
        return replace(self, words=tuple(sorted(self.words)))

    def read_clue(self, typed: str) -> str | None:
        return capitals(typed) if len(typed) == 1 and typed.isalpha() else None

    def clue_help(self) -> str:
        return "one letter a cell, or"

    def turned_clue(self, clue: str) -> str:
        return UPSIDE_DOWN.get(clue, clue)

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        yield from self._word_faults(layer, trail)
        for cell, given in layer.clued.items():
            reads = self.turned_clue(given) if trail.flipped else given
            if cell not in trail.at:
                yield layer.fault("letter-missed", cell, f"the path misses the given {given}")
            elif trail.letters.get(cell, reads) != reads:
                flip = f", which reads {reads} upside down" if reads != given else ""
                message = f"the path spells {trail.letters[cell]} on the given {given}{flip}"
                yield layer.fault("wrong-letter", cell, message)
        around = layer.surface.row_lengths[0]
        for (r, c), letter in trail.letters.items():
            for y, x in ((r, c + 1), (r + 1, c - 1), (r + 1, c), (r + 1, c + 1)):
                other = y, x % around if isinstance(layer.surface, Cylinder) else x
                if trail.letters.get(other) == letter:
                    yield layer.fault(
                        "letters-touch", (r, c), f"this {letter} touches the one on {place_name(other)}"
                    )

    def _word_faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        used, given = Counter(trail.words), Counter(self.words)
        for word in given - used:
            yield layer.fault("word-unused", None, f"the word {word} is not used")
        for word in used - given:
            why = "is used too often" if word in given else "is not in the list"
            yield layer.fault("word-extra", None, f"the word {quoted(word)} {why}")
        if len(trail.visits) != len(trail.words):
            visits, words = counted(len(trail.visits), "visit"), counted(len(trail.words), "word")
            yield layer.fault("visit-count", None, f"the path makes {visits} for {words}")
        for number, (visit, word) in enumerate(zip(trail.visits, trail.words, strict=False), 1):
            if len(visit) != len(word):
                cells = counted(len(visit), "cell")
                message = f"the {ordinal(number)} visit has {cells}, and {quoted(word)} needs {len(word)}"
                yield layer.fault("word-length", visit[0].place, message)

    def constrain(self, layer: Layer, net: Net) -> None:
        self.spell(layer, net, net.used)
        count = len(self.words)
        with net.because("the path makes one visit for each of the {count} words", level=3, count=count):
            net.model.count((gate.enters for gate in net.gates), count, count)

    def spell(self, layer: Layer, net: Net, lettered: Mapping[Place, Literal]) -> None:
        """Each lettered cell holds one position in one word, and the next cell holds the next."""
        model, times = net.model, Counter(self.words)
        if sum(map(len, self.words)) > len(net.used):
            model.clause()
            return
        holds = {}
        for cell, on in lettered.items():
            with net.because(_SPELLS, cell, level=2, failure=_NO_WORD):
                holds[cell] = model.new_choice(self._positions(layer, cell), on)
        for word, index in ((each, at) for each in times for at in range(len(each))):
            places = [here.get((word, index), FALSE) for here in holds.values()]
            with net.because("", level=2):
                model.count(places, 0, times[word])
            with net.because("{word} must go somewhere", level=3, word=word):
                model.count(places, times[word], len(places))
        for cell, here in holds.items():
            net.visit_names[cell] = {word: on for (word, index), on in here.items() if index == 0}
            with net.because(_SPELLS, cell, level=2, failure=_NO_WORD):
                _constrain_spelling(net, cell, holds, lettered[cell])
        spelled: dict[Place, dict[str, list[Literal]]] = defaultdict(lambda: defaultdict(list))
        for cell, here in holds.items():
            for (word, index), on in here.items():
                spelled[cell][word[index]].append(on)
                wording = "the {nth} letter of {word} is on {cell}"
                net.note(on, wording, cell, word=word, nth=index + 1, mark=word[index])
        for cell, given in layer.clued.items():
            clue = layer.cell_clues[cell]
            with net.because("the path visits the {letter} on {cell}", cell, clue=clue, letter=given):
                model.clause(net.used[cell])
            turned = self.turned_clue(given)
            readings = {given: FALSE} if turned == given else {given: net.flipped, turned: ~net.flipped}
            wording = (
                "the letter on {cell} is {letter}"
                if turned == given
                else "the letter on {cell} is {letter}, or upside down {turned}"
            )
            failure = "no word that is left can use the {letter} on {cell}"
            with net.because(wording, cell, clue=clue, level=2, failure=failure, letter=given, turned=turned):
                model.clause(net.used[cell])
                for reads, unless in readings.items():
                    model.clause(~lettered[cell], unless, *spelled[cell][reads])
        height, around = len(layer.clues), len(layer.clues[0])
        letters = {
            cell: {letter: model.one_of(each) for letter, each in here.items()}
            for cell, here in spelled.items()
        }
        with net.because("equal letters never touch", level=2):
            for r, c, letter in product(
                range(max(1, height - 1)), range(around), sorted(set("".join(times)))
            ):
                square = product((r, r + 1), (c, (c + 1) % around))
                model.at_most_one(letters.get(cell, {}).get(letter, FALSE) for cell in square)

    def _positions(self, layer: Layer, cell: Place) -> list[tuple[str, int]]:
        """Those that leave the word's ends within reach of a rim."""
        depth = min(cell[0], len(layer.clues) - 1 - cell[0])
        return [
            (word, index) for word in dict.fromkeys(self.words) for index in range(depth, len(word) - depth)
        ]

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.letter(clue)

    def wording_for(self, layer: Layer) -> str:
        return super().wording_for(layer) + tr(" The words: {words}.", words=", ".join(sorted(self.words)))


def _constrain_spelling(
    net: Net, cell: Place, holds: Mapping[Place, Mapping[tuple[str, int], Literal]], lettered: Literal
) -> None:
    for moves, step in ((net.departures[cell], 1), (net.arrivals[cell], -1)):
        rim = [move.taken for move in moves if move.other is None]
        inner = [(move.taken, holds[move.other]) for move in moves if move.other is not None]
        ends = []
        for (word, index), on in holds[cell].items():
            if not 0 <= index + step < len(word):
                ends.append(on)
                continue
            follows = [(taken, there.get((word, index + step), FALSE)) for taken, there in inner]
            net.model.clause(~on, *(there for _, there in follows))
            for taken, there in follows if step == 1 else ():
                net.model.clause(~on, ~taken, there)
        net.model.equal(net.model.one_of(rim), net.model.one_of(ends), lettered)


_FULL_SHARE = 0.65  # a draft whose words fill so much of the floor gets no more


class MeanderingWordsRecipe(Recipe[MeanderingWords]):
    name = MeanderingWords.name
    is_telling = True
    blocking = 0.5
    cover = (0.8, 0.95)
    longest_visit = LONGEST

    def least_visits(self) -> int:
        return len(self.rule.words)

    def with_words(self, words: Sequence[str]) -> MeanderingWords:
        if doubled := [word for word in words if any(a == b for a, b in pairwise(word))]:
            raise InputError(
                *(f"{quoted(word)} has a double letter, and equal letters may not touch" for word in doubled)
            )
        return replace(self.rule, words=(*self.rule.words, *words))

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """Places the setter's words. Other visits spell "" until `with_all_clues` finds words for them."""
        if len(self.rule.words) > 2 and sum(map(len, self.rule.words)) >= _FULL_SHARE * len(net.used):
            self.rule.constrain(draft, net)
            return
        lettered = net.model.new_bools(net.used)
        for cell, on in lettered.items():
            net.model.clause(~on, net.used[cell])
        for (a, b), edge in net.edges.items():
            net.model.equal(lettered[a], lettered[b], edge)
        self.rule.spell(draft, net, lettered)
        for cell, on in lettered.items():
            net.visit_names[cell] = {**net.visit_names[cell], "": ~on}

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        for visit in visits:
            net.model.count(visit.values(), 0, max([LONGEST, *map(len, self.rule.words)]))

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """Gives each visit that has no word the bundled one that breaks the rule least."""
        for number, visit in enumerate(trail.visits):
            if not trail.words[number]:
                known = [word for word in words_of_length(len(visit)) if word not in trail.words] or [""]
                trails = (
                    replace(trail, words=(*trail.words[:number], word, *trail.words[number + 1 :]))
                    for word in random.sample(known, len(known))
                )
                trail = min(trails, key=lambda each: len(list(self.rule.faults(draft, each))))
        added = sorted(word for word in trail.words if word not in self.rule.words)
        letters = {
            cell: self.rule.turned_clue(at) if trail.flipped else at for cell, at in trail.letters.items()
        }
        return replace(draft, rule=self.with_words(added)).with_clues(letters), trail
