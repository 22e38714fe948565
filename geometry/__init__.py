"""Surfaces, their cell graphs and meshes, and engraving. Knows no rules."""
