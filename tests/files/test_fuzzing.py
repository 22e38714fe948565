import base64
import zlib
from random import Random

import pytest

from tests.app.bundled import fixture
from tests.files.fuzz import edited, is_accepted
from tests.files.readers import readers
from towerweave import InputError, load
from towerweave.files.language import speaking
from towerweave.studio import drafts


def test_every_reader_takes_or_refuses_edited_input_and_never_crashes(tmp_path):
    random = Random(1)
    for name, samples in readers(tmp_path).items():
        for good, read in samples:
            read(good)
        tries = random.choices(samples, k=60)
        assert not all([is_accepted(read, edited(good, random)) for good, read in tries]), name  # noqa: C419


def test_a_plural_formula_that_is_no_expression_is_refused(tmp_path):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n !=!1);\\n"\n'
    (tmp_path / "own.po").write_text(f'{header}\nmsgid "Rules"\nmsgstr "Regeln"\n')
    with pytest.raises(InputError, match="not a gettext catalogue"), speaking(str(tmp_path / "own.po")):
        pass


def test_a_penpa_grid_of_negative_width_is_refused():
    text = "square,-4,3,38,0,1,1\n[0,0,0,0]\n\n{}\n\n[18, 1]"
    packed = base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()
    with pytest.raises(InputError, match="cannot be read"):
        load(f"https://swaroopg92.github.io/penpa-edit/#m=edit&p={packed}", rule="masyu")


def test_pasted_lines_may_end_in_a_bare_carriage_return():
    text = fixture("weave").read_text("utf-8")
    paste = {"edit": "set_facts", "first": 0, "field": "year"}
    ends = [drafts.edited(text, [{**paste, "pasted": f"1969\tMoon{end}1970\tMars"}]) for end in "\r\n"]
    assert ends[0] == ends[1] != text
