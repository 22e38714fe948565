"""The one interface that every kind of puzzle fills, and the values that pass through it."""
