"""A step within one layer, in words: its argument link by link."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from towerweave.files.language import listed, tr
from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.places import Place
from towerweave.geometry.surface import link
from towerweave.reasoning.steps.arguments import Argument, Link, Supposition, recalled
from towerweave.reasoning.steps.known import TRIAL, Deduction
from towerweave.solver.reasons import Note, Reason
from towerweave.tower.explain.joint_steps import known_rotations
from towerweave.tower.explain.move import Move
from towerweave.tower.explain.phrases import Phrases
from towerweave.tower.explain.rule_words import NO_FORK, RuleWords, rules_of, telling
from towerweave.tower.model.facts import BRANCH, GOES, PATH, WORD, Fact
from towerweave.tower.model.layer import Layer
from towerweave.tower.render.facts import busy_places, crosses_of

_Group = list[Link[Fact]] | Supposition[Fact]


class LayerWords:
    def __init__(self, layer: Layer, phrases: Phrases, move: Move, known: Collection[Fact]) -> None:
        """`known` is what was known before the move."""
        self._move, self._layer, self._phrases = move, layer, phrases
        self._known = [fact for fact in known if fact.layer == self._layer.name]
        self._turned = known_rotations(known).keys()
        self._rules = RuleWords(self._layer, self._phrases)

    def why_and_what(self, found: Deduction[Fact]) -> tuple[list[str], list[str]]:
        """Two lists of clauses, each of which is a sentence."""
        parts = self._move.argument
        if not (groups := self._groups(parts)):
            needed = set(crosses_of(self._layer, [*self._known, *self._move.facts]))
            facts = [fact for fact in found.facts if is_said(fact, needed)] or found.facts
            return list(self._untold(found)), [tr("so {facts}", facts=self._all(facts))]
        first = next((n for n, group in enumerate(groups) if _concludes(group, found.facts)), len(groups) - 1)
        why = [
            *self._meetings(),
            *self._recalled(parts),
            *chain.from_iterable(map(self._told, groups[:first])),
        ]
        if isinstance(opening := groups[first], Supposition):
            why += self._supposed(opening)
        else:
            why += filter(None, [self._rules.new_in(opening) or tr(NO_FORK) * (not why)])
        later = chain.from_iterable(map(self._concluded, groups[first:], groups[first + 1 :]))
        is_note = isinstance(opening, list) and isinstance(opening[0].says, Note)
        wording = "so only this fits: {facts}" if is_note else "so {facts}"
        return why, [tr(wording, facts=self._conclusion(opening)), *later]

    def _recalled(self, parts: Argument[Fact]) -> Iterator[str]:
        if notes := recalled(parts):
            yield tr("it is known that {facts}", facts=listed(self._phrases.notes(notes)))

    def _meetings(self) -> Iterator[str]:
        """Those whose turn no step has given yet."""
        for meeting in (
            each for each in self._move.neighbours if not self._turned >= {each.own.layer, each.other.layer}
        ):
            assert self._move.rims
            yield tr(
                "the known crossings let {rim} lie on this layer in just one way, with {against}",
                rim=self._phrases.side(meeting.other),
                against=self._phrases.against(meeting, self._move.rims.crossed(meeting.own)),
            )

    def _groups(self, parts: Argument[Fact], supposed: Supposition[Fact] | None = None) -> list[_Group]:
        """Links are said together while they need the same rules, or none."""
        groups: list[_Group] = []
        stated = set[Reason]()
        for part in self._worth_saying(parts, supposed):
            if isinstance(part, Supposition):
                groups.append(part)
                continue
            needs = rules_of(part.reasons)
            is_alike = needs <= stated and bool(needs) == bool(stated)
            if groups and isinstance(groups[-1], list) and (is_alike or not part.reasons):
                groups[-1].append(part)
            else:
                groups.append([part])
                stated = needs
        return groups

    def _told(self, group: _Group) -> Iterator[str]:
        if isinstance(group, Supposition):
            yield self._case(group)
        elif rules := self._rules.new_in(group):
            wording = (
                "{rules}, so only this fits: {facts}"
                if isinstance(group[0].says, Note)
                else "{rules}, so {facts}"
            )
            yield tr(wording, rules=rules, facts=self._conclusion(group))
        else:
            wording = "by the same rule, {facts}" if telling(group[0]) else "then {facts}"
            wording = "then only this fits: {facts}" if isinstance(group[0].says, Note) else wording
            yield tr(wording, facts=self._conclusion(group))

    def _concluded(self, last: _Group, group: _Group) -> Iterator[str]:
        if not isinstance(group, Supposition):
            yield from self._told(group)
        elif (
            isinstance(last, Supposition)
            and not last.parts
            and not group.parts
            and rules_of(last.broken) == rules_of(group.broken) != set()
        ):
            yield tr("for the same reason, {facts}", facts=self._conclusion(group))
        else:
            yield from self._supposed(group)
            yield tr("so {facts}", facts=self._conclusion(group))

    def _supposed(self, supposed: Supposition[Fact]) -> Iterator[str]:
        opening, parts = self._opening(supposed)
        parts = [part for part in parts if not _says_nothing(part, supposed)]
        yield tr("suppose that {fact}", fact=opening)
        drawn = [*_taken(supposed), *filter(None, map(_shown, parts))]
        for group in self._groups(parts, supposed):
            if isinstance(group, list):
                yield from self._phrases.alleys(self._layer, sorted(_alleys(group)), drawn)
            yield from self._told(group)
        yield self._rules.failure(supposed.broken, bool(parts))

    def _case(self, case: Supposition[Fact]) -> str:
        """One sentence, so that it is plain where the case ends."""
        opening, parts = self._opening(case)
        said = self._worth_saying(parts, case)
        links = [part for part in said if isinstance(part, Link)]
        rules = self._rules.broken([*case.broken, *(each for part in links for each in telling(part))])
        if not links:
            return tr(
                "if {fact}, that fails{at}, as {rules}",
                fact=opening,
                at=self._rules.at(case.broken),
                rules=rules,
            )
        facts = self._conclusion(links)
        return tr(
            "if {fact}, then {facts}, and that fails{at}, as {rules}",
            fact=opening,
            facts=facts,
            at=self._rules.at(case.broken),
            rules=rules,
        )

    def _opening(self, supposed: Supposition[Fact]) -> tuple[str, Argument[Fact]]:
        """A drawn line that does not go one way goes the other."""
        says, parts = supposed.says, supposed.parts
        if isinstance(says, Note):
            return self._phrases.note(says), parts
        line = _line(says) if says.says == GOES else None
        if not supposed.is_denied:
            return self._all([says]), [part for part in parts if part.says != line]
        back = _reversed(says)
        if line in self._known or any(
            part.says == back and isinstance(part, Link) and not part.reasons and not part.is_denied
            for part in parts
        ):
            return self._all([back]), [part for part in parts if _shown(part) != back]
        return self._phrases.opposite(says), parts

    def _conclusion(self, group: Sequence[Link[Fact]] | Supposition[Fact]) -> str:
        if isinstance(group, Supposition):
            assert isinstance(group.says, Fact)
            return self._all([_shown(group) or group.says])
        facts = [part.says for part in group if isinstance(part.says, Fact) and not part.is_denied]
        denied = []
        for fact in (part.says for part in group if isinstance(part.says, Fact) and part.is_denied):
            back = _reversed(fact)
            if fact.says == GOES and _line(fact) in self._known:  # then it goes the other way
                facts += [back] * (back not in facts)
            elif back not in facts:
                denied.append(self._phrases.opposite(fact))
        notes = [
            part.says
            for part in group
            if isinstance(part.says, Note) and (not part.is_passing or part is group[-1])
        ]
        return listed([*self._phrases.notes(notes), *denied, *[self._all(facts)] * bool(facts)])

    def _untold(self, found: Deduction[Fact]) -> Iterator[str]:
        layer = self._layer
        on_lines = isinstance(layer.surface, Gridlines)  # there a dot's two segments are easily overlooked
        yield from self._meetings()
        rules = "; ".join(
            [*self._phrases.rules(found.reasons), *self._rules.unspoken(found.reasons) * on_lines]
        ) or tr(NO_FORK)
        if found.level == 1 and found.cells and all(each.is_obvious for each in found.reasons):
            is_start = layer.entrance and found.cells[0] == layer.surface.cell_of(layer.entrance)
            rules = tr("the path starts at the entrance") if is_start else rules
            rules = tr(
                "{rules}, and at {cell} it has no choice", rules=rules, cell=layer.place_name(found.cells[0])
            )
        yield rules
        if found.level == 1:
            yield from self._drawn_at(found)
            return
        reach = [place for reason in found.reasons for place in reason.reach]
        cells = listed(map(layer.place_name, sorted(set(reach if on_lines else found.cells))), 20)
        yield tr("only trial helps here") if found.level == TRIAL else tr("there are too many cases to list")
        yield tr("try the ways to draw the path at {words}", words=cells or tr("the open ends"))
        yield tr(
            "each in which {fact} breaks one of those rules", fact=self._phrases.opposite(found.facts[0])
        )

    def _drawn_at(self, found: Deduction[Fact]) -> Iterator[str]:
        """What is known of the lines at a cell, or round a number and at those of its corners that matter."""
        reaches: list[set[Place]] = [set(reason.reach) for reason in found.reasons]
        drawn = {fact.places for fact in self._known if fact.says in (PATH, BRANCH) and fact.value}
        least = 2 if isinstance(self._layer.surface, Gridlines) else 1
        near = [
            fact
            for fact in self._known
            if fact.says != WORD
            and (fact.value or (fact.says == PATH and fact.places not in drawn))
            and any(len(reach.intersection(fact.places)) >= min(least, len(reach)) for reach in reaches)
        ]
        # A cross beside two lines is not in the picture, so it is those lines that are named.
        shown, busy = set(crosses_of(self._layer, self._known)), busy_places(self._layer, self._known)
        unshown = dict.fromkeys(
            at for fact in near if not fact.value and fact not in shown for at in fact.places
        )
        full = [at for at in unshown if at in busy and (least > 1 or at not in found.cells)]
        if facts := [fact for fact in near if fact.value or fact in shown]:
            yield tr("it is known that {facts}", facts=self._all(facts))
        new = [fact.says for fact in found.facts if fact.value]
        if full and PATH in new and GOES not in new:  # only a line that is left over rests on them
            yield tr("two lines meet already at {cells}", cells=listed(map(self._layer.place_name, full)))

    def _worth_saying(
        self, parts: Argument[Fact], supposed: Supposition[Fact] | None
    ) -> Iterator[Link[Fact] | Supposition[Fact]]:
        """Not a line whose direction is said too, nor a needless cross away from where it fails."""
        move = self._move
        facts = [*(_taken(supposed) if supposed else ()), *filter(None, map(_shown, parts))]
        directed = {_line(fact) for fact in facts if fact.says == GOES}
        drawn = {*self._known, *facts, *directed}
        needed = {move.facts[0], *crosses_of(self._layer, drawn)}
        if isinstance(self._layer.surface, Gridlines):  # a number counts its crosses too
            needed.update(fact for fact in facts if fact not in move.facts)
        busy = busy_places(self._layer, drawn)
        needed.update(
            part.says for part in parts if supposed and isinstance(part.says, Fact) and _alleys([part]) - busy
        )
        failing = {cell for reason in supposed.broken[:1] for cell in reason.cells} if supposed else set()
        needed.update(fact for fact in facts if len(failing) == 1 and failing.intersection(fact.places))
        for part in parts:
            if isinstance(part, Supposition):
                yield part
            elif isinstance(part.says, Note):
                yield from [part] * (not part.is_recalled)
            elif part.says.says == PATH and part.says.value:
                yield from [part] * (bool(telling(part)) or part.says not in directed)
            elif is_said(part.says, needed) or telling(part):
                yield part

    def _all(self, facts: Sequence[Fact]) -> str:
        return self._phrases.facts(facts, self._layer.name)


def is_said(fact: Fact, needed: Collection[Fact]) -> bool:
    """A cross is said only if it is among those that are `needed`."""
    return fact.says not in (PATH, BRANCH) or bool(fact.value) or fact in needed


def _line(step: Fact) -> Fact:
    """The same step, without its direction."""
    return step._replace(says=PATH, places=link(*step.places))


def _reversed(step: Fact) -> Fact:
    return step._replace(places=step.places[::-1])


def _shown(part: Link[Fact] | Supposition[Fact]) -> Fact | None:
    """The fact that it comes to, if it is one."""
    if isinstance(part.says, Note) or (isinstance(part, Link) and part.is_denied):
        return None
    if isinstance(part, Link) or part.is_denied:
        return part.says
    return part.says._replace(value=not part.says.value) if part.says.says not in (GOES, WORD) else None


def _taken(supposed: Supposition[Fact]) -> list[Fact]:
    """The fact that it supposes, if it is one."""
    return [supposed.says] if isinstance(supposed.says, Fact) and not supposed.is_denied else []


def _alleys(parts: Argument[Fact]) -> set[Place]:
    """The cells that rule a line out all by themselves: they have two already, or could not get a second."""
    crosses = (
        part
        for part in parts
        if isinstance(part, Link) and (fact := _shown(part)) and fact.says == PATH and not fact.value
    )
    return {
        cell
        for part in crosses
        if len(part.reasons) == 1 and part.reasons[0].is_obvious and len(part.reasons[0].cells) == 1
        for cell in part.reasons[0].cells
    }


def _concludes(group: _Group, facts: Collection[Fact]) -> bool:
    return isinstance(group, Supposition) or any(_shown(part) in facts for part in group)


def _says_nothing(part: Link[Fact] | Supposition[Fact], within: Supposition[Fact]) -> bool:
    """A case that draws no line, and breaks the very rule that fails in the end."""
    return (
        isinstance(part, Supposition)
        and isinstance(part.says, Note)
        and all(isinstance(each.says, Note) for each in part.parts)
        and rules_of(part.broken) <= rules_of(within.broken)
    )
