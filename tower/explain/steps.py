"""The course of a solve as the steps that people get: words, JSON, a picture and a diagram."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from towerweave.core.explanation import ASSEMBLY, Step, WrongStartError
from towerweave.drawing.shapes import Drawing
from towerweave.files.language import listed, tr
from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.places import place_name
from towerweave.solver.search import Search
from towerweave.tower.explain.course import WHOLE_TRIAL, Course, Joining, Move
from towerweave.tower.explain.engine import Trial
from towerweave.tower.explain.examples import example_picture
from towerweave.tower.explain.grouping import Group, changes_of, grouped, technique_of
from towerweave.tower.explain.pictures import Painter, Scene, step_picture
from towerweave.tower.explain.pruning import pruned
from towerweave.tower.explain.rim_table import Row, rim_chart, rim_lines, rim_rows
from towerweave.tower.explain.suppositions import Chain, Supposition, followed
from towerweave.tower.explain.telling import Mark, Sketch, Telling
from towerweave.tower.explain.worker import Use, Worker
from towerweave.tower.model.board import each_bit
from towerweave.tower.model.checker import misplaced
from towerweave.tower.model.facts import FLIPPED, ON, Fact, pin_facts
from towerweave.tower.model.layer import Clue, Layer
from towerweave.tower.model.spots import PathTechnique
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.render.drawing import layer_drawing
from towerweave.tower.render.text import fact_words
from towerweave.tower.solve.space import Solution

_MOST_WORDS = 70
_LESSONS = 2  # times that a technique is spelt out, before it is only named
_SECONDS_A_LINE = 2
_SECONDS_TO_FIND = 25  # for each level, where there is just one place to find


def tower_steps(tower: Tower, answer: TowerAnswer, start: Sequence[Fact], search: Search) -> Iterator[Step]:
    """The search remembers a whole explanation, as a kit's booklet and its hints are made of the same."""
    key = (tower, tuple(start), tr("Draw the new lines."))
    if (kept := search.memory.get(tower_steps)) is None or kept[0] != key:
        if faults := misplaced(tower, start):
            raise WrongStartError(tr("There is a mistake: {fault}.", fault=faults[0]))
        solution = Solution(tower, answer)
        refuse_wrong(tower.layers, [fact for fact in start if not solution.keeps(fact)])
        workers = {name: Worker(layer, search) for name, layer in tower.layers.items()}
        kept = search.memory[tower_steps] = (
            key,
            steps_of(solved_course(workers, solution.facts, [*told_facts(tower), *start])),
        )
    yield from kept[1]


def told_facts(tower: Tower) -> list[Fact]:
    """What the rules sheet says of the assembly."""
    upright = (Fact(floor.name, FLIPPED, False) for floor in tower.floors if not tower.flips)
    return [*pin_facts({name: layer.pin for name, layer in tower.layers.items()}), *upright]


def solved_course(workers: Mapping[str, Worker], truth: Sequence[Fact], start: Sequence[Fact]) -> Course:
    """Where level 3 cannot be avoided, the rims are compared as soon as they say anything."""
    is_easy = Course(workers, truth, start).hurry(dict.fromkeys(workers, 2), 2)
    course = Course(workers, truth, start)
    course.run(compares_early=not is_easy)
    return course


def refuse_wrong(layers: Mapping[str, Layer], wrong: Iterable[Fact]) -> None:
    """A wrong line is named before the wrong crosses that it brings with it."""
    wrong = sorted(wrong, key=lambda fact: (not fact.value and bool(fact.places), len(fact.places) == 1))
    if said := [fact_words(layers, fact) for fact in wrong if fact.layer in layers]:
        raise WrongStartError(
            tr("There is a mistake: it is not true that {list}.", list=listed(said, 3, tr("or that")))
        )
    if wrong:
        raise WrongStartError(tr("There is a mistake: there is no layer {layer}.", layer=wrong[0].layer))


def steps_of(course: Course, paint: Painter = layer_drawing) -> list[Step]:
    return list(map(_Narrator(course, paint).step, grouped(pruned(course), course.workers)))


def _finds_flip(joining: Joining | None) -> bool:
    """Whether a team that keeps every floor upright is stuck here."""
    return bool(joining and joining.match and all(any(each.flips) for each in joining.match.meetings))


class _Narrator:
    """Goes through the steps in order, and keeps track of what each note rests on."""

    def __init__(self, course: Course, paint: Painter) -> None:
        self._workers, self._paint, self._known = course.workers, paint, dict(course.start)
        self._boards = {name: worker.board for name, worker in course.workers.items()}
        self._told: dict[PathTechnique, int] = defaultdict(int)
        self._has_told_flip = False
        # A pencil note is no fact, so a step that reads one also rests on the clues behind it.
        self._supports: dict[str, dict[int, set[Clue]]] = {name: defaultdict(set) for name in course.workers}
        self._joint_clues: dict[frozenset[str], set[Clue]] = defaultdict(set)
        for name, worker in course.workers.items():
            for clue, bits in worker.givens.items():
                for bit in each_bit(bits):
                    self._supports[name][bit].add(clue)

    def step(self, group: Group) -> Step:
        lead, joining, before = group.lead, group.joining, dict(self._known)
        tells_flip = _finds_flip(joining) and not self._has_told_flip
        telling = Telling(self._boards, group, self._told[lead] >= _LESSONS, tells_flip)
        if len(f"{telling.why} {telling.follows}".split()) > _MOST_WORDS:
            telling = Telling(self._boards, group, True, tells_flip)
        else:
            self._told[lead] += 1
        self._has_told_flip |= tells_flip
        clues = sorted(
            {clue for move in group.moves for clue in self._clues_of(move)},
            key=lambda clue: (clue.layer, clue.cells, clue.mark),
        )
        self._known |= {name: use.after for move in group.moves for name, use in changes_of(move)}
        facts = sorted(fact for move in group.moves if isinstance(move, Joining) for fact in move.facts)
        for name in group.layers:
            facts += self._facts(name, self._known[name] & ~before[name])
        sights = [(each.layer, each.use.spot.sight(each.use.before)) for each in group.strokes]
        lettered = [mark.layer for mark in telling.marks]
        shown = list(
            dict.fromkeys(
                [*lettered, *group.layers, *(each.layer for each in telling.sketches)] or [facts[0].layer]
            )
        )
        scenes = [
            Scene(
                self._boards[name],
                before[name],
                self._known[name],
                {mark: letter for mark, letter in telling.marks.items() if mark.layer == name},
                [place for layer, sight in sights if layer == name for place in sight.area],
                self._paint,
            )
            for name in shown
        ]
        rows = rim_rows(joining.match) if joining and joining.match else []
        matches = (move.match for move in group.moves if isinstance(move, Joining) and move.match)
        met = (rim.layer for match in matches for meeting in match.meetings for rim in meeting[:2])
        cells = [
            *telling.marks,
            *(
                Mark(
                    layer,
                    place,
                    isinstance(self._boards[layer].layer.surface, Gridlines) and bool(each.use.spot.clues),
                )
                for (layer, sight), each in zip(sights, group.strokes, strict=True)
                for place in sight.at
            ),
            *(Mark(layer, place) for layer, sight in sights for place in sight.area),
        ]
        part = ASSEMBLY if joining or not group.layers else group.layers[0]
        details = {
            "layers": list(dict.fromkeys([*shown, *met, *(clue.layer for clue in clues)])),
            "cells": list(dict.fromkeys(map(self._name, cells))) or self._first_place(facts),
            "clues": [clue.to_json() for clue in clues],
            "facts": [
                fact.to_json({name: board.layer for name, board in self._boards.items()}) for fact in facts
            ],
            "marks": {letter: self._name(mark) for mark, letter in telling.marks.items()},
        }
        return Step(
            max(technique_of(move).level for move in group.moves),
            telling.where,
            telling.why,
            telling.follows,
            details,
            partial(_picture, scenes, telling.sketches, rows),
            replace(lead, picture=example_picture(lead.name)) if lead.name else None,
            partial(_diagram, scenes, rows),
            part,
            tr("The stacking")
            if part == ASSEMBLY
            else ""
            if self._boards[part].is_flat
            else self._boards[part].layer.title,
            self._seconds(group, before),
            is_key=tells_flip,
        )

    def _name(self, mark: Mark) -> str:
        layer = self._boards[mark.layer].layer
        return f"{mark.layer}:{place_name(mark.place) if mark.is_cell else layer.place_name(mark.place)}"

    def _first_place(self, facts: Sequence[Fact]) -> list[str]:
        return [self._name(Mark(fact.layer, max(fact.places))) for fact in facts if fact.places][:1]

    def _facts(self, name: str, bits: int) -> list[Fact]:
        """Whether a cell is visited goes without saying, unless its rule asks for it."""
        board = self._boards[name]
        facts = filter(None, map(board.facts.get, each_bit(bits)))
        return [
            fact
            for fact in facts
            if fact.says != ON or self._is_pencilled(name, self._workers[name].bits[fact], self._known[name])
        ]

    def _is_pencilled(self, name: str, bit: int, known: int) -> bool:
        """Whether a bit says more than the lines and crosses do."""
        board = self._boards[name]
        if (fact := board.facts.get(bit)) is None or fact.says != ON:
            return fact is None
        sides = board.sides[fact.places[0]]
        return (
            not any(known & side.line for side in sides)
            if fact.value
            else not all(known & side.cross for side in sides)
        )

    def _clues_of(self, move: Move) -> set[Clue]:
        clues: set[Clue] = set()
        if isinstance(move, Joining) and (match := move.match):
            clues = self._joint_clues[frozenset([match.rim.layer])]
            for strike in match.strikes:
                clues |= self._chain_clues(strike.layer, strike.chain, strike.known | strike.supposed)
            # Whatever was struck out before still narrows the choice.
            clues = set().union(*self._joint_clues.values())
        elif technique_of(move) is WHOLE_TRIAL:
            clues = {clue for worker in self._workers.values() for clue in worker.clues}
        for name, use in changes_of(move):
            spot, log = use.spot, list[Use]()
            if isinstance(spot, Supposition):
                clues |= self._chain_clues(name, spot.chain, use.before | spot.supposed)
            elif not isinstance(move, Joining):
                clues |= (
                    self._rests_on(name, use)
                    if not isinstance(spot, Trial) and technique_of(move).name != "two-ways-left"
                    else set(spot.clues)
                )
            direct = spot.follows(use.before) & self._boards[name].kept
            self._note(name, direct & ~use.before, clues)
            self._workers[name].settled(use.before, direct, log)
            for link in log:
                self._note(name, link.after & ~link.before, more := self._rests_on(name, link))
                clues |= more
        return clues

    def _chain_clues(self, name: str, chain: Chain, known: int) -> set[Clue]:
        return {
            clue
            for use in followed(chain, known, self._boards[name].kept)
            for clue in self._rests_on(name, use)
        }

    def _rests_on(self, name: str, use: Use) -> set[Clue]:
        read, supports = use.before & use.spot.scope, self._supports[name]
        notes = (bit for bit in supports if bit & read and self._is_pencilled(name, bit, use.before))
        return {*use.spot.clues, *(clue for bit in notes for clue in supports[bit])}

    def _note(self, name: str, bits: int, clues: set[Clue]) -> None:
        for bit in each_bit(bits & ~self._boards[name].scope(*self._boards[name].sides)) if clues else ():
            self._supports[name][bit] |= clues

    def _seconds(self, group: Group, before: Mapping[str, int]) -> float:
        """To find where the technique applies, to use it, and to draw. Few places take long to find."""
        lines = sum(
            (self._known[name] & ~before[name] & self._boards[name].lines).bit_count()
            for name in group.layers
        )
        choices = max((each.choices for each in group.strokes if technique_of(each) == group.lead), default=1)
        finding = _SECONDS_TO_FIND * group.lead.level / choices
        return finding + sum(technique_of(move).cost for move in group.moves) + _SECONDS_A_LINE * lines


def _picture(
    scenes: Sequence[Scene], sketches: Sequence[Sketch], rows: Sequence[Row], stage: bool | None
) -> Drawing:
    if stage is None:
        return step_picture(scenes[:1], (), None, False)
    return step_picture(scenes, sketches, rim_chart(rows) if rows else None, stage)


def _diagram(scenes: Sequence[Scene], rows: Sequence[Row]) -> list[str]:
    lines = list(rim_lines(rows))
    for scene in (each for each in scenes if each.marks or not rows):
        lines += ["", scene.board.layer.title] if rows or scenes[1:] else []
        lines += scene.diagram()
    return lines
