"""All that has happened at an event, in one SQLite file. Each change is committed as it is made."""

from __future__ import annotations

import secrets
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from towerweave.files.errors import InputError, Problem

STATE_FORMAT = 1
_APPLICATION = int.from_bytes(b"twev")
_TABLES = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {STATE_FORMAT};
CREATE TABLE kept (role TEXT, name TEXT, value TEXT, PRIMARY KEY (role, name));
CREATE TABLE log (id INTEGER PRIMARY KEY, at REAL, clock REAL, team TEXT, station TEXT, what TEXT, text TEXT);
CREATE INDEX log_by_team ON log (team, id);
CREATE TABLE games (round INT, team TEXT, station TEXT, puzzle TEXT, version INT, game TEXT,
    PRIMARY KEY (round, team, station, puzzle));
COMMIT;
"""


class Entry(NamedTuple):
    """The clock's are start, pause and reset, with no team. A team's are listed in docs/event.md."""

    id: int
    at: float  # by the computer's clock
    clock: float  # by the event's, in seconds
    team: str
    station: str
    what: str
    text: str


class Clock(NamedTuple):
    seconds: float
    state: str  # "reset" before the start, "start" while it runs, or "pause"
    round: int  # the id of the last reset. Nothing is deleted, but what came before that no longer counts.


class State:
    def __init__(self, path: Path) -> None:
        try:
            self._db = sqlite3.connect(path, check_same_thread=False)
            if not self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                path.chmod(0o600)  # it holds the tokens
                self._db.executescript(_TABLES)
            marks = [
                self._db.execute(f"PRAGMA {key}").fetchone()[0] for key in ("application_id", "user_version")
            ]
            if marks[0] != _APPLICATION:
                raise sqlite3.DatabaseError("it is another program's")
            if marks[1] > STATE_FORMAT:
                cause = f"format {marks[1]} is newer than this towerweave, which reads format {STATE_FORMAT}"
                raise InputError(Problem(f"{cause}; upgrade it", str(path)))
            if self._db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("it is damaged")
            # A commit outlasts the process, and does not keep every phone waiting for the disk.
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        except sqlite3.Error as error:
            raise InputError(Problem(f"cannot keep the event's state here: {error}", str(path))) from None

    def close(self) -> None:
        self._db.close()

    def kept(self, role: str, name: str = "") -> str:
        row = self._db.execute("SELECT value FROM kept WHERE role = ? AND name = ?", (role, name)).fetchone()
        return str(row[0]) if row else ""

    def keep(self, role: str, name: str, value: str) -> None:
        with self._db:
            self._db.execute("REPLACE INTO kept VALUES (?, ?, ?)", (role, name, value))

    def token(self, role: str, name: str = "") -> str:
        if not self.kept(role, name):
            self.keep(role, name, secrets.token_urlsafe(16))
        return self.kept(role, name)

    def clock(self) -> Clock:
        entries = self._entries("team = ''")
        last = entries[-1] if entries else Entry(0, 0, 0, "", "", "reset", "")
        seconds = {"reset": 0, "pause": last.clock, "start": last.clock + max(0, time.time() - last.at)}
        return Clock(
            seconds[last.what], last.what, max((e.id for e in entries if e.what == "reset"), default=0)
        )

    def log(self, team: str) -> list[Entry]:
        return self._entries("team = ? AND id > ?", team, self.clock().round)

    def note(self, what: str, teams: Iterable[str] = ("",), station: str = "", text: str = "") -> None:
        rows = [(time.time(), self.clock().seconds, team, station, what, text) for team in teams]
        with self._db:
            self._db.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows)

    def game(self, *key: object) -> tuple[int, str]:
        """The version and the JSON, by round, team, station and the puzzle's hash."""
        query = "SELECT version, game FROM games WHERE (round, team, station, puzzle) = (?, ?, ?, ?)"
        return self._db.execute(query, key).fetchone() or (0, "null")

    def keep_game(self, *row: object) -> None:
        with self._db:
            self._db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row)

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        return [
            Entry(*row)
            for row in self._db.execute(f"SELECT * FROM log WHERE {condition} ORDER BY id", values)
        ]
