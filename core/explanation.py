"""A way to a puzzle's answer by reasoning, and the hints that are made of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from towerweave.core.reports import Hint
from towerweave.core.values import Answer, Status
from towerweave.drawing.shapes import Drawing
from towerweave.files.language import tr

_KEY_STEPS = 7  # besides the first; more cards than that are not handed out


class WrongStartError(Exception):
    """The work that an explanation was to start from has a mistake. Its text names that."""


@dataclass(frozen=True)
class Technique:
    """A deduction that a puzzle's solvers know by sight. Its texts are English, and go through `tr`."""

    name: str  # such as "dead-end" or "masyu/black-by-wall"
    level: int
    cost: int  # the seconds that one use takes someone who knows it
    title: str
    sentence: str  # teaches it, and names no place
    picture: Callable[[], Drawing] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Step:
    """One step of an explanation. Its words come in three parts, each of whole sentences."""

    level: int  # from 1, a rule where it stands, to 4 and 5, trial
    where: str  # to look; it gives nothing away
    why: str
    follows: str
    details: Mapping[str, Any] = field(hash=False)  # `layers`, `cells`, `clues`, `facts` and `marks`, as JSON
    # What is known before it, with its reason marked; given True, also what is new, in colour.
    draw: Callable[[bool], Drawing] = field(compare=False, repr=False)
    technique: Technique | None = None
    diagram: Callable[[], Sequence[str]] = field(default=tuple, compare=False, repr=False)  # for a terminal

    @property
    def text(self) -> str:
        return f"{self.why} {self.follows}".strip()

    def to_json(self) -> dict[str, Any]:
        technique = self.technique and self.technique.name
        return {"text": self.text, "level": self.level, "technique": technique, "marks": {}, **self.details}


@dataclass(frozen=True)
class Explanation:
    """What `explain` finds. There are steps only for a puzzle with one solution, and a right start."""

    status: Status
    steps: tuple[Step, ...] = ()
    mistake: str = ""  # in the work that it was to start from
    warnings: tuple[str, ...] = ()
    answer: Answer | None = field(default=None, repr=False)  # to which the steps lead

    @property
    def level(self) -> int:
        return max((step.level for step in self.steps), default=0)

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "level": self.level,
            "steps": [step.to_json() for step in self.steps],
            **({"mistake": self.mistake} if self.mistake else {}),
            "warnings": list(self.warnings),
        }


def rungs(steps: Iterable[Step], first: int = 1) -> Iterator[Hint]:
    for number, step in enumerate(steps, first):
        before = step.draw(False)
        yield Hint(tr("Step {number}: where to look", number=number), step.where, before)
        yield Hint(tr("Step {number}: why", number=number), step.why, before)
        yield Hint(tr("Step {number}: what follows", number=number), step.follows, step.draw(True))


def key_rungs(steps: Sequence[Step]) -> Iterator[Hint]:
    """The first step, and the hardest and richest of each stretch after it, where teams get stuck.

    Each picture shows all that is known by then, so no card needs the steps that are left out.
    """
    size = max(1, -(-(len(steps) - 1) // _KEY_STEPS))
    stretches = (range(start, min(start + size, len(steps))) for start in range(1, len(steps), size))
    for index in (
        *[0][: len(steps)],
        *(
            max(each, key=lambda index: (steps[index].level, len(steps[index].details["facts"])))
            for each in stretches
        ),
    ):
        yield from rungs([steps[index]], index + 1)
