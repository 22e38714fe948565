"""Web pages that are one file each, and fetch nothing. Their scripts and styles are in assets/web."""
