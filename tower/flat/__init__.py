"""Flat puzzles from puzz.link addresses: one layer under a tower's rule, on a grid with no seam."""
