"""Thresholds on the line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vcdim.classes.builtin.rules import BuiltIn, check_parameters, compared, line_growth
from vcdim.classes.protocol import Parametric
from vcdim.core.arrays import Bools, Indices
from vcdim.core.bounds import Bounds
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact
from vcdim.core.text import exact_text
from vcdim.patterns.line import Runs
from vcdim.patterns.version_space import VersionSpace


@dataclass(frozen=True, repr=False)
class Threshold(Parametric):
    """The rule x <= theta."""

    theta: Exact

    def __call__(self, point: Any) -> int:
        return int(exact_point(point, 1)[0] <= self.theta)

    def predict(self, points: Any) -> Indices:
        (values,) = CoordinatePool.of(points, 1).arrays
        return np.where(compared(values, self.theta) <= 0, 1, 0)

    def __repr__(self) -> str:
        return f"x <= {exact_text(self.theta)}"


class Thresholds(BuiltIn):
    """The rules x <= θ on the line. The VC dimension is 1, and Γ(n) = n + 1.

    Examples
    --------
    >>> Thresholds().fit([1, 2.5, 3], [1, 1, 0])
    x <= 2.5
    >>> Thresholds().fit([1, 2], [0, 1]) is None
    True
    """

    d = vc_dimension = 1
    lean_name = "thresholds"
    shattered_reason = "any point is shattered"
    dimension_reason = "on two points in increasing order, no threshold gives 0, 1"
    dimension_source = "vcDim_thresholds in Lean"

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Threshold | None:
        values = pool.arrays[0]
        if not labels.any():
            return Threshold(pool[int(values.argmin())] - 1 if len(pool) else 0)
        ones = labels.nonzero()[0]
        last = ones[values[ones].argmax()]
        return None if (values[~labels] <= values[last]).any() else Threshold(pool[last])

    def member(self, parameters: Sequence[Exact]) -> Threshold:
        return Threshold(*check_parameters(self, parameters, 1))

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace:
        return Runs(pool, prefixes=True)

    def shattered_points(self) -> list[tuple[int]]:
        return [(0,)]

    def largest_shattered(self, pool: CoordinatePool) -> Sequence[int]:
        return range(min(len(pool), 1))

    def missing_labelling(self, pool: CoordinatePool) -> Labelling | None:
        """Give 1 to a largest point alone."""
        if len(pool) < 2:
            return None
        return labelling(len(pool), [len(pool) - 1 - pool.arrays[0][::-1].argmax()])

    def known_growth(self, n: int) -> Bounds:
        return line_growth(n, n + 1, "a threshold cuts n points in one of n + 1 places")
