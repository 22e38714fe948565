"""A way to the solution that a person can follow: its steps, their words and pictures, and its grade."""
