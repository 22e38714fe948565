"""Help for setters and teams: what is wrong with a draft, hints, and whether work so far can be completed."""
