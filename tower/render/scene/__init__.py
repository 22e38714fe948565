"""A tower in the 3D view."""
