"""The rules that one step quotes. It remembers which it has said, so as not to say them again."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from towerweave.files.language import listed, marked, tr
from towerweave.geometry.gridlines import CENTRE
from towerweave.reasoning.steps.arguments import Link
from towerweave.solver.reasons import Note, Reason
from towerweave.tower.explain.phrases import Phrases
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import DECK, Layer

NO_FORK = marked("the path neither stops, forks nor runs against itself")
_MOST_PLACES = 3  # that a failure names


class RuleWords:
    def __init__(self, layer: Layer, phrases: Phrases) -> None:
        self._layer, self._phrases = layer, phrases
        self._said, self._last = set[Reason](), set[Reason]()  # in this step, and in its last sentence

    def new_in(self, links: Iterable[Link[Fact]]) -> str:
        """A clue is said again if another came between. Nothing, if there is nothing new."""
        reasons = [each for part in links for each in telling(part)]
        new = [each for each in reasons if not rules_of([each]) <= (self._last if each.clue else self._said)]
        self._said |= rules_of(reasons)
        self._last = rules_of(reasons) if new else self._last
        return "; ".join(self._phrases.rules(new))

    def failure(self, broken: Sequence[Reason], has_links: bool) -> str:
        """The sentence that ends a supposition."""
        first = next((each for each in broken if not each.is_obvious), None)
        is_same, self._last = has_links and rules_of(broken) == self._last, rules_of(broken)
        if first and first.failure:
            return tr("that fails: {clash}", clash=self._clash(first, broken))
        if first and is_same:
            return tr("that fails{at}, by the same rule", at=self.at(broken))
        return tr("that fails{at}, as {rules}", at=self.at(broken), rules=self.broken(broken))

    def broken(self, reasons: Sequence[Reason]) -> str:
        """The first is the one that breaks. A cell's own rule is said only if there is no other."""
        rules = self._phrases.rules(each for each in reasons if not each.is_obvious)
        rules = rules or [*self._phrases.rules(reasons[:1]), *self.unspoken(reasons)]
        return "; ".join(rules) or tr(NO_FORK)

    def unspoken(self, reasons: Iterable[Reason]) -> list[str]:
        """What goes without saying, but for where it is the point."""
        cells = {cell for reason in reasons if reason.is_obvious for cell in reason.cells}
        ends = {CENTRE} if self._layer.name == DECK else set()
        at_the_end = [tr("the path ends at the centre, by just one segment")] if cells & ends else []
        return [*at_the_end, tr(NO_FORK)] if cells - ends else at_the_end

    def at(self, reasons: Sequence[Reason]) -> str:
        """Where they break, unless their wording says so."""
        first = next((each for each in reasons if each.wording or each.cells), None)
        if first is None or "{cell}" in first.wording or not 0 < len(first.cells) < _MOST_PLACES:
            return ""
        is_plain = all(each.is_obvious for each in reasons)  # then each cell that has a part in it
        cells = dict.fromkeys(cell for each in (reasons if is_plain else [first]) for cell in each.cells)
        return tr(" at {cell}", cell=listed(map(self._layer.place_name, list(cells)[:_MOST_PLACES])))

    def _clash(self, first: Reason, reasons: Sequence[Reason]) -> str:
        """In the words that the broken rule has for it, and with the other rules not said so far."""
        is_region = first.clue is not None and len(first.cells) > 1  # its wording has the numbers
        clash = self._phrases.note(Note(first.failure, first.cells[: 1 if is_region else 2], first.values))
        others = (each for each in reasons if is_region or rules_of([each]) != rules_of([first]))
        rules = self._phrases.rules(each for each in others if not rules_of([each]) <= self._said)
        self._said |= rules_of(reasons)
        return tr("{clash}, as {rules}", clash=clash, rules="; ".join(rules)) if rules else clash


def telling(part: Link[Fact]) -> list[Reason]:
    return [reason for reason in part.reasons if not reason.is_obvious]


def rules_of(reasons: Iterable[Reason]) -> set[Reason]:
    """Those that are not obvious. A rule with no clue is the same rule in every cell."""
    worded = (each for each in reasons if not each.is_obvious)
    return {each if each.clue is not None else each._replace(cells=(), reach=()) for each in worded}
