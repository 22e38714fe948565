"""Addresses written from boards, and every solution of a tiny board by brute force.

The rules are stated afresh here, so that a fault in a rule's file cannot hide.
"""

from dataclasses import dataclass, field
from itertools import pairwise, product

from towerweave.api import solve

DIGITS = "0123456789abcdefghijklmnopqrstuv"
WAYS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def cells(height, width):
    return list(product(range(height), range(width)))


def borders(height, width):
    """The vertical borders, and the horizontal ones."""
    return (
        [((r, c), (r, c + 1)) for r, c in cells(height, width - 1)],
        [((r, c), (r + 1, c)) for r, c in cells(height - 1, width)],
    )


def bits(items, chosen):
    text = "".join("01"[item in chosen] for item in items)
    return "".join(DIGITS[int(text[i : i + 5].ljust(5, "0"), 2)] for i in range(0, len(text), 5))


def gaps(items, chosen):
    text, gap = "", 0
    for item in items:
        gap += item not in chosen
        if item in chosen or gap == 35:
            text, gap = text + (DIGITS + "wxyz")[gap], 0
    return text + (DIGITS + "wxyz")[gap] * (gap > 0)


def steps(path):
    return frozenset(tuple(sorted(step)) for step in pairwise(path))


def solved(board, limit=10_000):
    """The steps of every solution that the product finds, with its proof that they are all."""
    result = solve(board.address, limit=limit)
    found = {steps(answer.path) for answer in result.solutions}
    assert result.complete and len(found) == len(result.solutions)
    return found


@dataclass
class Slither:
    height: int
    width: int
    numbers: dict = field(default_factory=dict)

    @property
    def address(self):
        body = "".join(str(self.numbers.get(cell, "g")) for cell in cells(self.height, self.width))
        return f"https://puzz.link/p?slither/{self.width}/{self.height}/{body}"

    def solutions(self):
        points = set(cells(self.height + 1, self.width + 1))

        def loops(path):
            for down, right in WAYS:
                point = (path[-1][0] + down, path[-1][1] + right)
                if point == path[0] and len(path) > 2:
                    yield steps([*path, point])
                elif point in points and point > path[0] and point not in path:
                    yield from loops([*path, point])

        found = {loop for first in points for loop in loops([first])}
        return {loop for loop in found if all(sides(loop, c) == n for c, n in self.numbers.items())}


def sides(loop, cell):
    r, c = cell
    return len(loop & steps([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]))


@dataclass
class Kaisu:
    height: int
    width: int
    start: tuple
    goal: tuple
    walls: set = field(default_factory=set)
    circles: set = field(default_factory=set)

    @property
    def address(self):
        ends = "".join(
            f"{n + 1:x}" if n < 15 else f"-{n + 1:x}" for n in (*self.start[::-1], *self.goal[::-1])
        )
        walls = "".join(bits(each, self.walls) for each in borders(self.height, self.width))
        circles = "".join("0" if cell in self.circles else "i" for cell in cells(self.height, self.width))
        return f"https://puzz.link/p?kaisu/{self.width}/{self.height}/{ends}{walls}{circles}"

    def solutions(self):
        def paths(path, left):
            if not left and path[-1] == self.goal:
                yield path
            for down, right in WAYS:
                if (cell := (path[-1][0] + down, path[-1][1] + right)) in left:
                    yield from paths([*path, cell], left - {cell})

        every = paths([self.start], set(cells(self.height, self.width)) - {self.start})
        return {
            steps(path)
            for path in every
            if all(len(self.circles & set(visit)) in (0, number) for number, visit in self.visits(path))
        }

    def visits(self, path):
        """Each visit's number and cells."""
        region = {cell: {cell} for cell in path}
        for a, b in (border for each in borders(self.height, self.width) for border in each):
            if (a, b) not in self.walls:
                joined = region[a] | region[b]
                region |= dict.fromkeys(joined, joined)
        visits = [[path[0]]]
        for step in pairwise(path):
            if tuple(sorted(step)) in self.walls:
                visits.append([])
            visits[-1].append(step[1])
        for index, visit in enumerate(visits, 1):
            yield sum(earlier[0] in region[visit[0]] for earlier in visits[:index]), visit


@dataclass
class Icebarn:
    height: int
    width: int
    door_in: int
    door_out: int
    ice: set = field(default_factory=set)
    arrows: set = field(default_factory=set)  # each from a cell to its neighbour

    @property
    def address(self):
        inner = [border for each in borders(self.height, self.width) for border in each]
        arrows = gaps(inner, {arrow[::-1] for arrow in self.arrows}) + gaps(inner, self.arrows)
        body = bits(cells(self.height, self.width), self.ice) + arrows
        return f"https://puzz.link/p?icebarn/{self.width}/{self.height}/{body}/{self.door_in}/{self.door_out}"

    def door(self, number):
        """The place outside the grid, and the cell within."""
        h, w = self.height, self.width
        doors = [((out, c), (r, c)) for out, r in ((-1, 0), (h, h - 1)) for c in range(w)]
        doors += [((r, out), (r, c)) for out, c in ((-1, 0), (w, w - 1)) for r in range(h)]
        return doors[number]

    def solutions(self):
        return {steps(path) for path in self.paths() if self.arrows <= set(pairwise(path))}

    def paths(self):
        grid = set(cells(self.height, self.width))

        def walks(path):
            before, here = path[-2:]
            for way in [(here[0] - before[0], here[1] - before[1])] if here in self.ice else WAYS:
                there = (here[0] + way[0], here[1] + way[1])
                if there == self.door(self.door_out)[0]:
                    yield path[1:]
                elif there in grid and there != before and (there in self.ice or there not in path):
                    yield from walks([*path, there])

        return [path for path in walks(list(self.door(self.door_in))) if self._meets_each_patch(path)]

    def _meets_each_patch(self, path):
        reached = self.ice & set(path)
        for _ in self.ice:
            reached |= self.ice & {(r + down, c + right) for r, c in reached for down, right in WAYS}
        return reached == self.ice
