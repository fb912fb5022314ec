"""Tails of the binomial and hypergeometric distributions, in ball arithmetic.

An `arb` is an interval that holds the true value, and a comparison of two is true only if it holds
for all their points. So rounding can make a bound here larger, but never smaller.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from vcdim.core.clock import off_clock, tick

with off_clock:
    from flint import arb, fmpq

Arb = Any

_PRECISION = Fraction(1, 10**6)  # Relative, of a rate that is found by bisection.


def ball(number: int | Fraction) -> Arb:
    """Enclose an exact number."""
    return arb(fmpq(number.numerator, number.denominator))


def float_above(number: Fraction | Arb) -> float:
    """Round up to a float."""
    if not isinstance(number, Fraction):
        return math.nextafter(float(number.upper()), math.inf)
    near = float(number)
    return near if near >= number else math.nextafter(near, math.inf)


def log_choose(n: int, k: int) -> Arb:
    """Give ln C(n, k)."""
    return arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()


def _sum_is_at_most(log_first: Arb, ratios: Iterable[Arb], log_limit: Arb) -> bool:
    """Prove a tail small, given its first term and the decreasing ratio of each to the last."""
    limit = (log_limit - log_first).exp()
    total = term = arb(1)
    for ratio in ratios:
        if not (total <= limit and ratio < 1):  # A tail that holds the mode is not small.
            return False
        if total + term * ratio / (1 - ratio) <= limit:
            return True  # The rest is under a geometric series.
        term *= ratio
        total += term
    return bool(total <= limit)


def fewest_marked(k: int, n: int, total: int, log_limit: Arb) -> int:
    """Give the least K for which n draws from `total` items rarely hold at most k of K marked ones.

    Rarely means with a probability whose logarithm is at most `log_limit`.
    """

    def is_rare(marked: int) -> bool:
        tick()
        others = total - marked
        first = log_choose(marked, k) + log_choose(others, n - k) - log_choose(total, n)
        ratios = (
            arb(j * (others - n + j)) / ((marked - j + 1) * (n - j + 1))
            for j in range(k, max(n - others, 0), -1)
        )
        return _sum_is_at_most(first, ratios, log_limit)

    # With more marked items than these, over k of them are sure to be drawn.
    candidates = range(k + 1, total - n + k + 1)
    return candidates.start + bisect_left(candidates, True, key=is_rare)


def least_rate(holds: Callable[[Arb], bool]) -> Fraction:
    """Give a rate at which a condition is proved, just above the least such; 1 if there is none."""
    low, high = Fraction(0), Fraction(1)
    while high - low > _PRECISION * high:
        tick()
        middle = (low + high) / 2
        low, high = (low, middle) if holds(ball(middle)) else (middle, high)
    return high


def largest_rate(k: int, n: int, log_limit: Arb) -> Fraction:
    """Give a rate of errors above which n examples rarely show at most k of them."""

    def is_rare(rate: Arb) -> bool:
        first = log_choose(n, k) + k * rate.log() + (n - k) * (-rate).log1p()
        odds = (1 - rate) / rate
        return _sum_is_at_most(first, (odds * j / (n - j + 1) for j in range(k, 0, -1)), log_limit)

    return least_rate(is_rare) if k < n else Fraction(1)
