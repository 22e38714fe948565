"""A made-up language in Cyrillic letters, so that any Latin word in it has been left untranslated."""

import json
import re
import string
import tomllib

import polib

from tests.messages import messages
from tests.paper import reader
from towerweave.loading import example_files

_LETTERS = "абцдефгчийклмнопщрстувшхыз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
# Cells, the names of a kit's files, of sheets of paper and of the program, and its options.
_NO_WORDS = re.compile(
    r"\br\d+c\d+\b|[\w/-]+\.(pdf|html|txt|json|stl)|\w+/solids|towerweave|"
    r"--assembly\s+\S+([:,]\s*\S+)*|--[a-z-]+"
)
_NAMES = ("Ann", "Bo", "Cy", "Di", "Heartbreaker")  # in the rules' pictures; and a genre's


def write_catalogue(path):
    def pseudo(text):
        return re.sub(r"({\w+}|--[a-z-]+)|.", lambda found: found[1] or found[0].translate(_CYRILLIC), text)

    catalogue = polib.POFile()
    catalogue.metadata = {"Language": "ru", "Content-Type": "text/plain; charset=UTF-8"}
    for text, plural in messages().items():
        forms = {"msgid_plural": plural, "msgstr_plural": {0: pseudo(text), 1: pseudo(plural)}}
        catalogue.append(polib.POEntry(msgid=text, **forms if plural else {"msgstr": pseudo(text)}))
    catalogue.save(str(path))


def own_words(example):
    """What its setter wrote for guests. A floor's name counts only if it is not its rule's."""

    def texts(value, key=""):
        if isinstance(value, dict):
            rule = value.get("rule")
            return [
                t
                for k, each in value.items()
                if k not in ("kind", "rule") and each != rule
                for t in texts(each, k)
            ]
        if isinstance(value, list):
            return [text for each in value for text in texts(each, key)]
        return [value] if isinstance(value, str) else []

    return texts(tomllib.loads(example_files()[example].read_text("utf-8")))


def untranslated(text, own):
    """Single letters and runs of capitals are clues."""
    text = _NO_WORDS.sub(" ", text)
    for phrase in sorted(own, key=len, reverse=True):
        if len(phrase) > 2:
            text = re.sub(
                r"(?<![A-Za-z])" + r"\s*".join(map(re.escape, phrase.split())) + r"(?![a-z])", " ", text
            )
    return {word for word in re.findall(r"[A-Za-z]{2,}", text) if not word.isupper()} - set(_NAMES)


def words_of(file):
    """All that a file of a kit can show. The browser tests look at what a page's scripts make of its data."""
    if file.suffix == ".pdf":
        return reader.text(file)
    text = file.read_text("utf-8")
    if file.suffix == ".txt":
        return re.sub(r"(?m)^  [\w-]+(?= +\d+ +[\d.]+ ×)", "", text)  # the names of the solids' files

    def shown(value, key):
        if isinstance(value, dict):
            return " ".join(
                shown(v, "text" if key == "words" else k) for k, v in value.items() if k != "tour"
            )
        if isinstance(value, list):
            return " ".join(shown(each, key) for each in value)
        is_shown = key in ("text", "texts", "title", "detail", "status", "legend", "ending", "year")
        return re.sub(r"{\w+}|^#.*", "", value) if is_shown and isinstance(value, str) else ""

    return shown(json.loads(re.search('id="data">(.*?)</script>', text)[1]), "")
