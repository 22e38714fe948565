"""Seeded tiny towers, with every rule and optional key. Most are clued round a path, and so can be solved."""

import json
import tomllib
from copy import deepcopy
from functools import cache
from random import Random

from tests.oracle.judge import Built
from tests.oracle.layers import HEADINGS, AmbiguousShapesError, Layer, cells_of
from tests.oracle.listing import answer_data, solutions
from tests.oracle.rules import RULES, readings

FLOOR_RULES = [name for name, rule in RULES.items() if rule.role == "floor"]
MOST_OPEN = 8  # cells of a layer without ice: each one more makes listing about three times as slow


@cache
def random_tower(seed, *rules, most=60):
    """The text of a tower with at most `most` solutions, and floors of these rules (default: one or two)."""
    random = Random(f"{seed}{rules}")
    rules = rules or random.choices(FLOOR_RULES, k=random.choice([1, 1, 2]))
    while True:
        tables = _blank_tables(random, rules)
        flips = random.random() < 0.8
        if not _plant(random, tables, flips):
            continue
        if random.random() < 0.2:
            _spoil(random, random.choice(tables))
        text = _text(flips, tables[0], random.sample(tables[1:-1], len(rules)), tables[-1])
        if solutions(text, most) is not None:
            return text


@cache
def larger_tower(seed, rule):
    """Too large to list the solutions of: its text, and the answer that it was clued round."""
    random = Random(f"{seed}{rule}")
    while True:
        around, high = random.choice([(5, 3), (6, 3), (4, 4)])
        tables = [
            _blank(random, "remaze", (around, around), most_open=99) | {"entrance": 1},
            _blank(random, rule, (around,) * high, most_open=99),
            _blank(random, "slitherlink", (around, around), most_open=99),
        ]
        if (answer := _plant(random, tables, True)) and len(answer["path"]) > 4 * around:
            return _text(True, tables[0], tables[1:2], tables[2]), answer


def near_towers(text, answer, seed, count):
    """The same path on towers with one change each, as (text, answer)."""
    random = Random(seed)
    for _ in range(count):
        data, changed = tomllib.loads(text), deepcopy(answer)
        table = random.choice([data["garden"], data["deck"], *data["floor"] * 6])
        cell = random.choice([cell for cell, mark in cells_of(table["grid"]).items() if mark != "#"])
        marks = ["o", "x"] if table["rule"] == "remaze" else RULES[table["rule"]].marks
        if "words" in table and random.random() < 0.7:
            (words,) = changed["words"].values()
            number = random.randrange(len(words))
            at = random.randrange(len(words[number]))
            words[number] = words[number][:at] + random.choice("".join(words)) + words[number][at + 1 :]
            table |= _marked(table, dict.fromkeys(Layer("floor", table).marks, ".")) | {
                "words": sorted(words)
            }
        elif "regions" in table and random.random() < 0.3:
            table["regions"] = _marked({"grid": table["regions"]}, {cell: random.choice("abc")})["grid"]
            table.pop("walls", None)
        else:
            table |= _marked(table, {cell: random.choice([*marks, "."])})
        yield _text(True, data["garden"], data["floor"], data["deck"]), changed


def _blank_tables(random, rules):
    """From the garden up."""
    around = random.choice([4, 4, 4, 4, 5, 6]) if len(rules) == 1 else 4
    garden = random.choice([(around,), (around,), (4, 4), (4, 8)]) if around == 4 else (around,)
    deck = random.choice({4: [(4,), (4,), (4, 4)], 5: [(5,)], 6: [(6,), (3, 6)]}[around])
    tables = [_blank(random, random.choice(["remaze", "remaze", "plain"]), garden, shapes=True)]
    tables[0]["entrance"] = random.randint(1, garden[-1])
    for number, rule in enumerate(rules):
        height = random.choice([1, 2, 2, 3] if around == 4 and len(rules) == 1 else [1, 2])
        tables.append(_blank(random, rule, (around,) * height))
        if rules.count(rule) > 1 or random.random() < 0.2:
            tables[-1]["name"] = f"f{number}"
    deck_rule = "plain" if deck == (4,) and random.random() < 0.1 else "slitherlink"
    return [*tables, _blank(random, deck_rule, deck, shapes=True, most_open=99)]


def _blank(random, rule, rings, shapes=False, most_open=MOST_OPEN):
    table = {"rule": rule, "grid": _scatter(random, rings, "..~" if rule == "icebarn" else ".")}
    if rule != "icebarn":
        cells = list(cells_of(table["grid"]))
        table = _marked(table, dict.fromkeys(random.sample(cells, max(0, len(cells) - most_open)), "#"))
    if shapes and random.random() < 0.3:
        table["shapes"] = _scatter(random, rings, "aab...")
    return table


def _scatter(random, rings, marks):
    return "\n".join(" ".join(random.choices(marks, k=size)) for size in rings)


def _marked(table, marks):
    rows = {}
    for (row, _), text in (cells_of(table["grid"]) | marks).items():
        rows.setdefault(row, []).append(text)
    return table | {"grid": "\n".join(map(" ".join, rows.values()))}


def _plant(random, tables, flips):
    """Clues the tables round a random path, if one of a few suits their rules, and returns that answer."""
    roles = ["garden", *["floor"] * (len(tables) - 2), "deck"]
    layers = list(map(Layer, roles, tables))
    settings = [
        (flips and layer.role == "floor" and random.random() < 0.5, random.randrange(layer.around))
        for layer in layers[1:]
    ]
    try:
        built = Built(layers, [(False, 0), *settings])
    except AmbiguousShapesError:
        return False
    if built.start not in built.steps:
        return False
    for path in filter(None, (_wander(random, built) for _ in range(100))):
        clued = []
        for layer, visits, (flipped, _) in zip(layers, built.visits(path), built.settings, strict=True):
            if not (table := _clue(random, layer, visits, flipped)):
                break
            clued.append(table)
        else:
            pinned = random.choice([0, 0.3, 0.8])
            for position, (flipped, rotation) in enumerate(settings, 1):
                pins = {"rotation": rotation, "flipped": flipped, "position": position}
                for name in pins if position < len(settings) else ["rotation"]:
                    if random.random() < pinned:
                        clued[position][name] = pins[name]
            tables[:] = clued
            layers = list(map(Layer, roles, tables))
            walks = zip(layers, built.visits(path), built.settings, strict=True)
            said = [min(readings(layer, visits, flipped), key=repr) for layer, visits, (flipped, _) in walks]
            return answer_data(list(zip(layers, built.settings, strict=True)), path, said)
    return False


def _wander(random, built):
    """A path that is slow to climb, or None at a dead end."""
    path = [built.start]
    while path[-1] != built.summit:
        level = path[-1][0]
        ways = [
            node
            for node in built.steps[path[-1]]
            if node[0] >= max(path)[0] - 1
            and path.count(node) <= (node[1] in built.layers[node[0]].ice)
            and [node] != path[-2:-1]
        ]
        if not ways:
            return None
        weights = [1 if node[0] > level or node == built.summit else 3 for node in ways]
        path += random.choices(ways, weights)
    return path


def _clue(random, blank, visits, flipped):
    """The layer's table with clues that these visits keep, or None."""

    def holds(table):
        return readings(Layer(blank.role, table), visits, flipped)

    table = next(filter(holds, (_frame(random, blank, visits) for _ in range(6))), None)
    if not table:
        return None
    marks, cells = RULES[blank.rule].marks, list(Layer(blank.role, table).cells)
    for _ in range(random.randint(2, 8) * len(cells) if marks else 0):
        some = random.sample(cells, min(len(cells), random.choice([1, 1, 2, 3])))
        if holds(changed := _marked(table, dict.fromkeys(some, random.choice(marks)))):
            table = changed
    row, column = random.choice(random.choice(visits).places)
    options = {
        "visit_all": blank.role == "floor",
        "all_clued": blank.rule == "silo",
        "enter": blank.rule == "icebarn" and [f"r{row}c{column} {random.choice(list(HEADINGS))}"],
    }
    for name, value in options.items():
        if value and random.random() < (0.9 if name == "enter" else 0.4) and holds(table | {name: value}):
            table = table | {name: value}
    return table


def _frame(random, blank, visits):
    """A guess at what the rule needs before any clue: blocked cells, regions, words or branches."""
    table, has_regions = dict(blank.table), RULES[blank.rule].has_regions
    if blank.role == "deck":
        return table
    used = [place for visit in visits for place in visit.places]
    unused = [cell for cell in blank.cells if cell not in used]
    share = 1 if has_regions and blank.rule != "country-road" else random.choice([0, 0.3, 0.7])
    marks = {cell: "#" for cell in unused if random.random() < share}
    if has_regions:
        table["regions"] = _scatter(random, blank.rings, random.choice(["a", "aab", "abc"]))
        labels = cells_of(table["regions"])
        inner = [(a, b) for a in used for b in blank.neighbours[a] if b in used and labels[a] == labels[b]]
        if inner and random.random() < 0.5:
            table["walls"] = ["|".join(f"r{row}c{column}" for row, column in random.choice(inner))]
    elif blank.rule == "meandering-words":
        letters = "MWAEOBCDFGHKLNPQRSTUVXYZ"
        words = ["".join(random.sample(letters[: max(5, len(v.places))], len(v.places))) for v in visits]
        table["words"] = random.sample(words, len(words))
    elif blank.rule == "remaze":
        marks = dict.fromkeys(unused, "#")
        for cell in random.sample(used, min(len(used), 3)):
            branch = [cell]
            while ways := [each for each in blank.neighbours[branch[-1]] if marks.get(each) == "#"]:
                branch.append(random.choice(ways))
                marks[branch[-1]] = "."
                if random.random() < 0.2:
                    break
            if branch[1:]:
                marks |= {cell: "o", branch[-1]: "x"}
    return _marked(table, marks)


def _spoil(random, table):
    """Puts in a clue that the planted path may break."""
    if marks := RULES[table["rule"]].marks:
        cells = Layer("floor", table).cells
        table.update(_marked(table, {random.choice(list(cells)): random.choice(marks)}))


def _text(flips, garden, floors, deck):
    lines = ['kind = "tower"', f"flips = {json.dumps(flips)}"]
    for heading, table in [("[garden]", garden), *(("[[floor]]", each) for each in floors), ("[deck]", deck)]:
        lines += ["", heading]
        for name, value in table.items():
            is_grid = name in ("grid", "regions", "shapes")
            lines.append(
                f"{name} = '''\n{value.strip()}\n'''" if is_grid else f"{name} = {json.dumps(value)}"
            )
    return "\n".join(lines) + "\n"
