"""A tower as things to hold: paper parts with their rules, and solids."""
