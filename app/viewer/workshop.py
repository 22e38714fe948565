"""The viewer's state, and what each action does to it. No VTK."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

from towerweave.core.handout import Handout
from towerweave.core.scenery import Scenery
from towerweave.core.values import Answer, Fault, Puzzle, vouch
from towerweave.core.workbench import MoveRefusedError, Outlook, PartMove, Showing, Workbench
from towerweave.files.errors import InputError, Problem
from towerweave.files.output import file_stems, write_file
from towerweave.kinds import kind_of
from towerweave.solver.search import Search
from towerweave.viewer.background import Background, News
from towerweave.viewer.flat import FlatWorkbench
from towerweave.viewer.known_answers import KnownAnswers


@dataclass(frozen=True)
class State:
    """What undo brings back."""

    layout: Any
    answer: Answer | None = None


class Workshop:
    """It searches only once `watch` or `solve` is called; `poll` then takes in what is found."""

    def __init__(
        self,
        puzzle: Puzzle,
        answers: Sequence[Answer] = (),
        assembly: str | None = None,
        game_faults: Sequence[Fault] = (),
    ) -> None:
        """Given `answers`, it shows the parts as the file has them, and otherwise as guests get them."""
        self._kind = kind_of(puzzle)
        self._handout = Handout[Any, Any](puzzle, puzzle) if answers else self._kind.for_guests(puzzle)
        self.puzzle = puzzle = self._handout.puzzle
        self.bench: Workbench[Any, Any] = self._kind.workbench(puzzle) or FlatWorkbench(puzzle)
        self._answers = KnownAnswers(puzzle, answers, game_faults)
        if answers:
            self.state = State(self.bench.layout_of(answers[0]), answers[0])
        elif assembly is None:
            self.state = State(self.bench.start())
        else:
            self.state = State(self.bench.read_layout(self._handout.printed_assembly(assembly)))
        self.picked: str | None = None
        self.spread, self.walked = 0.0, 1.0
        self.is_unrolled = self.is_following = False
        self.outlook: Outlook[Answer] | None = None
        self.notice = ""  # what came of the last action
        self._proof = ""  # what the search for solutions has to say
        self._is_exhausted = self._is_watching = self._is_solving = False
        self._past: list[State] = []
        self._future: list[State] = []
        self._background = Background()

    @property
    def title(self) -> str:
        return self.puzzle.title or Path(self.puzzle.source).name or self.puzzle.kind

    @property
    def is_flat(self) -> bool:
        return isinstance(self.bench, FlatWorkbench)

    @property
    def showing(self) -> Showing[Answer]:
        answer = self.state.answer
        return Showing(
            answer,
            self._answers.faults(answer) if answer else (),
            self._answers.rival(answer),
            self.picked,
            self.spread,
            self.is_unrolled,
            is_judged=self._is_watching or self.outlook is not None,
        )

    def scenery(self) -> Scenery:
        return self.bench.scenery(self.state.layout, self.showing)

    def status(self) -> list[str]:
        """A headline and its details; nothing if there is nothing to say."""
        answer = self.state.answer
        if answer and self._answers.is_right(answer):
            return [*self._answers.report(answer), *self.bench.gist(answer), *filter(None, [self._proof])]
        if self._is_solving:
            return ["Solving…"]
        if answer:
            return self._answers.report(answer)
        if self.outlook:
            return list(self.outlook.lines)
        return [] if self.is_flat else ["Searching…" if self._is_watching else "Not solved yet"]

    def watch(self) -> None:
        """From now on, finds out what each new layout allows."""
        self._is_watching = True
        self._enter(self.state)

    def poll(self) -> bool:
        return self._background.deliver()

    def close(self) -> None:
        self._background.close()

    def pick(self, part: str | None) -> None:
        self.picked = part if part in self.bench.movable(self.state.layout) else None

    def pick_next(self, step: int) -> None:
        parts = list(self.bench.movable(self.state.layout))
        if parts:
            here = parts.index(self.picked) if self.picked in parts else -1 if step > 0 else 0
            self.picked = parts[(here + step) % len(parts)]

    def move(self, move: PartMove) -> None:
        if self.picked is None:
            self.notice = "Pick a part first: click it, or press Tab."
            return
        try:
            self._go(State(self.bench.moved(self.state.layout, self.picked, move)))
        except MoveRefusedError as refusal:
            self.notice = str(refusal)

    def undo(self) -> None:
        self._travel(self._past, self._future, "There is nothing to undo.")

    def redo(self) -> None:
        self._travel(self._future, self._past, "There is nothing to redo.")

    def solve(self) -> None:
        """Shows a solution: that of this layout if it is known to have one, or else the first."""
        if self._is_solving:
            return
        if not self._answers.is_right(self.state.answer):
            if known := (self.outlook and self.outlook.answer) or self._answers.solution():
                self.reveal(known)
            elif self._is_exhausted:
                self.notice = self._proof
        if not self._is_exhausted and self._answers.rival(self.state.answer) is None:
            self._is_solving, self._proof = True, "Looking for another solution…"
            self._background.start(self._find_solutions)

    def hide(self) -> None:
        """Takes the answer away, and puts the parts back as they started."""
        self._go(State(self.bench.start()))

    def switch(self) -> None:
        shown = self.state.answer
        if shown and self._answers.after(shown) != shown:
            self.reveal(self._answers.after(shown))
        else:
            self.notice = "There is no other solution to show." if shown else "Solve it first."

    def reveal(self, answer: Answer) -> None:
        self._answers.add(answer)
        self.walked, self.picked = 1, None
        self._go(State(self.bench.layout_of(answer), answer))

    def walk(self, share: float) -> None:
        self.walked = min(1, max(0, share))
        if self.state.answer is None:
            self.notice = "There is no path to walk until it is solved."

    def pull_apart(self, share: float) -> None:
        self.spread = min(1, max(0, share))

    def arrange(self, spread: float, is_unrolled: bool) -> None:
        """Refuses what does not apply to this kind of puzzle."""
        if is_unrolled and not self.bench.can_unroll:
            raise InputError(Problem("only a tower can be unrolled", self.puzzle.source))
        if spread and self.is_flat:
            raise InputError(
                Problem("this puzzle is flat, and has no parts to pull apart", self.puzzle.source)
            )
        self.spread, self.is_unrolled = spread, is_unrolled

    def toggle_unrolled(self) -> None:
        self.is_unrolled = not self.is_unrolled

    def toggle_following(self) -> None:
        self.is_following = not self.is_following
        self.notice = "The camera follows the walk." if self.is_following else "The camera stays."

    def save(self, folder: Path = Path()) -> None:
        """Writes a new answer file: the whole answer if one is known for this layout."""
        answer = self.state.answer or (self.outlook.answer if self.outlook else None)
        if answer:
            data = self._handout.written_answer(answer).to_json()
        else:
            data = self._handout.written_data(self.bench.answer_data(self.state.layout))
        if not data:
            self.notice = "There is nothing to save until it is solved."
            return
        (stem,) = file_stems([Path(self.puzzle.source).stem])
        paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.answer.json" for number in count(1))
        try:
            path = next(path for path in paths if not path.exists())
            write_file(path, json.dumps(data, indent=1).encode() + b"\n")
            self.notice = f"Saved {path}"
        except (InputError, OSError) as error:
            self.notice = str(error)

    def _go(self, state: State) -> None:
        if state != self.state:
            self._past.append(self.state)
            self._future.clear()
        self._enter(state)

    def _travel(self, source: list[State], sink: list[State], refusal: str) -> None:
        if source:
            sink.append(self.state)
            self._enter(source.pop())
        else:
            self.notice = refusal

    def _enter(self, state: State) -> None:
        self.state, self.outlook = state, None
        if state.answer is not None and self._is_solving:
            return  # the search for another solution goes on
        self._background.cancel()
        if self._is_solving:
            self._is_solving, self._proof = False, ""
        if state.answer is None and self._is_watching:
            self._background.start(partial(self._find_outlook, state.layout))

    def _find_outlook(self, layout: Any, search: Search) -> Iterator[News]:
        yield partial(setattr, self, "outlook", self.bench.outlook(layout, search))

    def _find_solutions(self, search: Search) -> Iterator[News]:
        found = 0
        for answer in islice(self._kind.solutions(self.puzzle, search), 2):
            found += 1
            yield partial(self._take_solution, answer)
        yield partial(self._end_solving, found)

    def _take_solution(self, answer: Answer) -> None:
        self._answers.add_solution(answer)
        vouch(self._answers.faults(answer))
        if not self._answers.is_right(self.state.answer):
            self.reveal(answer)

    def _end_solving(self, found: int) -> None:
        self._is_solving, self._is_exhausted = False, found < 2
        self._proof = ("This puzzle has no solution.", "It is proven that there is no other.", "")[found]
        if not found:
            self.notice = self._proof
            self._enter(self.state)
