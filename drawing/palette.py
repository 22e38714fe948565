"""The colours of every drawing. The hues are Okabe and Ito's, which colour-blind readers tell apart."""

from towerweave.drawing.shapes import Colour

INK: Colour = "#1d2430"
GRID: Colour = "#8a93a0"
FAINT: Colour = "#d5d9df"
WHITE: Colour = "#ffffff"
PAPER: Colour = "#fbf8f1"
BLOCKED: Colour = "#3a414d"
ICE: Colour = "#b5e0f7"
LAWN: Colour = "#e3f0d9"
STONE: Colour = "#ece7dc"

ORANGE: Colour = "#e69f00"
SKY: Colour = "#56b4e9"
GREEN: Colour = "#009e73"
BLUE: Colour = "#0072b2"
VERMILION: Colour = "#d55e00"
PINK: Colour = "#cc79a7"

PATH = VERMILION
RIVAL = BLUE  # a second solution beside the first
BRANCH = GREEN
FAULT: Colour = "#7b1fa2"
KNOWN: Colour = "#6b7686"  # lines from earlier steps
LOOKED_AT: Colour = "#f7eb8c"  # a wash over the cells that a step rests on
SUPPOSED = FAULT  # lines that a step draws only to see them fail
NEW_WASH: Colour = "#f8d3b5"  # under a line, to show which cells belong together
SUPPOSED_WASH: Colour = "#e3cdee"
SERIES = (VERMILION, BLUE, GREEN, ORANGE, PINK, SKY)
