"""The checker: weaves the strips as an answer says, and follows the lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from towerweave.core.values import Fault
from towerweave.files.errors import quoted
from towerweave.files.prose import counted
from towerweave.geometry.places import place_name
from towerweave.weave.model import Layout, Strip, Weave, fact_name
from towerweave.weave.weaving import Weaving


def faults(weave: Weave, layout: Layout) -> list[Fault]:
    """Judges the lines once every crossing has one top tile, and the message once the lines are right."""
    if found := list(order_faults(weave, layout)):
        return found
    weaving = Weaving(weave, layout)
    return list(_crossing_faults(weaving)) or list(_line_faults(weaving)) or list(_message_faults(weaving))


def order_faults(weave: Weave, layout: Layout) -> Iterator[Fault]:
    """What keeps a layout from being woven at all."""
    yield from _each_once("row", weave.rows, layout.rows)
    yield from _each_once("column", weave.columns, layout.columns)
    for name in sorted(layout.reversed or ()):
        if name not in weave.strips:
            yield Fault("unknown-strip", f"reversed lists {quoted(name)}, and there is no such strip")
        elif not weave.reversible:
            yield Fault("not-reversible", "this weave's strips cannot be laid end for end", name)


def _each_once(key: str, strips: Sequence[Strip], names: Sequence[str]) -> Iterator[Fault]:
    times = Counter(names)
    for strip in strips:
        used = times.pop(strip.name, 0)
        if used == 0:
            yield Fault("missing-strip", f"this {key} is not laid", strip.name)
        elif used > 1:
            yield Fault("repeated-strip", f"this {key} is laid {counted(used, 'time')}", strip.name)
    for name in times:
        yield Fault("unknown-strip", f"{key}s lists {quoted(name)}, and there is no such {key}")


def _crossing_faults(weaving: Weaving) -> Iterator[Fault]:
    for place, crossing in weaving.crossings.items():
        if crossing.is_covered:
            continue
        row, column = (fact_name(laid.strip, crossing.cell(laid)) for laid in (crossing.row, crossing.column))
        if crossing.shown.truth:
            yield Fault("both-true", f"both facts are true: {row}, and {column}", place=place_name(place))
        else:
            yield Fault("neither-true", f"neither fact is true: {row}, nor {column}", place=place_name(place))


def _line_faults(weaving: Weaving) -> Iterator[Fault]:
    for meeting in weaving.weave.meetings:
        start, end = meeting.people
        thread = weaving.threads[start]
        if thread.end != end:
            cause = f"the line from {start} reaches {thread.end}, not {end}"
            yield Fault("wrong-person", cause, place=place_name(thread.passes[-1].place))
        elif meeting.at and weaving.place_of(meeting.at) not in thread.places:
            cause = f"the line of {meeting} does not pass {fact_name(*weaving.weave.ids[meeting.at])}"
            yield Fault("missed-fact", cause, place=place_name(weaving.place_of(meeting.at)))


def _message_faults(weaving: Weaving) -> Iterator[Fault]:
    said = weaving.layout.message
    if said is not None and said != weaving.message:
        yield Fault("wrong-message", f"the top facts spell {quoted(weaving.message)}, not {quoted(said)}")
