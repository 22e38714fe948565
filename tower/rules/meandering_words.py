"""Meandering Words: each visit spells one word, and each word is used once. Equal letters never touch,
diagonals and the seam included. Given letters are visited; on a flipped floor M reads W, and W reads M.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, product
from random import Random
from string import ascii_uppercase
from typing import Any, Self

from towerweave.tower.model.facts import WORD, Fact
from towerweave.tower.rules.toolkit import (
    FALSE,
    SOME,
    Board,
    Count,
    Cylinder,
    Fault,
    InputError,
    Layer,
    Literal,
    Net,
    PathTechnique,
    Pencil,
    Place,
    Recipe,
    Rule,
    Sample,
    Shape,
    Side,
    Spot,
    Surface,
    Table,
    Trail,
    Visits,
    Ways,
    capitals,
    counted,
    glyphs,
    limits,
    opposite,
    ordinal,
    place_name,
    quoted,
    tr,
    words_of_length,
)

UPSIDE_DOWN = {"M": "W", "W": "M"}

NEXT_LETTER = PathTechnique(
    "meandering-words/next-letter",
    2,
    20,
    "The letters next to it",
    "Find a given letter in the words. The letters before and after it must go next to it, clear of other "
    "givens and never touching their like.",
    failure="No word could pass the letter at {at}.",
)
ONLY_WORD = PathTechnique(
    "meandering-words/only-word",
    2,
    35,
    "Only one word fits",
    "A word runs from a rim to a rim, agrees with each letter on its way, and lets no equal letters touch. "
    "Through here, only one or two ways do that.",
    failure="No word would fit through {at}.",
)
FEW_WORDS = PathTechnique(
    "meandering-words/few-words",
    3,
    70,
    "Few words fit",
    "A word runs from a rim to a rim, agrees with each letter on its way, and lets no equal letters touch. "
    "Keep what the few ways through here share.",
    failure=ONLY_WORD.failure,
)
LAST_PLACE = PathTechnique(
    "meandering-words/last-place",
    3,
    60,
    "The last place for a word",
    "Every word must go somewhere, from a rim to a rim. Keep what the few places that are left for it share.",
    failure="One of the words would fit nowhere.",
)
ALL_WORDS = PathTechnique(
    "meandering-words/two-ends",
    2,
    15,
    "Two ends to a word",
    "The rims are crossed just twice for each word.",
    failure="The rims would not be crossed just twice for each word.",
)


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
        net.model.count((gate.enters for gate in net.gates), count, count)

    def spell(self, layer: Layer, net: Net, lettered: Mapping[Place, Literal]) -> None:
        """Each lettered cell holds one position in one word, and the next cell holds the next."""
        model, times = net.model, Counter(self.words)
        if sum(map(len, self.words)) > len(net.used):
            model.clause()
            return
        holds = {}
        for cell, on in lettered.items():
            holds[cell] = model.new_choice(self._positions(layer, cell), on)
        for word, index in ((each, at) for each in times for at in range(len(each))):
            places = [here.get((word, index), FALSE) for here in holds.values()]
            model.count(places, 0, times[word])
            model.count(places, times[word], len(places))
        for cell, here in holds.items():
            net.visit_names[cell] = {word: on for (word, index), on in here.items() if index == 0}
            _constrain_spelling(net, cell, holds, lettered[cell])
        if lettered is net.used and len(times) == len(self.words):
            _balance_colours(net, self.words, holds)
        spelled: dict[Place, dict[str, list[Literal]]] = defaultdict(lambda: defaultdict(list))
        for cell, here in holds.items():
            for (word, index), on in here.items():
                spelled[cell][word[index]].append(on)
        for cell, given in layer.clued.items():
            clue = layer.cell_clues[cell]
            with net.under(clue):
                model.clause(net.used[cell])
            turned = self.turned_clue(given)
            readings = {given: FALSE} if turned == given else {given: net.flipped, turned: ~net.flipped}
            with net.under(clue):
                model.clause(net.used[cell])
                for reads, unless in readings.items():
                    model.clause(~lettered[cell], unless, *spelled[cell][reads])
        height, around = len(layer.clues), len(layer.clues[0])
        letters = {
            cell: {letter: model.one_of(each) for letter, each in here.items()}
            for cell, here in spelled.items()
        }
        for r, c, letter in product(range(max(1, height - 1)), range(around), sorted(set("".join(times)))):
            square = product((r, r + 1), (c, (c + 1) % around))
            model.at_most_one(letters.get(cell, {}).get(letter, FALSE) for cell in square)

    def _positions(self, layer: Layer, cell: Place) -> list[tuple[str, int]]:
        """Those that leave the word's ends within reach of a rim."""
        depth = min(cell[0], len(layer.clues) - 1 - cell[0])
        return [
            (word, index) for word in dict.fromkeys(self.words) for index in range(depth, len(word) - depth)
        ]

    def spots(self, board: Board) -> Iterator[Spot]:
        speller, layer = _Speller(board, self.words), board.layer
        gates = [side for rim in board.gates.values() for side in rim.values()]
        common: dict[str, Any] = {
            "givens": speller.givens,
            "shown": board.lines | speller.letters,
            "label": speller.word_in,
        }
        for cell in board.sides:
            clues = [layer.cell_clues[cell]] if cell in layer.clued else []
            if clues:
                yield Ways(
                    NEXT_LETTER, [cell], clues, lister=partial(speller.through, cell, 1), most=SOME, **common
                )
            if clues or any(side.place == cell for side in gates):
                spot = Ways(
                    ONLY_WORD, [cell], lister=partial(speller.through, cell, limits.NAME_LENGTH), **common
                )
                yield from (spot, spot.with_more_cases(FEW_WORDS))
        for word in dict.fromkeys(self.words):
            yield Ways(LAST_PLACE, lister=partial(speller.anywhere, word, gates), most=SOME, **common)
        yield Count(ALL_WORDS, notes=[side.line for side in gates], number=2 * len(self.words))

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.letter(clue)

    def wording_for(self, layer: Layer) -> str:
        return super().wording_for(layer) + tr(" The words: {words}.", words=", ".join(sorted(self.words)))


def _balance_colours(
    net: Net, words: Sequence[str], holds: Mapping[Place, Mapping[tuple[str, int], Literal]]
) -> None:
    """A word's letters alternate in colour, so one of odd length has a surplus of its first."""
    starts = net.model.new_bools(words)  # on colour 1
    for cell, colour in net.colours.items():
        for (word, index), on in holds[cell].items():
            net.model.clause(~on, starts[word] if (colour > 0) != index % 2 else ~starts[word])
    odd = [on for word, on in starts.items() if len(word) % 2]
    net.balance_colours(-len(odd), ((2, on) for on in odd))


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


USUAL_LONGEST = 9  # a longer word can lie in too many ways for anyone to see them
_FULL_SHARE = 0.65  # a draft whose words fill so much of the floor gets no more


class _Speller:
    """For the techniques: the ways in which the words can be written into a floor."""

    def __init__(self, board: Board, words: Sequence[str]) -> None:
        self._board, self._times, layer = board, Counter(words), board.layer
        alphabet = sorted({*"".join(words), *layer.clued.values(), *UPSIDE_DOWN})
        self._letters = {
            cell: {letter: board.note((cell, letter), Pencil((cell,), letter)) for letter in alphabet}
            for cell in board.sides
        }
        self.letters = sum(bit for each in self._letters.values() for bit in each.values())
        self._words = {word: {cell: board.note((word, cell)) for cell in board.sides} for word in self._times}
        board.kept |= sum(bit for cells in self._words.values() for bit in cells.values())
        rims = {side.place for gates in board.gates.values() for side in gates.values()}
        self._starts = {
            word: {cell: board.bit(Fact(layer.name, WORD, word, (cell,))) for cell in sorted(rims)}
            for word in self._times
        }
        # A given M or W is no letter yet, as it depends on the flip.
        self._turning = {
            cell: board.note(cell) for cell, given in layer.clued.items() if given in UPSIDE_DOWN
        }
        for cell, clue in layer.cell_clues.items():
            board.give(clue, board.used[cell] | self._turning.get(cell, self._letters[cell][clue.mark]))
        self.givens = sum(self._turning.values())
        self._written = cache(self._write)

    def word_in(self, known: int) -> str:
        return ", ".join(
            word for word, cells in self._words.items() if any(known & bit for bit in cells.values())
        )

    def through(self, cell: Place, reach: int, known: int) -> Iterator[int | None]:
        """Each way for a word to pass a cell, as far as `reach` letters to either side."""
        if not known & self._board.used[cell]:
            yield 0  # it may stay empty, so there is nothing to see yet
            return
        for word in self._times:
            for index in range(len(word)):
                for one, other, _ in self._board.turns(cell):
                    yield from self._spelt(word, index, one, other, reach, known)
                    yield from self._spelt(word, index, other, one, reach, known)

    def anywhere(self, word: str, gates: Sequence[Side], known: int) -> Iterator[int | None]:
        for gate in gates:
            for onward in self._board.passes[gate]:
                yield from self._spelt(word, 0, gate, onward, len(word), known)

    def _spelt(
        self, word: str, index: int, entry: Side, onward: Side, reach: int, known: int
    ) -> Iterator[int | None]:
        bits, against = self._letter(word, index, entry.place, known), opposite(known)
        bits |= self._board.passes[entry][onward] | entry.into | onward.out
        if bits & against:
            return
        everywhere = sum(self._words[word].values()) if self._times[word] == 1 and reach >= len(word) else 0
        for before in self._on(word, index, -1, entry, reach, bits, known):
            for way in self._on(word, index, 1, onward, reach, before, known) if before else [None]:
                way = way and way | opposite(everywhere & ~way)
                yield None if way is None or way & against else way

    def _on(
        self, word: str, index: int, step: int, side: Side, reach: int, bits: int, known: int
    ) -> Iterator[int | None]:
        """Spells on by this side, forwards or backwards."""
        left = index if step < 0 else len(word) - 1 - index
        if side.back is None or not left:
            yield bits if side.back is None and not left else None
            return
        cell, against = side.back.place, opposite(bits | known)
        letter = self._letter(word, index + step, cell, known)
        if (
            letter & against
            or bits & self._words[word][cell]
            or min(cell[0], len(self._board.layer.clues) - 1 - cell[0]) >= left
        ):
            yield None
        elif reach == 1:
            yield bits | letter
        else:
            for onward, passing in self._board.passes[side.back].items():
                passing |= onward.out if step > 0 else onward.into
                if not passing & against:
                    yield from self._on(
                        word, index + step, step, onward, reach - 1, bits | letter | passing, known
                    )

    def _letter(self, word: str, index: int, cell: Place, known: int) -> int:
        bits = self._written(word, word[index], cell) | (0 if index else self._starts[word].get(cell, 0))
        if known & self._turning.get(cell, 0):
            given, board = self._board.layer.clue(cell), self._board
            readings = {given: board.upright, UPSIDE_DOWN[given]: board.flipped}
            return bits | readings.get(word[index], opposite(self._turning[cell]))
        return bits

    def _write(self, word: str, letter: str, cell: Place) -> int:
        around, own = self._board.layer.around, self._letters[cell][letter] | self._words[word][cell]
        others = sum(self._letters[cell].values()) | sum(cells[cell] for cells in self._words.values())
        near = {(cell[0] + down, (cell[1] + along) % around) for down in (-1, 0, 1) for along in (-1, 0, 1)}
        others |= sum(self._letters[each][letter] for each in near if each in self._letters)
        return own | self._board.used[cell] | opposite(others & ~own)


class MeanderingWordsRecipe(Recipe[MeanderingWords]):
    name = MeanderingWords.name
    telling = 1
    polishes = 5
    is_better_filled = False
    symmetry = 0.3
    cover = (0.6, 0.85)
    longest_visit = USUAL_LONGEST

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
            net.model.count(visit.values(), 0, max([USUAL_LONGEST, *map(len, self.rule.words)]))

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
