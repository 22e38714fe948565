"""Lists every solution of a tiny tower: each layer's walks are tried alone, then in each assembly."""

from copy import deepcopy
from functools import cache, cached_property
from itertools import islice, permutations, product

from tests.oracle.layers import CENTRE, Tower, Visit
from tests.oracle.rules import readings, segments_drawn

_LISTED = {}


def solutions(text, most=None):
    """Every solution, as the data of an answer file; or None, if there are more than `most`."""
    found = _LISTED.get(text) or list(islice(_solutions(text), most and most + 1))
    if most and len(found) > most:
        return None
    _LISTED[text] = found
    return deepcopy(found)


def _solutions(text):
    tower = Tower(text)
    tree = cache(_Tree)
    rim = cache(lambda layer, upper, setting: layer.rim(upper, *setting))
    for floors in permutations(tower.floors):
        layers = [tower.garden, *floors, tower.deck]
        choices = [tower.settings(layer, position) for position, layer in enumerate(layers[1:], 1)]
        for settings in product([(False, 0)], *choices):
            placed = list(zip(layers, settings, strict=True))
            trees = [tree(layer, flipped) for layer, (flipped, _) in placed]
            rims = [(rim(layer, False, setting), rim(layer, True, setting)) for layer, setting in placed]
            for path, ends in _join(trees, rims, 0, tower.garden.entrance):
                for said in product(*ends):
                    yield answer_data(placed, path, said)


def _join(trees, rims, level, place):
    """Each way on from entering a level at a place: (the rest of the path, each layer's readings)."""
    for tree in trees[level].after(place):
        visit = tree.visits[-1]
        here = [(level, each) for each in visit.places]
        left = [*trees[:level], tree, *trees[level + 1 :]]
        following = level + 1 if visit.to_above else level - 1
        if following == len(trees):
            if all(each.readings for each in left):
                yield here, [each.readings for each in left]
            continue
        facing = rims[following][not visit.to_above]
        for column, last in rims[level][visit.to_above].items():
            if last == visit.places[-1] and column in facing:
                for rest, ends in _join(left, rims, following, facing[column]):
                    yield here + rest, ends


class _Tree:
    """A layer's visits so far, and those that may follow. All assemblies share what it has worked out."""

    def __init__(self, layer, flipped, rims=None, visits=()):
        self.layer, self.flipped, self.visits = layer, flipped, visits
        self.rims = rims or [set(layer.rim(upper, flipped).values()) for upper in (False, True)]
        self.from_below = not (visits and visits[-1].to_above)
        self.used = [place for visit in visits for place in visit.places]
        self._after = {}

    @cached_property
    def readings(self):
        """If the path never comes back."""
        return not self.from_below and sorted(readings(self.layer, self.visits, self.flipped), key=repr)

    @cached_property
    def is_alive(self):
        """Whether it can still keep the rule. The deck has too many dips to look ahead."""
        if self.layer.role == "deck":
            drawn = segments_drawn(self.layer, self.visits)
            return all(drawn[cell] <= int(mark) for cell, mark in self.layer.marks.items())
        return self.readings or any(map(self.after, self.rims[not self.from_below]))

    def after(self, place):
        if place not in self._after:
            trees = (
                _Tree(self.layer, self.flipped, self.rims, (*self.visits, visit))
                for visit in self._visits((), place)
            )
            self._after[place] = [tree for tree in trees if tree.is_alive]
        return self._after[place]

    def _visits(self, places, here):
        layer, places = self.layer, (*places, here)
        if here not in layer.neighbours or (*self.used, *places).count(here) > 1 + (here in layer.ice):
            return
        if layer.role == "deck" and here == CENTRE:
            yield Visit(places, True, True)
            return
        up, down = "v^" if self.flipped else "^v"
        slide = None  # on ice, the only way on
        if here in layer.ice:
            slide = layer.heading(*places[-2:]) if places[1:] else up if self.from_below else down
        if here in self.rims[True] and slide in (None, up):
            yield Visit(places, self.from_below, True)
        # Once the path has been above this layer, it may not go below it.
        if here in self.rims[False] and slide in (None, down) and self.from_below:
            yield Visit(places, True, False)
        for place in layer.neighbours[here]:
            if not slide or slide == layer.heading(here, place):
                yield from self._visits(places, place)


def answer_data(placed, path, said):
    layers = [layer for layer, _ in placed]
    assembly = [
        {"layer": layer.name, **({"flipped": flipped} if layer.role == "floor" else {}), "rotation": rotation}
        for layer, (flipped, rotation) in placed[1:]
    ]
    return {
        "assembly": assembly,
        "path": [layers[level].label(place) for level, place in path],
        "branches": [list(map(layers[0].label, branch)) for branch in sorted(said[0] or ())],
        "words": {
            layer.name: list(words) for layer, words in zip(layers[1:], said[1:], strict=True) if words
        },
    }
