"""The rules once more, as slow and literal as their sources. This shares no code with the product."""

from collections import Counter
from itertools import combinations, pairwise, permutations, product
from math import dist

STRENGTHS = ["N", "1P", "2P", "3K", "S", "F", "FH", "4K", "SF", "5K"]
VALUES = {rank: value for value, rank in enumerate("23456789TJQKA", 2)}
_BY_SHAPE = {(5,): "5K", (4,): "4K", (3, 2): "FH", (3,): "3K", (2, 2): "2P", (2,): "1P", (): "N"}


def in_sequence(cards, aces=(1, 14)):
    orders = (sorted(ace if rank == "A" else VALUES[rank] for rank, _ in cards) for ace in aces)
    return any(all(b == a + 1 for a, b in pairwise(values)) for values in orders)


def of_one_suit(cards):
    return len({suit for _, suit in cards}) == 1


def hand_of(cards):
    """The rank of one hand of at most five cards."""
    shape = tuple(sorted((n for n in Counter(rank for rank, _ in cards).values() if n > 1), reverse=True))
    names = [_BY_SHAPE[shape]]
    if len(cards) == 5:
        names.append("S" * in_sequence(cards) + "F" * of_one_suit(cards) or "N")
    return max(names, key=STRENGTHS.index)


def true_signs(cards):
    signs = {max(map(hand_of, combinations(cards, min(5, len(cards)))), key=STRENGTHS.index)}
    if len(cards) in (3, 4) and (short := "S" * in_sequence(cards) + "F" * of_one_suit(cards)):
        signs.add(f"{len(cards)}{short}")
    return signs


def is_meld(cards):
    is_set = len({rank for rank, _ in cards}) == 1 and len({suit for _, suit in cards}) == len(cards)
    return is_set or (of_one_suit(cards) and in_sequence(cards, aces=(1,)))


def is_snake(chain):
    for (i, a), (j, b) in combinations(enumerate(chain), 2):
        if (dist(a, b) == 1) != (j - i == 1) or (1 < dist(a, b) < 2 and j - i != 2):
            return False
    return True


def snake_layouts(cells, ranks, decks):
    """Every way to lay the hearts and the queens of spades, as frozen sets of (place, card)."""
    hearts = [rank + "H" for rank in sorted(ranks, key=VALUES.get)]
    chains = [[cell] for cell in cells]
    for _ in hearts:
        chains = [[*chain, cell] for chain in chains for cell in cells if dist(chain[-1], cell) == 1]
        chains = [chain for chain in chains if len(set(chain)) == len(chain) and is_snake(chain)]
    snakes = {
        frozenset(zip(chain, [*hearts[:at], "QS", *hearts[at:]], strict=True))
        for chain in chains
        for at in range(len(hearts) + 1)
    }
    return {
        frozenset().union(*some)
        for some in combinations(snakes, decks)
        if all(dist(a, b) >= 2 for x, y in combinations(some, 2) for (a, _), (b, _) in product(x, y))
    }


def lines_of(laid):
    for axis in (0, 1):
        for index in {place[axis] for place in laid}:
            yield [piece for place, piece in laid.items() if place[axis] == index]


def tarot_holds(laid, height, width):
    if any(piece.isdigit() and line.count(piece) > 1 for line in lines_of(laid) for piece in line):
        return False
    return all(_card_holds(laid, place, height, width) for place in laid)


def _card_holds(laid, place, height, width):
    r, c = place
    number = {other: int(piece) for other, piece in laid.items() if piece.isdigit()}
    row = [number.get((r, column)) for column in range(width)]
    match laid[place]:
        case "C":
            return not any(a and b and abs(a - b) == 1 for a, b in pairwise(row))
        case "D":
            gaps = sorted(round(dist(place, other), 9) for other in laid.keys() - number.keys() - {place})
            return (r == height - 1 or c == width - 1) and (len(gaps) < 2 or gaps[0] < gaps[1])
        case "H":
            return 1 not in row
        case "J":
            return number.get((r - 1, c), 0) > number.get((r + 1, c), 99)
        case "S":
            ring = [piece for other, piece in laid.items() if 0 < dist(place, other) < 2]
            return len(ring) == len(set(ring))
    return True


def letter_rule_holds(rule, laid, height, width):
    letters = rule.get("letters", "").split()
    if rule["rule"] == "apart":
        return all(sum(letter in letters for letter in line) < 2 for line in lines_of(laid))
    if rule["rule"] == "no-consecutive":
        return all(abs(ord(a) - ord(b)) != 1 for line in lines_of(laid) for a, b in combinations(line, 2))
    for (r, c), letter in laid.items():
        names = {f"r{r + 1}", f"c{c + 1}", f"r{r + 1}c{c + 1}"}
        if r in (0, height - 1) and c in (0, width - 1):
            names.add("corners")
        if letter in letters and bool(names & set(rule["cells"].split())) != (rule["rule"] == "in"):
            return False
    return True


def arrangements(pieces):
    return sorted(set(permutations(pieces)))
