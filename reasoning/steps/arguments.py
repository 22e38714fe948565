"""A step's argument, as data: what each reason forces, and which suppositions fail where."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from towerweave.reasoning.space import K
from towerweave.solver.reasons import Note, Reason


@dataclass(frozen=True)
class Link(Generic[K]):
    says: K | Note
    reasons: Sequence[Reason]
    is_denied: bool = False  # whether it shows the opposite
    is_recalled: bool = False  # a note of an earlier step
    is_passing: bool = False  # a note that only leads to the next one


@dataclass(frozen=True)
class Supposition(Generic[K]):
    """It fails: after its parts, the `broken` reasons cannot be kept."""

    says: K | Note
    is_denied: bool  # whether it supposes the opposite
    parts: Argument[K]
    broken: Sequence[Reason]


Argument = Sequence[Link[K] | Supposition[K]]


def all_parts(parts: Argument[K]) -> Iterator[Link[K] | Supposition[K]]:
    for part in parts:
        yield part
        yield from all_parts(part.parts if isinstance(part, Supposition) else ())


def recalled(parts: Argument[K]) -> list[Note]:
    """The notes of earlier steps that an argument rests on."""
    notes = (each.says for each in all_parts(parts) if isinstance(each, Link) and each.is_recalled)
    return list(dict.fromkeys(each for each in notes if isinstance(each, Note)))
