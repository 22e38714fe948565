import datetime
import re
import shlex

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from towerweave import InputError, load
from towerweave.weave.generate.cells import year_in
from towerweave.weave.generate.fact_lists import Event, holds_facts, pasted_facts, read_facts
from towerweave.weave.generate.people_lists import holds_people, read_people
from towerweave.weave.generate.spreadsheet import from_file, from_text

EVENTS = [Event(1969, "Moon, at last", True), Event(-44, 'César says "et tu"', False)]
FIELDS = ("year", "text", "truth", "tile", "id", "mark")


def facts(text, **named):
    return read_facts(from_text(text, "f.csv"), named)


def people(text, **named):
    return read_people(from_text(text, "p.csv"), named)


def with_truths(heading, first, second):
    return f"Year;Fact;{heading}\n1969;Moon;{first}\n1970;Mars;{second}\n1971;Sun;{first}\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'year,text,truth\n1969,"Moon, at last",true\n-44,"César says ""et tu""",false\n',
        'TRUTH;Event;Year;\r\n;;;\r\nWAHR;Moon, at last;1.969;\r\nFALSCH;César says "et tu";44 BC;\r\n',
        '\t1969.0\tMoon,\u00a0at last\ttrue\n\n\t44 bce\tCésar says "et tu"\tFalse',
        'sep=;\ntrue;AD 1969;"Moon,\nat last"\nfalse;-44;César says "et tu"',
    ],
)
def test_facts_as_spreadsheets_save_them(tmp_path, text, encoding):
    (tmp_path / "f.csv").write_bytes(text.encode(encoding))
    sheet = from_file(tmp_path / "f.csv", holds_facts)
    assert (read_facts(sheet), sheet.notes) == (EVENTS, [])


@pytest.mark.parametrize(
    ("heading", "true", "false"),
    [
        ("True?", "yes", "no"),
        ("Is it true?", "1", "0"),
        ("is_true", "TRUE", "FALSE"),
        ("Lie?", "no", "yes"),
        ("Gelogen?", "nein", "ja"),
        ("Not true", "n", "y"),
        ("Fake (y/n)", "N", "Y"),
        ("Stimmt?", "stimmt", "gelogen"),
        ("Stimmt das?", "stimmt", "stimmt nicht"),
        ("Truth or lie", "truth", "lie"),
        ("True/False", "T", "F"),
        ("Kind", "true", "lie"),
        ("Wahr", "ｊａ", "nein"),
    ],
)
def test_a_truth_means_what_its_heading_asks(heading, true, false):
    assert [event.truth for event in facts(with_truths(heading, true, false))] == [True, False, True]


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("Photo?", "yes", "no"),
        ("Printed", "TRUE", "FALSE"),
        ("Lie?", "TRUE", "FALSE"),
        ("Truth or lie", "yes", "no"),
        ("Real photo", "1", "0"),
        ("Lie?", "x", ""),
    ],
)
def test_a_column_in_doubt_is_refused_until_it_is_named(heading, first, second):
    text = with_truths(heading, first, second)
    with pytest.raises(InputError, match=re.escape(f'"Year", "Fact" and "{heading}"')):
        facts(text)
    assert [event.truth for event in facts(text, true=heading)] == [True, False, True]
    assert [event.truth for event in facts(text, false="3")] == [False, True, False]
    assert [event.truth for event in facts(text, true="all")] == [True, True, True]


@pytest.mark.parametrize(
    ("year", "cells"),
    [
        (1989, "1989|1,989|1989.0|14.07.1989|7/14/1989|1989-07-14|1989-07-14 00:00:00|1989-07-14T09:30:00Z"),
        (1989, "July 14th, 1989|14. März 1989|Fri, 14 Jul 1989|Summer 1989|1989年7月14日|１９８９|c. 1989"),
        (-44, "44 BC|44 B.C.|44 v. Chr.|44BCE|−44|15 March 44 BC|44 av. J.-C."),
        (79, "AD 79|79 n. Chr.|24 August A.D. 79|79 CE"),
        (None, "14.07.89|1980s|1989-1991|before 1989|sixties|Apollo 11|1989/90|12:30|"),
    ],
)
def test_years_as_people_write_them(year, cells):
    read = {cell: (found := year_in(cell)) and found.number for cell in cells.split("|")}
    assert read == dict.fromkeys(read, year)


@pytest.mark.parametrize(
    "text",
    [
        "Nr.;Datum;Text\n1;20.07.1969;Moon\n2;09.11.1989;Wall",
        "1,1969,Moon\n2,1989,Wall",
        "Party,2026,\n,,\nyear,text,\n1969,Moon\n1989,Wall",
        "Milloin;Mitä\n20.7.1969;Moon\n9.11.1989;Wall",
        "year,text,source\n1969,Moon,NASA\nyear,text,source\n1989,Wall,Dad\n1989,wall,Mum",
    ],
)
def test_row_numbers_titles_and_remarks_are_no_facts(text):
    assert facts(text) == [Event(1969, "Moon", True), Event(1989, "Wall", True)]


def test_what_is_left_out_is_told():
    sheet = from_text("Our facts\nyear,text,source\n1969,Moon,x\n1969,moon,x\n1999,Party,x", "f")
    read_facts(sheet)
    assert [note.split(":")[1] for note in sheet.notes] == ["1", "2", "4"]


def test_a_small_year_is_one_in_a_list_of_history():
    assert [event.year for event in facts("year,text\n79,Vesuvius\n1066,Hastings")] == [79, 1066]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("year,text\nsixties,Moon", ':2: "sixties" in the column "year" is not a year'),
        ("year,text\n1969,Moon\n71,Sun", ':3: "71" .* no century'),
        ("date,text\n32697,Moon", "count of days"),
        ("Nr.,Text\n1,Moon\n2,Sun", "which column holds the years"),
        ("Room,Text\n1204,Moon\n1310,Sun", "year=Room"),
        ("Year,Date,Text\n1969,1.1.1970,Moon", "which column holds the years"),
        ("year,text,truth\n1969,Moon,\n1970,A,no\n1971,B,yes", ':2: the truth is ""'),
        ("year,text,Totta\n1969,Moon,kyllä\n1970,Sun,ei", 'whether the column "Totta"'),
        ("year,text,notes\n1969,Moon,\n1970,Sun,this is a lie", 'whether the column "notes"'),
        ("year,text,true,lie\n1969,Moon,yes,yes", "whether the column"),
        ("1969,Moon,yes\n1970,Sun,no", "false=3"),
        ("year,text\n1969,Moon, at last\n1970,Sun", ':2: "at last" has no heading'),
        ("year,text,truth\n1969,Moon,true\n1969,Moon,false", "the opposite truth"),
        ('year,text\n1969,"Moon\n1970,Sun', ":2: this is not valid CSV"),
        ("1969,Moon,Sun", "which column holds the facts' texts"),
        ("", "no facts"),
    ],
)
def test_an_unclear_list_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        facts(text)


def test_the_flag_that_a_refusal_shows_can_be_typed(run, tmp_path):
    rows = "".join(f"2003;fact {n};{'ja' if n in 'ab' else 'nein'}\n" for n in "abcd")
    (tmp_path / "f.csv").write_text(f"Anlass;Titel;Spaß, oder?\n{rows}", "utf-8")
    command = ["generate", "weave", "-o", "w.toml", "--message", "e", "--facts", "f.csv"]
    flag = []
    for choice in (0, 1):  # the years, and then the second way to read the truths
        said = " ".join(run(*command, *flag).err.split())
        flag = shlex.split(re.findall(r'--columns (?:"[^"]*"|\S+)', said)[choice])
    assert run(*command, *flag).code == 0
    written = {fact.text for strip in load("w.toml").strips.values() for fact in strip.cells if fact.truth}
    assert written & {"fact c", "fact d"}
    assert not written & {"fact a", "fact b"}
    for wrong, cause in (("year=Jahr", 'headed "Jahr"'), ("when=1", "the keys are"), ("first=1", "--people")):
        assert cause in run(*command, "--columns", wrong).err


def test_a_workbook_with_both_lists(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "party.xlsx"
    for row in (["Sie", "Er"], ["Ada", "Bo"]):
        book.active.append(row)
    sheet = book.create_sheet("Facts")
    for row in ([], ["Our party"], ["Date", "Fact", "True"], [datetime.date(1969, 7, 20), "Moon", True]):
        sheet.append(row)
    sheet.append([1989, "Wall", False])
    book.save(path)
    found = from_file(path, holds_facts)
    assert read_facts(found) == [Event(1969, "Moon", True), Event(1989, "Wall", False)]
    assert found.rows[-1].line == 5
    assert read_people(from_file(path, holds_people)) == [("Ada", "Bo")]
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(InputError, match='"Facts" and "Facts Copy"'):
        from_file(path, holds_facts)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(InputError, match="cannot read this workbook"):
        from_file(path, holds_facts)


@pytest.mark.parametrize(
    "top",
    [
        "",
        "Guest,Partner\n",
        "Sie,Er\n",
        "Guest Name,Partner's name\n",
        "Person 1,Person 2\n",
        "Who is coming, and with whom\n",
        "Our wedding, June 2026\n",
        "Seating\n\nBride,Groom\n",
    ],
)
def test_a_heading_is_no_pair(top):
    pairs = [("Mr Mann", "Mrs Mann"), ("Cy", "Di"), ("Ed", "Flo")]
    assert people(f"{top}Mr Mann,Mrs Mann\nCy,Di\nEd,Flo\n") == pairs


def test_people_among_other_columns():
    pairs = [("Lee, Ann", "Ray, Bo"), ("Fox, Cy", "Orr, Di")]
    assert people("Lee, Ann;Ray, Bo\nFox, Cy;Orr, Di") == pairs
    assert people("1;Lee, Ann;Ray, Bo\n2;Fox, Cy;Orr, Di") == pairs
    text = "Name;Host;Partner\nx;Lee, Ann;Ray, Bo\ny;Fox, Cy;Orr, Di"
    assert people(text, first="host", second="3") == pairs
    for unclear in (text, "First name,Last name\nAnn,Lee", "Ann,her husband\nCy,Di\nEd,Flo"):
        with pytest.raises(InputError, match="first=HEADING"):
            people(unclear)


def test_a_paste_goes_by_its_headings_or_else_by_place():
    moon = {"year": 1969, "text": "Moon", "truth": False}
    assert pasted_facts("Year\tFact\tTrue\r\n1969\tMoon\tno\r\n", FIELDS, 3) == [moon]
    assert pasted_facts("Lie?\tTile\tDate\tFact\nyes\t/\t1.2.1969\tMoon", FIELDS) == [moon | {"tile": "/"}]
    assert pasted_facts("Year,Fact,True\n1969,Moon,false", FIELDS) == [moon]
    assert pasted_facts("1969\tMoon\tfalse", FIELDS) == [moon]
    assert pasted_facts("Moon, at last\nSun", FIELDS, 1) == [{"text": "Moon, at last"}, {"text": "Sun"}]
    with pytest.raises(InputError, match=r'"Photo\?" has no place'):
        pasted_facts("Year\tFact\tPhoto?\n1969\tMoon\tno", FIELDS)


@given(
    st.lists(
        st.sampled_from(
            [*',;\t\n" #', "year", "text", "truth", "lie", "1969", "1", "no", "x", "sep=", "name"]
        )
    ).map("".join),
    st.sampled_from([{}, {"true": "x"}, {"year": "1", "false": "lie"}]),
)
def test_any_list_is_read_or_refused(text, named):
    for read in (lambda: facts(text, **named), lambda: people(text), lambda: pasted_facts(text, FIELDS)):
        try:
            assert isinstance(read(), list)
        except InputError as refusal:
            assert refusal.problems
