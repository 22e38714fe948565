"""A weave to look at or to hold: its drawing, and the text, scenery, paper and solids made from it."""
