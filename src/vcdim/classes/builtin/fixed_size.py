"""The subsets that hold exactly k of n points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import comb
from typing import Any

from vcdim.classes.builtin.family import Family
from vcdim.classes.finite import points_among
from vcdim.classes.protocol import Member, Theorem
from vcdim.core.arrays import Bools
from vcdim.core.errors import InputError, TooLarge
from vcdim.core.labels import Labelling
from vcdim.core.numbers import Exact
from vcdim.core.pool import NamedPool, Pool
from vcdim.core.text import names_text

LARGEST_N = 10_000


@dataclass(frozen=True, repr=False)
class Subset(Member):
    """It is 1 on these points."""

    points: frozenset[int]

    def __call__(self, point: Any) -> int:
        return int(point in self.points)

    @property
    def parameters(self) -> tuple[int, ...]:
        return tuple(sorted(self.points))

    def __repr__(self) -> str:
        return f"x in {{{names_text(self.parameters)}}}"


class Subsets(Family):
    """The subsets of exactly `k` of the points 0, …, n − 1. The dimension is min(k, n − k)."""

    in_words = "Subsets of {1} among {0} points"
    domain: Pool
    shattered_reason = "enough other points are left to fill any subset of these up to size"

    def __init__(self, n: int, k: int) -> None:
        if k > n:
            raise InputError(f"there is no subset of {k:,} among {n:,} points.")
        if n > LARGEST_N:
            raise TooLarge(f"subsets take up to {LARGEST_N:,} points, not {n:,}.")
        self.numbers = self.n, self.k = n, k
        self.domain, self.most_members = NamedPool(range(n)), comb(n, k)
        self._dimension = min(k, n - k)

    def pool(self, points: Any) -> Pool:
        return points_among(self.domain, points)

    def fit_pool(self, pool: Pool, labels: Bools) -> Subset | None:
        points = self.domain.locate_all(pool)
        zeros, ones = set(points[~labels].tolist()), set(points[labels].tolist())
        if zeros & ones or len(ones) > self.k or len(zeros) > self.n - self.k:
            return None
        free = (x for x in range(self.n) if x not in zeros and x not in ones)
        return Subset(frozenset(ones).union(islice(free, self.k - len(ones))))

    def member(self, parameters: Sequence[Exact]) -> Subset:
        points = frozenset(self.domain.locate_all(parameters).tolist())
        if len(points) != self.k:
            raise InputError(f"a member of {self!r} has {self.k:,} points, not {len(points):,}.")
        return Subset(points)

    def truth_tables(self) -> Iterator[int]:
        # Choosing the fewer of the 1s and the 0s keeps the sums short. They come in order.
        flip = 0 if self._dimension == self.k else (1 << self.n) - 1
        chosen = combinations([1 << x for x in reversed(range(self.n))], self._dimension)
        return (sum(bits) ^ flip for bits in chosen)

    def theorem(self) -> Theorem:
        why = f"a member has only {self.k:,} of the label 1, and {self.n - self.k:,} of 0"
        return Theorem(self._dimension, why, attained=True)

    def shattered_points(self) -> range:
        return range(self._dimension)

    def largest_shattered(self, pool: Pool) -> list[int]:
        return list(map(int, pool.distinct[: self._dimension]))

    def missing_labelling(self, pool: Pool) -> Labelling | None:
        if len(pool.distinct) <= self._dimension:
            return None
        return (int(self._dimension == self.k),) * len(pool)

    def symmetries(self) -> list[list[int]]:
        points = list(range(self.n))
        return [points[1:] + points[:1], points[1::-1] + points[2:]]
