"""Closed halfspaces, through the origin or not."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from typing import Any

import numpy as np

from vcdim.classes.builtin.lifted import LiftedClass, checked_dimension, sum_text
from vcdim.classes.builtin.rules import check_parameters, coordinate_names
from vcdim.classes.protocol import Parametric
from vcdim.core.arrays import Indices
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.numbers import ROUNDING, Exact, Point, scaled_floats
from vcdim.patterns.linear.inequalities import Vector


@dataclass(frozen=True, repr=False)
class Halfspace(Parametric):
    """The points x with ⟨w, x⟩ + b ≥ 0."""

    w: Point
    b: Exact = 0

    def __call__(self, point: Any) -> int:
        return int(sum(map(mul, self.w, exact_point(point, len(self.w)))) + self.b >= 0)

    def predict(self, points: Any) -> Indices:
        pool, weights = CoordinatePool.of(points, len(self.w)), scaled_floats((*self.w, self.b))
        rows = np.column_stack([pool.floats(), np.ones(len(pool))])
        with np.errstate(all="ignore"):
            scores = rows @ weights
            # Over twice what rounding can lose; the tiny terms cover underflow.
            sizes = (np.abs(rows) + 1e-150) @ (np.abs(weights) + 1e-150)
            errors = sizes * (len(weights) + 4) * ROUNDING
        labels = np.where(scores > 0, 1, 0)
        doubtful = np.flatnonzero(~(np.abs(scores) > errors))
        labels[doubtful] = super().predict(pool.take(doubtful))
        return labels

    def __repr__(self) -> str:
        return f"{sum_text((*self.w, self.b), [*coordinate_names(len(self.w)), ''])} >= 0"


class HomogeneousHalfspace(Halfspace):
    """The points x with ⟨w, x⟩ ≥ 0."""

    @property
    def parameters(self) -> Point:
        return self.w


class Halfspaces(LiftedClass):
    """The hypotheses ⟨w, x⟩ + b ≥ 0 on points with `d` coordinates; the VC dimension is d + 1.

    A member has the attributes `w` and `b`. The weights may all be zero.

    Parameters
    ----------
    d : int
        The number of coordinates of a point.

    Examples
    --------
    >>> square = [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> Halfspaces(2).fit(square, [0, 0, 0, 1])
    2*x + 2*y - 3 >= 0
    >>> Halfspaces(2).forbidden_labelling(square) in [(0, 1, 1, 0), (1, 0, 0, 1)]
    True

    Notes
    -----
    Counting the patterns on n points takes about C(n, d) steps, and fewer on degenerate pools.

    References
    ----------
    .. [1] Cover 1965: the growth function.
    """

    intercept = True
    lean_name = "halfspaces"
    dimension_source = "vcDim_halfspaces in Lean"
    dimension_reason = "any more points split into two sets whose convex hulls meet (Radon)"

    def __init__(self, d: int = 2) -> None:
        self.d = checked_dimension(d)
        self.width = self.d + 1

    def lift(self, scale: Any, x: Sequence[Any]) -> list[Any]:
        return [*x, scale]

    def from_weights(self, w: Vector, pool: CoordinatePool) -> Halfspace:
        return Halfspace(tuple(w[:-1]), w[-1])

    def member(self, parameters: Sequence[Exact]) -> Halfspace:
        numbers = check_parameters(self, parameters, self.width)
        return Halfspace(numbers[:-1], numbers[-1])


class HomogeneousHalfspaces(LiftedClass):
    """The hypotheses ⟨w, x⟩ ≥ 0 on points with `d` coordinates; the VC dimension is d.

    A member has the attribute `w`. The boundary belongs to the halfspace and w = 0 is allowed, so
    a pool can have patterns that need points on the boundary.

    Parameters
    ----------
    d : int
        The number of coordinates of a point.

    Examples
    --------
    >>> HomogeneousHalfspaces(2).fit([(1, 1), (-1, -1), (1, 0)], [1, 1, 0])
    -x + y >= 0
    >>> HomogeneousHalfspaces(1).fit([1, -1], [0, 0]) is None
    True
    """

    open = intercept = False
    lean_name = "homogeneousHalfspaces"
    dimension_source = "vcDim_homogeneousHalfspaces in Lean"
    dimension_reason = "any more points are linearly dependent, which forbids a labelling"
    growth_reason = "Cover's count of the cells of an arrangement, and one pattern for w = 0"

    def __init__(self, d: int = 2) -> None:
        self.d = self.width = checked_dimension(d)

    def lift(self, scale: Any, x: Sequence[Any]) -> list[Any]:
        return list(x)

    def from_weights(self, w: Vector, pool: CoordinatePool) -> HomogeneousHalfspace:
        return HomogeneousHalfspace(tuple(w))

    def member(self, parameters: Sequence[Exact]) -> HomogeneousHalfspace:
        return HomogeneousHalfspace(check_parameters(self, parameters, self.width))

    def curve(self, n: int) -> list[Point]:
        # With alternating signs no open halfspace holds the points, so w = 0 adds a pattern.
        return [p if t % 2 else tuple(-x for x in p) for t, p in enumerate(super().curve(n))]
