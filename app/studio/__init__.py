"""The editor in a browser. A draft is the text of its TOML file; the page sends edits, and gets text."""
