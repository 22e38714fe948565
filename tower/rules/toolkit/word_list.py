"""The bundled words that generated floors spell."""

from functools import cache
from importlib.resources import files

from towerweave.files.language import language_tag

LONGEST = 12


def words_of_length(length: int) -> list[str]:
    """In the players' language."""
    return [word for word in bundled_words(language_tag()) if len(word) == length]


@cache
def bundled_words(language: str) -> tuple[str, ...]:
    path = files("towerweave.assets").joinpath(f"words-{language.partition('-')[0].lower()}.txt")
    lines = path.read_text("utf-8").splitlines() if path.is_file() else ()
    return tuple(word for line in lines if not line.startswith("#") for word in line.split())
