from random import Random

from tests.files import fuzz


def test_every_reader_takes_or_refuses_edited_input_and_never_crashes(tmp_path):
    random = Random(1)
    for name, reader in fuzz.readers(tmp_path).items():
        assert fuzz.attempt(reader, b""), f"the good input of {name} is refused"
        accepted = [fuzz.attempt(reader, random.randbytes(random.choice([4, 4, 8]))) for _ in range(40)]
        assert not all(accepted), f"{name} takes anything"
