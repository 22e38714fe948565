"""The bundled puzzles; a file's stem is the name that commands take."""
