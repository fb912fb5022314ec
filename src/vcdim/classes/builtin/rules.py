"""What the built-in classes have in common."""

import itertools
import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from vcdim.classes.protocol import GeometricClass, Theorem
from vcdim.core.arrays import Indices
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.errors import InputError
from vcdim.core.numbers import Exact, Numbers, exact, nearest_floats
from vcdim.core.pool import Pool
from vcdim.core.text import counted, superscript


class BuiltIn(GeometricClass):
    """A class that its constructor's arguments define, so that equal calls give equal classes.

    A theorem gives its dimension. The class states the theorem, and lists a shattered set.
    """

    default_time_limit: float | None = None
    vc_dimension: int
    dimension_reason: str  # Why no more points are shattered.
    dimension_source: str  # Where that is proved.
    shattered_reason = "these points are shattered"

    @abstractmethod
    def shattered_points(self) -> Iterable[Sequence[Exact]]:
        """List a largest shattered set, as rows of coordinates."""

    def dimension_steps(self) -> Steps:
        theorem = Theorem(self.vc_dimension, self.dimension_reason)
        yield theorem.above(as_points(self.shattered_points()), self.shattered_reason)

    def theorem(self) -> Theorem:
        d = self.vc_dimension
        return Theorem(d, f"{self!r} has dimension {d} ({self.dimension_source})", attained=True)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.d})"

    @property
    def title(self) -> str:
        words = re.sub("(?<=[a-z])(?=[A-Z])", " ", type(self).__name__).capitalize()
        place = {1: "", 2: " in the plane"}.get(self.d, f" in R{superscript(self.d)}")
        return words + place

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and repr(other) == repr(self)

    def __hash__(self) -> int:
        return hash(repr(self))

    def threshold_line(self, n: int) -> Pool:
        return self.pool([(i, *[1] * (self.d - 1)) for i in range(1, n + 1)])


def as_points(rows: Iterable[Sequence[Exact]]) -> tuple[Any, ...]:
    """Give rows of coordinates as answers show points: plain numbers on the line."""
    return tuple(row[0] if len(row) == 1 else tuple(row) for row in rows)


def coordinate_names(d: int) -> list[str]:
    """Name the coordinates as a member's rule shows them."""
    return list("xyz"[:d]) if d <= 3 else [f"x{i}" for i in range(1, d + 1)]


def compared(values: Numbers, bound: Exact) -> Indices:
    """Give the exact sign of each value minus the bound."""
    floats, near = nearest_floats(values), nearest_floats(np.array([bound], object))
    signs = np.where(floats > near, 1, -1)  # Rounding keeps the order of what it keeps apart.
    ties = np.flatnonzero(floats == near)
    distinct, which = np.unique(values[ties], return_inverse=True)
    gaps = [exact(value) - bound for value in distinct]
    signs[ties] = np.array([(gap > 0) - (gap < 0) for gap in gaps], np.int64)[which]
    return signs


def check_parameters(owner: object, parameters: Sequence[Exact], count: int) -> tuple[Exact, ...]:
    """Give the parameters of a member, if there are `count` of them."""
    if len(parameters) != count:
        raise InputError(
            f"a member of {owner!r} has {counted(count, 'parameter')}, not {len(parameters)}."
        )
    return tuple(exact(value, "a parameter") for value in parameters)


def short_number(low: Exact, high: Exact) -> Exact:
    """Give the middle of a range, rounded as far as its middle half allows."""
    middle = Fraction(low + high, 2)
    if low == high:
        return exact(middle)
    roundings = (round(middle, places) for places in itertools.count())
    return exact(next(x for x in roundings if 4 * abs(x - middle) <= high - low))


def line_growth(n: int, value: int, why: str) -> Bounds:
    """Make the growth of a class that does equally well on any n distinct numbers."""
    pool = range(1, n + 1)
    witness = tuple(pool) if n <= 10_000 else pool
    reached = "any distinct points give that many patterns"
    return Bounds(f"Γ({n})", value, value, witness, reached, why, "theorem")
