"""A step in words: where to look, why, and what follows."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from towerweave.files.language import counted, listed, marked, ordinal, tr
from towerweave.geometry.gridlines import CENTRE, Gridlines
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import link
from towerweave.reasoning.steps import TRIAL, Deduction
from towerweave.solver.reasons import Reason
from towerweave.tower.explain.explainer import HIGHEST, Move
from towerweave.tower.explain.joint_steps import Match, Side
from towerweave.tower.facts import (
    BRANCH,
    FLIPPED,
    GOES,
    PATH,
    POSITION,
    RIM_NAMES,
    ROTATION,
    TOP,
    UNDER,
    WORD,
    Fact,
    rim_links,
)
from towerweave.tower.layer import DECK, Layer
from towerweave.tower.render.facts import crosses_of

_MOST_NAMED = 8  # places or stretches in one list
_LONGEST_CHAIN = 8
_NO_FORK = marked("the path neither stops nor forks")


class Words:
    def __init__(self, layers: Mapping[str, Layer], move: Move, known: Collection[Fact]) -> None:
        """`known` is what was known before the move."""
        self._layers, self._move, self._known = layers, move, known
        self._layer = layers[move.layers[0]]

    @property
    def where(self) -> str:
        move, layer = self._move, self._layer
        if move.match:
            return tr("Compare {rim} with the other rims.", rim=self._side(move.match.side))
        if not move.deduction:
            return (
                tr("Think about the order of the floors.")
                if move.level < HIGHEST
                else tr("Try out {layer}.", layer=self._the(layer.name))
            )
        cells = listed((self._looked_at(place) for _, place in move.cells), _MOST_NAMED)
        return tr("Look at {words}{on}.", words=cells or tr("the lines"), on=self._on(layer.name))

    @property
    def why(self) -> str:
        move = self._move
        if move.deduction:
            return " ".join(self._deduction(move.deduction))
        if move.match:
            return " ".join(self._match(move.match))
        if move.level == HIGHEST:
            return tr(
                "Only trial over several layers helps here: every other choice fails somewhere in the tower."
            )
        if move.level > 2:
            return tr("Go by the rims' known crossings: in any other order, two must meet that do not fit.")
        return tr(
            "The floors make one stack from the garden to the deck, and what is known of it leaves no choice."
        )

    @property
    def follows(self) -> str:
        move, home = self._move, self._move.layers[0] if self._move.deduction else ""
        facts = self._worth_saying(move.facts)
        # An argument by contradiction shows only the fact that it supposed false.
        shown = move.facts[:1] if move.deduction and move.level > 1 else facts
        text = tr("So {facts}.", facts=self._all(shown, home))
        if others := [fact for fact in facts if fact not in shown and not _is_implied(fact, shown[0])]:
            text += tr(" Then, by the same rules, {facts}.", facts=self._all(others, home))
        lines = [fact for fact in move.continued if fact.says not in (PATH, BRANCH) or fact.value]
        if on := [fact for fact in lines if fact.places]:
            if cells := self._crossings_in(on):
                text += tr(" The path cannot turn on {cells}.", cells=listed(cells, _MOST_NAMED))
            text += tr(" Cell by cell, with no other way left, {facts}.", facts=self._all(on, home))
        if settings := [fact for fact in lines if not fact.places]:
            text += tr(" It follows that {facts}.", facts=self._all(settings, home))
        return text

    def _crossings_in(self, facts: Iterable[Fact]) -> list[str]:
        passed = dict.fromkeys((self._layers[fact.layer], place) for fact in facts for place in fact.places)
        return [place_name(place) for layer, place in passed if place in layer.rule.crossings(layer)]

    def _worth_saying(self, facts: Sequence[Fact]) -> Sequence[Fact]:
        """Without the crosses that the new lines make needless, unless those are all that there is."""
        drawn = [*self._known, *facts]
        needed = {
            cross
            for name in {fact.layer for fact in facts}
            for cross in crosses_of(self._layers[name], [fact for fact in drawn if fact.layer == name])
        }
        return [fact for fact in facts if fact.says != PATH or fact.value or fact in needed] or facts

    def _deduction(self, found: Deduction[Fact]) -> Iterator[str]:
        layer = self._layer
        rules = [self._rules(found.reasons)]
        if isinstance(layer.surface, Gridlines):  # there a dot's two segments are easily overlooked
            dots = {cell for reason in found.reasons if not reason.wording for cell in reason.cells}
            ends = {CENTRE} if layer.name == DECK else set()
            rules += [tr("the path ends at the centre, by just one segment")] * bool(dots & ends)
            rules += [tr(_NO_FORK)] * bool(dots - ends)
        said = "; ".join(filter(None, rules)) or tr(_NO_FORK)
        yield _sentence(
            tr("{on}, {rules}", on=self._on(layer.name).strip(), rules=said) if self._on(layer.name) else said
        )
        if found.level == 1 and (drawn := self._drawn_at(found)):
            yield drawn
        elif (
            found.broken and len(chain := [each for each in found.otherwise if each.value]) <= _LONGEST_CHAIN
        ):
            yield tr("Suppose that {fact}.", fact=self._opposite(found.facts[0]))
            yield from [tr("Then {facts}.", facts=self._all(chain or found.otherwise, layer.name))] * bool(
                found.otherwise
            )
            yield self._breaks(found.broken, self._rules(found.reasons))
        elif found.facts[0].says == FLIPPED and not any(reason.cells for reason in found.reasons):
            yield tr(
                "Follow the drawn line from one rim to the other: the rim where it starts is the lower one."
            )
        elif found.level > 1:
            reach = [place for reason in found.reasons for place in reason.reach]
            places = dict.fromkeys(reach if isinstance(layer.surface, Gridlines) else found.cells)
            cells = listed(map(layer.place_name, places), 20)
            yield from [tr("Only trial helps here.")] * (found.level == TRIAL)
            yield tr("Try the ways to draw the path at {words}.", words=cells or tr("the open ends"))
            yield tr("Each in which {fact} breaks one of those rules.", fact=self._opposite(found.facts[0]))

    def _breaks(self, reasons: Sequence[Reason], named: str) -> str:
        cells = listed(map(self._layer.place_name, reasons[0].cells), _MOST_NAMED)
        if rules := self._rules(reasons):
            at = tr("At {cells}, that", cells=cells) if cells and cells not in rules else tr("That")
            if rules == named:
                return tr("{at} leaves no way to keep to this.", at=at)
            return tr("{at} leaves no way to keep the rule that {rules}.", at=at, rules=rules)
        return (
            tr("That makes the path stop, fork or run against itself at {cells}.", cells=cells)
            if cells
            else tr("That cannot be.")
        )

    def _rules(self, reasons: Iterable[Reason]) -> str:
        """Reasons that differ only in their cell are said once."""
        cells: dict[tuple[str, tuple[tuple[str, object], ...]], list[str]] = defaultdict(list)
        for reason in sorted(reasons, key=lambda reason: reason.clue is None):
            if reason.wording:
                cells[reason.wording, reason.values] += map(place_name, reason.cells[:1])
        clauses = (
            tr(
                wording,
                cell=_each_of(list(dict.fromkeys(names))),
                **{key: tr(str(value)) if key == "way" else value for key, value in values},
            )
            for (wording, values), names in cells.items()
        )
        return "; ".join(dict.fromkeys(clauses))

    def _drawn_at(self, found: Deduction[Fact]) -> str:
        """What is known of the lines at a cell, or round a number and at those of its corners that matter."""
        layer, reaches = self._layer, [set(reason.reach) for reason in found.reasons]
        least = 2 if isinstance(layer.surface, Gridlines) else 1
        near = [
            fact
            for fact in self._known
            if fact.layer == layer.name
            and fact.says != WORD
            and any(len(reach.intersection(fact.places)) >= min(least, len(reach)) for reach in reaches)
        ]
        return tr("It is known that {facts}.", facts=self._all(near, layer.name)) if near else ""

    def _match(self, match: Match) -> Iterator[str]:
        move, side, meetings = self._move, match.side, match.meetings
        if move.crossings:
            at = listed(map(self._layers[side.layer].place_name, move.crossings), 2 * _MOST_NAMED)
            yield _sentence(
                tr(
                    "the path crosses {rim} at {at}{words}",
                    rim=self._side(side),
                    at=at,
                    words=tr(", and nowhere else") * match.is_whole,
                )
            )
        else:
            yield tr("Look at where the path cannot cross {rim}.", rim=self._side(side))
        if move.tried:
            tried = listed(map(self._the, move.tried))
            yield tr(
                "Only trial helps here: lay each other rim on it in each way, and try to finish {tried}.",
                tried=tried,
            )
        others = Counter(meeting.other for meeting in meetings)
        if len(meetings) > 1:
            ways = listed(
                (f"{self._side(other)} ({counted(n, 'way')})" for other, n in others.items()), joiner="or"
            )
            yield tr("It can meet only {ways}, and these all agree on what follows.", ways=ways)
            return
        (meeting,), own = meetings, self._layers[side.layer]
        slot = (move.crossings or [at for rim, at in rim_links(own) if rim == side.rim])[0]
        other, lengths = self._layers[meeting.other.layer], own.surface.row_lengths
        row = next(at[0] for rim, at in rim_links(other) if rim == meeting.other.rim)
        met = row, meeting.column(slot[1], lengths[-1 if own.name == DECK else 0])
        against = tr(
            "with its {place} against {layer}'s {other}",
            place=place_name(met),
            layer=self._the(own.name),
            other=place_name(slot),
        )
        if meeting.under in self._known and not any(fact.says in (FLIPPED, ROTATION) for fact in match.facts):
            yield tr(
                "It meets {rim}, {against}, and where the path leaves one it enters the other.",
                rim=self._side(meeting.other),
                against=against,
            )
        elif meeting.under in self._known:
            yield tr(
                "It meets {rim}, which matches that in just one turn: {against}.",
                rim=self._side(meeting.other),
                against=against,
            )
        else:
            yield tr(
                "Lay each rim that is left on it, in each turn, and compare the known crossings. Only {rim} "
                "matches, {against}.",
                rim=self._side(meeting.other),
                against=against,
            )

    def _all(self, facts: Sequence[Fact], home: str) -> str:
        """Facts about `home` need not name their layer."""
        clauses = [self._setting(fact) for fact in facts if not fact.places]
        for name in dict.fromkeys(fact.layer for fact in facts if fact.places):
            own = listed(self._lines(self._layers[name], [fact for fact in facts if fact.layer == name]))
            clauses.append(own if name == home else tr("{on} {facts}", on=self._on(name).strip(), facts=own))
        return "; ".join(clauses)

    def _lines(self, layer: Layer, facts: Sequence[Fact]) -> Iterator[str]:
        def stretches(steps: Iterable[Sequence[Place]], joiner: str) -> str:
            runs = _joined(steps, joiner == "–")
            return listed(
                (joiner.join(self._name(layer, place) for place in run) for run in runs), _MOST_NAMED
            )

        def said(says: str, value: bool) -> list[tuple[Place, ...]]:
            return [fact.places for fact in facts if fact.says == says and fact.value is value]

        directed = {link(*step) for step in said(GOES, True)}
        if directed:
            yield tr("the path goes {stretches}", stretches=stretches(said(GOES, True), "→"))
        if lines := [step for step in said(PATH, True) if step not in directed]:
            yield tr("the path runs {stretches}", stretches=stretches(lines, "–"))
        if said(BRANCH, True):
            yield tr("a dead end runs {stretches}", stretches=stretches(said(BRANCH, True), "–"))
        yield from (
            tr("{value} starts on {place}", value=fact.value, place=place_name(fact.places[0]))
            for fact in facts
            if fact.says == WORD
        )
        for says, subject in ((PATH, tr("the path does not run")), (BRANCH, tr("no dead end runs"))):
            if crosses := [step for step in said(says, False) if says == PATH or len(facts) <= _MOST_NAMED]:
                names = (
                    "–".join(self._name(layer, at) for at in sorted(step, key=RIM_NAMES.__contains__))
                    for step in crosses
                )
                yield f"{subject} {listed(names, _MOST_NAMED, 'or')}"

    def _opposite(self, fact: Fact) -> str:
        if fact.says in (PATH, BRANCH, FLIPPED):
            return self._all([fact._replace(value=not fact.value)], fact.layer)
        names = [self._name(self._layer, place) for place in fact.places]
        return (
            tr("the path does not go {list}", list="→".join(names))
            if fact.says == GOES
            else tr("{value} does not start on {names}", value=fact.value, names=names[0])
        )

    def _setting(self, fact: Fact) -> str:
        name = self._the(fact.layer)
        if fact.says == UNDER:
            return tr("{layer} stands on {name}", layer=self._the(fact.value), name=name)
        if fact.says == POSITION:
            return tr("{name} is the {nth} floor", name=name, nth=ordinal(fact.value))
        if fact.says == FLIPPED:
            return tr(
                "{name} stands {words}", name=name, words=tr("upside down") if fact.value else tr("upright")
            )
        own = (
            tr("the rim point by the deck's mark")
            if fact.layer == DECK
            else tr("column 1 of {name}", name=name)
        )
        return tr("{own} is over the garden's r1c{value}", own=own, value=fact.value + 1)

    def _looked_at(self, place: Place) -> str:
        return place_name(place) if place in self._layer.clued else self._layer.place_name(place)

    def _name(self, layer: Layer, place: Place) -> str:
        if place in RIM_NAMES:
            return (
                (tr("top rim") if place == TOP else tr("bottom rim"))
                if layer.is_floor
                else tr("rim")
                if layer.name == DECK
                else tr("inner rim")
            )
        return layer.place_name(place)

    def _side(self, side: Side) -> str:
        return tr(
            "{layer}'s {rim}", layer=self._the(side.layer), rim=self._name(self._layers[side.layer], side.rim)
        )

    def _the(self, name: str) -> str:
        return name if self._layers[name].is_floor else tr("the {name}", name=self._layers[name].title)

    def _on(self, name: str) -> str:
        return tr(" on {layer}", layer=self._the(name)) * (len(self._layers) > 1)


def _each_of(names: Sequence[str]) -> str:
    cells = listed(names, _MOST_NAMED)
    return tr("each of {cells}", cells=cells) if names[1:] else cells


def _is_implied(fact: Fact, by: Fact) -> bool:
    return by.says == GOES and fact.says == PATH and set(fact.places) == set(by.places)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _joined(steps: Iterable[Sequence[Place]], either_way: bool) -> list[list[Place]]:
    """Steps that follow one another, as one stretch."""
    runs: list[list[Place]] = []
    for step in steps:
        run = list(step)
        for other in runs.copy():
            ways = [
                (a, b)
                for a in (run, run[::-1])[: 1 + either_way]
                for b in (other, other[::-1])[: 1 + either_way]
            ]
            for first, second in (*ways, *(way[::-1] for way in ways)):
                if first[-1] == second[0] and first[-1] not in RIM_NAMES:
                    runs.remove(other)
                    run = first + second[1:]
                    break
        runs.append(run)
    return runs
