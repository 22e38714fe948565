"""How a Heartbreaker looks. Melds and signs lie round the cards, so they show when all are laid."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from math import dist

from towerweave.core.paper import RuleNote
from towerweave.drawing import palette
from towerweave.drawing.shapes import (
    Colour,
    Drawing,
    Frame,
    Line,
    Point,
    Polygon,
    Role,
    Shape,
    Text,
    circle,
)
from towerweave.files.language import listed, marked, tr
from towerweave.geometry.places import Place
from towerweave.geometry.surface import Link, link
from towerweave.placement.heartbreaker.model import (
    BREAKER,
    HANDS,
    RANKS,
    SHORT_HANDS,
    SUIT_SYMBOLS,
    Heartbreaker,
    Meld,
    Sign,
)
from towerweave.placement.model import BoardClue, Mark, Piece, around
from towerweave.placement.picture import Art

_RED: Colour = "#c8102e"
_SNAKE_TINT: Colour = "#fde4e4"
_SIGN_MARGIN = 0.8
_RINGS = 0.09  # the room round a card for the rings of its melds
_RING = 0.045
_BAND = 0.11
_TAG = 0.078
_REMINDER = 0.22  # of a card's size
_SHORT_MEANINGS = {
    "S": marked("in sequence, but not of one suit"),
    "F": marked("of one suit, but not in sequence"),
    "SF": marked("of one suit and in sequence"),
}


class HeartbreakerArt(Art[Heartbreaker]):
    tile = (0.74, 1.036)  # 5 : 7, as playing cards are
    tile_name = "card"

    def face(self, mark: Mark, ink: Colour) -> list[Shape]:
        colour = _RED if mark[-1] in "HD" else palette.INK
        if len(mark) == 1:
            is_rank = mark in RANKS
            return [Text(Heartbreaker.label(mark), (0, 0), 0.42 if is_rank else 0.6, colour, bold=is_rank)]
        return [
            Text(Heartbreaker.label(mark[0]), (0, -0.21), 0.38, colour, bold=True),
            Text(SUIT_SYMBOLS[mark[1]], (0, 0.22), 0.48, colour),
        ]

    def pencilled(self, board: Heartbreaker, pieces: Collection[Piece]) -> list[str]:
        """A line for each suit. Four or more of the deck's ranks in a row are written as in "2–9"."""
        lines = []
        for suit, symbol in SUIT_SYMBOLS.items():
            ranks: list[str] = []
            for is_noted, group in groupby(
                board.ranks, {card[0] for card in pieces if card[1] == suit}.__contains__
            ):
                if is_noted:
                    run = list(map(board.label, group))
                    ranks += run if len(run) < 4 else [f"{run[0]}–{run[-1]}"]
            if ranks:
                lines.append(" ".join([symbol, *ranks]))
        return lines

    def tint(self, mark: Mark) -> Colour | None:
        return _SNAKE_TINT if mark.endswith("H") or mark == BREAKER else None

    def tiles(self, board: Heartbreaker) -> list[Piece]:
        return list(board.stock)  # the whole deck, so that players can lay the given cards too

    def caption(self, board: Heartbreaker) -> list[str]:
        return [tr("The deck: {deck}.", deck=_deck(board))]

    def backdrop(self, board: Heartbreaker) -> Drawing:
        box = self.grid_box(board)
        right = _SIGN_MARGIN if any(sign.lane.is_row for sign in board.signs) else 0
        below = 0.75 * _SIGN_MARGIN if any(not sign.lane.is_row for sign in board.signs) else 0
        signs = (shape for sign in board.signs for shape in self._sign(board, sign))
        box = replace(box, right=box.right + right, bottom=box.bottom + below)
        return Drawing(box, (*self._melds(board.melds), *self._reminders(board), *signs))

    def notes(self, board: Heartbreaker) -> list[RuleNote]:
        deck = tr(
            "Lay one card on each cell, and use them all: {deck}. Where a cell shows a "
            "rank, a suit or both, its card must match.",
            deck=_deck(board),
        )
        meld = tr(
            "The cells that share a coloured ring and its number hold a Rummy meld: either "
            "one rank in different suits, or one suit with ranks in sequence. The cards may "
            "lie in any order. Aces are low here: A 2 3 is a sequence, Q K A is not."
        )
        notes = [RuleNote("heartbreaker", "Heartbreaker", deck)]
        if board.melds:
            notes.append(RuleNote("melds", tr("Melds"), meld, self.sample("7S 7D 7C", "5C 3C 4C")))
        if board.signs:
            notes.append(RuleNote("signs", tr("Signs"), _sign_rule(board), self.sample("9C JD 9S 2D JS")))
        snake = self.sample("AH KH QH .", ". . QS JH")
        return [
            *notes,
            RuleNote(
                "snakes", tr("Snakes") if board.decks > 1 else tr("The snake"), _snake_rule(board), snake
            ),
        ]

    def ring(self, board: Heartbreaker, clue: BoardClue) -> tuple[Point, ...] | None:
        """Round a sign's label, or the first of a meld's numbers."""
        if isinstance(clue, Sign):
            box, (x, y) = self.grid_box(board), self.middle(clue.places[0])
            return circle((box.right + 0.44, y) if clue.lane.is_row else (x, box.bottom + 0.38), 0.27)
        if isinstance(clue, Meld):
            sharing = [meld for meld in board.melds if clue.places[0] in meld.places]
            at = self._tag_spot(sharing.index(clue), len(sharing))
            return circle(Frame(self.middle(clue.places[0])).mapper()(at), 1.7 * _TAG)
        return super().ring(board, clue)

    def _sign(self, board: Heartbreaker, sign: Sign) -> list[Shape]:
        """An arrow at the line's end, with its label."""
        box, (x, y) = self.grid_box(board), self.middle(sign.places[0])
        arrow = Polygon(((0.04, 0), (0.2, -0.12), (0.2, 0.12)), palette.INK)
        if sign.lane.is_row:
            label = Text(sign.hand, (box.right + 0.26, y), 0.24, palette.INK, bold=True, anchor="start")
            return [*Frame((box.right, y)).put([arrow]), label]
        label = Text(sign.hand, (x, box.bottom + 0.38), 0.24, palette.INK, bold=True)
        return [*Frame((x, box.bottom), angle=90).put([arrow]), label]

    def _reminders(self, board: Heartbreaker) -> Iterator[Shape]:
        """A card hides the rank or suit that it lies on, so that clue is repeated beside it."""
        at = (self.tile[0] / 2 + _REMINDER * self.tile[0] / 2, -0.26)
        for place, mark in board.marks.items():
            if place not in board.settled:
                card = Frame(at, _REMINDER).put([Polygon(self.outline(), palette.STONE, Role.GROUND)])
                clue = Frame(at, 1.3 * _REMINDER).put(self.face(mark, palette.INK))
                yield from Frame(self.middle(place)).put([*card, *clue])

    def _melds(self, melds: Sequence[Meld]) -> list[Shape]:
        """Bands join a meld's cells, rings frame them, and numbers tell melds apart without colour."""
        colours = _colours(melds)
        on_link: dict[Link, list[Meld]] = defaultdict(list)
        on_cell: dict[Place, list[Meld]] = defaultdict(list)
        for meld in melds:
            for each in _links(meld.places):
                on_link[each].append(meld)
            for place in meld.places:
                on_cell[place].append(meld)
        shapes: list[Shape] = []
        for (a, b), sharing in on_link.items():
            for depth, meld in enumerate(sharing):
                width = _BAND * (len(sharing) - depth)
                shapes.append(Line((self.middle(a), self.middle(b)), width, colours[meld]))
        for place, sharing in on_cell.items():
            ring = min(_RING, _RINGS / len(sharing))
            for depth, meld in enumerate(sharing):
                outline = self.outline(self.middle(place), ring * (len(sharing) - depth))
                shapes.append(Polygon(outline, colours[meld]))
        for place, sharing in on_cell.items():
            shapes += Frame(self.middle(place)).put(self._tags(sharing, colours))
        return shapes

    def _tag_spot(self, depth: int, count: int) -> Point:
        pitch = min(2.1 * _TAG, self.tile[0] / count)
        return 0.16 - self.tile[0] / 2 + depth * pitch, -self.tile[1] / 2 - _TAG

    def _tags(self, sharing: Sequence[Meld], colours: Mapping[Meld, Colour]) -> Iterator[Shape]:
        for depth, meld in enumerate(sharing):
            at = self._tag_spot(depth, len(sharing))
            yield Polygon(circle(at, _TAG), palette.WHITE, Role.GROUND)
            yield Line(circle(at, _TAG), 0.02, colours[meld], closed=True)
            yield Text(str(meld.number), at, 0.11 if meld.number < 10 else 0.085, palette.INK, bold=True)


def _links(places: Sequence[Place]) -> Iterator[Link]:
    """The shortest links that join the places, less those that would pass under other cards."""
    joined, left = list(places[:1]), list(places[1:])
    while left:
        a, b = min(((a, b) for a in joined for b in left), key=lambda pair: dist(*pair))
        joined.append(b)
        left.remove(b)
        if b in around(a):
            yield link(a, b)


def _colours(melds: Sequence[Meld]) -> dict[Meld, Colour]:
    """For each meld, the colour that is least in use on and about its cells."""
    nearby: dict[Place, Counter[Colour]] = defaultdict(Counter)
    colours: dict[Meld, Colour] = {}
    used: Counter[Colour] = Counter()
    for meld in melds:
        clashes = sum((nearby[place] for place in meld.places), Counter[Colour]())
        colour = colours[meld] = min(palette.SERIES, key=lambda each: (clashes[each], used[each]))
        used[colour] += 1
        for place in meld.places:
            nearby[place][colour] += 100
            for other in around(place):
                nearby[other][colour] += 1
    return colours


def _deck(board: Heartbreaker) -> str:
    ranks = tr("every rank") if board.ranks == RANKS else " ".join(map(board.label, board.ranks))
    copies = {1: "", 2: tr(", each card twice")}.get(
        board.decks, tr(", each card {decks} times", decks=board.decks)
    )
    return tr(
        "{count} cards, {ranks} in all four suits{copies}", count=len(board.stock), ranks=ranks, copies=copies
    )


def _sign_rule(board: Heartbreaker) -> str:
    hands = (
        f"{hand} {tr(name.removeprefix('a '))}"
        for hand, name in HANDS.items()
        if hand != "5K" or board.decks > 1
    )
    text = tr(
        "An arrow names the strongest poker hand that up to five cards of its row or "
        "column can make. From the weakest: {list}. A straight or a flush takes five "
        "cards; an ace is high or low, but a straight does not run on from K A to 2.",
        list=", ".join(hands),
    )
    for hand in SHORT_HANDS:
        if any(sign.hand == hand for sign in board.signs):
            text += tr(
                " {hand}: the line's {count} cards are {meaning}.",
                hand=hand,
                count=hand[0],
                meaning=tr(_SHORT_MEANINGS[hand[1:]]),
            )
    return text


def _snake_rule(board: Heartbreaker) -> str:
    hearts = listed((board.label(rank) for rank in reversed(board.ranks)), most=len(RANKS))
    snakes = tr("a snake, a chain") if board.decks == 1 else tr("{decks} snakes, chains", decks=board.decks)
    apart = "" if board.decks == 1 else tr(" Snakes do not touch each other, even at a corner.")
    return tr(
        "The hearts and Q♠ form {snakes} of cards that lie side to side. A snake has "
        "the hearts in order ({hearts}), and one Q♠ anywhere: first, last or between "
        "two hearts. It never touches itself: cards share a side only if they follow "
        "each other, and a corner only where the snake turns.{apart}",
        snakes=snakes,
        hearts=hearts,
        apart=apart,
    )
