"""The page on which a puzzle is solved. It judges the work by salted hashes, and so holds no answer."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from typing import Any, Literal

from towerweave.core.explanation import Step
from towerweave.core.paper import RuleNote
from towerweave.core.playing import GAME_FORMAT
from towerweave.core.values import Answer, Puzzle
from towerweave.kinds import kind_of
from towerweave.paper.edition import title_of
from towerweave.web.page import rules_json, web_page

Checking = Literal["none", "whole", "parts"]


def play_page(
    puzzle: Puzzle,
    rules: Sequence[RuleNote],
    answer: Answer | None = None,
    checking: Checking = "whole",
    steps: Sequence[Step] | None = None,
) -> bytes:
    """With no `answer`, the page checks nothing. With `steps` it gives hints, and so holds the answer."""
    playing = kind_of(puzzle).playing(puzzle)
    salt = _digest([puzzle.kind, playing.identity()])[:20]
    parts = playing.parts(answer) if answer and checking != "none" else None
    data = {
        "kind": puzzle.kind,
        "format": GAME_FORMAT,
        "puzzle": salt,
        "board": playing.board(),
        "rules": rules_json(rules),
        "whole": _digest([salt, parts]) if parts else None,
        "parts": [_digest([salt, *each]) for each in enumerate(parts)]
        if parts and checking == "parts"
        else None,
        "hints": {"answer": playing.facts(answer), "steps": list(map(_hint, steps))}
        if answer and steps is not None
        else None,
    }
    return web_page("play", title_of(puzzle), data)


def _hint(step: Step) -> dict[str, Any]:
    rungs = [{"text": step.where, "cells": step.details["cells"]}, {"text": step.why}, {"text": step.follows}]
    return {"facts": step.details["facts"], "rungs": [rung for rung in rungs if rung["text"]]}


def _digest(value: object) -> str:
    """Of the text that JavaScript's JSON.stringify gives."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
