"""All that the server shows of a task, made once at the start."""

from __future__ import annotations

import base64
import io
from dataclasses import dataclass, field
from typing import Any

from towerweave.drawing.notation import drawing_json
from towerweave.event.file import Event, Team
from towerweave.event.tasks import Task
from towerweave.files.language import tr
from towerweave.files.text import bare
from towerweave.kinds import kind_of
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.web.page import rules_json, web_page
from towerweave.web.play import play_data


@dataclass
class Shown:
    """Only `sheet` and `game_pages` go to a team whole; a second one of each follows a release."""

    answers: set[str]  # as `bare` has them
    sheet: list[dict[str, Any]] = field(default_factory=list)
    game_pages: list[bytes] = field(default_factory=list)
    holds_back: bool = False
    ladders: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    stack: list[tuple[str, ...]] = field(
        default_factory=list
    )  # such as ("silo", "down", "r1c4"), lowest first
    puzzle: str = ""  # its hash
    digests: dict[str, str] = field(default_factory=dict)  # of a game that is whole, and one that is almost


def shown(task: Task) -> Shown:
    made, dealt = Shown(set(map(bare, task.answers))), task.dealt
    sheet: dict[str, Any] = {"story": task.story, "hasAnswer": bool(task.answers), "ladders": []}
    if not dealt:
        made.sheet = [sheet | {"rules": [], "released": []}]
        return made
    puzzle, rules, held = dealt.edition.puzzle, dealt.edition.rules.notes, dealt.edition.held_back.notes
    kind, made.holds_back = kind_of(puzzle), bool(held)
    for hint in dealt.hints:
        rung = {"title": hint.title, "text": hint.text, "picture": drawing_json(hint.picture)}
        made.ladders.setdefault(hint.part, []).append(rung)
    titles = {hint.part: hint.part_title for hint in dealt.hints}
    sheet["ladders"] = [[part, titles[part] or part, len(rungs)] for part, rungs in made.ladders.items()]
    sheet["picture"] = None if kind.is_playable else drawing_json(kind.picture(puzzle))
    sheet |= {"isPlayable": kind.is_playable, "rules": rules_json(rules)}
    if isinstance(puzzle, Tower) and isinstance(dealt.solution, TowerAnswer):
        settings = dealt.solution.assembly
        made.stack = [(s.layer, "down" if s.flipped else "up", f"r1c{s.rotation + 1}") for s in settings]
        layers = [[each.name, each.title] for each in (*puzzle.floors, puzzle.deck)]
        sheet["stack"] = {"layers": layers, "around": puzzle.around, "flips": puzzle.flips}
    for released, secret in [((), held), (held, ())] if held else [((), ())]:
        # Hints and the question about the stack would give a held-back rule away.
        own: dict[str, Any] = sheet | ({"ladders": [], "stack": None} if secret else {})
        made.sheet.append(own | {"isHeld": bool(secret), "released": rules_json(released)})
        if kind.is_playable:
            data = play_data(dealt.handout, [*released, *rules], secret, dealt.solution)
            made.puzzle, made.digests = data["puzzle"], {key: data[key] for key in ("whole", "almost")}
            data |= {"station": task.station.name, "ladders": own["ladders"], "isHeld": bool(secret)}
            data["hidesTurning"] = bool(data["closedRules"])
            data |= dict.fromkeys(("whole", "almost", "closedRules", "gameMap"))
            made.game_pages.append(web_page("play", puzzle.title, data, True, "host/game.js"))
    return made


def event_page(event: Event, script: str, team: Team, run: str) -> bytes:
    """The page for all teams of this one's language."""
    data = {"story": team.own(event.story), "run": run}
    if event.logo:
        event.logo.save(file := io.BytesIO(), "JPEG", quality=90)
        data["logo"] = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
    data["byline"] = event.author and tr("By {author}", author=event.author)
    return web_page("host", event.title, data, True, f"host/{script}.js")
