"""What a rule of your own imports. docs/adding-a-rule.md says which of these names' members are public."""

from towerweave.tower.rule_check import check_rule
from towerweave.tower.rules import toolkit
from towerweave.tower.rules.toolkit import *  # noqa: F403

__all__ = ["check_rule"]
__all__ += toolkit.__all__
