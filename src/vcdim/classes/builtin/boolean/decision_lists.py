"""Decision lists whose tests are single literals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import comb
from typing import Any

from vcdim.classes.builtin.boolean.bit_strings import (
    BitStrings,
    bit_string,
    point_set,
    with_single_one,
)
from vcdim.classes.builtin.boolean.boolean_family import BooleanFamily
from vcdim.classes.protocol import Parametric, Theorem
from vcdim.core.arrays import Bools
from vcdim.core.clock import ticking
from vcdim.core.numbers import Exact

Rule = tuple[int, int, int]  # A variable, counted from 0; its value; and the label that follows.


@dataclass(frozen=True, repr=False)
class DecisionList(Parametric):
    """The first rule that applies gives the label; if none does, it is `default`."""

    n: int
    rules: tuple[Rule, ...]
    default: int

    def __call__(self, point: Any) -> int:
        bits = bit_string(point, self.n)
        labels = (label for i, value, label in self.rules if int(bits[i]) == value)
        return next(labels, self.default)

    def __repr__(self) -> str:
        tests = (f"{y} if {'' if value else 'not '}x{i + 1} else " for i, value, y in self.rules)
        return f"{''.join(tests)}{self.default}"


class DecisionLists(BooleanFamily):
    """Rivest's 1-decision lists, of any length."""

    in_words = "Decision lists on {} bits"
    shattered_reason = "one after another, each of these points has a literal that it alone meets"

    @cached_property
    def most_members(self) -> int:  # type: ignore[override]
        """Count the functions by their k relevant variables.

        Rules in a row with one label form a layer, in which order does not matter. For k above 1 a
        function is an ordered partition into layers whose last has two variables or more, with a
        sign for each variable and a first label.
        """
        total, by_layers = 2 + 2 * self.n, [0, 1]  # Ordered partitions, by their number of parts.
        for k in range(2, self.n + 1):
            ending_in_one = k * sum(by_layers)
            pairs = enumerate(zip([0, *by_layers], [*by_layers, 0], strict=True))
            by_layers = [parts * (fewer + same) for parts, (fewer, same) in pairs]
            total += comb(self.n, k) * 2 ** (k + 1) * (sum(by_layers) - ending_in_one)
        return total

    def fit_pool(self, pool: BitStrings, labels: Bools) -> DecisionList | None:
        """Take any rule that is right on the points that are left: none can be a wrong choice."""
        ones, left = point_set(labels.tolist()), pool.everything
        rules: list[Rule] = []
        while left & ones and left & ~ones:
            for i, value in product(range(self.n), (1, 0)):
                reached = pool.literals[i][value] & left
                if reached and reached & ones in (0, reached):
                    break
            else:
                return None
            rules.append((i, value, int(reached & ones != 0)))
            left ^= reached
        return DecisionList(self.n, tuple(rules), int(left & ones != 0))

    def member(self, parameters: Sequence[Exact]) -> DecisionList:
        tested, bits = parameters[:-1:3], [*parameters[1::3], *parameters[2::3], *parameters[-1:]]
        valid = len(parameters) % 3 == 1 and {*tested} <= {*range(self.n)} and {*bits} <= {0, 1}
        *numbers, default = self._checked(parameters, valid)
        rules = zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)
        return DecisionList(self.n, tuple(rules), default)

    def truth_tables(self) -> set[int]:
        cube = self.pool(None)
        literals = [side for sides in cube.literals for side in sides]
        tables = newest = {0, cube.everything}
        for _ in range(self.n):  # Put one more rule in front, with the label 1 or 0.
            longer = {table | literal for table in ticking(newest) for literal in literals}
            longer |= {table & literal for table in ticking(newest) for literal in literals}
            tables, newest = tables | longer, longer - tables
        return tables

    def theorem(self) -> Theorem:
        why = "a decision list is a halfspace, with weights that halve from rule to rule"
        return Theorem(self.n + 1, why, attained=True)

    def shattered_points(self) -> list[str]:
        return [*with_single_one(self.n), "0" * self.n]

    def meets_criterion(self, pool: BitStrings) -> bool:
        left = pool.everything
        while found := pool.singled_out(left):
            left ^= found
        return not left
