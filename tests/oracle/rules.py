"""Each rule as one function of how the path runs on one layer.

To add a rule, write its function under `@rule`, with the marks that random towers should try.
"""

from collections import Counter
from functools import cached_property
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from tests.oracle.layers import HEADINGS, cells_of, place_of

RULES = {}


class Rule(NamedTuple):
    holds: object
    role: str
    marks: list
    has_regions: bool


class Pass(NamedTuple):
    cell: tuple
    arrives: str
    leaves: str

    @property
    def turn(self):
        """0 straight on, 1 right, 3 left."""
        return ("^>v<".index(self.leaves) - "^>v<".index(self.arrives)) % 4


class Walk:
    """All that the path does on one layer."""

    def __init__(self, layer, visits, flipped):
        self.layer, self.visits, self.flipped = layer, visits, flipped
        self.used = {place for visit in visits for place in visit.places}

    @cached_property
    def stays(self):
        """On a floor: each visit as a list of passes."""
        up, down = "v^" if self.flipped else "^v"
        found = []
        for places, from_below, to_above in self.visits:
            steps = [self.layer.heading(a, b) for a, b in pairwise(places)]
            headings = [up if from_below else down, *steps, up if to_above else down]
            found.append(list(map(Pass, places, headings, headings[1:])))
        return found

    @property
    def passes(self):
        return [each for stay in self.stays for each in stay]

    def region_visits(self):
        """Each visit to a region, as (label, passes)."""
        regions = cells_of(self.layer.table["regions"])
        walls = [set(map(place_of, wall.split("|"))) for wall in self.layer.table.get("walls", [])]
        found = []
        for stay in self.stays:
            for before, each in pairwise([None, *stay]):
                label = regions[each.cell]
                if not before or regions[before.cell] != label or {before.cell, each.cell} in walls:
                    found.append((label, []))
                found[-1][1].append(each)
        return found

    def is_full(self):
        return self.used == set(self.layer.cells)

    def visits_marks(self):
        return self.used >= set(self.layer.marks)


def readings(layer, visits, flipped):
    """What an answer may say beside this path: sets of branches, orders of words, or just None.

    There are none if the path breaks the layer's rule.
    """
    walk = Walk(layer, visits, flipped)
    if layer.table.get("visit_all") and not walk.is_full():
        return set()
    verdict = RULES[layer.rule].holds(layer, walk)
    if isinstance(verdict, set):
        return verdict
    return {None} if verdict else set()


def rule(marks="", role="floor", has_regions=False):
    def register(holds):
        RULES[holds.__name__.replace("_", "-")] = Rule(holds, role, marks.split(), has_regions)

    return register


@rule()
def plain(layer, walk):
    return True


@rule(role="garden")
def remaze(layer, walk):
    circles = [cell for cell, mark in layer.marks.items() if mark == "o"]
    crosses = {cell for cell, mark in layer.marks.items() if mark == "x"}
    if len(circles) != len(crosses) or not walk.used.issuperset(circles) or walk.used & crosses:
        return set()

    def grow(branch, free):
        if branch[-1] in crosses:
            yield branch
        else:
            for cell in free.intersection(layer.neighbours[branch[-1]]):
                yield from grow((*branch, cell), free - {cell})

    def fill(circles, free):
        if circles:
            for branch in grow(circles[:1], free):
                yield from (rest | {branch} for rest in fill(circles[1:], free.difference(branch)))
        elif not free:
            yield frozenset()

    return set(fill(tuple(circles), set(layer.cells) - walk.used))


@rule("o", has_regions=True)
def kaisu(layer, walk):
    if not walk.is_full():
        return False
    number = Counter()
    for label, passes in walk.region_visits():
        number[label] += 1
        if sum(each.cell in layer.marks for each in passes) not in (0, number[label]):
            return False
    return True


@rule("M W A E O")
def meandering_words(layer, walk):
    lengths = [len(visit.places) for visit in walk.visits]
    if sorted(lengths) != sorted(map(len, layer.table["words"])):
        return set()
    reads = {"M": "W", "W": "M"} if walk.flipped else {}

    def touch(a, b):
        return abs(a[0] - b[0]) <= 1 and (a[1] - b[1]) % layer.around in (0, 1, layer.around - 1)

    def fits(words):
        letters = dict(zip((each.cell for each in walk.passes), "".join(words), strict=True))
        return all(letters.get(cell) == reads.get(mark, mark) for cell, mark in layer.marks.items()) and not (
            any(letters[a] == letters[b] and touch(a, b) for a, b in combinations(letters, 2))
        )

    orders = permutations(layer.table["words"])
    return {words for words in orders if list(map(len, words)) == lengths and fits(words)}


@rule("x +")
def elbschiffer(layer, walk):
    turns = {each.cell: each.turn for each in walk.passes}
    return all(turns.get(cell) == {"x": 1, "+": 3}[mark] for cell, mark in layer.marks.items())


@rule("~ ^ v < > ~^ ~v ~< ~> ~>v ~^<")
def icebarn(layer, walk):
    reached = layer.ice & walk.used
    for _ in layer.ice:
        reached |= {cell for each in reached for cell in layer.neighbours[each]} & layer.ice
    arrows = {(cell, arrow) for cell, mark in layer.marks.items() for arrow in mark if arrow in HEADINGS}
    entries = {(place_of(name), arrow) for name, arrow in map(str.split, layer.table.get("enter", []))}
    return (
        reached == layer.ice
        and not any(each.turn for each in walk.passes if each.cell in layer.ice)
        and arrows <= {(each.cell, each.leaves) for each in walk.passes}
        and entries <= {(each.cell, each.arrives) for each in walk.passes}
    )


@rule("S I L O")
def silo(layer, walk):
    if any(len(visit.places) % 4 for visit in walk.visits) or not walk.visits_marks():
        return False
    for stay in walk.stays:
        shapes = []
        for start in range(0, len(stay), 4):
            run = stay[start : start + 4]
            bends = [each.turn for each in run[1:3] if each.turn]
            shapes.append("IL"[len(bends)] if len(bends) < 2 else "O" if bends[0] == bends[1] else "S")
            letters = {layer.marks[each.cell] for each in run if each.cell in layer.marks}
            if letters - {shapes[-1]} or (layer.table.get("all_clued") and not letters):
                return False
        if len(set(shapes)) < len(shapes):
            return False
    return True


@rule("^ v < >", has_regions=True)
def oriental_house(layer, walk):
    return walk.is_full() and all(
        layer.marks[each.cell] in (passes[0].arrives, passes[-1].leaves)
        for _, passes in walk.region_visits()
        for each in passes
        if each.cell in layer.marks
    )


@rule("o *")
def masyu(layer, walk):
    for stay in walk.stays:
        for before, each, after in zip([None, *stay], stay, [*stay[1:], None], strict=False):
            pearl = layer.marks.get(each.cell)
            if pearl == "o" and (each.turn or all(near and not near.turn for near in (before, after))):
                return False
            if pearl == "*" and (not each.turn or any(near and near.turn for near in (before, after))):
                return False
    return walk.visits_marks()


@rule("0^ 1^ 0v 1v 0< 1< 1> 2>")
def yajilin(layer, walk):
    shaded = set(layer.cells) - walk.used - set(layer.marks)

    def seen(cell, arrow):
        if arrow in "<>":
            return [other for other in shaded if other[0] == cell[0]]
        return [other for other in shaded if other[1] == cell[1] and (other[0] < cell[0]) == (arrow == "^")]

    return (
        walk.used.isdisjoint(layer.marks)
        and not any(shaded.intersection(layer.neighbours[cell]) for cell in shaded)
        and all(len(seen(cell, mark[-1])) == int(mark[:-1]) for cell, mark in layer.marks.items())
    )


@rule("1 2 3 4", has_regions=True)
def country_road(layer, walk):
    regions, visits = cells_of(layer.table["regions"]), walk.region_visits()
    walls = [set(map(place_of, wall.split("|"))) for wall in layer.table.get("walls", [])]
    sizes, missed = {label: len(passes) for label, passes in visits}, set(layer.cells) - walk.used
    pairs = [(a, b) for a in missed for b in missed.intersection(layer.neighbours[a])]
    return (
        sorted(label for label, _ in visits) == sorted({regions[cell] for cell in layer.cells})
        and all(sizes[regions[cell]] == int(mark) for cell, mark in layer.marks.items())
        and all(regions[a] == regions[b] and {a, b} not in walls for a, b in pairs)
    )


@rule("0 1 2 3 4", has_regions=True)
def detour(layer, walk):
    regions = cells_of(layer.table["regions"])
    turns = Counter(regions[each.cell] for each in walk.passes if each.turn)
    return walk.is_full() and all(turns[regions[cell]] == int(mark) for cell, mark in layer.marks.items())


@rule("1 2 3 ?")
def geradeweg(layer, walk):
    def arm(passes):
        """The steps from the first of these to the next bend, or to the last."""
        return next((count for count, each in enumerate(passes[1:], 1) if each.turn), len(passes) - 1)

    for stay in walk.stays:
        for index, each in enumerate(stay):
            arms = arm(stay[index:]), arm(stay[index::-1])
            lengths = set(arms if each.turn else [sum(arms)]) - {0}
            mark = layer.marks.get(each.cell)
            if mark and (len(lengths) > 1 if mark == "?" else lengths - {int(mark)}):
                return False
    return walk.visits_marks()


@rule("1 2 3", has_regions=True)
def haisu(layer, walk):
    number = Counter()
    for label, passes in walk.region_visits():
        number[label] += 1
        if any(int(layer.marks.get(each.cell, number[label])) != number[label] for each in passes):
            return False
    return walk.is_full()


@rule("0 1 2 3 4", role="deck")
def slitherlink(layer, walk):
    drawn = segments_drawn(layer, walk.visits)
    return all(drawn[cell] == int(mark) for cell, mark in layer.marks.items())


def segments_drawn(deck, visits):
    steps = (frozenset(step) for visit in visits for step in pairwise(visit.places))
    return Counter(cell for step in steps for cell in deck.segments[step])
