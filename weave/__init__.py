"""Weaves: strips that cross over and under."""
