"""Letter grids as a kind of puzzle."""

from towerweave.placement.genre import Genre
from towerweave.placement.kind import PlacementKind
from towerweave.placement.letters.checker import faults
from towerweave.placement.letters.constraints import constrain
from towerweave.placement.letters.drawing import LettersArt
from towerweave.placement.letters.file import read
from towerweave.placement.letters.techniques import checks

KIND = PlacementKind(Genre(read, faults, constrain, LettersArt(), checks, counts_arrangements=True))
