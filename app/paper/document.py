"""Finished pages under a title, and the files that they make."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from towerweave.drawing.shapes import Drawing
from towerweave.paper.pdf import pdf_bytes
from towerweave.paper.svg import svg_bytes


@dataclass(frozen=True)
class Document:
    title: str
    pages: list[Drawing]

    def pdf(self) -> bytes:
        return pdf_bytes(self.pages, self.title)

    def files(self, path: Path) -> dict[Path, bytes]:
        """By the path's suffix, one PDF or an SVG a page: `parts.svg`, `parts-2.svg` and so on."""
        if path.suffix.lower() != ".svg":
            return {path: self.pdf()}
        return {
            path.with_stem(f"{path.stem}-{number}") if number > 1 else path: svg_bytes(page, self.title)
            for number, page in enumerate(self.pages, 1)
        }
