"""Asking Z3 whether any k points are shattered, one labelling at a time.

Z3 places k points so that a few demanded labellings all occur. If the points then miss another
labelling, that one is demanded too. It ends with shattered points, or with a few labellings that
no k points have together, which explain the bound.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, product
from typing import cast

from vcdim.classes.formula.fitting import Assignment, Fitter, methods_for, rationalised
from vcdim.classes.formula.program import BOTH
from vcdim.classes.formula.smtlib import call, member_facts, script
from vcdim.classes.formula.solver import Real, Root
from vcdim.classes.labellings import labellings, unfitted
from vcdim.classes.protocol import SolverQuestion
from vcdim.core.clock import now, tick
from vcdim.core.errors import GaveUp, Undecided
from vcdim.core.labels import Labelling, bits_text
from vcdim.core.numbers import Point
from vcdim.core.text import counted, names_text

Members = dict[Labelling, Assignment]

_TRIMMING_SECONDS = 0.2
_SHORTENING_SECONDS = 5.0
_MOST_SHOWN = 12
_MOST_DOUBLINGS = 16


def complete(
    fitter: Fitter,
    points: Sequence[Point],
    members: Members,
    seconds: float,
    wanted: Iterable[Labelling] | None = None,
) -> Labelling | None:
    """Add a member for each labelling that has none; stop at one that is missing, and give it.

    Each may take `seconds`. Lopsided labellings come first, since they explain most simply.
    """
    size = len(points)
    lopsided_first = sorted(
        labellings(size) if wanted is None else wanted,
        key=lambda labels: (min(sum(labels), size - sum(labels)), -sum(labels), labels[::-1]),
    )
    fit = partial(fitter.fit, points, seconds=seconds)
    for labels, doubt in unfitted(fit, lopsided_first, members):
        if doubt is not None:
            raise doubt
        return labels
    return None


class Refuter:
    """The question for `count` points. It keeps its labellings from one try to the next."""

    def __init__(self, fitter: Fitter, count: int) -> None:
        self._fitter, self._count = fitter, count
        self._demanded: list[Labelling] = []
        self.forbidden: tuple[str, ...] = ()  # Those that the proof needs, once there is one.
        self._definition, self._session = fitter.definition, fitter.session
        self._d = len(self._definition.coordinates)
        self._points = [[f"x{i}_{j}" for j in range(self._d)] for i in range(count)]
        self._methods = methods_for(self._definition, BOTH)

    def settle(self, seconds: float) -> tuple[list[Point], Members] | str:
        """Give shattered points with their members, or the reason why there are none.

        Raises `GaveUp` after about `seconds`.
        """
        deadline = now() + seconds
        while (left := deadline - now()) > 0:
            tick()
            facts, unknowns = self._facts(self._demanded)
            try:
                values = self._session.solve(facts, unknowns, left, self._methods[0])
            except GaveUp:
                self._methods.reverse()
                raise
            if values is None:
                self.forbidden = tuple(sorted(map(bits_text, self._trimmed())))
                return self._reason()
            points, members = self._rational_points(facts, unknowns, values), Members()
            missing = complete(self._fitter, points, members, seconds)
            if missing is None:
                return points, members
            self._demanded.append(missing)
        raise GaveUp("Z3 found no answer in time.")

    def forbidden_or_all(self) -> Sequence[str]:
        """For points known not to be shattered, give a few labellings that show it, or all."""
        with suppress(GaveUp):
            if isinstance(self.settle(_SHORTENING_SECONDS), str):
                return self.forbidden
        return list(map(bits_text, labellings(self._count)))

    def question(self, demanded: list[Labelling]) -> SolverQuestion:
        """Give the question for just these labellings, to be asked again."""
        demanded = list(dict.fromkeys(demanded))
        text = script(self._definition, *self._facts(demanded))
        return SolverQuestion(text, partial(self._satisfiable, demanded))

    def _satisfiable(self, demanded: list[Labelling]) -> bool:
        """Try the methods by turns, ever longer, until the time limit."""
        for seconds, method in product((2**k for k in range(_MOST_DOUBLINGS)), self._methods):
            with suppress(GaveUp):
                return self._session.solve(*self._facts(demanded), seconds, method) is not None
        raise GaveUp("Z3 found no answer.")

    def _facts(self, demanded: list[Labelling]) -> tuple[list[str], list[str]]:
        facts = [call("domain", point) for point in self._points]
        facts += [_before(*pair) for pair in pairwise(self._points)]
        unknowns = [name for point in self._points for name in point]
        for labels in demanded:
            member = [f"p{bits_text(labels)}_{i}" for i in range(len(self._definition.parameters))]
            unknowns += member
            facts += member_facts(member, self._points, labels)
        return facts, unknowns

    def _rational_points(
        self, facts: list[str], unknowns: list[str], values: list[Real]
    ) -> list[Point]:
        cells = self._d * self._count
        values = rationalised(self._session, facts, unknowns, values, cells)[:cells]
        if any(isinstance(value, Root) for value in values):
            raise GaveUp("Z3 found only irrational points, which a pool cannot hold.")
        return [cast(Point, tuple(values[i : i + self._d])) for i in range(0, cells, self._d)]

    def _trimmed(self) -> list[Labelling]:
        """Drop the labellings that the proof quickly does without."""
        needed = self._demanded
        with suppress(Undecided):  # Even at the time limit, the bound is proved.
            for labels in self._demanded[:-1]:
                fewer = [other for other in needed if other != labels]
                question = self._facts(fewer)
                if self._session.solve(*question, _TRIMMING_SECONDS, self._methods[0]) is None:
                    needed = fewer
        return needed

    def _reason(self) -> str:
        if not self._count:
            return "Z3 proved that no parameters meet their condition, so the class is empty"
        if not (words := self.forbidden):
            return f"Z3 proved that the domain has fewer than {counted(self._count, 'point')}"
        shown = names_text(words, _MOST_SHOWN)
        order, n = "increasing" if self._d == 1 else "lexicographic", self._count
        points = "point has" if n == 1 else f"{n} points, in {order} order, have"
        which = "the labelling" if len(words) == 1 else "all of the labellings"
        return f"Z3 proved that no {points} {which} {shown}"


def _before(one: list[str], other: list[str]) -> str:
    """State that one point comes before the other in lexicographic order."""
    fact = "false"
    for a, b in zip(reversed(one), reversed(other), strict=True):
        fact = f"(and (<= {a} {b}) (or (< {a} {b}) {fact}))"
    return fact
