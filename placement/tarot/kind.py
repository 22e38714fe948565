"""Tarot as a kind of puzzle."""

from towerweave.placement.genre import Genre
from towerweave.placement.kind import PlacementKind
from towerweave.placement.tarot.checker import faults
from towerweave.placement.tarot.constraints import constrain
from towerweave.placement.tarot.drawing import TarotArt
from towerweave.placement.tarot.file import read
from towerweave.placement.tarot.techniques import checks

KIND = PlacementKind(Genre(read, faults, constrain, TarotArt(), checks))
