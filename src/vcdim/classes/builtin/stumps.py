"""Decision stumps: one threshold on one feature, either way round."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, count, takewhile
from math import comb
from typing import Any

import numpy as np

from vcdim.classes.builtin.rules import BuiltIn, check_parameters, compared, coordinate_names
from vcdim.classes.protocol import Parametric
from vcdim.core.arguments import whole
from vcdim.core.arrays import Bools, Indices
from vcdim.core.bounds import Bounds
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.errors import InputError, TooLarge
from vcdim.core.labels import Labelling
from vcdim.core.numbers import Exact, exact
from vcdim.core.text import exact_text
from vcdim.patterns.cuts import cut_chains
from vcdim.patterns.version_space import VersionSpace

MOST_FEATURES = 10_000
_MOST_CELLS = 1_000_000  # In a pool that attains the growth.


@dataclass(frozen=True, repr=False)
class Stump(Parametric):
    """Gives the label `below` where feature `axis` is at most `cut`, and the other elsewhere."""

    d: int
    axis: int
    cut: Exact
    below: int

    def __call__(self, point: Any) -> int:
        plain = type(point) is tuple and len(point) == self.d  # Spares reading the other features.
        value = exact(point[self.axis]) if plain else exact_point(point, self.d)[self.axis]
        return int((value <= self.cut) == self.below)

    def predict(self, points: Any) -> Indices:
        values = CoordinatePool.of(points, self.d).arrays[self.axis]
        return np.where(compared(values, self.cut) <= 0, self.below, 1 - self.below)

    def __repr__(self) -> str:
        name = coordinate_names(self.d)[self.axis]
        return f"{name} {'<=' if self.below else '>'} {exact_text(self.cut)}"


class Stumps(BuiltIn):
    """The rules xᵢ <= θ and xᵢ > θ, on `d` real features.

    The VC dimension is the largest m with C(m, ⌊m/2⌋) <= 2d.

    Parameters
    ----------
    d : int
        The number of coordinates of a point.

    Examples
    --------
    >>> Stumps(2).fit([(1, 5), (2, 3), (3, 4)], [1, 0, 1])
    y > 3

    References
    ----------
    .. [1] Leboeuf, LeBlanc and Marchand, 2020.
    """

    lean_name = "stumps"
    shattered_reason = "every subset of these points starts or ends the order of some feature"
    dimension_source = "Leboeuf, LeBlanc and Marchand 2020"

    def __init__(self, d: int = 2) -> None:
        self.d = whole(d, "the number of features", 1)
        if self.d > MOST_FEATURES:
            raise TooLarge(f"stumps take up to {MOST_FEATURES:,} features, not {d:,}.")
        self.vc_dimension = next(m for m in count() if comb(m + 1, (m + 1) // 2) > 2 * self.d)
        more = self.vc_dimension + 1
        self.dimension_reason = (
            f"{more} points have {comb(more, more // 2):,} subsets of {more // 2}, and each "
            f"feature cuts off at most two ({self.dimension_source})"
        )

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Stump | None:
        if labels.all() or not labels.any():
            top = exact(pool.arrays[0].max()) if len(pool) else 0
            return Stump(self.d, 0, top, int(labels.all()))
        for below in (1, 0):
            low = labels == below
            apart = pool.ranks[low].max(axis=0) < pool.ranks[~low].min(axis=0)
            if apart[axis := int(apart.argmax())]:
                return Stump(self.d, axis, exact(pool.arrays[axis][low].max()), below)
        return None

    def member(self, parameters: Sequence[Exact]) -> Stump:
        axis, cut, below = check_parameters(self, parameters, 3)
        if axis not in range(self.d) or below not in (0, 1):
            raise InputError(f"{self!r} has no member with feature {axis} and label {below}.")
        return Stump(self.d, int(axis), cut, int(below))

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace:
        return cut_chains(pool.ranks)

    def shattered_points(self) -> Any:
        columns = np.zeros((self.vc_dimension, self.d), int)
        orders = np.array(_covering_orders(self.vc_dimension))
        columns[:, : len(orders)] = orders.argsort(axis=1).T + 1
        return columns.tolist()

    def most_patterns(self, n: int) -> int:
        return stump_patterns(self.d, n)

    def known_growth(self, n: int) -> Bounds | None:
        if n <= self.vc_dimension or (n < 2 * self.d and n * self.d > _MOST_CELLS):
            return None
        lower = upper = self.most_patterns(n)
        witness = None
        if n * self.d <= _MOST_CELLS:
            # Put the points on a circle. Feature i ranks them by their distance from point i, so it
            # cuts off arcs around that point or the opposite one, all different for i < n/2.
            ahead = (np.arange(n)[:, None] - np.arange(self.d)) % n
            columns = np.minimum(2 * ahead, 2 * (n - ahead) - 1)
            columns[:, n // 2 :] = np.random.default_rng(0).permuted(columns[:, n // 2 :], axis=0)
            witness = tuple(pool := self.pool(columns))
            lower = self.version_space(pool).count()
        reached = "points on a circle, ranked by their distance from one of them in each feature"
        rule = "each feature cuts off at most two subsets of each size"
        return Bounds(f"Γ({n})", lower, upper, witness, reached, rule, "theorem")

    def largest_shattered(self, pool: CoordinatePool) -> Sequence[int] | None:
        small = len(pool) <= self.vc_dimension
        return range(len(pool)) if small and self.missing_labelling(pool) is None else None

    def missing_labelling(self, pool: CoordinatePool) -> Labelling | None:
        """Give the first labelling that the first VC + 1 points miss, and 0 to any others."""
        size = min(len(pool), self.vc_dimension + 1)
        values, met = pool.take(range(size)).ranks, np.zeros(1 << size, np.bool_)
        below = (values[None] <= values[:, None]).transpose(0, 2, 1) @ (1 << np.arange(size))
        met[0] = met[below] = met[~below] = True  # ~code counts from the end: it is the complement.
        if met[code := int(met.argmin())]:
            return None
        return tuple(code >> i & 1 for i in range(len(pool)))


def stump_patterns(d: int, n: int) -> int:
    """Bound the growth: each feature cuts off two subsets of each size, if there are that many."""
    small = takewhile(lambda s: comb(n, s) < 2 * d, range(1, n // 2 + 1))
    short = sum((2 * d - comb(n, s)) * (1 if 2 * s == n else 2) for s in small)
    return 2 * d * (n - 1) + 2 - short


def _covering_orders(size: int) -> list[list[int]]:
    """Give ⌈C(size, ⌊size/2⌋)/2⌉ orders of range(size), so that each subset starts or ends one.

    Every smaller subset lies on the symmetric chain below some half. So an order can climb the
    chain of one half from its start, and that of a disjoint half from its end.
    """
    everything = frozenset(range(size))
    orders = []
    for one, other in _disjoint_halves(everything):
        orders.append([*_chain(one), *(everything - one - other), *reversed(_chain(other))])
    return orders


def _disjoint_halves(everything: frozenset[int]) -> list[tuple[frozenset[int], frozenset[int]]]:
    """Pair off the halves; if there is an odd one, its partner is empty."""
    half = len(everything) // 2
    single = list(map(frozenset, combinations(everything, half)))
    partners: dict[frozenset[int], frozenset[int]] = {}
    chance = random.Random(0)
    while len(single) > 1:  # A single half takes a disjoint one, if need be from its partner.
        one = single.pop(chance.randrange(len(single)))
        choices = list(map(frozenset, combinations(everything - one, half)))
        other = chance.choice([c for c in choices if c not in partners] or choices)
        if other in partners:
            single.append(partners[other])
            del partners[single[-1]]
        else:
            single.remove(other)
        partners[one], partners[other] = other, one
    pairs = [(one, other) for one, other in partners.items() if min(one) < min(other)]
    return pairs + [(one, frozenset()) for one in single]


def _chain(subset: frozenset[int]) -> list[int]:
    """Order a subset so that its starts include all below it on its symmetric chain.

    Read the numbers outside it as opening brackets, and those inside as closing ones. Along the
    chain the matched ones stay, and the others join from the left.
    """
    matched, unmatched, depth = [], [], 0
    for i in range(max(subset, default=-1) + 1):
        if i not in subset:
            depth += 1
        elif depth:
            depth -= 1
            matched.append(i)
        else:
            unmatched.append(i)
    return matched + unmatched
