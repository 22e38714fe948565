"""One file a rule, found by being here. docs/adding-a-rule.md walks through one."""

from importlib import import_module
from pkgutil import iter_modules

from towerweave.tower.model.rule import Rule

# plugins.py adds those from outside.
RULES: dict[str, type[Rule]] = {
    each.name: each
    for module in iter_modules(__path__)
    if module.name not in ("plugins", "toolkit")
    for each in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(each, type) and issubclass(each, Rule) and "name" in vars(each)
}
