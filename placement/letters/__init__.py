"""Letter grids: letter tiles laid out under a list of rules."""
