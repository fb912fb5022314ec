"""Axis-aligned rectangles, in any dimension."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vcdim.classes.builtin.rules import (
    BuiltIn,
    check_parameters,
    compared,
    coordinate_names,
    line_growth,
)
from vcdim.classes.protocol import Parametric, Pools
from vcdim.core.arguments import whole
from vcdim.core.arrays import Bools, Indices
from vcdim.core.bounds import Bounds
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.errors import TooLarge
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact, exact
from vcdim.core.text import exact_text
from vcdim.patterns.line import Runs
from vcdim.patterns.version_space import VersionSpace

MOST_AXES = 1000


@dataclass(frozen=True, repr=False)
class Box(Parametric):
    """The points between the two `ends` on each axis, border included."""

    ends: tuple[tuple[Exact, Exact], ...]

    def __call__(self, point: Any) -> int:
        sides = zip(exact_point(point, len(self.ends)), self.ends, strict=True)
        return int(all(a <= x <= b for x, (a, b) in sides))

    def predict(self, points: Any) -> Indices:
        sides = zip(CoordinatePool.of(points, len(self.ends)).arrays, self.ends, strict=True)
        inside = [(compared(x, a) >= 0) & (compared(x, b) <= 0) for x, (a, b) in sides]
        return np.where(np.all(inside, axis=0), 1, 0)

    def __repr__(self) -> str:
        sides = zip(coordinate_names(len(self.ends)), self.ends, strict=True)
        return " and ".join(f"{exact_text(a)} <= {x} <= {exact_text(b)}" for x, (a, b) in sides)


class Rectangles(BuiltIn):
    """Closed axis-aligned boxes in `d` dimensions. The VC dimension is 2d.

    Parameters
    ----------
    d : int
        The number of coordinates of a point.

    Examples
    --------
    >>> Rectangles().fit([(0, 0), (2, 1), (3, 3)], [1, 1, 0])
    0 <= x <= 2 and 0 <= y <= 1
    >>> Rectangles().forbidden_labelling([(0, 2), (0, -2), (2, 0), (-2, 0), (1, 1)])
    (1, 1, 1, 1, 0)
    """

    lean_name = "rectangles"
    dimension_source = "vcDim_rectangles in Lean"

    def __init__(self, d: int = 2) -> None:
        self.d = whole(d, "d", 1)
        if self.d > MOST_AXES:
            raise TooLarge(f"rectangles take up to {MOST_AXES:,} dimensions, not {d:,}.")
        self.vc_dimension = 2 * self.d
        self.dimension_reason = (
            f"among {2 * self.d + 1} points, a box around a lowest and a highest on each axis "
            "holds one more"
            if self.d > 1
            else "on three points in increasing order, no interval gives 1, 0, 1"
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}(d={self.d})"

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Box | None:
        if not labels.any():
            # A box of one point, below all of them, holds none.
            corner = tuple(exact(values.min()) - 1 if len(pool) else 0 for values in pool.arrays)
            return Box(tuple((x, x) for x in corner))
        inside, ends = ~labels, []
        for values in pool.arrays:
            ones = values[labels]
            low, high = ones[ones.argmin()], ones[ones.argmax()]
            inside &= (low <= values) & (values <= high)
            ends.append((low, high))
        return None if inside.any() else Box(tuple((exact(a), exact(b)) for a, b in ends))

    def member(self, parameters: Sequence[Exact]) -> Box:
        ends = check_parameters(self, parameters, 2 * self.d)
        return Box(tuple(zip(ends[::2], ends[1::2], strict=True)))

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace:
        if self.d == 1:
            return Runs(pool)
        from vcdim.patterns.boxes.space import Boxes

        return Boxes(pool)

    def shattered_points(self) -> Any:
        """Give the 2d points at ±2 on each axis."""
        return np.kron(np.eye(self.d, dtype=int), [[-2], [2]]).tolist()

    def _inner_point(self, pool: CoordinatePool) -> int | None:
        """Find a point in the box around the others. Without one, the pool is shattered."""
        inner = np.ones(len(pool), np.bool_)
        for values in pool.arrays if len(pool) else ():
            for end in values.argmin(), values.argmax():
                inner[end] &= np.count_nonzero(values == values[end]) > 1
        return int(inner.argmax()) if inner.any() else None

    def largest_shattered(self, pool: CoordinatePool) -> Sequence[int] | None:
        if self._inner_point(pool) is None:
            return range(len(pool))
        if self.d == 1:
            return sorted({int(pool.arrays[0].argmin()), int(pool.arrays[0].argmax())})
        return None

    def search_pool(self, pool: CoordinatePool) -> Iterator[Sequence[int]]:
        from vcdim.search.boxes.shattered_subsets import larger_sets

        return larger_sets(pool.ranks)

    def missing_labelling(self, pool: CoordinatePool) -> Labelling | None:
        """Give 1 to a lowest and a highest point on each axis, and 0 to a point between them."""
        if (inner := self._inner_point(pool)) is None:
            return None
        ends = {int(end) for values in pool.arrays for end in (values.argmin(), values.argmax())}
        if len(ends) == len(pool):  # Each is an end, but the inner one only by a tie.
            ends.remove(inner)
        return labelling(len(pool), ends)

    def known_growth(self, n: int) -> Bounds | None:
        if self.d == 1:
            why = "an interval holds none of n points, or one of their n(n + 1)/2 runs"
            return line_growth(n, 1 + n * (n + 1) // 2, why)
        return None

    def search_growth(self, n: int) -> Pools | None:
        from vcdim.search.boxes.arrangements import better_arrangements, searchable

        return better_arrangements(self.d, n) if searchable(self.d, n) else None
