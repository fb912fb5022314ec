"""Classes that shatter some n points for every n, though not any n points."""

import math
from abc import abstractmethod
from dataclasses import replace
from typing import Any

from vcdim.classes.builtin.all_functions import AllFunctions
from vcdim.classes.builtin.criterion import WithCriterion
from vcdim.classes.protocol import GeometricClass, Theorem
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.pool import Pool

MOST_WRITTEN = 1000  # Points of a shattered set that is written out.
_SHOWN = 4  # Points, unless more are asked for.


class InfiniteDimension(WithCriterion, GeometricClass):
    """Its witness is an example, of any size, and `shattered_reason` is about every size."""

    shattered_reason: str

    @abstractmethod
    def shattered_points(self, n: int) -> tuple[Any, ...]:
        """List n points that meet the criterion."""

    def theorem(self) -> Theorem:
        return Theorem(math.inf, self.shattered_reason, attained=True)

    def dimension_steps(self) -> Steps:
        witness, why = self.shattered_points(_SHOWN), self.shattered_reason
        yield Bounds("VC dimension", math.inf, math.inf, witness, why, "", "theorem")

    def threshold_line(self, n: int) -> Pool:
        # So far from 0, a slow wave changes its sign only once among them.
        return self.pool([(n + i, *[1] * (self.d - 1)) for i in range(1, n + 1)])

    def known_growth(self, n: int) -> Bounds:
        every = AllFunctions().known_growth(n)
        witness = self.shattered_points(n) if n <= MOST_WRITTEN else None
        return replace(every, witness=witness, lower_reason=self.shattered_reason)
