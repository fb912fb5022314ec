"""The sign of a sine wave: one parameter, and infinite dimension.

Write the frequency as πt. Then sin(πtx) ≥ 0 just when tx, modulo 2, lies in [0, 1]. At rational
points the labels change only at rational t, so all reasoning is exact and no sine is computed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from vcdim.classes.builtin.infinite import InfiniteDimension
from vcdim.classes.builtin.rules import check_parameters, short_number
from vcdim.classes.protocol import Parametric
from vcdim.core.arrays import Bools
from vcdim.core.clock import tick
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.errors import GaveUp
from vcdim.core.numbers import Exact
from vcdim.core.text import exact_text

MOST_JUMPS = 1_000_000  # In one fit: the problem is NP-hard.


@dataclass(frozen=True, repr=False)
class Sine(Parametric):
    """The rule sin(πtx) ≥ 0."""

    t: Exact

    def __call__(self, point: Any) -> int:
        return int(self.t * exact_point(point, 1)[0] % 2 <= 1)

    def __repr__(self) -> str:
        return f"sin({exact_text(self.t)}*pi*x) >= 0"


class _Allowed(NamedTuple):
    """The whole numbers from `start` to `start + length`, modulo `period`."""

    period: int
    start: int
    length: int

    def offset(self, step: int) -> int:
        return (step - self.start) % self.period


class Sines(InfiniteDimension):
    """The rules sin(wx) ≥ 0 on the line, for every real w."""

    in_words = "Signs of sines"
    d = 1
    shattered_reason = (
        "for every n, the points 1/2, 1/4, …, 1/2ⁿ are shattered: "
        "for w = (2j + 1)π, their labels are the binary digits of j, inverted"
    )

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Sine | None:
        wanted = set(zip(map(Fraction, pool), labels.tolist(), strict=True))
        if (Fraction(0), False) in wanted:
            return None
        wanted.discard((Fraction(0), True))
        # Count t in steps so small that labels change only at even ones. An odd step then stands
        # for all t between its neighbours.
        step = Fraction(1, 2 * math.lcm(*(x.numerator for x, _ in wanted)))
        allowed = [_allowed(int(1 / (abs(x) * step)), x > 0, label) for x, label in wanted]
        first = _first_common(sorted(allowed, reverse=True))
        if first is None:
            return None
        last = first + min((a.length - a.offset(first) for a in allowed), default=0)
        return Sine(short_number(first * step, last * step))

    def member(self, parameters: Sequence[Exact]) -> Sine:
        return Sine(*check_parameters(self, parameters, 1))

    def shattered_points(self, n: int) -> tuple[Fraction, ...]:
        return tuple(Fraction(1, 2**i) for i in range(1, n + 1))

    def meets_criterion(self, pool: CoordinatePool) -> bool:
        """Each is a whole multiple of the last, so it takes both labels while those keep theirs."""
        sizes = sorted(map(abs, pool))
        return all(sizes) and all(b > a and b % a == 0 for a, b in pairwise(sizes))


def _allowed(half: int, positive: bool, label: bool) -> _Allowed:
    """Give the steps at which a point has the label, if its sine has a zero every `half` steps."""
    start = 0 if positive == label else half
    return _Allowed(2 * half, start, half) if label else _Allowed(2 * half, start + 1, half - 2)


def _first_common(allowed: list[_Allowed]) -> int | None:
    """Jump to the next step that a point allows, slowest point first, until all allow it."""
    step, period = 0, math.lcm(*(a.period for a in allowed))
    for _ in range(MOST_JUMPS):
        tick()
        refusing = next((a for a in allowed if a.offset(step) > a.length), None)
        if refusing is None:
            return step
        step += refusing.period - refusing.offset(step)
        if step >= period:
            return None
    raise GaveUp(f"{MOST_JUMPS:,} ranges of frequencies hold none that fits, and more are left")
