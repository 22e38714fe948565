"""Small steps through one layer: what follows from a few named constraints and the facts so far.

Whatever holds with most constraints switched off holds with all of them, so each step is sound.
"""
