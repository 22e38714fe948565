"""The bundled puzzles; a file's stem is the name that commands take."""

LEADING = ("garden-gate", "heart-tower", "belfry")  # the best to start with
