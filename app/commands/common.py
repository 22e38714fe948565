"""What commands share: exit codes, options, and late loading."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from towerweave import terminal
from towerweave.core.values import Status
from towerweave.files.errors import did_you_mean, quoted
from towerweave.files.language import speaking
from towerweave.loading import example_files, with_rule
from towerweave.solver.search import Search

F = TypeVar("F", bound=Callable[..., Any])


class Exit(IntEnum):
    OK = 0
    WRONG = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    INTERNAL_ERROR = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141  # as for SIGPIPE; cli.py gives the codes of the other signals


STATUS_EXITS: Mapping[Status, Exit] = {
    "unique": Exit.OK,
    "solved": Exit.OK,
    "multiple": Exit.WRONG,
    "none": Exit.WRONG,
    "unknown": Exit.UNKNOWN,
}


class LazyGroup(click.Group):
    """A group whose commands stand in modules in this package, imported on demand."""

    def __init__(self, *arguments: Any, modules: Mapping[str, str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        members = vars(import_module(f"{__package__}.{self._modules[cmd_name]}")).values()
        return next(each for each in members if isinstance(each, click.Command) and each.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self._modules and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"there is no command {quoted(args[0])}{did_you_mean(args[0], self._modules)}")
        return super().resolve_command(ctx, args)


class Amount(click.FloatRange):
    """A finite number; click's own range lets "nan" through."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number = float(super().convert(value, param, ctx))
        if not math.isfinite(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def _complete_puzzle(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    names = [CompletionItem(name) for name in example_files() if typed and name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


PATH = click.Path(path_type=Path, readable=False)

RULE_HELP = "The genre of a Penpa+ address, such as masyu."


def _load_rules(ctx: click.Context, param: click.Parameter, paths: tuple[Path, ...]) -> None:
    for path in () if ctx.resilient_parsing else paths:
        import_module("towerweave.tower.rules.plugins").load_file(path)


def _note_rule(ctx: click.Context, param: click.Parameter, rule: str | None) -> None:
    ctx.meta["rule"] = rule


def _with_rule(ctx: click.Context, param: click.Parameter, source: str) -> str:
    return with_rule(source, ctx.meta["rule"]) if source and ctx.meta.get("rule") else source


# These two act as they are read, before the other options, and no command has to pass them on.
_EARLY: dict[str, Any] = {"is_eager": True, "expose_value": False}
_rule_option = click.option("--rule", metavar="RULE", callback=_note_rule, help=RULE_HELP, **_EARLY)
rules_option = click.option(
    "--rules",
    type=PATH,
    multiple=True,
    metavar="FILE.py",
    callback=_load_rules,
    help="Run this file of your own rules.",
    **_EARLY,
)


def puzzle_argument(command: F) -> F:
    argument = click.argument(
        "source", metavar="PUZZLE", shell_complete=_complete_puzzle, callback=_with_rule
    )
    return argument(_rule_option(rules_option(command)))


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
from_option = click.option(
    "--from", "start", type=PATH, metavar="PARTIAL.json", help="Start from a partial answer or a saved game."
)
force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of your files, such as mac-roman or shift-jis.  [default: detected]"
)
seed_option = click.option(
    "--seed",
    type=click.IntRange(0, 2**31 - 1),
    metavar="N",
    help="One seed gives one file, on one installation.",
)
time_limit_option = click.option(
    "--time-limit", type=Amount(min=0), metavar="S", help="Stop after S seconds, and claim no proof."
)
workers_option = click.option(
    "--workers", type=click.IntRange(1, 256), metavar="N", help="Cores to use.  [default: one a core]"
)


def _speak(context: click.Context, option: click.Parameter, language: str | None) -> None:
    if language is not None and not context.resilient_parsing:
        context.with_resource(speaking(language))


language_option = click.option(
    "--language",
    metavar="CODE",
    expose_value=False,
    callback=_speak,
    help="For all that players read: en, de or your own F.po.  [default: en]",
)


def warn_of_guess(guess: str) -> None:
    terminal.warn([f"{guess}; if that is wrong, pass --encoding, or save it as UTF-8"])


def say_status(status: Status, meaning: str) -> None:
    terminal.say()
    terminal.say(f"{status}: {meaning}", "green" if STATUS_EXITS[status] == Exit.OK else "red", bold=True)


@contextmanager
def searching(
    task: str,
    time_limit: float | None = None,
    workers: int | None = None,
    memory: dict[object, Any] | None = None,
) -> Iterator[Search]:
    """A search that shows its progress."""
    with terminal.progress(task) as report:
        yield Search(time_limit, workers, report, memory)
