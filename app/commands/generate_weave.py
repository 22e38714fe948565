"""`towerweave generate weave`."""

from __future__ import annotations

from pathlib import Path
from random import Random

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.commands.generate import output_option, proven, seed_or_new
from towerweave.files.errors import InputError, Problem
from towerweave.files.output import refuse_bad_target, write_file
from towerweave.files.prose import counted

_MODEL_WRITTEN = "The facts are from a model-written list; check them before an event."


@click.command("weave")
@output_option
@click.option("--message", required=True, metavar="TEXT", help="What the weave spells: A to Z and spaces.")
@click.option("--facts", type=common.PATH, metavar="F.csv", help="Your own facts: year, text and truth.")
@click.option("--people", type=common.PATH, metavar="F.csv", help="Your own people: one pair a row.")
@common.seed_option
@common.force_option
def command(
    output: Path, message: str, facts: Path | None, people: Path | None, seed: int | None, force: bool
) -> None:
    """Make a weave that hides your message, and holds together when it is lifted.

    Without --facts it uses a bundled, model-written list of well-known events. Where a list has too few
    false facts, it makes more by shifting the years of true ones that it does not need.

    \b
    Examples:
      towerweave generate weave -o hunt.toml --message "look under the piano" --seed 7
      towerweave generate weave -o party.toml --message "cake at six" --facts ours.csv --people pairs.csv
    """
    from towerweave.weave import generate
    from towerweave.weave.file import weave_text
    from towerweave.weave.generate import fact_choice, fact_lists
    from towerweave.weave.generate.spreadsheet import Spreadsheet

    refuse_bad_target(output, force)
    if output.exists() and any(path and path.exists() and path.samefile(output) for path in (facts, people)):
        raise InputError(Problem("this is one of your lists; choose another name for the weave", str(output)))
    message = fact_choice.hideable(message)
    fact_sheet, people_sheet = (
        Spreadsheet(facts or fact_lists.BUNDLED_FACTS),
        Spreadsheet(people or fact_lists.BUNDLED_PEOPLE),
    )
    events, pairs = fact_lists.read_facts(fact_sheet), fact_lists.read_people(people_sheet)
    terminal.warn([*fact_sheet.notes, *people_sheet.notes])

    seed = seed_or_new(seed)
    random = Random(seed)
    content = fact_choice.choose(message, events, random)
    notes = [] if facts else [_MODEL_WRITTEN]
    if content.shifted:
        notes.append(f"Made by shifting a true fact's year: {counted(content.shifted, 'false fact')}.")
    with common.searching("Generating") as search:
        weave = generate.generate(content, pairs, random, search)
        text = weave_text(weave, "\n".join([f"Made by towerweave generate weave, with seed {seed}.", *notes]))
        proven(text, output, search)
    write_file(output, text.encode(), force)

    if people and len(pairs) > len(weave.meetings):
        notes.append(f"The board seats {len(weave.meetings)} of your {len(pairs)} pairs.")
    size = f"{content.rows} by {content.columns} strips, seed {seed}"
    terminal.say(f"Wrote {output}: {size}. It is proven to have one solution.")
    for note in notes:
        terminal.say(note)
