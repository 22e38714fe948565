"""Fonts, word lists and other data that ship in the wheel."""
