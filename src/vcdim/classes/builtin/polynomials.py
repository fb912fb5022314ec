"""The sets on which a polynomial of bounded degree is not negative."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from operator import mul
from typing import Any

import numpy as np

from vcdim.classes.builtin.lifted import MOST_WEIGHTS, LiftedClass, checked_dimension, sum_text
from vcdim.classes.builtin.rules import check_parameters, coordinate_names
from vcdim.classes.protocol import Parametric
from vcdim.core.arguments import whole
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.errors import TooLarge
from vcdim.core.numbers import Exact, Point
from vcdim.patterns.alternations import Alternations
from vcdim.patterns.linear.inequalities import Vector
from vcdim.patterns.version_space import VersionSpace

MOST_DEGREE = 100


@dataclass(frozen=True, repr=False)
class PolynomialThreshold(Parametric):
    """The points x with p(x) ≥ 0, where p has one coefficient for each of `owner.monomials`."""

    owner: "PolynomialThresholds"
    coefficients: Point

    def __call__(self, point: Any) -> int:
        values = self.owner.lift(1, exact_point(point, self.owner.d))
        return int(sum(map(mul, self.coefficients, values)) >= 0)

    def __repr__(self) -> str:
        names = coordinate_names(self.owner.d)
        terms = (
            "*".join(names[i] + (f"**{p}" if p > 1 else "") for i, p in monomial.items())
            for monomial in self.owner.monomials
        )
        return f"{sum_text(self.coefficients, terms)} >= 0"


class PolynomialThresholds(LiftedClass):
    """The hypotheses p(x) ≥ 0, for polynomials p in `d` variables of at most this `degree`.

    These are halfspaces on the monomials, so the VC dimension is their number, C(d + degree, d).

    Parameters
    ----------
    d : int
        The number of coordinates of a point.
    degree : int
        The largest total degree of a monomial.

    Examples
    --------
    >>> PolynomialThresholds(1, 2).fit([-1, 0, 1], [1, 0, 1])
    2*x**2 - 1 >= 0
    >>> PolynomialThresholds(1, 2).forbidden_labelling([1, 2, 3, 4]) in [(0, 1, 0, 1), (1, 0, 1, 0)]
    True

    References
    ----------
    .. [1] Cover 1965: the growth function.
    """

    dimension_reason = "on any more points the monomials are dependent, which forbids a labelling"
    dimension_source = "homogeneous halfspaces on the monomials"
    lean_name = "polynomialThresholds"

    def __init__(self, d: int, degree: int) -> None:
        self.d, self.degree = checked_dimension(d), whole(degree, "degree", 1)
        if self.degree > MOST_DEGREE or math.comb(self.d + self.degree, self.d) > MOST_WEIGHTS:
            raise TooLarge(
                f"{self!r} is past the limits of degree {MOST_DEGREE} and {MOST_WEIGHTS:,} "
                "monomials. Lower the degree."
            )
        self.width = math.comb(self.d + self.degree, self.d)

    @cached_property
    def monomials(self) -> list[Counter[int]]:
        """Each monomial as the power of each coordinate in it, highest degrees first."""
        return [
            Counter(factors)
            for degree in range(self.degree, -1, -1)
            for factors in combinations_with_replacement(range(self.d), degree)
        ]

    def lift(self, scale: Any, x: Sequence[Any]) -> list[Any]:
        # The scale is one more variable, which brings every monomial up to the full degree.
        level = [(0, 1)]
        values = [scale**self.degree]
        for missing in reversed(range(self.degree)):
            level = [(i, value * x[i]) for last, value in level for i in range(last, self.d)]
            filler = scale**missing
            values[:0] = [value * filler for _, value in level]
        return values

    def from_weights(self, w: Vector, pool: CoordinatePool) -> PolynomialThreshold:
        return PolynomialThreshold(self, tuple(w))

    def member(self, parameters: Sequence[Exact]) -> PolynomialThreshold:
        return PolynomialThreshold(self, check_parameters(self, parameters, self.width))

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace:
        if self.d == 1 and len(pool):  # A polynomial changes sign at any `degree` places.
            return Alternations(pool.ranks[:, 0], self.degree, bounded=False)
        return super().fast_version_space(pool)

    def shattered_points(self) -> Iterable[Point]:
        # A polynomial takes any values that one likes on the exponents of its monomials.
        return (tuple(powers[i] for i in range(self.d)) for powers in reversed(self.monomials))

    def plainly_shattered(self, pool: CoordinatePool) -> bool:
        # For an exponent α, the product of the (xᵢ − j) with j < αᵢ has its degree, is not 0 at α,
        # and is 0 at any other exponent of no larger degree. Those values make a triangular matrix.
        if len(pool.distinct) < len(pool) or any(a.dtype != np.int64 for a in pool.arrays):
            return False
        powers = np.array(pool.arrays)
        small = ((powers >= 0) & (powers <= self.degree)).all()
        return bool(small and (powers.sum(axis=0) <= self.degree).all())

    def curve_powers(self) -> Sequence[int]:
        # The monomials become distinct powers of t, and m of those are independent at m positive t.
        powers = [1]
        while len(powers) < self.d:
            powers.append(self.degree * powers[-1] + 1)
        return powers

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.d}, {self.degree})"

    @property
    def title(self) -> str:
        return f"{super().title}, of degree {self.degree}"
