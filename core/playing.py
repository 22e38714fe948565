"""What a kind gives the page on which it is played, and how it reads a game that the page has saved."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from towerweave.core.values import Answer, Fault
from towerweave.files.tables import Table

A = TypeVar("A", bound=Answer)

GAME_FORMAT = 1  # the newest value of a saved game's key "game"


class Playing(ABC, Generic[A]):
    @abstractmethod
    def identity(self) -> object:
        """JSON that tells this puzzle from others. Saved games carry its hash, so it must never change."""

    @abstractmethod
    def board(self) -> dict[str, Any]:
        """JSON for the kind's board in assets/web. Neither this nor `identity` may depend on the answer."""

    @abstractmethod
    def parts(self, answer: A) -> Sequence[object]:
        """JSON for each part of an answer that is right or wrong by itself, as the page's `parts` has it."""

    @abstractmethod
    def answer(self, game: Table) -> tuple[A, list[Fault]]:
        """A saved game as an answer, however little is done; and the faults that an answer cannot show."""

    @abstractmethod
    def partial_data(self, game: Table) -> Mapping[str, Any]:
        """What a saved game claims, as a partial answer. A part claims its place only if it is locked."""

    @abstractmethod
    def facts(self, answer: A) -> list[dict[str, Any]]:
        """All that the board can show of an answer, for a page that gives hints."""

    def spoiler_warnings(self, answer: A) -> Sequence[str]:
        """How the page would give this answer away."""
        return ()
