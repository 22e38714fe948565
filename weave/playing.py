"""A weave on the page of `play`, and the games that it saves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from towerweave.core.playing import Playing
from towerweave.core.values import Fault
from towerweave.files import limits
from towerweave.files.tables import Table
from towerweave.geometry.places import place_name
from towerweave.weave.answers import read_answer
from towerweave.weave.checker import order_faults
from towerweave.weave.model import Layout, Weave
from towerweave.weave.weaving import Weaving


class WeavePlaying(Playing[Layout]):
    turning_rule = "reversible"

    def __init__(self, weave: Weave) -> None:
        self._weave = weave

    def identity(self) -> object:
        weave = self._weave
        strips = [[name, [fact.seen for fact in strip.cells]] for name, strip in weave.strips.items()]
        places = {key: [strip.name, cell] for key, (strip, cell) in weave.ids.items()}
        meetings = sorted([*sorted(each.people), places.get(each.at)] for each in weave.meetings)
        return [weave.top, weave.left, strips, meetings, weave.reversible, weave.code]

    def first_identity(self) -> object:
        weave = self._weave
        strips = [[name, [[f.tile, f.year] for f in strip.cells]] for name, strip in weave.strips.items()]
        return [weave.top, weave.left, strips]

    def board(self) -> dict[str, Any]:
        from towerweave.weave.render.board import weave_board

        return weave_board(self._weave)

    def parts(self, answer: Layout) -> Sequence[object]:
        """The rows, the columns, and what lies on top."""
        weaving = Weaving(self._weave, answer)
        sides = (
            [[laid.strip.name, laid.is_reversed] for laid in side] for side in (weaving.rows, weaving.columns)
        )
        return [*sides, [crossing.upper.strip.name for crossing in weaving.crossings.values()]]

    def facts(self, answer: Layout) -> list[dict[str, Any]]:
        facts: list[dict[str, Any]] = []
        for name, laid in Weaving(self._weave, answer).laid.items():
            facts.append({"strip": name, "position": laid.lane + 1, "reversed": laid.is_reversed})
            facts += ({"strip": name, "cell": n, "truth": f.truth} for n, f in enumerate(laid.strip.cells, 1))
        return facts

    def answer(self, game: Table) -> tuple[Layout, list[Fault]]:
        layout = read_answer(self._weave, game)
        tops = game.items("on_top", str, most=limits.STRIPS**2)
        if not game.ok or any(order_faults(self._weave, layout)):
            return layout, []
        crossings = Weaving(self._weave, layout).crossings
        if len(tops) != len(crossings):
            game.complain(f"on_top must name a strip for each of the {len(crossings)} crossings", "on_top")
        return layout, [
            Fault("false-on-top", "the false fact lies on top", place=place_name(place))
            for (place, crossing), top in zip(crossings.items(), tops, strict=False)
            if crossing.is_covered and crossing.upper.strip.name != top
        ]

    def partial_data(self, game: Table) -> Mapping[str, Any]:
        layout, locked = read_answer(self._weave, game), game.items("locked", str, required=False)
        data: dict[str, Any] = {
            key: [name if name in locked else None for name in names]
            for key, names in (("rows", layout.rows), ("columns", layout.columns))
        }
        return data | {"reversed": [name for name in locked if name in (layout.reversed or ())]}
