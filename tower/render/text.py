"""A solved tower in words: how to build it, its layers, and how two solutions differ."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise

from towerweave.core.reports import Section
from towerweave.files.language import listed, ordinal, tr
from towerweave.files.prose import shell_word
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import Link, link
from towerweave.tower.files.answers import assembly_text
from towerweave.tower.model.answer_word import spelt_word
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.facts import (
    BRANCH,
    ENTERS,
    FLIPPED,
    GOES,
    HEADING,
    JOINS,
    ON,
    PATH,
    POSITION,
    RIM_NAMES,
    SETTINGS,
    UNDER,
    WORD,
    WORDS,
    Fact,
)
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.tower import Setting, Tower, TowerAnswer
from towerweave.tower.model.trail import HEADING_NAMES, Trail
from towerweave.tower.render.diagram import layer_diagram


def describe(tower: Tower, answer: TowerAnswer) -> list[Section]:
    stack = Stack(tower, answer.assembly)
    steps = (
        *build_instructions(stack),
        tr("In short: --assembly {assembly}", assembly=shell_word(assembly_text(answer.assembly))),
    )
    sections = []
    for name, trail in stack.trails(answer).items():
        lines = layer_diagram(tower.layers[name], trail)
        lines += [tr("Words: {list}", list=", ".join(trail.words))] if trail.words else []
        note = {GARDEN: tr("innermost ring on top"), DECK: tr("centre on top")}.get(name, tr("as written"))
        note += tr("; it stands upside down") * trail.flipped
        sections.append(Section(f"{name} ({note})", tuple(lines), is_diagram=True))
    if tower.tag_rule:
        sections.append(Section(tr("The word to call in"), (spelt_word(tower, answer),)))
    return [*sections, Section(tr("How to build it, lowest floor first"), steps)]


def build_instructions(stack: Stack) -> Iterator[str]:
    for number, (below, setting) in enumerate(pairwise(stack.settings.values()), 1):
        way_up = "" if setting.layer == DECK else f"{standing(setting)}, "
        yield f"{number}. {setting.layer}: {way_up}{alignment(stack, below, setting)}"


def standing(setting: Setting) -> str:
    return tr("upside down") if setting.flipped else tr("upright")


def alignment(stack: Stack, below: Setting, setting: Setting) -> str:
    """Which column of the layer below a layer's first column stands over."""
    own = tr("the rim point by its mark") if setting.layer == DECK else tr("its column 1")
    under = stack.rim_slot(below.layer, setting.rotation, upper=True)
    if below.layer == GARDEN:
        return tr("{own} over the garden's {place}", own=own, place=place_name(under))
    return tr("{own} over column {under} of {layer}", own=own, under=under[1] + 1, layer=below.layer)


def differences(tower: Tower, first: TowerAnswer, second: TowerAnswer) -> list[str]:
    stacks = Stack(tower, first.assembly), Stack(tower, second.assembly)
    trails = stacks[0].trails(first), stacks[1].trails(second)
    lines: list[str] = []
    for name, layer in tower.layers.items():
        one, other = trails[0][name], trails[1][name]
        found = list(_setting_differences(name, *stacks))
        if places := differing_places(one, other):
            found.append(f"the path differs at {listed(map(layer.place_name, places))}")
        elif one.visits != other.visits:
            found.append("the same lines are walked in another order or direction")
        if cells := sorted({cell for step in _branch_links(one) ^ _branch_links(other) for cell in step}):
            found.append(f"the branches differ at {listed(map(place_name, cells))}")
        if one.words != other.words:
            found.append(
                f"the words run {', '.join(one.words)} in one and {', '.join(other.words)} in the other"
            )
        lines += (f"{name}: {each}" for each in found)
    return lines


def differing_places(one: Trail, other: Trail) -> list[Place]:
    lines = {place for step in walked_links(one) ^ walked_links(other) for place in step}
    return sorted(
        lines | {slot for slot, _ in set(one.doors) ^ set(other.doors)} | one.at.keys() ^ other.at.keys()
    )


def walked_links(trail: Trail) -> set[Link]:
    return {link(a.place, b.place) for visit in trail.visits for a, b in pairwise(visit)}


def _branch_links(trail: Trail) -> set[Link]:
    return {link(a, b) for branch in trail.branches for a, b in pairwise(branch)}


def _setting_differences(name: str, one: Stack, other: Stack) -> Iterator[str]:
    if one.levels[name] != other.levels[name]:
        first, second = ordinal(one.levels[name]), ordinal(other.levels[name])
        yield f"it is the {first} floor in one and the {second} in the other"
    a, b = one.settings[name], other.settings[name]
    if a.flipped != b.flipped:
        yield f"it is {standing(a)} in one and {standing(b)} in the other"
    if a.rotation != b.rotation:
        yield f"its rotation is {a.rotation} in one and {b.rotation} in the other"


def setting_words(fact: Fact) -> str:
    if fact.says == POSITION:
        return tr("the {nth} floor", nth=ordinal(fact.value))
    if fact.says == FLIPPED:
        return tr("upside down") if fact.value else tr("upright")
    return (
        tr("right under {value}", value=fact.value)
        if fact.says == UNDER
        else tr("at rotation {value}", value=fact.value)
    )


def fact_words(layers: Mapping[str, Layer], fact: Fact) -> str:
    """As a clause of a sentence."""
    name, says, value, places = fact
    if says in SETTINGS:
        return tr("{name} is {setting}", name=name, setting=setting_words(fact))
    if says == WORDS:
        return tr("{name} begins with {list}", name=name, list=listed(value))
    owners = name, value if says == JOINS else name
    a, *_, b = 2 * [
        tr("the {which} rim", which=tr(RIM_NAMES[place]))
        if place in RIM_NAMES
        else layers[owner].place_name(place)
        for owner, place in zip(owners, places, strict=False)
    ]
    wordings = {
        PATH: tr(
            "the path runs between {a} and {b}" if value else "the path does not run between {a} and {b}",
            a=a,
            b=b,
        ),
        BRANCH: tr(
            "a dead end runs between {a} and {b}" if value else "no dead end runs between {a} and {b}",
            a=a,
            b=b,
        ),
        GOES: tr("the path goes from {a} to {b}", a=a, b=b),
        JOINS: tr("the path runs between {value} {b} and {a}", value=value, b=b, a=a),
        ON: tr("the path visits {a}" if value else "the path avoids {a}", a=a),
        HEADING: tr("the path leaves {a} heading {way}", a=a, way=tr(HEADING_NAMES.get(value, ""))),
        ENTERS: tr("the path comes in at {a}", a=a),
        WORD: tr("{value} starts at {a}", value=value, a=a),
    }
    return tr("{fact} on {name}", fact=wordings[says], name=name)
