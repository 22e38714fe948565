"""A tower in the 3D view: its meshes, its scenery, and the moves on it."""
