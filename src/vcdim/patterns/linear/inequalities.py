"""Systems of homogeneous linear inequalities, and the search for one that a weight violates."""

from collections.abc import Callable, Sequence
from operator import mul

import numpy as np

from vcdim.core.arrays import Floats
from vcdim.core.numbers import ROUNDING

Vector = Sequence[int]

FEW_ROWS = 12  # Up to this many, a floating-point filter costs more than it saves.
LARGEST_FLOAT = 1e100  # No product that forms an entry of `floats` may pass this,
_UNDERFLOW = 1e-200  # so that underflow moves an entry by less than this.


class Inequalities:
    """Row i asks that ⟨row, w⟩ > 0 if `strict[i]`, and that ⟨row, w⟩ ≥ 0 if not."""

    def __init__(self, rows: Sequence[Vector], strict: Sequence[bool], width: int) -> None:
        self.row: Callable[[int], Vector] = rows.__getitem__
        self.strict = strict
        self.width = width

    def violated(self, w: Vector) -> int | None:
        """Give a row that `w` violates, preferably by much, or `None` if there is none."""
        worst, least = None, 0
        for i, strict in enumerate(self.strict):
            if (slack := sum(map(mul, self.row(i), w)) - strict) < least:
                worst, least = i, slack
        return worst


class FilteredInequalities(Inequalities):
    """Many inequalities, of which only those too close to call are ever made exact.

    Up to a positive factor, `floats[i]` is `row(i)` with at most `roundings` roundings in each
    entry. A row of zeros stands in for one that floats cannot hold.
    """

    def __init__(
        self,
        row: Callable[[int], Vector],
        strict: Sequence[bool],
        floats: Floats,
        roundings: int,
    ) -> None:
        self.row, self.strict, self.width = row, strict, floats.shape[1]
        self.floats = floats
        self._lengths = np.sqrt(np.einsum("ij,ij->i", floats, floats)) + 1e-150
        # The weights round once, and a sum of products once a term; twice that is a safe bound.
        self._error = (roundings + self.width + 2) * ROUNDING

    def violated(self, w: Vector) -> int | None:
        largest = max(map(abs, w))
        if not largest:
            return next((i for i, strict in enumerate(self.strict) if strict), None)
        unit = np.array([weight / largest for weight in w])
        scores = self.floats @ unit
        cosines = scores / self._lengths
        close = np.flatnonzero(cosines <= 2 * self._error * np.sqrt(self.width) + 1e-40)
        if len(close) and self._violates(worst := int(cosines.argmin()), w):
            return worst
        bounds = np.abs(self.floats[close]) @ np.abs(unit) * self._error + self.width * _UNDERFLOW
        close = close[scores[close] <= bounds]
        return next((i for i in close[cosines[close].argsort()] if self._violates(i, w)), None)

    def _violates(self, i: int, w: Vector) -> bool:
        return bool(sum(map(mul, self.row(i), w)) < self.strict[i])


def inequalities(rows: Sequence[Vector], strict: Sequence[bool]) -> Inequalities:
    """Make the system of these rows, of which there is at least one."""
    if len(rows) <= FEW_ROWS:
        return Inequalities(rows, strict, len(rows[0]))
    exact = np.array(rows, object)
    floats = exact / np.abs(exact).max(axis=1, initial=1, keepdims=True)
    return FilteredInequalities(rows.__getitem__, strict, floats.astype(np.float64), 1)
