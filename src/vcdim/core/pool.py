"""A pool: points in a fixed order, which may repeat."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from vcdim.core.arrays import Indices
from vcdim.core.errors import InputError
from vcdim.core.frames import rows_of
from vcdim.core.origin import Origin
from vcdim.core.text import counted, name_text


class Pool(ABC):
    """`pool[i]` is the point at position i, in the form that answers show and members accept."""

    origin: Origin | None = None

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __getitem__(self, position: int) -> Any: ...

    @abstractmethod
    def take(self, positions: Iterable[int]) -> "Pool":
        """Make the pool of the points at these positions."""

    @abstractmethod
    def locate(self, point: Any) -> int:
        """Give the first position of a point; one outside the pool is an `InputError`."""

    def locate_all(self, points: Any) -> Indices:
        """Give the first position of each of the points."""
        return np.fromiter(map(self.locate, rows_of(points)), np.int64)

    @cached_property
    def first(self) -> Indices:
        """For each position, the first position that holds the same point."""
        return self.locate_all(self)

    @property
    def distinct(self) -> Indices:
        """The positions at which a point appears for the first time."""
        return np.flatnonzero(self.first == np.arange(len(self)))

    @property
    def among_distinct(self) -> Indices:
        """For each position, the place of its point in `distinct`."""
        return self.distinct.searchsorted(self.first)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))


class NamedPool(Pool):
    """Points that have no structure but equality."""

    def __init__(self, names: Sequence[Hashable]) -> None:
        self.names = names

    @classmethod
    def of(cls, points: Any, d: int | None = None) -> "NamedPool":
        """Check a user's points: any that are hashable, with `d` coordinates if that is given."""
        if isinstance(points, str) or not isinstance(rows := rows_of(points), Iterable):
            raise InputError(f"points must be a sequence, but this is {points!r}.")
        names = list(map(as_name, rows))
        for i, name in enumerate(names):
            try:
                hash(name)
            except TypeError:
                raise InputError(f"points must be hashable, but point {i} is {name!r}.") from None
            size = len(name) if isinstance(name, tuple) else 1
            if d is not None and size != d:
                has = counted(size, "coordinate")
                raise InputError(f"point {i} has {has}, but this class needs {d}.")
        return cls(names)

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, position: int) -> Hashable:
        return self.names[position]

    def take(self, positions: Iterable[int]) -> "NamedPool":
        return NamedPool([self.names[i] for i in positions])

    @cached_property
    def _positions(self) -> dict[Hashable, int]:
        return dict(zip(reversed(self.names), range(len(self) - 1, -1, -1), strict=True))

    def locate(self, point: Any) -> int:
        try:
            return self._positions[as_name(point)]
        except (KeyError, TypeError):
            raise InputError(
                f"there is no point {name_text(point)} among these {len(self):,} points."
            ) from None


def as_name(point: Any) -> Hashable:
    """Make a point hashable and plain: a row of an array becomes a tuple of Python values."""
    if isinstance(point, np.ndarray | np.generic):
        point = point.tolist()
    return tuple(map(as_name, point)) if isinstance(point, list) else point
