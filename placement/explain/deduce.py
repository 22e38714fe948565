"""Finds a way to the answer, always by the easiest technique, and then drops what the way does not need."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from towerweave.core.explanation import Technique
from towerweave.files.language import tr
from towerweave.geometry.places import Place
from towerweave.placement.explain.notes import Check, Finding, Notes, Options, Pieces
from towerweave.placement.explain.shared import LAST_NOTE, SUPPOSE
from towerweave.placement.model import Marks, Piece
from towerweave.reasoning.reasoner import fewest
from towerweave.solver.search import Search

_SUPPOSITIONS = 40  # that are tried for one step
_COMPARED = 4  # of those that can be told, for the shortest
_MOST_NOTES = 8  # in a cell where people would suppose one
_TRIALS = 6  # the cells that are compared for a trial
_ROUNDS, _TRIAL_ROUNDS = 7, 30  # that follow a supposition, and a guess in a trial


class Use(NamedTuple):
    """What one check says of one cell."""

    check: Check
    place: Place


Round = list[Use]  # one technique, applied in several spots to the same notes


@dataclass(eq=False, kw_only=True)
class Supposition(Check):
    """Crosses out a note, as the rounds that follow from it break a rule."""

    piece: Piece
    rounds: list[Round]


def applied(notes: Notes, uses: Round) -> Notes:
    return notes.narrowed(kept_by(notes, uses))


def kept_by(notes: Notes, uses: Round) -> Options:
    kept: dict[Place, Pieces] = {}
    for check, place in uses:
        if (finding := check.find(notes.options)) and place in finding.kept:
            kept[place] = kept.get(place, notes.options[place]) & finding.kept[place]
    return kept


class Deducer:
    def __init__(
        self, checks: Sequence[Check], search: Search, can_tell: Callable[[Notes, Supposition], bool]
    ) -> None:
        self._search, self._can_tell = search, can_tell
        by_technique: dict[Technique, list[Check]] = defaultdict(list)
        for check in checks:
            assert check.technique
            by_technique[check.technique].append(check)
        self._groups = [
            by_technique[each] for each in sorted(by_technique, key=lambda it: (it.level, it.cost))
        ]
        self._last_note = {
            place: Check(LAST_NOTE, [place], _last_note) for check in checks for place in check.places
        }

    def rounds(self, start: Notes, answer: Marks) -> list[Round]:
        """`answer` must be the only solution."""
        rounds, states = [], [start]
        while len((notes := states[-1]).laid) < len(answer):
            rounds.append(
                self._easiest(notes) or self._supposing(notes, answer) or self._trial(notes, answer)
            )
            states.append(applied(notes, rounds[-1]))
        return self._needed(rounds, states, lambda index, notes: notes.laid == states[index + 1].laid)

    def _easiest(self, notes: Notes) -> Round:
        self._search.checkpoint()
        options = notes.options
        if alone := [place for place in options if len(options[place]) == 1 and place not in notes.laid]:
            return [Use(self._last_note[place], place) for place in alone]
        for checks in self._groups:
            uses = [
                Use(check, place)
                for check in checks
                if (finding := check.find(options))
                for place, kept in finding.kept.items()
                if not options[place] <= kept
            ]
            if uses:
                return uses
        return []

    def _supposing(self, notes: Notes, answer: Marks) -> Round:
        """The wrong note with the shortest refutation, among the cells with the fewest notes."""
        suppositions = (
            self._refutation(notes, place, piece)
            for place, piece in islice(_wrong_notes(notes, answer), _SUPPOSITIONS)
            if len(notes.options[place]) <= _MOST_NOTES
        )
        found = islice((each for each in suppositions if each and self._can_tell(notes, each)), _COMPARED)
        best = min(
            found,
            key=lambda it: sum(map(len, it.rounds)) + 2 * len(notes.options[it.places[0]]),
            default=None,
        )
        return [Use(best, best.places[0])] if best else []

    def _followed(
        self, notes: Notes, place: Place, piece: Piece, most: int
    ) -> tuple[list[Round], list[Notes]]:
        """The rounds that follow from a note, until a rule breaks, and the notes before and after each."""
        rounds: list[Round] = []
        states = [notes.narrowed({place: frozenset([piece])})]
        while not states[-1].is_broken and len(rounds) < most and (uses := self._easiest(states[-1])):
            rounds.append(uses)
            states.append(applied(states[-1], uses))
        return rounds, states

    def _trial(self, notes: Notes, answer: Marks) -> Round:
        """Lays a piece of the one answer, if possible in a cell whose other notes need no further guess."""

        def fails_plainly(place: Place) -> bool:
            wrong = notes.options[place] - {answer[place]}
            return len(wrong) < _MOST_NOTES and all(
                self._followed(notes, place, piece, _TRIAL_ROUNDS)[1][-1].is_broken for piece in wrong
            )

        places = list(dict.fromkeys(place for place, _ in _wrong_notes(notes, answer)))[:_TRIALS]
        plain = next(filter(fails_plainly, places), None)
        place = plain or places[0]
        why = (
            tr("Try each note in {cells}, and follow the easy steps a long way. All but one break a rule.")
            if plain
            else tr(
                "Only trial helps here. Try each note in {cells}, with more guesses. "
                "All but one break a rule."
            )
        )

        def narrow(options: Options) -> Finding | None:
            is_as_before = options[place] <= notes.options[place]
            return Finding({place: frozenset([answer[place]])}, why, [place]) if is_as_before else None

        return [Use(Check(None, [place], narrow, notes.board.conditions), place)]

    def _refutation(self, notes: Notes, place: Place, piece: Piece) -> Supposition | None:
        rounds, states = self._followed(notes, place, piece, _ROUNDS)
        if not states[-1].is_broken:
            return None
        last = len(rounds) - 1
        needed = self._needed(rounds, states, lambda index, notes: notes.is_broken == (index == last))

        def refute(options: Options) -> Finding | None:
            supposed = Notes(notes.board, options, notes.laid).narrowed({place: frozenset([piece])})
            for uses in needed:
                supposed = supposed if supposed.is_broken else applied(supposed, uses)
            return Finding({place: options[place] - {piece}}, "") if supposed.is_broken else None

        places = [place, *(cell for cell in notes.options if cell != place)]
        clues = list(dict.fromkeys(clue for uses in needed for use in uses for clue in use.check.clues))
        return Supposition(SUPPOSE, places, refute, clues, piece=piece, rounds=needed)

    def _needed(
        self, rounds: list[Round], states: Sequence[Notes], is_on_course: Callable[[int, Notes], bool]
    ) -> list[Round]:
        """From the last round back, drops each use without which every later round is still on course."""
        rounds = rounds.copy()

        def enough(first: int, uses: Round) -> Round | None:
            self._search.checkpoint()
            notes = states[first]
            for index, each in enumerate([uses, *rounds[first + 1 :]], first):
                notes = applied(notes, each) if each else notes
                if not is_on_course(index, notes):
                    return None
            return uses

        for index in reversed(range(len(rounds))):
            if enough(index, []) is None:
                rounds[index] = fewest(rounds[index], partial(enough, index))
            else:
                rounds[index] = []
        return [uses for uses in rounds if uses]


def _last_note(options: Options) -> Finding | None:
    alone = {place: pieces for place, pieces in options.items() if len(pieces) == 1}
    return Finding(alone, tr("Only one note is left in {cells}."), list(alone)) if alone else None


def _wrong_notes(notes: Notes, answer: Marks) -> Iterator[tuple[Place, Piece]]:
    for place in sorted(notes.options, key=lambda place: len(notes.options[place])):
        yield from ((place, piece) for piece in sorted(notes.options[place] - {answer[place]}))
