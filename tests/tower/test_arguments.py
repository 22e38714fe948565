"""Each link of a told argument follows from just the reasons that it gives, by a search of a fresh model."""

from dataclasses import replace
from functools import cache

import pytest

import towerweave
from tests.messages import messages
from towerweave.reasoning.steps.arguments import Supposition
from towerweave.solver.lines import Lines
from towerweave.solver.model import Model
from towerweave.solver.paths import Net
from towerweave.solver.reasons import Note, Reasons
from towerweave.solver.search import Search
from towerweave.tower.explain.explainer import Explainer
from towerweave.tower.generate.stages import generate
from towerweave.tower.model.layer import Pin
from towerweave.tower.render.picture import sample_of
from towerweave.tower.rules import RULES
from towerweave.tower.solve.layer_net import LayerNet


class Referee:
    def __init__(self, layer):
        reasons = Reasons(Model(), layer.rule.removable(layer), are_named=True)
        self.net = LayerNet(reasons.model, replace(layer, pin=Pin()), True, reasons)
        self.switches, self.notes = reasons.named, {note: on for on, note in reasons.notes.items()}
        self.obvious = [on for reason, on in reasons.named.items() if reason.is_obvious]
        self.solver = Search().solver(reasons.model)
        self.net.net.model = self.solver.model

    def literal(self, says):
        return self.notes[says] if isinstance(says, Note) else self.net.literal(says)

    def fails(self, given, reasons):
        switches = [self.switches[each] for each in reasons if each in self.switches]
        return self.solver.solve(Search(), [*given, *self.obvious, *switches]) is None

    def faults(self, parts, given):
        """Adds to `given` what the parts show."""
        for part in parts:
            literal = self.literal(part.says)
            if isinstance(part, Supposition):
                literal = literal if part.is_denied else ~literal
                inner = [*given, ~literal]
                yield from self.faults(part.parts, inner)
                yield from [part] * (not self.fails(inner, part.broken))
            else:
                literal = ~literal if part.is_denied else literal
                yield from [part] * (not self.fails([*given, ~literal], part.reasons))
            given.append(literal)


@cache
def told(floors):
    """Each told step of a small tower, with its referee and what is known before it."""
    made = generate(1, 6, 3, floors.split(","), difficulty="medium")
    explainer, found = Explainer(made.tower, made.answer, Search()), []
    referees = {name: Referee(layer) for name, layer in made.tower.layers.items()}
    while True:
        known = list(explainer.known)
        if (move := explainer.next(tells=True)) is None:
            return found
        if move.argument and not move.neighbours:
            name = move.layers[0]
            facts = [fact for fact in known if fact.layer == name and fact.is_local]
            given = list(map(referees[name].literal, [*facts, *move.pencilled[name]]))
            found.append((referees[name], move, given))


@pytest.mark.parametrize("floors", ["silo,oriental-house", "meandering-words,kaisu", "elbschiffer,yajilin"])
def test_every_link_and_every_clash_holds_and_they_reach_the_step_s_facts(floors):
    assert sum(isinstance(part, Supposition) for _, move, _ in told(floors) for part in move.argument) > 1
    for referee, move, given in told(floors):
        shown = list(given)
        assert list(referee.faults(move.argument, shown)) == []
        assert all(referee.fails([*shown, ~referee.literal(fact)], []) for fact in move.facts)


def test_the_referee_refuses_a_clash_without_its_clue():
    bare = [
        list(referee.faults([replace(part, broken=[])], list(given)))
        for referee, move, given in told("silo,oriental-house")
        for part in move.argument[:1]
        if isinstance(part, Supposition) and any(reason.clue for reason in part.broken)
    ]
    assert any(bare)


def test_an_easy_tower_s_steps_are_all_told_and_none_is_long():
    steps = towerweave.explain("short-climb").steps
    assert any("uppose that" in step.why for step in steps)
    assert not any("too many cases" in step.text or len(step.text) > 1000 for step in steps)


@pytest.mark.parametrize(
    ("makes_one_loop", "drawn", "switches", "clause"),
    [
        (False, [1, 2], [9], set()),
        (False, [1, 2, 3], [9], {1, 2, 3, 9}),
        (False, [1, 2, 3], [], set()),
        (True, [1, 2, 3], [9], set()),
        (True, [4, 1, 2, 3], [9], {1, 2, 3, 4, 9}),
    ],
)
def test_a_loop_is_forbidden_by_its_reason_unless_it_may_be_the_answer(
    makes_one_loop, drawn, switches, clause
):
    lines = Lines(makes_one_loop)
    for line, (a, b) in enumerate(["ab", "cb", "ac", "xy"], 1):
        lines.add(line, a, b, 9)
    assert {~each for each in lines.against_loop(drawn, switches)} == clause


@pytest.mark.parametrize("rule", sorted(RULES))
def test_all_that_a_rule_says_in_a_step_is_in_the_catalogue(rule):
    layer, _ = sample_of(RULES[rule])
    reasons = Reasons(Model(), layer.rule.removable(layer), are_named=True)
    steps = {ends: layer.surface.heading(*ends) for ends in layer.open_links}
    net = Net(reasons.model, layer.open_places, steps, [], layer.rule.crossings(layer), True, True, reasons)
    layer.rule.constrain(layer, net)
    said = {text for each in reasons.named for text in (each.wording, each.failure)}
    assert said.union(note.wording for note in reasons.notes.values()) - catalogued() <= {""}


@cache
def catalogued():
    return set(messages())
