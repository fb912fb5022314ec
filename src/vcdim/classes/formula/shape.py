"""A formula as the arguments about it see it: parts joined by "and", and the signs that are known.

A formula and its negation shatter the same sets, so a union is seen as the intersection of the
complements.
"""

import copy
from collections.abc import Iterable
from functools import cached_property, reduce
from itertools import product
from typing import NamedTuple

from vcdim.classes.formula.algebra import Expansion, Form, Polynomial, direction, varying
from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.program import BOTH, COMPARISONS, PARAMETERS, POINT, Program

SignSet = frozenset[int]  # The signs that a value may have.

ANY_SIGN = frozenset({-1, 0, 1})
_HOLDS_FOR = {">=": frozenset({0, 1}), ">": frozenset({1}), "=": frozenset({0})}
_ROUNDS = 3  # Of passing signs from one condition to the next, as in 0 < a < b.
_MOST_TERMS = 12  # In a condition from which signs are worked out.


class Part(NamedTuple):
    """The condition at a position, or its negation."""

    position: int
    holds: bool = True


class Fact(NamedTuple):
    """A polynomial in the parameters, and the signs that it may have."""

    polynomial: Polynomial
    signs: SignSet


class Shape:
    """The steps of a rule and of the condition on its parameters, multiplied out."""

    def __init__(self, definition: Definition, rule: Program | None = None) -> None:
        self.program = Program()
        self.steps = self.program.steps
        self.whole = Part(self.program.include(rule or definition.rule))
        self.allowed: list[Part] = []
        if definition.allowed:
            self.allowed = self.split(Part(self.program.include(definition.allowed)), "and")
        self.coordinates = definition.coordinates
        names = [self.program.add("name", value=x, uses=POINT) for x in self.coordinates]
        self.axes: list[Polynomial] = [{((at, 1),): 1} for at in names]
        self.expansion = Expansion(self.program)

    def split(self, whole: Part, operation: str) -> list[Part]:
        """List the parts that "and", or "or", joins. Negations move inward by De Morgan's laws."""
        found, seen, stack = [], set(), [whole]
        while stack:
            if (part := stack.pop()) in seen:
                continue
            seen.add(part)
            step = self.steps[part.position]
            if step.operation == "not":
                stack.append(Part(step.operands[0], not part.holds))
            elif step.operation in ("and", "or") and (step.operation == operation) == part.holds:
                stack += [Part(operand, part.holds) for operand in reversed(step.operands)]
            else:
                found.append(part)
        return found

    def relation(self, part: Part) -> str | None:
        """Say how a part compares its `form` with 0, if it is one comparison."""
        operation = self.steps[part.position].operation
        if operation not in COMPARISONS:
            return None
        return operation if part.holds else {">=": ">", ">": ">=", "=": "!="}[operation]

    def form(self, part: Part) -> Form | None:
        """Give the value that a part compares with 0, if it is one comparison that has a form."""
        if self.relation(part) is None:
            return None
        form = self.expansion.form(self.steps[part.position].operands[0])
        return form if form is None or part.holds else form.negated()

    def inequality(self, part: Part) -> Form | None:
        """`form`, for a part that says that the value is at least 0, or above it."""
        return self.form(part) if self.relation(part) in (">=", ">") else None

    def fact(self, part: Part) -> Fact | None:
        """Say what a part that uses only parameters states, if it is one comparison."""
        if (form := self.form(part)) is None:
            return None
        return Fact(form.factor(()), _HOLDS_FOR.get(self.relation(part) or "", frozenset({-1, 1})))

    def of(self, part: Part) -> "Shape":
        """Give the shape of one part alone."""
        shape = copy.copy(self)
        shape.whole = part
        return shape

    @property
    def intersections(self) -> list["Intersection"]:
        """The formula, and then its negation."""
        position, holds = self.whole
        return [Intersection(self, self.whole), Intersection(self, Part(position, not holds))]


class Intersection:
    """Conditions joined by "and", sorted by what they use.

    Parameters that break one of the `switches` give 0 everywhere. So do points that break one of
    the `fixed` conditions, and those are in no shattered set.
    """

    def __init__(self, shape: Shape, whole: Part) -> None:
        self.shape, self.whole = shape, whole
        parts = shape.split(whole, "and")
        self.parts, self.switches, self.fixed = (
            [part for part in parts if shape.steps[part.position].uses in uses]
            for uses in ((BOTH,), (PARAMETERS,), (0, POINT))
        )

    @cached_property
    def signs(self) -> "Signs":
        """What is known of the parameters that meet the switches."""
        return Signs(self.shape, self.shape.allowed + self.switches)


class Signs:
    """The signs of polynomials in the parameters, as far as they follow from some conditions."""

    def __init__(self, shape: Shape, conditions: Iterable[Part]) -> None:
        self._shape = shape
        self.facts = [fact for part in conditions if (fact := shape.fact(part))]
        self._stated = {direction(fact.polynomial): fact.signs for fact in self.facts}
        self._variables = [ANY_SIGN] * len(shape.steps)
        for _ in range(_ROUNDS):
            for fact in self.facts:
                if len(fact.polynomial) <= _MOST_TERMS:
                    self._learn(fact)
        for at, step in enumerate(shape.steps):
            if step.operation in ("/", "sqrt", "max", "min") and not step.uses & POINT:
                self._variables[at] &= self._of_function(at)

    def of(self, polynomial: Polynomial) -> SignSet:
        """Give the signs that a polynomial in the parameters may have."""
        opposite = direction({monomial: -c for monomial, c in polynomial.items()})
        stated = self._stated.get(direction(polynomial), ANY_SIGN)
        stated &= _times(self._stated.get(opposite, ANY_SIGN), frozenset({-1}))
        return stated & self._by_terms(polynomial)

    def of_step(self, position: int) -> SignSet:
        """Give the signs of a step that does not use the point."""
        form = self._shape.expansion.form(position)
        return ANY_SIGN if form is None else self.of(form.factor(()))

    def _of_function(self, position: int) -> SignSet:
        steps = self._shape.steps
        operation, operands, *_ = steps[position]
        if operation == "/":
            return self.of_step(operands[0])
        is_absolute = operation == "max" and steps[operands[1]][:2] == ("-", operands[:1])
        if operation == "sqrt" or is_absolute:
            return _HOLDS_FOR[">="]
        pairs = product(*map(self.of_step, operands))
        return frozenset(map(max if operation == "max" else min, pairs))

    def _by_terms(self, polynomial: Polynomial) -> SignSet:
        total = frozenset({0})
        for monomial, coefficient in polynomial.items():
            powers = (frozenset(s**n for s in self._variables[at]) for at, n in monomial)
            term = reduce(_times, powers, frozenset({1 if coefficient > 0 else -1}))
            if any(one * other < 0 for one in total for other in term):
                return ANY_SIGN
            total = frozenset(one or other for one in total for other in term)
        return total

    def _learn(self, fact: Fact) -> None:
        """Drop each sign of a variable with which the fact could not hold."""
        for at in sorted({at for monomial in fact.polynomial for at, _ in monomial}):
            possible = set()
            for sign in self._variables[at]:
                self._variables[at] = frozenset({sign})
                if self._by_terms(fact.polynomial) & fact.signs:
                    possible.add(sign)
            self._variables[at] = frozenset(possible)


def unit_vectors(definition: Definition) -> list[list[int]]:
    """List the groups of parameters whose squares must sum to 1, as c and s do for an angle."""
    programs = filter(None, (definition.rule, definition.allowed))
    if all(step.operation != "=" for program in programs for step in program.steps):
        return []
    shape, groups = Shape(definition), []
    for polynomial, signs in shape.intersections[0].signs.facts:
        steps = {at: shape.steps[at] for monomial in polynomial for at, _ in monomial}
        squares = {((at, 2),): -polynomial.get((), 0) for at in steps}
        names = [step.value for step in steps.values() if step.operation == "name"]
        if signs == {0} and varying(polynomial) == squares and len(names) == len(steps) > 1:
            groups.append(list(map(definition.parameters.index, names)))
    return groups


def _times(one: SignSet, other: SignSet) -> SignSet:
    return frozenset(a * b for a in one for b in other)
