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
from towerweave.tower.model.printed import printed_tower, printing_of
from towerweave.tower.model.tower import Assembly, Setting, Tower, TowerAnswer
from towerweave.tower.model.trail import HEADING_NAMES, Trail
from towerweave.tower.render.diagram import layer_diagram


def describe(tower: Tower, answer: TowerAnswer) -> list[Section]:
    sections = []
    for name, trail in Stack(tower, answer.assembly).trails(answer).items():
        lines = layer_diagram(tower.layers[name], trail)
        if trail.words:
            lines.append(tr("Words: {list}", list=", ".join(trail.words)))
        frame = tr("as printed") if tower.is_printed else tr("as written")
        note = {GARDEN: tr("innermost ring on top"), DECK: tr("centre on top")}.get(name, frame)
        note += tr("; it stands upside down") if trail.flipped else ""
        sections.append(Section(f"{tower.layers[name].title} ({note})", tuple(lines), is_diagram=True))
    if tower.tag_step:
        sections.append(Section(tr("The word to call in"), (spelt_word(tower, answer),)))
    return [*sections, *assembly_sections(tower, answer.assembly)]


def assembly_sections(tower: Tower, assembly: Assembly) -> Iterator[Section]:
    """For the file, and then for the printed parts. Each ends with what `--assembly` takes for it."""
    short = tr("In short: --assembly {assembly}", assembly=shell_word(assembly_text(tower, assembly)))
    lines = (*build_instructions(tower, assembly), short)
    if tower.is_printed:
        yield Section(tr("How to stack the printed parts, lowest floor first"), lines)
        return
    yield Section(tr("The assembly as the file is written, lowest floor first"), lines)
    printing = printing_of(tower)
    yield from assembly_sections(printed_tower(printing), tuple(map(printing.setting, assembly)))


def build_instructions(tower: Tower, assembly: Assembly) -> Iterator[str]:
    for number, setting in enumerate(assembly, 1):
        yield f"{number}. {tower.layers[setting.layer].title}: {setting_text(tower, setting)}"


def setting_text(tower: Tower, setting: Setting) -> str:
    """A printed part is told by its diamond, as nothing else on it shows a first column."""
    if not tower.is_printed:
        rotation = tr("rotation {number}", number=setting.rotation)
        return rotation if setting.layer == DECK else f"{standing(setting)}, {rotation}"
    place = place_name((0, setting.rotation))
    if setting.layer == DECK:
        return tr("the diamond at its rim over the garden's {place}", place=place)
    if setting.flipped:
        return tr("diamond at the bottom, over the garden's {place}", place=place)
    return tr("diamond at the top, over the garden's {place}", place=place)


def standing(setting: Setting) -> str:
    return tr("upside down") if setting.flipped else tr("upright")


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


def setting_words(fact: Fact, is_printed: bool = False) -> str:
    if fact.says == POSITION:
        return tr("the {nth} floor", nth=ordinal(fact.value))
    if fact.says == FLIPPED:
        return tr("upside down") if fact.value else tr("upright")
    if fact.says == UNDER:
        return tr("right under {value}", value=fact.value)
    if is_printed:
        return tr("turned with its diamond over the garden's {place}", place=place_name((0, fact.value)))
    return tr("at rotation {value}", value=fact.value)


def fact_words(layers: Mapping[str, Layer], fact: Fact) -> str:
    """As a clause of a sentence."""
    name, says, value, places = fact
    if says in SETTINGS:
        return tr(
            "{name} is {setting}", name=name, setting=setting_words(fact, bool(layers[name].written_name))
        )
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
