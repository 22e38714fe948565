"""Advice on a tower with no solution: the layer, the pins, the joint or the clues that are to blame."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from towerweave.drawing import palette
from towerweave.files.prose import counted, listed
from towerweave.geometry.surface import Position
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.advice.findings import Findings
from towerweave.tower.model.facts import Statement, clues_in, facts_in
from towerweave.tower.model.layer import DECK, GARDEN, Clue, Layer
from towerweave.tower.solve.layer_space import LayerSpace
from towerweave.tower.solve.space import Solution, TowerSpace

_TRY = 0.5  # of work, for a question that the report can do without
_MOST_CLUES = 60  # beyond this, a contradiction over several layers is too large to read, and slow to find
_CENTRES = 4
_SUSPECTS = "Suspects: without any one of these there is a solution"


def explain_none(findings: Findings, space: TowerSpace, search: Search) -> None:
    reasoner, broken = Reasoner(space, space.given, search), {}
    findings.details["impossible_layers"] = []
    for name, layer in space.tower.layers.items():
        search.report(f"trying {name} alone")
        alone = LayerSpace(layer, space.tower.flips, search)
        with suppress(OutOfWorkError):
            if Reasoner(alone, alone.clues, search, 2 * _TRY).solution() is None:
                findings.details["impossible_layers"].append(name)
                broken[name] = _blame_layer(findings, layer, alone, search)
    if broken:
        mending = [clue for clues in broken.values() for clue in clues]
        if len(broken) > 1 or not _name_suspects(findings, reasoner, mending, [_TRY * 8]):
            findings.add_clues(
                "suspects", "Suspects: without any one of these its layer works", mending, palette.ORANGE
            )
    elif not _blame_pins(findings, space, reasoner):
        _blame_joint(findings, space, search)
        suspects = _name_suspects(
            findings, reasoner, space.clues, [_TRY * 3**power for power in range(1, 30)]
        )
        if len(space.clues) <= _MOST_CLUES:
            search.report("narrowing down the clues")
            others = [clue for clue in space.clues if clue not in suspects]
            needed = {*suspects, *replace(reasoner, work=_TRY).conflict(others)}
            findings.add_conflict([clue for clue in space.clues if clue in needed])


def _blame_layer(findings: Findings, layer: Layer, alone: LayerSpace, search: Search) -> list[Clue]:
    """Shows a small contradiction, and returns the clues that are in every one."""
    search.report(f"narrowing down the clues of {layer.name}")
    clues, reasoner = alone.clues, Reasoner(alone, alone.clues, search)

    def position(clue: Clue) -> Position:
        return layer.surface.lift(layer.surface.clue_frame(clue.cells[0]).at)

    def conflict_round(centre: Clue) -> list[Statement]:
        """Dropping the farthest first tends to leave fewer."""
        return reasoner.conflict(sorted(clues, key=lambda clue: -math.dist(position(centre), position(clue))))

    first = reasoner.conflict(clues)
    advice = "" if first else "; look at its blocked cells, words, ice or marks as a whole"
    findings.add(
        "A layer cannot work",
        [f"{layer.name}: no path keeps its rule, whatever stands above and below{advice}"],
    )
    suspects = {clue for clue, _ in reasoner.suspects(first)}
    mending = [clue for clue in clues if clue in suspects]
    smallest = min([first, *map(conflict_round, mending[:_CENTRES])], key=len)
    findings.add_conflict([clue for clue in clues if clue in smallest])
    return mending


def _name_suspects(
    findings: Findings, reasoner: Reasoner[Statement, Solution], clues: Sequence[Clue], works: Sequence[float]
) -> list[Clue]:
    """Layer by layer, with more work in each pass, until a pass has found some."""
    found: list[Clue] = []
    left = [
        [clue for clue in clues if clue.layer == name] for name in dict.fromkeys(clue.layer for clue in clues)
    ]
    findings.details["suspects"] = []
    for work in works:
        for own in left.copy():
            reasoner.search.report(f"trying without each clue of {own[0].layer}")
            mending: list[Statement] = []
            try:
                with suppress(OutOfWorkError):
                    mending += (clue for clue, _ in replace(reasoner, work=work).suspects(own))
                    left.remove(own)
            finally:
                findings.add_clues(
                    "suspects", _SUSPECTS, [clue for clue in own if clue in mending], palette.ORANGE
                )
            found += clues_in(mending)
        if found or not left:
            break
    if found and left:
        findings.details["undecided"] = [clue.to_json() for own in left for clue in own if clue not in found]
        findings.add(
            "Not decided", [f"There may be more suspects on {listed(own[0].layer for own in left)}."]
        )
    return found


def _blame_pins(findings: Findings, space: TowerSpace, reasoner: Reasoner[Statement, Solution]) -> bool:
    tower, search = space.tower, reasoner.search
    if pins := facts_in(reasoner.conflict(space.pins)):
        findings.details["pins"] = [{"layer": pin.layer, "key": pin.says} for pin in pins]
        findings.add(
            "No solution has all these pins",
            (f"{pin.layer}: {pin.says} = {str(pin.value).lower()}" for pin in pins),
        )
        return True
    with suppress(OutOfWorkError):
        if not tower.flips and next(
            TowerSpace(replace(tower, flips=True)).answers(search, (), 8 * _TRY), None
        ):
            findings.add("Flips", ["There is a solution with flips = true."])
    return False


def _blame_joint(findings: Findings, space: TowerSpace, search: Search) -> None:
    """Says how high the layers can be stacked, if those with many ways may fit anything."""
    with suppress(OutOfWorkError):
        most, loose = space.most_standing(search)
        floors = [name for name in space.tower.layers if name in most and name != GARDEN]
        rest = [name for name in space.tower.layers if name not in most and name != DECK]
        if DECK in most:
            text = f"The other layers can be stacked, but {listed(loose)} cannot be fitted in with them."
        elif not rest:
            text = "The floors can be stacked on the garden, but then the highest never fits the deck."
        elif not floors:
            text = "No floor fits on the garden."
        else:
            text = (
                f"At most {counted(len(floors), 'floor')} fit on the garden, such as {listed(floors)}; "
                f"then nothing fits on them, of {listed(rest)}."
            )
        findings.details["joint"] = text
        findings.add("Each layer works alone, but the joints do not", [text])
