"""Finds out whether VTK can draw here. It is asked in a process of its own, as its "no" is a crash."""

from __future__ import annotations

import os
import subprocess
import sys
from functools import cache

from towerweave.files.errors import InputError

_PROBE = """
import vtkmodules.vtkRenderingOpenGL2
from vtkmodules.vtkRenderingCore import vtkRenderWindow
window = vtkRenderWindow()
window.SetOffScreenRendering(True)
window.Render()
print("OpenGL version" in window.ReportCapabilities() and window.GetClassName())
"""
_PATIENCE = 60  # seconds; the first start of VTK from a cold disk is slow
_WINDOWLESS = ("vtkEGLRenderWindow", "vtkOSOpenGLRenderWindow")
_FILE_FLAGS = "write a file instead, with --screenshot F.png, --html F.html or --gif F.gif"
_LINUX_PACKAGES = (
    "install Mesa: `apt install libegl1 libgl1 libgl1-mesa-dri` on Debian and Ubuntu, "
    "`dnf install mesa-libEGL mesa-libGL mesa-dri-drivers` on Fedora"
)


def require_renderer() -> None:
    if _window_class() is None:
        remedy = _LINUX_PACKAGES if sys.platform == "linux" else "update the graphics driver, or install Mesa"
        raise InputError(f"there is no OpenGL renderer to draw with; {remedy}. --html F.html needs none")


def require_display() -> None:
    uses_x = sys.platform not in ("darwin", "win32")
    if uses_x and not os.environ.get("DISPLAY"):
        raise InputError(f"there is no display to open a window on; {_FILE_FLAGS}")
    require_renderer()
    if _window_class() in _WINDOWLESS:
        raise InputError(f"the display cannot be reached, or has no OpenGL; {_FILE_FLAGS}")


@cache
def _window_class() -> str | None:
    # -P keeps the user's folder, and any vtkmodules.py in it, off the import path.
    command = [sys.executable, "-P", "-c", _PROBE]
    try:
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        return None
    name = done.stdout.decode(errors="replace").strip().rpartition("\n")[2]
    return name if done.returncode == 0 and name.startswith("vtk") else None
