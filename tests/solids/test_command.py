import json
import shutil
import struct
import subprocess
import zipfile
from pathlib import Path

import pytest
import trimesh

import towerweave
from tests.solids.puzzles import NARROW, WEAVE
from tests.solids.shapes import is_one_closed_solid
from towerweave import load
from towerweave.core.solids import SolidOptions
from towerweave.weave.handout import weave_handout
from towerweave.weave.kind import KIND as WEAVE_KIND

STEMS = ["Joint-Ring", "deck", "garden", "joint-ring-2", "test-piece", "up"]


@pytest.fixture
def export(run):
    Path("tower.toml").write_text(NARROW, "utf-8")
    Path("weave.toml").write_text(WEAVE, "utf-8")
    return lambda puzzle, *flags: run("export", puzzle, "-o", "out", *flags)


def test_it_writes_a_file_a_part_inside_the_folder_and_lists_them(export):
    done = export("tower.toml", "--diameter", 40)
    assert (done.code, done.err) == (0, "")
    assert {path.name for path in Path("out").glob("[!.]*")} == {
        "parts.txt",
        *(f"{stem}.stl" for stem in STEMS),
    }
    floor = trimesh.load_mesh("out/up.stl")
    row = ["up", "1", "40.0", "×", "40.0", "×", "31.4", f"{floor.volume / 1000:.1f}"]
    for text in (done.out, Path("out/parts.txt").read_text("utf-8")):
        rows = [line.split() for line in text.splitlines()]
        assert row in rows
        assert ["joint-ring-2", "3"] in [row[:2] for row in rows]


def test_3mf_is_the_same_solid_in_millimetres(export):
    assert export("tower.toml", "--format", "3MF", "--format", "stl").code == 0
    for stem in STEMS:
        mesh = trimesh.load_mesh(f"out/{stem}.3mf")
        assert is_one_closed_solid(mesh)
        assert mesh.volume == pytest.approx(trimesh.load_mesh(f"out/{stem}.stl").volume, rel=1e-4)
    assert b'unit="millimeter"' in zipfile.ZipFile("out/up.3mf").read("3D/3dmodel.model")


def test_glb_stands_upright_in_metres_with_a_texture_for_each_layer(export):
    assert export("tower.toml", "--format", "glb", "--cell", 20).code == 0
    data = Path("out/assembly.glb").read_bytes()
    header = json.loads(data[20 : 20 + struct.unpack("<I", data[12:16])[0]])
    assert len(header["images"]) == 4
    assert {"garden", "up", "Joint-Ring", "deck"} <= {node["name"] for node in header["nodes"]}
    scene = trimesh.load_scene("out/assembly.glb")
    matrix, name = scene.graph["Joint-Ring.1"]
    assert scene.geometry[name].extents == pytest.approx((25.46, 25.46, 40), abs=0.05)
    placed = scene.geometry[name].copy().apply_transform(matrix)
    assert placed.bounds[:, 1] == pytest.approx((0.02, 0.06), abs=1e-4)


def test_glb_holds_a_weave(export):
    assert export("weave.toml", "--format", "glb").code == 0
    scene = trimesh.load_scene("out/assembly.glb")
    printed = weave_handout(load("weave.toml")).puzzle
    assert len(printed.strips) == 6
    assert {"board", *printed.strips} <= set(scene.graph.nodes)
    assert scene.extents[1] < 0.02 < scene.extents[0]


def test_a_plain_tube_has_the_diameter_that_print_wraps(export):
    assert export("tower.toml", "--plain", "--diameter", 40, "--thickness", 0.3).code == 0
    assert trimesh.load_mesh("out/up.stl").extents[1] == pytest.approx(40, abs=0.01)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--bed", "60x60"), "too large for a bed of 60 × 60 × 250 mm: garden"),
        (("--bed", "200×200×40"), "Joint-Ring (33 × 33 × 52 mm)"),
        (("--wall", 0.8), "0.20 mm at its thinnest, thinner than the 0.4 mm nozzle"),
    ],
)
def test_it_warns_and_still_writes(export, flags, words):
    done = export("tower.toml", *flags)
    assert done.code == 0 and words in done.err
    assert Path("out/up.stl").exists()


def test_a_weave_is_made_large_enough_for_the_nozzle():
    assert not WEAVE_KIND.solids(towerweave.load("time-weave"), SolidOptions(bed=(250, 250, 250))).warnings


def test_it_warns_of_strokes_thinner_than_the_nozzle(export):
    assert "thinner than the nozzle" in export("weave.toml", "--cell", 20).err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("tower.toml", "--diameter", 10), "no room for a joint ring; give a --diameter of 13"),
        (("tower.toml", "--floor-height", 5), "give a --floor-height of 8"),
        (("tower.toml", "--depth", 2), "cuts through a wall of 1.6 mm"),
        (("tower.toml", "--wall", 0.5), "--wall"),
        (("tower.toml", "--clearance", "nan"), "--clearance"),
        (("tower.toml", "--bed", "big"), "as 250x210x220"),
        (("tower.toml", "--diameter", 50, "--circumference", 200), "either"),
        (("tower.toml", "--diameter", 50, "--cell", 20), "give one"),
        (("tower.toml", "--plain", "--depth", 0.4), "engraves nothing"),
        (("tower.toml", "--thickness", 0.2), "only with --plain"),
        (("tower.toml", "--format", "glb", "--wall", 2), "--wall cannot be used"),
        (("weave.toml", "--plain"), "--plain is for towers"),
        (("weave.toml", "--diameter", 50), "--cell sets the size of a weave"),
        (("weave.toml", "--cell", 4), "no room for studs"),
        (("tarot",), "no solid parts"),
    ],
)
def test_a_request_that_cannot_be_met_names_its_cause_and_writes_nothing(export, arguments, words):
    done = export(*arguments)
    assert done.code == 2 and words in done.err
    assert not Path("out").exists()


def test_the_sizes_that_a_refusal_names_are_enough(export):
    assert export("tower.toml", "--diameter", 13, "--floor-height", 8).code == 0
    assert all(is_one_closed_solid(trimesh.load_mesh(path)) for path in Path("out").glob("*.stl"))


def test_a_file_in_place_of_the_folder_is_left_alone(export):
    Path("out").write_text("mine")
    assert export("tower.toml").code == 2
    assert Path("out").read_text() == "mine"


@pytest.mark.skipif(not shutil.which("prusa-slicer"), reason="needs PrusaSlicer")
def test_a_slicer_finds_nothing_to_repair(export):
    export("tower.toml")
    command = ["prusa-slicer", "--info", *Path("out").glob("*.stl")]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert report.count("manifold = yes") == report.count("number_of_parts =  1") == len(STEMS)
    assert not any(word in report for word in ("fixed", "removed", "reversed", "degenerate"))


def test_an_answer_is_shown_in_the_glb(export):
    floors = [{"layer": name, "flipped": False, "rotation": 0} for name in ("../up", "Joint Ring")]
    cells = ["garden:r1c1", "../up:r1c1", "Joint Ring:r2c1", "Joint Ring:r1c1", "deck:r2c1", "deck:centre"]
    answer = {"assembly": [*floors, {"layer": "deck", "rotation": 0}], "path": cells}
    Path("answer.json").write_text(json.dumps(answer))
    done = export("tower.toml", "--format", "glb", "--format", "stl", "--answer", "answer.json")
    assert (done.code, done.err) == (0, "")
    assert "answer" in trimesh.load_scene("out/assembly.glb").graph.nodes


def test_3mf_passes_a_strict_reading_and_lies_in_the_positive_octant(export):
    lib3mf = pytest.importorskip("lib3mf")
    assert export("tower.toml", "--format", "3mf").code == 0
    for file in STEMS:
        model = lib3mf.get_wrapper().CreateModel()
        reader = model.QueryReader("3mf")
        reader.SetStrictModeActive(True)
        reader.ReadFromFile(f"out/{file}.3mf")
        assert reader.GetWarningCount() == 0
        assert min(model.GetOutbox().MinCoordinate) == 0
        meshes = model.GetMeshObjects()
        assert meshes.MoveNext()
        assert meshes.GetCurrentMeshObject().IsManifoldAndOriented()
