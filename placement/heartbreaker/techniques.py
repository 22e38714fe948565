"""Heartbreaker's techniques: what melds, signs and the snake allow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from towerweave.core.explanation import Technique
from towerweave.drawing.sketch import sketch
from towerweave.files.language import listed, marked, tr
from towerweave.geometry.places import Place
from towerweave.placement.explain.notes import (
    Check,
    Finding,
    Options,
    Pieces,
    at_least,
    possible,
    sure,
    without,
)
from towerweave.placement.heartbreaker.checker import has_sequence, strongest_hand
from towerweave.placement.heartbreaker.constraints import sequences
from towerweave.placement.heartbreaker.model import BREAKER, HANDS, RANKS, SUITS, Heartbreaker, Meld, Sign
from towerweave.placement.model import Piece, around, beside

_MOST_HANDS = 2_000  # that are listed for a line; with more, only a hand that is too strong is seen
_MOST_MELDS_NAMED = 4

MELD = Technique(
    "heartbreaker/meld",
    2,
    30,
    marked("Meld"),
    marked(
        "A meld is a set or a run. Keep only the notes that can be part of one, with the other cells' notes."
    ),
    sketch("7♠ 7♦ 7♥,7♣"),
)
MELD_TAKES = Technique(
    "heartbreaker/meld-takes",
    2,
    55,
    marked("Kept for a meld"),
    marked("A card that a meld needs, whichever way it is made, lies nowhere else."),
    sketch("7♣ 8♣,9♣ 8♣,6♣", ". !8♣ ."),
)
HAND = Technique(
    "heartbreaker/hand",
    2,
    50,
    marked("Poker hand"),
    marked(
        "A line makes the hand on its sign, and no better one. Cross out the ranks and suits that spoil it."
    ),
    sketch("9♣ 9♠ J♦ !9♥"),
)
NEXT_HEART = Technique(
    "heartbreaker/next-heart",
    2,
    25,
    marked("Next heart"),
    marked("A heart lies beside the next one, or both lie beside the queen of spades."),
    sketch("A♥ K♥ . !Q♥"),
)
NO_TOUCHING = Technique(
    "heartbreaker/no-touching",
    1,
    20,
    marked("No touching"),
    marked("A card of the snake touches only the cards that come just before and after it."),
    sketch("A♥ K♥", "!♥ Q♥"),
)


def checks(board: Heartbreaker) -> Iterator[Check]:
    for meld in board.melds:
        yield Check(MELD, meld.places, partial(_meld, board, meld), [meld])
        if board.decks == 1:
            yield Check(MELD_TAKES, board.cells, partial(_meld_takes, board, meld), [meld])
    for sign in board.signs:
        yield Check(HAND, sign.places, partial(_hand_ranks, board, sign), [sign])
        yield Check(HAND, sign.places, partial(_hand_suits, sign), [sign])
    hearts = [rank + "H" for rank in board.ranks]
    for index, heart in enumerate(hearts):
        for other in (*hearts[max(index - 1, 0) : index], *hearts[index + 1 : index + 2]):
            yield Check(NEXT_HEART, board.cells, partial(_next_heart, board, heart, other))
    yield Check(NEXT_HEART, board.cells, partial(_queen, hearts))
    for place in board.cells:
        near = [place, *(cell for cell in around(place) if cell in board.cells)]
        yield Check(NO_TOUCHING, near, partial(_no_touching, board, hearts))
        yield Check(NO_TOUCHING, near, partial(_no_fork, hearts))


def _ways(board: Heartbreaker, options: Options) -> Iterator[tuple[list[Piece], Options]]:
    """Each set or run that a meld's cells can hold, with what it leaves of their notes."""
    ways = [[rank + suit for rank in run] for run in sequences(board.ranks, len(options)) for suit in SUITS]
    ways += [[rank + suit for suit in SUITS] for rank in board.ranks]
    return ((cards, fitting) for cards in ways if (fitting := _dealt(cards, options)))


def _meld_takes(board: Heartbreaker, meld: Meld, options: Options) -> Finding | None:
    needed = set(board.pieces)
    for _, fitting in _ways(board, {place: options[place] for place in meld.places}):
        cards = set().union(*fitting.values())
        needed &= cards if len(cards) == len(meld.places) else set()
        if not needed:
            return None
    names = listed(board.label(card) for card in board.pieces if card in needed)
    why = tr("However meld {number} is made, it needs {pieces}.", number=meld.number, pieces=names)
    return Finding(without(options, (place for place in options if place not in meld.places), needed), why)


def _meld(board: Heartbreaker, meld: Meld, options: Options) -> Finding:
    kept: dict[Place, Pieces] = dict.fromkeys(options, frozenset())
    names = []
    for cards, fitting in _ways(board, options):
        kept = {place: kept[place] | fitting[place] for place in options}
        if cards[0][0] == cards[-1][0]:
            names.append(tr("a set of rank {rank}", rank=board.label(cards[0][0])))
        else:
            names.append(
                tr("the run {first} to {last}", first=board.label(cards[0]), last=board.label(cards[-1]))
            )
    if not 0 < len(names) <= _MOST_MELDS_NAMED:
        return Finding(kept, tr("Meld {number} must be a set or a run.", number=meld.number))
    return Finding(
        kept, tr("Meld {number} can only be {ways}.", number=meld.number, ways=listed(names, joiner="or"))
    )


def _dealt(cards: Sequence[Piece], options: Options) -> Options | None:
    """What is left of the notes if each cell gets a different one of these cards."""
    fitting = {place: pieces.intersection(cards) for place, pieces in options.items()}
    if not all(fitting.values()):
        return None
    for place in options:
        group = sure(fitting, fitting[place])
        if len(group) > len(fitting[place]):
            return None
        if len(group) == len(fitting[place]):
            fitting |= without(fitting, [cell for cell in fitting if cell not in group], fitting[place])
    return fitting if all(fitting.values()) and len(set().union(*fitting.values())) >= len(options) else None


def _hand_ranks(board: Heartbreaker, sign: Sign, options: Options) -> Finding:
    ranks = tuple(frozenset(card[0] for card in cards) for cards in options.values())
    kept = zip(options, _fitting_ranks(sign.hand, len(SUITS) * board.decks, ranks), strict=True)
    return Finding(
        {place: frozenset(card for card in options[place] if card[0] in each) for place, each in kept},
        _hand_text(sign),
    )


@lru_cache(4096)
def _fitting_ranks(hand: str, copies: int, ranks: tuple[Pieces, ...]) -> list[Pieces]:
    """The ranks of each cell that are part of some line that makes the hand."""
    order = list(HANDS)

    def is_too_strong(line: str) -> bool:
        return hand in HANDS and order.index(_rank_hand(line)) > order.index(hand)

    def is_right(line: str) -> bool:
        if hand not in HANDS:
            return has_sequence(line, len(line)) == ("S" in hand)
        return has_sequence(line, 5) if hand == "SF" else hand in ("F", _rank_hand(line))

    found = _supported(
        ranks, lambda line: not is_too_strong(line) and max(Counter(line).values()) <= copies, is_right
    )
    if found is not None:
        return found
    held = "".join(min(each) for each in ranks if len(each) == 1)
    if is_too_strong(held):
        return [frozenset()] * len(ranks)
    return [
        each if len(each) == 1 else frozenset(it for it in each if not is_too_strong(held + it))
        for each in ranks
    ]


def _supported(
    cells: Sequence[Pieces], may_grow: Callable[[str], bool], is_right: Callable[[str], bool]
) -> list[Pieces] | None:
    """Lists the lines cell by cell, as sorted ranks, and traces the right ones back. None if too many."""

    def longer(line: str, rank: str) -> str:
        return "".join(sorted(line + rank))

    order = sorted(range(len(cells)), key=lambda index: len(cells[index]))
    lines = [{""}]
    for index in order:
        if len(lines[-1]) * len(cells[index]) > _MOST_HANDS:
            return None
        lines.append(
            set(filter(may_grow, {longer(line, rank) for line in lines[-1] for rank in cells[index]}))
        )
    right, kept = set(filter(is_right, lines.pop())), list(cells)
    for index in reversed(order):
        pairs = [(line, rank) for line in lines.pop() for rank in cells[index] if longer(line, rank) in right]
        right, kept[index] = {line for line, _ in pairs}, frozenset(rank for _, rank in pairs)
    return kept


@lru_cache(1 << 16)
def _rank_hand(line: str) -> str:
    """The best hand of these ranks, flushes aside."""
    return strongest_hand([f"{rank}?" for rank in line])


def _hand_suits(sign: Sign, options: Options) -> Finding | None:
    size = 5 if sign.hand in HANDS else len(options)
    suits = [frozenset(rank + suit for rank in RANKS) for suit in SUITS]
    if sign.hand.endswith("F"):
        open_suits = [cards for cards in suits if len(possible(options, cards)) >= size]
        cards = frozenset().union(*open_suits)
        return Finding(at_least(options, size, cards), _hand_text(sign))
    if sign.hand not in ("FH", "4K", "5K"):  # these beat a flush
        for cards in suits:
            if len(held := sure(options, cards)) >= size - 1:
                others = (place for place in options if place not in held[: size - 1])
                return Finding(without(options, others, cards), _hand_text(sign))
    return None


def _hand_text(sign: Sign) -> str:
    if sign.hand not in HANDS:
        return tr("The sign on {lane} asks for just {hand}.", lane=sign.lane.name, hand=sign.hand)
    hand = tr(HANDS[sign.hand].removeprefix("a "))
    return tr("The sign on {lane} says “{hand}”, and no better.", lane=sign.lane.name, hand=hand)


def _next_heart(board: Heartbreaker, heart: Piece, other: Piece, options: Options) -> Finding:
    homes, queens = set(possible(options, [other])), set(possible(options, [BREAKER]))

    def reaches(place: Place) -> bool:
        beyond = (
            cell for queen in queens.intersection(beside(place)) for cell in beside(queen) if cell != place
        )
        return not homes.isdisjoint((*beside(place), *beyond))

    why = tr(
        "{heart} must join {other}, directly or by Q♠.",
        heart=board.label(heart),
        other=board.label(other),
    )
    return Finding(
        without(options, (place for place in possible(options, [heart]) if not reaches(place)), [heart]), why
    )


def _queen(hearts: Sequence[Piece], options: Options) -> Finding:
    homes = set(possible(options, hearts))
    lonely = (place for place in options if homes.isdisjoint(beside(place)))
    return Finding(without(options, lonely, [BREAKER]), tr("Q♠ must lie beside a heart."))


def _no_touching(board: Heartbreaker, hearts: Sequence[Piece], options: Options) -> Finding | None:
    """The first cell's heart has only the next hearts beside it, and only those within two at its corners."""
    place, *others = options
    if len(options[place]) != 1 or (heart := min(options[place])) not in hearts:
        return None
    kept = {}
    for cell in others:
        gaps = (1,) if cell in beside(place) else (1, 2)
        far = [each for index, each in enumerate(hearts) if abs(index - hearts.index(heart)) not in gaps]
        kept[cell] = options[cell].difference(far)
    why = tr(
        "The snake never touches itself, so only the nearest hearts may touch {heart}.",
        heart=board.label(heart),
    )
    return Finding(kept, why)


def _no_fork(hearts: Sequence[Piece], options: Options) -> Finding | None:
    place, snake = next(iter(options)), [*hearts, BREAKER]
    sides = {cell: options[cell] for cell in beside(place) if cell in options}
    if not options[place].issubset(snake) or len(linked := sure(sides, snake)) < 2:
        return None
    why = tr("The snake already runs on from {cells} to both sides, and never forks.")
    return Finding(without(sides, (cell for cell in sides if cell not in linked[:2]), snake), why, [place])
