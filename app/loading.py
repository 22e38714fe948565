"""From a file, an address or an example's name to a puzzle, and from JSON to its answers."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from towerweave import examples
from towerweave.core.playing import GAME_FORMAT, digest
from towerweave.core.values import Answer, Fault, Puzzle, read_heading
from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.tables import Table
from towerweave.files.text import is_address, read_text, spelling
from towerweave.kinds import FILE_KINDS, kind_named, kind_of

Source = str | os.PathLike[str]
AnswerSource = Answer | Mapping[str, Any] | Source


EVENT = "event"


class IsEventError(InputError):
    """The file is an event's. A command that takes those goes on with its `table`."""

    def __init__(self, table: Table, warnings: Sequence[str]) -> None:
        cause = "this is an event, for verify, kit and host; name one of its puzzles instead"
        super().__init__(Problem(cause, table.file))
        self.table, self.warnings = table, warnings


class RuledAddress(str):
    """An address with the rule that the user has named for it."""

    rule: str | None = None


def example_files(suffix: str = "toml", folder: str = "") -> dict[str, Path]:
    files = {
        path.stem: path for path in sorted((Path(examples.__file__).parent / folder).glob(f"*.{suffix}"))
    }
    return {name: files[name] for name in examples.LEADING if name in files} | files


def all_examples() -> dict[str, Path]:
    """The puzzles and the events."""
    return example_files() | example_files(folder="events")


def load(source: Source, *, rule: str | None = None) -> Puzzle:
    """Reads a puzzle from a file, an address or the name of a bundled example.

    A Penpa+ address needs its `rule`. Raises `InputError`, with all the problems that it finds.
    """
    return load_part(with_rule(source, rule) if rule else source, is_whole=True)


def with_rule(source: Source, rule: str) -> RuledAddress:
    if not is_address(os.fspath(source)):
        raise InputError("--rule is for an address; a file names its own rules")
    address = RuledAddress(source)
    address.rule = rule
    return address


def source_checksum(source: str) -> str:
    """Tells whether two outputs are of one puzzle, wherever its file is kept."""
    return sha256(Path(source).read_bytes() if os.path.isfile(source) else os.fsencode(source)).hexdigest()  # noqa: PTH113


def load_part(source: Source, is_whole: bool) -> Puzzle:
    """Unless it `is_whole`, a tower's file may hold floors alone."""
    name = os.fspath(source)
    if os.path.exists(name) and not (os.path.isdir(name) and name in all_examples()):  # noqa: PTH110, PTH112
        guesses: list[str] = []
        text = read_text(Path(name), limits.PUZZLE_BYTES, on_guess=guesses.append)
        return parse_puzzle(
            text, name, is_whole, [f"{each}; save it as UTF-8 to be sure" for each in guesses]
        )
    if is_address(name):
        from towerweave.tower.flat.address import read_address

        return read_address(name, getattr(source, "rule", None))
    bundled = all_examples()
    if re.match(r"(tinyurl\.com|git\.io|bit\.ly|t\.co|is\.gd)/", name):
        return load(f"https://{name}")
    if name.lower() not in bundled:
        cause = f"there is no such file or example{did_you_mean(name, bundled)}"
        raise InputError(Problem(cause, name[:300]))
    return parse_puzzle(read_text(bundled[name.lower()], limits.PUZZLE_BYTES), name)


def puzzle_path(source: str) -> Path:
    """The file with this name, or else the example."""
    return Path(source) if Path(source).is_file() else example_files().get(source.lower(), Path(source))


def file_table(text: str, file: str) -> Table:
    if not text.strip():
        raise InputError(Problem("the file is empty; `towerweave new` writes one to start from", file))
    table = Table.from_toml(text, file)
    version = table.integer("format", limits.FORMAT, low=1)
    if version > limits.FORMAT:
        cause = (
            f"format {version} is newer than this towerweave, which reads format {limits.FORMAT}; upgrade it"
        )
        table.complain(cause, "format")
        table.skip_rest()
        table.finish()
    return table


def parse_puzzle(text: str, file: str, is_whole: bool = True, warnings: Sequence[str] = ()) -> Puzzle:
    table = file_table(text, file)
    if spelling(str(table.raw("kind"))) == EVENT:
        raise IsEventError(table, warnings)
    heading, kind = read_heading(table), table.choice("kind", FILE_KINDS)
    if kind is None:
        table.skip_rest()
        table.finish()
    reader = kind_named(kind or "")
    puzzle: Puzzle = table.read(reader.read if is_whole else reader.read_part)
    return replace(puzzle, **heading, source=file, warnings=(*warnings, *table.warnings))


def answer_table(source: Mapping[str, Any] | Source) -> Table:
    if isinstance(source, Mapping):
        return Table.from_data(source, "answer")
    return Table.from_json(read_text(Path(source), limits.ANSWER_BYTES), os.fspath(source))


def load_answers(puzzle: Puzzle, source: AnswerSource) -> list[Answer]:
    """One answer, a saved game, or all the answers in the output of `solve --json`."""
    return load_attempt(puzzle, source)[0]


def partial_table(puzzle: Puzzle, source: Mapping[str, Any] | Source) -> Table:
    """A partial answer, or what a saved game claims."""
    table = answer_table(source)
    if not _is_game(table):
        return table
    table = _written_game(puzzle, table)
    data = kind_of(puzzle).playing(puzzle).partial_data(table)
    table.skip_rest()
    table.finish()
    return Table.from_data(data, table.file)


def time_spent(path: Path) -> dict[str, float]:
    """The seconds that a saved game records for each part; none for any other answer."""
    table, totals = answer_table(path), dict[str, float]()
    for spell in table.tables("times", required=False) if _is_game(table) else ():
        if isinstance(seconds := spell.raw("seconds"), int | float) and 0 <= seconds < 10**9:
            totals[spell.name("part")] = totals.get(spell.name("part"), 0) + seconds
    return totals


def _is_game(table: Table) -> bool:
    if "game" not in map(str.casefold, table.keys()):
        return False
    if table.integer("game", low=1) > GAME_FORMAT:
        raise InputError(Problem("this game was saved by a newer towerweave; upgrade it", table.file))
    return True


def game_hash(puzzle: Puzzle, version: int) -> str:
    """What a saved game of this format has under "puzzle". The newest is that of the printed puzzle."""
    playing = kind_of(puzzle).playing(puzzle)
    return digest([puzzle.kind, playing.first_identity() if version == 1 else playing.identity()])[:20]


def _written_game(puzzle: Puzzle, game: Table) -> Table:
    """The game in the terms of the puzzle's file. Refuses another puzzle's."""
    version, handout = game.integer("game", low=1), kind_of(puzzle).for_guests(puzzle)
    own = game_hash(puzzle if version == 1 else handout.puzzle, version)
    if game.text("puzzle", own) != own:
        title = game.text("title", "")
        whose = f"another puzzle, {quoted(title)}" if title else "another puzzle"
        if title == puzzle.title:
            whose += ", or of this one before it was changed"
        raise InputError(Problem(f"this is a game of {whose}; it does not fit {puzzle.source}", game.file))
    return game if version == 1 else handout.written_game(game)


def load_attempt(puzzle: Puzzle, source: AnswerSource) -> tuple[list[Answer], list[Fault]]:
    """As `load_answers`, with the faults of a saved game that its answer does not show."""
    table = answer_table(source.to_json() if isinstance(source, Answer) else source)
    if _is_game(table):
        table = _written_game(puzzle, table)
        answer, faults = kind_of(puzzle).playing(puzzle).answer(table)
        table.skip_rest()
        table.finish()
        return [answer], faults
    tables = [table]
    if table.has("solutions"):
        tables = table.tables("solutions", most=limits.SOLUTIONS)
        table.skip_rest()
        if table.ok and not tables:
            table.complain("the list of solutions is empty, so there is nothing to judge", "solutions")
    answers = [kind_of(puzzle).read_answer(puzzle, each) for each in tables]
    table.finish()
    return [answer for answer in answers if answer is not None], []
