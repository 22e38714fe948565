"""Small towers for tests: typed in short, or drawn at random."""

from towerweave.files.toml_writer import puzzle_text
from towerweave.loading import parse_puzzle
from towerweave.tower.rules import RULES

FLOOR_RULES = [name for name, rule in RULES.items() if "floor" in rule.layers]


def layer(rule="plain", grid=". . . .", **keys):
    """A layer's table; a / parts the rows of its grids."""
    table = {"rule": rule, "grid": grid, **keys}
    return {
        key: value.replace("/", "\n") if isinstance(value, str) else value for key, value in table.items()
    }


def tower_file(*floors, garden=None, deck=None, **keys):
    ring = " ".join("." * len(floors[0]["grid"].split("\n")[0].split()))
    garden = {"entrance": 1, **(garden or layer(grid=ring))}
    return puzzle_text("tower", {**keys, "garden": garden, "floor": floors, "deck": deck or layer(grid=ring)})


def tower(*floors, **keys):
    return parse_puzzle(tower_file(*floors, **keys), "test.toml")


def random_tower(random, rules):
    """Small enough for brute force, with the optional keys now and then."""
    around = random.choice([4, 4, 5]) if len(rules) == 1 else 4
    heights = [random.choice([1, 2, 2]) if len(rules) == 1 and around == 4 else 1 for _ in rules]
    floors = [_floor(random, rule, height, around) for rule, height in zip(rules, heights, strict=True)]
    flips = random.random() < 0.8
    for number, floor in enumerate(floors):
        floor["name"] = f"f{number}"
        if random.random() < 0.4 * len(rules):
            floor["rotation"] = random.randrange(around)
        if random.random() < 0.2:
            floor["flipped"] = flips and random.random() < 0.5
    if random.random() < 0.2:
        floors[0]["position"] = random.randint(1, len(floors))
    return tower(*floors, garden=_garden(random, around), deck=_deck(random, around), flips=flips)


def _grid(random, height, around, marks):
    return "/".join(" ".join(random.choices(marks, k=around)) for _ in range(height))


def _floor(random, rule, height, around):
    marks = {
        "meandering-words": ["M", "W", "A"],
        "icebarn": ["~", "~", "~", "~", "~>", "~^", "<", "v", "~<v"],
        "kaisu": ["o"] * 12,
    }.get(rule, list(RULES[rule].marks))
    keys = {"visit_all": random.random() < 0.15}
    if rule in ("kaisu", "oriental-house"):
        keys["regions"] = _grid(random, height, around, "aab")
        keys["walls"] = random.choice([[], ["r1c1|r1c2"], [f"r1c{around}|r1c1"]])
    elif rule == "meandering-words":
        keys["words"] = random.choices(
            ["A", "AM", "MA", "MOW", "AWE", "MAMA"], k=random.randint(1, height + 1)
        )
    elif rule == "silo":
        keys["all_clued"] = random.random() < 0.3
    elif rule == "icebarn" and random.random() < 0.3:
        keys["enter"] = [f"r1c{random.randint(1, around)} {random.choice('^v<>')}"]
    return layer(rule, _grid(random, height, around, [*marks, *"." * 9, "#"]), **keys)


def _garden(random, around):
    cells = ["."] * around
    entrance, *others = random.sample(range(around), 3)
    rule = random.choice(["remaze", "plain"])
    shapes = {}
    if rule == "remaze":
        cells[random.choice([entrance, others[0]])], cells[others[1]] = "o", "x"
    elif random.random() < 0.5:
        cells[others[0]] = "#"
    else:
        shapes["shapes"] = " ".join(["a", "a", *"." * (around - 3), random.choice("a.")])
    return layer(rule, " ".join(cells), entrance=entrance + 1, **shapes)


def _deck(random, around):
    numbers = random.choice([["1", "1", "0"], ["0", "2", "1"], ["1", "1", "1"], ["0", "1", "."]])
    keys = {"rotation": random.randrange(around)} if random.random() < 0.8 else {}
    return layer("slitherlink", " ".join([*numbers, *random.choices("01.", k=around - 3)]), **keys)
