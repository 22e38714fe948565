"""From the bytes that editors and spreadsheets save to plain text."""

from __future__ import annotations

import os
import re
import select
import stat
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.output import note_input

# What editors and spreadsheets save in.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "cp850"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "cp949", "gb18030", "big5"),
)
_ODDS: dict[str | None, float] = {"Windows-1252": 1.05}  # the commonest wins a near tie, as over "Café"
# chardet takes a mostly English list for Windows-1252 whatever it is, so it is shown the other lines alone.
_ASCII_LINE = re.compile(rb"(?<![^\r\n])[\t -~]*+[\r\n]")
# Control codes, lone surrogates and the marks that reorder a line of text.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")

_NO_LETTERS = re.compile(rf"[^\w\s\x00-\x7f]{{{limits.ACCENTS + 1}}}")
_WRITER_SECONDS = 1
IMPORT_ADVICE = "`towerweave import ADDRESS --into DRAFT.toml` makes a floor of it"
FULL_WIDTH = {
    code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)
}  # ASCII, as East Asian keyboards type it


def is_address(text: str) -> bool:
    """Whether it is a web address, also after `Path` has turned its // into /."""
    return bool(re.match(r"\s*<?(?:[a-zA-Z]+://|https?:[/\\]|[\w.-]+\.[a-zA-Z]+/[^?#\s]*[?#])", text))


def read_text(
    path: Path, most_bytes: int, encoding: str | None = None, on_guess: Callable[[str], None] | None = None
) -> str:
    """`on_guess` hears a sentence if the encoding had to be guessed."""
    return decode(read_bytes(path, most_bytes), str(path), encoding, on_guess)


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with open(path, "rb", opener=_open_without_hanging) as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        if is_address(str(path)):
            raise InputError(f"this needs a file, and is given an address; {IMPORT_ADVICE}") from None
        raise InputError(Problem(f"cannot read it: {error.strerror}", str(path))) from None
    except ValueError:
        raise InputError(Problem("cannot read it: no file can have this name", str(path))) from None
    if len(data) > most_bytes:
        raise InputError(Problem(f"the file is over the limit of {most_bytes:,} bytes", str(path)))
    note_input(path)
    return data


def _open_without_hanging(name: str, flags: int) -> int:
    """A named pipe to which nobody comes to write reads as empty, where `open` would wait for ever."""
    if os.name != "posix" or not stat.S_ISFIFO(Path(name).stat().st_mode):
        return os.open(name, flags)
    descriptor = os.open(name, flags | os.O_NONBLOCK)
    select.select([descriptor], [], [], _WRITER_SECONDS)
    os.set_blocking(descriptor, True)
    return descriptor


def decode(
    data: bytes, file: str, encoding: str | None = None, on_guess: Callable[[str], None] | None = None
) -> str:
    """Text with Unix line ends, from Unicode or a code page."""
    import chardet

    found = chardet.detect_all(
        _ASCII_LINE.sub(b"", data), ignore_threshold=True, include_encodings=_ENCODINGS
    )
    best = max(found, key=lambda each: each["confidence"] * _ODDS.get(each["encoding"], 1))
    name = encoding or best["encoding"] or "utf-8"
    try:
        text = data.decode(name).removeprefix("\ufeff")
        if "\0" in text:
            raise UnicodeError
    except UnicodeError:
        cause = f"this is not {encoding} text" if encoding else "this is not a text file"
        raise InputError(Problem(f"{cause}; save it as UTF-8", file)) from None
    except (LookupError, ValueError):
        raise InputError(f"{quoted(name)} is no text encoding; try utf-8 or windows-1252") from None
    if on_guess and not encoding and not name.lower().startswith("utf") and not text.isascii():
        word = next(each for each in re.split(r'[ \t\r\n,;"]', text) if not each.isascii())
        on_guess(f"{file}: its encoding is guessed to be {name}, which reads {quoted(word)}")
    return _composed(text.replace("\r\n", "\n").replace("\r", "\n"), file)


def _composed(text: str, file: str) -> str:
    """Gives each accented letter one spelling. That is slow for many accents, so their number is limited."""
    for run in _NO_LETTERS.finditer(text):
        if all(unicodedata.category(each).startswith("M") for each in run[0]):
            cause = f"a letter is over the limit of {limits.ACCENTS} accents"
            raise InputError(Problem(cause, file, text.count("\n", 0, run.start()) + 1))
    return unicodedata.normalize("NFC", text)


def printable(text: str) -> str:
    """The text with control codes spelled out, so that a terminal or a page shows them as text."""
    return _UNPRINTABLE.sub(lambda code: code[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """For a name or a title, whose second line could pass for a line of a report."""
    return " ".join(text.splitlines()).strip()


def spelling(word: str) -> str:
    """What the ways of typing one keyword share: "Meandering Words" and "meandering-words"."""
    return re.sub(r"[\s_-]+", "", word.translate(FULL_WIDTH).casefold())


def bare(text: str) -> str:
    """What the ways of typing one answer share: its letters and digits, with no case, accents or strokes."""
    letters = unicodedata.normalize("NFKD", text).upper().casefold()
    names = (unicodedata.name(each, each) for each in letters if unicodedata.category(each)[0] in "LNM")
    plain = (
        name
        for name in names
        if not name.startswith("VARIATION") and ("KANA" in name or "COMBINING" not in name)
    )
    return "/".join(name.partition(" WITH ")[0] for name in plain)


def capitals(text: str) -> str:
    """Upper case with one letter for each letter: ß stays, where `upper` would make it SS."""
    return "".join(
        letter.upper() if len(letter.upper()) == 1 else letter
        for letter in text.translate(FULL_WIDTH).replace("ẞ", "ß")
    )


def split_entries(text: str, names: Iterable[str]) -> list[str]:
    """Splits what is typed at commas, except those in one of the names. An entry may be empty."""
    whole = sorted((name for name in names if "," in name), key=len, reverse=True)
    spellings = (r"\s*,\s*".join(re.escape(part.strip()) for part in name.split(",")) for name in whole)
    name = rf"\s*(?:{'|'.join(spellings)})(?=\s*[:,])|" if whole else ""
    return [entry.strip() for entry in re.findall(f"((?:{name})[^,]*),", f"{text},", re.IGNORECASE)]
