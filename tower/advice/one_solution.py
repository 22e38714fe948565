"""Advice on a unique tower: where a team can start, and which clues could go."""

from __future__ import annotations

from towerweave.drawing import palette
from towerweave.files.prose import counted
from towerweave.solver.search import Search
from towerweave.tower.advice import asking
from towerweave.tower.advice.findings import Findings
from towerweave.tower.assembly import Stack
from towerweave.tower.layer import Clue
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.render.text import build_instructions


def explain_one(findings: Findings, answer: TowerAnswer, search: Search) -> None:
    tower = findings.tower
    findings.details["solution"] = answer.to_json()
    findings.add("The solution", build_instructions(Stack(tower, answer.assembly)))

    counts = way_counts(tower, search)
    findings.details |= {"ways": counts, "ways_cap": asking.WAYS_CAP}
    lines = (
        f"{name}: {counted(count, 'way') if count is not None else f'over {asking.WAYS_CAP:,}'}"
        for name, count in counts.items()
    )
    findings.add(
        f"Where a team can start: the ways through each layer alone, up to {asking.WAYS_CAP:,}", lines
    )

    clues = asking.removable(tower)
    verdicts: dict[Clue, bool | None] = {}

    def judge(clue: Clue) -> None:
        search.report(f"trying without each clue, {len(verdicts)} of {len(clues)}")
        # Listing a layer with many ways again for each of its clues would take most of the time.
        last = clue.layer if counts[clue.layer] is None else ""
        found = asking.find(asking.without(tower, [clue]), 2, search.quietly(), last=last)
        verdicts[clue] = True if found.is_all else False if len(found.answers) > 1 else None

    try:
        search.map(judge, clues)
    finally:
        spare = [clue for clue in clues if verdicts.get(clue)]
        findings.add_clues("spare", "Clues that could go, each on its own", spare, palette.BLUE)
        open_ones = [clue for clue in clues if verdicts.get(clue) is None]
        findings.add_clues("undecided", "Clues that were not decided", open_ones, palette.GRID)
        if not (spare or open_ones):
            findings.add("Clues that could go", ["None: without any one of them there is a second solution."])


def way_counts(tower: Tower, search: Search) -> dict[str, int | None]:
    """The fewest first; None is over the cap."""
    lists = search.map(lambda layer: asking.ways_alone(layer, tower.flips, search), tower.layers.values())
    counts = {
        name: None if ways is None else len(ways) for name, ways in zip(tower.layers, lists, strict=True)
    }
    return dict(sorted(counts.items(), key=lambda entry: (entry[1] is None, entry[1])))
