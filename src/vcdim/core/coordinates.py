"""A pool of points with exact coordinates."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.core.arguments import option
from vcdim.core.arrays import Indices
from vcdim.core.errors import InputError
from vcdim.core.frames import as_frame, column_names, is_frame
from vcdim.core.numbers import (
    Exact,
    Numbers,
    as_numbers,
    as_stored,
    dense_ranks,
    exact,
    from_text,
    nearest_floats,
)
from vcdim.core.pool import Pool, as_name
from vcdim.core.text import counted, name_text, names_text


def _cells(point: Any) -> Sequence[Any]:
    """Give the coordinates of a row, or the one coordinate that a number is."""
    if isinstance(point, tuple | list):
        return point
    if isinstance(point, str | bytes) or not hasattr(point, "__len__"):
        return (point,)
    if isinstance(point, Mapping | set | frozenset):
        raise InputError(
            f"a point must be a number or a sequence, whose order is fixed, but one is a "
            f"{type(point).__name__}. For named coordinates, make the pool a data frame."
        )
    return tuple(np.atleast_1d(point))


def exact_point(point: Any, dimension: int | None = None) -> tuple[Exact, ...]:
    """Give one point, a number or a row of numbers, as a tuple of exact coordinates."""
    row = tuple(map(exact, _cells(point)))
    if dimension is not None and len(row) != dimension:
        raise InputError(
            f"a point must have {counted(dimension, 'coordinate')}, "
            f"but {name_text(row)} has {len(row)}."
        )
    return row


class CoordinatePool(Pool):
    """`pool[i]` is an exact number on the line, and a tuple of them in more dimensions.

    `points` is a sequence of numbers or of rows, an array, or a data frame or series. `place` words
    a row and a column for errors. `arrays` holds one array for each coordinate (see `numbers`).
    """

    arrays: list[Numbers]
    columns: tuple[str, ...] | None

    def __init__(
        self,
        points: Any,
        dimension: int | None = None,
        columns: Iterable[str] | None = None,
        place: Callable[[int, int], str] | None = None,
    ) -> None:
        if columns is None:
            columns = points.columns if isinstance(points, CoordinatePool) else column_names(points)
        self.columns = None if columns is None else tuple(map(str, columns))
        given, place = _split(points, dimension), place or self._place
        self.arrays = [self._convert(values, axis, place) for axis, values in enumerate(given)]
        self.dimension: int = len(given)
        self._check_dimension(dimension)

    def _place(self, row: int, axis: int) -> str:
        return f"row {row}, column {self.columns[axis] if self.columns else axis!r} of the pool"

    def _convert(self, values: Any, axis: int, place: Callable[[int, int], str]) -> Numbers:
        try:
            convert = from_text if type(values).__module__.startswith("polars") else as_numbers
            return convert(values, lambda row: place(row, axis))
        except InputError as error:
            if not self.columns or len(self.columns) == 1:
                raise
            raise type(error)(f"{error} {self._choose_columns()}") from None

    def _choose_columns(self) -> str:
        return (
            f"The columns are {names_text(self.columns or ())}; to use only some, select them "
            f"(in a file, with {option('columns')})."
        )

    def _check_dimension(self, dimension: int | None) -> None:
        if not self.dimension:
            raise InputError("a point must have a coordinate, but row 0 of the pool has none.")
        if dimension is not None and dimension != self.dimension:
            advice = self._choose_columns() if self.columns else "Give one row for each point."
            raise InputError(
                f"the class takes points with {counted(dimension, 'coordinate')}, but row 0 of "
                f"the pool has {counted(self.dimension, 'column')}. {advice}"
            )

    @classmethod
    def of(cls, points: Any, dimension: int | None = None) -> "CoordinatePool":
        """Convert what a user passes, unless it is such a pool already."""
        if not isinstance(points, cls):
            return cls(points, dimension)
        points._check_dimension(dimension)
        return points

    def _like(self, arrays: list[Numbers]) -> "CoordinatePool":
        pool = object.__new__(CoordinatePool)
        pool.arrays, pool.dimension, pool.columns = arrays, self.dimension, self.columns
        return pool

    def row(self, position: int) -> tuple[Exact, ...]:
        """Give a point as a tuple of exact coordinates, on the line too."""
        return tuple(
            [exact(a[position] if a.dtype.char in "ef" else a.item(position)) for a in self.arrays]
        )

    def rows(self) -> list[tuple[Exact, ...]]:
        """Give every point as a tuple of exact coordinates."""
        plain = (a if a.dtype.char in "ef" else a.tolist() for a in self.arrays)
        return list(zip(*(map(exact, values) for values in plain), strict=True))

    def floats(self) -> NDArray[np.float64]:
        """Give the nearest floats, one row for each point; they are infinite where too large."""
        return np.column_stack([nearest_floats(array) for array in self.arrays])

    def __len__(self) -> int:
        return len(self.arrays[0])

    def __getitem__(self, position: int) -> Any:
        row = self.row(position)
        return row[0] if self.dimension == 1 else row

    def take(self, positions: Iterable[int]) -> "CoordinatePool":
        chosen = (
            positions if isinstance(positions, np.ndarray) else np.fromiter(positions, np.int64)
        )
        return self._like([array[chosen] for array in self.arrays])

    @cached_property
    def ranks(self) -> Indices:
        """For each point and axis, how many distinct coordinates on that axis are smaller."""
        return np.column_stack([dense_ranks(array) for array in self.arrays])

    @cached_property
    def first(self) -> Indices:
        if len(self) <= 32:
            return np.array([self._positions[key] for key in self._keys()], np.int64)
        codes = self.ranks[:, 0]
        for axis in range(1, self.dimension):
            codes = dense_ranks(codes * len(self) + self.ranks[:, axis])
        return first_positions(codes)[codes]

    def _keys(self) -> list[Any]:
        lists = [array.tolist() for array in self.arrays]
        return lists[0] if self.dimension == 1 else list(zip(*lists, strict=True))

    @cached_property
    def _positions(self) -> dict[Any, int]:
        return dict(zip(reversed(self._keys()), range(len(self) - 1, -1, -1), strict=True))

    def locate(self, point: Any) -> int:
        if self.columns and isinstance(point, Mapping):
            named = {str(name): value for name, value in point.items()}
            point = [named.get(column) for column in self.columns]
        cells = _cells(point)
        if len(cells) != self.dimension:
            exact_point(point, self.dimension)  # It words the error.
        key = tuple(map(as_stored, cells, self.arrays))
        position = self._positions.get(key[0] if self.dimension == 1 else key)
        if position is None:
            raise InputError(
                f"there is no point {name_text(as_name(point))} among these {len(self):,} points."
            )
        return position

    def locate_all(self, points: Any) -> Indices:
        if isinstance(points, list) and points and isinstance(points[0], Mapping):
            return super().locate_all(points)
        asked = CoordinatePool.of(points, self.dimension)
        ours, theirs = self.columns or (), asked.columns or ()
        if ours != theirs and sorted(ours) == sorted(theirs):  # The same names in another order.
            asked = self._like([asked.arrays[theirs.index(name)] for name in ours])
        pairs = list(zip(self.arrays, asked.arrays, strict=True))
        if len(asked) > 64 and all(a.dtype == b.dtype for a, b in pairs):
            if all(np.array_equal(*pair) for pair in pairs):
                return np.array(self.first)
            found: Indices = self._like([np.concatenate(pair) for pair in pairs]).first[len(self) :]
            if found.max() < len(self):
                return found
        return np.fromiter(map(self.locate, asked.rows()), np.int64, len(asked))

    def __repr__(self) -> str:
        shown = names_text(map(self.__getitem__, range(min(len(self), 8))))
        return f"<pool of {counted(len(self), 'point')}: {shown}{', …' * (len(self) > 8)}>"


def first_positions(codes: Indices) -> Indices:
    """For each code from 0 to the largest, give the first position that holds it."""
    first = np.full(codes.max(initial=-1) + 1, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first


def _split(points: Any, dimension: int | None) -> list[Any]:
    """Give each coordinate of all the points: an array, a list, or a Polars series of text."""
    if isinstance(points, CoordinatePool):
        return points.arrays
    if is_frame(points):
        return [_series(series) for series in as_frame(points).iter_columns()]
    if hasattr(points, "to_numpy"):  # A series.
        points = points.to_numpy()
    if hasattr(points, "toarray"):
        points = points.toarray()
    listed = isinstance(points, Iterable) or hasattr(points, "__array__")
    if not listed or isinstance(points, str | bytes | Mapping) or getattr(points, "ndim", 1) == 0:
        raise InputError(
            "a pool must be a sequence of numbers or of rows, an array or a data frame, but it is "
            f"{str(points)[:40]!r}. For a file, use `vcdim.read_pool`."
        )
    if np.ma.is_masked(points):
        points = np.ma.asarray(points).tolist()  # What is masked becomes None, and is refused.
    if hasattr(points, "__array__"):
        array = np.asarray(points)
        if array.ndim > 2:
            raise InputError(f"a pool must have one row for each point, not shape {array.shape}.")
        if len(array) and (array.ndim == 2 or array.dtype != object):
            return list(array.T) if array.ndim == 2 else [array]
    rows = list(points)
    if not rows:
        return [[]] * (dimension or 1)
    kinds = set(map(type, rows))
    if not any(hasattr(kind, "__len__") for kind in kinds - {str}):
        return [rows]
    if not kinds <= {tuple, list}:
        rows = list(map(_cells, rows))
    width = len(rows[0])
    if len(set(map(len, rows))) > 1:
        odd = next(i for i, row in enumerate(rows) if len(row) != width)
        raise InputError(
            f"the rows of a pool must be equally long, but row 0 has {counted(width, 'column')} "
            f"and row {odd} has {len(rows[odd])}."
        )
    return [list(map(itemgetter(axis), rows)) for axis in range(width)]


def _series(series: Any) -> Any:
    if series.implementation.is_polars() and str(series.dtype) == "String":
        return series.to_native()
    plain = series.dtype.is_float() or str(series.dtype) in ("Int32", "Int64", "Boolean")
    return series.to_numpy() if plain and not series.null_count() else series.to_list()
