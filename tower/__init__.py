"""Towers: a garden, floors and a deck, climbed by one path."""
