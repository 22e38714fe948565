"""`towerweave generate weave`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.commands.generate import output_option, proven, seed_or_new, title_option
from towerweave.core.reports import Section
from towerweave.files.errors import InputError, quoted
from towerweave.files.output import refuse_bad_target, write_file
from towerweave.files.prose import counted, listed

if TYPE_CHECKING:
    from towerweave.weave.generate.fact_choice import Content, Stock

_MODEL_WRITTEN = "The bundled facts are from a model-written list; check them before an event."


@click.command("weave")
@output_option
@click.option("--message", required=True, metavar="TEXT", help="What the weave spells.")
@click.option(
    "--code",
    type=click.Choice(["years", "marks"], case_sensitive=False),
    default="years",
    help="Spell by the years' digit sums (A to Z), or by a marked letter in each fact.  [default: years]",
)
@click.option("--facts", type=common.PATH, metavar="FILE", help="Your own facts: year, text and truth.")
@click.option("--top-up", is_flag=True, help="Use bundled facts where your own run out.")
@click.option("--people", type=common.PATH, metavar="FILE", help="Your own people: one pair a row.")
@click.option(
    "--columns",
    metavar="KEY=HEADING,…",
    help="Which column is which: year, text, and true or false in --facts; first and second in --people.",
)
@common.encoding_option
@title_option
@common.seed_option
@common.force_option
def command(
    output: Path,
    message: str,
    code: str,
    facts: Path | None,
    top_up: bool,
    people: Path | None,
    columns: str | None,
    encoding: str | None,
    title: str | None,
    seed: int | None,
    force: bool,
) -> None:
    """Make a weave that hides your message, and holds together when it is lifted.

    A list is a CSV file or a workbook (.xlsx, .xls, .ods).
    Without --facts it uses a bundled, model-written list of well-known events. Where a list has too few
    false facts, it makes more by shifting the years of true ones, and lists them.

    \b
    Examples:
      towerweave generate weave -o hunt.toml --message "look under the piano" --seed 7
      towerweave generate weave -o ours.toml --message "cake" --code marks --facts ours.csv --people pairs.csv
    """
    from towerweave.weave import generate
    from towerweave.weave.file import weave_text
    from towerweave.weave.generate import fact_choice, fact_lists, people_lists, spreadsheet

    message = fact_choice.hideable(message, code)
    fact_names, people_names = _named_columns(columns, facts, people)
    stock = fact_choice.Stock(code, (), fact_lists.bundled_facts())
    pairs = people_lists.bundled_people()
    if facts:
        sheet = spreadsheet.from_file(facts, fact_lists.holds_facts, encoding, common.warn_of_guess)
        stock = fact_choice.Stock(
            code, fact_lists.read_facts(sheet, fact_names), stock.top_up if top_up else ()
        )
        terminal.warn(sheet.notes)
        if unusable := [str(each.year) for each in stock.own if not stock.is_usable(each)]:
            terminal.warn([f"{facts}: left out, as their digits spell no letter: {listed(unusable)}"])
    if people:
        sheet = spreadsheet.from_file(people, people_lists.holds_people, encoding, common.warn_of_guess)
        pairs = people_lists.read_people(sheet, people_names)
        terminal.warn(sheet.notes)
    refuse_bad_target(output, force)

    seed = seed_or_new(seed)
    random = Random(seed)
    board = fact_choice.board_for(len(message), len(pairs) if people else 0)
    seats = sum(board) // 2
    if len(pairs) < seats or (people and len(pairs) > seats):
        size = f"a board of {board[0]} by {board[1]}"
        verb = "needs" if len(pairs) < seats else "is the largest, and seats"
        raise InputError(f"{size} {verb} {seats} pairs of people, and the list has {len(pairs)}")
    content = fact_choice.choose(message, board, stock, random)
    seated = pairs if people else random.sample(pairs, seats)
    notes = list(_notes(content, stock))
    with common.searching("Generating") as search:
        weave = replace(generate.generate(content, seated, random, search), title=title or "")
        text = weave_text(weave, "\n".join([f"Made by towerweave generate weave, with seed {seed}.", *notes]))
        proven(text, output, search)
    write_file(output, text.encode(), force)

    size = f"{content.rows} by {content.columns} strips, seed {seed}"
    terminal.say(f"Wrote {output}: {size}. It is proven to have one solution.")
    for note in notes:
        terminal.say(note)
    if facts and content.shifted:
        lines = (f"{event.year}, in truth {year}: {event.text}" for event, year in content.shifted.items())
        terminal.show(
            [Section("False facts to review; you may change them in the file", tuple(sorted(lines)))]
        )
    terminal.show([Section("Who meets whom", tuple(map(" and ".join, seated)))])


def _named_columns(
    typed: str | None, facts: Path | None, people: Path | None
) -> tuple[dict[str, str], dict[str, str]]:
    """What --columns says of the facts, and of the people. A heading may have commas in it."""
    from towerweave.weave.generate import fact_columns, people_lists

    of_facts: dict[str, str] = {}
    of_people: dict[str, str] = {}
    keys = (*fact_columns.KEYS, *people_lists.KEYS)
    for entry in re.split(r"[,;](?=\s*\w+\s*=)", typed) if typed else ():
        key, _, heading = (part.strip() for part in entry.partition("="))
        if (key := key.lower()) not in keys or not heading:
            raise InputError(f"--columns: {quoted(entry)} is not KEY=HEADING; the keys are {listed(keys)}")
        named, file = (of_facts, facts) if key in fact_columns.KEYS else (of_people, people)
        if key in named or {key, *named} >= {"true", "false"}:
            raise InputError("--columns takes each key once, and only one of true= and false=")
        if file is None:
            raise InputError(f"--columns: {key}= needs {'--facts' if named is of_facts else '--people'}")
        named[key] = heading
    return of_facts, of_people


def _notes(content: Content, stock: Stock) -> Iterator[str]:
    if {each.text for each in stock.top_up} & {each.text for each in content.shown + content.hidden}:
        yield _MODEL_WRITTEN
    if content.shifted:
        yield f"Made by shifting a true fact's year: {counted(len(content.shifted), 'false fact')}."
    if content.sums:
        yield f'Where the facts ran out, sums such as "1900 + 89" fill the board: {content.sums} of them.'
        if not stock.top_up:
            yield "To have fewer sums, add facts or pass --top-up."
