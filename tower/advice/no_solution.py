"""Advice on a tower with no solution: the layer, the pins, the joint or the clues that are to blame."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from towerweave.drawing import palette
from towerweave.files.prose import counted, listed
from towerweave.geometry.surface import Position
from towerweave.solver.cores import contradiction
from towerweave.solver.search import Search
from towerweave.tower.advice import asking
from towerweave.tower.advice.findings import Findings
from towerweave.tower.layer import DECK, GARDEN, Clue, Layer, Pin
from towerweave.tower.model import Tower
from towerweave.tower.solve.stacking import Shelf, Stackings, TooLooseError

_MOST_CLUES = 60  # beyond this, a contradiction over several layers is too large to read, and slow to find
_CENTRES = 4
_CONTRADICTION = "Clues that contradict one another"


def explain_none(findings: Findings, search: Search) -> None:
    tower = findings.tower
    broken = [layer for layer in tower.layers.values() if not asking.has_way(layer, tower.flips, search)]
    findings.details["impossible_layers"] = [layer.name for layer in broken]
    if broken:
        _blame_layers(findings, broken, search)
    elif not _blame_pins(findings, search):
        _blame_joint(findings, search)
        _blame_clues(findings, search)


def _blame_layers(findings: Findings, broken: Sequence[Layer], search: Search) -> None:
    lines, clashing, suspects = [], list[Clue](), list[Clue]()
    for layer in broken:
        core, mending = _narrow_down(layer, findings.tower.flips, search)
        advice = "" if core else "; look at its blocked cells, words, ice or marks as a whole"
        lines.append(f"{layer.name}: no path keeps its rule, whatever stands above and below{advice}")
        clashing += core
        suspects += mending
    findings.add("A layer cannot work" if len(broken) == 1 else "Layers that cannot work", lines)
    findings.add_clues("contradiction", _CONTRADICTION, clashing, palette.FAULT)
    findings.add_clues(
        "suspects", "Suspects: without any one of these its layer works", suspects, palette.ORANGE
    )


def _narrow_down(layer: Layer, flips: bool, search: Search) -> tuple[list[Clue], list[Clue]]:
    """A small contradiction, and the clues that are in every one."""
    search.report(f"narrowing down the clues of {layer.name}")
    clues = layer.rule.removable(layer)

    def is_impossible(kept: Collection[Clue]) -> bool:
        return not asking.has_way(layer.rule.without(layer, set(clues) - set(kept)), flips, search)

    def position(clue: Clue) -> Position:
        return layer.surface.lift(layer.surface.clue_frame(clue.cells[0]).at)

    def core_round(centre: Clue) -> list[Clue]:
        """Dropping the farthest first tends to leave fewer."""
        far = sorted(clues, key=lambda clue: -math.dist(position(centre), position(clue)))
        return contradiction(far, is_impossible)

    first = contradiction(clues, is_impossible)
    suspects = [clue for clue in first if not is_impossible(set(clues) - {clue})]
    smallest = min([first, *map(core_round, suspects[:_CENTRES])], key=len)
    return [clue for clue in clues if clue in smallest], suspects


def _blame_pins(findings: Findings, search: Search) -> bool:
    tower = findings.tower
    pins = [
        (name, key)
        for name, layer in tower.layers.items()
        for key, value in vars(layer.pin).items()
        if value is not None
    ]

    def is_impossible(kept: Sequence[tuple[str, str]]) -> bool:
        layers = (
            replace(layer, pin=Pin(**{key: getattr(layer.pin, key) for owner, key in kept if owner == name}))
            for name, layer in tower.layers.items()
        )
        return _is_impossible(tower.with_layers(*layers), search)

    if pins and (core := contradiction(pins, is_impossible)):
        findings.details["pins"] = [{"layer": name, "key": key} for name, key in core]
        lines = (f"{name}: {key} = {str(getattr(tower.layers[name].pin, key)).lower()}" for name, key in core)
        findings.add("No solution has all these pins", lines)
        return True
    if not tower.flips and asking.find(replace(tower, flips=True), 1, search).answers:
        findings.add("Flips", ["There is a solution with flips = true."])
    return False


def _blame_joint(findings: Findings, search: Search) -> None:
    """Says how far down the layers can be stacked, if those with many ways may fit anything."""
    tower = findings.tower
    lists = {name: asking.ways_alone(layer, tower.flips, search) for name, layer in tower.layers.items()}
    shelves = {
        name: Shelf(tower.layers[name], ways, tower.around)
        for name, ways in lists.items()
        if ways is not None
    }
    try:
        most = Stackings(tower, shelves, search).most_standing
    except TooLooseError:
        return
    rest = [name for name in tower.layers if name not in most and name != GARDEN]
    if GARDEN in most:
        loose = listed(name for name in tower.layers if name not in shelves)
        text = f"The other layers can be stacked, but {loose} cannot be fitted in with them."
    elif not rest:
        text = "The floors can be stacked under the deck, but then the lowest never fits the garden."
    elif len(most) == 1:
        text = "No floor fits under the deck."
    else:
        floors = [name for name in tower.layers if name in most and name != DECK]
        text = (
            f"At most {counted(len(floors), 'floor')} fit under the deck, such as {listed(floors)}; "
            f"then nothing fits under them, of {listed(rest)}."
        )
    findings.details["joint"] = text
    findings.add("Each layer works alone, but the joints do not", [text])


def _blame_clues(findings: Findings, search: Search) -> None:
    tower = findings.tower
    clues = asking.removable(tower)
    if len(clues) <= _MOST_CLUES:
        search.report("narrowing down the clues")
        core = contradiction(
            clues, lambda kept: _is_impossible(asking.without(tower, set(clues) - set(kept)), search)
        )
        findings.add_clues("contradiction", _CONTRADICTION, core, palette.FAULT)
        clues = core  # a clue that mends the tower is in every contradiction
    mends: dict[Clue, bool] = {}

    def judge(clue: Clue) -> None:
        search.report(f"trying without each clue, {len(mends)} of {len(clues)}")
        mends[clue] = bool(asking.find(asking.without(tower, [clue]), 1, search.quietly()).answers)

    try:
        search.map(judge, clues)
    finally:
        title = "Suspects: without any one of these there is a solution"
        findings.add_clues("suspects", title, [clue for clue in clues if mends.get(clue)], palette.ORANGE)


def _is_impossible(tower: Tower, search: Search) -> bool:
    return asking.find(tower, 1, search.quietly()).is_all
