from random import Random

from tests.files.fuzz import edited, is_accepted
from tests.files.readers import readers


def test_every_reader_takes_or_refuses_edited_input_and_never_crashes(tmp_path):
    random = Random(1)
    for name, samples in readers(tmp_path).items():
        for good, read in samples:
            read(good)
        tries = random.choices(samples, k=60)
        assert not all([is_accepted(read, edited(good, random)) for good, read in tries]), name  # noqa: C419
