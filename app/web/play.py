"""The page on which a puzzle is solved. It judges the work by salted hashes, and so holds no answer."""

from __future__ import annotations

import base64
import json
from collections.abc import Sequence
from operator import xor
from typing import Any, Literal

from towerweave.core.explanation import Step
from towerweave.core.handout import Handout
from towerweave.core.paper import RuleNote
from towerweave.core.playing import GAME_FORMAT, digest
from towerweave.core.values import Answer
from towerweave.drawing.notation import drawing_json
from towerweave.kinds import kind_of
from towerweave.loading import game_hash, parse_puzzle
from towerweave.paper.edition import story_notes, title_of
from towerweave.web.page import ASSETS, rules_json, web_page

Checking = Literal["none", "whole", "parts"]

_NEEDS_PICTURE = 3  # the level from which a step speaks of cases or rims that the board does not show


def play_page(handout: Handout[Any, Any], *arguments: Any) -> bytes:
    """The arguments are those of `play_data`."""
    return web_page("play", title_of(handout.puzzle), play_data(handout, *arguments))


def play_data(
    handout: Handout[Any, Any],
    rules: Sequence[RuleNote],
    held_back: Sequence[RuleNote] = (),
    answer: Answer | None = None,
    checking: Checking = "whole",
    steps: Sequence[Step] | None = None,
) -> dict[str, Any]:
    """`answer` and `steps` speak of the parts as printed. With no answer, the page checks nothing.

    With `steps` it gives hints, and so holds the answer. Of the rules that are `held_back`, it holds only
    the one that needs buttons of its own, for the guest to open.
    """
    puzzle = handout.puzzle
    playing, salt = kind_of(puzzle).playing(puzzle), game_hash(puzzle, GAME_FORMAT)
    closed = [note for note in held_back if playing.turning_rule in (note.key, note.hints_at)]
    is_closed = any(note.key == playing.turning_rule for note in closed)
    parts = playing.parts(answer) if answer and checking != "none" else None
    data = {
        "kind": puzzle.kind,
        "format": GAME_FORMAT,
        "puzzle": salt,
        "board": playing.board(),
        "rules": rules_json([*story_notes(puzzle), *rules]),
        "ending": next((note.text for note in rules if note.key in ("answer-word", "message")), ""),
        "closedRules": base64.b64encode(json.dumps(rules_json(closed)).encode()).decode()
        if is_closed
        else None,
        "gameMap": _sealed(handout.game_map(), game_hash(handout.written, 1)),
        "whole": digest([salt, parts]) if parts else None,
        "almost": digest([salt, playing.parts(playing.almost(answer))]) if answer and parts else None,
        "parts": [digest([salt, *each]) for each in enumerate(parts)]
        if parts and checking == "parts"
        else None,
        "hints": {"answer": playing.facts(answer), "steps": list(map(_hint, steps))}
        if answer and steps is not None
        else None,
    }
    if puzzle.kind == "tower":
        tour = parse_puzzle((ASSETS / "play" / "tour.toml").read_text("utf-8"), "")
        data["tour"] = kind_of(tour).playing(tour).board()
    return data


def _hint(step: Step) -> dict[str, Any]:
    place = {key: step.details.get(key) for key in ("facts", "cells", "marks", "clues")}
    picture = drawing_json(step.draw(False)) if step.level >= _NEEDS_PICTURE else None
    return place | {"picture": picture, "texts": [step.where, step.why, step.follows]}


def _sealed(value: object, key: str) -> str:
    """The way from the file to the printed parts may be the answer. Only a game of format 1 has its key."""
    plain = json.dumps(value, separators=(",", ":")).encode()
    stream = b"".join(bytes.fromhex(digest([key, block])) for block in range(len(plain) // 32 + 1))
    return base64.b64encode(bytes(map(xor, plain, stream))).decode()
