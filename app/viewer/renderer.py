"""Finds out whether VTK can draw here. It is asked in a process of its own, as VTK crashes if it cannot."""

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
print(window.GetClassName(), window.ReportCapabilities())
"""
_TIMEOUT = 60  # seconds; the first start of VTK from a cold disk is slow
_WINDOWLESS = ("vtkEGLRenderWindow", "vtkOSOpenGLRenderWindow")
_FILE_FLAGS = "write a file instead, with --screenshot F.png, --html F.html or --gif F.gif"
_LINUX_PACKAGES = (
    "install Mesa: `apt install libegl1 libgl1 libgl1-mesa-dri` on Debian and Ubuntu, "
    "`dnf install mesa-libEGL mesa-libGL mesa-dri-drivers` on Fedora"
)


def require_renderer() -> None:
    if not _capabilities():
        remedy = _LINUX_PACKAGES if sys.platform == "linux" else "update the graphics driver, or install Mesa"
        raise InputError(f"there is no OpenGL renderer to draw with; {remedy}. --html F.html needs none")


def require_display() -> None:
    uses_x = sys.platform not in ("darwin", "win32")
    if uses_x and not os.environ.get("DISPLAY"):
        raise InputError(f"there is no display to open a window on; {_FILE_FLAGS}")
    require_renderer()
    if any(name in _capabilities() for name in _WINDOWLESS):
        raise InputError(f"the display cannot be reached, or has no OpenGL; {_FILE_FLAGS}")


def is_software() -> bool:
    return "llvmpipe" in _capabilities()


@cache
def _capabilities() -> str:
    """What VTK says of its window, or nothing if it has none that works."""
    # -P keeps the user's folder, and any vtkmodules.py in it, off the import path.
    command = [sys.executable, "-P", "-c", _PROBE]
    try:
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=_TIMEOUT)
    except subprocess.TimeoutExpired:
        return ""
    report = done.stdout.decode(errors="replace")
    return report if done.returncode == 0 and "OpenGL version" in report else ""
