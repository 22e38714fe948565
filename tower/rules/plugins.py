"""Rules from outside: those of installed packages, and of the files that the user names.

What a puzzle file says never decides what is loaded.
"""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import metadata, util
from importlib.machinery import SourceFileLoader
from pathlib import Path

from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.text import spelling
from towerweave.tower.model.rule import Rule
from towerweave.tower.rules import RULES

ENTRY_POINTS = "towerweave.rules"

failures: list[str] = []  # a sentence for each installed plug-in that is broken, and so is passed over
rule_files: list[Path] = []  # those that have been loaded, for a process that is started later
_owners: dict[str, str] = {}  # by the name of a plug-in's module: how a message names the plug-in


@cache
def load_installed() -> None:
    for entry in metadata.entry_points(group=ENTRY_POINTS):
        try:
            _add(entry.load, f"the plug-in {quoted(entry.name)} ({entry.value})")
        except InputError as error:
            failures.append(str(error))


def load_file(path: Path) -> None:
    if not path.is_file():
        raise InputError(Problem("there is no such file of rules", str(path)))
    if path.resolve() not in rule_files:
        _add(partial(_run, path), f"the plug-in {path}")
        rule_files.append(path.resolve())


def load_files(paths: Iterable[Path]) -> None:
    """For a process that is started later."""
    load_installed()
    for path in paths:
        load_file(path)


def blame(error: Exception) -> str | None:
    """A message for an error from a plug-in's code, or from a mismatch that one may have caused."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if owner := _owners.get(frame.f_globals.get("__name__", "")):
            return f"{owner} failed at line {line}, so there is no verdict: {error!r}"
    if _owners and "answer is refused" in str(error):
        owners = " or ".join(dict.fromkeys(_owners.values()))
        return (
            f"{error}; the faults and constraints of {owners} may disagree: run towerweave.rules.check_rule"
        )
    return None


def _run(path: Path) -> object:
    loader = SourceFileLoader(f"towerweave_rules_{len(rule_files)}", str(path))
    spec = util.spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[loader.name] = util.module_from_spec(spec)
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module))  # the loader would leave a __pycache__
    return module


def _add(load: Callable[[], object], owner: str) -> None:
    """`load` gives a rule, or a module that has some."""
    try:
        loaded = load()
    except (Exception, SystemExit) as error:
        raise InputError(f"{owner} cannot be loaded: {type(error).__name__}: {error}") from None
    members = [loaded] if isinstance(loaded, type) else getattr(loaded, "__dict__", {}).values()
    rules = [
        each for each in members if isinstance(each, type) and issubclass(each, Rule) and "name" in vars(each)
    ]
    if not rules:
        raise InputError(f"{owner} has no rule: no subclass of towerweave.rules.Rule with a name")
    rules = [rule for rule in rules if rule not in RULES.values()]
    for rule in rules:
        if lacking := [each for each in ("title", "wording", "sample") if not hasattr(rule, each)]:
            raise InputError(f"{owner}: the rule {quoted(rule.name)} has no {lacking[0]}")
        if spelling(str(rule.name)) in map(spelling, RULES):
            raise InputError(f"{owner}: there is already a rule called {quoted(rule.name)}")
    RULES.update((rule.name, rule) for rule in rules)
    _owners.update((rule.__module__, owner) for rule in rules)
