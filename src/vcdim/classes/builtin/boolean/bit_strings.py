"""Points of the n-cube. The variable x1 is the leftmost digit, and so the highest bit of a code."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from vcdim.core.arrays import Bools
from vcdim.core.coordinates import CoordinatePool
from vcdim.core.errors import InputError
from vcdim.core.labels import bits_text
from vcdim.core.pool import NamedPool, as_name
from vcdim.core.text import counted, name_text

_DIGITS = {0: "0", 1: "1", "0": "0", "1": "1"}


def bit_string(point: Any, n: int) -> str:
    """Check a point, which may also be given as a row of 0s and 1s."""
    text = point = as_name(point)
    if isinstance(point, tuple) or (n == 1 and point in (0, 1)):
        row = point if isinstance(point, tuple) else (point,)
        text = "".join(_DIGITS.get(bit, "?") for bit in row)
    if not isinstance(text, str) or len(text) != n or text.strip("01"):
        example = ("01" * n)[:n] if n <= 32 else "0101…"
        raise InputError(
            f'a point must be a string of {counted(n, "bit")}, such as "{example}", '
            f"but one is {point!r:.80}."
        )
    return text


def code_of(point: Any, n: int) -> int:
    """Read a point as a binary number."""
    return int(bit_string(point, n), 2)


def digits(code: int, n: int) -> str:
    """Undo `code_of`."""
    return format(code, f"0{n}b")


def with_single_one(n: int) -> list[str]:
    """List the points with a single 1."""
    return ["0" * i + "1" + "0" * (n - i - 1) for i in range(n)]


def with_single_zero(n: int) -> list[str]:
    """List the points with a single 0."""
    return ["1" * i + "0" + "1" * (n - i - 1) for i in range(n)]


def point_set(marked: Iterable[int]) -> int:
    """Make the number whose bit i says whether position i is marked."""
    return int("0" + bits_text(marked)[::-1], 2)


class BitStrings(NamedPool):
    """A pool on the n-cube. A set of its points is a number, as `point_set` gives it."""

    names: Sequence[str]

    def __init__(self, names: Sequence[str], n: int) -> None:
        self.names, self.n = names, n
        self.everything = (1 << len(names)) - 1  # The set of all the points.

    @classmethod
    def checked(cls, points: Any, n: int) -> "BitStrings":
        """Take bit strings, rows of bits, or what a file of either was read as."""
        if isinstance(points, cls) and points.n == n:
            return points
        if isinstance(points, CoordinatePool) and points.dimension == 1:
            # A column of bit strings was read as numbers, which dropped the leading zeros.
            points = [name_text(number).zfill(n) for number in points]
        return cls([bit_string(point, n) for point in NamedPool.of(points)], n)

    def take(self, positions: Iterable[int]) -> "BitStrings":
        return BitStrings([self.names[i] for i in positions], self.n)

    def locate(self, point: Any) -> int:
        return super().locate(bit_string(point, self.n))

    @cached_property
    def codes(self) -> list[int]:
        return [int(name, 2) for name in self.names]

    def labelled(self, labels: Bools) -> tuple[list[int], list[int]]:
        """Give the codes of the points with label 0, and of those with label 1."""
        sides: tuple[list[int], list[int]] = [], []
        for code, label in zip(self.codes, labels.tolist(), strict=True):
            sides[label].append(code)
        return sides

    @cached_property
    def literals(self) -> list[tuple[int, int]]:
        """For each variable, the set of the points where it is 0, and that where it is 1."""
        columns = ("".join(name[i] for name in reversed(self.names)) for i in range(self.n))
        ones = (int("0" + column, 2) for column in columns)
        return [(self.everything ^ points, points) for points in ones]

    def singled_out(self, among: int, values: Sequence[int] = (0, 1)) -> int:
        """Give those of a set's points that are alone in it with one of `values` at a variable."""
        found = 0
        for sides in self.literals:
            for value in values:
                if (points := sides[value] & among).bit_count() == 1:
                    found |= points
        return found
