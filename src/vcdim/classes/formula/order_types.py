"""Recognising a formula that only compares single coordinates with free thresholds.

Each comparison must be a product of linear factors. A factor is a coordinate less a threshold, or
it uses parameters alone and is a switch, such as the sign s in s*(x - a). Thresholds and switches
must be linearly independent, so that each can be set whatever the others are.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

import numpy as np

from vcdim.classes.formula.algebra import Monomial, Polynomial, echelon, monomials
from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.fitting import Assignment
from vcdim.classes.formula.program import EXACT, POINT
from vcdim.classes.formula.refuting import Members
from vcdim.classes.formula.shape import Shape
from vcdim.core.arrays import Bools
from vcdim.core.clock import tick
from vcdim.core.numbers import Exact, Point, exact
from vcdim.search.order_types.circuit import Circuit
from vcdim.search.order_types.truth_tables import circuit_of, members_of

_MOST_THRESHOLDS = 14
_MOST_SETTINGS = 7000  # Of the switches.
_MOST_CELLS = 60_000_000  # In the tables of all the steps.
_LOGIC = {"not": np.logical_not, "and": np.logical_and, "or": np.logical_or}


class _Variable(NamedTuple):
    """A threshold on a coordinate, `terms` + `constant`; or, with no coordinate, a switch."""

    coordinate: int | None
    terms: tuple[tuple[Monomial, Exact], ...]
    constant: Exact = 0


class _Factor(NamedTuple):
    """`scale` times either a coordinate less its threshold, or a switch less `root`."""

    scale: Exact
    variable: _Variable
    root: Exact = 0


class ThresholdRule:
    """A formula as truth tables over its thresholds, each with a setting of the switches."""

    def __init__(
        self, shape: Shape, definition: Definition, variables: list[_Variable], cases: "_Cases"
    ) -> None:
        self._definition, self._cases = definition, cases
        self._thresholds = [one for one in variables if one.coordinate is not None]
        coordinates = [one.coordinate for one in variables if one.coordinate is not None]
        self._coordinates = sorted(set(coordinates))
        self.axes = list(map(self._coordinates.index, coordinates))
        # Solve for the parameters. The monomial with position ~i stands for variable i.
        forms = [dict(one.terms) for one in variables]
        equations = [form | {((~i, 1),): -1} for i, form in enumerate(forms)]
        self._solution = {
            shape.steps[next(iter(row))[0][0]].value: [
                (~monomial[0][0], -c) for monomial, c in row.items() if monomial[0][0] < 0
            ]
            for row in echelon(equations, monomials(forms))
        }

    @cached_property
    def circuit(self) -> Circuit:
        """The class, on the coordinates that it uses."""
        return circuit_of([table for table, _ in self._cases], self.axes)

    def rows(self, points: Sequence[Sequence[int]]) -> list[Point]:
        """Turn ranks into points. They are even, which leaves whole thresholds between them."""
        rows = np.zeros((len(points), len(self._definition.coordinates)), int)
        rows[:, self._coordinates] = 2 * np.array(points)
        return list(map(tuple, rows.tolist()))

    def members(self, points: Sequence[Sequence[int]]) -> Members:
        """Find members for the labellings of `rows(points)`, and check them on the formula."""
        rows, ranks, members = self.rows(points), np.array(points).T[self.axes], Members()
        for table, setting in self._cases:
            patterns, cuts = members_of(table, ranks)
            for pattern, below in zip(patterns.astype(int).tolist(), cuts.tolist(), strict=True):
                if (labels := tuple(pattern)) not in members:
                    tick()
                    members[labels] = member = self._member(below, setting)
                    if not member.confirms(rows, labels):
                        raise AssertionError(f"a fault in vcdim: {member!r} has other labels.")
        return members

    def _member(self, below: list[int], setting: Point) -> Assignment:
        pairs = zip(below, self._thresholds, strict=True)
        values = [*(2 * count - 1 - threshold.constant for count, threshold in pairs), *setting]
        parameters = (
            exact(sum(c * values[i] for i, c in self._solution.get(name, ())))
            for name in self._definition.parameters
        )
        return Assignment(self._definition, tuple(parameters))


_Cases = list[tuple[Bools, Point]]


def threshold_rule(shape: Shape, definition: Definition) -> ThresholdRule | None:
    """Give the formula's tables, if its patterns depend only on order types and ties never help."""
    if definition.domain or (products := _products(shape)) is None:
        return None
    factors = [factor for _, own in products.values() for factor in own]
    found = dict.fromkeys(factor.variable for factor in factors)
    thresholds = [variable for variable in found if variable.coordinate is not None]
    switches = {
        variable: _around({factor.root for factor in factors if factor.variable == variable})
        for variable in found
        if variable.coordinate is None
    }
    settings = [len(values) for values in switches.values()]
    if not 0 < len(thresholds) <= _MOST_THRESHOLDS or prod(settings) > _MOST_SETTINGS:
        return None
    if len(echelon([dict(variable.terms) for variable in found])) < len(found):
        return None
    # A point is below, on or above each threshold.
    grid: dict[_Variable, Sequence[Exact]] = {**dict.fromkeys(thresholds, (-1, 0, 1)), **switches}
    if (tables := _tables(shape, products, grid)) is None:
        return None
    rule, allowed = tables
    cases: dict[bytes, tuple[Bools, Point]] = {}
    for indices in np.ndindex(*settings):
        if allowed[(0,) * len(thresholds) + indices]:
            if (table := _without_ties(rule[(..., *indices)])) is None:
                return None
            setting = tuple(values[i] for values, i in zip(switches.values(), indices, strict=True))
            cases.setdefault(table.tobytes(), (table, setting))
    return ThresholdRule(shape, definition, list(grid), list(cases.values())) if cases else None


def _products(shape: Shape) -> dict[int, tuple[Exact, list[_Factor]]] | None:
    """Write each comparison's value as a number times factors, if all of them can be."""
    products = {}
    for part in shape.whole, *shape.allowed:
        for at in shape.program.comparisons(part.position):
            if (factored := shape.expansion.factors(shape.steps[at].operands[0])) is None:
                return None
            number, polynomials = factored
            factors = [factor for one in polynomials if (factor := _factor(shape, one))]
            if len(factors) < len(polynomials):
                return None
            products[at] = number, factors
    return products


def _factor(shape: Shape, polynomial: Polynomial) -> _Factor | None:
    constant = polynomial.get((), 0)
    terms = sorted(term for term in polynomial.items() if term[0])
    for ((at, power), *others), _ in terms:
        if others or power > 1 or shape.steps[at].operation != "name":
            return None
    of_point = [(m, c) for m, c in terms if shape.steps[m[0][0]].uses == POINT]
    terms = [term for term in terms if term not in of_point]
    if not terms or len(of_point) > 1:
        return None
    scale = Fraction((of_point or terms)[0][1])
    if not of_point:
        switch = _Variable(None, tuple((m, exact(c / scale)) for m, c in terms))
        return _Factor(scale, switch, exact(-constant / scale))
    coordinate = shape.axes.index({of_point[0][0]: 1})
    threshold = tuple((m, exact(-c / scale)) for m, c in terms)
    return _Factor(scale, _Variable(coordinate, threshold, exact(-constant / scale)))


def _around(roots: set[Exact]) -> list[Exact]:
    """Give the roots, and a number in each gap between and around them."""
    ordered = sorted(roots)
    between = (exact(Fraction(low + high, 2)) for low, high in pairwise(ordered))
    return [ordered[-1] + 1, ordered[0] - 1, *ordered, *between]


def _sign(value: Exact) -> int:
    return (value > 0) - (value < 0)


def _tables(
    shape: Shape,
    products: dict[int, tuple[Exact, list[_Factor]]],
    grid: dict[_Variable, Sequence[Exact]],
) -> tuple[Bools, Bools] | None:
    """Tabulate the rule and the condition on the parameters, with an axis for each variable."""
    sizes = [len(values) for values in grid.values()]

    def signs(factor: _Factor) -> Any:
        row = [_sign(factor.scale * (value - factor.root)) for value in grid[factor.variable]]
        lengths = [len(row) if variable == factor.variable else 1 for variable in grid]
        return np.array(row, np.int8).reshape(lengths)

    if prod(sizes) > _MOST_CELLS // 10:
        return None
    tables: dict[int, Any] = {}
    cells = 0
    for at, (operation, operands, *_) in enumerate(shape.steps):
        if at in products:
            number, factors = products[at]
            tables[at] = EXACT[operation](prod(map(signs, factors), start=_sign(number)))
        elif operation in _LOGIC:
            tables[at] = _LOGIC[operation](*(tables[operand] for operand in operands))
        if (cells := cells + np.size(tables.get(at, 0))) > _MOST_CELLS:
            return None
    allowed = prod(tables[at] == holds for at, holds in shape.allowed)
    return np.broadcast_to(tables[shape.whole.position], sizes), np.broadcast_to(allowed, sizes)


def _without_ties(table: Bools) -> Bools | None:
    """Drop the entries for a point on a threshold, if it always acts as those on one side do.

    Otherwise, as in x == a or (x - a)*(y - b) >= 0, tied points may have patterns of their own.
    """
    for i in range(table.ndim):
        below, on, above = np.moveaxis(table, i, 0)
        if (on != below).any() and (on != above).any():
            return None
        table = table.take([0, 2], i)
    return table
