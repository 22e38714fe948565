"""A step in words: where to look, why, and what follows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, groupby

from towerweave.files.language import counted, listed, tr
from towerweave.geometry.places import place_name
from towerweave.reasoning.steps.known import Deduction
from towerweave.tower.explain.joint_steps import Match, known_rotations
from towerweave.tower.explain.layer_words import LayerWords, is_said
from towerweave.tower.explain.move import HIGHEST, Move, cell_name
from towerweave.tower.explain.phrases import MOST_NAMED, Phrases, sentence
from towerweave.tower.model.facts import FLIPPED, PATH, UNDER, Fact
from towerweave.tower.model.layer import Layer
from towerweave.tower.render.facts import crosses_of

_FEW_WAYS = 3  # for two rims to meet, that are each named


class Words:
    def __init__(self, layers: Mapping[str, Layer], move: Move, known: Collection[Fact]) -> None:
        """`known` is what was known before the move."""
        self._layers, self._move, self._known, self._phrases = layers, move, known, Phrases(layers, {*known})
        self._layer = layers[move.layers[0]]
        if move.deduction:
            why, follows = LayerWords(self._layer, self._phrases, move, known).why_and_what(move.deduction)
            if on := self._phrases.on(self._layer.name).strip():
                why[0] = tr("{on}: {text}", on=on, text=why[0])
        else:
            why = list(self._match(move.match)) if move.match else [self._no_match()]
            follows = [tr("so {facts}", facts=self._phrases.facts(self._worth_saying(move.facts), ""))]
        self.why = " ".join(map(sentence, why))
        self.follows = " ".join(map(sentence, [*follows, *self._continued()]))

    @property
    def where(self) -> str:
        move, layer = self._move, self._layer
        if move.match:
            return tr("Compare {rim} with the other rims.", rim=self._phrases.side(move.match.side))
        if not move.deduction:
            return (
                tr("Think about the order of the floors.")
                if move.level < HIGHEST
                else tr("Try out {layer}.", layer=self._phrases.the(layer.name))
            )
        cells = listed((cell_name(layer, place) for _, place in move.cells), MOST_NAMED)
        return tr("Look at {words}{on}.", words=cells or tr("the lines"), on=self._phrases.on(layer.name))

    def _no_match(self) -> str:
        if self._move.level == HIGHEST:
            return tr(
                "only trial over several layers helps here: every other choice fails somewhere in the tower"
            )
        if self._move.level > 2:
            return tr("go by the rims' known crossings: in any other order, two must meet that do not fit")
        return tr(
            "the floors make one stack from the garden to the deck, and what is known of it leaves no choice"
        )

    def _continued(self) -> Iterator[str]:
        move = self._move
        for name, pieces in groupby(move.continuation, lambda piece: piece.facts[0].layer):
            yield from self._cell_by_cell(self._layers[name], list(pieces))
        if move.ordered:
            yield tr("it follows that {facts}", facts=self._phrases.facts(move.ordered, ""))

    def _cell_by_cell(self, layer: Layer, pieces: Sequence[Deduction[Fact]]) -> Iterator[str]:
        """A cell with no way through is named in its turn, as that may rest on the lines before it."""
        move, phrases = self._move, self._phrases
        new = [fact for fact in (*move.facts, *move.continued) if fact.layer == layer.name]
        needed = set(crosses_of(layer, [*(fact for fact in self._known if fact.layer == layer.name), *new]))

        def said(piece: Deduction[Fact]) -> list[Fact]:
            return [fact for fact in piece.facts if is_said(fact, needed)]

        def is_alley(piece: Deduction[Fact]) -> bool:
            is_plain = needed.issuperset(said(piece)) and all(each.is_obvious for each in piece.reasons)
            return is_plain and bool(phrases.alleys(layer, piece.cells[:1], new))

        for are_alleys, group in groupby(filter(said, pieces), is_alley):
            cells, facts = zip(*((piece.cells[0], said(piece)) for piece in group), strict=True)
            text = phrases.facts([*chain(*facts)], move.layers[0] if move.deduction else "")
            if are_alleys:
                yield tr("{rules}, so {facts}", rules=phrases.alleys(layer, cells, new)[0], facts=text)
                continue
            if turns := [
                place_name(cell) for cell in dict.fromkeys(cells) if cell in layer.rule.crossings(layer)
            ]:
                yield tr("the path cannot turn on {cells}", cells=listed(turns, MOST_NAMED))
            yield tr("cell by cell, with no other way left, {facts}", facts=text)

    def _worth_saying(self, facts: Sequence[Fact]) -> Sequence[Fact]:
        """Without the crosses that the new lines make needless, unless those are all that there is."""
        drawn = [*self._known, *facts]
        needed = {
            cross
            for name in {fact.layer for fact in facts}
            for cross in crosses_of(self._layers[name], [fact for fact in drawn if fact.layer == name])
        }
        return [fact for fact in facts if fact.says != PATH or fact.value or fact in needed] or facts

    def _match(self, match: Match) -> Iterator[str]:
        move, meetings, phrases = self._move, match.meetings, self._phrases
        rim = phrases.side(match.side)
        if move.crossings:
            at = listed(map(self._layer.place_name, move.crossings))
            yield tr(
                "the path crosses {rim} at {at}{words}",
                rim=rim,
                at=at,
                words=tr(", and nowhere else") * match.is_whole,
            )
        else:
            yield tr("look at where the path cannot cross {rim}", rim=rim)
        marks = move.rims.marks(match.side) if move.rims else []
        if (
            match.is_whole
            and self._layer.is_floor
            and "crossed" not in marks
            and any(f.says in (UNDER, FLIPPED) for f in match.facts)
        ):
            yield (
                tr("it comes in there more often than it leaves, so that rim faces down")
                if marks.count("in") > marks.count("out")
                else tr("it leaves there more often than it comes in, so that rim faces up")
            )
        if move.tried:
            tried = listed(map(phrases.the, move.tried))
            yield tr(
                "only trial helps here: lay each other rim on it in each way, and try to finish {tried}",
                tried=tried,
            )
        if len(meetings) > 1:
            others = Counter(meeting.other for meeting in meetings)
            few = (
                tr(
                    "{rim} with {against}",
                    rim=phrases.side(each.other),
                    against=phrases.against(each, move.crossings[:1]),
                )
                for each in meetings
            )
            many = (f"{phrases.side(other)} ({counted(n, 'way')})" for other, n in others.items())
            ways = listed(few if len(meetings) <= _FEW_WAYS else many, joiner="or")
            yield tr("it can meet only {ways}, and these all agree on what follows", ways=ways)
            return
        (meeting,) = meetings
        rim, against = phrases.side(meeting.other), phrases.against(meeting, move.crossings)
        if move.rims and move.rims.partners(match.side)[1:]:
            yield tr(
                "lay each rim that is left on it, in each rotation, and compare the known crossings and "
                "their directions. Only {rim} matches, with {against}",
                rim=rim,
                against=against,
            )
        elif not {meeting.own.layer, meeting.other.layer} <= known_rotations(self._known).keys():
            yield tr(
                "it meets {rim}, which matches that in just one rotation: {against}", rim=rim, against=against
            )
        else:
            yield tr(
                "it meets {rim}, with {against}, and where the path leaves one it enters the other",
                rim=rim,
                against=against,
            )
