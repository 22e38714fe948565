"""Parses TOML and JSON, and finds the line of each value, which only tree-sitter tells."""

from __future__ import annotations

import json
import re
import tomllib
from collections import Counter
from importlib import import_module
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted

if TYPE_CHECKING:
    from tree_sitter import Node

Route = tuple[str | int, ...]  # the keys and indices that lead to a value

# Every closing quote is optional, so that a broken file is still scanned in one pass.
_STRING = (
    r"'''(?:[^']|'(?!''))*+(?:'{3,5})?"
    r'|"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'[^'\n]*+'?"
    r'|"(?:[^"\\\n]|\\.)*+"?'
)
_TEXT = re.compile(rf"{_STRING}|#[^\n]*", re.DOTALL)
_LONG_DOTTED_KEY = re.compile(rf"\.(?:[^.\n=,]*+\.){{{limits.NESTING}}}")
_TOML_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_ODD_SPACE = re.compile(rf"({_STRING})|[\u00a0\u2007\u202f\u200b\ufeff]|(#[^\n]*)", re.DOTALL)


# What a line that does not parse may show, and the advice for it.
_COMMON_SLIPS = (
    ("[“”‘’„]", "type straight quotes, not curly ones"),
    (r"^\s*```", "remove the ``` lines that came with the pasted text"),
    (r"\\", "a backslash between double quotes is typed twice"),
)
_JOINED_DIGITS = "type a number with nothing between its digits, as in 1989"
_SLIPS = {
    "TOML": (
        *_COMMON_SLIPS,
        (r"= *-?[0-9]{1,3}[,. '’][0-9]{3}\b", _JOINED_DIGITS),
        (r"= *(?:True|False|TRUE|FALSE)\b", "true and false are written in lower case"),
        (r"^[^=]*= *(?!true|false)[A-Za-z]", "text goes between quotes"),
    ),
    "JSON": (
        *_COMMON_SLIPS,
        (r"^\s*(?://|/\*|#)", "JSON has no comments"),
        (r"(?:^|,)\s*+[\]}]", "no comma may follow the last item"),
        (r"[{\[,:] *+'", "JSON takes only double quotes"),
    ),
}


def parse_toml(text: str, file: str) -> dict[str, Any]:
    if text.lstrip().startswith("{"):
        raise InputError(Problem("this is JSON, as answers are; a TOML file is due here", file))
    _refuse_excess(text, file, limits.PUZZLE_VALUES)
    try:
        return tomllib.loads(_plain_spaces(text))
    except tomllib.TOMLDecodeError as error:
        position = _TOML_POSITION.search(str(error))
        line = int(position[1]) if position and position[1] else text.rstrip().count("\n") + 1
        cause = _TOML_POSITION.sub("", str(error))[:200]
        raise _syntax_error("TOML", cause, text, file, line) from None
    except ValueError:
        raise InputError(Problem("a number has too many digits", file)) from None


def parse_json(text: str, file: str) -> object:
    if not text.strip():
        raise InputError(Problem("the file is empty", file))
    _refuse_excess(text, file, limits.ANSWER_VALUES)

    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        table: dict[str, object] = {}
        for key, value in pairs:
            if key in table:
                raise InputError(Problem(f"the key {quoted(key)} is given twice", file))
            table[key] = value
        return table

    try:
        return json.loads(_plain_spaces(text), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise _syntax_error("JSON", error.msg, text, file, error.lineno) from None
    except InputError:
        raise
    except ValueError:
        raise InputError(Problem("a number has too many digits", file)) from None


def _plain_spaces(text: str) -> str:
    """No-break spaces, as pasted from a page, made ordinary outside strings."""
    return text if text.isascii() else _ODD_SPACE.sub(lambda found: found[1] or found[2] or " ", text)


def _syntax_error(language: str, cause: str, text: str, file: str, line: int) -> InputError:
    row = "".join(text.split("\n", line)[line - 1 : line])
    if advice := next((words for slip, words in _SLIPS[language] if re.search(slip, row)), None):
        cause = advice if advice == _JOINED_DIGITS else f"{advice} ({cause})"  # the others are guesses
    return InputError(Problem(f"this is not valid {language}: {cause}", file, line))


def _refuse_excess(text: str, file: str, most_values: int) -> None:
    """Looks only at the punctuation, which is far quicker than parsing."""
    bare = _TEXT.sub("", text)
    if sum(map(bare.count, "[{,.=")) > most_values:
        raise InputError(Problem(f"the file is over the limit of {most_values:,} values", file))
    depths = accumulate(1 if bracket[0] in "[{" else -1 for bracket in re.finditer(r"[\[\]{}]", bare))
    if any(depth > limits.NESTING for depth in depths) or _LONG_DOTTED_KEY.search(bare):
        raise InputError(Problem(f"values nest deeper than the limit of {limits.NESTING}", file))


def value_lines(text: str, is_json: bool) -> dict[Route, int]:
    """The line on which each value of a well-formed document begins. Keys are in lower case."""
    from tree_sitter import Language, Parser

    grammar = import_module("tree_sitter_json" if is_json else "tree_sitter_toml")
    document = Parser(Language(grammar.language())).parse(_plain_spaces(text).encode(errors="replace"))
    lines: dict[Route, int] = {}
    counts: Counter[Route] = Counter()  # of the [[tables]] of each name so far

    def visit(node: Node, route: Route) -> None:
        parts = [each for each in node.named_children if each.type != "comment"]
        if node.type in ("pair", "table", "table_array_element") and parts:
            route = (*route, *_keys(parts.pop(0)))
        if node.type == "table_array_element":
            lines.setdefault(route, node.start_point[0] + 1)
            counts[route] += 1
            route = (*route, counts[route] - 1)
        lines[route] = node.start_point[0] + 1
        if node.type == "string":
            lines[route] += (node.text or b"").startswith((b"'''\n", b'"""\n'))
            return
        for index, part in enumerate(parts):
            visit(part, (*route, index) if node.type == "array" else route)

    visit(document.root_node, ())
    return {route: line for route, line in lines.items() if route}


def _keys(node: Node) -> list[str]:
    if node.type == "dotted_key":
        return [key for part in node.named_children for key in _keys(part)]
    return [(node.text or b"").decode().strip("'\"").casefold()]
