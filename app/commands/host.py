"""`towerweave host`."""

from __future__ import annotations

from contextlib import closing, suppress
from pathlib import Path

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.commands.paper_options import answer_word_option, hold_back_option, refuse_others
from towerweave.files import limits
from towerweave.files.errors import InputError
from towerweave.files.language import ENGLISH, speaking, tr
from towerweave.files.text import is_address
from towerweave.loading import IsEventError, load, source_checksum

_USUAL_PORT = 8613


@click.command("host")
@common.puzzle_argument
@click.option(
    "--bind",
    default="0.0.0.0",
    metavar="ADDRESS",
    help="Listen on this alone.  [default: all]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 takes a free one.  [default: the last run's, or {_USUAL_PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--teams",
    type=click.IntRange(1, limits.TEAMS),
    default=1,
    metavar="N",
    help="For a single puzzle.  [default: 1]",
)
@click.option(
    "--language", default=ENGLISH, metavar="CODE", help="For a single puzzle: en, de or your own F.po."
)
@answer_word_option
@hold_back_option
def command(
    source: str,
    bind: str,
    port: int | None,
    no_browser: bool,
    teams: int,
    language: str,
    answer_word: str | None,
    hold_back: tuple[str, ...],
) -> int:
    """Run an event, or a single puzzle, for phones on the same network.

    It prints the host's address, and keeps all that happens in a file beside the event. Ctrl-C ends it, and
    the same command goes on from there.

    \b
    Examples:
      towerweave host event.toml
      towerweave host three-floors --teams 4
    """
    from towerweave.commands import events
    from towerweave.event.file import Event, Station, Team
    from towerweave.event.server import Host
    from towerweave.event.state import State
    from towerweave.event.tasks import prepare, proofs
    from towerweave.paper.edition import title_of
    from towerweave.paper.page import SHEETS
    from towerweave.web.serving import announce, listening_socket, serve

    try:
        puzzle = load(source)
        with speaking(language):
            guests = [Team(tr("Team {number}", number=number + 1), language) for number in range(teams)]
            station = Station(tr("Puzzle"), [puzzle], answer_word or "", hold_back)
        event, is_single = Event(source, title_of(puzzle), guests, [station]), True
    except IsEventError as found:
        refuse_others("with an event; its file says that", ("bind", "port", "no_browser"))
        event, is_single = events.event_in(found), False
    with common.searching("Preparing the hints") as search:
        results = proofs(event, search, twice=False)
        if code := events.refuse_unproven(results):
            return code
        tasks = prepare(event, results, SHEETS["a4"], search)
    name = Path(source_checksum(source)[:8] if is_address(source) else source)
    path = name.with_name(f"{name.name.removesuffix('.toml')}.state.sqlite")
    with closing(State(path)) as state:
        last, listener = int(state.kept("port") or 0), None
        with suppress(InputError):  # any free port will do, but on the last one the printed links work
            listener = listening_socket(last, bind) if port == 0 else None
        with listener or listening_socket((last or _USUAL_PORT) if port is None else port, bind) as listener:
            host = Host(event, tasks, state, listener.getsockname())
            state.keep("port", "", str(listener.getsockname()[1]))
            if is_single and state.clock().state == "reset":
                state.note("start")
            note = f"This is the host's page; keep it from the guests. All is kept in {path}. Ctrl-C ends it."
            announce(host.address, note, not no_browser)
            terminal.warn(events.warnings_of(results))
            if last not in (0, listener.getsockname()[1]):
                terminal.warn([f"the last run was on port {last}, so the teams need new QR codes"])
            serve(host, listener)
    return common.Exit.INTERRUPTED
