"""What is wrong with a user's input, and where."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """One cause, with as much of its place as is known."""

    cause: str
    file: str = ""
    line: int | None = None
    part: str = ""  # a layer, a strip or another table of the file
    cell: str = ""

    def __str__(self) -> str:
        source = f"{self.file}:{self.line}" if self.line else self.file
        place = f"{self.part} {self.cell}".strip()
        return ": ".join(filter(None, (source, place, self.cause)))


class InputError(ValueError):
    """Input that cannot be read, or a request that cannot be met. Commands exit with 2."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(each) if isinstance(each, str) else each for each in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def quoted(text: object) -> str:
    """A user's text for a message, cut short where it would flood the screen."""
    shown = str(text)
    return f'"{shown}"' if len(shown) <= 60 else f'"{shown[:57]}..."'


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: its nearest match, or else the choices."""
    choices = {choice.casefold(): choice for choice in known}
    if near := difflib.get_close_matches(word[:100].casefold(), choices, n=1):
        return f"; did you mean {quoted(choices[near[0]])}?"
    if 0 < len(choices) <= 20:
        return f"; did you mean one of {', '.join(choices.values())}?"
    return ""
