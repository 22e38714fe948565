"""The studio's own server: whom it lets in, and what it writes."""

import signal

import pytest

from towerweave.studio.drafts import new_text
from towerweave.studio.server import MOST_BYTES


def test_it_answers_only_its_own_page(studio):
    served = studio()
    assert served.address.startswith("http://127.0.0.1:")
    own = {"Origin": f"http://127.0.0.1:{served.port}"}
    assert served.post("watch", {}, own)[0] == 200
    assert served.post("watch", {}, address=served.address[:-1])[0] == 403
    assert served.post("watch", {}, address=served.address.partition("token")[0])[0] == 403
    for headers in (
        {"Host": f"other.invalid:{served.port}"},
        {"Origin": "http://other.invalid"},
        {"Origin": "null"},
    ):
        assert served.post("watch", {}, headers)[0] == 403
    assert served.post("edit", b" " * (MOST_BYTES + 1))[0] == 413
    for body in b"{", b"[]", b'{"text": 1, "edits": [1]}':
        assert served.post("edit", body)[0] == 400

    taken = studio(port=served.port).process
    assert (taken.wait(60), "--port 0" in taken.stderr.read()) == (2, True)
    served.process.send_signal(signal.SIGINT)
    assert served.process.wait(10) == 130
    assert "Traceback" not in served.process.stderr.read()


def test_it_writes_one_file_and_only_over_what_the_page_has_seen(studio, tmp_path):
    served, text = studio(), new_text("tiny")
    (tmp_path / "taken.toml").write_text("mine")
    assert served.post("save", {"text": text, "version": "", "name": "taken"})[0] == 422
    assert served.post("save", {"text": "kind = ", "version": "", "name": "a"})[0] == 422
    _, (saved,) = served.post("save", {"text": text, "version": "", "name": "../up.toml"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["taken.toml", "up.toml"]
    (tmp_path / "up.toml").write_text(f"# by hand\n{text}")
    assert served.post("save", {"text": text, "version": saved["version"], "name": "other"})[0] == 409
    assert (tmp_path / "up.toml").read_text().startswith("# by hand")


@pytest.mark.parametrize(("text", "message"), [("kind = ", "mine.toml:1"), ('kind = "towr"', "did you mean")])
def test_a_broken_file_gets_the_usual_message(run, tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    done = run("studio", "mine.toml", "--no-browser", "--port", 0)
    assert (done.code, message in done.err) == (2, True)
    assert (tmp_path / "mine.toml").read_text() == text
