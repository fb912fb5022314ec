"""Finding symmetries by individualisation and refinement, along random paths.

A path singles out one literal and refines the colours, again and again, until all colours differ.
If a second path meets the same colours, matching them at the end gives a map that is likely a
random symmetry. A few of those generate the group (Anders and Schweitzer, ALENEX 2021).
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from vcdim.core.arrays import Indices, Words
from vcdim.core.clock import tick
from vcdim.core.errors import GaveUp
from vcdim.search.shattering.instance import Instance
from vcdim.search.shattering.symmetry.generators import is_symmetry
from vcdim.search.shattering.symmetry.group import Group
from vcdim.search.shattering.symmetry.refinement import Refiner, by_pairs, by_rows

_MOST_ONES = 30_000_000
_MOST_PAIRED = 1024  # Points.
_LEAST_ROUNDS = 150  # Of refinement, which any look may waste.
_TRIES = 16  # Literals to try at one step of a path.
_SPARE = 5  # Enough generators in a row that join no orbits. All miss half the group 1 time in 64.


def worth_after(instance: Instance) -> float:
    """Give the work after which a look for symmetry is a small part of the whole."""
    if _tall(instance):
        return len(instance.points) * instance.hypotheses * (8 + len(instance.points) // 4)
    return 400 * ones if (ones := instance.by_point.count_ones()) <= _MOST_ONES else math.inf


def find_group(instance: Instance, points: Indices, work: int) -> Group | None:
    """Look for the symmetries of the class on these points, wasting not much more than `work`."""
    kept = instance.keep(np.sort(instance.locate(points)))
    refiners = [by_pairs] if _tall(kept) else []
    if kept.by_point.count_ones() <= _MOST_ONES:
        refiners.append(by_rows)
    places = kept.locate(points)
    generators: list[Indices] = []
    group, spare = None, 0
    for refiner in refiners:
        with suppress(GaveUp):
            for images in _Paths(kept, refiner(kept), work).symmetries():
                generators.append(places.argsort()[images[places]])
                larger = Group(points, np.array(generators))
                spare = spare + 1 if group and larger.orbits == group.orbits else 0
                group = larger
                if spare == _SPARE:
                    break
            break
    return group


def _tall(instance: Instance) -> bool:
    points = len(instance.points)
    return points <= min(instance.hypotheses // 16, _MOST_PAIRED) and instance.packed is not None


class _Step(NamedTuple):
    """A literal of this `colour` is singled out. After each round the colours have these sums."""

    colour: np.uint64
    totals: list[np.uint64]


class _Paths:
    def __init__(self, instance: Instance, refiner: Refiner, work: int) -> None:
        self.instance, self.refiner = instance, refiner
        self.random = np.random.default_rng(0)
        self.rounds_left = max(work // refiner.work, _LEAST_ROUNDS)

    def symmetries(self) -> Iterator[Indices]:
        """Yield random symmetries, unless there are too few to matter.

        It raises `GaveUp` once it has done too much work in vain.
        """
        count = len(self.instance.points)
        start, _ = self._refine(np.zeros(2 * count, np.uint64), enough=1.5 * count)
        if len(np.unique(start)) >= 1.5 * count:
            return
        steps, first = self._first_path(start)
        self.rounds_left += 2 * sum(len(step.totals) for step in steps)
        while True:
            before = self.rounds_left
            if (second := self._follow(start, steps)) is None:
                continue
            literals = np.empty(2 * count, np.int64)
            literals[first.argsort()] = second.argsort()
            flips, images = np.divmod(literals[:count], count)
            if len(np.unique(images)) == count and is_symmetry(self.instance, images, flips == 1):
                self.rounds_left = before
                yield images
            else:
                self.rounds_left -= self.instance.hypotheses * (100 + count) // self.refiner.work

    def _round(self, colours: Words) -> Words:
        tick()
        self.rounds_left -= 1
        if self.rounds_left < 0:
            raise GaveUp("no symmetry was found in time")
        return self.refiner.round(colours)

    def _refine(self, colours: Words, enough: float) -> tuple[Words, list[np.uint64]]:
        """Refine until there are no more colours, or enough. Also give their sums on the way."""
        totals, before = [], 0
        while before < (kinds := len(np.unique(colours))) < enough:
            colours, before = self._round(colours), kinds
            totals.append(colours.sum())
        return colours, totals

    def _first_path(self, colours: Words) -> tuple[list[_Step], Words]:
        steps: list[_Step] = []
        while True:
            kinds, counts = np.unique(colours, return_counts=True)
            if len(kinds) == len(colours):
                return steps, colours
            # The commonest colour gives short paths, and its literals are the most often alike.
            colour = kinds[counts.argmax()]
            literal = self.random.choice(np.flatnonzero(colours == colour))
            colours, totals = self._refine(_singled_out(colours, literal), len(colours))
            steps.append(_Step(colour, totals))

    def _follow(self, colours: Words, steps: list[_Step]) -> Words | None:
        """Take a random path that meets the same colours as the first, if it finds one."""
        for step in steps:
            for literal in self.random.permutation(np.flatnonzero(colours == step.colour))[:_TRIES]:
                if (refined := self._repeat(_singled_out(colours, literal), step)) is not None:
                    colours = refined
                    break
            else:
                return None
        return colours

    def _repeat(self, colours: Words, step: _Step) -> Words | None:
        for total in step.totals:
            colours = self._round(colours)
            if colours.sum() != total:
                return None
        return colours


def _singled_out(colours: Words, literal: int) -> Words:
    colours = colours.copy()
    colours[literal] = ~colours[literal]
    return colours
