"""Made-up weaves, and a brute force that shares nothing with the solver or the checker."""

from dataclasses import replace
from itertools import permutations, product
from random import Random

from towerweave.weave.model import TILES, Fact, Layout, Meeting, Strip, Weave

HEADINGS = {
    "+": lambda dr, dc: (dr, dc),
    "/": lambda dr, dc: (-dc, -dr),
    "\\": lambda dr, dc: (dc, dr),
}


def planted(rows, columns, seed, *, over=None, reversible=False, ats=0.0, tiles=TILES):
    """A weave, and one of its solutions. `over(r, c)` says whether the row lies on top."""
    random = Random(seed)
    places = list(product(range(rows), range(columns)))
    is_over = {place: over(*place) if over else random.random() < 0.5 for place in places}

    def fact(r, c, truth):
        return Fact(random.choice(tiles), truth, random.randrange(2000, 2026), "", f"f{r}-{c}" * truth)

    row_strips = [
        Strip(f"r{r}", tuple(fact(r, c, is_over[r, c]) for c in range(columns)), False) for r in range(rows)
    ]
    column_strips = [
        Strip(f"c{c}", tuple(fact(r, c, not is_over[r, c]) for r in range(rows)), True)
        for c in range(columns)
    ]
    weave = Weave(
        top=tuple(f"T{c}" for c in range(columns)),
        left=tuple(f"L{r}" for r in range(rows)),
        rows=tuple(random.sample(row_strips, rows)),
        columns=tuple(random.sample(column_strips, columns)),
        meetings=(),
        reversible=reversible,
    )
    grid = top_facts([strip.cells for strip in row_strips], [strip.cells for strip in column_strips])
    meetings = []
    for person in (*weave.top, *weave.left):
        other, passed = walk(weave, grid, person)
        if person < other:
            meetings.append(Meeting((person, other), random.choice(passed) if random.random() < ats else ""))
    names = (tuple(strip.name for strip in side) for side in (row_strips, column_strips))
    return replace(weave, meetings=tuple(meetings)), Layout(*names, frozenset() if reversible else None)


def checkerboard(r, c):
    return (r + c) % 2 == 0


def top_facts(rows, columns):
    grid = {}
    for r, c in product(range(len(rows)), range(len(columns))):
        if rows[r][c].truth == columns[c][r].truth:
            return None
        grid[r, c] = rows[r][c] if rows[r][c].truth else columns[c][r]
    return grid


def walk(weave, grid, person):
    """Whom this person reaches, and the ids on the way."""
    height, width = len(weave.left), len(weave.top)
    if person in weave.top:
        r, c, dr, dc = 0, weave.top.index(person), 1, 0
    else:
        r, c, dr, dc = weave.left.index(person), 0, 0, 1
    passed = []
    while r >= 0 and c >= 0:
        passed.append(grid[r, c].id)
        dr, dc = HEADINGS[grid[r, c].tile](dr, dc)
        r, c = r + dr, c + dc
        if c == width:
            r, c, dr, dc = (r ^ 1, c - 1, 0, -1) if r ^ 1 < height else (r, c - 1, -1, 0)
        elif r == height:
            r, c, dr, dc = (r - 1, c ^ 1, -1, 0) if c ^ 1 < width else (r - 1, c, 0, -1)
    return weave.top[c] if r < 0 else weave.left[r], passed


def brute_force(weave):
    """The number of covering orders, and the `key` of each solution."""

    def ways(strips):
        for order, turns in product(permutations(strips), product(weave.directions, repeat=len(strips))):
            cells = [s.cells[::-1] if turned else s.cells for s, turned in zip(order, turns, strict=True)]
            names = tuple(strip.name for strip in order)
            yield names, frozenset(name for name, turned in zip(names, turns, strict=True) if turned), cells

    def holds(meeting, grid):
        other, passed = walk(weave, grid, meeting.people[0])
        return other == meeting.people[1] and (not meeting.at or meeting.at in passed)

    covering, solutions = 0, set()
    for rows, columns in product(ways(weave.rows), ways(weave.columns)):
        if grid := top_facts(rows[2], columns[2]):
            covering += 1
            if all(holds(meeting, grid) for meeting in weave.meetings):
                solutions.add((rows[0], columns[0], rows[1] | columns[1]))
    return covering, solutions


def key(layout):
    return layout.rows, layout.columns, layout.reversed or frozenset()


def repaired(weave, seed):
    """The weave with its people paired at random, and with `at`s that need not be on their lines."""
    random = Random(seed)
    people = random.sample(weave.top + weave.left, len(weave.top + weave.left))
    pairs = zip(people[::2], people[1::2], strict=True)
    return replace(weave, meetings=tuple(Meeting(p, random.choice(["", *weave.ids])) for p in pairs))


def with_fact(weave, name, cell, **changes):
    def changed(strip):
        cells = list(strip.cells)
        if strip.name == name:
            cells[cell] = replace(cells[cell], **changes)
        return replace(strip, cells=tuple(cells))

    return replace(weave, rows=tuple(map(changed, weave.rows)), columns=tuple(map(changed, weave.columns)))


TIME_WEAVE = {
    "rows": ["gan", "gum", "del", "tel", "man"],
    "columns": ["pan", "dum", "dan", "bum", "bel"],
    "message": "five gigawatts by mid max",
}
