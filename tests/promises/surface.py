"""Lists the public Python names, commands and flags."""

import dataclasses
import inspect
import re

import click

import towerweave
from towerweave import rules
from towerweave.commands import root

REQUIRED = " (required)"
_PRIVATE = ("draw",)  # of a Step; docs/commands.md leaves it out


def shown_words(pages):
    """The names and flags that these pages set as code."""
    code = " ".join(span for page in pages for span in re.findall(r"```.*?```|`[^`]+`", page, re.DOTALL))
    return sorted(set(re.findall(r"(?<![\w-])--[a-z][\w-]*|[A-Za-z_]\w*", code)))


def user_pages(root):
    pages = [root / "README.md", *(root / "docs").glob("*.md")]
    return [page.read_text("utf-8") for page in pages if page.stem not in ("architecture", "performance")]


def commands(name="towerweave", command=root.command):
    """Every command by its full name."""
    found = {name: command}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            found |= commands(f"{name} {word}", command.get_command(context, word))
    return found


def promises():
    for name in towerweave.__all__:
        yield from _promises_of(name, getattr(towerweave, name))
    yield from (f"rules.{name}" for name in rules.__all__)
    for name, command in commands().items():
        arguments = (each for each in command.params if isinstance(each, click.Argument))
        yield " ".join([name, *(each.make_metavar(click.Context(command)) for each in arguments)])
        options = (each for each in command.params if isinstance(each, click.Option))
        yield from (f"{name} {flag}" for each in options for flag in _flags(each))


def _promises_of(name, value):
    if inspect.isfunction(value):
        for index, each in enumerate(inspect.signature(value).parameters.values()):
            position = "*" if each.kind is each.KEYWORD_ONLY else index
            yield f"{name}({position}: {each.replace(annotation=each.empty)})" + REQUIRED * (
                each.default is each.empty
            )
    elif inspect.isclass(value):
        yield f"class {name}({value.__base__.__name__})"
        fields = [each.name for each in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
        members = dict.fromkeys([*fields, *inspect.get_annotations(value), *vars(value)])
        yield from (f"{name}.{member}" for member in members if member[0] != "_" and member not in _PRIVATE)
    else:
        yield name


def _flags(option):
    values = option.type.choices if isinstance(option.type, click.Choice) else ["VALUE"]
    for name in (*option.opts, *option.secondary_opts):
        for value in values:
            yield name + f" {value}" * (not option.is_flag) + REQUIRED * option.required
