"""The options that give a new tower its size and its floors."""

from __future__ import annotations

import click

from towerweave.files import limits
from towerweave.files.errors import InputError, did_you_mean, quoted
from towerweave.files.prose import listed
from towerweave.files.text import spelling

around_option = click.option(
    "--around", type=click.IntRange(4, limits.AROUND), metavar="W", help="Cells round a floor.  [default: 12]"
)
high_option = click.option(
    "--high", type=click.IntRange(1, limits.CELLS), metavar="H", help="Rows of a floor.  [default: 4]"
)
floors_option = click.option(
    "--floors", metavar="RULE,…", help="A rule for each floor.  [default: the six of Twisted Tower]"
)


def floor_rules(typed: str | None) -> list[str]:
    from towerweave.tower.generate.drafts import floor_rules

    if typed is None:
        return []
    names = [name.strip() for name in typed.split(",") if name.strip()]
    rules = {spelling(rule): rule for rule in floor_rules()}
    if not names:
        raise InputError(f"--floors names no rule; choose from {listed(floor_rules())}")
    if unknown := [name for name in dict.fromkeys(names) if spelling(name) not in rules]:
        raise InputError(
            *(
                f"--floors: {quoted(name)} is no floor rule{did_you_mean(name, floor_rules())}"
                for name in unknown[: limits.PROBLEMS]
            )
        )
    return [rules[spelling(name)] for name in names]
