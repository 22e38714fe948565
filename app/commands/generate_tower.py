"""`towerweave generate tower`."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.commands.generate import output_option, proven, seed_or_new, title_option
from towerweave.commands.tower_options import around_option, floor_rules, floors_option, high_option
from towerweave.core.explanation import minutes_text
from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.language import ENGLISH, spoken
from towerweave.files.output import refuse_bad_target, write_files
from towerweave.files.prose import counted, listed, shell_word
from towerweave.files.tables import Table
from towerweave.files.text import capitals, printable, read_text
from towerweave.loading import puzzle_path

if TYPE_CHECKING:
    from towerweave.solver.search import Search
    from towerweave.tower.generate.tuning import Generated
    from towerweave.tower.model.tower import Tower

HEADING = re.compile(r"^# (Made by|Its grade): .*\n", re.MULTILINE)  # of a generated file


@dataclass(frozen=True)
class _Request:
    """The options that decide the file. Each is None unless it was typed."""

    source: str | None
    around: int | None
    high: int | None
    floors: str | None
    flips: bool | None
    difficulty: str | None
    words: str | None
    encoding: str | None
    title: str | None
    minutes: int | None
    redo: Sequence[str]

    def command_line(self, seed: int) -> str:
        language = None if spoken() == ENGLISH else spoken()
        values = {"from": self.source, **vars(self), "source": None, "flips": None, "redo": None}
        pairs = [
            *values.items(),
            *(("redo", name) for name in self.redo),
            ("language", language),
            ("seed", seed),
        ]
        typed = (f"--{name} {shell_word(str(value))}" for name, value in pairs if value is not None)
        return printable(
            " ".join(["towerweave generate tower", *["--no-flips"] * (self.flips is False), *typed])
        )


@click.command("tower")
@output_option
@around_option
@high_option
@floors_option
@click.option(
    "--flips/--no-flips", default=None, help="Whether floors may stand upside down.  [default: flips]"
)
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"], case_sensitive=False),
    help="The grade that verify gives it. None needs trial and error.  [default: medium]",
)
@click.option(
    "--words", metavar="WORD,…", help="Your own words for the floors that spell, or a text file of them."
)
@click.option("--from", "source", metavar="DRAFT.toml", help="Finish this draft; --floors adds floors to it.")
@click.option("--redo", multiple=True, metavar="NAME", help="With --from: make just this layer again.")
@click.option(
    "--minutes",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Choose the size and floors for this solving time.",
)
@common.language_option
@common.workers_option
@common.encoding_option
@title_option
@click.option("--save-answer", type=common.PATH, metavar="A.json", help="Write the solution too.")
@common.seed_option
@common.force_option
@common.rules_option
def command(
    output: Path, save_answer: Path | None, seed: int | None, force: bool, workers: int | None, **options: Any
) -> None:
    """Make a tower that is proven to have one solution, or finish your draft of one.

    Floors take any number and mix of rules, such as kaisu, icebarn and silo; a wrong name lists them all.
    A draft keeps its floors, its clues and the stretches that its `path` grids draw.

    \b
    Examples:
      towerweave generate tower -o full.toml --seed 7
      towerweave generate tower -o small.toml --around 8 --high 3 --floors silo,icebarn --difficulty easy
      towerweave generate tower -o done.toml --from draft.toml --words picnic,lantern
      towerweave generate tower -o again.toml --from full.toml --redo silo
    """
    from towerweave.tower.files.write import rewritten_text, tower_text

    request = _Request(**options)
    seed = seed_or_new(seed)
    path = puzzle_path(request.source) if request.source else None
    typed = read_text(path, limits.PUZZLE_BYTES, request.encoding, common.warn_of_guess) if path else ""
    _refuse_clashes(request)
    words = [] if request.words is None else _words(request.words, request.encoding)
    _refuse_bad_targets(output, save_answer, force)
    with common.searching("Generating", workers=workers) as search:
        draft, made = _made(request, typed, words, Random(seed), search)
        tower, answer = made.tower, made.answer
        body = rewritten_text(HEADING.sub("", typed), draft, tower) if typed else tower_text(tower)
        text = f"# Made by: {request.command_line(seed)}\n# Its grade: {made.grade}\n{body}"
        result = proven(text, output, search)
    if result.solutions != (answer,):
        raise RuntimeError("the generated tower's solution is not the one that was planted")
    files = {output: text.encode()}
    if save_answer:
        files[save_answer] = f"{json.dumps(answer.to_json(), indent=1)}\n".encode()
    write_files(files, force)

    size = f"{counted(len(tower.floors), 'floor')}, {tower.around} around, seed {seed}"
    terminal.say(f"Wrote {listed(map(str, files))}: {size}. It is proven to have one solution.")
    terminal.say(
        f"Its grade is {made.grade}, in {counted(len(made.steps), 'step')}. {minutes_text(made.steps)}"
    )
    terminal.warn(result.warnings)


def _made(
    request: _Request, typed: str, words: Sequence[str], random: Random, search: Search
) -> tuple[Tower, Generated]:
    """And the draft that it was made of."""
    from towerweave.tower.generate import sizing, stages

    grade = request.difficulty or stages.USUAL_DIFFICULTY
    if request.redo:
        old = _draft(request, typed, words, random)
        names = [_layer_to_redo(old, name) for name in request.redo]
        return old, stages.redo(old, names, request.difficulty, random, search)
    if request.minutes is None:
        draft = _draft(request, typed, words, random)
        return draft, stages.finish(draft, grade, random, search)
    drafts = []

    def make(size: sizing.Size) -> Generated:
        sized = replace(request, around=size.around, high=size.high, floors=",".join(size.floors))
        drafts.append(_draft(request if typed else sized, typed, words, random))
        return stages.finish(drafts[-1], grade, random, search)

    choices = sizing.sizes(request.around, request.high, floor_rules(request.floors))
    if request.words:
        choices = [each for each in choices if each.floors[1:]] or choices  # the second floor spells
    made = sizing.timed(request.minutes, grade, choices[:1] if typed else choices, make)
    return drafts[-1], made


def _layer_to_redo(tower: Tower, name: str) -> str:
    if name not in tower.layers:
        raise InputError(f"--redo: there is no layer {quoted(name)}{did_you_mean(name, tower.layers)}")
    if tower.layers[name].rule.is_vouched:
        raise InputError(f"--redo: {name} has a rule of your own, for which no clues can be made")
    return name


def _refuse_clashes(request: _Request) -> None:
    has_draft, changes = request.source is not None, (request.floors, request.words, request.minutes)
    clashes = {
        "--around does not go with --from: the draft's grids decide it": has_draft and request.around,
        "--flips and --no-flips do not go with --from: set flips in the draft": has_draft
        and request.flips is not None,
        "with --from, --high is only for the floors that --floors adds": has_draft
        and request.high
        and not request.floors,
        "--redo needs --from, which names the tower": request.redo and not has_draft,
        "--redo does not go with --floors, --words or --minutes": request.redo and any(changes),
    }
    if any(clashes.values()):
        raise InputError(*(cause for cause, clashing in clashes.items() if clashing))


def _refuse_bad_targets(output: Path, save_answer: Path | None, force: bool) -> None:
    refuse_bad_target(output, force)
    if save_answer:
        refuse_bad_target(save_answer, force)
        if save_answer.resolve() == output.resolve():
            raise InputError("--save-answer and --output name the same file")


def _draft(request: _Request, typed: str, words: Sequence[str], random: Random) -> Tower:
    from towerweave.tower.generate import drafts
    from towerweave.tower.generate.own_words import with_words
    from towerweave.tower.rules.toolkit.word_list import words_of_length

    rules = floor_rules(request.floors)
    if request.source is None:
        around, high = request.around or drafts.USUAL_AROUND, request.high or drafts.USUAL_HEIGHT
        draft = drafts.blank_draft(
            around, high, rules or drafts.USUAL_FLOORS, request.flips is not False, random
        )
    else:
        table = Table.from_toml(typed, request.source)
        draft = table.read(lambda each: drafts.read_draft(each, rules, request.high, random))
    if request.title is not None:
        draft = replace(draft, title=request.title)
    if words:
        draft, left = with_words(draft, words)
        terminal.warn(
            [f"there is no room for {listed(left)}; a larger or a second floor takes more"] if left else []
        )
    elif not words_of_length(4) and any(
        each.rule.has_words and drafts.is_blank(each) for each in draft.floors
    ):
        raise InputError(f"no words are bundled for {quoted(spoken())}; give your own with --words")
    return draft


def _words(typed: str, encoding: str | None) -> list[str]:
    """No word has a dot or a slash, so text with one names a file."""
    is_file = bool(re.search(r"[./\\]", typed))
    text = read_text(Path(typed), limits.PUZZLE_BYTES, encoding, common.warn_of_guess) if is_file else typed
    words = list(dict.fromkeys(map(capitals, re.findall(r"[^\s,;]+", text))))
    causes = [
        f"the word {quoted(word)} must be letters and nothing else" for word in words if not word.isalpha()
    ]
    if causes or not words:
        place = typed if is_file else "--words"
        raise InputError(
            *(Problem(cause, place) for cause in causes[: limits.PROBLEMS] or ["it holds no word"])
        )
    return words
