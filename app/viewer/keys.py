"""The window's keys. They avoid those of VTK and pyvista: a b c e f i j l p q r s t u v w 3 + -."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from towerweave.core.workbench import PartMove
from towerweave.viewer.workshop import Workshop

Action = Callable[[], None]

_MOVE_KEYS = {
    PartMove.LEFT: ("Left", "←"),
    PartMove.RIGHT: ("Right", "→"),
    PartMove.UP: ("Up", "↑"),
    PartMove.DOWN: ("Down", "↓"),
    PartMove.FLIP: ("x", "X"),
}
_ALIASES = {"iso_left_tab": "shift+tab", "kp_enter": "return"}
_WALK_STEP = 1 / 200


@dataclass(frozen=True)
class Binding:
    """One row of the key list."""

    caps: str
    help: str
    actions: Mapping[str, Action]  # by the key's X11 name, in lower case


def bindings(shop: Workshop) -> list[Binding]:
    solving = [
        Binding("Enter", "solve", {"return": shop.solve}),
        Binding("H", "hide the solution", {"h": shop.hide}),
        Binding("N", "next solution", {"n": shop.switch}),
    ]
    keeping = [
        Binding("Z  Y", "undo, redo", {"z": shop.undo, "y": shop.redo}),
        Binding("K", "keep as an answer file", {"k": shop.save}),
    ]
    return [*solving, *keeping] if shop.is_flat else [*_moving(shop), *solving, *_looking(shop), *keeping]


def press(shop: Workshop, key: str, shift: bool = False) -> bool:
    """Does what the key does, and says whether it is one of ours."""
    name = _ALIASES.get(key.lower(), key.lower())
    actions = {each: action for binding in bindings(shop) for each, action in binding.actions.items()}
    action = actions.get(f"shift+{name}" if shift else name) or actions.get(name)
    if action:
        shop.notice = ""
        action()
    return action is not None


def _moving(shop: Workshop) -> list[Binding]:
    picks: dict[str, Action] = {
        "tab": partial(shop.pick_next, 1),
        "shift+tab": partial(shop.pick_next, -1),
        "escape": partial(shop.pick, None),
    }
    rows = [Binding("Tab", "pick a part, or click it", picks)]
    for moves, text in shop.bench.move_help.items():
        actions = {_MOVE_KEYS[move][0].lower(): partial(shop.move, move) for move in moves}
        rows.append(Binding("  ".join(_MOVE_KEYS[move][1] for move in moves), text, actions))
    return rows


def _looking(shop: Workshop) -> list[Binding]:
    def step(by: float) -> None:
        shop.walk(0 if by > 0 and shop.walked == 1 else shop.walked + by)

    steps = {"comma": partial(step, -_WALK_STEP), "period": partial(step, _WALK_STEP)}
    rows = []
    if shop.bench.has_path:
        rows.append(Binding(",  .", "walk the path", steps))
        rows.append(Binding("G", "the camera goes along", {"g": shop.toggle_following}))
    rows.append(Binding("O", "pull apart", {"o": lambda: shop.pull_apart(0 if shop.spread else 1)}))
    if shop.bench.can_unroll:
        rows.append(Binding("D", "unroll", {"d": shop.toggle_unrolled}))
    return rows
