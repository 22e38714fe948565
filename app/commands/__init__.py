"""One module a command; `cli` imports each only when it is run."""
