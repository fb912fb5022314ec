"""Unions of intervals on the line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vcdim.classes.builtin.intervals import Intervals
from vcdim.classes.builtin.rules import BuiltIn, check_parameters, line_growth
from vcdim.classes.protocol import Member, Parametric
from vcdim.core.arguments import whole
from vcdim.core.arrays import Bools
from vcdim.core.binomials import binomial_sum
from vcdim.core.bounds import Bounds
from vcdim.core.coordinates import CoordinatePool, first_positions
from vcdim.core.errors import TooLarge
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact
from vcdim.core.text import counted
from vcdim.patterns.alternations import Alternations
from vcdim.patterns.version_space import VersionSpace

MOST_INTERVALS = 500


@dataclass(frozen=True, repr=False)
class Union(Parametric):
    """The points in any of the intervals, which may be equal."""

    intervals: tuple[Member, ...]

    def __call__(self, point: Any) -> int:
        return int(any(interval(point) for interval in self.intervals))

    def __repr__(self) -> str:
        return " or ".join(map(repr, dict.fromkeys(self.intervals)))


class IntervalUnions(BuiltIn):
    """Unions of `k` closed intervals. The VC dimension is 2k, and Γ(n) is the Sauer–Shelah sum.

    Parameters
    ----------
    k : int
        The number of intervals, of which some may be empty.

    Examples
    --------
    >>> IntervalUnions(2).fit([1, 2, 3, 4, 5], [1, 1, 0, 1, 0])
    1 <= x <= 2 or 4 <= x <= 4
    >>> IntervalUnions(2).forbidden_labelling([1, 2, 3, 4, 5])
    (1, 0, 1, 0, 1)
    """

    d = 1
    lean_name = "intervalUnions"
    dimension_source = "1, 0, 1, …, 1 needs one interval more"

    def __init__(self, k: int) -> None:
        self.k = whole(k, "the number of intervals", 1)
        if self.k > MOST_INTERVALS:
            raise TooLarge(f"unions take up to {MOST_INTERVALS:,} intervals, not {k:,}.")
        self.vc_dimension = size = 2 * self.k
        self.shattered_reason = f"a labelling of {size} points has at most {self.k} runs of 1s"
        self.dimension_reason = f"on {size + 1} points in increasing order, {self.dimension_source}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.k})"

    @property
    def title(self) -> str:
        return f"Unions of {counted(self.k, 'interval')}"

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Member | None:
        ranks, in_order = pool.ranks[:, 0], _in_order(pool)
        if (labels[in_order][ranks] != labels).any():
            return None
        changes = np.diff(labels[in_order], prepend=False, append=False).nonzero()[0]
        if len(changes) > 2 * self.k:
            return None
        if not len(changes):
            return _union((1, 0) * self.k)  # Empty intervals.
        changes[1::2] -= 1
        ends = list(pool.take(in_order[changes]))
        return _union(ends + ends[-2:] * (self.k - len(ends) // 2))

    def member(self, parameters: Sequence[Exact]) -> Union:
        return _union(check_parameters(self, parameters, 2 * self.k))

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace:
        if self.k == 1:
            return Intervals().version_space(pool)
        return Alternations(pool.ranks[:, 0], 2 * self.k, bounded=True)

    def shattered_points(self) -> list[tuple[int]]:
        return [(x,) for x in range(1, 2 * self.k + 1)]

    def largest_shattered(self, pool: CoordinatePool) -> Sequence[int]:
        return sorted(_in_order(pool)[: 2 * self.k].tolist())

    def missing_labelling(self, pool: CoordinatePool) -> Labelling | None:
        """Give 1, 0, 1, …, 1 to the 2k + 1 lowest points, or two labels to a repeated one."""
        in_order = _in_order(pool)
        if len(in_order) > 2 * self.k:
            return labelling(len(pool), in_order[: 2 * self.k + 1 : 2])
        if len(in_order) < len(pool):
            return labelling(len(pool), in_order)
        return None

    def known_growth(self, n: int) -> Bounds:
        patterns = binomial_sum(n, 2 * self.k)
        return line_growth(n, patterns, "j runs of 1s start and end in 2j of the n + 1 gaps")


def _union(ends: Sequence[Exact]) -> Union:
    return Union(tuple(map(Intervals().member, zip(ends[::2], ends[1::2], strict=True))))


def _in_order(pool: CoordinatePool) -> Any:
    """Give the first position of each distinct point, lowest first."""
    return first_positions(pool.ranks[:, 0])
