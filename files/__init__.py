"""Reading what users type and writing output safely. Knows no puzzle."""
