"""The empirical Rademacher complexity: how well a class can follow random labels on a pool."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from vcdim.classes.finite import class_and_pool
from vcdim.classes.protocol import HypothesisClass
from vcdim.compiled.rows import pack
from vcdim.core.arguments import whole
from vcdim.core.bounds import Bounds, Steps, anytime
from vcdim.core.clock import share
from vcdim.core.errors import InputError
from vcdim.core.pool import Pool
from vcdim.core.text import counted
from vcdim.patterns.version_space import blocks_of
from vcdim.search.nearest.distances import nearest, total_distance
from vcdim.theory.generalization.examples import probability
from vcdim.theory.generalization.tails import ball, float_above

MOST_EXACT_POINTS = 24
_SIGNS = 300_000  # In all the sampled labellings together; they leave an error of about 0.005.
_DEFAULT_SECONDS = 60.0
_BLOCK = 2048  # Patterns to compare at a time, which stay in the cache.


@dataclass(frozen=True, repr=False, eq=False)
class Rademacher(Bounds):
    """Bounds on a Rademacher complexity, which hold with probability `confidence`.

    Attributes
    ----------
    lower, upper : Fraction or float
        If they are `exact`, `value` is a `Fraction` and `confidence` is 1.
    massart : float
        Massart's bound √(2 ln Γ(C) / n), rounded up; 1 if the patterns were not counted in time.
    """

    confidence: float = 1.0
    massart: float = 1.0

    @property
    def headline(self) -> str:
        """The answer in one line."""
        if self.exact:
            return f"{self.quantity}: {Fraction(self.lower)}"
        lower, upper = math.floor(self.lower * 10**4) / 10**4, math.ceil(self.upper * 10**4) / 10**4
        sure = "bounds only" if self.confidence == 1 else f"with confidence {self.confidence}"
        return f"{self.quantity}: between {lower} and {upper} ({sure})"

    def __repr__(self) -> str:
        massart = math.ceil(self.massart * 10**4) / 10**4
        return f"{self.headline}\n  {self.upper_reason}\n  Massart's bound: {massart}"


def rademacher(
    H: Any,
    pool: Any = None,
    *,
    delta: Any = 0.05,
    seed: int = 0,
    time_limit: float | None = None,
) -> Rademacher:
    """Find the mean, over all signs σ on the pool, of the largest (1/n) Σ σᵢ h(xᵢ), with h as ±1.

    Parameters
    ----------
    H : HypothesisClass, or anything that `FiniteClass` takes
    pool : sequence of points, optional
        A finite class needs none. A repeated point gets a sign each time.
    delta : float
        Beyond 24 points the signs are sampled, and the interval may miss with this probability.
    seed : int
        Fixes the sampled signs.
    time_limit : float, optional
        Seconds to list the patterns, by default 60. After that only Massart's bound is given.

    Returns
    -------
    Rademacher
        Up to 24 points, `value` is an exact `Fraction`. Beyond, the complexity lies between `lower`
        and `upper` with probability `confidence`.

    Examples
    --------
    >>> from vcdim import Intervals
    >>> rademacher(Intervals(), range(6)).value
    Fraction(71, 96)

    Notes
    -----
    The best member for σ is the pattern nearest to it, so n 2^n steps give the exact value.
    """
    H, points = class_and_pool(H, pool)
    if not len(points):
        raise InputError("the Rademacher complexity needs at least one point.")
    steps = _steps(H, points, probability(delta, "delta"), whole(seed, "seed"))
    result = anytime(steps, share(default=_DEFAULT_SECONDS) if time_limit is None else time_limit)
    assert isinstance(result, Rademacher)
    return result


def _steps(H: HypothesisClass, pool: Pool, delta: Fraction, seed: int) -> Steps:
    yield (known := Rademacher("Rademacher complexity", 0, 1, None, "", "no pattern was compared"))
    n, space = len(pool), H.version_space(pool)
    if not (count := space.count()):
        raise InputError("the class is empty, so no member is best for any signs.")
    massart = float_above((2 * ball(count).log() / n).sqrt()) if count > 1 else 0.0
    yield (known := replace(known, upper=min(massart, 1), massart=massart, ground="theorem"))
    value: Any
    if len(pool.distinct) == n and count == 1 << n:
        value, reason = Fraction(1), "the points are shattered"
    elif count == 1:
        value, reason = Fraction(0), "there is one pattern"
    elif n <= MOST_EXACT_POINTS:
        value = 1 - Fraction(2 * total_distance(blocks_of(space, count), n), n << n)
        reason = f"the mean over all {1 << n:,} signs"
    else:
        yield _sampled(known, blocks_of(space, count), n, delta, seed)
        return
    yield replace(known, lower=value, upper=value, upper_reason=reason, ground="counting")


def _sampled(
    known: Rademacher, blocks: Iterator[Any], n: int, delta: Fraction, seed: int
) -> Rademacher:
    draws = -(-_SIGNS // n)
    signs = pack(np.random.default_rng(seed).random((draws, n)) < 0.5)
    distances = np.full(draws, n, np.int64)
    for block in blocks:
        rows = pack(block)
        for start in range(0, len(rows), _BLOCK):
            nearest(np.array(rows[start : start + _BLOCK].T, order="C"), signs, distances)
    mean = ball(1 - Fraction(2 * int(distances.sum()), n * draws))
    # One sign moves the mean by at most 2 / (n draws), so McDiarmid's inequality applies.
    radius = (2 * ball(2 / delta).log() / (n * draws)).sqrt()
    upper = max(min(float_above(mean + radius), known.upper), 0)
    lower = max(-float_above(radius - mean), 0)
    return replace(
        known,
        lower=lower if lower < upper else 0,
        upper=upper or known.upper,
        upper_reason=f"{counted(draws, 'random labelling')}, and McDiarmid's inequality",
        confidence=float(1 - delta),
    )
