"""A finite class: a 0/1 matrix with one row for each hypothesis and one column for each point."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from vcdim.classes import matrices
from vcdim.classes.graph_balls import Radius, balls, check_radius
from vcdim.classes.matrices import Table
from vcdim.classes.protocol import HypothesisClass, Parametric
from vcdim.classes.shattering_result import Shattering, Witnesses
from vcdim.compiled.rows import Rows
from vcdim.core.arrays import Bools, Indices
from vcdim.core.errors import InputError
from vcdim.core.frames import is_frame
from vcdim.core.labels import Labelling, bits_text, labelling
from vcdim.core.numbers import Exact
from vcdim.core.pool import NamedPool, Pool, as_name
from vcdim.core.text import counted, name_text
from vcdim.patterns.listing import list_rows


class FiniteClass(HypothesisClass):
    """The distinct rows of a matrix of 0/1, booleans or -1/+1.

    Parameters
    ----------
    matrix : NumPy array, SciPy sparse matrix, pandas or Polars frame, or nested lists
        One row for each hypothesis, one column for each point. Repeated rows count once. A list of
        sets, an XGI hypergraph or a graph is read as `from_sets` and `from_graph` read it.
    points, names : sequence, optional
        Names for the columns and the rows. A frame brings its own; the default counts from 0.

    Examples
    --------
    >>> H = FiniteClass([[0, 0], [1, 0], [1, 0], [1, 1]], points=["a", "b"])
    >>> len(H), H.points
    (3, ('a', 'b'))
    >>> H.fit(["a", "b"], [0, 1]) is None
    True
    """

    rows: Rows
    domain: Pool
    default_time_limit = None

    def __init__(
        self,
        matrix: Any,
        points: Iterable[Hashable] | Pool | None = None,
        names: Iterable[Hashable] | None = None,
    ) -> None:
        table = matrix if isinstance(matrix, Table) else matrices.from_matrix(matrix)
        height, width = table.rows.shape
        self._given_rows = first = table.rows.first_rows()
        self.rows = table.rows if len(first) == height else table.rows.take(first)
        self._given_names = table.names if names is None else list(names)
        self.domain = _domain(table.points if points is None else points, width)
        if self._given_names is not None and len(self._given_names) != height:
            raise InputError(f"there are {height:,} rows but {len(self._given_names):,} names.")

    @classmethod
    def from_sets(
        cls, sets: Iterable[Iterable[Hashable]], points: Iterable[Hashable] | None = None
    ) -> "FiniteClass":
        """Make the class whose members are the sets.

        Parameters
        ----------
        sets : collections of items, a mapping from names to them, or an XGI hypergraph
        points : sequence, optional
            All the points, in order. By default they are the items, sorted.
        """
        return cls(matrices.from_sets(sets, points))

    @classmethod
    def from_graph(cls, graph: Any, closed: bool = True, radius: Radius = 1) -> "FiniteClass":
        """Make the class of a graph's neighbourhoods or balls, outward if it is directed.

        Parameters
        ----------
        graph : a graph of NetworkX or igraph
        closed : bool
            Whether each vertex is in its own neighbourhood.
        radius : int or "all"
            Take the vertices within so many steps of each; or the balls of every radius from 0,
            each named (centre, radius).
        """
        check_radius(radius, closed)
        return cls(balls(matrices.from_graph(graph, closed), radius))

    @classmethod
    def from_functions(cls, functions: Iterable[Callable[[Any], Any]], pool: Any) -> "FiniteClass":
        """Make the class of the labels that the functions give to the pool's points.

        Parameters
        ----------
        functions : callables, each from a point to its label
        pool : sequence of points, an array or a data frame
        """
        given = list(pool.to_numpy() if is_frame(pool) else pool)
        labels = [[function(point) for point in given] for function in functions]
        matrix = labels or np.zeros((0, len(given)), np.bool_)
        return cls(matrix, NamedPool([as_name(point) for point in given]))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def size(self) -> int:  # type: ignore[override]
        return len(self.rows)

    @cached_property
    def points(self) -> tuple[Any, ...]:
        """The name of each column."""
        return tuple(self.domain)

    def name(self, row: int) -> Hashable:
        """Give the name of the first hypothesis that had this row's pattern."""
        given = int(self._given_rows[row])
        return given if self._given_names is None else self._given_names[given]

    def distinct_names(self) -> Sequence[Hashable]:
        """Give the rows' names, or their positions if names repeat."""
        names = [as_name(self.name(row)) for row in range(len(self))]
        return names if len(set(names)) == len(names) else range(len(names))

    def to_numpy(self) -> Bools:
        """Give the distinct patterns as a matrix of booleans, in the order first seen."""
        return self.rows.dense()

    def pool(self, points: Any = None) -> Pool:
        """Check that the class has these points; `None` stands for all of them."""
        return points_among(self.domain, points)

    def on(self, pool: Pool) -> Rows:
        """Give each member's labels on the pool; these rows may repeat."""
        return self.rows if pool is self.domain else self.columns(self.domain.locate_all(pool))

    def matrix(self, pool: Pool) -> Rows:
        rows = self.on(pool)
        return rows if rows is self.rows else rows.take(rows.first_rows())

    @property
    def title(self) -> str:
        return self._shape if self.origin is None else Path(self.origin.file).name

    @property
    def _shape(self) -> str:
        members = counted(len(self), "hypothesis", "hypotheses")
        return f"{members} on {counted(len(self.domain), 'point')}"

    def columns(self, positions: Indices) -> Rows:
        """Give each member's labels on the points at these positions."""
        return self._by_point.take(positions).transpose()

    @cached_property
    def _by_point(self) -> Rows:
        return self.rows.transpose()

    def fit_pool(self, pool: Pool, labels: Bools) -> "Row | None":
        start = 0
        for block in self.on(pool).blocks():
            if (agree := (block == labels).all(axis=1)).any():
                return Row(self, start + int(agree.argmax()))
            start += len(block)
        return None

    def member(self, parameters: Sequence[Exact]) -> "Row":
        if len(parameters) != 1 or parameters[0] not in range(len(self)):
            raise InputError(f"the class has no row {parameters}; it has {len(self):,}.")
        return Row(self, int(parameters[0]))

    def shattering(self, pool: Pool, patience: int = 0) -> Shattering:
        # Among more labellings than there are rows one is missing, so the first few points suffice.
        size = min(len(pool), len(self).bit_length())
        codes = np.zeros(len(self), np.int64)
        if size and len(self):
            codes = self.on(pool.take(range(size)[::-1])).packed().words[:, 0].view(np.int64)
        rows = np.full(1 << size, len(self))
        np.minimum.at(rows, codes, np.arange(len(self)))
        if rows[code := int(rows.argmax())] == len(self):
            ones = [point for point in range(size) if code >> size - 1 - point & 1]
            return Shattering(pool, missing=labelling(len(pool), ones))
        return Shattering(pool, Witnesses(size, partial(self._witness, rows)))

    def _witness(self, rows: Indices, labels: Labelling) -> "Row":
        return Row(self, int(rows[int("0" + bits_text(labels), 2)]))

    def __repr__(self) -> str:
        return f"<FiniteClass: {self._shape}>"


@dataclass(frozen=True, repr=False)
class Row(Parametric):
    """The member of a finite class that is row `index` of `to_numpy()`."""

    owner: FiniteClass
    index: int

    @property
    def name(self) -> Hashable:
        return self.owner.name(self.index)

    @cached_property
    def _ones(self) -> frozenset[int]:
        return frozenset(self.owner.rows.take(np.array([self.index])).sparse().ones.tolist())

    def __call__(self, point: Any) -> int:
        return int(self.owner.domain.locate(point) in self._ones)

    def __repr__(self) -> str:
        return f"hypothesis {name_text(self.name)}"


def _domain(points: Iterable[Hashable] | Pool | None, width: int) -> Pool:
    """Make the pool of a matrix's columns. Only a restriction, which brings a pool, may repeat."""
    if points is None:
        return NamedPool(range(width))
    if not isinstance(points, Pool):
        names = points if isinstance(points, list | range) else [as_name(p) for p in points]
        matrices.check_distinct(names)
        points = NamedPool(names[:])
    if len(points) != width:
        raise InputError(f"there are {width:,} columns but {len(points):,} names for them.")
    return points


def points_among(domain: Pool, points: Any) -> Pool:
    """Make a pool of some of a class's own points; `None` stands for all of them."""
    if points is None or points is domain:
        return domain
    if isinstance(points, str) or not isinstance(points, Iterable):
        raise InputError(f"points must be a sequence of names, such as [{points!r}].")
    if isinstance(points, np.ndarray) and points.ndim == 1 and points.dtype == np.bool_:
        raise InputError("points must be names, not a mask. Use `numpy.flatnonzero(mask)`.")
    return domain.take(domain.locate_all(points).tolist())


def as_class(value: Any) -> HypothesisClass:
    """Let a plain matrix, list of sets or graph stand for its finite class."""
    return value if isinstance(value, HypothesisClass) else FiniteClass(value)


def class_and_pool(H: Any, pool: Any) -> tuple[HypothesisClass, Pool]:
    """Check and convert a class and its pool; a finite class may leave the pool out."""
    hypotheses = as_class(H)
    return hypotheses, hypotheses.pool(pool)


def as_finite(H: HypothesisClass) -> FiniteClass | None:
    """Give the class if its members are its rows, which a subclass's own `fit` may change."""
    return H if isinstance(H, FiniteClass) and H.size is not None else None


def restriction(H: HypothesisClass, pool: Pool) -> FiniteClass:
    """List the patterns on a pool that `H` has checked. Rows keep their names."""
    if (finite := as_finite(H)) is None:
        return FiniteClass(Table(list_rows(H.version_space, pool)), pool)
    if pool is finite.domain:
        return finite
    rows = finite.on(pool)
    first = rows.first_rows()
    return FiniteClass(Table(rows.take(first), None, list(map(finite.name, first.tolist()))), pool)
