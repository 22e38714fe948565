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
from towerweave.solver.visits import VisitNumbers
from towerweave.tower.model import glyphs
from towerweave.tower.model.board import Board, Pencil, Side, opposite
from towerweave.tower.model.layer import DECK, FLOOR, GARDEN, Clue, Layer
from towerweave.tower.model.rule import NumberRule, Rule, Sample
from towerweave.tower.model.spots import (
    BROKEN,
    FEW,
    SOME,
    Count,
    PathTechnique,
    Scan,
    Sight,
    Spot,
    Ways,
    together,
)
from towerweave.tower.model.trail import HEADING_NAMES, Trail, Visit
from towerweave.tower.rules.toolkit.path_techniques import ONWARD, head_on, open_sides, places_of
from towerweave.tower.rules.toolkit.random_regions import RegionSearch, Zones, random_regions, region_labels
from towerweave.tower.rules.toolkit.recipe import Recipe, Visits
from towerweave.tower.rules.toolkit.regions import RegionRule
from towerweave.tower.rules.toolkit.visits import Region, Run
from towerweave.tower.rules.toolkit.word_list import LONGEST, words_of_length

__all__ = [
    "BACK",
    "BLOCKED",
    "BROKEN",
    "DECK",
    "EMPTY",
    "FALSE",
    "FEW",
    "FLOOR",
    "GARDEN",
    "HEADINGS",
    "HEADING_NAMES",
    "LEFT_OF",
    "LONGEST",
    "ONWARD",
    "RIGHT_OF",
    "SOME",
    "TRUE",
    "Board",
    "Clue",
    "Count",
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
    "PathTechnique",
    "Pencil",
    "Place",
    "Polygon",
    "Recipe",
    "Region",
    "RegionRule",
    "RegionSearch",
    "Role",
    "Rows",
    "Rule",
    "Run",
    "Sample",
    "Scan",
    "Shape",
    "Side",
    "Sight",
    "Spot",
    "Surface",
    "Table",
    "Trail",
    "Visit",
    "VisitNumbers",
    "Visits",
    "Ways",
    "Zones",
    "areas",
    "capitals",
    "circle",
    "counted",
    "glyphs",
    "head_on",
    "limits",
    "link",
    "open_sides",
    "opposite",
    "ordinal",
    "palette",
    "parse_place",
    "place_name",
    "places_of",
    "plain_marks",
    "quoted",
    "random_regions",
    "region_labels",
    "together",
    "tr",
    "words_of_length",
]
