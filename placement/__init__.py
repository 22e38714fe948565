"""Flat puzzles that are laid out with cards or tiles.

The modules here serve every genre. Each subpackage adds one genre's file, checker, constraints and art.
"""
