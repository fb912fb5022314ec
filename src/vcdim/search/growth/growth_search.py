"""The searches for Γ(n): among all points, among those of a pool, and among a matrix's columns."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from vcdim.classes.protocol import HypothesisClass, Pools
from vcdim.compiled.rows import Rows
from vcdim.core.arrays import Indices
from vcdim.core.binomials import binomial_sum
from vcdim.core.bounds import Bounds, Steps, anytime, until, with_upper
from vcdim.core.clock import limited, now, share
from vcdim.core.errors import OutOfTime, TooLarge, Undecided
from vcdim.core.pool import Pool
from vcdim.core.text import counted
from vcdim.patterns.listing import list_rows
from vcdim.search.growth.column_search import ColumnSearch
from vcdim.search.pools.point_search import trial_pools
from vcdim.search.pools.pool_dimension import class_dimension_steps, pool_dimension_steps
from vcdim.search.shattering.driver import search_steps

_LISTED_BYTES = 64 << 20  # The search over columns spends 32 bits on each 1.
_GLANCE_SECONDS = 1.0  # For the dimension on given points, unless n needs more.
_CHECK_SECONDS = 0.25  # For counting on the pools that theorems give.

Ceiling = tuple[int | float, str, str]  # An upper bound, its reason and its ground.


def growth_search(
    H: HypothesisClass, points: Any, enough: float, workers: int | None
) -> "GrowthSearch":
    """Choose the search: within a pool it is exhaustive, if the patterns can be listed in time."""
    if points is None and H.domain is None:
        return GrowthSearch(H, enough)
    pool, rows = H.pool(points), None
    with suppress(TooLarge, Undecided), limited(share(1 / 2)):
        if (rows := H.matrix(pool)) is None:
            rows = list_rows(H.version_space, pool, _LISTED_BYTES)
    if rows is None:
        return PoolGrowth(H, pool, enough, workers)
    return FiniteGrowth(H, pool, rows, enough, workers)


class GrowthSearch:
    """Finds Γ at increasing n, sharing the work. No VC dimension above `enough` is looked for."""

    trial_seconds = 1.0  # For trying pools at one n, without a time limit.
    _pool: Pool | None = None
    _distinct: Indices  # Positions in the pool, if there is one.

    def __init__(self, H: HypothesisClass, enough: float) -> None:
        self.H, self._enough = H, enough
        self._seed: Sequence[Any] = ()  # The best pool so far.
        self._seed_count = 0
        self._uppers: dict[int, int] = {}
        self._check_seconds = _CHECK_SECONDS

    @cached_property
    def dimension(self) -> Bounds:
        """Bounds on the VC dimension."""
        seconds = share(1 / 2, default=self.H.default_time_limit or math.inf)
        if self._pool is not None:
            seconds = min(seconds, _GLANCE_SECONDS)
        return self._seek_dimension(lambda bounds: bounds.lower >= self._enough, seconds)

    def adopt(self, dimension: Bounds) -> None:
        """Use a result of `vc_dimension`, and search no further for the dimension."""
        self.dimension = dimension

    def at(self, n: int, time_limit: float | None) -> Bounds:
        """Bound Γ(n)."""
        return self._checked(anytime(self._steps(n), time_limit))

    def _seek_dimension(self, done: Callable[[Bounds], bool], seconds: float) -> Bounds:
        return anytime(until(self._dimension_steps(), done), seconds)

    def _checked(self, bounds: Bounds) -> Bounds:
        """Count on the witness, apart from the search or the theorem that gave it."""
        if not bounds.exact or not isinstance(bounds.witness, tuple):
            return bounds
        start, limit = now(), None if bounds.ground == "search" else max(self._check_seconds, 0)
        with suppress(Undecided, TooLarge), limited(limit):
            if limit != 0:
                if self.H.version_space(self.H.pool(bounds.witness)).count() != bounds.lower:
                    raise AssertionError(f"a fault in vcdim: the witness misses {bounds.headline}.")
                bounds = replace(bounds, lower_reason="counted on the witness")
        self._check_seconds -= now() - start
        return bounds

    def _steps(self, n: int) -> Steps:
        yield (bounds := Bounds(f"Γ({n})", 0, math.inf, ()))
        if self._pool is None and (known := self.H.known_growth(n)) is not None:
            yield known
            return
        size = n if self._pool is None else min(n, len(self._distinct))
        dimension = self._dimension_for(size)
        bounds = with_upper(bounds, *min(self._ceilings(size, dimension.upper)))
        shattered = list(dimension.witness or ())[:size]
        if dimension.lower >= 0:
            reason = f"{counted(len(shattered), 'point')} can be shattered"
            witness = self._witness(shattered, size)
            bounds = replace(
                bounds, lower=1 << len(shattered), witness=witness, lower_reason=reason
            )
        if self._seed_count > bounds.lower:
            bounds = self._reaching(bounds, self._seed_count, self._seed, size)
        yield bounds
        if not bounds.exact:
            exhaustive = self._exhaustive(size, shattered)
            for count, pool in exhaustive or self._trials(size, shattered):
                if count >= bounds.lower:
                    yield (bounds := self._reaching(bounds, count, pool, size))
                if bounds.exact:
                    break
            if exhaustive and not bounds.exact:
                reason = f"a finished search found no {counted(size, 'point')} with more"
                yield (bounds := with_upper(bounds, bounds.lower, reason, "search"))
        self._uppers[size] = int(bounds.upper)

    def _reaching(self, bounds: Bounds, count: int, pool: Sequence[Any], n: int) -> Bounds:
        self._seed, self._seed_count = pool, count
        reason = "the witness has that many patterns"
        return replace(bounds, lower=count, witness=self._witness(pool, n), lower_reason=reason)

    def _trials(self, n: int, shattered: list[Any]) -> Pools:
        with suppress(OutOfTime), limited(share(default=self.trial_seconds)):
            yield from trial_pools(self.H, n, self._seed or shattered, self._pool)

    # What differs where the points are given.

    def _dimension_steps(self) -> Steps:
        return class_dimension_steps(self.H)

    def _dimension_for(self, n: int) -> Bounds:
        return self.dimension

    def _ceilings(self, n: int, d: int | float) -> Iterator[Ceiling]:
        """List the upper bounds that need no search at n, for a dimension of at most d."""
        if d >= n:
            yield 1 << n, "there are no more labellings", "counting"
        else:
            reason = f"Sauer–Shelah, as the VC dimension is at most {d}"
            yield binomial_sum(n, int(d)), reason, "theorem"
        if n > d and (most := self.H.most_patterns(n)) is not None:
            yield most, "a theorem on classes of this kind allows no more", "theorem"
        if n - 1 in self._uppers:
            yield 2 * self._uppers[n - 1], f"twice the bound on Γ({n - 1})", "counting"

    def _exhaustive(self, n: int, shattered: list[Any]) -> Pools | None:
        return self.H.search_growth(n)

    def _witness(self, chosen: Sequence[Any], n: int) -> tuple[Any, ...]:
        return tuple(chosen)


class PoolGrowth(GrowthSearch):
    """Tries subsets of a pool whose patterns could not be listed."""

    _pool: Pool

    def __init__(self, H: HypothesisClass, pool: Pool, enough: float, workers: int | None) -> None:
        super().__init__(H, enough)
        self._pool, self._distinct, self._workers = pool, pool.distinct, workers

    def _dimension_steps(self) -> Steps:
        return pool_dimension_steps(self.H, self._pool, self._workers)

    def _ceilings(self, n: int, d: int | float) -> Iterator[Ceiling]:
        yield from super()._ceilings(n, d)
        ceilings: list[Ceiling] = []
        with suppress(OutOfTime), limited(_CHECK_SECONDS):
            if (known := self.H.known_growth(n)) is not None:
                ceilings.append((known.upper, known.upper_reason, known.ground))
            elif n > d and (pools := super()._exhaustive(n, [])):
                reason = f"a finished search found no {n} points anywhere with more"
                ceilings.append((max(count for count, _ in pools), reason, "search"))
        yield from ceilings

    def _exhaustive(self, n: int, shattered: list[Any]) -> Pools | None:
        return None


class FiniteGrowth(PoolGrowth):
    """Searches the columns of `rows`, the patterns on the pool. Its points are their numbers."""

    def __init__(
        self, H: HypothesisClass, pool: Pool, rows: Rows, enough: float, workers: int | None
    ) -> None:
        super().__init__(H, pool, enough, workers)
        self._rows, self._adopted = rows, False

    def adopt(self, dimension: Bounds) -> None:
        columns = tuple(map(self._pool.locate, dimension.witness))
        self.dimension, self._adopted = replace(dimension, witness=columns), True

    def _dimension_steps(self) -> Steps:
        return search_steps(self._rows, self._workers)

    def _dimension_for(self, n: int) -> Bounds:
        """Let the search for shattered sets, which is the faster one, settle whether Γ(n) = 2^n."""
        old = self.dimension
        if old.reaches(n) is None and not self._adopted:
            new = self._seek_dimension(lambda bounds: bounds.reaches(n) is not None, share(1 / 2))
            better = max(old, new, key=lambda bounds: bounds.lower)
            self.dimension = replace(better, upper=min(old.upper, new.upper))
        return self.dimension

    def _ceilings(self, n: int, d: int | float) -> Iterator[Ceiling]:
        yield from super()._ceilings(n, d)
        yield len(self._rows), "the class has no more patterns", "counting"

    def _exhaustive(self, n: int, shattered: list[int]) -> Pools:
        d, most, caps = self.dimension.upper, len(self._rows), [1]
        for r in range(1, n + 1):
            cap = min(binomial_sum(r, int(d)), most) if caps[-1] < most else most
            caps.append(min(cap, self._uppers.get(r, cap)))
        return self._columns.better_sets(caps, [shattered, self._seed])

    @cached_property
    def _columns(self) -> ColumnSearch:
        return ColumnSearch(self._rows)

    def _witness(self, chosen: Sequence[int], n: int) -> tuple[Any, ...]:
        """Name the columns, filled up to n with any others."""
        taken = set(chosen)
        others = islice((c for c in map(int, self._distinct) if c not in taken), n - len(taken))
        return tuple(self._pool[column] for column in sorted([*taken, *others]))
