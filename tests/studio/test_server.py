"""The studio's own server: whom it lets in, and what it writes."""

import signal

import pytest

from towerweave.studio.drafts import new_text
from towerweave.studio.server import MOST_BYTES

RULE = """from towerweave.tower.rules import RULES
class Mine(RULES["masyu"]):
    name = "mine"
"""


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
    assert served.post("save", {"text": text, "version": saved["version"]})[0] == 409
    assert served.post("save", {"text": text, "version": saved["version"], "name": "up"})[0] == 422
    assert (tmp_path / "up.toml").read_text().startswith("# by hand")


@pytest.mark.parametrize(("text", "message"), [("kind = ", "mine.toml:1"), ('kind = "towr"', "did you mean")])
def test_a_broken_file_gets_the_usual_message(run, tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    done = run("studio", "mine.toml", "--no-browser", "--port", 0)
    assert (done.code, message in done.err) == (2, True)
    assert (tmp_path / "mine.toml").read_text() == text


def plugin(tmp_path, code):
    """A file of rules is a way to run code inside the studio and its processes."""
    (tmp_path / "rules.py").write_text(f"{code}\n{RULE}")
    return "--rules", "rules.py"


def test_ctrl_c_during_a_save_ends_the_save_and_then_the_studio(studio, tmp_path):
    interrupt = (
        "import os, signal, time\nos.fsync = lambda _: (os.kill(os.getpid(), signal.SIGINT), time.sleep(0.3))"
    )
    served, text = studio("mine.toml", *plugin(tmp_path, interrupt)), new_text("tiny")
    assert served.post("save", {"text": text, "version": ""})[0] == 200
    assert served.process.wait(10) == 130
    assert (tmp_path / "mine.toml").read_text() == text


def test_no_process_waits_for_the_server_on_standard_input(studio, tmp_path):
    """On Windows, importing numpy would hang."""
    record = f"""import os, stat, sys
with open({str(tmp_path)!r} + "/" + os.path.basename(sys.argv[0]) + ".txt", "w") as file:
    file.write(str(stat.S_ISFIFO(os.fstat(0).st_mode)))"""
    served, text = studio(*plugin(tmp_path, record)), new_text("tiny")
    assert served.post("think", {"text": text})[1][-1] == {"done": True}
    assert "file" in served.post("make", {"job": "play", "text": text, "options": {}})[1][-1]
    assert [(tmp_path / f"{name}.py.txt").read_text() for name in ("thinking", "studio_jobs")] == [
        "False"
    ] * 2
