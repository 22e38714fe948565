"""Solid output: STL and 3MF for a 3D printer, and GLB for other 3D programs."""
