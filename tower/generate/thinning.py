"""Takes clues away for as long as the techniques still solve the whole tower."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random

from towerweave.geometry.places import Place
from towerweave.solver.search import Search
from towerweave.tower.explain import joints
from towerweave.tower.explain.course import Course
from towerweave.tower.explain.rims import Meeting
from towerweave.tower.explain.steps import told_facts
from towerweave.tower.explain.worker import Worker
from towerweave.tower.generate.building import answer_of
from towerweave.tower.generate.difficulty import Difficulty
from towerweave.tower.generate.duties import Offer
from towerweave.tower.generate.laying import Laid
from towerweave.tower.generate.symmetry import ClueSet
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.facts import Fact, facts_of
from towerweave.tower.model.tower import Tower

Blame = tuple[
    str, Offer | Place | None
]  # a layer; and the offer that it wrongly fits, or its rim that it hides


class Thinning:
    """As the techniques are sound, a tower that they solve has one solution."""

    def __init__(
        self,
        draft: Tower,
        layers: Sequence[Laid],
        told: Sequence[Fact],
        difficulty: Difficulty,
        search: Search,
    ) -> None:
        self._full, self.answer = draft.with_layers(*(laid.layer for laid in layers)), answer_of(layers)
        self._layers, self._difficulty, self._search = layers, difficulty, search
        self._truth, self._stack = facts_of(self._full, self.answer), Stack(self._full, self.answer.assembly)
        self._workers = {name: Worker(layer, search) for name, layer in self._full.layers.items()}
        self._levels = {laid.layer.name: laid.level for laid in layers}
        self._told = [*told_facts(self._full), *told]
        self.taken: list[ClueSet] = []

    @property
    def tower(self) -> Tower:
        layers = self._full.layers.items()
        return self._full.with_layers(*(layer.keeping(self._workers[name].clues) for name, layer in layers))

    def course(self, workers: Mapping[str, Worker] | None = None) -> Course:
        """Run as far as it goes."""
        course = Course(workers or self._workers, self._truth, self._told, needs_words=True)
        course.hurry(self._levels, self._difficulty.top_level)
        return course

    def to_blame(self, random: Random) -> Blame | None:
        """A layer that keeps the tower from being solved, if one does."""
        if (course := self.course()).is_done:
            return None
        rims, wrong = course.rims, list[list[Blame]]()
        for rim in joints.telling_rims(rims):
            strikes: list[joints.Strike] = []
            can_argue = self._difficulty.top_level > 2
            left = joints.surviving(rims, self._workers, rim, strikes) if can_argue else rims.meetings(rim)
            others = [each.other.layer for each in left if not self._is_right(each)]
            others += [strike.layer for strike in strikes][: max(0, len(strikes) - joints.MOST_STRIKES)]
            rival = Offer(rims.patterns[rim], rim.side)
            wrong.append([(name, rival) for name in others])
        if any(wrong):
            return random.choice(min(filter(None, wrong), key=len))
        stuck = [rim for rim in rims.patterns if not rims.is_joined(rim)]
        stuck = stuck or [rim for rim in rims.patterns if not rims.is_whole(rim)]
        vague = {laid.layer.name for laid in self._layers if not laid.site.telling}
        able = [rim for rim in stuck if rim.layer not in vague] or stuck
        blamed: list[Blame] = [(rim.layer, rim.side) for rim in able if not rims.is_whole(rim)]
        return random.choice(blamed or [(name, None) for name in course.unfinished or rims.boards])

    def _is_right(self, meeting: Meeting) -> bool:
        own, other = (self._stack.settings[rim.layer] for rim in meeting[:2])
        turn = (other.rotation - own.rotation) % self._full.around
        return meeting.under in self._truth and (meeting.flips, meeting.turn) == (
            (own.flipped, other.flipped),
            turn,
        )

    def thin(self, random: Random) -> None:
        """First those that no layer needs for its own duty, a layer at a time; then the others one by one."""
        level = self._difficulty.layer_level
        self._levels = {name: max(level, each) for name, each in self._levels.items()}
        needed = [clues for laid in self._layers for clues in laid.needed]
        runs = [[clues for clues in laid.spare if clues not in needed] for laid in self._layers]
        runs += ([clues] for clues in random.sample(needed, len(needed)))
        left = count = sum(map(len, runs))
        while runs:
            self._search.report("taking clues away", 0.95 - 0.15 * left / (count or 1))
            if not (run := runs.pop(0)):
                continue
            worker = self._workers[name := run[0][0].layer]
            fewer = self._workers | {name: worker.keeping(worker.clues.difference(*run))}
            if self.course(fewer).is_done:
                self._workers, self.taken = fewer, [*self.taken, *run]
            elif len(run) > 1:
                runs[:0] = run[::2], run[1::2]
                continue
            left -= len(run)

    def give_back(self, clues: ClueSet) -> None:
        worker = self._workers[clues[0].layer]
        self._workers[clues[0].layer] = worker.keeping(worker.clues.union(clues))
        self.taken.remove(clues)
