"""A way to a puzzle's answer by reasoning, and the hints that are made of it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from towerweave.core.reports import Hint, Section
from towerweave.core.values import Answer, Status
from towerweave.drawing.shapes import Drawing
from towerweave.files.language import tr

ASSEMBLY = "assembly"  # as the `part` of a step that puts parts together
TRIAL_LEVEL = 4

_CARDS = 18  # steps that get hint cards, shared out among a puzzle's parts
_MOST_A_PART, _FEWEST_A_PART = 8, 2
_AT_ONCE = 2.5  # of a team of four, how many get on with their own parts at a time
_LEAST, _MOST = 0.9, 2.2  # a practised team and a new one, against the steps' own times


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
    # What is known before it: with its places (None), its reason too (False), or what is new (True).
    draw: Callable[[Any], Drawing] = field(compare=False, repr=False)
    technique: Technique | None = None
    diagram: Callable[[], Sequence[str]] = field(default=tuple, compare=False, repr=False)  # for a terminal
    part: str = ""  # the layer that it works on, or ASSEMBLY; nothing if the puzzle is all one
    part_title: str = ""
    seconds: float = 0  # that it takes one person, by the model of `minutes`
    is_key: bool = False  # whether it needs a hint card however easy it is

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
    """Three hints for each step: where to look, why, and what follows."""
    for number, step in enumerate(steps, first):
        lesson = tr(step.technique.sentence) if step.technique else ""
        why = step.why if lesson in step.why else f"{step.why} {lesson}"
        stages = (
            (tr("Step {number}: where to look", number=number), step.where, None),
            (tr("Step {number}: why", number=number), why, False),
            (tr("Step {number}: what follows", number=number), step.follows, True),
        )
        for title, text, stage in stages:
            diagram = step.diagram if stage else tuple
            yield Hint(title, text, step.draw(stage), step.part, step.part_title, diagram)


def key_rungs(steps: Sequence[Step]) -> Iterator[Hint]:
    """A ladder for each part, of its hardest steps. Each picture shows all that is known there by then."""
    parts = dict.fromkeys(step.part for step in steps)
    each = max(_FEWEST_A_PART, min(_MOST_A_PART, _CARDS // max(1, len(parts))))
    for part in parts:
        own = [(number, step) for number, step in enumerate(steps, 1) if step.part == part]
        hardest = sorted(own, key=lambda pair: (not pair[1].is_key, -pair[1].level, -pair[1].seconds))
        for number, step in sorted(
            hardest[: 2 * each if part == ASSEMBLY else each], key=lambda pair: pair[0]
        ):
            yield from rungs([step], number)


def minutes(steps: Sequence[Step]) -> tuple[int, int]:
    """The least and the most that a team of four may need. It is a model, not yet fitted to people.

    A step waits for the earlier ones on its layers, so a solve with few things open at once takes longer.
    """
    free_at: dict[str, float] = {}
    for step in steps:
        layers = step.details["layers"]
        free_at |= dict.fromkeys(
            layers, max((free_at.get(name, 0) for name in layers), default=0) + step.seconds
        )
    working = max([*free_at.values(), sum(step.seconds for step in steps) / _AT_ONCE])
    reading = 180 + 45 * len(free_at)
    least, most = ((reading + working * factor) / 60 for factor in (_LEAST, _MOST))
    unit = 5 if least >= 10 else 1
    return unit * math.floor(least / unit), unit * math.ceil(most / unit)


def minutes_text(steps: Sequence[Step]) -> str:
    least, most = minutes(steps)
    return tr(
        "A team of four may need {least} to {most} minutes. That is a model, not yet fitted to people.",
        least=least,
        most=most,
    )


def outline(steps: Sequence[Step]) -> list[Section]:
    """The way through, for the host: each stretch of work on one part, with its techniques."""
    lines = []
    for _, run in groupby(enumerate(steps, 1), key=lambda pair: pair[1].part):
        numbers, own = zip(*run, strict=True)
        hardest = sorted(own, key=lambda step: -step.level)
        titles = dict.fromkeys(title_of_step(step) for step in hardest)
        work = (
            " ".join(step.follows for step in own) if own[0].part == ASSEMBLY else ", ".join(list(titles)[:3])
        )
        span = f"{numbers[0]}–{numbers[-1]}" if numbers[1:] else numbers[0]
        lines.append(f"{span} · {own[0].part_title}: {work}" if own[0].part_title else f"{span} · {work}")
    timing = [Section(tr("Time"), (minutes_text(steps),))] if any(step.seconds for step in steps) else []
    return [*timing, Section(tr("The way through, by the steps of the booklet"), tuple(lines))]


def title_of_step(step: Step) -> str:
    if step.technique:
        return tr(step.technique.title)
    return tr("Trial" if step.level >= TRIAL_LEVEL else "An argument")


def step_heading(number: int, step: Step) -> str:
    head = tr("Step {number} (level {level})", number=number, level=step.level)
    return " · ".join(filter(None, (head, step.part_title, title_of_step(step))))
