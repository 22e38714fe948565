"""Makes a weave with one solution.

It draws a pattern of over and under that holds together and that a few orders can cover. Then it draws
tiles, and pairs the people as the lines fall, until the solver finds that no other order pairs them so.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from random import Random

from towerweave.core.handout import tell_an_order
from towerweave.geometry.places import Place
from towerweave.solver.search import Search
from towerweave.weave.generate.fact_choice import Content
from towerweave.weave.model import TILES, Fact, Layout, Meeting, Strip, Weave
from towerweave.weave.solve import solutions
from towerweave.weave.solve.covering import covering_orders
from towerweave.weave.weaving import Weaving

_COVERING_ORDERS = range(4, 25)  # few enough to try by hand, and enough that the lines matter
_TILINGS = 20  # tried on one pattern
_SHORTEST_LINE = 3  # in tiles
_NAMES = tuple(map("".join, product("fjklmnrstvz", "aeio", "lmnr")))  # made up, to suggest no order


def generate(content: Content, pairs: Sequence[tuple[str, str]], random: Random, search: Search) -> Weave:
    """`pairs` are as many as the board seats."""
    pairs, layout = random.sample(pairs, len(pairs)), _secret_layout(content, random)
    while True:
        search.checkpoint()
        row_is_over = _pattern(content, random)
        drafts = (_draft(content, row_is_over, layout, random) for _ in range(_TILINGS))
        first = next(drafts)
        if Weaving(first, layout).loose_strips or covering_orders(first, search) not in _COVERING_ORDERS:
            continue
        search.report("trying tiles")
        for draft in drafts:
            weave = _peopled(Weaving(draft, layout), pairs)
            if weave and len(list(islice(solutions(weave, search), 2))) == 1:
                return weave


def _secret_layout(content: Content, random: Random) -> Layout:
    """Names for the strips, which do not look like an order and so are printed as they are."""
    while True:
        names = tuple(random.sample(_NAMES, content.rows + content.columns))
        sides = names[: content.rows], names[content.rows :]
        if not any(map(tell_an_order, sides)):
            return Layout(*sides)


def _pattern(content: Content, random: Random) -> dict[Place, bool]:
    """Whether the row lies over, at each crossing. Some strips are twins: alike in their truths."""
    rows = _with_twins(content.rows, random)
    while True:  # the way in lies under all columns but one, which must have no twin
        columns, held = _with_twins(content.columns, random), random.randrange(content.columns)
        if columns.count(columns[held]) == 1:
            break
    over = {pair: random.random() < 0.5 for pair in product(range(content.rows), range(content.columns))}
    over |= {(rows[content.way_in], c): c == columns[held] for c in columns}
    return {(r, c): over[rows[r], columns[c]] for r, c in over}


def _with_twins(strips: int, random: Random) -> list[int]:
    models = list(range(strips))
    for _ in range(random.randint(0, 2)):
        twin, model = random.sample(range(strips), 2)
        models[twin] = models[model]
    return models


def _draft(content: Content, row_is_over: Mapping[Place, bool], layout: Layout, random: Random) -> Weave:
    """The strips with random tiles, listed by name. The people are stand-ins."""

    def fact(place: Place, is_column: bool) -> Fact:
        events = content.hidden if row_is_over[place] == is_column else content.shown
        event = events[place[0] * content.columns + place[1]]
        return Fact(random.choice(TILES), event.truth, event.year, event.text, mark=event.mark)

    def strips(names: Sequence[str], length: int, is_column: bool) -> Iterator[Strip]:
        for name in sorted(names):
            lane = names.index(name)
            places = ((cell, lane) if is_column else (lane, cell) for cell in range(length))
            yield Strip(name, tuple(fact(place, is_column) for place in places), is_column)

    return Weave(
        top=tuple(f"T{c}" for c in range(content.columns)),
        left=tuple(f"L{r}" for r in range(content.rows)),
        rows=tuple(strips(layout.rows, content.columns, False)),
        columns=tuple(strips(layout.columns, content.rows, True)),
        meetings=(),
        code=content.code,
    )


def _peopled(weaving: Weaving, pairs: Sequence[tuple[str, str]]) -> Weave | None:
    """Seats a pair at the ends of each line; None if a line is too short to be worth following."""
    threads = [thread for thread in weaving.threads.values() if thread.start < thread.end]
    if min(len(thread.passes) for thread in threads) < _SHORTEST_LINE:
        return None
    seated: dict[str, str] = {}
    for thread, pair in zip(threads, pairs, strict=True):
        seated[thread.start], seated[thread.end] = pair
    draft = weaving.weave
    return replace(
        draft,
        top=tuple(seated[seat] for seat in draft.top),
        left=tuple(seated[seat] for seat in draft.left),
        meetings=tuple(map(Meeting, sorted(pairs))),
        message=weaving.message,
    )
