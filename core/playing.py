"""What a kind gives the page on which it is played, and how it reads a game that the page has saved."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from towerweave.core.values import Answer, Fault
from towerweave.files.tables import Table

A = TypeVar("A", bound=Answer)

# The newest value of a saved game's key "game". A game of format 1 speaks of the parts as the file has them.
# One of format 2 speaks of them as they are printed, since the page that saves it must not know the file.
GAME_FORMAT = 2


def digest(value: object) -> str:
    """SHA-256 of the text that JavaScript's JSON.stringify gives."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class Playing(ABC, Generic[A]):
    turning_rule: ClassVar[str]  # the key of the rule that lets a part lie the other way round

    @abstractmethod
    def identity(self) -> object:
        """JSON of all that guests are told. Saved games carry its hash, so it must never change."""

    @abstractmethod
    def first_identity(self) -> object:
        """The same for games of format 1."""

    @abstractmethod
    def board(self) -> dict[str, Any]:
        """JSON for the kind's board in assets/web. Neither this nor `identity` may depend on the answer."""

    @abstractmethod
    def parts(self, answer: A) -> Sequence[object]:
        """JSON for each part of an answer that is right or wrong by itself, as the page's `parts` has it."""

    def almost(self, answer: A) -> A:
        """Without what players often leave to the last. The page tells them when the rest is right."""
        return answer

    @abstractmethod
    def answer(self, game: Table) -> tuple[A, list[Fault]]:
        """A saved game as an answer, however little is done; and the faults that an answer cannot show."""

    @abstractmethod
    def partial_data(self, game: Table) -> Mapping[str, Any]:
        """What a saved game claims, as a partial answer. A part claims its place only if it is locked."""

    @abstractmethod
    def facts(self, answer: A) -> list[dict[str, Any]]:
        """All that the board can show of an answer, for a page that gives hints."""
