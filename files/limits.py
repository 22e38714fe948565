"""The largest input that is read. Each limit stands well above real use; docs/files.md lists them."""

FORMAT = 1  # the newest version of the puzzle files
PUZZLE_BYTES = 2_000_000
ANSWER_BYTES = 16_000_000  # room for `solve --json --limit 2000` of a full tower
SOLUTIONS = 100_000  # in one answer file
PUZZLE_VALUES = 250_000  # keys, tables and items of lists; a weave of the most strips has fewer
ANSWER_VALUES = 1_500_000
NESTING = 20
CELLS = 10_000  # in one grid
EXPLAINED_CELLS = 2_500  # in a grid that is explained
FILE_CELLS = 100_000  # in all the grids of a file
AROUND = 240
FLOORS = 100
STRIPS = 100  # rows, and as many columns
WORDS = 200  # on one floor
DECKS = 8  # of cards
MELDS = 500
TAROT_NUMBERS = 99
LETTER_RULES = 200
TEAMS = 200  # in one kit
NAME_LENGTH = 100  # of a name, a word or a label
TEXT_LENGTH = 1_000  # of a title or a fact
ADDRESS_LENGTH = 20_000
ACCENTS = 100  # on one letter
PROBLEMS = 50  # reported at once; reading stops there
