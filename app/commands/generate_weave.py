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
@click.option("--top-up", is_flag=True, help="Spell with bundled facts too, where your own run out.")
@click.option("--people", type=common.PATH, metavar="FILE", help="Your own people: one pair a row.")
@click.option(
    "--columns",
    metavar="KEY=HEADING,…",
    help="Which column is which: year, text, and true or false in --facts; first and second in --people.",
)
@click.option(
    "--language", metavar="CODE", help="Of the facts that it adds: en or de.  [default: your facts', or en]"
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
    language: str | None,
    encoding: str | None,
    title: str | None,
    seed: int | None,
    force: bool,
) -> None:
    """Make a weave that hides your message, and holds together when it is lifted.

    A list is a CSV file or a workbook (.xlsx, .xls, .ods).
    Without --facts it uses a bundled, model-written list of well-known events. Where a list runs short, it
    adds plainly false and well-known true facts in your language. One strip is absurd, as a way in.

    \b
    Examples:
      towerweave generate weave -o hunt.toml --message "look under the piano" --seed 7
      towerweave generate weave -o ours.toml --message "cake" --code marks --facts ours.csv --people pairs.csv
    """
    from towerweave.weave import generate
    from towerweave.weave.file import weave_text
    from towerweave.weave.generate import bundled, fact_choice, fact_lists, people_lists, spreadsheet

    message = fact_choice.hideable(message, code)
    fact_names, people_names = _named_columns(columns, facts, people)
    stock = fact_choice.Stock(code, (), (language or "en").lower(), tops_up=True)
    pairs = people_lists.read_people(bundled.bundled_sheet("people"))
    if facts:
        sheet = spreadsheet.from_file(facts, fact_lists.holds_facts, encoding, common.warn_of_guess)
        own = fact_lists.read_facts(sheet, fact_names)
        language = stock.language if language else bundled.language_of(each.text for each in own)
        stock = fact_choice.Stock(code, own, language, top_up)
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
    own = {each.text for each in stock.own}
    true, false = (sum(each.text not in own for each in side) for side in (content.shown, content.hidden))
    if true or false:
        added = f"{true} true and {counted(false, 'false fact')} in the language {quoted(stock.language)}"
        yield f"{added} are from a model-written list; read them before an event."
    way_in = content.hidden[content.way_in * content.columns]
    yield f"The way in is a row of false facts such as {quoted(way_in.text)}."
