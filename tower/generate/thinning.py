"""Takes clues away for as long as the techniques still solve the whole tower."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random

from towerweave.solver.search import Search
from towerweave.tower.explain import joints
from towerweave.tower.explain.course import Course
from towerweave.tower.explain.rims import Meeting
from towerweave.tower.explain.steps import told_facts
from towerweave.tower.explain.worker import Worker
from towerweave.tower.generate.building import answer_of
from towerweave.tower.generate.difficulty import Difficulty
from towerweave.tower.generate.laying import Laid, Rival, unfound_places
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.facts import Fact, facts_of
from towerweave.tower.model.layer import Clue
from towerweave.tower.model.tower import Tower
from towerweave.tower.rules.toolkit.recipe import recipe_of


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
        self.taken: list[tuple[Clue, ...]] = []

    @property
    def tower(self) -> Tower:
        layers = self._full.layers.items()
        return self._full.with_layers(*(layer.keeping(self._workers[name].clues) for name, layer in layers))

    def course(self, workers: Mapping[str, Worker] | None = None) -> Course:
        """Run as far as it goes."""
        course = Course(workers or self._workers, self._truth, self._told, needs_words=True)
        course.hurry(self._levels, self._difficulty.top_level)
        return course

    def to_blame(self, random: Random) -> tuple[str, Rival | None] | None:
        """A layer that keeps the tower from being solved, if one does, and the joint that it wrongly fits."""
        if (course := self.course()).is_done:
            return None
        rims, wrong = course.rims, list[list[tuple[str, Rival | None]]]()
        for rim in joints.telling_rims(rims):
            strikes: list[joints.Strike] = []
            can_argue = self._difficulty.top_level > 2
            left = joints.surviving(rims, self._workers, rim, strikes) if can_argue else rims.meetings(rim)
            others = [each.other.layer for each in left if not self._is_right(each)]
            others += [strike.layer for strike in strikes][: max(0, len(strikes) - joints.MOST_STRIKES)]
            rival = Rival(rims.patterns[rim], rim.side)
            wrong.append([(name, rival) for name in others])
        if any(wrong):
            return random.choice(min(filter(None, wrong), key=len))
        stuck = [rim for rim in rims.patterns if not rims.is_joined(rim)]
        stuck = stuck or [rim for rim in rims.patterns if not rims.is_whole(rim)]
        vague = {laid.layer.name for laid in self._layers if laid.site.is_vague}
        able = [rim for rim in stuck if rim.layer not in vague] or stuck
        blamed = [(rim.layer, Rival((), rim.side)) for rim in able if not rims.is_whole(rim)]
        return random.choice(blamed or [(name, None) for name in course.unfinished or rims.boards])

    def _is_right(self, meeting: Meeting) -> bool:
        own, other = (self._stack.settings[rim.layer] for rim in meeting[:2])
        turn = (other.rotation - own.rotation) % self._full.around
        return meeting.under in self._truth and (meeting.flips, meeting.turn) == (
            (own.flipped, other.flipped),
            turn,
        )

    def thin(self, random: Random) -> None:
        """Those go first that lie off the rims, and that a layer does not need between known rims."""
        level = self._difficulty.layer_level
        self._levels = {name: max(level, each) for name, each in self._levels.items()}
        ranks = {clues: _rank(laid, clues) + random.random() for laid in self._layers for clues in laid.spare}
        left = sorted(ranks, key=ranks.__getitem__)
        count, run = len(left), 4
        trails = {laid.layer.name: laid.trail for laid in self._layers}
        while left:
            self._search.report("taking clues away", 0.5 + 0.45 * (1 - len(left) / count))
            fewer = dict(self._workers)
            for clues in left[:run]:
                worker = fewer[clues[0].layer]
                fewer[clues[0].layer] = worker.keeping(worker.clues.difference(clues))
            changed = dict.fromkeys(clues[0].layer for clues in left[:run])
            # The quick test comes first.
            is_loose = any(unfound_places(fewer[name], trails[name], self._levels[name]) for name in changed)
            if not is_loose and self.course(fewer).is_done:
                self._workers, self.taken = fewer, [*self.taken, *left[:run]]
                left, run = left[run:], run + (len(left) > count / 2)
            else:
                left, run = left[run == 1 :], (run + 1) // 2

    def give_back(self, clues: tuple[Clue, ...]) -> None:
        worker = self._workers[clues[0].layer]
        self._workers[clues[0].layer] = worker.keeping(worker.clues.union(clues))
        self.taken.remove(clues)


def _rank(laid: Laid, clues: tuple[Clue, ...]) -> float:
    is_on_rim = laid.layer.is_floor and clues[0].cells[0][0] in (0, len(laid.layer.clues) - 1)
    is_last = recipe_of(laid.layer).most_clued < 1
    return 0.7 * is_on_rim + 0.5 * (not laid.needed.isdisjoint(clues)) + 0.5 * is_last
