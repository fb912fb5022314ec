"""Theorems that bound the true error of every member at once, whatever errors it makes.

Which theorem is used, and with what ghost sample, is settled here from n, δ and the class alone. A
choice that looked at the observed errors would void the probability 1 − δ.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from vcdim.core.clock import off_clock
from vcdim.theory.generalization.capacity import Capacity
from vcdim.theory.generalization.tails import Arb, ball, fewest_marked, largest_rate

with off_clock:
    from scipy.special import gammaln

_GHOSTS = 300  # Sizes of the ghost sample to compare.


class ErrorTheorem(NamedTuple):
    """A member with k errors on the examples has a true error of at most `error(k)`.

    For every k, that is at most k/n + `gap`.
    """

    key: str
    reason: str
    error: Callable[[int], Fraction]
    gap: Arb


def best_guarantee(capacity: Capacity, n: int, delta: Fraction) -> ErrorTheorem:
    """Choose the theorem that does best at the two reference counts of errors."""
    by_growth = _hypergeometric(capacity, n, delta)
    if capacity.members is None:
        return by_growth

    def score(guarantee: ErrorTheorem) -> Fraction:
        none, some = map(guarantee.error, _reference_errors(n))
        return none * some

    return min(_binomial(capacity.members, n, delta), by_growth, key=score)


def on_pool(log_patterns: Arb, size: int, n: int, delta: Fraction) -> ErrorTheorem:
    """Bound the errors on the rest of a pool, when n of its points are drawn and labelled."""
    log_limit = ball(delta).log() - log_patterns

    def error(k: int) -> Fraction:
        return Fraction(fewest_marked(k, n, size, log_limit) - 1 - k, size - n)

    reason = "by a union bound over the patterns on the pool, each with its hypergeometric tail"
    return ErrorTheorem("pool", reason, error, _serfling_gap(n, size, log_limit))


def _reference_errors(n: int) -> tuple[int, int]:
    return 0, n // 10


def _binomial(members: int, n: int, delta: Fraction) -> ErrorTheorem:
    log_limit = ball(delta / members).log()
    reason = "by a union bound over the members, each with its binomial tail"
    hoeffding = (-log_limit / (2 * n)).sqrt()
    return ErrorTheorem("binomial", reason, lambda k: largest_rate(k, n, log_limit), hoeffding)


def _hypergeometric(capacity: Capacity, n: int, delta: Fraction) -> ErrorTheorem:
    """Theorem 5 of Leboeuf, LeBlanc and Marchand, arXiv:2111.00062."""
    m = _ghost_size(capacity, n, delta)
    log_limit = ball(delta / 4).log() - capacity.log_growth(n + m)

    def error(k: int) -> Fraction:
        return Fraction(max(1, fewest_marked(k, n, n + m, log_limit) - 1 - k), m)

    reason = (
        "by the hypergeometric tail inversion of Leboeuf, LeBlanc and Marchand, with a ghost "
        f"sample of {m:,}"
    )
    return ErrorTheorem("hypergeometric", reason, error, _serfling_gap(n, n + m, log_limit))


def _serfling_gap(n: int, total: int, log_limit: Arb) -> Arb:
    """Bound how far the rate among the undrawn items can exceed that among the n drawn.

    By Serfling (1974), the drawn rate is t below the whole rate with a probability of at most
    exp(−2nt² / (1 − (n − 1)/total)). The undrawn rate is then t·total/(total − n) above the drawn.
    """
    t = (-log_limit * (total - n + 1) / (2 * n * total)).sqrt()
    return t * total / (total - n)


def _ghost_size(capacity: Capacity, n: int, delta: Fraction) -> int:
    """Estimate the best ghost sample in floating point. The theorem holds for any."""
    ghosts = np.unique(np.geomspace(2 * n, 12 * n, _GHOSTS).round())
    totals = n + ghosts
    nodes = [3 * n, 6 * n, 13 * n]
    logs = [float(capacity.log_growth(node)) for node in nodes]
    log_limits = float(ball(delta / 4).log()) - np.interp(np.log(totals), np.log(nodes), logs)
    errors = np.array(_reference_errors(n), np.float64)[:, None]
    bounds = (_estimated_marked(errors, n, totals, log_limits) - 1 - errors) / ghosts
    return int(ghosts[bounds.prod(axis=0).argmin()])


def _estimated_marked(k: Any, n: int, totals: Any, log_limits: Any) -> Any:
    """Do what `fewest_marked` does for many totals at once, taking each tail as geometric."""

    def log_choose(a: Any, b: Any) -> Any:
        return gammaln(a + 1) - gammaln(b + 1) - gammaln(a - b + 1)

    low, high = np.floor(k * totals / n), totals - n + k + 1
    log_limits = log_limits + log_choose(totals, n)
    while (high - low > 1 + 1e-5 * high).any():
        marked = np.minimum(np.ceil((low + high) / 2), high - 1)
        ratio = k * (totals - marked - n + k) / ((marked - k + 1) * (n - k + 1))
        first = log_choose(marked, k) + log_choose(totals - marked, n - k)
        rare = (first - np.log1p(-ratio.clip(0, 0.9999)) <= log_limits) & (marked > low)
        low, high = np.where(rare, low, marked), np.where(rare, marked, high)
    return high
