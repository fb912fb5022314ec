"""Members of a formula, and finding one for given labels."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any, cast

from vcdim.classes.formula.definition import Definition
from vcdim.classes.formula.program import PARAMETERS
from vcdim.classes.formula.sampling import Sampler
from vcdim.classes.formula.smtlib import labelled, member_facts, prelude, term
from vcdim.classes.formula.solver import Real, Root, Session
from vcdim.classes.formula.upper_bounds import complexity
from vcdim.classes.protocol import DEFAULT_TIME_LIMIT, Member
from vcdim.core.clock import now, ticking
from vcdim.core.coordinates import exact_point
from vcdim.core.errors import GaveUp, InputError
from vcdim.core.numbers import Point
from vcdim.core.text import exact_text, name_text

LINEAR, NONLINEAR = "", "qfnra-nlsat"  # Z3's methods. Each decides questions that the other cannot.
_FIRST_SECONDS = 0.5
_MOST_EFFORT = 256
_GENERATIONS = 60
_FIRST_POINTS = 12
_MORE_POINTS = 3


@dataclass(frozen=True, repr=False)
class Assignment(Member):
    """The member of a formula that has these values for its parameters."""

    definition: Definition
    values: tuple[Real, ...]
    _labels: dict[Point, int] = field(default_factory=dict, compare=False)

    @property
    def rational(self) -> bool:
        """Whether plain rational arithmetic can confirm this member's labels."""
        return not any(isinstance(value, Root) for value in self.values)

    @property
    def parameters(self) -> Point:
        if not self.rational:
            raise InputError(
                f"the member with {self!r} is irrational, and no rational one with its labels was "
                "found, so it cannot be written down as fractions."
            )
        return cast(Point, self.values)

    def __call__(self, point: Any) -> int:
        row = exact_point(point, len(self.definition.coordinates))
        if (label := self._labels.get(row)) is None:
            if not self.definition.contains(row):
                raise InputError(f"the point {name_text(point)} is outside the formula's domain.")
            label = self.label(row)
        return label

    def label(self, row: Point) -> int:
        """Label a point that is already checked."""
        if self.rational:
            return self.definition.label(cast(Point, self.values), row)
        fact = labelled(self.values, row, 1)
        session = Session(prelude(self.definition))
        return int(session.solve([fact], (), DEFAULT_TIME_LIMIT, NONLINEAR) is not None)

    def confirms(self, rows: Sequence[Point], labels: Sequence[int]) -> bool:
        """Say whether it is allowed and gives these labels; keep them for the witness's check."""
        if not self.definition.allows(self.parameters):
            return False
        self._labels.update((row, self.label(row)) for row in rows)
        return [self._labels[row] for row in rows] == list(labels)

    def __repr__(self) -> str:
        shown = (
            f"{name} ≈ {float(value.near):.12g} (irrational)"
            if isinstance(value, Root)
            else f"{name} = {exact_text(value)}"
            for name, value in zip(self.definition.parameters, self.values, strict=True)
        )
        return ", ".join(shown) or "the formula's only member"


class Fitter:
    """Asks Z3 for members, and samples for them where Z3 is slow."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.session = Session(prelude(definition))
        self._sampler = Sampler(definition)
        self._hard = False  # Once Z3 has given up on this formula, sampling goes first.
        self._methods = methods_for(definition, PARAMETERS)

    def fit(
        self, rows: Sequence[Point], labels: Sequence[int], seconds: float
    ) -> Assignment | None:
        """Find a member with these labels, or prove that there is none; `GaveUp` after `seconds`.

        Few points decide a member, so Z3 sees a point only once a member has got it wrong.
        """
        deadline = now() + seconds
        # In a sorted pool, mistakes would come one neighbour at a time.
        order = list(range(len(rows)))
        if len(order) > _FIRST_POINTS:
            random.Random(0).shuffle(order)
        chosen = order[:_FIRST_POINTS]
        while True:
            values = self._solve([rows[i] for i in chosen], [labels[i] for i in chosen], deadline)
            if values is None:
                return None
            member = Assignment(self.definition, tuple(values))
            wrong = (i for i in ticking(order, 1) if member.label(rows[i]) != labels[i])
            if not (more := list(islice(wrong, max(_MORE_POINTS, len(chosen) // 8)))):
                return member
            assert set(more).isdisjoint(chosen), "Z3's member breaks a fact that it was given"
            chosen += more

    def _solve(self, rows: list[Point], labels: list[int], deadline: float) -> list[Real] | None:
        unknowns, effort = self.definition.unknowns, 1
        facts = member_facts(unknowns, rows, labels)
        while now() < deadline:
            for method in self._methods:
                if self._hard and (sampled := self._sampled(rows, labels, effort)):
                    return list(sampled)
                seconds = _FIRST_SECONDS * effort if NONLINEAR in self._methods else math.inf
                try:
                    seconds = max(min(seconds, deadline - now()), 0)
                    found = self.session.solve(facts, unknowns, seconds, method)
                    return found and rationalised(self.session, facts, unknowns, found, len(found))
                except GaveUp:
                    self._hard = True
            effort = min(4 * effort, _MOST_EFFORT)
        raise GaveUp("Z3 neither found a member with these labels nor ruled one out in time.")

    def _sampled(self, rows: list[Point], labels: list[int], effort: int) -> Point | None:
        for _ in range(effort):
            for values in self._sampler.chase(rows, labels, _GENERATIONS):
                if Assignment(self.definition, values).confirms(rows, labels):
                    return values
        return None


def methods_for(definition: Definition, unknown: int) -> list[str]:
    """List the methods that suit a question in which the names of these kinds are unknown."""
    conditions = filter(None, (definition.rule, definition.allowed, definition.domain))
    is_linear = all(complexity(condition, unknown)[1] <= 1 for condition in conditions)
    return [LINEAR] if is_linear else [NONLINEAR, LINEAR]


def rationalised(
    session: Session, facts: list[str], unknowns: list[str], values: list[Real], count: int
) -> list[Real]:
    """Try to exchange a solution for one whose first `count` values are rational.

    No method can always tell whether there is one. This fixes one irrational value after another
    at a rational nearby or, failing that, asks for any other value.
    """
    best = values
    for _ in range(count + 3):
        pairs = zip(unknowns[:count], values, strict=False)
        roots = [(name, value) for name, value in pairs if isinstance(value, Root)]
        if not roots:
            return values
        fixed = (f"(= {name} {term(near)})" for name, root in roots for near in _near(root.near))
        others = (f"(not (= {name} {root.term}))" for name, root in roots)
        for wish in (*fixed, *others):
            try:
                found = session.solve([*facts, wish], unknowns, _FIRST_SECONDS, NONLINEAR)
            except GaveUp:
                return best
            if found is not None:
                facts, values = [*facts, wish], found
                break
        else:
            break
    return best


def _near(number: Fraction) -> Iterator[Fraction]:
    """Yield rationals ever closer to a number, on both sides of it."""
    for scale in (1, 100, 10**6, 10**30):
        if abs(number) < 1:  # Unit vectors are common, and these are the sines of rational ones.
            half = Fraction(round(math.tan(math.asin(number) / 2) * scale), scale)
            yield 2 * half / (1 + half**2)
        yield Fraction(math.floor(number * scale), scale)
        yield Fraction(math.ceil(number * scale), scale)
