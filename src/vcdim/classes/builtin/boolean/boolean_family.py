"""What the families on the n-cube have in common."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from vcdim.classes.builtin.boolean.bit_strings import BitStrings, digits
from vcdim.classes.builtin.family import Family
from vcdim.core.arguments import option
from vcdim.core.errors import InputError, TooLarge
from vcdim.core.numbers import Exact

MOST_LISTED_VARIABLES = 16  # Up to here, the whole cube is the class's `domain`.


class BooleanFamily(Family):
    """A family on n variables, which permuting the variables leaves as it is."""

    most_variables = 1000
    negatable = True  # Whether negating a variable also does.

    def __init__(self, n: int, *more: int) -> None:
        self.n, self.numbers = n, (n, *more)
        if n > self.most_variables:
            raise TooLarge(f"this family takes up to {self.most_variables:,} variables, not {n:,}.")
        self.coordinates = tuple(f"x{i}" for i in range(1, n + 1))
        if self.tight:
            self.most_members = 1 << len(self.shattered_points())

    @cached_property
    def domain(self) -> BitStrings | None:  # type: ignore[override]
        if self.n > MOST_LISTED_VARIABLES:
            return None
        return BitStrings([digits(code, self.n) for code in range(1 << self.n)], self.n)

    def pool(self, points: Any) -> BitStrings:
        if points is not None:
            return BitStrings.checked(points, self.n)
        if self.domain is None:
            raise TooLarge(
                f"the points of {self!r} are too many to list; the limit is "
                f"{MOST_LISTED_VARIABLES} variables. Give some of them, with {option('pool')}."
            )
        return self.domain

    def symmetries(self) -> list[list[int]] | None:
        if self.domain is None:
            return None
        moves: list[Callable[[str], str]] = [
            lambda x: x[1:] + x[0],
            lambda x: x[1::-1] + x[2:],
        ]
        generators = [[int(move(x), 2) for x in self.domain.names] for move in moves]
        if self.negatable:
            generators.append([code ^ 1 for code in self.domain.codes])
        return generators

    def _checked(self, parameters: Sequence[Exact], valid: bool) -> list[int]:
        """Give a member's parameters, if they are whole numbers and `valid`."""
        if not valid or any(value != int(value) for value in parameters):
            raise InputError(f"these parameters give no member of {self!r}.")
        return list(map(int, parameters))
