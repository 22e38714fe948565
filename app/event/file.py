"""An event as its file describes it: teams, and the stations that they solve."""

from __future__ import annotations

import io
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageOps

from towerweave.core.paper import OFFICE_PAPER, PaperOptions
from towerweave.core.values import Puzzle
from towerweave.files import limits
from towerweave.files.errors import InputError, did_you_mean, quoted
from towerweave.files.language import ENGLISH, bundled_catalogues, speaking
from towerweave.files.tables import Table
from towerweave.files.text import bare, is_address, one_line, read_bytes, spelling
from towerweave.loading import EVENT, example_files, load

T = TypeVar("T")
Texts = Mapping[str, str]  # by language; the first stands in for any that is missing

HINT_MINUTES = 2
_LOGO_SIDE = 800  # in pixels


@dataclass(frozen=True)
class Team:
    name: str
    language: str = ENGLISH  # a code, or the path of a catalogue

    def own(self, texts: Texts) -> str:
        return texts.get(Path(self.language).stem.casefold(), next(iter(texts.values()), ""))


@dataclass(frozen=True)
class Station:
    name: str
    puzzles: Sequence[Puzzle]  # dealt round the teams; with none, the story is the riddle
    answer: str = ""
    hold_back: Sequence[str] = ()
    after: Sequence[str] = ()
    story: Texts = field(default_factory=dict)
    wording: Texts = field(default_factory=dict)  # the paths of files
    example: Puzzle | None = None
    sizes: PaperOptions = field(default_factory=PaperOptions)


@dataclass(frozen=True)
class Event:
    source: str
    title: str
    teams: Sequence[Team]
    stations: Sequence[Station]
    story: Texts = field(default_factory=dict)
    author: str = ""
    logo: Image.Image | None = None
    hint_minutes: int = HINT_MINUTES


def read_event(table: Table) -> Event:
    folder = Path(table.file).parent
    table.choice("kind", [EVENT])
    team_tables = table.tables("team", most=limits.TEAMS)
    station_tables = table.tables("station", most=limits.STATIONS)
    for key, tables in (("team", team_tables), ("station", station_tables)):
        if table.raw(key) == []:
            table.complain(f"an event needs a [[{key}]]", key)
        seen = [spelling(each.name("name")) for each in tables]
        for index, each in enumerate(tables):
            if each.ok and seen[index] in seen[:index]:
                each.complain(f"another {key} is called {quoted(each.name('name'))} too", "name")
    names = {spelling(each.name("name")): each.name("name") for each in station_tables}
    stations = [_station(each, folder, names) for each in station_tables]
    try:
        TopologicalSorter({each.name: each.after for each in stations}).prepare()
    except CycleError as error:
        table.complain(f"these stations would never open: {' after '.join(error.args[1][::-1])}", "station")
    event = Event(
        table.file,
        one_line(table.text("title", "")) or "Event",
        [Team(each.name("name"), _language(each, folder)) for each in team_tables],
        stations,
        _texts(table, "story"),
        one_line(table.text("author", "")),
        _attempt(table, "logo", _logo, folder / logo) if (logo := table.text("logo", "")) else None,
        table.integer("hint_minutes", HINT_MINUTES, high=600),
    )
    table.finish()
    return event


def _station(table: Table, folder: Path, names: Mapping[str, str]) -> Station:
    def puzzle(key: str, name: str) -> Puzzle | None:
        return _attempt(table, key, partial(_puzzle, folder), name)

    answer, after, story = table.name("answer", ""), [], _texts(table, "story")
    if answer and not bare(answer):
        table.complain("answer needs a letter or a digit", "answer")
    if not (sources := _one_or_more(table, "puzzle")) and not (answer and story):
        table.complain("a station needs a puzzle, or else a story and an answer")
    for name in _one_or_more(table, "after"):
        if spelling(name) not in names:
            table.complain(f"there is no station {quoted(name)}{did_you_mean(name, names.values())}", "after")
        after.append(names.get(spelling(name), name))
    diameter, height, cell = (_length(table, key) for key in ("diameter", "floor_height", "cell"))
    return Station(
        table.name("name"),
        [each for source in sources if (each := puzzle("puzzle", source))],
        answer,
        _one_or_more(table, "hold_back"),
        after,
        story,
        {language: str(folder / name) for language, name in _texts(table, "wording").items()},
        puzzle("example", name) if (name := table.text("example", "", limits.ADDRESS_LENGTH)) else None,
        PaperOptions(
            diameter and math.pi * (diameter + OFFICE_PAPER), height, cell, table.flag("flat", False)
        ),
    )


def _puzzle(folder: Path, name: str) -> Puzzle:
    """A file counts from the event's folder, wherever the command is run."""
    if is_address(name):
        return load(name)
    if (folder / name).is_file():
        return load(folder / name)
    if name.lower() in example_files():
        return replace(load(example_files()[name.lower()]), source=name)
    known = [*(path.name for path in sorted(folder.glob("*.toml"))), *example_files()]
    raise InputError(f"there is no file or example {quoted(name)}{did_you_mean(name, known)}")


def _one_or_more(table: Table, key: str) -> list[str]:
    value = table.raw(key)
    return [value] if isinstance(value, str) else table.items(key, str, required=False, most=limits.TEAMS)


def _texts(table: Table, key: str) -> Texts:
    if isinstance(table.raw(key), Mapping) and (texts := table.table(key)):
        return {each.casefold(): texts.text(each, "", limits.STORY_LENGTH).strip() for each in texts.keys()}  # noqa: SIM118
    return {ENGLISH: text} if (text := table.text(key, "", limits.STORY_LENGTH).strip()) else {}


def _length(table: Table, key: str) -> float | None:
    value, least = table.raw(key), 3 if key == "cell" else 7
    if value is None or (isinstance(value, int | float) and least <= value <= 500):
        return value
    table.complain(f"{key} must be from {least} to 500 millimetres, without quotes", key)
    return None


def _language(table: Table, folder: Path) -> str:
    def checked(path: Path) -> str:
        with speaking(str(path)):
            return str(path)

    if (name := table.text("language", ENGLISH)).lower().endswith(".po"):
        return _attempt(table, "language", checked, folder / name) or ENGLISH
    return table.choice("language", [ENGLISH, *bundled_catalogues()], ENGLISH) or ENGLISH


def _logo(path: Path) -> Image.Image:
    """Upright, on white, and no larger than paper needs."""
    try:
        image = Image.open(io.BytesIO(read_bytes(path, limits.LOGO_BYTES)), formats=("PNG", "JPEG"))
        if image.width * image.height > limits.LOGO_PIXELS:
            raise Image.DecompressionBombError
        clear = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(f"{path}: it is over the limit of {limits.LOGO_PIXELS:,} pixels") from None
    except (OSError, SyntaxError):
        raise InputError(f"{path}: this is not a whole PNG or JPEG picture") from None
    clear.thumbnail((_LOGO_SIDE, _LOGO_SIDE))
    return Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear).convert("RGB")


def _attempt(table: Table, key: str, read: Callable[..., T], source: object) -> T | None:
    """What is wrong with a file that the event names becomes a problem at its key."""
    try:
        return read(source)
    except (ValueError, OSError) as error:
        for cause in str(error).splitlines():
            table.complain(cause, key)
        return None
