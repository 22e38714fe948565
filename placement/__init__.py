"""Flat puzzles laid out with cards or tiles."""
