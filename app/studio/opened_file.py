"""The file that is open in the studio. No other file that exists is ever written."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem
from towerweave.files.output import file_stems, save_edit
from towerweave.files.text import read_text
from towerweave.studio.drafts import kind_in


class ChangedOnDiskError(Exception):
    """The file is not the one that the page started from."""


@dataclass
class OpenedFile:
    path: Path | None  # None until a new draft is given a name

    @property
    def name(self) -> str:
        return self.path.name if self.path else "draft"

    def read(self) -> tuple[str, str]:
        """Its text, and a version that changes with it. Both are empty if there is no file yet."""
        if self.path is None or not self.path.exists():
            return "", ""
        text = read_text(self.path, limits.PUZZLE_BYTES)
        return text, hashlib.sha256(text.encode(errors="replace")).hexdigest()

    def save(self, text: str, version: str, name: str = "") -> None:
        """Over that version alone; or with a `name`, as a new file beside this one, which is then open."""
        kind_in(text, self.name)
        if len(data := text.encode(errors="replace")) > limits.PUZZLE_BYTES:
            raise InputError(Problem(f"it is over the limit of {limits.PUZZLE_BYTES:,} bytes", self.name))
        path = self.path
        if name or path is None:
            (stem,) = file_stems([name.removesuffix(".toml")])
            path = (path.parent if path else Path.cwd()) / f"{stem}.toml"
            if path.exists() or path.is_symlink():
                raise InputError(Problem("this file exists; choose another name", path.name))
        elif self.read()[1] not in (version, ""):
            raise ChangedOnDiskError
        if path.exists() and b"\r\n" in path.read_bytes():
            data = data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        save_edit(path.resolve(), data)
        self.path = path
