"""A step in words. They name places by letters, and hold however a part is turned."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

from towerweave.files.language import listed, tr
from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.places import Place
from towerweave.tower.explain import joints
from towerweave.tower.explain.course import Joining
from towerweave.tower.explain.engine import Quoted, Trial
from towerweave.tower.explain.grouping import MOST_LETTERS, Group, changes_of
from towerweave.tower.explain.joints import Match
from towerweave.tower.explain.suppositions import Chain, Supposition, followed
from towerweave.tower.explain.worker import Use
from towerweave.tower.model.board import Board, each_bit, opposite
from towerweave.tower.model.facts import BRANCH, FLIPPED, GOES, ON, PATH, RIM_NAMES, UNDER, Fact
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.spots import PathTechnique, Spot
from towerweave.tower.rules.toolkit.path_techniques import ONWARD

_LETTERS = ascii_uppercase.translate(str.maketrans("", "", "ILOS"))  # those are Silo's clues


class Mark(NamedTuple):
    layer: str
    place: Place
    is_cell: bool = False  # of a layer whose path runs from dot to dot


class Sketch(NamedTuple):
    """A small picture beside the step's: one of its cases, or a supposition."""

    layer: str
    known: int
    bits: int
    caption: str
    failure: Sequence[Mark] = ()
    supposed: int = 0  # those of the bits from which the others follow
    reason: str = ""  # stands under it
    area: Sequence[Place] = ()  # that it must show besides


class Telling:
    def __init__(self, boards: Mapping[str, Board], group: Group, is_taught: bool, tells_flip: bool) -> None:
        """A technique that `is_taught` is only named. The first joint that needs a flip `tells_flip`."""
        self._boards, self._group = boards, group
        self.marks: dict[Mark, str] = {}
        self.sketches: list[Sketch] = []
        self._names = ("".join(each) for size in count(1) for each in product(_LETTERS, repeat=size))
        lead = group.lead
        self._is_taught = is_taught and bool(lead.name)
        if joining := group.joining:
            self.where, why = tr("Look at the rims."), list(self._joint(joining, tells_flip))
            follows: list[str] = []
        else:
            self.where = _where(boards[group.layers[0]].layer) if group.layers else tr("Look at the rims.")
            why, follows = self._layer_work()
        self.why, self.follows = " ".join(why), " ".join([*follows, *self._outcome()])

    def _mark(self, layer: str, place: Place, spot: Spot | None) -> Mark:
        return Mark(
            layer,
            place,
            bool(spot and spot.clues and isinstance(self._boards[layer].layer.surface, Gridlines)),
        )

    def _letter(self, layer: str, place: Place, spot: Spot | None = None) -> str:
        mark = self._mark(layer, place, spot)
        return self.marks.get(mark) or self.marks.setdefault(mark, next(self._names))

    def _at(self, layer: str, use: Use) -> str:
        """The letters of one use, with what it is about."""
        sight = use.spot.sight(use.before)
        letters = "–".join(self._letter(layer, place, use.spot) for place in sight.at)
        return f"{letters} ({sight.label})" if sight.label and letters else letters or sight.label

    def _layer_work(self) -> tuple[list[str], list[str]]:
        """The sentences up to the step's technique, and those of the routine work besides."""
        group, why = self._group, list[str]()
        carries = (
            move.match for move in group.moves if isinstance(move, Joining) and move.match and move.changes
        )
        others = {
            rim.layer: None
            for match in carries
            for rim in match.meetings[0][:2]
            if rim.layer not in group.layers[:1]
        }
        why += (_carry(self._boards[name].layer) for name in others if group.layers)
        strokes, places = group.strokes, dict[PathTechnique, list[str]]()
        has_letters = not group.is_all_at_once or len(strokes) <= MOST_LETTERS // 2
        for layer, use, _ in strokes:
            if isinstance(use.spot, Supposition):
                why += self._supposition(layer, use.spot, use.before)
            elif isinstance(use.spot, Trial):
                why += self._trial(layer, use.spot)
            else:
                at = self._at(layer, use) if has_letters else ""
                places.setdefault(use.spot.technique, []).append(at)
                cases = enumerate(use.spot.sight(use.before).cases, 1)
                drawn = [Sketch(layer, use.before, case, f"{at.partition(' ')[0]} {n}") for n, case in cases]
                captions = {each.caption for each in drawn}
                again = "′" * any(each.caption in captions for each in self.sketches)
                self.sketches += (each._replace(caption=each.caption + again) for each in drawn)
        if isinstance(group.lead, Quoted):
            why.append(_quoted(group.lead.sentence, group.lead, _listed(places.pop(group.lead))))
        elif group.lead in places or not why:
            why += self._lesson(_listed(places.pop(group.lead, [])), not has_letters)
        routine = [
            self._conclusion(layer, use)
            for layer, use, _ in strokes
            if isinstance(use.spot, Supposition | Trial)
        ]
        for technique, ats in places.items():
            if isinstance(technique, Quoted):
                routine.append(_quoted(technique.sentence, technique, _listed(ats)))
            else:
                routine.append(tr("Use “{title}” at {at}.", title=tr(technique.title), at=_listed(ats)))
        return list(filter(None, why)), routine

    def _lesson(self, at: str = "", is_everywhere: bool = False) -> Iterator[str]:
        lead = self._group.lead
        if self._is_taught:
            yield tr("Use “{title}” at {at}." if at else "Use “{title}”.", title=tr(lead.title), at=at)
        elif lead.name:
            yield tr(lead.sentence)
            yield tr("Use that at {at}.", at=at) if at else ""
        yield tr("Do so wherever it applies.") if is_everywhere else ""

    def _supposition(self, layer: str, spot: Supposition, known: int) -> Iterator[str]:
        yield self._claim(layer, spot.supposed)
        yield from self._chain(layer, known, spot.supposed, spot.chain)

    def _chain(self, layer: str, known: int, supposed: int, chain: Chain) -> Iterator[str]:
        *links, last = followed(chain, known | supposed, self._boards[layer].kept)
        named = [use for use in links if use.spot.technique is not ONWARD]
        if len(named) > 3:
            yield tr("A long chain of steps would give the purple lines.")
        elif named:
            at = _listed([self._at(layer, use) for use in named])
            yield tr("The rules at {at} would then give the purple lines.", at=at)
        elif links:
            yield tr("The purple lines would follow.")
        sight, technique = last.spot.sight(last.before), last.spot.technique
        at = _listed([self._letter(layer, place, last.spot) for place in sight.at])
        failure = [self._mark(layer, place, last.spot) for place in sight.at]
        self.sketches.append(
            Sketch(layer, known, last.before & ~known, tr("Supposing"), failure, supposed, area=sight.area)
        )
        yield _failure(technique, at)

    def _claim(self, layer: str, bit: int) -> str:
        board = self._boards[layer]
        side = next((each for each in board.steps if bit & (each.out | each.into)), None)
        if side:
            return tr(
                "Suppose that the line at {at} ran as the purple arrow shows.",
                at=self._letter(layer, side.place),
            )
        _, says, value, places = board.facts[bit]
        if says == FLIPPED:
            return tr(
                "Suppose that the floor stood upside down."
                if value
                else "Suppose that the floor stood upright."
            )
        a, *b = (
            self._letter(layer, _place(board.layer, place)) for place in places if place not in RIM_NAMES
        )
        if says == ON:
            return tr(
                "Suppose that the path visited {a}." if value else "Suppose that the path missed {a}.", a=a
            )
        if not b:
            return tr(
                "Suppose that the path crossed the rim at {a}."
                if value
                else "Suppose that the path did not cross the rim at {a}.",
                a=a,
            )
        if says == BRANCH:
            return tr(
                "Suppose that a dead end joined {a} and {b}."
                if value
                else "Suppose that no dead end joined {a} and {b}.",
                a=a,
                b=b[0],
            )
        return tr(
            "Suppose that the path joined {a} and {b}."
            if value
            else "Suppose that the path did not join {a} and {b}.",
            a=a,
            b=b[0],
        )

    def _conclusion(self, layer: str, use: Use) -> str:
        fact = self._boards[layer].facts.get(use.spot.follows(use.before))
        if fact is None or fact.says != PATH:
            return tr("So the opposite holds.")
        a, *b = (
            self._letter(layer, _place(self._boards[layer].layer, each))
            for each in fact.places
            if each not in RIM_NAMES
        )
        if b:
            return tr(
                "So it joins {a} and {b}." if fact.value else "So it does not join {a} and {b}.", a=a, b=b[0]
            )
        return tr(
            "So it crosses the rim at {a}." if fact.value else "So it does not cross the rim at {a}.", a=a
        )

    def _trial(self, layer: str, spot: Trial) -> Iterator[str]:
        yield self._claim(layer, opposite(spot.proven))
        yield tr("No short argument is known, but trial shows that every way to go on then fails.")

    def _joint(self, joining: Joining, tells_flip: bool) -> Iterator[str]:
        if (match := joining.match) is None:
            yield tr(
                "No short argument is known. Trial over the whole tower shows that every other choice fails."
            )
            return
        rims, own = match.rims, match.rim
        column = next(iter(rims.crossings(own)), min(rims.gates(own)))
        a = self._letter(own.layer, rims.gates(own)[column].place)
        self.where = tr("Look for what meets the rim at {a}.", a=a)
        yield _rim_of(self._boards[own.layer].layer, a)
        yield from filter(None, self._lesson())
        if match.technique is joints.LONG_TRY:
            yield tr("Many rims fit it at first sight, and trial shows that all but one fail.")
        elif match.strikes:
            yield from self._strikes(match)
        if tells_flip:
            yield tr("While every floor stands upright, nothing fits.")
        if len(rims.layings(match.meetings)) == 1:
            meeting = match.meetings[0]
            if gate := rims.gates(meeting.other).get(meeting.columns(rims.around)[column]):
                yield tr(
                    "Only one fit is left, in which {a} meets {b}.",
                    a=a,
                    b=self._letter(meeting.other.layer, gate.place),
                )

    def _strikes(self, match: Match) -> Iterator[str]:
        """Many are told by their pictures alone."""
        for number, strike in enumerate(match.strikes, 1):
            name, known, supposed, board = (
                strike.layer,
                strike.known,
                strike.supposed,
                self._boards[strike.layer],
            )
            *_, last = followed(strike.chain, known | supposed, board.kept)
            sight, caption = last.spot.sight(last.before), f"{number} · {board.layer.title}"
            if supposed & (board.flipped | board.upright):
                caption = tr(
                    "{name}, if upright" if supposed & board.upright else "{name}, if upside down",
                    name=caption,
                )
            at, reason = (
                [self._mark(name, place, last.spot) for place in sight.at],
                _failure(last.spot.technique, "◯"),
            )
            self.sketches.append(
                Sketch(name, known, last.before & ~known, caption, at, supposed, reason, sight.area)
            )
        yield tr("The numbered pictures rule out the rows that name them.")

    def _outcome(self) -> Iterator[str]:
        group, new = self._group, dict[str, int]()
        for name, use in (change for move in group.moves for change in changes_of(move)):
            new[name] = new.get(name, 0) | use.after & ~use.before
        facts = [self._boards[name].facts.get(bit) for name, bits in new.items() for bit in each_bit(bits)]
        facts += sorted(fact for move in group.moves if isinstance(move, Joining) for fact in move.facts)
        says = {(fact.says, bool(fact.value)) for fact in facts if fact}
        stacking = [_stacking(self._boards, fact) for fact in facts if fact and fact.says in (UNDER, FLIPPED)]
        yield from stacking
        if not says.isdisjoint({(PATH, True), (BRANCH, True)}):
            yield tr("Draw the new lines.")
        elif any(bits & sum(self._boards[name].pencils) for name, bits in new.items()):
            yield tr("Pencil it in.")
        elif (PATH, False) in says or (BRANCH, False) in says:
            yield tr("Cross out the steps that this rules out.")
        elif (GOES, True) in says:
            yield tr("Mark the direction.")
        elif not stacking:
            yield tr("Note how the parts are turned.") if group.joining or not new else tr("Pencil it in.")


def _listed(letters: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, letters)))
    return listed(distinct, len(distinct)) if distinct else ""


def _place(layer: Layer, place: Place) -> Place:
    return place if isinstance(layer.surface, Gridlines) else layer.surface.cell_of(place)


def _failure(technique: PathTechnique, at: str) -> str:
    return (
        _quoted(technique.failure, technique, at)
        if isinstance(technique, Quoted)
        else tr(technique.failure, at=at)
    )


def _quoted(wording: str, technique: Quoted, at: str) -> str:
    """A plug-in words its reasons as clauses."""
    clause = tr(wording, **{**dict(technique.values), "cell": at, "cells": at, "at": at})
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith(".") else ".")


def _where(layer: Layer) -> str:
    if layer.name in (GARDEN, DECK):
        return tr("Look at the garden." if layer.name == GARDEN else "Look at the deck.")
    return (
        tr("Look at the grid.")
        if layer.name == "grid"
        else tr("Look at the floor “{name}”.", name=layer.title)
    )


def _carry(layer: Layer) -> str:
    if layer.name in (GARDEN, DECK):
        return tr(
            "Copy over what the garden's rim shows."
            if layer.name == GARDEN
            else "Copy over what the deck's rim shows."
        )
    return tr("Copy over what the rim of “{name}” shows.", name=layer.title)


def _rim_of(layer: Layer, a: str) -> str:
    if layer.name in (GARDEN, DECK):
        return tr(
            "Take the garden's rim, at {a}." if layer.name == GARDEN else "Take the deck's rim, at {a}.", a=a
        )
    return tr("Take the rim of “{name}” at {a}.", name=layer.title, a=a)


def _stacking(boards: Mapping[str, Board], fact: Fact) -> str:
    name = boards[fact.layer].layer.title
    if fact.says == FLIPPED:
        return tr("“{name}” stands upside down." if fact.value else "“{name}” stands upright.", name=name)
    if fact.value == DECK:
        return tr("“{name}” is the top floor.", name=name)
    upper = boards[fact.value].layer.title
    if fact.layer == GARDEN:
        return tr("“{name}” is the lowest floor.", name=upper)
    return tr("“{upper}” stands on “{lower}”.", upper=upper, lower=name)
