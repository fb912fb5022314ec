"""Convex polygons with at most k sides.

A side can leave out a point and keep the 1s just if its outward normal lies in a certain open arc
of directions. So a fit is a choice of k directions that meet every 0's arc. The polygon is bounded
if each of them is less than a half turn from the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, pairwise
from typing import Any, NamedTuple

import numpy as np

from vcdim.classes.builtin.convex_sets import ConvexSets, hull_of, regular_polygon
from vcdim.classes.builtin.criterion import WithCriterion
from vcdim.classes.builtin.lifted import sum_text
from vcdim.classes.builtin.rules import BuiltIn, check_parameters, short_number
from vcdim.classes.protocol import DEFAULT_TIME_LIMIT, Parametric
from vcdim.core.arrays import Bools
from vcdim.core.clock import tick
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.errors import InputError, TooLarge
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact, Point
from vcdim.core.text import exact_text

MOST_SIDES = 30
_QUARTER, _HALF, _TURN = 1, 2, 4  # In the measure of `_angle`.


@dataclass(frozen=True, repr=False)
class Polygon(Parametric):
    """The points with ax + by ≤ c for each side (a, b, c)."""

    sides: tuple[Point, ...]

    def __call__(self, point: Any) -> int:
        x, y = exact_point(point, 2)
        return int(all(a * x + b * y <= c for a, b, c in self.sides))

    def __repr__(self) -> str:
        sides = (f"{sum_text((a, b), 'xy')} <= {exact_text(c)}" for a, b, c in self.sides)
        return " and ".join(sides)


class _Arc(NamedTuple):
    """The directions strictly between two angles."""

    start: Fraction
    end: Fraction

    def after(self, angle: Fraction) -> "_Arc":
        """Add whole turns, so that it ends within one turn after the angle."""
        turns = (angle - self.end) // _TURN + 1
        return _Arc(self.start + turns * _TURN, self.end + turns * _TURN)


class ConvexPolygons(WithCriterion, BuiltIn):
    """Bounded intersections of `k` closed halfplanes. With one or two, they are unbounded."""

    d = 2
    default_time_limit = DEFAULT_TIME_LIMIT
    dimension_source = "Blumer, Ehrenfeucht, Haussler and Warmuth 1989"

    def __init__(self, k: int) -> None:
        if k > MOST_SIDES:
            raise TooLarge(f"polygons take up to {MOST_SIDES} sides, not {k:,}.")
        self.k, self.numbers, self.vc_dimension = k, (k,), 2 * k + 1
        self.in_words = "Triangles" if k == 3 else "Convex {}-gons"
        self._widest = _HALF if k >= 3 else 2 * _TURN  # From one direction to the next.
        self.shattered_reason = (
            f"around these points a labelling has at most {k} runs of 0s, and a side cuts off each"
        )
        self.dimension_reason = (
            "shattered points are in convex position, where a side cuts off one run of 0s; "
            f"alternating labels around {2 * k + 2} points have {k + 1} runs"
        )

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Polygon | None:
        rows = pool.rows()
        zeros = list(compress(rows, ~labels))
        outside = max((x for x, _ in rows), default=0) + 1, 0
        hull = hull_of(compress(rows, labels) if labels.any() else [outside])
        if any(map(hull, zeros)):
            return None
        arcs = [_arc(zero, hull.corners) for zero in zeros]
        if (angles := self._meeting(arcs)) is None:
            return None
        sides = []
        for a, b in map(_normal, self._centred(angles, arcs)):
            inner = max(a * x + b * y for x, y in hull.corners)
            outer = min((c for x, y in zeros if (c := a * x + b * y) > inner), default=inner)
            sides.append((a, b, short_number(inner, outer)))
        return Polygon(tuple(sides))

    def _meeting(self, arcs: list[_Arc]) -> list[Fraction] | None:
        """Find at most k angles that meet the arcs, each as late as the one before allows.

        Any solution can be turned until one angle is about to leave an arc, so only such first
        angles are tried. Only the order of the arcs' ends modulo a half turn matters, so "about
        to" needs no number smaller than a part of the least gap between them.
        """
        ends = sorted({Fraction(0), *(end % _HALF for arc in arcs for end in arc)})
        gap = min(b - a for a, b in pairwise([*ends, Fraction(_HALF)]))
        slight = gap / (4 * self.k + 4)
        for first in [arc.end - gap / 2 for arc in arcs] or [Fraction(0)]:
            tick()
            angles, left = [first], [arc.after(first) for arc in arcs]
            while len(angles) <= self.k:
                left = [arc for arc in left if arc.start >= angles[-1]]
                if not left and angles[-1] + self._widest > first + _TURN:
                    return angles
                angles.append(min([angles[-1] + self._widest, *(a.end for a in left)]) - slight)
        return None

    def _centred(self, angles: list[Fraction], arcs: list[_Arc]) -> list[Fraction]:
        """Use all k sides, and move each angle to a short number amid those that would do."""
        while len(angles) < self.k:
            low, high = max(pairwise([*angles, angles[0] + _TURN]), key=lambda p: p[1] - p[0])
            angles = sorted([*angles, (low + high) / 2])
        for _ in range(self.k):  # The first moves, and then goes to the end, a turn later.
            angle, *others = angles
            before, after = angles[-1] - _TURN, [*others, angle + _TURN][0]
            own = [a for a in (arc.after(angle) for arc in arcs) if before <= a.start < angle]
            own = [arc for arc in own if arc.end <= after]  # No neighbour meets these.
            low = max([before, after - self._widest, *(arc.start for arc in own)])
            high = min([after, before + self._widest, *(arc.end for arc in own)])
            angles = [*others, Fraction(short_number(low, high)) + _TURN]
        return angles

    def member(self, parameters: Sequence[Exact]) -> Polygon:
        numbers = check_parameters(self, parameters, 3 * self.k)
        sides = tuple(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))
        angles = sorted(_angle(a, b) for a, b, _ in sides if a or b)
        around = pairwise([*angles, *(angle + _TURN for angle in angles[:1])])
        if len(angles) < self.k or any(b - a >= self._widest for a, b in around):
            raise InputError("these sides do not bound a polygon.")
        return Polygon(sides)

    def shattered_points(self) -> tuple[Point, ...]:
        return regular_polygon(2 * self.k + 1)

    def meets_criterion(self, pool: CoordinatePool) -> bool:
        """In convex position, a labelling with a side to spare has a member. Fit the others."""
        if self.missing_labelling(pool) is not None:
            return False
        around, size = _around(pool), len(pool)
        if size < 2 * self.k:
            return True
        alternate = (np.roll(around, start)[: 2 * self.k : 2] for start in range(size))
        halves = (np.isin(range(size), chosen) for chosen in alternate)
        return all(self.fit_pool(pool, half) and self.fit_pool(pool, ~half) for half in halves)

    def missing_labelling(self, pool: CoordinatePool) -> Labelling | None:
        if len(around := _around(pool)) > 2 * self.k + 1:
            return labelling(len(pool), around[: 2 * self.k + 2 : 2])
        return ConvexSets().missing_labelling(pool)


def _around(pool: CoordinatePool) -> list[int]:
    """Give the positions of the hull's corners, anticlockwise."""
    return list(map(pool.locate, hull_of(pool.rows()).corners))


def _angle(x: Exact, y: Exact) -> Fraction:
    """Measure a direction exactly, along the square |x| + |y| = 1, whose sides count 1 each."""
    across = Fraction(x, abs(Fraction(x)) + abs(Fraction(y)))
    return 1 - across if y >= 0 else 3 + across


def _normal(angle: Fraction) -> tuple[int, int]:
    """Undo `_angle`, in whole numbers."""
    angle %= _TURN
    x = 1 - angle if angle <= _HALF else angle - 3
    y = x.denominator - abs(x.numerator)
    return x.numerator, y if angle <= _HALF else -y


def _arc(point: Point, corners: Sequence[Point]) -> _Arc:
    """Give the directions in which a point outside the hull lies beyond all of its corners."""
    tick()
    first, *others = (_angle(point[0] - x, point[1] - y) for x, y in corners)
    # All lie within a half turn of each other.
    angles = [first, *((angle - first + _HALF) % _TURN - _HALF + first for angle in others)]
    return _Arc(max(angles) - _QUARTER, min(angles) + _QUARTER)
