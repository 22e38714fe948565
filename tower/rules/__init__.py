"""One file a rule. docs/adding-a-rule.md walks through one."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module

from towerweave.tower.layer import Rule

# Each module has a `RULE`.
_MODULES = (
    "plain",
    "remaze",
    "kaisu",
    "meandering_words",
    "elbschiffer",
    "icebarn",
    "silo",
    "oriental_house",
    "slitherlink",
    "masyu",
)

RULES: Mapping[str, type[Rule]] = {
    module.replace("_", "-"): import_module(f"{__name__}.{module}").RULE for module in _MODULES
}
