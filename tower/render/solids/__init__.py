"""A tower for a 3D printer."""
