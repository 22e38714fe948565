"""A tower for a browser: the playing page, the studio and Penpa+."""
