"""An event: its file, its kit, and the server that runs it."""
