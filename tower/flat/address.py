"""Reads a puzz.link or Penpa+ address. It is the whole puzzle; nothing is fetched."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NoReturn
from urllib.parse import unquote

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.prose import listed
from towerweave.files.text import spelling
from towerweave.tower.flat import bodies
from towerweave.tower.flat.model import FlatPuzzle
from towerweave.tower.flat.penpa import read_penpa
from towerweave.tower.flat.penpa_sheet import is_penpa, unwrapped
from towerweave.tower.model.rule import Rule
from towerweave.tower.rules import RULES
from towerweave.tower.rules.country_road import CountryRoad
from towerweave.tower.rules.detour import Detour
from towerweave.tower.rules.plugins import load_installed

_HOSTS = ("puzz.link/p", "pzv.jp/p", "pzplus.tck.mn/p", "pzprxs.vercel.app/p")  # each with or without .html
_GENRES: Mapping[str, Callable[[bodies.Body, int, int], FlatPuzzle]] = {
    "country": partial(bodies.read_numbered_regions, CountryRoad, "?"),
    "detour": partial(bodies.read_numbered_regions, Detour, "0"),
    "geradeweg": bodies.read_geradeweg,
    "haisu": bodies.read_haisu,
    "mashu": bodies.read_masyu,
    "masyu": bodies.read_masyu,
    "pearl": bodies.read_masyu,
    "simpleloop": bodies.read_simple_loop,
    "yajilin": bodies.read_yajilin,
    "yajirin": bodies.read_yajilin,
    "icebarn": bodies.read_icebarn,
    "kaisu": bodies.read_kaisu,
    "slither": bodies.read_slitherlink,
    "slitherlink": bodies.read_slitherlink,
}
_SHORT = (
    "A short link cannot be opened offline: open it in a browser, and copy the long address that it leads to"
)
_FORM = "HOST?GENRE/COLUMNS/ROWS/BODY"
_LONGEST_NAME = 70  # of an address in a message
_OTHER_NAMES = {
    "country": "country-road",
    "mashu": "masyu",
    "pearl": "masyu",
    "simpleloop": "plain",
    "slither": "slitherlink",
    "yajirin": "yajilin",
}
_PATHS = ("haisu", "icebarn", "kaisu")  # the other genres are loops


def read_address(text: str, rule: str | None = None) -> FlatPuzzle:
    """A puzzle that can be solved flat. `rule` is a floor rule's name, or puzz.link's."""
    puzzle = read_any_address(text, rule)
    own = puzzle.layer.rule
    if own.name not in (_OTHER_NAMES.get(genre, genre) for genre in _GENRES):
        _refuse(f"{own.title} is not solved flat; `towerweave import` makes a floor of it", puzzle.source)
    if own.name in _PATHS and not puzzle.ends:
        ends = (
            "arrows in and out through its frame"
            if own.name == "icebarn"
            else "a cell marked S and one marked G"
        )
        _refuse(f"to be solved flat, {own.title} needs {ends}", puzzle.source)
    return puzzle


def read_any_address(text: str, rule: str | None) -> FlatPuzzle:
    """For `import`, which needs no more than the clues."""
    text = unwrapped(text.strip().removeprefix("<").removesuffix(">").strip())
    source = text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 3] + "..."
    named = None if rule is None else _rule_named(rule)
    if not is_penpa(text):
        puzzle = _read_puzzlink(text, source)
        if named and named is not type(puzzle.layer.rule):
            _refuse(
                f"this is a {puzzle.layer.rule.title} puzzle, not {named.title}; leave out --rule", source
            )
        return puzzle
    if named is None:
        _refuse("a Penpa+ address does not say its genre; name it, as in --rule masyu", source)
    if len(text) > limits.PUZZLE_BYTES:
        _refuse(f"the address is over the limit of {limits.PUZZLE_BYTES:,} characters", source)
    puzzle = read_penpa(text, named, named.name in _PATHS, source)
    layer = replace(puzzle.layer, visit_all=named.name == "plain")  # flat, that is Simple Loop
    return replace(
        puzzle, layer=layer, title=f"{named.title} {len(layer.clues[0])} × {len(layer.clues)}", source=source
    )


def _rule_named(typed: str) -> type[Rule]:
    load_installed()
    names = {name: name for name in RULES} | _OTHER_NAMES
    found = next((name for other, name in names.items() if spelling(other) == spelling(typed)), None)
    if found is None:
        raise InputError(f"--rule: there is no rule {quoted(typed)}{did_you_mean(typed, RULES)}")
    return RULES[found]


def _read_puzzlink(text: str, source: str) -> FlatPuzzle:
    if len(text) > limits.ADDRESS_LENGTH:
        _refuse(f"the address is over the limit of {limits.ADDRESS_LENGTH:,} characters", source)
    genre, *parts = _query(text, source).rstrip("/").split("/")
    genre = re.sub("_(edit|play)$", "", genre)
    name = _OTHER_NAMES.get(genre, genre)
    is_full = name in ("geradeweg", "masyu") and parts[:1] == ["f"]
    # In pzprjs, b changes only Yajilin's look, and f means nothing to Country Road.
    if is_full or (name, *parts[:1]) in (("yajilin", "b"), ("country-road", "f")):
        del parts[0]
    _refuse_others(genre, parts, source)
    width, height = _size(parts[:2], source)
    puzzle = _GENRES[genre](bodies.Body("/".join(parts[2:]), source), height, width)
    if is_full:
        puzzle = replace(puzzle, layer=replace(puzzle.layer, visit_all=True))
    return replace(
        puzzle, title=f"{puzzle.title or puzzle.layer.rule.title} {width} × {height}", source=source
    )


def _query(text: str, source: str) -> str:
    """What follows the question mark, without the page's own settings."""
    host, _, query = text.lower().partition("?")
    host = re.sub(r"^(https?://)?(www\.)?", "", host).rstrip("/")
    if host.removesuffix(".html") not in _HOSTS:
        cause = f"{quoted(host)} is not a puzzle site that towerweave knows; it reads {listed(_HOSTS)}"
        _refuse(f"{cause}, and Penpa+. {_SHORT}", source)
    # Mail and chat programs break long lines, and escape the slashes.
    # They also add settings and trackers, before the puzzle or after it.
    fields = "".join(unquote(query).split()).partition("#")[0].split("&")
    query = next((field.removesuffix("=") for field in fields if re.fullmatch("[^=]+=?", field)), "")
    if not query.strip("/"):
        _refuse(f"the address holds no puzzle; its form is {_FORM}", source)
    return query


def _refuse_others(genre: str, parts: list[str], source: str) -> None:
    if genre.startswith("pzprv"):
        _refuse("this address holds a saved game (pzprv3); export the puzzle's own address instead", source)
    if genre not in _GENRES:
        _refuse(f"the genre {quoted(genre)} is not supported; these are: {listed(_GENRES, 20)}", source)
    if parts and re.match("[a-z]", parts[0]):
        cause = f"the variant {quoted(parts[0])} changes the rules of {genre}, and is not supported"
        _refuse(cause, source)


def _size(parts: list[str], source: str) -> tuple[int, int]:
    if len(parts) < 2:
        _refuse(f"the address stops before its size; its form is {_FORM}", source)
    for name, part in zip(("columns", "rows"), parts, strict=True):
        if not re.fullmatch("0*[1-9][0-9]*", part):
            _refuse(f"the number of {name} must be 1 or more, not {quoted(part)}", source)
    if max(map(len, parts)) > 9 or int(parts[0]) * int(parts[1]) > limits.CELLS:
        _refuse(f"the grid is over the limit of {limits.CELLS:,} cells", source)
    return int(parts[0]), int(parts[1])


def _refuse(cause: str, source: str) -> NoReturn:
    raise InputError(Problem(cause, source))
