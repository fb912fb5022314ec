"""Functions that never fall when a variable rises."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from vcdim.classes.builtin.boolean.bit_strings import BitStrings, digits
from vcdim.classes.builtin.boolean.boolean_family import BooleanFamily
from vcdim.classes.builtin.boolean.terms import Disjunction, Term
from vcdim.classes.protocol import Theorem
from vcdim.core.arrays import Bools
from vcdim.core.clock import tick
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact


class MonotoneFunctions(BooleanFamily):
    """Disjunctions of any number of terms with no negation. They shatter just the antichains."""

    in_words = "Monotone functions on {} bits"
    most_variables = 20
    counted = negatable = False
    shattered_reason = "none of these points lies below another"

    def __init__(self, n: int) -> None:
        super().__init__(n)
        self._width = comb(n, n // 2)
        self.most_members = 3**self._width  # Hansel 1966.

    def fit_pool(self, pool: BitStrings, labels: Bools) -> Disjunction | None:
        zeros, ones = pool.labelled(labels)
        if not set(zeros).isdisjoint(ones) or any(_below(ones, zeros)):
            return None
        lowest = set(ones).difference(high for _, high in _below(ones, ones))
        return Disjunction(self.n, tuple(Term(code, code) for code in sorted(lowest, reverse=True)))

    def member(self, parameters: Sequence[Exact]) -> Disjunction:
        valid = not len(parameters) % self.n and {*parameters} <= {0, 1}
        return Disjunction.of(self.n, self._checked(parameters, valid))

    def truth_tables(self) -> list[int]:
        tables = [0, 1]
        for done in range(self.n):  # Where the new variable is 1, the function is no smaller.
            tables = [low | high << 2**done for low in tables for high in tables if not low & ~high]
        return tables

    def theorem(self) -> Theorem:
        why = "among more points one is below another (Sperner), and so cannot be the only 1"
        return Theorem(self._width, why, attained=True)

    def shattered_points(self) -> list[str]:
        middle = combinations([1 << i for i in range(self.n)], self.n // 2)
        return [digits(code, self.n) for code in sorted(map(sum, middle))]

    def missing_labelling(self, pool: BitStrings) -> Labelling | None:
        for low, _ in _below(pool.codes, pool.codes):
            return labelling(len(pool), [pool.codes.index(low)])
        return None


def _below(lows: list[int], highs: list[int]) -> Iterator[tuple[int, int]]:
    """Pair each of `highs` with one of `lows` that is strictly below it, if there is one."""
    by_weight = defaultdict(list)
    for low in lows:
        by_weight[low.bit_count()].append(low)
    for high in highs:
        tick()
        lighter = (low for weight in range(high.bit_count()) for low in by_weight[weight])
        if (found := next((low for low in lighter if not low & ~high), None)) is not None:
            yield found, high
