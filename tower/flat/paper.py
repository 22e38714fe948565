"""A flat puzzle on paper: one sheet to draw on, and its rules."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations

from towerweave.core.paper import PaperOptions, PaperPart, Printable, RuleNote, fitting_scale
from towerweave.core.word_code import word_code
from towerweave.drawing.shapes import Drawing, Frame
from towerweave.files.language import marked, tr
from towerweave.geometry.surface import link
from towerweave.solver.search import Search
from towerweave.tower.flat.address import read_address
from towerweave.tower.flat.model import GRID, FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import path_shapes, puzzle_drawing
from towerweave.tower.flat.solve import solutions
from towerweave.tower.render.picture import sample_picture

_SMALLEST_CELL, _LARGEST_CELL = 5.0, 16.0  # when the size is left to us
_LABEL_SIZE = 2.2
_ARROWS = {"←": (0, -1), "↑": (-1, 0), "↓": (1, 0), "→": (0, 1)}

# Each genre's rules, where the tower's words speak of floors and decks, and a small example.
_GENRES = {
    "icebarn": (
        marked("Draw one path from IN to OUT, between cells that share a side. {rule}"),
        "icebarn/4/4/4gh090do/9/12",
    ),
    "kaisu": (
        marked(
            "Draw one path from S to G that visits every cell once, between cells that share a side. "
            "On its first visit to a region it passes no circle or one, on its second no circle or two, "
            "and so on. The path starts in a first visit, and begins a new visit each time that it crosses "
            "a thick line."
        ),
        "kaisu/4/3/11419400i00ii0ii0iii",
    ),
    "slitherlink": (
        marked(
            "Draw one closed loop along the lines, from dot to dot. It never touches or crosses itself. "
            "A number says how many of its cell's four sides the loop uses."
        ),
        "slither/3/3/213ggg3g0",
    ),
}


def flat_printable(puzzle: FlatPuzzle, options: PaperOptions) -> Printable:
    options.refuse_tower_options(puzzle.source)
    drawing = puzzle_drawing(puzzle)
    cell = options.cell or _fitting_cell(drawing)
    too_small = f"cells of {cell:g} mm are hard to read and to draw in; raise --cell"
    return Printable(
        parts=(_sheet(drawing.framed(Frame(scale=cell))),),
        rules=(_rule_note(puzzle), *puzzle.word_code.notes),
        materials=(tr("pencils and an eraser"),),
        warnings=(too_small,) if cell < _SMALLEST_CELL else (),
        measures=(tr("A cell is {cell} mm wide.", cell=f"{cell:g}"),),
    )


def with_answer_word(puzzle: FlatPuzzle, answer: FlatAnswer, word: str) -> FlatPuzzle:
    links, places = set(answer.links), {}
    for here, others in puzzle.layer.surface.neighbours.items():
        ways = {arrow: (here[0] + down, here[1] + right) for arrow, (down, right) in _ARROWS.items()}
        choices = ["×", *(a + b for a, b in combinations(ways, 2) if ways[a] in others and ways[b] in others)]
        taken = "".join(arrow for arrow, there in ways.items() if link(here, there) in links) or "×"
        if taken in choices:
            places[here] = taken, choices
    reading = tr(
        "Once it is solved, each line gives one letter, by the two ways in which your line leaves that "
        "place; × is for none. r2c3 is row 2, column 3 of the cells, or of the dots if the line joins dots."
    )
    return replace(puzzle, word_code=word_code(word, reading, places))


def _fitting_cell(drawing: Drawing) -> float:
    fitting = fitting_scale(drawing.box, margin=5)
    return max(_SMALLEST_CELL, min(_LARGEST_CELL, int(2 * fitting) / 2))


def _sheet(drawing: Drawing) -> PaperPart:
    box = replace(drawing.box, bottom=drawing.box.bottom + 1.5 * _LABEL_SIZE)
    label = Frame((box.middle[0], box.bottom - _LABEL_SIZE / 2), _LABEL_SIZE)
    return PaperPart(GRID, Drawing(box, drawing.shapes), label, title=tr("grid"))


def _rule_note(puzzle: FlatPuzzle) -> RuleNote:
    rule = puzzle.layer.rule
    picture: Drawing | None
    if rule.name in _GENRES:
        wording, query = _GENRES[rule.name]
        text, example = tr(wording, rule=tr(rule.wording)), read_address(f"puzz.link/p?{query}")
        picture = puzzle_drawing(example, path_shapes(example, next(solutions(example, Search()))))
    else:
        task = tr("Draw one path from S to G") if puzzle.ends else tr("Draw one closed path")
        said = tr("The path visits every light cell.") if puzzle.layer.visit_all else tr(rule.wording)
        text = tr(
            "{task}, between cells that share a side. It uses no cell twice. {said}", task=task, said=said
        )
        picture = sample_picture(type(rule))
    if puzzle.hidden:
        text += tr(" A ? may be any number.")
    return RuleNote(rule.name, tr(rule.title), text, picture)
