"""What follows from the log: each team's progress, the ranking, and the results as CSV."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from towerweave.event.file import Event
from towerweave.event.state import Entry, State

# Where a spreadsheet would start a formula, also if it splits the line at semicolons.
_FORMULA = re.compile(r"(?:^|(?<=[;\t]))(?=[\s\"]*[-=+@＝＋－＠])")


@dataclass
class Progress:
    """One team's at one station."""

    entries: list[Entry] = field(default_factory=list)
    solved: float | None = None  # by the event's clock
    is_open: bool = False
    is_released: bool = False
    hints: Counter[str] = field(default_factory=Counter)  # how many stages are open, by ladder

    def texts(self, *whats: str) -> list[str]:
        return [entry.text for entry in self.entries if entry.what in whats]


@dataclass(frozen=True)
class Standing:
    team: str
    stations: dict[str, Progress]
    solved: int
    hints: int
    seconds: int  # of the last right answer, with what the hints add

    def rank(self, among: Iterable[Standing]) -> int:
        return 1 + sum((-other.solved, other.seconds) < (-self.solved, self.seconds) for other in among)


def progress_of(event: Event, state: State, team: str) -> dict[str, Progress]:
    stations = {station.name: Progress() for station in event.stations}
    for entry in state.log(team):
        each = stations.get(entry.station, Progress())  # the file may have lost a station
        each.entries.append(entry)
        if entry.what in ("right", "accept", "withdraw"):
            each.solved = None if entry.what == "withdraw" else each.solved or entry.clock
        elif entry.what == "hint":
            each.hints[entry.text] += 1
        each.is_open |= entry.what == "open"
        each.is_released |= entry.what == "release"
    has_started = state.clock().state != "reset"
    for station in event.stations:
        each = stations[station.name]
        is_due = all(stations[name].solved is not None for name in station.after)
        each.is_open = has_started and (each.is_open or is_due or each.solved is not None)
    return stations


def standings(event: Event, state: State) -> list[Standing]:
    """In the order of the file."""
    found = []
    for team in event.teams:
        stations = progress_of(event, state, team.name)
        times = [each.solved for each in stations.values() if each.solved is not None]
        hints = sum(each.hints.total() for each in stations.values())
        seconds = int(max(times) + 60 * event.hint_minutes * hints) if times else 0
        found.append(Standing(team.name, stations, len(times), hints, seconds))
    return found


def results_csv(teams: Sequence[Standing]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(["rank", "team", "solved", "time", "station", "solved at", "hints", "guesses"])
    for team in sorted(teams, key=lambda each: each.rank(teams)):
        for name, each in team.stations.items():
            solved_at = "" if each.solved is None else timedelta(seconds=int(each.solved))
            row = [team.rank(teams), team.team, team.solved, timedelta(seconds=team.seconds), name, solved_at]
            row += [each.hints.total(), " | ".join(each.texts("wrong", "right"))]
            writer.writerow(_FORMULA.sub("'", str(cell)) for cell in row)
    return file.getvalue().encode("utf-8-sig")
