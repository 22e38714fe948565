"""What a pencil-puzzle rule provides, grouped by use. Every member has a default that suits most rules.

A rule sees a layer in its own frame, as its grid is written, so it never thinks of rotation or flips.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import FrozenInstanceError, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from towerweave.core.values import Fault
from towerweave.drawing.shapes import Shape
from towerweave.files.grids import EMPTY
from towerweave.files.language import tr
from towerweave.files.tables import Table
from towerweave.geometry.places import Place
from towerweave.geometry.surface import Surface
from towerweave.solver.paths import Net
from towerweave.tower.model import glyphs
from towerweave.tower.model.layer import FLOOR, Clue, Layer
from towerweave.tower.model.trail import Trail

if TYPE_CHECKING:
    from towerweave.tower.model.board import Board
    from towerweave.tower.model.spots import Spot


@dataclass(frozen=True)
class Sample:
    """A small flat example for the rules sheet. Its path comes up from below into `start`."""

    keys: Mapping[str, Any]  # as in a file
    start: Place
    moves: str  # a heading for each place that it leaves
    branches: tuple[tuple[Place, ...], ...] = ()


class ForReading:
    """Used by the file's reader and writer, and by `scramble`."""

    name: ClassVar[str]
    layers: ClassVar[tuple[str, ...]] = (FLOOR,)
    marks: ClassVar[tuple[str, ...]] = ()
    made_key: ClassVar[str] = ""  # a required key that a draft may leave to the generator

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

    def normalised(self) -> Self:
        """The same rule, without what the file's writer was free to choose, such as the order of a list."""
        return self

    def turned_clue(self, clue: str) -> str:
        """How a clue is written after a half turn."""
        return clue


class ForChecking:
    """Used by the checker. The solver reads `fills` and `crossings` too."""

    fills: ClassVar[bool] = False  # whether the path visits every cell
    is_vouched: ClassVar[bool] = False  # whether the setter gives its path, and its clues are not understood
    has_branches: ClassVar[bool] = False  # whether answers give branches for it
    has_words: ClassVar[bool] = False  # or words

    def crossings(self, layer: Layer) -> Collection[Place]:
        """The cells where the path goes straight, and may cross itself."""
        return ()

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        yield from ()


class ForSolving:
    """Used by the solver, the reasoner and `explain`."""

    counts_visits: ClassVar[bool] = False  # whether the order of the visits matters to it
    reads_unused: ClassVar[bool] = False  # whether blocking a cell that the path misses changes what holds

    def constrain(self, layer: Layer, net: Net) -> None:
        """The rule once more, as constraints, each under `net.because`. Share no logic with `faults`."""

    def removable(self, layer: Layer) -> list[Clue]:
        return list(layer.cell_clues.values())

    def without(self, layer: Layer, clues: Iterable[Clue]) -> Layer:
        return layer.with_clues({cell: EMPTY for clue in clues for cell in clue.cells})


class ForExplaining:
    """Asked by `explain` and the generator."""

    def spots(self, board: Board) -> Iterable[Spot] | None:
        """Each place where one of the rule's techniques may help. With None, `constrain` is asked instead.

        This states the rule once more, so a test has the solver prove what each technique says.
        """
        return None


class ForDrawing:
    """Used by the one drawing of a layer, and by the rules sheet."""

    title: ClassVar[str]
    wording: ClassVar[str]  # for players
    on_a_floor: ClassVar[str] = ""  # what the wording means at the seam, at the rims and over several visits
    sample: ClassVar[Sample]

    def glyph(self, clue: str) -> list[Shape]:
        """A clue, upright about the origin, for a cell of size 1."""
        return []

    def ground(self, layer: Layer) -> list[Shape]:
        """What lies under the gridlines."""
        return []

    def overlay(self, layer: Layer) -> list[Shape]:
        """What lies over the gridlines, and belongs to no one cell."""
        return []

    def wording_for(self, layer: Layer) -> str:
        """The rule for players, with what this layer's keys add to it."""
        fills = tr("The path visits every cell.") if layer.visit_all and not layer.rule.fills else ""
        return " ".join(filter(None, (tr(self.wording), tr(self.on_a_floor), fills)))


class ForEditing:
    """Used by the studio, which makes its tools and forms of these."""

    palette: ClassVar[tuple[str, ...]] = ()  # clues to offer, for a rule that has no fixed `marks`
    marks_combine: ClassVar[bool] = False  # whether one cell can hold several marks
    options: ClassVar[
        tuple[tuple[str, str], ...]
    ] = ()  # each key that is a flag, text or list, and its label

    @classmethod
    def blank(cls, surface: Surface) -> Self:
        """For a layer on which nothing is set yet."""
        return cls()


@dataclass_transform(frozen_default=True)
class Rule(ForReading, ForChecking, ForSolving, ForExplaining, ForDrawing, ForEditing):
    """A rule with the keys that its layer's table has besides the grid.

    It is a value, however it is written: each subclass is a dataclass, an attribute is set only once, and two
    rules are equal only if all their attributes are. What is known of one layer may serve for an equal one,
    so two different rules that compared equal would make a false proof.
    """

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self):
            raise FrozenInstanceError(f"cannot assign to {name!r}: a rule does not change")
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and type(self) is type(other) and self._state() == other._state()

    def __hash__(self) -> int:
        return hash(type(self))

    def _state(self) -> dict[str, object]:
        derived = {
            name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)
        }
        return {name: value for name, value in vars(self).items() if name not in derived}


class NumberRule(Rule):
    """A rule whose clues are numbers."""

    palette: ClassVar[tuple[str, ...]] = tuple("1234567890")

    def read_clue(self, typed: str) -> str | None:
        return str(int(typed)) if typed.isascii() and typed.isdigit() and len(typed) < 4 else None

    def clue_help(self) -> str:
        return "a number, or"

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.number(clue)
