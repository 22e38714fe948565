"""Which strip lies where, and which way round, as literals of a model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from towerweave.geometry.places import Place
from towerweave.solver.model import Literal, Values
from towerweave.solver.search import Search
from towerweave.weave.model import Laid, Layout, Strip, Weave
from towerweave.weave.solve.covering import Covering, Truths, truths_of


class Orders:
    """The covering orders, strip by strip. `clashes` is as for `Covering`."""

    def __init__(self, weave: Weave, search: Search, clashes: int = 0) -> None:
        covering = Covering(weave, search, clashes)
        self.weave, self.model = weave, covering.model
        self.ways: dict[str, list[tuple[Laid, Literal]]] = {}  # to lay each strip
        self._name(weave.rows, covering.rows, search)
        self._name(weave.columns, covering.columns, search)

    @property
    def decisions(self) -> list[Literal]:
        return [literal for ways in self.ways.values() for _, literal in ways]

    def literal(self, laid: Laid) -> Literal:
        return next(literal for way, literal in self.ways[laid.strip.name] if way == laid)

    def require_message(self, message: str, search: Search) -> None:
        """The message may start at any crossing, with spaces before and after it."""
        model, rows, columns = self.model, len(self.weave.rows), len(self.weave.columns)
        # For each place and letter, the starts of the message that put it there.
        starts: dict[tuple[Place, str | None], list[Literal]] = defaultdict(list)
        for start, is_start in model.new_choice(range(rows * columns - len(message) + 1)).items():
            search.checkpoint()
            for index, letter in enumerate((" " * start + message).ljust(rows * columns)):
                starts[divmod(index, columns), letter].append(is_start)
        for ways in self.ways.values():
            search.checkpoint()
            for laid, is_there in ways:
                for cell, fact in enumerate(laid.strip.cells):
                    if fact.truth:
                        model.clause(~is_there, *starts[laid.crossing(cell), self.weave.letter(fact)])

    def chosen(self, values: Values) -> list[Laid]:
        return [laid for ways in self.ways.values() for laid, literal in ways if values[literal]]

    def layout(self, values: Values) -> Layout:
        strips = sorted(self.chosen(values), key=lambda laid: laid.lane)
        letters: dict[Place, str] = {}
        for laid in strips:
            shown = ((cell, fact) for cell, fact in enumerate(laid.strip.cells) if fact.truth)
            letters |= {laid.crossing(cell): self.weave.letter(fact) or "" for cell, fact in shown}
        turned = frozenset(laid.strip.name for laid in strips if laid.is_reversed)
        return Layout(
            tuple(laid.strip.name for laid in strips if not laid.strip.is_column),
            tuple(laid.strip.name for laid in strips if laid.strip.is_column),
            turned if self.weave.reversible else None,
            "".join(letters[place] for place in sorted(letters)).strip(),
        )

    def _name(self, strips: Sequence[Strip], lanes: list[dict[Truths, Literal]], search: Search) -> None:
        """Gives each class's places to its strips."""
        members: dict[Literal, list[Literal]] = defaultdict(list)
        for strip in strips:
            search.checkpoint()
            ways = self.weave.ways_to_lay(strip)
            choice = self.model.new_choice(range(len(ways)))
            self.ways[strip.name] = list(zip(ways, choice.values(), strict=True))
            for laid, literal in self.ways[strip.name]:
                members[lanes[laid.lane][truths_of(laid.cells)]].append(literal)
        for of_class, literals in members.items():
            self.model.exactly_one([~of_class, *literals])
