"""Patterns on the line whose label changes at most so many times.

Join the sorted values into a ring, with a slot between neighbours. If the limit is odd, the label
flips for free across the join. A pattern is then one label and the set of slots at which it
changes, whose size has the parity of the limit. Known labels cut the ring into gaps, and fix only
whether each gap has an even or an odd number of changes. So the patterns are counted by a product
of one short polynomial for each gap, in which a new label replaces one factor by two.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, islice
from math import comb
from operator import mul

import numpy as np

from vcdim.core.arrays import Bools, Indices
from vcdim.core.clock import tick, ticking
from vcdim.patterns.version_space import VersionSpace, block_rows

Series = list[int]  # Entry j counts the ways to spend j pairs of changes that no label forces.

_SHORT = 32


class Alternations(VersionSpace):
    """`ranks` gives each point's place among the distinct values, from 0.

    If `bounded`, the label is 0 beyond both ends, and `changes` must be even.
    """

    mutable = ("_known", "_labels")

    def __init__(self, ranks: Indices, changes: int, bounded: bool) -> None:
        self.size, self._ranks, self._bounded = len(ranks), ranks, bounded
        self._slots, self._flip = int(ranks.max(initial=-1)) + 1 + bounded, changes % 2
        # The known ranks in order, from the first one round to itself.
        self._known, self._labels = ([-1, self._slots - 1], [0, 0]) if bounded else ([], [])
        self._series = _gap(self._slots, self._flip, min(changes, self._slots) // 2 + 1)

    def count(self) -> int:
        return sum(self._series) * (1 if self._known else 2)

    def votes(self, point: int) -> tuple[int, int]:
        ones = sum(self._given(*self._on_ring(point, 1)))
        return self.count() - ones, ones

    def take(self, point: int, label: int) -> None:
        rank, label = self._on_ring(point, label)
        self._series = self._given(rank, label)
        if not self._known:
            self._known, self._labels = [rank, rank + self._slots], [label, label ^ self._flip]
        elif self._known[at := bisect_left(self._known, rank)] != rank:
            self._known.insert(at, rank)
            self._labels.insert(at, label)

    def _on_ring(self, point: int, label: int) -> tuple[int, int]:
        rank = self._ranks.item(point)
        joined = self._known and rank <= self._known[0]
        return (rank + self._slots, label ^ self._flip) if joined else (rank, label)

    def _given(self, rank: int, label: int) -> Series:
        if not self._known:
            return self._series
        at = bisect_left(self._known, rank)
        (low, high), (before, after) = self._known[at - 1 : at + 1], self._labels[at - 1 : at + 1]
        if high == rank:
            return self._series if after == label else []
        terms = len(self._series) - (before == after != label)
        if not terms or (len(self._series) == 1 and before == after):  # No pair is left to spend.
            return self._series[:terms]
        series = _divided(self._series[:terms], _gap(high - low, before ^ after, terms))
        series = _times(series, _gap(rank - low, before ^ label, terms))
        return _times(series, _gap(high - rank, label ^ after, terms))

    def patterns(self) -> Iterator[Bools]:
        if len(self._known) > 2 * self._bounded:
            yield from super().patterns()
            return
        for marks in self._changes():
            block = np.logical_xor.accumulate(marks, axis=1).take(self._ranks, axis=1)
            yield from [block] if self._bounded else [block, ~block]

    def _changes(self) -> Iterator[Bools]:
        """List the sets of slots at which a pattern can change, as blocks of marks."""
        step = block_rows(self.size)
        if not self._flip:
            yield np.zeros((1, self._slots), np.bool_)
        for changes in range(2 - self._flip, 2 * len(self._series), 2):
            choices = combinations(range(self._slots), changes)
            while len(block := np.fromiter(chain.from_iterable(islice(choices, step)), np.int64)):
                tick()
                marks = np.zeros((len(block) // changes, self._slots), np.bool_)
                np.put_along_axis(marks, block.reshape(-1, changes), True, axis=1)
                yield marks


def _terms(count: int) -> Iterable[int]:
    """Number the terms of a series. A long one has huge numbers, so it looks at the clock."""
    return range(count) if count <= _SHORT else ticking(range(count), 1)


def _gap(slots: int, odd: int, terms: int) -> Series:
    return [comb(slots, 2 * j + odd) for j in _terms(terms)]


def _times(one: Series, other: Series) -> Series:
    return [sum(map(mul, one, other[j::-1])) for j in _terms(len(one))]


def _divided(product: Series, factor: Series) -> Series:
    quotient: Series = []
    for j in _terms(len(product)):
        quotient.append((product[j] - sum(map(mul, quotient, factor[j:0:-1]))) // factor[0])
    return quotient
