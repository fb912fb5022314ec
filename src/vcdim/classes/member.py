"""One hypothesis."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from vcdim.core.arrays import Indices
from vcdim.core.errors import InputError
from vcdim.core.frames import rows_of
from vcdim.core.numbers import Exact


class Member(ABC):
    """A function from a point to its label. Its `repr` is the rule, readable and exact."""

    @abstractmethod
    def __call__(self, point: Any) -> int:
        """Label a point 0 or 1, in plain exact arithmetic."""

    def predict(self, points: Any) -> Indices:
        """Label many points in one call, exactly as a call for each would.

        Parameters
        ----------
        points : sequence of points, an array or a data frame

        Returns
        -------
        array of 0 and 1

        Examples
        --------
        >>> import vcdim
        >>> vcdim.Thresholds().fit([1, 2], [1, 0]).predict([0, 1, 1.5]).tolist()
        [1, 1, 0]
        """
        if isinstance(points, str) or not hasattr(points, "__iter__"):
            raise InputError(f"points must be a sequence, such as [{points!r}].")
        return np.fromiter(map(self, rows_of(points)), np.int64)

    @property
    def parameters(self) -> tuple[Exact, ...]:
        """The numbers from which the class's `member` makes this hypothesis again."""
        raise InputError(f"{self!r} cannot be written down as numbers.")


@dataclass(frozen=True, repr=False)
class Parametric(Member):
    """Its parameters are its fields in order, but for `d`, `n` and `owner`, which its class has."""

    @property
    def parameters(self) -> tuple[Exact, ...]:
        names = (field.name for field in fields(self) if field.name not in ("d", "n", "owner"))
        return tuple(number for name in names for number in _numbers(getattr(self, name)))


def _numbers(value: Any) -> Iterator[Exact]:
    if isinstance(value, tuple):
        for part in value:
            yield from _numbers(part)
    else:
        yield from value.parameters if isinstance(value, Member) else [value]
