"""The protocol of a hypothesis class: one question, and optional short cuts."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple

import numpy as np

from vcdim.classes.labellings import Memory, by_fitting, confirmed
from vcdim.classes.member import Member as Member
from vcdim.classes.member import Parametric as Parametric
from vcdim.classes.shattering_result import Shattering, Witnesses
from vcdim.classes.user_fit import UserFit
from vcdim.compiled.rows import Rows
from vcdim.core.arguments import option
from vcdim.core.arrays import Bools
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import InputError
from vcdim.core.labels import Labelling, as_labels, labelling
from vcdim.core.numbers import Exact
from vcdim.core.origin import Origin
from vcdim.core.pool import NamedPool, Pool
from vcdim.core.text import counted
from vcdim.patterns.bit_matrix import BitMatrix
from vcdim.patterns.version_space import VersionSpace
from vcdim.patterns.walk import Walk

DEFAULT_TIME_LIMIT = 60  # For a search for the dimension that may never end.
Pools = Iterator[tuple[int, Sequence[Any]]]  # Ever more patterns, each time with its points.


class Theorem(NamedTuple):
    """An upper bound on a VC dimension, its proof or source, and whether the class reaches it."""

    bound: int | float
    argument: str
    attained: bool = False

    def above(self, witness: tuple[Any, ...], reason: str) -> Bounds:
        """Give the bounds that it makes together with a shattered set."""
        lower = len(witness)
        return Bounds("VC dimension", lower, self.bound, witness, reason, self.argument, "theorem")


class SolverQuestion(NamedTuple):
    """A question as an SMT-LIB script, and a call that has Z3 answer it within the time limit."""

    script: str
    satisfiable: Callable[[], bool]


class ShortCuts:
    """What a class may know beyond `fit`. `None` always means that it offers no answer."""

    size: int | None = None  # The number of its members, if they are listed.
    most_members: int | None = None  # A bound on that number, if they are not.
    intercept: bool | None = None  # If it is the halfspaces: whether they may miss the origin.
    lean_name: str | None = None  # Its definition in the Lean development.
    d_index: int | None = None  # If it is the itemsets of some baskets: the usual bound for them.
    every_function: bool | None = None  # Whether each labelling of distinct points has a member.

    def matrix(self, pool: Any) -> Rows | None:
        """Give the distinct patterns on the pool, if the class stores its members as rows."""
        return None

    def symmetries(self) -> Sequence[Sequence[int]] | None:
        """Give permutations of the positions in `domain` that map the class onto itself."""
        return None

    def fast_version_space(self, pool: Any) -> VersionSpace | None:
        """Make a version space that counts faster than a walk through `fit` does."""
        return None

    def missing_labelling(self, pool: Any) -> Labelling | None:
        """Give a labelling of the pool that no member gives, if a rule finds one."""
        return None

    def largest_shattered(self, pool: Any) -> Sequence[int] | None:
        """Give the positions of a largest shattered subset, if the class's structure proves one."""
        return None

    def search_pool(self, pool: Any) -> Iterator[Sequence[int]] | None:
        """Yield the positions of ever larger shattered subsets, the last a largest."""
        return None

    def dimension_steps(self) -> Steps | None:
        """Yield ever better bounds on the VC dimension; the witness is a tuple of points."""
        return None

    def upper_steps(self, pool: Any) -> Steps | None:
        """Yield ever better upper bounds alone, for points like those of the pool, if any."""
        return None

    def theorem(self) -> Theorem | None:
        """Bound the VC dimension with no search. The checker of certificates relies on it."""
        return None

    def solver_question(
        self, count: int, labellings: Sequence[str] | None
    ) -> SolverQuestion | None:
        """Ask whether some `count` points, in lexicographic order, have all these labellings.

        With `None` the class picks the labellings, if its theorem rules out that many points.
        """
        return None

    def known_growth(self, n: int) -> Bounds | None:
        """Give the growth at `n` points, with a pool that attains it, if a theorem does."""
        return None

    def most_patterns(self, n: int) -> int | None:
        """Bound the growth at any `n` quickly, if a theorem does better than Sauer–Shelah."""
        return None

    def search_growth(self, n: int) -> Pools | None:
        """Yield ever more patterns on `n` points, each with its pool, the last the most."""
        return None

    def threshold_line(self, n: int) -> Pool | None:
        """Give n points of a line along which, by a theorem, the class has every threshold."""
        return None


# A class may replace these too. Unlike the short cuts, they always answer.
_FROM_FIT = ("fit_pool", "shattering", "member", "title", "default_time_limit", "listable")


class HypothesisClass(ShortCuts):
    """A set of functions from points to 0 and 1. To make one, subclass this and define `fit`.

    Counting, shattering, the dimension on a pool and the learners all follow from `fit`. A subclass
    that defines `fit` is a new class of hypotheses, so it inherits no short cut. `repr` identifies
    the class in certificates.

    Attributes
    ----------
    complete : bool
        Whether a `fit` that returns `None` proves that there is no member. If not, it is unknown.
    d : int or None
        Says that points are rows of `d` numbers, or plain numbers if `d` is 1. `vc_dimension` then
        needs no pool: it tries points of its own, which gives a lower bound.

    Examples
    --------
    >>> import vcdim
    >>> class Pairs(HypothesisClass):
    ...     def fit(self, points, labels):
    ...         ones = {x for x, y in zip(points, labels) if y}
    ...         return ones.__contains__ if len(ones) <= 2 else None
    >>> vcdim.vc_dimension(Pairs(), ["a", "b", "c", "d"]).value
    2
    """

    complete = True
    d: int | None = None
    domain: Pool | None = None  # All its points, if they are finitely many.
    coordinates: tuple[str, ...] | None = None  # Their names, if the class gives them any.
    origin: Origin | None = None  # The file that it was read from.
    graph6: str | None = None  # Its line there, if that file has one for each graph.
    default_time_limit: float | None = DEFAULT_TIME_LIMIT
    built_in: ClassVar[bool] = False  # Whether this library, and not a user, defines it.
    _fit_of_base: ClassVar[Callable[..., Member | None] | None] = None

    def __init_subclass__(cls) -> None:
        cls.built_in = cls.__module__.startswith("vcdim.")
        if "fit_pool" in vars(cls):  # A later subclass reaches it through `super().fit`.
            cls._fit_of_base = cls.fit_pool
        # Only what comes with a user's `fit` in the order of inheritance, or later, is about it.
        own: set[str] = set()
        for base in cls.__mro__:
            own.update(vars(base))
            if own & {"fit", "fit_pool"}:
                break
        if not base.__module__.startswith("vcdim."):
            for name in {*vars(ShortCuts), *_FROM_FIT} - own:
                if not name.startswith("_"):
                    setattr(cls, name, getattr(HypothesisClass, name))

    def fit(self, points: Any, labels: Any) -> Any:
        """Find a member that gives the points these labels, or prove that there is none.

        Parameters
        ----------
        points : sequence
            The library passes a list, which may be empty. A row of an array comes as a tuple.
        labels : sequence of 0 and 1

        Returns
        -------
        function or None
            A member, as a function from a point to its label; `None` if there is none.

        Raises
        ------
        Undecided
            If it can do neither.
        """
        if (fit_pool := type(self)._fit_of_base) is None:
            raise NotImplementedError(f"{type(self).__name__} must define fit(points, labels).")
        pool = self.pool(points)
        return fit_pool(self, pool, as_labels(labels, len(pool)))

    def fit_pool(self, pool: Any, labels: Bools) -> Member | None:
        """`fit`, as the library asks it. A built-in class defines this, to spare conversions."""
        return self._user_fit(pool, labels)

    @cached_property
    def _user_fit(self) -> UserFit:
        return UserFit(self.fit, repr(self), self.complete, self.memory)

    @cached_property
    def memory(self) -> Memory:
        """The shattered sets that were found by trial, with their members."""
        return Memory()

    def pool(self, points: Any) -> Pool:
        """Check and convert a user's points; a pool that this method made passes through."""
        if points is None:
            raise InputError(
                f"{self!r} has no points of its own. Give a pool, with {option('pool')}."
            )
        if isinstance(points, CoordinatePool):
            return CoordinatePool.of(points, self.d)
        return points if isinstance(points, NamedPool) else NamedPool.of(points, self.d)

    def member(self, parameters: Sequence[Exact]) -> Member:
        """Make the member with these `Member.parameters`; `InputError` if there is none."""
        raise InputError(f"the members of {self!r} cannot be written down as numbers.")

    def version_space(self, pool: Pool) -> VersionSpace:
        """Make the set of all patterns on the pool."""
        if (rows := self.matrix(pool)) is not None:
            return BitMatrix(rows)
        return self.fast_version_space(pool) or Walk(self.fit_pool, pool)

    def shattering(self, pool: Pool, patience: int = 32) -> Shattering:
        """Decide whether the pool is shattered; give up after over `patience` undecided fits."""
        repeats = np.flatnonzero(pool.first != np.arange(len(pool)))
        missing = (
            labelling(len(pool), repeats[:1]) if len(repeats) else self.missing_labelling(pool)
        )
        if missing is not None:
            return Shattering(pool, missing=missing)
        largest = self.largest_shattered(pool)
        if largest is not None and len(largest) == len(pool):
            return Shattering(pool, Witnesses(len(pool), partial(confirmed, self.fit_pool, pool)))
        return by_fitting(self.fit_pool, pool, patience)

    def forbidden_labelling(self, points: Any) -> Labelling:
        """Give a labelling of the points that no member gives; `InputError` if there is none."""
        pool = self.pool(points)
        if (missing := self.missing_labelling(pool)) is not None:
            return missing
        if result := self.shattering(pool):
            raise InputError(
                f"{self!r} gives every labelling of the {counted(len(pool), 'point')}."
            )
        assert result.missing is not None
        return result.missing

    @property
    def listable(self) -> bool:
        """Whether it has a `size`. Unlike asking for that, this lists nothing."""
        return self.size is not None

    @property
    def title(self) -> str:
        """A short name, for a plot or a table."""
        return repr(self).removesuffix("()").replace("(d=", "(")

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class GeometricClass(HypothesisClass):
    """A class on points with `d` exact coordinates."""

    d: int

    def pool(self, points: Any) -> CoordinatePool:
        return CoordinatePool.of(super().pool(None) if points is None else points, self.d)
