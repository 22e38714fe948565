"""`generate heartbreaker`, `generate tarot` and `generate letters`."""

from random import Random

import pytest

import towerweave
from towerweave.placement.heartbreaker.generate import plant
from towerweave.placement.heartbreaker.model import RANKS
from towerweave.placement.model import Filling

SMALL = [
    ("heartbreaker", "--ranks", "j q k a"),
    ("heartbreaker", "--ranks", "QK", "--decks", 2),
    ("tarot", "--size", 4),
    ("letters", "--rows", 2, "--columns", 4),
    ("letters",),
]


@pytest.mark.parametrize("arguments", SMALL)
def test_a_generated_puzzle_is_unique_and_has_cells_to_fill(run, arguments):
    assert run("generate", *arguments, "-o", "new.toml", "--seed", 1).code == 0
    board = towerweave.load("new.toml")
    result = towerweave.solve(board)
    assert (result.status, result.warnings) == ("unique", ())
    assert len(board.settled) <= len(board.cells) / 2


@pytest.mark.parametrize("arguments", SMALL[::2])
def test_the_heading_of_a_file_makes_the_same_bytes_in_another_process(run, spawn, tmp_path, arguments):
    run("generate", *arguments, "-o", "first.toml", "--seed", 5)
    run("generate", *arguments, "-o", "other.toml", "--seed", 6)
    first = (tmp_path / "first.toml").read_text()
    spawn(*first.splitlines()[0].partition("towerweave")[2].split(), "-o", "again.toml")
    assert (tmp_path / "again.toml").read_text() == first
    assert towerweave.load("other.toml") != towerweave.load("first.toml")


@pytest.mark.parametrize("decks", [1, 2])
def test_a_planted_deck_of_any_size_keeps_every_rule(decks):
    random = Random(0)
    for count in range(13):
        ranks = ["Q", *random.sample([rank for rank in RANKS if rank != "Q"], count)]
        full = next(filter(None, (plant(ranks, decks, None, random) for _ in range(50))))
        assert len(full.cells) == 4 * len(ranks) * decks
        assert towerweave.check(full, Filling(full.grid)).ok


def test_a_puzzle_file_is_overwritten_only_when_told(run, tmp_path):
    (tmp_path / "mine.toml").write_text("my work")
    assert run("generate", "letters", "-o", "mine.toml").code == 2
    assert (tmp_path / "mine.toml").read_text() == "my work"
    assert run("generate", "letters", "-o", "mine.toml", "--force").code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("heartbreaker", "--ranks", "J K"), "must include Q"),
        (("heartbreaker", "--ranks", "Q X"), 'unknown rank "X"'),
        (("letters", "--rows", 6, "--columns", 6), "only 26 letters"),
    ],
)
def test_sizes_that_cannot_be(run, tmp_path, arguments, message):
    done = run("generate", *arguments, "-o", "new.toml")
    assert (done.code, message in done.err, list(tmp_path.iterdir())) == (2, True, [])
