"""Advice on a tower with several solutions: where they differ, what they share, and a clue to add."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from towerweave.drawing import palette
from towerweave.files.prose import counted, listed, ordinal
from towerweave.geometry.surface import Link
from towerweave.solver.search import Search
from towerweave.tower.advice import asking
from towerweave.tower.advice.findings import Findings, longest_stretch
from towerweave.tower.advice.suggestions import Suggestion, suggest
from towerweave.tower.assembly import Stack, pins_of
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.render.drawing import PATH_WIDTH
from towerweave.tower.render.text import build_instructions, differences, walked_links
from towerweave.tower.solve.listing import listed_answers
from towerweave.tower.solve.stacking import TooLooseError

_MOST_LISTED = 500
_MOST_SOLVED = 6  # of a tower too loose to list, where each takes a solve of its own

Settled = Mapping[str, Mapping[str, int | bool]]


def explain_several(
    findings: Findings, intended: TowerAnswer, first: Sequence[TowerAnswer], search: Search
) -> None:
    tower = findings.tower
    findings.details["solution"] = intended.to_json()
    findings.add("The solution to keep", build_instructions(Stack(tower, intended.assembly)))
    rivals, clue = [each for each in first if each != intended], None
    try:
        found = asking.find(tower, _MOST_LISTED if _can_list(tower, search) else _MOST_SOLVED, search)
        rivals = [each for each in dict.fromkeys((*rivals, *found.answers)) if each != intended]
        search.report("looking for a clue to add")
        clue = suggest(tower, intended, rivals, search)
    finally:
        _compare(findings, intended, clue.removes[0] if clue else rivals[0])
    findings.details["count"] = len(found.answers) if found.is_all else None
    _offer(findings, clue, len(rivals), found.is_all)
    if found.is_all:
        title = f"What all {len(found.answers)} solutions share"
        _share(findings, title, _shared_settings(found.answers), _shared_links(tower, found.answers))
    else:
        forced = {
            name: asking.forced_links(layer, tower.flips, search) for name, layer in tower.layers.items()
        }
        _share(findings, "What all solutions share, at least (they are too many to compare)", {}, forced)


def _can_list(tower: Tower, search: Search) -> bool:
    try:
        listed_answers(tower, search)
    except TooLooseError:
        return False
    return True


def _compare(findings: Findings, intended: TowerAnswer, rival: TowerAnswer) -> None:
    lines = differences(findings.tower, intended, rival)
    findings.details |= {"rival": rival.to_json(), "differences": lines}
    findings.add("Where a rival differs", lines)
    findings.draw("a rival", rival, palette.RIVAL, 2 * PATH_WIDTH)
    findings.draw("the solution to keep", intended, palette.PATH)


def _offer(findings: Findings, clue: Suggestion | None, rivals: int, is_all: bool) -> None:
    findings.details["suggestion"] = clue and {
        "layer": clue.layer.name,
        **clue.change,
        "removes": len(clue.removes),
    }
    if clue is None:
        findings.add(
            "A clue to add", ["No one clue tells them apart; move marks or borders where they differ."]
        )
        return
    effect = (
        f"That rules out {len(clue.removes)} of the {counted(rivals, 'rival')}{'' if is_all else ' found'}"
    )
    if is_all and clue.only_narrows and len(clue.removes) == rivals:
        effect = "Then the tower is unique"
    findings.add("A clue to add", [f"{clue.layer.name}: {clue.text}. {effect}."])
    if clue.cells:
        findings.frame(
            f"{clue.layer.name}: {clue.text}", ((clue.layer.name, cell) for cell in clue.cells), palette.FAULT
        )


def _shared_settings(answers: Sequence[TowerAnswer]) -> Settled:
    first, *others = (pins_of(answer.assembly) for answer in answers)
    return {
        name: {
            key: value
            for key, value in vars(pin).items()
            if value is not None and all(getattr(other[name], key) == value for other in others)
        }
        for name, pin in first.items()
    }


def _shared_links(tower: Tower, answers: Sequence[TowerAnswer]) -> dict[str, set[Link]]:
    trails = [Stack(tower, answer.assembly).trails(answer) for answer in answers]
    return {name: set.intersection(*(walked_links(each[name]) for each in trails)) for name in tower.layers}


def _share(findings: Findings, title: str, settled: Settled, links: Mapping[str, set[Link]]) -> None:
    shared, lines = {}, []
    for name, layer in findings.tower.layers.items():
        steps = [[layer.place_name(place) for place in ends] for ends in sorted(links[name])]
        shared[name] = {**settled.get(name, {}), "steps": steps}
        facts = list(_setting_words(settled.get(name, {})))
        if steps:
            longest = listed(map(layer.place_name, longest_stretch(links[name])), 6)
            facts.append(f"{counted(len(steps), 'step')} of path, the longest stretch through {longest}")
        lines += [f"{name}: {'; '.join(facts)}"] if facts else []
    findings.details["shared"] = shared
    findings.add(title, lines or ["Nothing that could be proven."])


def _setting_words(settled: Mapping[str, int | bool]) -> Iterator[str]:
    if "position" in settled:
        yield f"the {ordinal(settled['position'])} floor"
    if "flipped" in settled:
        yield "upside down" if settled["flipped"] else "upright"
    if "rotation" in settled:
        yield f"rotation {settled['rotation']}"
