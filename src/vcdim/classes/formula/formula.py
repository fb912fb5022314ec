"""The class of a formula."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from vcdim.classes.builtin.rules import as_points, check_parameters, line_growth
from vcdim.classes.formula.alternation import free_runs
from vcdim.classes.formula.definition import define
from vcdim.classes.formula.dimension_search import FormulaSearch
from vcdim.classes.formula.fitting import Assignment, Fitter
from vcdim.classes.formula.order_types import ThresholdRule, threshold_rule
from vcdim.classes.formula.parts import find_parts
from vcdim.classes.formula.refuting import Refuter
from vcdim.classes.formula.shape import Shape
from vcdim.classes.formula.twins import Twin, find_twin
from vcdim.classes.formula.upper_bounds import shape_bound
from vcdim.classes.protocol import (
    DEFAULT_TIME_LIMIT,
    GeometricClass,
    Member,
    Pools,
    SolverQuestion,
    Theorem,
)
from vcdim.core.arrays import Bools
from vcdim.core.binomials import binomial_sum
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.clock import off_clock, share
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import InputError, TooLarge
from vcdim.core.extras import require
from vcdim.core.frames import column_names
from vcdim.core.labels import Labelling
from vcdim.core.numbers import Exact
from vcdim.core.text import counted, name_text
from vcdim.patterns.version_space import VersionSpace

MOST_LISTED_POINTS = 50_000
_MOST_POINTS_ASKED = 12  # In a question that may have to state every labelling.


class Formula(GeometricClass):
    """The hypotheses that a condition gives as its parameters range over the real numbers.

    Parameters
    ----------
    text : str
        A condition, with + - * /, whole powers, comparisons, and, or, not, xor, if … else, abs,
        min, max, sqrt, sign and relu, in Python's spelling or the usual others. It is parsed, never
        evaluated. Point are exact decimals. A comparison in which something is divided by zero,
        or a negative number is under a root, is false.
    point : str or sequence of str, optional
        The names of the coordinates, such as "x,y"; by default those of x, y and z that occur or,
        if none does, x1, x2 and so on. Every other name is a parameter.
    parameters, domain : str, optional
        A condition that the parameters must meet, and one that the points must meet.
    any_names : bool
        Take every other name for a parameter, even one that looks like a slip: `by` for `b*y`,
        `X` for `x`, or a constant such as `pi`.

    Examples
    --------
    >>> H = Formula("a <= x <= b", point="x")
    >>> h = H.fit([1, 2, 3], [0, 1, 0])
    >>> [h(x) for x in (1, 2, 3)]
    [0, 1, 0]
    >>> H.fit([1, 2, 3], [1, 0, 1]) is None
    True

    Notes
    -----
    Z3 decides `fit`, which raises `Undecided` if that takes more than a minute.
    """

    coordinates: tuple[str, ...]
    name: str | None = None  # It changes only the title, so certificates do not depend on it.
    lean_name = "formula"

    def __init__(
        self,
        text: str,
        point: str | Iterable[str] | None = None,
        parameters: str | None = None,
        domain: str | None = None,
        *,
        any_names: bool = False,
    ) -> None:
        self.definition = define(text, point, parameters, domain, any_names)
        require("z3", "formula")
        self.text, self.conditions = text, (parameters, domain)
        self.coordinates = self.definition.coordinates
        self.parameter_names = self.definition.parameters
        self.d = len(self.coordinates)
        self._fitter = Fitter(self.definition)

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the algebra, and the bounds so far, whose members are not pickled."""
        left_out = "_search", "_shape", "_twin", "_larger_twin"
        return {name: value for name, value in vars(self).items() if name not in left_out}

    @cached_property
    def _shape(self) -> Shape:
        return Shape(self.definition)

    @cached_property
    def _twin(self) -> Twin | None:
        return find_twin(self._shape)

    @cached_property
    def _larger_twin(self) -> Twin | None:
        return find_twin(self._shape, larger=True)

    @cached_property
    def _shape_bound(self) -> Theorem:
        return shape_bound(self.definition, self._shape)

    @cached_property
    def _threshold_rule(self) -> ThresholdRule | None:
        return threshold_rule(self._shape, self.definition)

    @cached_property
    def _runs(self) -> tuple[int, int] | None:
        return free_runs(self.definition)

    @cached_property
    def _search(self) -> FormulaSearch:
        return FormulaSearch(
            self.definition, self.memory, self._shape_bound, self._twin, self._threshold_rule
        )

    @property
    def title(self) -> str:
        return self.name or self.text

    def pool(self, points: Any) -> CoordinatePool:
        if sorted(map(str, column_names(points) or ())) == sorted(self.coordinates):
            points = points[list(self.coordinates)]
        pool = super().pool(points)
        for i, row in enumerate(pool.rows() if self.definition.domain else ()):
            if not self.definition.contains(row):
                raise InputError(
                    f"point {i}, {name_text(pool[i])}, is outside the domain "
                    f"{self.conditions[1]!r}. Drop the point, or widen the domain."
                )
        return pool

    def fit_pool(self, pool: CoordinatePool, labels: Bools) -> Member | None:
        rows, wanted = pool.rows(), list(map(int, labels.tolist()))
        # A little past the time limit, so that it is the limit that ends the fit.
        seconds = share(default=DEFAULT_TIME_LIMIT) + 1
        return self.memory.recall(rows, wanted) or self._fitter.fit(rows, wanted, seconds)

    def member(self, parameters: Sequence[Exact]) -> Assignment:
        values = check_parameters(self, parameters, len(self.parameter_names))
        member = Assignment(self.definition, values)
        if not self.definition.allows(values):
            raise InputError(f"{member!r} breaks the condition {self.conditions[0]!r}.")
        return member

    def fast_version_space(self, pool: CoordinatePool) -> VersionSpace:
        with off_clock:  # These bring the kernels, which the dimension does not need.
            from vcdim.classes.formula.faces import list_faces
            from vcdim.classes.formula.solver_listing import Listing
            from vcdim.patterns.bit_matrix import BitMatrix

        if twin := self._twin:
            return twin.version_space(pool)
        if len(distinct := pool.distinct) > MOST_LISTED_POINTS:
            raise TooLarge(
                f"this formula's patterns must be listed, for at most {MOST_LISTED_POINTS:,} "
                f"distinct points, but the pool has {len(distinct):,}. Use a part of it."
            )
        if parts := find_parts(self._shape):
            return BitMatrix(parts.patterns(pool))
        if (rows := list_faces(self.definition, pool.take(distinct))) is not None:
            repeats = len(distinct) < len(pool)
            return BitMatrix(rows.columns(pool.among_distinct) if repeats else rows)
        return Listing(self.definition, self.fit_pool, pool)

    def missing_labelling(self, pool: CoordinatePool) -> Labelling | None:
        if not (twin := self._twin):
            return None
        missing = twin.hypotheses.missing_labelling(twin.image(pool))
        return tuple(1 - label for label in missing) if missing and twin.flipped else missing

    def largest_shattered(self, pool: CoordinatePool) -> Sequence[int] | None:
        twin = self._twin
        return twin.hypotheses.largest_shattered(twin.image(pool)) if twin else None

    def search_pool(self, pool: CoordinatePool) -> Iterator[Sequence[int]] | None:
        twin = self._twin
        return twin.hypotheses.search_pool(twin.image(pool)) if twin else None

    def known_growth(self, n: int) -> Bounds | None:
        if (twin := self._onto_twin()) and (known := twin.model.known_growth(n)) is not None:
            rows = twin.preimage(known.witness) if isinstance(known.witness, tuple) else None
            return replace(known, witness=None if rows is None else as_points(rows))
        if not n or not (runs := self._runs):
            return None
        count = sum(binomial_sum(n - 1, most - 1) for most in runs)
        why = (
            f"Z3 proved that a pattern has at most {counted(runs[0], 'run')} of equal labels if it "
            f"starts with 0, and {runs[1]} if it starts with 1"
        )
        return replace(line_growth(n, count, why), ground="solver")

    def most_patterns(self, n: int) -> int | None:
        return self._larger_twin.most_patterns(n) if n and self._larger_twin else None

    def search_growth(self, n: int) -> Pools | None:
        if (twin := self._onto_twin()) and (pools := twin.model.search_growth(n)) is not None:
            return ((count, as_points(twin.preimage(pool) or ())) for count, pool in pools)
        if rule := self._threshold_rule:
            with off_clock:  # It brings the kernels.
                from vcdim.search.order_types.order_search import best_order_types

            if (pools := best_order_types(rule.circuit, n)) is not None:
                return ((count, as_points(rule.rows(pool))) for count, pool in pools)
        return None

    def _onto_twin(self) -> Twin | None:
        """Give the twin, if each of its points stands for one of the formula's."""
        twin = self._twin
        is_onto = twin and not self.definition.domain and twin.preimage([]) is not None
        return twin if is_onto else None

    def dimension_steps(self) -> Steps:
        return self._search.steps()

    def theorem(self) -> Theorem:
        bound, reason, _ = self._shape_bound
        return Theorem(bound, f"worked out with the formula's own algebra: {reason}")

    def solver_question(
        self, count: int, labellings: Sequence[str] | None
    ) -> SolverQuestion | None:
        refuter = Refuter(self._fitter, count)
        if labellings is None and self.theorem().bound < count <= _MOST_POINTS_ASKED:
            labellings = refuter.forbidden_or_all()
        if labellings is None:
            return None
        return refuter.question([tuple(map(int, text)) for text in labellings])

    def __repr__(self) -> str:
        values = ",".join(self.coordinates), *self.conditions
        given = zip(("point", "parameters", "domain"), values, strict=True)
        options = (f"{key}={value!r}" for key, value in given if value is not None)
        return f"Formula({self.text!r}, {', '.join(options)})"
