"""Surfaces, their cell graphs, drawings and meshes. Knows no rules."""
