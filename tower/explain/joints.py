"""The techniques of the assembly: each takes one rim, and finds what all that can meet it share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, product

from towerweave.tower.explain.rims import ANY, Meeting, Rim, Rims
from towerweave.tower.explain.suppositions import LONG, SHORT, Chain, Supposer
from towerweave.tower.explain.worker import Worker
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.spots import PathTechnique

CARRY = PathTechnique(
    "rims/carry",
    1,
    10,
    "Carry it over the joint",
    "Where two layers are joined, what is known of one rim holds for the other.",
)
SAME_PATTERN = PathTechnique(
    "rims/same-pattern",
    2,
    60,
    "Find the same pattern",
    "This rim's crossings are all known. The rim that meets it must have the same pattern, and a line that "
    "leaves one enters the other.",
)
ONLY_FIT = PathTechnique(
    "rims/only-fit",
    3,
    120,
    "The only rim that fits",
    "Turn each free rim against this one. A crossing must meet a crossing or an open place, and a line that "
    "leaves one layer enters the other.",
)
TRY_ON = PathTechnique(
    "rims/try-on",
    3,
    180,
    "Try the rims on",
    "Several rims fit this one at first sight. Copy the crossings over for each, and follow the lines a "
    "short way.",
)
ALL_AGREE = PathTechnique(
    "rims/all-agree",
    3,
    120,
    "What all fits share",
    "Several rims still fit this one. Whatever holds for each of them is certain.",
)
LONG_TRY = PathTechnique("", 4, 600, "", "")

MATCHING = SAME_PATTERN, ONLY_FIT, TRY_ON

MOST_STRIKES = 12  # that one step tells


@dataclass(frozen=True)
class Strike:
    """Crossings that a layer cannot have, as the chain shows, and the meetings that would give it them."""

    layer: str
    known: int
    supposed: int
    chain: Chain
    meetings: list[Meeting]


@dataclass(frozen=True)
class Match:
    technique: PathTechnique
    rims: Rims = field(repr=False)  # as it found them
    rim: Rim
    meetings: Sequence[Meeting]  # that are left
    facts: frozenset[Fact]  # new ones of the order and the rotations
    bits: Mapping[str, int]  # new ones, by layer
    strikes: Sequence[Strike] = ()


def carries(rims: Rims) -> Iterator[Match]:
    return filter(
        None, (_match(CARRY, rims, rim, rims.meetings(rim)) for rim in rims.patterns if rims.is_joined(rim))
    )


def fits(rims: Rims, level: int, only: Rim | None = None) -> Iterator[Match]:
    """Rims that only one other can meet."""
    for rim in [only] if only else _free(rims):
        technique = SAME_PATTERN if rims.is_whole(rim) else ONLY_FIT
        if technique.level <= level and len(rims.layings(islice(rims.each_meeting(rim), 3))) == 1:
            yield from filter(None, [_match(technique, rims, rim, rims.meetings(rim))])


def shared(rims: Rims, most: int | None = None) -> Iterator[Match]:
    """Of the rims that have at `most` so many fits."""
    few = (
        rim for rim in _free(rims) if most is None or not list(islice(rims.each_meeting(rim), most, most + 1))
    )
    return filter(None, (_match(ALL_AGREE, rims, rim, rims.meetings(rim)) for rim in few))


def tried_on(
    rims: Rims, workers: Mapping[str, Worker], is_long: bool = False, only: Rim | None = None
) -> Iterator[Match]:
    """Rims of whose fits all break a rule but one, or but those of one floor."""
    for rim in [only] if only else telling_rims(rims):
        left, strikes, unders = list[Meeting](), list[Strike](), set[Fact]()
        for meeting in surviving(rims, workers, rim, strikes, is_long):
            left.append(meeting)
            unders.add(meeting.under)
            is_too_long = len(strikes) > MOST_STRIKES and not is_long
            if is_too_long or (len(unders) > 1 and len(rims.layings(left)) > 1):
                break
        else:
            is_told = is_long or len(strikes) <= MOST_STRIKES
            if is_told and (match := _match(LONG_TRY if is_long else TRY_ON, rims, rim, left, strikes)):
                yield match


def again(rims: Rims, match: Match, workers: Mapping[str, Worker]) -> Iterator[Match]:
    """The same fits, by no harder a technique, now that less is known."""
    found = fits(rims, match.technique.level, match.rim)
    if match.technique is TRY_ON and _is_telling(rims, match.rim):
        found = chain(found, tried_on(rims, workers, only=match.rim))
    return (each for each in found if each.meetings == match.meetings)


def telling_rims(rims: Rims) -> list[Rim]:
    """The free ones of which enough is known to try others against them, those with the fewest fits first."""
    telling = (rim for rim in _free(rims) if _is_telling(rims, rim))
    return sorted(telling, key=lambda rim: len(rims.meetings(rim)))


def surviving(
    rims: Rims, workers: Mapping[str, Worker], rim: Rim, strikes: list[Strike], is_long: bool = False
) -> Iterator[Meeting]:
    """The fits that break no rule. It adds to `strikes` for the others; one mostly rules out several."""
    for meeting in rims.meetings(rim):
        bits = rims.implied(meeting)[1]
        if old := next((each for each in strikes if not each.supposed & ~bits.get(each.layer, 0)), None):
            old.meetings.append(meeting)
        elif new := _strike(rims, workers, meeting, bits, is_long):
            strikes.append(new)
        else:
            yield meeting


def _strike(
    rims: Rims, workers: Mapping[str, Worker], meeting: Meeting, bits: Mapping[str, int], is_long: bool
) -> Strike | None:
    for depth, each in product((0, LONG if is_long else SHORT), (meeting.reversed(rims.around), meeting)):
        name, known = each.own.layer, rims.known[each.own.layer]
        supposed = (bits[name] | rims.returns(each)) & ~known
        if supposed and (found := Supposer.of(workers[name], known).least_refuted(supposed, depth)):
            return Strike(name, known, *found, [meeting])
    return None


def _is_telling(rims: Rims, rim: Rim) -> bool:
    return rims.patterns[rim].count(ANY) <= rims.around // 3


def _free(rims: Rims) -> list[Rim]:
    """Those that say most first."""
    free = (rim for rim in rims.patterns if not rims.is_joined(rim))
    return sorted(free, key=lambda rim: (not rims.is_whole(rim), -len(rims.crossings(rim))))


def _match(
    technique: PathTechnique,
    rims: Rims,
    rim: Rim,
    meetings: Sequence[Meeting],
    strikes: Sequence[Strike] = (),
) -> Match | None:
    """None if the meetings have nothing new in common."""
    if not meetings:
        return None
    facts, bits = rims.implied(meetings[0])
    facts -= rims.order.facts
    if len(rims.layings(meetings)) == 1:
        for each in meetings[0], meetings[0].reversed(rims.around):
            bits[each.own.layer] |= rims.returns(each)
    bits = {name: each & ~rims.known[name] for name, each in bits.items()}
    for meeting in meetings[1:]:
        more_facts, more_bits = rims.implied(meeting)
        facts &= more_facts
        bits = {
            name: each & (more_bits.get(name, 0) | ~rims.boards[name].kept) for name, each in bits.items()
        }
        if not (facts or any(bits.values())):
            return None
    bits = {name: each for name, each in bits.items() if each}
    return Match(technique, rims, rim, meetings, frozenset(facts), bits, strikes) if facts or bits else None
