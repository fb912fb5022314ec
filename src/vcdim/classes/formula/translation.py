"""From a condition's tree to a program.

A number that depends on a condition, such as sign(u) or (x > a) + (y > b), is a tree of cases.
Comparing it compares each case, so the program has only arithmetic, comparisons and logic.
"""

import ast
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial, reduce
from typing import Any, NamedTuple, TypeVar

from vcdim.classes.formula.program import EXACT, PARAMETERS, POINT, Program
from vcdim.classes.formula.roots import MOST_ROOTS, without_roots
from vcdim.classes.formula.syntax import MOST_NESTING, Parser, is_condition
from vcdim.core.errors import InputError, TooLarge
from vcdim.core.numbers import Exact, exact

MOST_EXPONENT = 100
MOST_FACTORS = 2000  # It bounds the size of exact values, so numbers count too.
MOST_CASES = 20_000


class _Term(NamedTuple):
    """A value with no cases. It is defined where no divisor is 0 and no radicand is negative."""

    position: int
    divisors: frozenset[int] = frozenset()
    radicands: frozenset[int] = frozenset()
    degree: int = 1


@dataclass(frozen=True, eq=False)
class _Cases:
    """One value if the condition at `test` holds, and another if not."""

    test: int
    then: "_Value"
    otherwise: "_Value"
    depth: int


_Value = _Term | _Cases
Result = TypeVar("Result")


def translate(parser: Parser, coordinates: Collection[str]) -> Program:
    """Translate a condition. Names that are not coordinates are parameters."""
    translation = _Translation(parser, coordinates)
    program = translation.program
    program.result = translation.condition(parser.tree, 0)
    try:
        return without_roots(program.pruned())
    except ValueError as error:
        raise parser.error(str(error)) from None


class _Translation:
    def __init__(self, parser: Parser, coordinates: Collection[str]) -> None:
        self.program = Program()
        self._add, self._steps = self.program.add, self.program.steps
        self._parser, self._coordinates = parser, coordinates
        self._made: dict[tuple[int, _Value, _Value], _Cases] = {}

    def condition(self, node: ast.expr, depth: int) -> int:
        if depth > MOST_NESTING:
            raise self._parser.too_deep(node)
        match node:
            case ast.BoolOp(operator, values):
                parts = [self.condition(value, depth + 1) for value in values]
                return self._join("and" if isinstance(operator, ast.And) else "or", parts)
            case ast.UnaryOp(ast.Not(), operand):
                return self._add("not", self.condition(operand, depth + 1))
            case ast.BinOp(left, ast.BitXor(), right):
                one, other = (self.condition(side, depth + 1) for side in (left, right))
                return self.program.choice(one, self._add("not", other), other)
            case ast.Compare(left, [ast.In()], [ast.Set(members)]):
                value, *others = (self._value(side, depth + 1) for side in (left, *members))
                return self._join("or", [self._tested(ast.Eq(), value, one) for one in others])
            case ast.Compare(left, operators, others_):
                sides = [self._value(side, depth + 1) for side in (left, *others_)]
                links = zip(operators, sides, sides[1:], strict=False)
                return self._join("and", [self._tested(*link) for link in links])
        return self._label(node, self._value(node, depth))

    def _label(self, node: ast.expr, value: _Value) -> int:
        """Take a value that is always 1, 0 or -1, as sign(u) is, for the condition that it is 1."""

        def is_one(term: _Term) -> int:
            if isinstance(value, _Term) or self._constant(term) not in (1, 0, -1):
                raise self._not_a_condition(node)
            return self.program.truth(self._constant(term) == 1)

        return self._each_case(is_one, self.program.choice, value)

    def _not_a_condition(self, node: ast.expr) -> InputError:
        text, cause = self._parser.text, "this is a number, but a condition is needed."
        if text[node.end_col_offset :].startswith("|") and isinstance(
            node, ast.Name | ast.Constant
        ):
            advice = "For a product with an absolute value, write * before the |."
        elif isinstance(node, ast.Constant) and text[: node.col_offset].endswith(","):
            advice = "Write decimals with a point."
        else:
            advice = "Compare it: … >= 0."
        return self._parser.error(f"{cause} {advice}", node)

    def _join(self, operation: str, positions: Iterable[int]) -> int:
        return reduce(partial(self._add, operation), positions)

    # Cases.

    def _cases(self, test: int, then: _Value, otherwise: _Value) -> _Value:
        if then == otherwise:
            return then
        depth = 1 + max(v.depth if isinstance(v, _Cases) else 0 for v in (then, otherwise))
        if len(self._made) > MOST_CASES or depth > MOST_NESTING:
            raise self._too_many_cases()
        return self._made.setdefault((test, then, otherwise), _Cases(test, then, otherwise, depth))

    def _too_many_cases(self) -> InputError:
        cause = f"its conditions used as numbers make cases past the limit of {MOST_CASES:,}."
        return self._parser.error(cause, None, TooLarge)

    def _each_case(
        self, plain: Callable[..., Result], join: Callable[..., Result], *values: _Value
    ) -> Result:
        """Apply `plain` to the values in each case, and `join` the results by the cases' tests."""

        @cache
        def visit(*values: _Value) -> Result:
            if visit.cache_info().misses > MOST_CASES:
                raise self._too_many_cases()
            if not (tests := [value.test for value in values if isinstance(value, _Cases)]):
                return plain(*values)
            thens, others = zip(*(_split(value, tests[0]) for value in values), strict=True)
            return join(tests[0], visit(*thens), visit(*others))

        return visit(*values)

    def _constant(self, term: _Term) -> Exact | None:
        step = self._steps[term.position]
        is_plain = step.operation == "number" and not term.divisors and not term.radicands
        return step.value if is_plain else None

    # Comparisons.

    def _tested(self, operator: ast.cmpop, left: _Value, right: _Value) -> int:
        compare = partial(self._comparison, operator)
        return self._each_case(compare, self.program.choice, left, right)

    def _comparison(self, operator: ast.cmpop, left: _Term, right: _Term) -> int:
        one, other = left.position, right.position
        match operator:
            case ast.GtE() | ast.Gt():
                test = self._order(">" if isinstance(operator, ast.Gt) else ">=", one, other)
            case ast.LtE() | ast.Lt():
                test = self._order(">" if isinstance(operator, ast.Lt) else ">=", other, one)
            case ast.Eq():
                test = self._compare("=", one, other)
            case _:
                test = self.program.negation(self._compare("=", one, other))
        divisors = sorted(left.divisors | right.divisors)
        guards = [self._add("not", self._add("=", divisor)) for divisor in divisors]
        guards += map(self.program.not_negative, sorted(left.radicands | right.radicands))
        return reduce(self.program.both, guards, test)

    def _compare(self, relation: str, left: int, right: int) -> int:
        one, other = self._steps[left], self._steps[right]
        if one.operation == other.operation == "number":
            return self.program.truth(EXACT[relation](one.value - other.value))
        return self._add(relation, self._add("+", left, self._add("-", right)))

    def _order(self, relation: str, high: int, low: int) -> int:
        """Compare; abs(u) <= r becomes u <= r and -u <= r, in which algebra sees more."""
        above, below = (self._steps[side].operation for side in (high, low))
        if (above in ("max", "min")) == (below in ("max", "min")):
            return self._compare(relation, high, low)
        extreme = above if above in ("max", "min") else below
        highs, lows = (self.program.joined(extreme, side) for side in (high, low))
        tests = [self._compare(relation, one, other) for one in highs for other in lows]
        either = above == "max" or below == "min"
        return reduce(self.program.either if either else self.program.both, tests)

    # Point.

    def _number(self, number: Exact) -> _Term:
        size = number.numerator.bit_length() + number.denominator.bit_length()
        return _Term(self._add("number", value=number), degree=1 + size // 64)

    def _value(self, node: ast.expr, depth: int) -> _Value:
        if depth > MOST_NESTING:
            raise self._parser.too_deep(node)
        if is_condition(node):
            return self._cases(self.condition(node, depth), self._number(1), self._number(0))
        match node:
            case ast.Constant():
                return self._number(_written(node) or 0)
            case ast.Name(name):
                uses = POINT if name in self._coordinates else PARAMETERS
                return _Term(self._add("name", value=name, uses=uses))
            case ast.UnaryOp(sign, operand):
                value = self._value(operand, depth + 1)
                return value if isinstance(sign, ast.UAdd) else self._apply(node, "-", value)
            case ast.IfExp(test, then, otherwise):
                values = (self._value(side, depth + 1) for side in (then, otherwise))
                return self._cases(self.condition(test, depth + 1), *values)
            case ast.BinOp(base, ast.Pow(), exponent) | ast.Call(ast.Name("pow"), [base, exponent]):
                return self._power(node, self._value(base, depth + 1), exponent)
            case ast.Call(ast.Name(name), arguments):
                return self._call(node, name, [self._value(one, depth + 1) for one in arguments])
        return self._chain(node, depth + 1)

    def _call(self, node: ast.expr, name: str, values: list[_Value]) -> _Value:
        value, zero, one = values[0], self._number(0), self._number(1)
        match name:
            case "abs":
                return self._apply(node, "max", value, self._apply(node, "-", value))
            case "relu":
                return self._apply(node, "max", value, zero)
            case "sqrt":
                return self._apply(node, "sqrt", value)
            case "step":
                return self._cases(self._tested(ast.GtE(), value, zero), one, zero)
            case "sign":
                lower = self._cases(self._tested(ast.GtE(), value, zero), zero, self._number(-1))
                return self._cases(self._tested(ast.Gt(), value, zero), one, lower)
        return reduce(partial(self._apply, node, name), values)

    def _apply(self, node: ast.expr, operation: str, *values: _Value) -> _Value:
        # Cases with equal numbers then merge, so a vote of k conditions has k² cases, not 2ᵏ.
        fold = operation == "-" or any(isinstance(value, _Cases) for value in values)
        step = partial(self._step, node, operation, fold)
        return self._each_case(step, self._cases, *values)

    def _step(self, node: ast.expr, operation: str, fold: bool, *terms: _Term) -> _Value:
        constants = list(map(self._constant, terms))
        if fold and None not in constants and operation not in ("/", "sqrt"):
            return self._bounded(self._number(exact(EXACT[operation](*constants))), node)
        divisors = frozenset().union(*(term.divisors for term in terms))
        radicands = frozenset().union(*(term.radicands for term in terms))
        positions = [term.position for term in terms]
        if operation == "/" and not constants[0]:
            divisors |= {positions[0]}
        if operation == "sqrt":
            radicands |= {positions[0]}
        if len(radicands) > MOST_ROOTS:
            cause = f"it has square roots past the limit of {MOST_ROOTS}."
            raise self._parser.error(cause, node, TooLarge)
        degrees = [term.degree for term in terms]
        multiplied = operation == "*" or (operation == "+" and divisors)
        degree = sum(degrees) if multiplied else max(degrees)
        # 0·u is 0, so that a case does not seem to depend on u.
        vanishes = fold and operation == "*" and 0 in constants
        position = self._number(0).position if vanishes else self._add(operation, *positions)
        return self._bounded(_Term(position, divisors, radicands, degree), node)

    def _bounded(self, term: _Term, node: ast.expr) -> _Term:
        if term.degree > MOST_FACTORS:
            cause = f"its degree is past the limit of {MOST_FACTORS:,}."
            raise self._parser.error(cause, node, TooLarge)
        return term

    def _chain(self, whole: ast.expr, depth: int) -> _Value:
        """Read a + b - c … in a loop: its tree is nested, but it is long rather than deep."""
        links, node = [], whole
        while isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Pow | ast.BitXor):
            links.append((node.op, node.right))
            node = node.left
        total = self._value(node, depth)
        for operator, right in reversed(links):
            value = self._value(right, depth)
            if isinstance(operator, ast.Sub | ast.Div):
                value = self._apply(whole, "-" if isinstance(operator, ast.Sub) else "/", value)
            operation = "+" if isinstance(operator, ast.Add | ast.Sub) else "*"
            total = self._apply(whole, operation, total, value)
        return total

    def _power(self, whole: ast.expr, base: _Value, node: ast.expr) -> _Value:
        exponent = _written(node)
        if exponent is None or exponent.denominator > 2:
            cause = "an exponent must be a whole number written out, or half of one."
            raise self._parser.error(cause, node)
        if not -MOST_EXPONENT <= exponent <= MOST_EXPONENT:
            cause = f"this exponent is past the limit of {MOST_EXPONENT}."
            raise self._parser.error(cause, node, TooLarge)
        if exponent.denominator == 2:
            base = self._apply(whole, "sqrt", base)
        if exponent < 0:
            base = self._apply(whole, "/", base)
        if not exponent:
            one = self._number(1).position
            return self._each_case(lambda t: t._replace(position=one), self._cases, base)
        power = base
        for bit in f"{abs(exponent.numerator):b}"[1:]:
            power = self._apply(whole, "*", power, power)
            if bit == "1":
                power = self._apply(whole, "*", power, base)
        return power


def _split(value: _Value, test: int) -> tuple[_Value, _Value]:
    """Give the value if the test holds, and if it does not."""
    if isinstance(value, _Cases) and value.test == test:
        return value.then, value.otherwise
    return value, value


def _written(node: Any) -> Exact | None:
    """Give the number that is written out as 2, -2, 1/2 or -1/2, if the node is one."""
    match node:
        case ast.Constant(Decimal() as number):
            return exact(number)
        case ast.UnaryOp(ast.USub(), ast.Constant(Decimal() as number)):
            return -exact(number)
        case ast.BinOp(ast.Constant() | ast.UnaryOp() as top, ast.Div(), ast.Constant() as bottom):
            above, below = _written(top), _written(bottom)
            return exact(Fraction(above, below)) if above is not None and below else None
    return None
