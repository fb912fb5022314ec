"""How the examples are drawn, and what so many of them guarantee."""

import math
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from numbers import Number
from typing import Any

from vcdim.classes.finite import as_class
from vcdim.core.arguments import option, whole
from vcdim.core.bounds import Bounds
from vcdim.core.clock import limited, share, unlimited
from vcdim.core.errors import InputError, TooLarge, Undecided
from vcdim.core.numbers import exact
from vcdim.core.text import counted
from vcdim.theory.generalization.answers import ErrorBound, SampleSize
from vcdim.theory.generalization.capacity import Capacity
from vcdim.theory.generalization.guarantees import ErrorTheorem, best_guarantee, on_pool
from vcdim.theory.generalization.tails import ball, float_above
from vcdim.theory.generalization.textbook import Textbook, fewest_examples, textbook_bounds
from vcdim.theory.restriction import count_patterns

MOST_EXAMPLES = 10**12
_COUNT_SECONDS = 60.0  # For a pool's patterns. Past that, the growth stands in for their number.
_UNBOUNDED = "no finite bound on the VC dimension is known"


class Sampling:
    """How the examples are drawn: independently, or from a pool without replacement."""

    def __init__(
        self, H: Any, pool: Any, members: int | None, delta: Any, dimension: Bounds | None = None
    ) -> None:
        self.delta = probability(delta, "delta")
        self.capacity: Capacity | None = None
        self.pool_size: int | None = None
        if pool is not None:
            self._count(H, pool, members)
            return
        self.capacity = capacity = (
            Capacity.of(H, members) if dimension is None else Capacity.known(H, dimension)
        )
        domain = capacity.H.domain if capacity.H is not None else None
        self.assumption = "the examples are drawn independently from one distribution"
        if domain is not None:  # On other points, its members may have more patterns.
            self.assumption += f" on the class's own {counted(len(domain), 'point')}"

    def _count(self, H: Any, pool: Any, members: int | None) -> None:
        if H is None or isinstance(H, Number | Bounds) or members is not None:
            raise InputError(f"{option('pool')} needs a class, whose patterns on it are counted.")
        H = as_class(H)
        points, patterns = H.pool(pool), None
        if len(points) < 2:
            raise InputError("a pool needs at least two points: one to label, and one to predict.")
        self.pool_size = len(points)
        self.assumption = f"the examples are a random part of these {counted(len(points), 'point')}"
        with suppress(Undecided, TooLarge), limited(share(0.8, default=_COUNT_SECONDS)):
            patterns = count_patterns(H, points)
        if patterns:
            self.assumption += f", on which the class has {counted(patterns, 'pattern')}"
            self._log_patterns = ball(patterns).log()
        elif patterns == 0:
            raise InputError("the class is empty, so no member has an error to bound.")
        else:
            self.assumption += "; their patterns were not counted, so the growth bounds them"
            self._log_patterns = Capacity.of(H).log_growth(len(points.distinct))

    def guarantee(self, n: int) -> ErrorTheorem:
        """Give the best theorem for n examples."""
        if self.capacity is None:
            assert self.pool_size is not None
            return on_pool(self._log_patterns, self.pool_size, n, self.delta)
        if not self.capacity.bounded:
            return ErrorTheorem("none", _UNBOUNDED, lambda _: Fraction(1), ball(1))
        return best_guarantee(self.capacity, n, self.delta)

    def textbook(self, consistent: bool) -> list[Textbook]:
        """List the textbook bounds, none of which is about a pool."""
        return list(textbook_bounds(self.capacity, self.delta, consistent)) if self.capacity else []

    @unlimited()
    def error_bound(self, n: int, errors: int) -> ErrorBound:
        """Bound the error of the members with so many errors on n examples."""
        n, errors = whole(n, option("n"), 1), whole(errors, option("errors"))
        if errors > n:
            raise InputError(f"there cannot be {errors:,} errors on {counted(n, 'example')}.")
        if n > MOST_EXAMPLES:
            raise TooLarge(f"{n:,} examples are past the limit of {MOST_EXAMPLES:,}.")
        if self.pool_size is not None and n >= self.pool_size:
            raise InputError(
                f"{n:,} examples leave none of the pool's {self.pool_size:,} points to predict. "
                f"Make {option('n')} smaller, or leave out {option('pool')}."
            )
        best, others = self.guarantee(n), self.textbook(errors == 0)
        value = float_above(best.error(errors))
        methods = {b.key: float_above(ball(Fraction(errors, n)) + b.gap(n)) for b in others}
        return ErrorBound(*self._common(best, value, methods, others), value, n, errors)

    @unlimited()
    def sample_size(self, epsilon: Any, realizable: bool) -> SampleSize:
        """Find a number of examples that suffices."""
        rate = probability(epsilon, "epsilon")

        def suffices(n: int) -> bool:
            best = self.guarantee(n)
            return bool(best.error(0) <= rate if realizable else best.gap <= ball(rate))

        lower: tuple[int | float, str] = 0, ""
        if self.capacity is None:  # With the whole pool labelled, nothing is left to get wrong.
            size = self.pool_size or 0
            value: int | float = min(1 + bisect_left(range(1, size), True, key=suffices), size)
            best = self.guarantee(1)
        else:
            lower = fewest_examples(self.capacity, rate, self.delta)
            value = _least(suffices, 10_000) if self.capacity.bounded else math.inf
            if self.capacity.bounded and value > MOST_EXAMPLES:
                raise TooLarge(f"this takes over {MOST_EXAMPLES:,} examples, which is the limit.")
            best = self.guarantee(int(min(value, MOST_EXAMPLES)))
        others = self.textbook(realizable)
        methods = {b.key: _least(partial(_within, b, rate), math.inf) for b in others}
        common = self._common(best, value, methods, others)
        return SampleSize(*common, value, rate, realizable, *lower)

    def _common(
        self, best: ErrorTheorem, value: float, methods: dict[str, Any], others: list[Textbook]
    ) -> tuple[Fraction, str, str, str, Bounds | None, dict[str, int | float], dict[str, str]]:
        statements = {bound.key: bound.statement for bound in others}
        why = best.key, best.reason, self.assumption
        dimension = None if self.capacity is None else self.capacity.dimension
        return self.delta, *why, dimension, {best.key: value} | methods, statements


def probability(value: Any, name: str) -> Fraction:
    """Check a number that must lie strictly between 0 and 1, and make it exact."""
    with suppress(InputError):
        if 0 < (number := exact(value)) < 1:
            return Fraction(number)
    raise InputError(f"{option(name)} must lie strictly between 0 and 1, but it is {value!r}.")


def _within(bound: Textbook, epsilon: Fraction, n: int) -> bool:
    return bool(bound.gap(n) <= ball(epsilon))


def _least(suffices: Callable[[int], bool], resolution: float) -> int | float:
    """Find an n that suffices, and the least such to within one part in `resolution`."""
    low, high = 0, 16
    while not suffices(high):
        if high > MOST_EXAMPLES * (10**6 if resolution == math.inf else 1):
            return math.inf
        low, high = high, 8 * high
    while high - low > max(high / resolution, 1):
        middle = (low + high) // 2
        low, high = (low, middle) if suffices(middle) else (middle, high)
    return high
