"""Finds a tower's assembly and path together. `space.py` is the way in."""
