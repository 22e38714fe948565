"""A tower on paper: its parts, its rules, and how to build it."""
