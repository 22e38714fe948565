"""Puts a step into words. Cells are named by letters, which the step's picture shows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from towerweave.files.language import listed, marked, tr
from towerweave.geometry.places import Place
from towerweave.placement.explain.deduce import Round, Supposition, applied, kept_by
from towerweave.placement.explain.notes import Notes, Pieces
from towerweave.placement.explain.shared import LAST_NOTE
from towerweave.placement.model import Board, Piece

MOST_WORDS = 70
_MOST_LISTED = 4  # pieces in a sentence
_LETTERS = "PQRSTUVWXYZ" + "ABCDEFGHKLMN" + "αβγδεζηθλμξπσφψω"


class Telling:
    """The words for some uses of one technique, and the letters that they give to cells."""

    def __init__(self, before: Notes, uses: Round, seen: Notes) -> None:
        """`seen` is what the checks looked at. If a round is told in parts, `before` knows more."""
        self.board: Board[Any] = before.board
        self.before, self.uses, self.after = before, uses, before.narrowed(kept_by(seen, uses))
        self.letters: dict[Place, str] = {}
        self._free = [each for each in _LETTERS if each not in self.board.symbols]
        check = uses[0].check
        self.why = " ".join(
            self._refutation(seen, check) if isinstance(check, Supposition) else self._reasons(seen, uses)
        )
        self.follows = " ".join(self._outcome(before, self.after, uses, marked("Lay {pieces_at}.")))

    @property
    def fits(self) -> bool:
        return len(f"{self.why} {self.follows}".split()) <= MOST_WORDS and len(self.letters) <= len(
            self._free
        )

    def cells(self, places: Iterable[Place]) -> str:
        places = list(places)
        for place in places:
            self.letters.setdefault(place, self._free[len(self.letters) % len(self._free)])
        return listed((self.letters[place] for place in places), len(places))

    def _reasons(self, notes: Notes, uses: Round) -> Iterator[str]:
        """A reason that holds in several spots is told once."""
        named: dict[str, dict[Place, None]] = defaultdict(dict)
        sentences = []
        for check in dict.fromkeys(use.check for use in uses):
            if finding := check.find(notes.options):
                if len(finding.named) == 1 and len(check.places) == 1:
                    named[finding.why] |= dict.fromkeys(finding.named)
                else:
                    sentences.append(finding.why.replace("{cells}", self.cells(finding.named)))
        yield from (why.replace("{cells}", self.cells(places)) for why, places in named.items())
        yield from dict.fromkeys(sentences)

    def _refutation(self, seen: Notes, supposition: Supposition) -> Iterator[str]:
        place, piece = supposition.places[0], supposition.piece
        yield tr(
            "Suppose that {cells} holds {piece}.", cells=self.cells([place]), piece=self.board.words(piece)
        )
        notes = seen.narrowed({place: frozenset([piece])})
        for uses in supposition.rounds:
            if notes.is_broken:
                break
            after = applied(notes, uses)
            if uses[0].check.technique is not LAST_NOTE:
                yield from self._reasons(notes, uses)
            if any((found := use.check.find(notes.options)) and found.fails for use in uses):
                yield tr("That can no longer be done.")
                return
            forced = self._forced(notes, uses)
            if len(forced) > 1 and any(not after.options[place] for place, _ in forced):
                yield tr("That forces {pieces_at}.", pieces_at=self._pieces_at(forced))
                yield tr("Not all of that can hold.")
                return
            yield from self._outcome(notes, after, uses, marked("That forces {pieces_at}."))
            notes = after
        empty = next(place for place, pieces in notes.options.items() if not pieces)
        yield tr("Then no note is left in {cells}.", cells=self.cells([empty]))

    def _forced(self, notes: Notes, uses: Round) -> list[tuple[Place, Piece]]:
        """What each use would lay on its own."""
        left = (each for use in uses for each in kept_by(notes, [use]).items())
        return list(dict.fromkeys((place, min(pieces)) for place, pieces in left if len(pieces) == 1))

    def _pieces_at(self, laid: Sequence[tuple[Place, Piece]]) -> str:
        words = (
            tr("{words} at {place}", words=self.board.words(piece), place=self.cells([at]))
            for at, piece in laid
        )
        return listed(words, len(laid))

    def _outcome(self, before: Notes, after: Notes, uses: Round, laying: str) -> Iterator[str]:
        laid, alike = [], defaultdict(list)
        for place in dict.fromkeys(use.place for use in uses):
            left, gone = after.options[place], before.options[place] - after.options[place]
            if place in after.laid and place not in before.laid:
                laid.append((place, after.laid[place]))
            elif gone and left:
                alike[self._change(before.options[place], left)].append(place)
        if laid:
            yield tr(laying, pieces_at=self._pieces_at(laid))
        yield from (sentence.replace("{cells}", self.cells(places)) for sentence, places in alike.items())

    def _change(self, before: Pieces, left: Pieces) -> str:
        kept, gone = self._marks(left, before), self._marks(before - left, before)
        if len(kept) <= min(len(gone), _MOST_LISTED):
            return tr("In {cells}, keep only {pieces}.", pieces=listed(kept))
        if len(gone) <= _MOST_LISTED:
            return tr("In {cells}, cross out {pieces}.", pieces=listed(gone))
        return tr("In {cells}, keep only the notes that the picture shows.")

    def _marks(self, pieces: Pieces, among: Pieces) -> list[str]:
        """Few words for some of a cell's notes: a whole suit or rank goes by its name."""
        board, left, found = self.board, set(pieces), []
        for piece in (each for each in board.pieces if each in pieces):
            if piece in left:
                fitting = {
                    mark: {it for it in among if mark in board.marks_of(it)} for mark in board.marks_of(piece)
                }
                mark = max(
                    (each for each in fitting if fitting[each] <= pieces), key=lambda it: len(fitting[it])
                )
                found.append(
                    board.words(mark) if mark == piece else tr("any {piece}", piece=board.words(mark))
                )
                left -= fitting[mark]
        return found
