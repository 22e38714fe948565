import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from towerweave import InputError, load
from towerweave.drawing.text_shaping import reads_right_to_left
from towerweave.files.grids import split_rows
from towerweave.files.syntax import parse_toml
from towerweave.files.text import decode

ENGLISH = "1989,The wall came down,true\n2003,Dad bought the boat,true\n" * 5


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Zürich café", "mac-roman"),
        ("Zürich café", "cp1252"),
        ("Käthe fährt nach Köln", "mac-roman"),
        ("Käthe fährt nach Köln", "cp1252"),
        ("Dad’s “boat” – 5 × 3 €", "cp1252"),
        ("Dad’s boat", "mac-roman"),
        ("ÉCOLE à São João, Ærø, Þór, Straße", "cp1252"),
        ("Małgorzata i Paweł", "cp1250"),
        ("Переезд в Москву", "cp1251"),
        ("Анна,Иван", "cp1251"),
        ("東京に引っ越した", "shift-jis"),
        ("山田太郎,鈴木よし子", "shift-jis"),
    ],
)
def test_a_few_words_among_english_rows_are_read_and_called_a_guess(words, encoding):
    text, guesses = f"{ENGLISH}2001,{words},true\n", []
    assert decode(text.encode(encoding), "f.csv", on_guess=guesses.append) == text
    assert len(guesses) == 1


def test_unicode_and_a_given_encoding_are_no_guess():
    assert decode("Zürich".encode(), "f", on_guess=pytest.fail) == "Zürich"
    assert decode(b"Z\x9frich", "f", "cp1252", pytest.fail) == "ZŸrich"
    for encoding, cause in (
        ("klingon", "no text encoding"),
        ("hex", "no text encoding"),
        ("ascii", "not ascii"),
    ):
        with pytest.raises(InputError, match=cause):
            decode(b"Z\x9frich", "f", encoding)


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\ufeff")))
def test_any_utf_8_is_read_as_that(text):
    assert decode(text.encode(), "f", on_guess=pytest.fail) == unicodedata.normalize("NFC", text)


def test_a_puzzle_in_a_code_page_says_so(run, tmp_path):
    text = run("examples", "tiny").out.replace("The Stump", "Zürich")
    (tmp_path / "a.toml").write_bytes(text.encode("mac-roman"))
    tower = load("a.toml")
    assert tower.title.startswith("Zürich")
    assert "MacRoman" in tower.warnings[0]


def test_what_autocorrect_and_habit_do():
    assert [row.cells for row in split_rows("o … x\no…x\n…\t.", True)] == [tuple("o...x")] * 2 + [
        tuple("....")
    ]
    with pytest.raises(InputError, match="nothing between its digits"):
        parse_toml("cells = [{ year = 1,989, text = 'x' }]", "f")


def test_a_line_s_direction_is_that_of_most_of_its_words():
    assert not reads_right_to_left("محمد علي met Bo.")
    assert reads_right_to_left("محمد علي")
    assert reads_right_to_left("Bo התחתן עם דנה בשנת 1989")
