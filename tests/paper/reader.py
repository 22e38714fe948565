"""Reads PDFs back with libraries that share nothing with the writer. Lengths are in millimetres."""

from dataclasses import dataclass

import numpy as np
import pdfplumber
import pypdfium2

MM = 25.4 / 72
PAPERS = {"a4": (210, 297), "a3": (297, 420), "letter": (215.9, 279.4)}
CUT_WIDTH = 0.15


@dataclass
class Path:
    points: np.ndarray
    width: float  # 0 if it is filled
    colour: tuple

    @property
    def corner(self):
        return self.points.min(axis=0)

    @property
    def size(self):
        return np.ptp(self.points, axis=0)


def paths(file):
    """A list for each page."""
    with pdfplumber.open(file) as pdf:
        return [[_path(each) for each in page.curves + page.rects + page.lines] for page in pdf.pages]


def _path(found):
    colour = found["stroking_color" if found["stroke"] else "non_stroking_color"]
    width = found["linewidth"] * MM if found["stroke"] else 0
    return Path(np.array(found["pts"]) * MM, width, tuple(round(255 * channel) for channel in colour))


def cuts(page):
    """The outlines of a tower's parts."""
    return [path for path in page if abs(path.width - CUT_WIDTH) < 0.01 and max(path.colour) < 60]


def images(file, pixels_per_mm):
    pdf = pypdfium2.PdfDocument(file)
    return [np.array(page.render(scale=pixels_per_mm * MM).to_pil().convert("RGB")) for page in pdf]


def texts(file):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file)]


def text(file):
    return " ".join(" ".join(texts(file)).split())


def sizes(file):
    return [tuple(side * MM for side in page.get_size()) for page in pypdfium2.PdfDocument(file)]
