import re
from pathlib import Path

import polib
import pytest

from tests.messages import messages
from tests.paper import pseudo, reader
from towerweave.files.language import bundled_catalogues, counted, speaking

ENGLISH = re.compile(r"\b(the|and|of|is|path|row)\b")
HEADER = 'msgid ""\nmsgstr ""\n"Language: fr\\n"\n\n'


@pytest.mark.parametrize("code", bundled_catalogues())
def test_a_bundled_catalogue_has_every_text_with_all_its_fields(code):
    """If this fails, run `python -m tests.messages`, and translate what it adds."""
    catalogue = polib.pofile(str(bundled_catalogues()[code]))
    assert {entry.msgid for entry in catalogue.translated_entries()} == set(messages())
    for entry in (each for each in catalogue if not each.msgid_plural):
        assert set(re.findall(r"{\w+}", entry.msgstr)) == set(re.findall(r"{\w+}", entry.msgid))


@pytest.mark.parametrize("example", ["tiny", "tarot", "letters", "heartbreaker"])
def test_the_parts_and_rules_have_no_english_left(run, example):
    assert run("print", example, "-o", "parts.pdf", "--language", "de").code == 0
    text = reader.text("parts.pdf")
    assert "Originalgröße" in text
    assert not ENGLISH.findall(text)


@pytest.mark.parametrize("command", ["hints", "explain"])
def test_hints_and_steps_have_no_english_left(run, command):
    done = run(command, "tiny", "--language", "de")
    assert "der Weg" in done.out
    assert not ENGLISH.findall(done.out)


@pytest.mark.parametrize("example", ["heartbreaker", "tarot", "letters"])
def test_a_board_s_steps_have_no_english_left(run, example):
    done = run("explain", example, "--language", "de")
    assert "Legt" in done.out
    assert not ENGLISH.findall(done.out)


@pytest.mark.parametrize(
    "arguments",
    [
        "three-floors --answer-word owl --teams 2 --hold-back silo --example tiny",
        "tiny --flat --format stl",
        "tiny --cell 70",
        "time-weave",
        "tarot",
        "letters",
        "heartbreaker",
    ],
)
def test_no_untranslated_word_reaches_a_kit(run, arguments):
    example, *flags = arguments.split()
    pseudo.write_catalogue("ru.po")
    assert run("kit", example, "-o", "kit", "--language", "ru.po", *flags).code == 0
    own = [*pseudo.own_words(example), *pseudo.own_words("tiny"), "five gigawatts by mid max"]
    files = [file for file in Path("kit").rglob("*") if file.suffix in (".pdf", ".html", ".txt")]
    found = {str(file): pseudo.untranslated(pseudo.words_of(file), own) for file in files}
    assert len(found) >= 8
    assert {name: words for name, words in found.items() if words} == {}


def test_the_page_to_play_says_its_language(run):
    assert run("play", "tiny", "-o", "play.html", "--language", "de").code == 0
    page = Path("play.html").read_text("utf-8")
    assert '<html lang="de"' in page
    assert "Neu anfangen" in page


def plurals(count, formula, *forms):
    header = f'{HEADER.strip()}\n"Plural-Forms: nplurals={count}; plural={formula};\\n"\n\n'
    return f'{header}msgid "cell"\nmsgid_plural "cells"\n' + "".join(
        f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms)
    )


def test_a_catalogue_may_have_three_plural_forms(run):
    Path("pl.po").write_text(plurals(3, "n==1 ? 0 : n<5 ? 1 : 2", "a", "b", "c"))
    with speaking("pl.po"):
        assert [counted(number, "cell") for number in (1, 2, 5)] == ["1 a", "2 b", "5 c"]


def test_a_catalogue_of_ones_own_may_be_incomplete(run):
    Path("fr.po").write_text(HEADER + 'msgid "Draw the path"\nmsgstr "Tracez le chemin à deux"\n', "utf-8")
    assert run("print", "tiny", "-o", "parts.pdf", "--language", "fr.po").code == 0
    text = reader.text("parts.pdf")
    assert "Tracez le chemin à deux" in text
    assert "Build the tower" in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Draw the path = Tracez", "not a gettext catalogue"),
        (HEADER, "translates nothing"),
        (plurals(3, "n%3", "a", "b"), 'fr.po:6: "cell" needs 3 plural forms'),
        (plurals(2, "n>1", "a", ""), '"cell" needs 2 plural forms'),
        (plurals(2, "n>1", "a", "b", "c"), '"cell" needs 2 plural forms'),
        (plurals(2, "n%3", "a", "b"), "picks another for 2"),
        (plurals(2, "n>1", "a", "{n} b"), "the translation has {n}"),
        (HEADER + 'msgid "cell"\nmsgstr "sens"\n', '"cell" needs 2 plural forms'),
        (
            HEADER + 'msgid "Hint {number}"\nmsgstr "Indice {nombre}"\n',
            "fr.po:5: the translation has {nombre}",
        ),
        (HEADER.strip() + '\n"Plural-Forms: nplurals=2; plural=n/0;\\n"\n', "not a gettext catalogue"),
        (HEADER.strip() + '\n"Plural-Forms: nplurals=2; plural=1%(n-999);\\n"\n', "not a gettext catalogue"),
    ],
)
def test_a_bad_catalogue_is_refused(run, text, cause):
    Path("fr.po").write_text(text, "utf-8")
    done = run("hints", "tiny", "--language", "fr.po")
    assert (done.code, cause in done.err) == (2, True)


def test_a_copy_of_a_catalogue_never_replaces_a_file(run):
    assert run("languages", "de", "-o", "mine.po").code == 0
    assert run("languages", "de", "-o", "mine.po").code == 2
    assert run("hints", "tiny", "--language", "mine.po").out == run("hints", "tiny", "--language", "de").out
