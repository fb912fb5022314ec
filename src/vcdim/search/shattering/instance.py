"""A finite class, reduced to what matters for shattering a given number of points."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.lanes import LANES, aligned
from vcdim.compiled.rows import MOST_BYTES, PackedRows, Rows
from vcdim.core.arrays import Indices
from vcdim.core.clock import tick

_TINY = 1 << 12  # Cells. Searching so few is quicker than reducing them.


@dataclass(frozen=True, eq=False)
class Instance:
    """`by_point` has one row for each of `points`, the class's columns that are left, in order.

    Its columns are the hypotheses.
    """

    by_point: Rows
    points: Indices
    _reductions: dict[int, "Instance"] = field(default_factory=dict, init=False)
    _pools: dict[tuple[int, tuple[int, ...]], "Instance"] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, rows: Rows) -> "Instance":
        return cls(rows.transpose(), np.arange(rows.width))

    def __reduce__(self) -> Any:
        return Instance, (self.by_point, self.points)  # Workers rebuild what is cached.

    @property
    def hypotheses(self) -> int:
        return self.by_point.width

    @property
    def tiny(self) -> bool:
        return len(self.points) * self.hypotheses <= _TINY

    @cached_property
    def weights(self) -> Indices:
        """For each point, how many hypotheses give it its rarer label."""
        ones = self.by_point.ones_per_row()
        return np.minimum(ones, self.hypotheses - ones)

    @cached_property
    def balanced(self) -> bool:
        return bool(self.weights.sum() > 0.42 * self.hypotheses * len(self.points))

    @cached_property
    def ceiling(self) -> int:
        """The largest k for which k points each have 2^(k-1) ones and as many zeros."""
        most = min(len(self.points), self.hypotheses.bit_length())
        heaviest = np.sort(self.weights)[::-1][:most].tolist()
        return sum(weight >= 1 << i for i, weight in enumerate(heaviest))

    @cached_property
    def _places(self) -> NDArray[np.int32]:
        places = np.full(self.points[-1] + 2 if len(self.points) else 1, -1, np.int32)
        places[self.points] = np.arange(len(self.points))
        return places

    def locate(self, points: Any) -> Indices:
        """Give each point's row of `by_point`, or -1 for one that was dropped."""
        return self._places.take(np.asarray(points, np.int64), mode="clip").astype(np.int64)

    def holds(self, points: tuple[int, ...]) -> bool:
        """Say whether none of these points was dropped."""
        return not points or bool(self.locate(points).min() >= 0)

    def keep(self, places: Indices) -> "Instance":
        """Keep the points in these increasing places, and merge the rows that then agree."""
        rows = self.by_point.take(places).transpose()
        tick()
        rows = rows.take(rows.first_rows())
        tick()
        return Instance(rows.transpose(), self.points[places])

    def reduced(self, size: int) -> "Instance":
        """Drop the points that are too light to be among `size` shattered ones, repeatedly."""
        if self.tiny:
            return self
        if size not in self._reductions:
            smaller = [known for known in list(self._reductions) if known < size]
            left = self._reductions[max(smaller)] if smaller else self
            # A round that drops next to nothing costs as much as any; the kernel drops the rest.
            need = 1 << (size - 1)
            while len(heavy := np.flatnonzero(left.weights >= need)) < 0.98 * len(left.points):
                left = left.keep(heavy)
            self._reductions[size] = left
        return self._reductions[size]

    def heaviest(self, count: int, chosen: tuple[int, ...]) -> "Instance":
        """Keep the `count` heaviest candidates, and those of `chosen` that are left, as bits."""
        if self.tiny:
            return self
        if (count, chosen) not in self._pools:
            places = np.sort(self.locate([*chosen, *self.candidates(chosen)[-count:]]))
            pool = self.keep(places[places >= 0]) if count < len(self.points) else self
            self._pools[count, chosen] = Instance(pool.by_point.packed(), pool.points)
        return self._pools[count, chosen]

    def candidates(self, chosen: tuple[int, ...]) -> Indices:
        """List the points worth adding to `chosen`, lightest first.

        No shattered set holds two equal or complementary columns, and one stands for the others.
        """
        places = np.arange(len(self.points)) if self.tiny else self._without_twins
        weights = self.weights[places]
        weights = weights.astype(np.min_scalar_type(weights.max(initial=0)))  # For a radix sort.
        points = self.points[places[weights.argsort(kind="stable")]]
        return points[~np.isin(points, chosen)] if chosen else points

    @cached_property
    def _without_twins(self) -> Indices:
        columns = self.by_point
        if isinstance(columns, PackedRows):
            columns = columns.flipped(columns.words[:, 0] % 2 == 1)
        return columns.first_rows()

    @cached_property
    def by_hypothesis(self) -> Rows:
        return self.by_point.transpose()

    @cached_property
    def packed(self) -> PackedRows | None:
        """`by_point` as bits, unless lists of ones find the partners of a point much sooner."""
        if isinstance(self.by_point, PackedRows) or self.tiny:
            return self.by_point.packed()
        count = len(self.points)
        lengths = np.bincount(self.by_point.sparse().ones).astype(np.float64)
        by_lists = 3 * (lengths * lengths).sum() + 20_000 * count
        by_bits = count * count * self.hypotheses / 1024
        fits = count * self.hypotheses // 8 <= MOST_BYTES
        return self.by_point.packed() if fits and by_bits < by_lists else None

    @cached_property
    def in_lanes(self) -> NDArray[np.uint32]:
        """Each hypothesis's labels on as many points as the lanes have bits, then on the next."""
        words = self.by_hypothesis.packed().words.view(np.uint32)
        blocks = -(-words.shape[1] // LANES)
        lanes = aligned(blocks * self.hypotheses * LANES)
        lanes.fill(0)
        for i, block in enumerate(lanes.reshape(blocks, self.hypotheses, LANES)):
            block[:, : words.shape[1] - i * LANES] = words[:, i * LANES : (i + 1) * LANES]
        return lanes
