"""Solves a board as people do: with pencil notes in each cell, which named techniques cross out."""
