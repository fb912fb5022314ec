"""Closed Euclidean balls."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from vcdim.classes.builtin.intervals import Intervals
from vcdim.classes.builtin.lifted import LiftedClass, checked_dimension, sum_text
from vcdim.classes.builtin.rules import check_parameters, coordinate_names
from vcdim.classes.protocol import Parametric
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.errors import InputError
from vcdim.core.numbers import Exact, Point, exact
from vcdim.core.text import exact_text
from vcdim.patterns.linear.inequalities import Vector
from vcdim.patterns.version_space import VersionSpace


@dataclass(frozen=True, repr=False)
class Ball(Parametric):
    """The points x with |x − centre|² ≤ squared_radius."""

    centre: Point
    squared_radius: Exact

    def __call__(self, point: Any) -> int:
        pairs = zip(exact_point(point, len(self.centre)), self.centre, strict=True)
        return int(sum((x - c) ** 2 for x, c in pairs) <= self.squared_radius)

    def __repr__(self) -> str:
        pairs = zip(coordinate_names(len(self.centre)), self.centre, strict=True)
        squares = [f"({sum_text((1, -c), (x, ''))})**2" if c else f"{x}**2" for x, c in pairs]
        return f"{' + '.join(squares)} <= {exact_text(self.squared_radius)}"


class Balls(LiftedClass):
    """The hypotheses |x − c| ≤ r on points with `d` coordinates; the VC dimension is d + 1.

    A member has the attributes `centre` and `squared_radius`. It is a halfspace on the lifted
    points (x, 1, −|x|²) whose last weight is positive; a negative one would give a complement.

    Parameters
    ----------
    d : int
        The number of coordinates of a point.

    Examples
    --------
    >>> line = [(0, 0), (1, 1), (2, 2)]
    >>> Balls(2).fit(line, [0, 1, 0])((1, 1))
    1
    >>> Balls(2).fit(line, [1, 0, 1]) is None
    True

    References
    ----------
    .. [1] Dudley 1979: the VC dimension.
    """

    degree = 2
    dimension_reason = "any more points have an affine dependence that forbids a labelling (Dudley)"
    dimension_source = "Dudley 1979"
    lean_name = "balls"
    # It is reached: by Descartes' rule of signs, no sphere meets the moment curve at d + 2 t > 0.
    growth_reason = "the Sauer–Shelah bound"

    def __init__(self, d: int = 2) -> None:
        self.d = checked_dimension(d)
        self.width = self.d + 2
        self.anchors = ([0] * (self.d + 1) + [1],)

    def lift(self, scale: Any, x: Sequence[Any]) -> list[Any]:
        return [*(scale * c for c in x), scale * scale, -sum(c * c for c in x)]

    def from_weights(self, w: Vector, pool: CoordinatePool) -> Ball:
        centre = tuple(exact(Fraction(weight, 2 * w[-1])) for weight in w[:-2])
        squared_radius = exact(Fraction(w[-2], w[-1]) + sum(c * c for c in centre))
        if squared_radius >= 0:
            return Ball(centre, squared_radius)
        # The weights hold no point at all, and so does a ball of radius 0 beside the pool.
        taken = {row[0] for row in pool.rows()}
        free = next(x for x in range(len(taken) + 1) if x not in taken)
        return Ball((free,) + (0,) * (self.d - 1), 0)

    def member(self, parameters: Sequence[Exact]) -> Ball:
        numbers = check_parameters(self, parameters, self.d + 1)
        if numbers[-1] < 0:
            raise InputError(f"a squared radius cannot be {exact_text(numbers[-1])}.")
        return Ball(numbers[:-1], numbers[-1])

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace:
        return Intervals().version_space(pool) if self.d == 1 else super().fast_version_space(pool)
