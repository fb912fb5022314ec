"""Recognising a formula that has a built-in class's patterns, on some features of the point."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from vcdim.classes.builtin.balls import Balls
from vcdim.classes.builtin.halfspaces import Halfspace, Halfspaces, HomogeneousHalfspaces
from vcdim.classes.builtin.interval_unions import MOST_INTERVALS, IntervalUnions
from vcdim.classes.builtin.intervals import Intervals
from vcdim.classes.builtin.polynomials import MOST_DEGREE, PolynomialThresholds
from vcdim.classes.builtin.rectangles import MOST_AXES, Rectangles
from vcdim.classes.builtin.rules import BuiltIn
from vcdim.classes.builtin.thresholds import Thresholds
from vcdim.classes.formula.algebra import (
    ONE,
    Form,
    Polynomial,
    combination,
    direction,
    echelon,
    monomials,
    ranges,
    varying,
)
from vcdim.classes.formula.shape import Part, Shape
from vcdim.core.clock import tick
from vcdim.core.coordinates import CoordinatePool, exact_point
from vcdim.core.numbers import Point, exact
from vcdim.patterns.flipped import Flipped
from vcdim.patterns.linear.inequalities import Vector
from vcdim.patterns.version_space import VersionSpace


class _Epigraphs(Halfspaces):
    """The halfspaces whose weight on the last coordinate is positive; only as a twin."""

    growth_reason = "the Sauer–Shelah bound"
    title = "halfspaces with one weight fixed"

    def __init__(self, d: int) -> None:
        super().__init__(d)
        self.anchors = ([0] * d + [1],)

    def lift(self, scale: Any, x: Sequence[Any]) -> list[Any]:
        return [*x[:-1], scale, x[-1]]

    def from_weights(self, w: Vector, pool: CoordinatePool) -> Halfspace:
        return Halfspace((*w[:-2], w[-1]), w[-2])

    def plainly_shattered(self, pool: CoordinatePool) -> bool:
        return False


class Twin(NamedTuple):
    """On any pool, the formula has the patterns that `hypotheses` has on the `features`.

    If `flipped`, it has their complements. `same` has them on the points themselves.
    """

    shape: Shape
    hypotheses: BuiltIn
    features: list[Polynomial]
    flipped: bool = False
    same: BuiltIn | None = None

    @property
    def model(self) -> BuiltIn:
        """The class whose theorems give the formula's witnesses, through `preimage`."""
        return self.same or self.hypotheses

    def shattered(self, contains: Callable[[Point], bool]) -> list[Point] | None:
        """Look for as many shattered points of the domain as the twin's theorem allows."""
        rows = self.preimage(self.model.shattered_points())
        if rows is not None and all(map(contains, rows)):
            return rows
        size, chance = self.hypotheses.vc_dimension, random.Random(0)
        reach = size // len(self.shape.axes) + 3
        drawn = ([chance.randint(-reach, reach) for _ in self.shape.axes] for _ in range(8 * size))
        rows = sorted(
            filter(contains, set(map(tuple, drawn))), key=lambda x: (sum(c * c for c in x), x)
        )
        image = self.image(CoordinatePool.of(rows, len(self.shape.axes)))
        largest = self.hypotheses.largest_shattered(image) or ()
        return sorted(rows[i] for i in largest) if len(largest) == size else None

    def most_patterns(self, n: int) -> int | None:
        """Bound the growth. Features that miss some points may leave it lower."""
        if (most := self.hypotheses.most_patterns(n)) is not None:
            return most
        known = self.hypotheses.known_growth(n)
        return None if known is None else int(known.upper)

    def preimage(self, points: Iterable[Any]) -> list[Point] | None:
        """Give points that stand for these of `model`, if the features plainly reach all points."""
        if self.same:
            return list(map(exact_point, points))
        axes = [next(iter(axis)) for axis in self.shape.axes]
        if not set(monomials(self.features)) <= {(), *axes}:
            return None
        # Beside each feature stands a marker, so elimination says how it makes the coordinates.
        markers = [((-1 - i, 1),) for i in range(len(self.features))]
        rows = [{**f, marker: 1} for f, marker in zip(self.features, markers, strict=True)]
        solved = {next(iter(row)): row for row in echelon(rows, axes)}
        if not solved.keys() <= set(axes):
            return None
        found = []
        for point in points:
            values: dict[Any, Any] = dict(zip(markers, exact_point(point), strict=True))
            values[()] = -1
            sums = (sum(c * values.get(m, 0) for m, c in solved.get(x, {}).items()) for x in axes)
            found.append(tuple(map(exact, sums)))
        return found

    def version_space(self, pool: Any) -> VersionSpace:
        """Make the set of the formula's patterns on a pool."""
        space = self.hypotheses.version_space(self.image(pool))
        return Flipped(space) if self.flipped else space

    def image(self, pool: CoordinatePool) -> CoordinatePool:
        """Make the pool of the points' features."""
        rule, names = self.shape.program, self.shape.coordinates
        axes: list[Any] = list(self.shape.axes)
        if self.features == axes:
            return pool
        if {array.dtype.char for array in pool.arrays} == {"d"} or _are_small_ints(pool):
            axes += [dict.fromkeys(axis, -1) for axis in axes]
            if all(feature in axes for feature in self.features):
                arrays = [*pool.arrays, *(-array for array in pool.arrays)]
                columns = [arrays[axes.index(feature)] for feature in self.features]
                return self.hypotheses.pool(np.column_stack(columns))
        rows: list[list[Any]] = []
        for row in pool.rows():
            tick("Computing features", len(rows) / len(pool))
            values = rule.values(defaultdict(int, zip(names, row, strict=True)))
            rows.append([_value(feature, values) for feature in self.features])
        return self.hypotheses.pool(rows)


def _are_small_ints(pool: CoordinatePool) -> bool:
    return all(a.dtype == np.int64 and a.min(initial=0) > -(2**63) for a in pool.arrays)


def _value(polynomial: Polynomial, values: list[Any]) -> Any:
    return sum(
        math.prod([values[at] ** power for at, power in monomial], start=factor)
        for monomial, factor in polynomial.items()
    )


def find_twin(shape: Shape, larger: bool = False) -> Twin | None:
    """Give the formula's twin, if it has one of the shapes that are recognised.

    If it may be `larger`, with more patterns, the parameters need not be free.
    """
    for members in shape.intersections:
        stated = shape.allowed + members.switches
        if members.fixed or not members.parts:
            continue
        if len(members.parts) == 1:
            cases = [shape.split(case, "and") for case in shape.split(members.parts[0], "or")]
        else:
            cases = [members.parts]
        if (found := _recognised(shape, cases, larger)) is None:
            continue
        twin, sizes = found
        if isinstance(twin.hypotheses, HomogeneousHalfspaces) and members.switches:
            continue  # They add the pattern of all zeros, which the other twins have anyway.
        # A member that is not larger than a point is like a small one beside the pool's points.
        harmless = {direction(size) for size in sizes if size}
        facts = [shape.fact(part) if shape.inequality(part) else None for part in stated]
        if larger or all(f and direction(f.polynomial) in harmless for f in facts):
            return twin._replace(flipped=members.whole != shape.whole)
    return None


_Found = tuple[Twin, list[Polynomial]]  # With the sizes that a condition may ask to be positive.


def _recognised(shape: Shape, cases: list[list[Part]], larger: bool) -> _Found | None:
    """Recognise an "or" of cases, each of which is an "and" of inequalities."""
    sides = [[form for part in case if (form := shape.inequality(part))] for case in cases]
    forms = [form for case in sides for form in case]
    if len(forms) < sum(map(len, cases)):
        return None
    if not all(form.features == [ONE] for form in forms):
        return _halfspaces(shape, cases[0][0], forms[0], larger) if len(forms) == 1 else None
    if not larger and not _free(shape, [form.coefficients[0] for form in forms]):
        return None
    if len(forms) == 1:  # g(x) + p >= 0 is -g(x) <= p.
        return Twin(shape, Thresholds(), [forms[0].negated().offset]), []
    boxes = list(map(ranges, sides))
    features = [dict(key) for key in boxes[0]]
    widths = [width for box in boxes for width in box.values()]
    if not features or any(box.keys() != boxes[0].keys() for box in boxes):
        return None
    if len(boxes) == 1 and len(features) <= MOST_AXES:
        model = Rectangles(len(features)) if len(features) > 1 else Intervals()
        return Twin(shape, model, features), widths
    if len(features) == 1 and len(boxes) <= MOST_INTERVALS:
        return Twin(shape, IntervalUnions(len(boxes)), features), widths + _gaps(sides)
    return None


def _gaps(intervals: list[list[Form]]) -> list[Polynomial]:
    """Give the space between each interval and the next. Any union can be written in order."""
    if any(len(ends) > 2 for ends in intervals):
        return []
    # The upper end, -g(x) + p >= 0, comes first.
    pairs = [sorted(ends, key=lambda end: direction(varying(end.offset))) for ends in intervals]
    overlaps = (ranges([upper, lower]) for (upper, _), (_, lower) in pairwise(pairs))
    return [combination([(-1, width)]) for overlap in overlaps for width in overlap.values()]


def _halfspaces(shape: Shape, part: Part, form: Form, larger: bool) -> _Found | None:
    radius = _radius(shape, form)
    if not form.features or not (larger or radius or _free(shape, form.coefficients)):
        return None
    if ONE not in form.features:  # Without a constant term, open and closed differ.
        if form.is_homogeneous and shape.relation(part) == ">=":
            return Twin(shape, HomogeneousHalfspaces(len(form.features)), form.features), []
        return None
    features, d = [feature for feature in form.features if feature != ONE], len(shape.axes)
    if form.is_homogeneous:
        same = _polynomials(shape, form.features)
        return Twin(shape, Halfspaces(len(features)), features, same=same), []
    balls = Balls(d) if _is_ball(shape, features, form.offset) else None
    twin = Twin(shape, _Epigraphs(len(features) + 1), [*features, form.offset], same=balls)
    return twin, [radius] if radius else []


def _is_ball(shape: Shape, features: list[Polynomial], offset: Polynomial) -> bool:
    """Say whether the value is any affine function of the point, less a multiple of its |x|²."""
    squares: Polynomial = {((at, 2),): -1 for axis in shape.axes for ((at, _),) in axis}
    curved = {m: c for m, c in varying(offset).items() if {m: 1} not in shape.axes}
    is_affine = sorted(map(direction, features)) == sorted(map(direction, shape.axes))
    return is_affine and direction(curved) == direction(squares)


def _polynomials(shape: Shape, features: list[Polynomial]) -> PolynomialThresholds | None:
    """Give the polynomial thresholds, if the features span all polynomials up to some degree."""
    terms, d = monomials(features), len(shape.axes)
    degree = max(sum(power for _, power in monomial) for monomial in terms)
    is_all = _in_names(shape, features) and len(features) == math.comb(d + degree, d)
    return PolynomialThresholds(d, degree) if is_all and 1 < degree <= MOST_DEGREE else None


def _free(shape: Shape, polynomials: list[Polynomial]) -> bool:
    """Say whether the polynomials in the parameters surely take all real values, independently.

    A parameter that occurs only as itself can set one of them to any value, whatever the other
    parameters are. So it is eliminated, and the same is asked of the combinations without it.
    """
    if not _in_names(shape, polynomials) or len(echelon(polynomials)) < len(polynomials):
        return False
    while polynomials:
        terms = monomials(polynomials)
        alone = [m for m in terms if len(m) == 1 and m[0][1] == 1]
        tied = {at for m in set(terms) - set(alone) for at, _ in m}
        if not (loose := [m for m in alone if m[0][0] not in tied]):
            return False
        polynomials = [p for p in echelon(polynomials, loose) if next(iter(p)) not in loose]
    return True


def _in_names(shape: Shape, polynomials: list[Polynomial]) -> bool:
    return all(shape.steps[at].operation == "name" for m in monomials(polynomials) for at, _ in m)


def _radius(shape: Shape, form: Form) -> Polynomial | None:
    """Give r, if the value is r² − Σ (fᵢ − aᵢ)², or that with r in place of r².

    A free r² < 0 would only give all zeros once more.
    """
    if form.features[:1] != [ONE] or not _in_names(shape, form.coefficients):
        return None
    constant, offset = dict(form.coefficients[0]), {}
    for feature, coefficient in zip(form.features[1:], form.coefficients[1:], strict=True):
        match list(feature), list(coefficient.items()):
            case [((axis, 1),)], [(((centre, 1),), 2)] if constant.pop(((centre, 2),), 0) == -1:
                offset[((axis, 2),)] = -1
            case _:
                return None
    taken = {at for coefficient in form.coefficients[1:] for ((at, _),) in coefficient}
    match list(constant.items()):
        case [(((radius, 1 | 2),), 1)] if form.offset == offset and radius not in taken:
            return {((radius, 1),): 1}
    return None
