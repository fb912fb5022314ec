"""Classes that label x by the sign of ⟨w, φ(x)⟩, for a fixed polynomial map φ: the lift."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.classes.builtin.rules import BuiltIn, as_points
from vcdim.classes.protocol import Member
from vcdim.core.arguments import whole
from vcdim.core.arrays import Bools
from vcdim.core.binomials import binomial_sum
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.clock import tick
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import TooLarge
from vcdim.core.labels import Labelling
from vcdim.core.numbers import Exact, Point, whole_multiples
from vcdim.core.text import exact_text
from vcdim.patterns.cube import Cube
from vcdim.patterns.linear.inequalities import (
    FEW_ROWS,
    LARGEST_FLOAT,
    FilteredInequalities,
    Inequalities,
    Vector,
)
from vcdim.patterns.version_space import VersionSpace

MOST_WEIGHTS = 100_000
MOST_WITNESS_COORDINATES = 4_000_000
_SLICE_CELLS = 30_000
_MOST_GROWTH_POINTS = 1000
_MOST_GROWTH_BITS = 1 << 24


class LiftedClass(BuiltIn):
    """The hypotheses ⟨w, φ(x)⟩ ≥ 0, where φ(x) has `width` entries of degree at most `degree`."""

    width: int
    degree = 1
    anchors: tuple[Vector, ...] = ()  # Every member has ⟨w, a⟩ > 0 for each of these.
    open = True  # Whether each pattern has a member with no point on its boundary.
    growth_reason = "Cover's count of the cells of an arrangement"

    @abstractmethod
    def lift(self, scale: Any, x: Sequence[Any]) -> list[Any]:
        """Give a positive multiple of φ(x / scale), without dividing. Arrays may stand for numbers.

        No entry may be a sum of terms of both signs: the bound on rounding errors relies on it.
        """

    @abstractmethod
    def from_weights(self, w: Vector, pool: CoordinatePool) -> Member:
        """Make a member that labels the pool as `w` does."""

    def most_patterns(self, n: int) -> int:
        """Give the growth function, or a bound on it up to the VC dimension."""
        if self.anchors:
            return binomial_sum(n, self.vc_dimension)
        # The cells of n hyperplanes through the origin, in general position; and perhaps w = 0.
        return 2 * binomial_sum(n - 1, self.width - 1) + int(not self.open)

    def shattered_points(self) -> Iterable[Point]:
        """List the origin, unless it is lifted to 0, and then the unit vectors."""
        units = ((0,) * i + (1,) + (0,) * (self.d - 1 - i) for i in range(self.d))
        return islice(chain([(0,) * self.d] if self.open else [], units), self.vc_dimension)

    def plainly_shattered(self, pool: CoordinatePool) -> bool:
        """Recognise sets like `shattered_points`, whose rank would take minutes to compute.

        Points that lie on different axes, with the origin if it is not lifted to 0, have lifts that
        make a triangular matrix.
        """
        if len(pool) > self.vc_dimension:
            return False
        used = np.array([values != 0 for values in pool.arrays])
        at_origin = np.count_nonzero(~used.any(axis=0))
        apart = (used.sum(axis=0) <= 1).all() and (used.sum(axis=1) <= 1).all()
        return bool(apart and at_origin <= int(self.open))

    def curve_powers(self) -> Sequence[int]:
        """Give powers such that the points (t^p, t^q, …), t = 1, 2, …, attain the growth."""
        return range(1, self.d + 1)

    def curve(self, n: int) -> list[Point]:
        """List n points that attain the growth."""
        powers = self.curve_powers()
        return [tuple(t**power for power in powers) for t in range(1, n + 1)]

    @property
    def vc_dimension(self) -> int:  # type: ignore[override]
        return self.width - len(self.anchors)

    def vector(self, point: Point) -> Vector:
        """Lift a point to integers."""
        scale = math.lcm(*[x.denominator for x in point])
        if scale > 1:
            point = tuple([x.numerator * (scale // x.denominator) for x in point])
        return self.lift(scale, point)

    def _vectors(self, pool: CoordinatePool) -> NDArray[Any]:
        """Lift the pool, or a multiple of it, which has the same patterns."""
        if (arrays := whole_multiples(pool.arrays)) is not None:
            columns = [array.astype(object) for array in arrays]
            return np.array(self.lift(np.ones(len(pool), object), columns)).T
        vectors = np.empty((len(pool), self.width), object)
        for part in np.array_split(
            np.arange(len(pool)), min(vectors.size // _SLICE_CELLS + 1, len(pool))
        ):
            tick("Making the coordinates whole", part[0] / len(pool))
            vectors[part] = np.array(list(map(self.vector, pool.take(part).rows())), object)
        return vectors

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Member | None:
        from vcdim.patterns.linear.separation import separate

        w = separate(self._inequalities(pool, labels))
        return None if w is None else self.from_weights(w, pool)

    def _inequalities(self, pool: CoordinatePool, labels: Bools) -> Inequalities:
        n = len(pool)
        count = n + len(self.anchors)

        def row(i: int) -> Vector:
            if i >= n:
                return self.anchors[i - n]
            vector = self.vector(pool.row(i))
            return vector if labels[i] else [-x for x in vector]

        strict = [True] * count if self.open else (~labels).tolist()
        if n <= FEW_ROWS:
            return Inequalities(list(map(row, range(count))), strict, self.width)
        columns = np.array(pool.floats().T, order="C")
        wild = np.abs(columns).max(axis=0) > LARGEST_FLOAT ** (1 / self.degree)
        columns[:, wild] = 0
        floats = np.empty((self.width, count))
        floats[:, :n] = self.lift(np.ones(n), list(columns))
        floats[:, :n] *= np.where(wild, 0, np.where(labels, 1.0, -1.0))
        floats[:, n:] = np.reshape(self.anchors, (-1, self.width)).T
        return FilteredInequalities(cache(row), strict, floats.T, 2 * self.degree + self.d)

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace:
        distinct = pool.distinct
        if len(distinct) <= self.width and len(self.largest_shattered(pool)) == len(distinct):
            return Cube(pool.first)
        from vcdim.patterns.linear.arrangement import Arrangement

        if self.d == 1 and self.open:  # On the line only the order matters, and ranks are small.
            pool = CoordinatePool(pool.ranks)
        anchors = np.array(self.anchors, object).reshape(-1, self.width)
        vectors = np.concatenate([anchors, self._vectors(pool.take(distinct))])
        nonzero = (vectors != 0).any(axis=1)
        places = np.where(nonzero, nonzero.cumsum() - 1, nonzero.sum())[len(self.anchors) :]
        rows = places[pool.among_distinct]
        return Arrangement(vectors[nonzero], rows, not self.open, bool(self.anchors))

    def missing_labelling(self, pool: CoordinatePool) -> Labelling | None:
        """Give a labelling that no member gives, for any points that are not shattered.

        The first lifted points have a dependence Σ αᵢ φ(xᵢ) = 0. Label 1 those with αᵢ > 0, or
        none if the αᵢ all have one sign: a member would then make Σ αᵢ ⟨w, φ(xᵢ)⟩ nonzero. For
        affine halfspaces this is Radon's partition.
        """
        from vcdim.patterns.linear.dependence import dependence

        if self.plainly_shattered(pool):
            return None
        needed = min(len(pool), self.vc_dimension + 1)
        alpha = dependence([*(self.vector(pool.row(i)) for i in range(needed)), *self.anchors])
        if alpha is None:
            return None
        if min(alpha) >= 0 or (self.anchors and alpha[-1] < 0):
            alpha = [-a for a in alpha]
        return tuple(int(a > 0) for a in alpha[:needed]) + (0,) * (len(pool) - needed)

    def largest_shattered(self, pool: CoordinatePool) -> list[int]:
        """Points are shattered just when their lifts, with the anchors, are independent."""
        from vcdim.patterns.linear.dependence import basis_among

        distinct, skipped = pool.distinct.tolist(), len(self.anchors)
        if self.plainly_shattered(pool):
            return list(range(len(pool)))

        def vector(i: int) -> Vector:
            return self.anchors[i] if i < skipped else self.vector(pool.row(distinct[i - skipped]))

        basis = basis_among(vector, skipped + len(distinct), self.width)
        return [distinct[i - skipped] for i in basis[skipped:]]

    def dimension_steps(self) -> Steps:
        size = self.vc_dimension
        if size * self.d > MOST_WITNESS_COORDINATES:
            raise TooLarge(
                f"{self!r} has VC dimension {size:,} by a theorem, but a shattered set is past "
                f"the limit of {MOST_WITNESS_COORDINATES:,} coordinates for checking it."
            )
        return super().dimension_steps()

    def known_growth(self, n: int) -> Bounds:
        few = n <= self.vc_dimension
        value, witness = 2**n if few else self.most_patterns(n), None
        if few and n * self.d <= MOST_WITNESS_COORDINATES:
            witness = as_points(islice(self.shattered_points(), n))
        elif n <= _MOST_GROWTH_POINTS and (
            n * n.bit_length() * sum(self.curve_powers()) <= _MOST_GROWTH_BITS
        ):
            witness = as_points(self.curve(n))
        lower = "a shattered set" if few else "points on a moment curve"
        return Bounds(f"Γ({n})", value, value, witness, lower, self.growth_reason, "theorem")


def checked_dimension(d: int) -> int:
    """Check a constructor's number of coordinates."""
    if (d := whole(d, "d", 1)) > MOST_WEIGHTS:
        raise TooLarge(f"d is {d:,}, past the limit of {MOST_WEIGHTS:,} coordinates.")
    return d


def sum_text(coefficients: Iterable[Exact], terms: Iterable[str]) -> str:
    """Write a linear combination; the empty term is the constant."""
    text = ""
    for coefficient, term in zip(coefficients, terms, strict=True):
        if coefficient:
            size = "" if term and abs(coefficient) == 1 else exact_text(coefficient).lstrip("-")
            sign = (" - " if text else "-") if coefficient < 0 else (" + " if text else "")
            text += sign + "*".join(filter(None, (size, term)))
    return text or "0"
