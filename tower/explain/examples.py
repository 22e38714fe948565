"""The small picture of each technique: one use of it, on a tiny layer that is no part of any puzzle."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib.resources import files
from typing import Any

from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Drawing, Role, Text, stacked
from towerweave.files.tables import Table
from towerweave.solver.search import Search
from towerweave.tower.explain.pictures import Scene
from towerweave.tower.explain.rim_table import Row, rim_chart
from towerweave.tower.explain.rims import ANY, COMES, LEAVES, STAYS, laid_against
from towerweave.tower.explain.suppositions import Supposer, Supposition, followed
from towerweave.tower.explain.telling import Mark, Sketch
from towerweave.tower.explain.worker import Use, Worker
from towerweave.tower.files.read import read_layer
from towerweave.tower.model.facts import TOP
from towerweave.tower.model.layer import FLOOR
from towerweave.tower.model.spots import BROKEN

_WAYS = {".": ANY, "x": STAYS, "o": COMES | LEAVES, "i": LEAVES, "e": COMES, "r": COMES | LEAVES}
_WASHES = (palette.LOOKED_AT, palette.NEW_WASH, palette.WHITE)


@cache
def examples() -> Mapping[str, dict[str, Any]]:
    return tomllib.loads(files("towerweave.assets").joinpath("techniques.toml").read_text("utf-8"))


def example_picture(name: str) -> Callable[[], Drawing] | None:
    return partial(_picture, name) if name in examples() else None


def _picture(name: str) -> Drawing:
    if rims := examples()[name].get("table"):
        rows = zip(rims, _WASHES, strict=False)
        return rim_chart(
            [Row("", range(len(rim)), [_WAYS[each] for each in rim], wash) for rim, wash in rows]
        )
    worker, (spot, before, after) = first_use(name, examples()[name])
    layer = worker.board.layer.name
    scene = Scene(worker.board, before, after, {}, spot.sight(before).area or spot.sight(before).at)
    if not isinstance(spot, Supposition):
        words = Text(" · ".join(examples()[name].get("words", ())), (0, 0), 0.45, palette.INK, Role.MARK)
        return stacked([scene.drawing(True), *[Drawing(Box(-3, -0.3, 3, 0.3), (words,))] * bool(words.text)])
    *_, last = followed(spot.chain, before | spot.supposed, worker.board.kept)
    failure = [Mark(layer, place) for place in last.spot.sight(last.before).at]
    return scene.sketch(Sketch(layer, before, last.before & ~before, "", failure))


def first_use(name: str, example: Mapping[str, Any]) -> tuple[Worker, Use]:
    """Other techniques are used until this one applies. Raises `LookupError` if it never does."""
    data = {key: value for key, value in example.items() if key not in ("part", "rims")}
    table = Table.from_data(data, name)
    table.part = example.get("part", FLOOR)
    layer = table.read(partial(read_layer, part=table.part))
    worker = Worker(layer, Search())
    board, known = worker.board, worker.start
    for side, gates in board.gates.items():
        rim = example.get("rims", "/").split("/")[side != TOP and layer.is_floor]
        known |= laid_against(gates, tuple(_WAYS[each] for each in rim), 0, False)
        if ends := [gates[column] for column, each in enumerate(rim) if each == "r"]:
            known |= board.returning(*ends)
    before, known = known, worker.settled(known, known)
    if name == worker.onward[0].technique.name:
        return worker, Use(worker.onward[0], before, known)
    wanted = [each for each in worker.spots if each.name == name]
    while known != BROKEN:
        easy = next(worker.uses(known, worker.techniques(1, 1)), None)
        found = worker.uses(known, wanted) if wanted else () if easy else Supposer.of(worker, known).uses(0)
        if use := next((each for each in found if each.spot.technique.name == name), None):
            return worker, use
        if (use := easy or next(worker.uses(known, worker.techniques(2, 3)), None)) is None:
            break
        known = use.after
    raise LookupError(name)
