"""From a puzzle to the files of its solid parts, with their list and any warnings."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from trimesh import Trimesh
from trimesh.exchange.stl import export_stl

from towerweave.core.reports import Section
from towerweave.core.solids import SolidOptions, SolidPart, Solids
from towerweave.core.values import Answer, Puzzle
from towerweave.files.errors import InputError
from towerweave.files.language import tr
from towerweave.files.output import file_stems
from towerweave.files.prose import listed
from towerweave.files.text import printable
from towerweave.geometry.stitching import Pose
from towerweave.kinds import kind_of
from towerweave.solids.listing import Entry, as_text, parts_list, size_text
from towerweave.solids.meshes import fitting_turn, mesh_of
from towerweave.solids.three_mf import three_mf_bytes

PARTS_LIST = "parts.txt"
ASSEMBLY = "assembly.glb"

_WRITERS: Mapping[str, Callable[[Trimesh], bytes]] = {"stl": export_stl, "3mf": three_mf_bytes}


@dataclass(frozen=True)
class Export:
    files: Mapping[str, bytes]  # by names that stay inside a folder
    sections: tuple[Section, ...]
    warnings: tuple[str, ...]


def export(
    puzzle: Puzzle,
    options: SolidOptions,
    formats: Collection[str] = ("stl",),
    answer: Answer | None = None,
    report: Callable[[str], None] = lambda stage: None,
) -> Export:
    """`answer` says how the GLB is put together. `report` hears the name of each part as it is begun."""
    solids = kind_of(puzzle).solids(puzzle, options)
    suffixes = [suffix for suffix in _WRITERS if suffix in formats]
    done = [_parts(puzzle, solids, options, suffixes, report)] if suffixes else []
    if "glb" in formats:
        report("the assembly")
        done.append(_assembly(puzzle, solids.cell, answer))
    return Export(
        {name: data for each in done for name, data in each.files.items()},
        tuple(section for each in done for section in each.sections),
        tuple(warning for each in done for warning in each.warnings),
    )


def _parts(
    puzzle: Puzzle,
    solids: Solids,
    options: SolidOptions,
    suffixes: Sequence[str],
    report: Callable[[str], None],
) -> Export:
    warnings = [*_wall_warnings(options), *solids.warnings]
    files: dict[str, bytes] = {}
    entries = []
    for part, stem in zip(solids.parts, file_stems(part.name for part in solids.parts), strict=True):
        report(part.name)
        entry, mesh = _laid(part, stem, options)
        entries.append(entry)
        files |= {f"{stem}.{suffix}": _WRITERS[suffix](mesh) for suffix in suffixes}
    steps = tuple(f"{number}. {step}" for number, step in enumerate(solids.steps, 1))
    sections = (
        parts_list(entries),
        Section(tr("Sizes"), solids.measures),
        Section(tr("To make one set"), steps),
    )
    files[PARTS_LIST] = as_text(printable(puzzle.title or tr("Solid parts")), sections).encode()
    return Export(files, sections, (*_bed_warnings(entries, options), *warnings))


def _laid(part: SolidPart, stem: str, options: SolidOptions) -> tuple[Entry, Trimesh]:
    solid = part.build()
    mesh = mesh_of(solid)
    mesh.metadata["name"] = stem
    entry = Entry(part, stem, tuple(mesh.extents), solid.volume(), fitting_turn(mesh, options.bed))
    if entry.turn:
        mesh.apply_transform(Pose(entry.turn / 360).matrix)
    return entry, mesh


def _assembly(puzzle: Puzzle, cell: float, answer: Answer | None) -> Export:
    from towerweave.solids.glb import assembly_glb

    workbench = kind_of(puzzle).workbench(puzzle)
    assert workbench is not None  # what has solid parts stands in space
    data, size = assembly_glb(workbench.assembled(answer), cell)
    shown = "no answer" if answer is None else "the answer"
    line = f"{ASSEMBLY} measures {size_text(size)} mm. It holds the parts put together, and shows {shown}."
    return Export({ASSEMBLY: data}, (Section("Assembly", (line,)),), ())


def _wall_warnings(options: SolidOptions) -> Iterator[str]:
    left = options.wall - (options.depth if options.paper is None else 0)
    if left <= 0:
        raise InputError(
            f"an engraving {options.depth:g} mm deep cuts through a wall of {options.wall:g} mm; "
            "lower --depth or raise --wall"
        )
    if round(left, 6) < options.nozzle:
        yield (
            f"a wall is {left:.2f} mm at its thinnest, thinner than the {options.nozzle:g} mm nozzle, "
            "and may print with holes; raise --wall"
        )


def _bed_warnings(entries: Sequence[Entry], options: SolidOptions) -> Iterator[str]:
    if large := [entry for entry in entries if entry.turn is None]:
        names = listed((f"{entry.stem} ({size_text(entry.size, 0)} mm)" for entry in large), most=4)
        yield (
            f"too large for a bed of {size_text(options.bed, 0)} mm: {names}; "
            "choose a smaller size, or give your printer's --bed"
        )
