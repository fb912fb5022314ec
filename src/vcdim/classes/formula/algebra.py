"""A comparison, multiplied out as g(x) + Σ pᵢ·fᵢ(x) with as few terms as there can be.

Each pᵢ depends on the parameters alone, and g and the fᵢ on the point alone. A part that is no
polynomial but lies on one side, such as abs(x) or 1/a, counts as a variable of its own.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from vcdim.classes.formula.program import BOTH, EXACT, PARAMETERS, POINT, Program
from vcdim.core.clock import off_clock
from vcdim.core.numbers import Exact, exact

with off_clock:
    import flint

Monomial = tuple[tuple[int, int], ...]  # Pairs of a step's position and its exponent; () is 1.
Polynomial = dict[Monomial, Exact]

ONE: Polynomial = {(): 1}

_OPAQUE = ("name", "/", "max", "min", "sqrt")
_MOST_CELLS = 400_000  # Past this, an expansion is given up, and weaker arguments serve.
_MOST_FACTORED = 100  # Terms, and variables.
_MOST_FACTORS = 6


class Form(NamedTuple):
    """`offset` is g, `coefficients` are the pᵢ, and `features` are the fᵢ, independent."""

    offset: Polynomial
    coefficients: list[Polynomial]
    features: list[Polynomial]

    def factor(self, monomial: Monomial) -> Polynomial:
        """Give the polynomial in the parameters by which a monomial of the point is multiplied."""
        pairs = zip(self.features, self.coefficients, strict=True)
        terms = [(feature.get(monomial, 0), coefficient) for feature, coefficient in pairs]
        return combination([(self.offset.get(monomial, 0), ONE), *terms])

    def negated(self) -> "Form":
        """Give the form of the opposite value."""
        coefficients = [combination([(-1, coefficient)]) for coefficient in self.coefficients]
        return Form(combination([(-1, self.offset)]), coefficients, self.features)

    @property
    def is_homogeneous(self) -> bool:
        """Whether g is a combination of the fᵢ, so that it can be left out."""
        return spans(self.features, self.offset)


class Expansion:
    """The values of a program's steps, multiplied out where they can be."""

    def __init__(self, program: Program) -> None:
        steps = program.steps
        constants: dict[int, Any] = {}
        for at, (operation, operands, value, _) in enumerate(steps):
            if operation not in ("name", "sqrt") and all(one in constants for one in operands):
                parts = [constants[operand] for operand in operands]
                constants[at] = EXACT[operation](*parts or [value])
        self._variables = [
            (at, step.uses or PARAMETERS)
            for at, step in enumerate(steps)
            if step.operation in _OPAQUE and step.uses != BOTH and at not in constants
        ]
        ring = flint.fmpq_mpoly_ctx.get(("v", len(self._variables)))
        self._expanded = {at: ring.gen(i) for i, (at, _) in enumerate(self._variables)}
        self._forms: dict[int, Form | None] = {}
        self._room = 10 * _MOST_CELLS
        for at, (operation, operands, *_) in enumerate(steps):
            parts = [self._expanded[operand] for operand in operands if operand in self._expanded]
            if at in constants:
                number = Fraction(constants[at])
                self._expanded[at] = ring.constant(flint.fmpq(number.numerator, number.denominator))
            elif operation in ("+", "-", "*") and len(parts) == len(operands):
                terms = len(parts[0]) * len(parts[1]) if operation == "*" else sum(map(len, parts))
                if (cells := terms * len(self._variables)) <= min(self._room, _MOST_CELLS):
                    self._room -= cells
                    self._expanded[at] = EXACT[operation](*parts)

    def is_polynomial(self, position: int) -> bool:
        """Say whether the step's value was multiplied out."""
        return position in self._expanded

    def form(self, position: int) -> Form | None:
        """Give the form of a step's value, if it has one."""
        if position not in self._forms and (value := self._expanded.get(position)) is not None:
            self._room -= 10 * len(value) * len(self._variables)  # Python reads a cell at a time.
            self._forms[position] = _form(value, self._variables) if self._room >= 0 else None
        return self._forms.get(position)

    def factors(self, position: int) -> tuple[Exact, list[Polynomial]] | None:
        """Write a step's value as a number times irreducible polynomials, if it is small."""
        value = self._expanded.get(position)
        if value is None or len(value) > _MOST_FACTORED or value.total_degree() > _MOST_FACTORS:
            return None
        if len(self._variables) > _MOST_FACTORED:  # Factoring slows down even by unused ones.
            return None
        number, powers = value.factor()
        factors = [factor for factor, power in powers for _ in range(power)]
        return _exact(number), [_polynomial(factor, self._variables) for factor in factors]


def _polynomial(value: Any, variables: list[tuple[int, int]]) -> Polynomial:
    return {
        tuple((at, int(n)) for (at, _), n in zip(variables, powers, strict=True) if n): _exact(c)
        for powers, c in value.terms()
    }


def _form(polynomial: Any, variables: list[tuple[int, int]]) -> Form | None:
    by_parameters: dict[Monomial, Polynomial] = defaultdict(dict)
    of_point = {at for at, side in variables if side == POINT}
    for monomial, coefficient in _polynomial(polynomial, variables).items():
        parameters = tuple(power for power in monomial if power[0] not in of_point)
        point = tuple(power for power in monomial if power[0] in of_point)
        by_parameters[parameters][point] = coefficient
    offset = by_parameters.pop((), {})
    rows = list(by_parameters.values())
    if len(rows) * len(monomials(rows)) > _MOST_CELLS // 10:
        return None
    features = echelon(rows)
    pivots = [next(iter(feature)) for feature in features]
    coefficients = [{m: row[p] for m, row in by_parameters.items() if p in row} for p in pivots]
    return Form(offset, coefficients, features)


def _exact(number: Any) -> Exact:
    return exact(Fraction(int(number.p), int(number.q)))


def combination(terms: Iterable[tuple[Exact, Polynomial]]) -> Polynomial:
    """Add up multiples of polynomials."""
    total: Polynomial = defaultdict(int)
    for factor, polynomial in terms:
        for monomial, coefficient in polynomial.items() if factor else ():
            total[monomial] += factor * coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def direction(polynomial: Polynomial) -> tuple[tuple[Monomial, Exact], ...]:
    """Give a key that a polynomial shares with its positive multiples alone."""
    terms = sorted(polynomial.items())
    size = abs(Fraction(terms[0][1])) if terms else 1
    return tuple((monomial, exact(c / size) if size != 1 else c) for monomial, c in terms)


def varying(polynomial: Polynomial) -> Polynomial:
    """Drop the constant term."""
    return {monomial: coefficient for monomial, coefficient in polynomial.items() if monomial}


def ranges(sides: list[Form]) -> dict[Any, Polynomial]:
    """Give the features that inequalities g(x) ≥ p bound, each with any width of its range.

    There are none unless each is bounded from both sides.
    """
    ends: dict[Any, list[Polynomial]] = defaultdict(list)
    for side in sides:
        if not (feature := varying(side.offset)):
            return {}
        scale = 1 / abs(Fraction(feature[min(feature)]))
        ends[direction(feature)].append(combination([(scale, side.factor(()))]))
    widths = {}
    for key in sorted(ends):
        if (opposite := tuple((monomial, -c) for monomial, c in key)) not in ends:
            return {}
        if key[0][1] > 0:
            both = ends[key] + ends[opposite]
            widths[key] = combination((1, end) for end in both) if len(both) == 2 else {}
    return widths


def spans(polynomials: Sequence[Polynomial], other: Polynomial) -> bool:
    """Say whether `other` is a combination of the polynomials."""
    return not other or len(echelon([*polynomials, other])) == len(echelon(polynomials))


def monomials(polynomials: Sequence[Polynomial]) -> list[Monomial]:
    """List the monomials that occur, with 1 first if it does."""
    return sorted({monomial for polynomial in polynomials for monomial in polynomial})


def echelon(polynomials: Sequence[Polynomial], first: Sequence[Monomial] = ()) -> list[Polynomial]:
    """Give the reduced basis of the polynomials' span. Each has its pivot as its first key."""
    columns = list(dict.fromkeys([*first, *monomials(polynomials)]))
    cells = (polynomial.get(column, 0) for polynomial in polynomials for column in columns)
    entries = [flint.fmpq(cell.numerator, cell.denominator) for cell in cells]
    reduced, rank = flint.fmpq_mat(len(polynomials), len(columns), entries).rref()
    return [
        {column: _exact(cell) for column, cell in zip(columns, row, strict=True) if cell}
        for row in reduced.tolist()[:rank]
    ]
