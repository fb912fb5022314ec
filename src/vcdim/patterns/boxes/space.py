"""The version space of axis-aligned boxes. A pattern is empty, or is named by its tight box."""

from collections.abc import Iterator

import numpy as np

from vcdim.core.arrays import Bools, Indices
from vcdim.core.clock import tick
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.numbers import dense_ranks
from vcdim.patterns.boxes import sweep
from vcdim.patterns.boxes.plane import count_in_plane
from vcdim.patterns.version_space import VersionSpace, block_rows, most_even

_BUDGET = 5_000_000
_NO_TALLY, _NO_LIST = np.zeros(0, np.int64), np.zeros((0, 0), np.bool_)


class Boxes(VersionSpace):
    """Boxes that hold the hull of the known ones, and no known zero.

    The votes on a point come from one count: of the boxes that hold the hull with the point in it.
    """

    mutable = ("_zero",)
    open_ended = True

    def __init__(self, pool: CoordinatePool) -> None:
        self.size, ranks, distinct = len(pool), pool.ranks, pool.distinct
        # The sweeps pair the levels of all axes but one, which should be the one with the most.
        axes = ranks.max(axis=0, initial=0).argsort(kind="stable")
        points = ranks[distinct][:, axes[::-1] if len(axes) == 2 else axes]
        order = np.lexsort(points.T)
        self._points = np.ascontiguousarray(points[order])
        self._index = order.argsort()[pool.among_distinct]
        self._zero = np.zeros(len(points), np.bool_)
        self._hull = np.array([[self.size] * len(axes), [-1] * len(axes)])
        self._count: int | None = None
        self._voted = -1, 0  # The last point counted for, and its ones.

    @property
    def _has_ones(self) -> bool:
        return bool(self._hull[1, 0] >= 0)

    def _hull_with(self, point: int) -> Indices:
        row = self._points[self._index[point]]
        return np.array([np.minimum(self._hull[0], row), np.maximum(self._hull[1], row)])

    def count(self) -> int:
        if self._count is None:
            self._count = self._boxes(self._hull, "Counting") + (not self._has_ones)
        return self._count

    def forced(self, point: int) -> int | None:
        hull, zeros = self._hull_with(point), self._points[self._zero]
        if (hull == self._hull).all():
            return 1
        return 0 if ((hull[0] <= zeros) & (zeros <= hull[1])).all(axis=1).any() else None

    def votes(self, point: int) -> tuple[int, int]:
        count = self.count()
        if self._voted[0] != point:
            label = self.forced(point)
            ones = self._boxes(self._hull_with(point)) if label is None else label * count
            self._voted = point, ones
        return count - self._voted[1], self._voted[1]

    def take(self, point: int, label: int) -> None:
        if self._voted[0] == point:
            self._count = self.votes(point)[label]
        elif self.forced(point) is not None:
            return
        elif self._count is not None:
            self._count = None if label or self._has_ones else self.votes(point)[0]
        self._voted = -1, 0
        if label:
            self._hull = self._hull_with(point)
        else:
            self._zero[self._index[point]] = True

    def _near(self, hull: Indices) -> Indices:
        """List the points, leaving out those behind a zero that faces a side of the hull."""
        points, zeros = self._points, self._points[self._zero]
        below, above = zeros < hull[0], zeros > hull[1]
        facing = ((below | above).sum(axis=1) == 1)[:, None] & (hull[1, 0] >= 0)
        low = np.where(facing & below, zeros, -1).max(axis=0, initial=-1)
        high = np.where(facing & above, zeros, self.size).min(axis=0, initial=self.size)
        return np.flatnonzero(((low < points) & (points < high)).all(axis=1))

    def _boxes(self, hull: Indices, activity: str = "") -> int:
        """Count the tight boxes that hold `hull` and no zero."""
        if hull.shape[1] == 2 and (hull[1, 0] >= 0 or not self._zero.any()):
            return self._boxes_in_plane(hull, activity)
        return sum(self._sweep(hull, sweep.COUNT, activity))

    def _boxes_in_plane(self, hull: Indices, activity: str) -> int:
        near = self._near(hull)
        if not len(near):
            return 0
        xs, ys = self._points[near].T
        xs, levels = xs.copy(), dense_ranks(ys)
        starts = levels.searchsorted(np.arange(levels[-1] + 2))
        bottom, top = ys[starts[:-1]].searchsorted(hull[:, 1])
        hull = np.array([[hull[0, 0], bottom], [hull[1, 0], top]])
        place, zero, total = np.array([min(bottom, levels[-1])]), self._zero[near], 0
        while place[0] >= 0:
            total += count_in_plane(starts, xs, zero, hull, place, _BUDGET)
            tick(activity, (1 - (place[0] + 1) / len(starts)) ** 2)
        return total

    def _sweep(
        self,
        hull: Indices,
        task: int,
        activity: str = "",
        ones: Indices = _NO_TALLY,
        listed: Bools = _NO_LIST,
    ) -> Iterator[int]:
        """Run the kernel for any dimension, and give the number of boxes in each slice."""
        near, d = self._near(hull), hull.shape[1]
        points = np.zeros((d + 1, len(near)), np.int64)
        points[0] = near[self._points[near, 0].argsort()]
        state = np.zeros((6, d + 1), np.int64)
        state[[sweep.SIZE, sweep.STOP, sweep.LOW], 0] = len(near), len(near), -1
        scratch = np.zeros((d, 2 * d), np.int64), np.zeros((2, len(near) + 2), np.int64)
        given, place = (self._points, self._zero.copy(), hull), np.zeros(1, np.int64)
        while place[0] >= 0:
            yield sweep.sweep(*given, points, state, *scratch, place, task, ones, listed, _BUDGET)
            tick(activity, 1 - (1 - state[sweep.START, 0] / max(len(near), 1)) ** (2 * d - 1))

    def patterns(self) -> Iterator[Bools]:
        if not self._has_ones:
            yield np.zeros((1, self.size), np.bool_)
        listed = np.zeros((block_rows(self.size), len(self._points)), np.bool_)
        for found in self._sweep(self._hull, sweep.LIST, listed=listed):
            if found:
                yield listed[:found].take(self._index, axis=1)
                listed[:found] = False

    def evenest(self) -> int | None:
        ones = np.zeros(len(self._points), np.int64)
        boxes = sum(self._sweep(self._hull, sweep.TALLY, "Choosing a point", ones))
        self._count = boxes + (not self._has_ones)
        return most_even(ones[self._index], self._count)
