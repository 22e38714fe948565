"""One file for each rule that needs more than the default `Recipe`, found by being here."""
