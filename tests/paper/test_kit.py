import json
from pathlib import Path

import pytest

from tests.paper import reader, towers


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


def test_a_towers_kit_has_numbered_parts_and_keeps_spoilers_apart(run):
    done = run("kit", "tiny", "-o", "event", "--teams", 3, "--diameter", 40, "--hold-back", "climb")
    assert done.code == 0
    assert files("event") == [
        ".towerweave-files.json",
        "README.txt",
        "building/instructions.pdf",
        "building/materials.txt",
        "players/parts.pdf",
        "players/play.html",
        "players/rules.pdf",
        "spoilers/answer-key.pdf",
        "spoilers/answer.json",
        "spoilers/held-back-rules.pdf",
        "spoilers/hint-cards.pdf",
        "spoilers/outline.pdf",
        "spoilers/solution.pdf",
        "spoilers/techniques.pdf",
        "spoilers/view.html",
    ]
    assert run("check", "tiny", "event/spoilers/answer.json").code == 0
    pages, parts = reader.paths("event/players/parts.pdf"), reader.text("event/players/parts.pdf")
    outlines = sum(len(reader.cuts(page)) for page in pages) // 3 - 1  # the garden has two
    assert [parts.count(f"Team {team}") for team in (1, 2, 3, 4)] == [outlines + len(pages) // 3] * 3 + [0]
    assert "Going back down" not in reader.text("event/players/rules.pdf")
    assert reader.text("event/spoilers/held-back-rules.pdf").count("Going back down") == 3
    materials = Path("event/building/materials.txt").read_text()
    assert f"{len(pages)} sheets for players/parts.pdf" in materials
    assert "40.1 mm across" in materials

    def shows_a_path(name):
        lines = (path for page in reader.paths(name) for path in page)
        return any(path.colour == (213, 94, 0) for path in lines)

    assert shows_a_path("event/spoilers/answer-key.pdf")
    assert not shows_a_path("event/players/parts.pdf")
    assert not shows_a_path("event/building/instructions.pdf")


def test_a_weaves_message_is_only_among_the_spoilers(run):
    assert run("kit", "time-weave", "-o", "event").code == 0
    message = json.loads(Path("event/spoilers/answer.json").read_text())["message"]
    telling = [
        name
        for name in files("event")
        if name.endswith(".pdf") and message in reader.text(f"event/{name}").lower()
    ]
    assert telling
    assert all(name.startswith("spoilers/") for name in telling)


def test_a_flat_puzzle_has_a_kit_but_no_solids(run):
    assert run("kit", "letters", "-o", "event", "--format", "stl").code == 2
    assert not Path("event").exists()
    assert run("kit", "letters", "-o", "event", "--teams", 2).code == 0
    assert "Team 2" in reader.text("event/players/parts.pdf")


def test_solids_come_on_request(run):
    assert run("kit", "tiny", "-o", "event", "--plain", "--diameter", 50).code == 0
    assert any(name.endswith(".stl") for name in files("event/building/solids"))
    for text in (
        Path("event/building/materials.txt").read_text(),
        reader.text("event/building/instructions.pdf"),
    ):
        assert "filament for 1 set" in text
        assert "joint rings" in text


@pytest.mark.parametrize(("grid", "has_key"), [(". # # #", True), ("# # # #", False)])
def test_a_puzzle_that_is_not_unique_needs_force(run, grid, has_key):
    file = towers.write(towers.tower_text(towers.plain("only", grid)))
    assert run("kit", file, "-o", "event").code == 1
    assert not Path("event").exists()
    done = run("kit", file, "-o", "event", "--force")
    assert (done.code, "the kit has no" in done.err) == (0, True)
    assert "NOT proven unique" in Path("event/README.txt").read_text()
    assert ("spoilers/answer-key.pdf" in files("event")) == has_key
    assert "spoilers/hint-cards.pdf" not in files("event")


def test_a_kit_is_written_whole_or_not_at_all(run):
    Path("event").mkdir()
    Path("event/spoilers").write_text("in the way")
    assert run("kit", "letters", "-o", "event").code == 2
    assert [path.name for path in Path("event").iterdir()] == ["spoilers"]
