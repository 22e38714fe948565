"""The language of all that players read: English as the code has it, or a gettext catalogue's."""

from __future__ import annotations

import gettext
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from towerweave import assets
from towerweave.files import limits, prose
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.text import read_text

if TYPE_CHECKING:
    import polib

ENGLISH = "en"
_FIELD = re.compile(r"\{(\w+)\}")
_ENGLISH = gettext.NullTranslations()
_SPOKEN: ContextVar[gettext.NullTranslations] = ContextVar("language", default=_ENGLISH)
_NAMED = ContextVar("language name", default=ENGLISH)


def tr(text: str, /, **values: object) -> str:
    """The text in the players' language, with each {name} filled in. Spaces at its ends stay as they are."""
    if words := text.strip():
        text = text.replace(words, _SPOKEN.get().gettext(words))
    return _FIELD.sub(lambda field: str(values.get(field[1], field[0])), text)


def marked(text: str) -> str:
    """Puts a constant in the catalogue. It goes through `tr` where it is used."""
    return text


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {_SPOKEN.get().ngettext(noun, plural or noun + 's', number)}"


def ordinal(number: int) -> str:
    return prose.ordinal(number) if _SPOKEN.get() is _ENGLISH else tr("{number}th", number=number)


def listed(items: Iterable[str], most: int = 12, joiner: str = "and") -> str:
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [tr("{count} more", count=len(words) - most + 1)]
    return prose.listed(words, most, tr("or") if joiner == "or" else tr("and"))


def language_tag() -> str:
    """Such as "de", for a web page."""
    found = re.match(r"[A-Za-z]+([-_][A-Za-z0-9]+)*", _SPOKEN.get().info().get("language", ""))
    return found[0].replace("_", "-") if found else ENGLISH


def bundled_catalogues() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(assets.__file__).with_name("languages").glob("*.po"))}


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """`language` is the code of a bundled catalogue, or the name of a .po file."""
    token, named = _SPOKEN.set(_catalogue(language)), _NAMED.set(language)
    try:
        yield
    finally:
        _SPOKEN.reset(token)
        _NAMED.reset(named)


def spoken() -> str:
    """As `speaking` was given it."""
    return _NAMED.get()


def _catalogue(language: str) -> gettext.NullTranslations:
    bundled = bundled_catalogues()
    if language.lower() == ENGLISH:
        return _ENGLISH
    if language.lower() not in bundled and not language.lower().endswith(".po"):
        known = [ENGLISH, *bundled]
        raise InputError(f"--language: there is no {quoted(language)}{did_you_mean(language, known)}")
    path = bundled.get(language.lower()) or Path(language)
    return _read(path, read_text(path, limits.PUZZLE_BYTES))


@lru_cache(maxsize=8)  # an event changes language from team to team
def _read(path: Path, text: str) -> gettext.NullTranslations:
    import polib

    try:
        # The line break keeps polib from taking a short text for the name of another file.
        entries = polib.pofile(f"\n{text}", encoding="utf-8")
        entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        catalogue = gettext.GNUTranslations(io.BytesIO(entries.to_binary()))
        if re.search(r"[/%](?!\s*[1-9])", catalogue.info().get("plural-forms", "")):
            raise ValueError("the formula for plurals could divide by zero")
    except (OSError, ValueError, LookupError, ArithmeticError, RecursionError, SyntaxError) as error:
        line = re.search(r"\(line (\d+)\)", str(error))
        cause = "this is not a gettext catalogue; start from what `towerweave languages de` prints"
        raise InputError(Problem(cause, str(path), int(line[1]) - 1 if line else None)) from None
    problems = [
        Problem(cause, str(path), (entry.linenum or 1) - 1 if entry else None)
        for entry, cause in _faults(entries, catalogue)
    ]
    if problems or not entries.translated_entries():
        raise InputError(*problems[: limits.PROBLEMS] or [Problem("it translates nothing", str(path))])
    return catalogue


def _faults(entries: polib.POFile, catalogue: Any) -> Iterator[tuple[polib.POEntry | None, str]]:
    """What gettext would pass over, to show English or a bare {name} in its place."""
    declared = re.search(r"nplurals *= *([0-9]{1,2})\b", catalogue.info().get("plural-forms", ""))
    forms = int(declared[1]) if declared else 2
    if stray := [number for number in range(1001) if not 0 <= catalogue.plural(number) < forms]:
        yield None, f"Plural-Forms declares {prose.counted(forms, 'form')}, and picks another for {stray[0]}"
    nouns = re.findall(r'msgid "(.*)"\nmsgid_plural', bundled_catalogues()["de"].read_text("utf-8"))
    counted_here = {entry.msgid for entry in entries if entry.msgid_plural}
    for entry in (each for each in entries if not each.obsolete):
        given = {index: text for index, text in entry.msgstr_plural.items() if text}
        is_uncounted = entry.msgstr and entry.msgid in nouns and entry.msgid not in counted_here
        if is_uncounted or (given and set(given) != set(range(forms))):
            yield (
                entry,
                f"{quoted(entry.msgid)} needs {prose.counted(forms, 'plural form')}, from msgstr[0] on",
            )
        used = set(_FIELD.findall(" ".join([entry.msgstr, *given.values()])))
        for name in sorted(used.difference(_FIELD.findall(entry.msgid))):
            yield entry, f"the translation has {{{name}}}, and its English text has not"
