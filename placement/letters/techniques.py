"""The techniques of letter grids. Two letters *clash* if a rule keeps them out of one row or column."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from towerweave.core.explanation import Technique
from towerweave.drawing.sketch import sketch
from towerweave.files.language import listed, marked, tr
from towerweave.geometry.places import Place, parse_place
from towerweave.placement.explain.notes import Check, Finding, Options, Pieces, at_least, possible, without
from towerweave.placement.letters.model import APART, IN, NO_CONSECUTIVE, LetterRule, Letters
from towerweave.placement.model import GridLine, Piece

ZONE = Technique(
    "letters/zone",
    1,
    10,
    marked("Where it may lie"),
    marked("A rule that says where a letter is, or is not, takes it out of all other notes."),
    sketch("!A A !A"),
)
CLASH = Technique(
    "letters/clash",
    1,
    15,
    marked("Clash"),
    marked("A letter keeps each letter that it may not meet out of its row and its column."),
    sketch("A !B", "!B ."),
)
EITHER_WAY = Technique(
    "letters/either-way",
    2,
    40,
    marked("Either way"),
    marked("If every note of a cell clashes with a letter, that letter is not in the cell's row or column."),
    sketch("A,C !B", "!B ."),
)
CROWDED_OUT = Technique(
    "letters/crowded-out",
    2,
    45,
    marked("Crowded out"),
    marked("A letter cannot lie where it would clash with every place that is left for another."),
    sketch("A,X A,Y !B"),
)
ONE_EACH = Technique(
    "letters/one-each",
    3,
    60,
    marked("One each"),
    marked(
        "If as many letters must stay apart as there are rows, each row holds one. So it is with columns."
    ),
    sketch("A . .", ". B .", ". . C"),
)


def checks(board: Letters) -> Iterator[Check]:
    for rule in board.conditions:
        if rule.rule not in (APART, NO_CONSECUTIVE):
            yield Check(ZONE, board.cells, partial(_zone, rule), [rule])
            continue
        clashing = {letter: _clashing(board, rule, letter) for letter in board.pieces}
        for place in board.cells:
            seen = [place, *(cell for cell in board.cells if cell != place and _in_line(cell, place))]
            yield Check(CLASH, seen, partial(_clash, rule, clashing, True), [rule])
            yield Check(EITHER_WAY, seen, partial(_clash, rule, clashing, False), [rule])
        for letter in board.pieces:
            if others := clashing[letter] - {letter}:
                yield Check(CROWDED_OUT, board.cells, partial(_crowded_out, rule, letter, others), [rule])
        count = sum(letter in rule.letters for letter in board.stock)
        for is_row in (True, False):
            lanes = [lane for lane in board.lanes if lane.is_row == is_row and lane.places]
            if len(lanes) == count:
                yield from (
                    Check(ONE_EACH, lane.places, partial(_one_each, rule, lane), [rule]) for lane in lanes
                )


def _in_line(first: Place, second: Place) -> bool:
    return first[0] == second[0] or first[1] == second[1]


def _clashing(board: Letters, rule: LetterRule, letter: Piece) -> Pieces:
    if rule.rule == APART:
        return frozenset(rule.letters if letter in rule.letters else ())
    return frozenset(other for other in board.pieces if abs(ord(other) - ord(letter)) == 1)


def _zone(rule: LetterRule, options: Options) -> Finding:
    barred = (place for place in options if (place in rule.places) != (rule.rule == IN))
    why = tr("Rule {number} says: {wording}.", number=rule.number, wording=rule.wording)
    if any(parse_place(zone.key) for zone in rule.zones):  # its wording has coordinates
        why = tr(
            "Rule {number} says where {letters} may lie.", number=rule.number, letters=listed(rule.letters)
        )
    return Finding(without(options, barred, rule.letters), why)


def _clash(
    rule: LetterRule, clashing: Mapping[Piece, Pieces], is_laid: bool, options: Options
) -> Finding | None:
    """The first cell against the rest of its row and column."""
    place, *others = options
    letters = sorted(options[place])
    if not letters or (len(letters) == 1) != is_laid:
        return None
    if not (barred := frozenset.intersection(*(clashing[letter] for letter in letters))):
        return None
    why = tr(
        "{cells} holds {letters}, so rule {number} keeps {others} out of its row and column.",
        letters=listed(letters, joiner="or"),
        number=rule.number,
        others=listed(sorted(barred.difference(letters) if is_laid and len(barred) > 1 else barred)),
    )
    return Finding(without(options, others, barred), why, [place])


def _crowded_out(rule: LetterRule, letter: Piece, others: Pieces, options: Options) -> Finding | None:
    homes = possible(options, [letter])
    if not (barred := [place for place in options if all(_in_line(place, home) for home in homes)]):
        return None
    why = tr(
        "By rule {number}, {others} must leave {letter} a place in another row and column.",
        number=rule.number,
        others=listed(sorted(others)),
        letter=letter,
    )
    return Finding(without(options, barred, others), why)


def _one_each(rule: LetterRule, lane: GridLine, options: Options) -> Finding:
    why = tr(
        "By rule {number}, {lane} needs one of {letters}.",
        number=rule.number,
        lane=lane.name,
        letters=listed(rule.letters),
    )
    return Finding(at_least(options, 1, rule.letters), why)
