"""All that a rule's file imports."""

from towerweave.core.values import Fault
from towerweave.drawing import palette
from towerweave.drawing.shapes import Frame, Line, Polygon, Role, Shape, circle
from towerweave.files import limits
from towerweave.files.errors import InputError, quoted
from towerweave.files.grids import BLOCKED, EMPTY, Rows, plain_marks
from towerweave.files.language import tr
from towerweave.files.prose import counted, ordinal
from towerweave.files.tables import Table
from towerweave.files.text import capitals
from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import Place, parse_place, place_name
from towerweave.geometry.surface import BACK, HEADINGS, LEFT_OF, RIGHT_OF, Heading, Link, Surface, areas, link
from towerweave.solver.model import FALSE, TRUE, Literal
from towerweave.solver.paths import Net
from towerweave.solver.visits import number_visits
from towerweave.tower.generate.random_regions import region_labels
from towerweave.tower.generate.recipe import Recipe
from towerweave.tower.layer import DECK, FLOOR, GARDEN, Clue, Layer
from towerweave.tower.regions import RegionRule
from towerweave.tower.render import glyphs
from towerweave.tower.rule import NumberRule, Rule, Sample
from towerweave.tower.trail import HEADING_NAMES, Trail, Visit

__all__ = [
    "BACK",
    "BLOCKED",
    "DECK",
    "EMPTY",
    "FALSE",
    "FLOOR",
    "GARDEN",
    "HEADINGS",
    "HEADING_NAMES",
    "LEFT_OF",
    "RIGHT_OF",
    "TRUE",
    "Clue",
    "Cylinder",
    "Fault",
    "Frame",
    "Gridlines",
    "Heading",
    "InputError",
    "Layer",
    "Line",
    "Link",
    "Literal",
    "Net",
    "NumberRule",
    "Place",
    "Polygon",
    "Recipe",
    "RegionRule",
    "Role",
    "Rows",
    "Rule",
    "Sample",
    "Shape",
    "Surface",
    "Table",
    "Trail",
    "Visit",
    "areas",
    "capitals",
    "circle",
    "counted",
    "glyphs",
    "limits",
    "link",
    "number_visits",
    "ordinal",
    "palette",
    "parse_place",
    "place_name",
    "plain_marks",
    "quoted",
    "region_labels",
    "tr",
]
