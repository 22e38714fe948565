"""What the cells and headings of a fact list mean: years, dates, and words for true and false."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from towerweave.files.text import FULL_WIDTH


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Answers to the question in a heading.
YES = _set("yes y 1 ✓ ✔ ✅ ☑ ja j oui sí si sì sim tak да")
NO = _set("no n 0 ✗ ✘ ❌ ☐ nein non nee não nie nej нет")
# A spreadsheet saves a tick box as one of these, in its own language. They may also speak of the fact itself.
TRUE = _set("true t wahr w vrai verdadero vero waar verdadeiro prawda истина")
FALSE = _set("false f falsch faux falso onwaar fałsz ложь")
# These can speak only of the fact.
TRUTH = _set("truth real correct right stimmt richtig echt wahrheit vérité verdad verità")
LIE = _set("lie lies lied fake untrue wrong invented gelogen lüge erfunden unwahr mensonge mentira bugia")
_NEGATIONS = _set("not nicht pas")
_FILLERS = _set("is it a this that the or and really ist das es eine oder wirklich ou o value wert")
_HEADINGS = {
    "year": _set(
        "year years yr date dates when jahr jahreszahl datum wann année annee an año fecha anno ano data "
        "jaar rok år год дата 年"
    ),
    "text": _set(
        "text fact facts event events headline description statement what happened story ereignis fakt "
        "fakten aussage beschreibung was texte fait événement texto hecho evento testo fatto tekst feit "
        "текст факт событие"
    ),
}

_BEFORE_CHRIST = r"b\.? ?c\.?(?: ?e\.?)?|v\.? ?chr\.?|v\. ?u\. ?z\.?|av\.? ?j\.?-?c\.?|a\. ?c\.?"
_AFTER_CHRIST = r"a\.? ?d\.?|c\.? ?e\.?|n\.? ?chr\.?|u\. ?z\.?|apr?\.? ?j\.?-?c\.?|d\. ?c\.?"
_ERA = re.compile(rf"(?<![^\W\d])(?:({_BEFORE_CHRIST})|{_AFTER_CHRIST})(?![^\W\d])")
_NUMBER = re.compile(r"([-−])?([0-9]{1,5}|[1-9][0-9]?[,. '’][0-9]{3})(?:[.,]0{1,2})?")  # 1,969 and 1969.00
_TIME = re.compile(r"t?(?<![0-9])[0-9]{1,2}(?::[0-9]{2}){1,2}(?:\.[0-9]+)? ?(?:[ap]m|uhr|z|[-+][0-9:]{4,5})?")
_DATE_WORD = re.compile(
    r"(?:j[aä]n|ene|gen|f[eé][bv]|m[aä]r|mrt|maa|a[pbv]r|ma[yig]|mei|jui?[nl]|giu|lug|aug|aoû|ago|se[pt]"
    r"|o[ckt]t|nov|d[eéi][cz]|mon|tue|wed|thu|fri|sat|sun|dien|mitt|donn|frei|sam|sonn"
    r"|spring|s[uo]mmer|autumn|fall|winter|früh|herbst|easter|ostern|christmas|weihnacht)\w*"
    r"|st|nd|rd|th|er|of|the|in|im|am|den|de|le|c|ca|circa|about|um|[年月日]"
)
_LAST_PLAIN_YEAR = 2199  # a spreadsheet's count of days is higher for any date since 1906


@dataclass(frozen=True)
class Year:
    number: int
    is_bare: bool  # typed as a number alone, which might count something else

    @property
    def may_lack_century(self) -> bool:
        return self.is_bare and self.number < 100

    @property
    def may_count_days(self) -> bool:
        return self.is_bare and self.number > _LAST_PLAIN_YEAR


def year_in(cell: str) -> Year | None:
    """From "1969", "44 B.C." or a date. The order of day and month does not matter, as neither is used."""
    text = cell.translate(FULL_WIDTH).casefold().lstrip("'")
    era = _ERA.search(text)
    text = _TIME.sub("", _ERA.sub("", text)).strip()
    sign = -1 if era and era[1] else 1
    if re.fullmatch(r"[0-9][.,][0-9]{1,3}0*e\+?0?3", text):  # a column that is formatted as scientific
        text = f"{float(text.replace(',', '.')):.0f}"
    if found := _NUMBER.fullmatch(text):
        number = int(re.sub(r"\D", "", found[2]))
        return Year(number * (-1 if found[1] else sign), not era and not found[1])
    numbers = re.findall("[0-9]+", text)
    years = numbers[-1:] if era else [each for each in numbers if len(each) == 4]
    if len(years) != 1 or len(numbers) > 3 or len(years[0]) > 5:
        return None
    numbers.remove(years[0])
    is_date = all(len(each) <= 2 and int(each) <= 31 for each in numbers)
    if is_date and all(map(_DATE_WORD.fullmatch, re.findall(r"[^\W\d]+", text))):
        return Year(sign * int(years[0]), False)
    return None


def words_in(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+|[✓✔✅☑✗✘❌☐]", cell.translate(FULL_WIDTH).casefold())


def truth_word(cell: str) -> str:
    """The cell as one word, to look up in the sets above."""
    words = words_in(re.sub(r"^([01])[.,]0+$", r"\1", cell))
    is_denial = len(words) == 2 and _NEGATIONS & set(words) and (TRUE | TRUTH) & set(words)
    if is_denial or words == ["made", "up"]:
        return "lie"
    return " ".join(words)


def heading_key(cell: str) -> str | None:
    """One of year and text; true or false, for what it asks of a fact; or "either", as in "Truth or lie"."""
    typed = re.sub(r"(?<=^is)(?=true|false)|(?<=true)or(?=false)", " ", cell.casefold())
    words = set(words_in(typed)) - _FILLERS
    for key, known in _HEADINGS.items():
        if words and words <= known:
            return key
    words -= YES | NO | {"fact"}
    says_true, says_false = words & (TRUE | TRUTH), words & (FALSE | LIE)
    if words - says_true - says_false - _NEGATIONS or not (says_true or says_false):
        return None
    if says_true and (says_false or (words & _NEGATIONS and {"or", "oder"} & set(words_in(typed)))):
        return "either"
    return "true" if bool(says_true) != bool(words & _NEGATIONS) else "false"


def are_row_numbers(cells: Sequence[str]) -> bool:
    """Whether they count up in ones from a small number."""
    numbers = [int(found[1]) for cell in cells if (found := re.fullmatch(r"#?([0-9]{1,3})[.)]?", cell))]
    return len(numbers) == len(cells) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
