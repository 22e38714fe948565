"""Heartbreaker as a kind of puzzle."""

from towerweave.placement.genre import Genre
from towerweave.placement.heartbreaker.checker import faults
from towerweave.placement.heartbreaker.constraints import constrain
from towerweave.placement.heartbreaker.drawing import HeartbreakerArt
from towerweave.placement.heartbreaker.file import read
from towerweave.placement.heartbreaker.techniques import checks
from towerweave.placement.kind import PlacementKind

KIND = PlacementKind(Genre(read, faults, constrain, HeartbreakerArt(), checks))
