"""The version space of any class: a walk down the tree of partial labellings."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from vcdim.core.arrays import Bools
from vcdim.core.clock import tick
from vcdim.core.errors import GaveUp
from vcdim.core.pool import Pool
from vcdim.patterns.bit_matrix import BitMatrix, rows_of_blocks
from vcdim.patterns.version_space import VersionSpace, blocks_of

Fit = Callable[[Any, Bools], Any]  # From a pool and its labels to a member, or to `None`.


class Walk(VersionSpace):
    """Asks `fit` once for each branch that the member in hand does not already take.

    The first count or vote lists the patterns, and later ones use that list.
    """

    mutable = ("_listed",)
    open_ended = True

    def __init__(self, fit: Fit, pool: Pool, known: dict[int, int] | None = None) -> None:
        self.size = len(pool)
        self._fit, self._pool, self._known = fit, pool, dict(known or {})
        self._listed: BitMatrix | None = None

    def _member(self, known: dict[int, int]) -> Any:
        tick()
        return self._fit(self._pool.take(known), np.array(list(known.values()), np.bool_))

    def walk(self, skip_undecided: bool = False) -> Iterator[Bools]:
        """Give the patterns one at a time. Skipping undecided branches gives only some of them."""
        first, points = self._pool.first, list(self._pool)
        free = [point for point in self._pool.distinct.tolist() if point not in self._known]
        pattern = np.zeros(self.size, np.bool_)
        pattern[list(self._known)] = list(self._known.values())
        member = self._member(self._known)
        stack = [] if member is None else [(self._known, member, pattern, 0)]
        while stack:
            known, member, pattern, start = stack.pop()
            for index in range(start, len(free)):
                point = free[index]
                pattern[point] = label = int(member(points[point]))
                other = known | {point: 1 - label}
                try:
                    rival = self._member(other)
                except GaveUp:
                    if not skip_undecided:
                        raise
                else:
                    if rival is None:
                        continue  # The label follows from `known`, so later fits need not see it.
                    stack.append((other, rival, twin := pattern.copy(), index + 1))
                    twin[point] = not label
                known = known | {point: label}
            yield pattern[None, first]

    def _matrix(self) -> BitMatrix:
        if self._listed is None:
            self._listed = BitMatrix(rows_of_blocks(blocks_of(self), self.size))
        return self._listed

    def patterns(self) -> Iterator[Bools]:
        return self.walk() if self._listed is None else self._listed.patterns()

    def count(self) -> int:
        return self._matrix().count()

    def votes(self, point: int) -> tuple[int, int]:
        return self._matrix().votes(point)

    def forced(self, point: int) -> int | None:
        if self._listed is not None:
            return self._listed.forced(point)
        if (point := int(self._pool.first[point])) in self._known:
            return self._known[point]
        return next((y for y in (0, 1) if self._member(self._known | {point: 1 - y}) is None), None)

    def evenest(self) -> int | None:
        return self._matrix().evenest()

    def take(self, point: int, label: int) -> None:
        if self._listed is None:
            self._known = self._known | {int(self._pool.first[point]): label}
        else:
            self._listed.take(point, label)
