"""One layer of a tower, and what a rule has to provide for it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self

from towerweave.core.values import Fault
from towerweave.drawing.shapes import Shape
from towerweave.files import limits
from towerweave.files.grids import BLOCKED, EMPTY, Rows, cells_of
from towerweave.files.tables import Table
from towerweave.geometry.gridlines import CENTRE, Deck
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import Link, Surface
from towerweave.solver.model import Literal
from towerweave.solver.paths import Net
from towerweave.tower.trail import Trail

GARDEN, FLOOR, DECK = "garden", "floor", "deck"

Visits = Sequence[Mapping[Place, Literal]]  # in a model: for each visit, whether it passes each place


@dataclass(frozen=True)
class Pin:
    """What is fixed of a layer's place in the assembly."""

    position: int | None = None  # 1 is the lowest floor
    flipped: bool | None = None
    rotation: int | None = None


@dataclass(frozen=True)
class Clue:
    """A clue that can be taken away without losing any solution."""

    layer: str
    cells: tuple[Place, ...]
    mark: str


@dataclass(frozen=True)
class Layer:
    name: str
    rule: Rule
    surface: Surface
    clues: Rows  # as `Rule.read_clue` spells them; only the first slot of a merged cell has one
    visit_all: bool = False
    entrance: Place | None = None  # the garden's: a slot of its outermost ring
    pin: Pin = field(default_factory=Pin)

    def clue(self, cell: Place) -> str:
        return self.clues[cell[0]][cell[1]]

    @cached_property
    def clued(self) -> Mapping[Place, str]:
        return {cell: clue for cell, clue in cells_of(self.clues) if clue not in (EMPTY, BLOCKED)}

    def marked(self, mark: str) -> list[Place]:
        return [cell for cell, clue in self.clued.items() if mark in clue]

    @cached_property
    def blocked(self) -> frozenset[Place]:
        return frozenset(cell for cell, clue in cells_of(self.clues) if clue == BLOCKED)

    @cached_property
    def open_places(self) -> tuple[Place, ...]:
        return tuple(place for place in self.surface.places if place not in self.blocked)

    @cached_property
    def open_links(self) -> tuple[Link, ...]:
        return tuple(ends for ends in self.surface.links if self.blocked.isdisjoint(ends))

    @property
    def is_filled(self) -> bool:
        """Whether the path must visit every open cell."""
        return self.visit_all or self.rule.fills

    def with_clues(self, changes: Mapping[Place, str]) -> Layer:
        rows = enumerate(self.clues)
        clues = tuple(tuple(changes.get((r, c), clue) for c, clue in enumerate(row)) for r, row in rows)
        return replace(self, clues=clues)

    def place_name(self, place: Place) -> str:
        """The name of a place on the path: a cell, or a point of the deck."""
        return "centre" if place == CENTRE and isinstance(self.surface, Deck) else place_name(place)

    def fault(self, code: str, cell: Place | None, message: str) -> Fault:
        return Fault(code, message, self.name, place_name(cell) if cell else "")


@dataclass(frozen=True)
class Sample:
    """A small flat example for the rules sheet. Its path comes up from below into `start`."""

    keys: Mapping[str, Any]  # as in a file
    start: Place
    moves: str  # a heading for each place that it leaves
    branches: tuple[tuple[Place, ...], ...] = ()


@dataclass(frozen=True)
class Rule:
    """A pencil-puzzle rule. An instance holds the keys that its layer's table has besides the grid.

    `faults` and `constrain` state the rule twice, and share no logic, so that each checks the other.
    Both see the layer in its own frame, as its grid is written.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    wording: ClassVar[str]  # for players
    sample: ClassVar[Sample]
    layers: ClassVar[tuple[str, ...]] = (FLOOR,)
    marks: ClassVar[tuple[str, ...]] = ()
    fills: ClassVar[bool] = False  # whether the path visits every cell
    counts_visits: ClassVar[bool] = False  # whether the order of the visits matters to it
    has_branches: ClassVar[bool] = False  # whether answers give branches for it
    has_words: ClassVar[bool] = False  # or words
    cover: ClassVar[tuple[float, float]] = (0.85, 1)  # the share of its places that a generated path visits
    longest_visit: ClassVar[int] = limits.CELLS  # of a generated path, if the draft asks for no longer one
    has_clues: ClassVar[bool] = True  # if not, only blocked cells can steer a generated path
    made_key: ClassVar[str] = ""  # a required key that a draft may leave to the generator

    # The file

    @classmethod
    def read(cls, table: Table, surface: Surface | None) -> Self:
        """Reads the rule's own keys. `surface` is None if the grid could not be read."""
        return cls()

    def keys(self) -> dict[str, Any]:
        """The inverse of `read`."""
        return {}

    def read_clue(self, typed: str) -> str | None:
        """The one spelling of a cell's clue, or None if this rule has no such clue."""
        return next((mark for mark in self.marks if mark.casefold() == typed.casefold()), None)

    def clue_help(self) -> str:
        """The clues that it takes, for a message."""
        return " ".join(self.marks)

    def review(self, layer: Layer, table: Table) -> None:
        """Records the problems and warnings that show only once the layer is read."""

    def moved(self, move: Callable[[Place], Place], half_turn: bool) -> Self:
        """The keys for the same floor written with each cell moved: shifted, and perhaps turned round."""
        return self

    def turned_clue(self, clue: str) -> str:
        """How a clue is written after a half turn."""
        return clue

    # The rule

    def crossings(self, layer: Layer) -> Collection[Place]:
        """The cells where the path goes straight, and may cross itself."""
        return ()

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        yield from ()

    def constrain(self, layer: Layer, net: Net) -> None:
        """Every variable that it adds must follow from the path, or be part of the answer."""

    def removable(self, layer: Layer) -> list[Clue]:
        return [Clue(layer.name, (cell,), clue) for cell, clue in layer.clued.items()]

    def without(self, layer: Layer, clues: Iterable[Clue]) -> Layer:
        return layer.with_clues({cell: EMPTY for clue in clues for cell in clue.cells})

    # Generating. A draft is a layer with only the setter's clues, which all stay. The defaults suit any
    # rule whose marks each speak of their own cell.

    def prepared(self, draft: Layer, random: Random) -> Layer:
        """With what must be there before a path is planted."""
        return draft

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """What a path must keep for the draft to be `dressed` for it."""
        self.constrain(draft, net)

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """Asks for a path that makes a good puzzle. The generator does without if there is none."""

    def dressed(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """With every clue that the trail keeps. The generator then hides those that are `removable`."""
        layer = draft
        faults = sum(1 for _ in self.faults(layer, trail))
        for cell in (cell for cell in draft.open_places if cell in trail.at and cell not in draft.clued):
            for mark in random.sample(self.marks, len(self.marks)):
                marked = layer.with_clues({cell: mark})
                if (left := sum(1 for _ in self.faults(marked, trail))) <= faults:
                    layer, faults = marked, left
                    break
        return layer, trail

    def varied(self, draft: Layer, layer: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail] | None:
        """The dressed `layer` with a few clues moved, for a rule that has no spare ones to add."""
        return None

    def least_visits(self) -> int:
        return 1

    def with_words(self, words: Sequence[str]) -> Self:
        """If it `has_words`: the rule with these of the setter's too."""
        return self

    # The drawing

    def ground(self, layer: Layer) -> list[Shape]:
        """What lies under the gridlines."""
        return []

    def overlay(self, layer: Layer) -> list[Shape]:
        """What lies over the gridlines, and belongs to no one cell."""
        return []

    def glyph(self, clue: str) -> list[Shape]:
        """A clue, upright about the origin, for a cell of size 1."""
        return []

    def wording_for(self, layer: Layer) -> str:
        """The rule for players, with what this layer's keys add to it."""
        return self.wording + " The path visits every cell." * (layer.visit_all and not self.fills)
