"""Lists what is public. After adding to it, run `python -m tests.app.promises > tests/app/promises.txt`."""

import dataclasses
import inspect

import click

import towerweave
from towerweave.commands import root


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
    for name, command in commands().items():
        arguments = (each for each in command.params if isinstance(each, click.Argument))
        yield " ".join([name, *(each.make_metavar(click.Context(command)) for each in arguments)])
        yield from (f"{name} {_flag(each)}" for each in command.params if isinstance(each, click.Option))


def _promises_of(name, value):
    if inspect.isfunction(value):
        signature = inspect.signature(value)
        bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
        yield f"{name}{signature.replace(parameters=bare, return_annotation=signature.empty)}"
    elif inspect.isclass(value):
        yield f"class {name}({value.__base__.__name__})"
        fields = [each.name for each in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
        members = dict.fromkeys([*fields, *inspect.get_annotations(value), *vars(value)])
        yield from (f"{name}.{member}" for member in members if not member.startswith("_"))
    else:
        yield name


def _flag(option):
    names = "/".join([*option.opts, *option.secondary_opts])
    value = "|".join(option.type.choices) if isinstance(option.type, click.Choice) else "VALUE"
    return names + f" {value}" * (not option.is_flag) + " (required)" * option.required


if __name__ == "__main__":
    print(*promises(), sep="\n")
