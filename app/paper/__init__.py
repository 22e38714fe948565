"""Paper output for every kind of puzzle: drawings become pages, and pages become PDF or SVG."""
