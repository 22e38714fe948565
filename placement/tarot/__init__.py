"""Tarot Cards & Numbers, by gjchangmu: numbers that do not repeat, among cards that each add a rule."""
