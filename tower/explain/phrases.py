"""Facts, places and reasons as the clauses of a step's sentences."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from towerweave.files.language import listed, ordinal, tr
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import link
from towerweave.solver.reasons import Note, Reason
from towerweave.tower.explain.joint_steps import Meeting, Side
from towerweave.tower.model.facts import (
    BRANCH,
    FLIPPED,
    GOES,
    PATH,
    POSITION,
    RIM_NAMES,
    TOP,
    UNDER,
    WORD,
    Fact,
    rim_links,
)
from towerweave.tower.model.layer import DECK, Layer

MOST_NAMED = 12  # places or stretches in one list
_LONGEST_REPEATED = 6  # places


class Phrases:
    def __init__(self, layers: Mapping[str, Layer], known: Collection[Fact] = ()) -> None:
        self._layers, self._known = layers, known

    def rules(self, reasons: Iterable[Reason]) -> list[str]:
        ordered = sorted(reasons, key=lambda reason: reason.clue is None)
        return self.notes(Note(each.wording, each.cells[:1], each.values) for each in ordered if each.wording)

    def notes(self, notes: Iterable[Note]) -> list[str]:
        """Those that differ only in their one cell are said once."""
        cells: dict[Note, list[Place]] = defaultdict(list)
        for note in notes:
            cells[note if note.cells[1:] else note._replace(cells=())] += note.cells
        return list(
            dict.fromkeys(
                self.note(note._replace(cells=tuple(dict.fromkeys(each)))) for note, each in cells.items()
            )
        )

    def note(self, note: Note) -> str:
        names = list(map(place_name, note.cells))
        cell = tr("each of {cells}", cells=listed(names, MOST_NAMED)) if names[1:] else "".join(names)
        return tr(
            note.wording,
            cell=cell,
            cells="–".join(names),
            **{key: self._value(key, value) for key, value in note.values},
        )

    def _value(self, key: str, value: object) -> object:
        if key == "nth" and isinstance(value, int):
            return ordinal(value)
        return tr(str(value)) if key == "way" else self.the(str(value)) if key == "layer" else value

    def alleys(self, layer: Layer, places: Iterable[Place], new: Iterable[Fact]) -> list[str]:
        """A sentence, or none, on those of the places that rule a line out although they have none."""
        lines = (fact for fact in (*self._known, *new) if fact.layer == layer.name and fact.value)
        others = {*layer.rule.crossings(layer), *(place for fact in lines for place in fact.places)}
        names = [layer.place_name(place) for place in dict.fromkeys(places) if place not in others]
        return [tr("the path has no way through {cells}", cells=listed(names, MOST_NAMED))] if names else []

    def against(self, meeting: Meeting, slots: Sequence[Place]) -> str:
        """Which places of the other rim lie on these of the own one, or on its first."""
        own, other = self._layers[meeting.own.layer], self._layers[meeting.other.layer]
        slots = slots or [at for rim, at in rim_links(own) if rim == meeting.own.rim][:1]
        row = next(at[0] for rim, at in rim_links(other) if rim == meeting.other.rim)
        around = own.surface.row_lengths[-1 if own.name == DECK else 0]
        is_mirrored = meeting.flips[0] != meeting.flips[1]
        return tr(
            "its {places} against {layer}'s {others} (the columns run opposite ways)"
            if is_mirrored
            else "its {places} against {layer}'s {others}",
            places=listed(place_name((row, meeting.column(slot[1], around))) for slot in slots),
            layer=self.the(own.name),
            others=listed(map(place_name, slots)),
        )

    def facts(self, facts: Sequence[Fact], home: str) -> str:
        """Facts about `home` need not name their layer."""
        clauses = [self._setting(fact) for fact in facts if not fact.places]
        for name in dict.fromkeys(fact.layer for fact in facts if fact.places):
            own = listed(self._lines(self._layers[name], [fact for fact in facts if fact.layer == name]))
            clauses.append(own if name == home else tr("{on} {facts}", on=self.on(name).strip(), facts=own))
        return "; ".join(clauses)

    def _lines(self, layer: Layer, facts: Sequence[Fact]) -> Iterator[str]:
        def stretches(steps: Iterable[Sequence[Place]], joiner: str) -> str:
            runs = (self._shortened(layer, run) for run in _joined(steps, joiner == "–"))
            return listed(map(joiner.join, runs), MOST_NAMED)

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
            if crosses := [step for step in said(says, False) if says == PATH or len(facts) <= MOST_NAMED]:
                names = (
                    "–".join(self._step_name(layer, at) for at in sorted(step, key=RIM_NAMES.__contains__))
                    for step in crosses
                )
                yield f"{subject} {listed(names, MOST_NAMED, 'or')}"

    def _shortened(self, layer: Layer, run: Sequence[Place]) -> list[str]:
        """A line that was drawn before need not be spelled out again."""
        names = [self._step_name(layer, place) for place in run]
        is_drawn = all(
            Fact(layer.name, PATH, True, link(*step)) in self._known for step in pairwise(run[1:-1])
        )
        return [*names[:2], "…", *names[-2:]] if is_drawn and len(run) > _LONGEST_REPEATED else names

    def opposite(self, fact: Fact) -> str:
        if fact.says in (PATH, BRANCH, FLIPPED):
            return self.facts([fact._replace(value=not fact.value)], fact.layer)
        names = [self._step_name(self._layers[fact.layer], place) for place in fact.places]
        return (
            tr("the path does not go {list}", list="→".join(names))
            if fact.says == GOES
            else tr("{value} does not start on {names}", value=fact.value, names=names[0])
        )

    def _setting(self, fact: Fact) -> str:
        name = self.the(fact.layer)
        if fact.says == UNDER:
            return tr("{layer} stands on {name}", layer=self.the(fact.value), name=name)
        if fact.says == POSITION:
            return tr("{name} is the {nth} floor", name=name, nth=ordinal(fact.value))
        if fact.says == FLIPPED:
            return tr(
                "{name} stands {words}", name=name, words=tr("upside down") if fact.value else tr("upright")
            )
        own = (
            tr("the deck's {place}", place=place_name(rim_links(self._layers[DECK])[0][1]))
            if fact.layer == DECK
            else tr("column 1 of {name}", name=name)
        )
        return tr("{own} is over the garden's r1c{value}", own=own, value=fact.value + 1)

    def _step_name(self, layer: Layer, place: Place) -> str:
        """The deck's outer points are on its rim themselves."""
        return tr("floor below") if layer.name == DECK and place in RIM_NAMES else self._name(layer, place)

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

    def side(self, side: Side) -> str:
        return tr(
            "{layer}'s {rim}", layer=self.the(side.layer), rim=self._name(self._layers[side.layer], side.rim)
        )

    def the(self, name: str) -> str:
        return name if self._layers[name].is_floor else tr("the {name}", name=self._layers[name].title)

    def on(self, name: str) -> str:
        return tr(" on {layer}", layer=self.the(name)) * (len(self._layers) > 1)


def sentence(text: str) -> str:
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
