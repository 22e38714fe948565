"""A tower's files: reading, writing and editing a puzzle, and reading answers to it."""
