"""Reads a puzz.link address: HOST?GENRE/COLUMNS/ROWS/BODY. It is the whole puzzle; nothing is fetched."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NoReturn
from urllib.parse import unquote

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.prose import listed
from towerweave.tower.flat import bodies
from towerweave.tower.flat.model import FlatPuzzle
from towerweave.tower.rules.country_road import CountryRoad
from towerweave.tower.rules.detour import Detour

_HOSTS = ("puzz.link/p", "pzv.jp/p", "pzplus.tck.mn/p", "pzprxs.vercel.app/p")  # each with or without .html
_GENRES: Mapping[str, Callable[[bodies.Body, int, int], FlatPuzzle]] = {
    "country": partial(bodies.read_numbered_regions, CountryRoad, "?"),
    "detour": partial(bodies.read_numbered_regions, Detour, "0"),
    "geradeweg": bodies.read_geradeweg,
    "haisu": bodies.read_haisu,
    "mashu": bodies.read_masyu,
    "masyu": bodies.read_masyu,
    "simpleloop": bodies.read_simple_loop,
    "yajilin": bodies.read_yajilin,
    "yajirin": bodies.read_yajilin,
    "icebarn": bodies.read_icebarn,
    "kaisu": bodies.read_kaisu,
    "slither": bodies.read_slitherlink,
    "slitherlink": bodies.read_slitherlink,
}
_FORM = "HOST?GENRE/COLUMNS/ROWS/BODY"
_LONGEST_NAME = 70  # of an address in a message


def read_address(text: str) -> FlatPuzzle:
    text = text.strip()
    source = text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 3] + "..."
    if len(text) > limits.ADDRESS_LENGTH:
        _refuse(f"the address is over the limit of {limits.ADDRESS_LENGTH:,} characters", source)
    genre, *parts = _query(text, source).rstrip("/").split("/")
    genre = re.sub("_(edit|play)$", "", genre)
    if genre in ("yajilin", "yajirin") and parts[:1] == ["b"]:  # it changes only the look
        del parts[0]
    if is_full := genre in ("country", "geradeweg", "mashu", "masyu") and parts[:1] == ["f"]:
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
        hosts = listed(_HOSTS)
        _refuse(f"{quoted(host)} is not a puzzle site that towerweave knows; it reads {hosts}", source)
    # Mail and chat programs break long lines, and escape the slashes.
    query = re.sub(r"^type=(editor|player)&", "", "".join(unquote(query).split()))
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
