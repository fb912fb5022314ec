"""Sums of some of the variables, modulo 2."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

from vcdim.classes.builtin.boolean.bit_strings import (
    BitStrings,
    bit_string,
    digits,
    with_single_one,
)
from vcdim.classes.builtin.boolean.boolean_family import BooleanFamily
from vcdim.classes.protocol import Parametric
from vcdim.core.arrays import Bools
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact


@dataclass(frozen=True, repr=False)
class Parity(Parametric):
    """It is 1 where an odd number of the variables are that have a 1 in `used`."""

    used: Labelling

    def __call__(self, point: Any) -> int:
        return list(compress(bit_string(point, len(self.used)), self.used)).count("1") % 2

    def __repr__(self) -> str:
        return " xor ".join(f"x{i}" for i, used in enumerate(self.used, 1) if used) or "0"


class Parities(BooleanFamily):
    """The linear functions over the field of two elements, without their negations."""

    in_words = "Parities on {} bits"
    negatable, tight = False, True
    shattered_reason = "these points are linearly independent modulo 2"

    def fit_pool(self, pool: BitStrings, labels: Bools) -> Parity | None:
        # An equation is a point's code, with its label as one more bit at the low end.
        pivots: dict[int, int] = {}
        for code, label in zip(pool.codes, labels.tolist(), strict=True):
            if _eliminate(2 * code + label, pivots) == 1:  # It says 0 = 1.
                return None
        used = 0
        for equation in sorted(pivots.values()):
            code, label = divmod(equation, 2)
            if (code & used).bit_count() % 2 != label:
                used |= 1 << code.bit_length() - 1
        return Parity(tuple(map(int, digits(used, self.n))))

    def member(self, parameters: Sequence[Exact]) -> Parity:
        valid = len(parameters) == self.n and {*parameters} <= {0, 1}
        return Parity(tuple(self._checked(parameters, valid)))

    def truth_tables(self) -> list[int]:
        tables = [0]
        for _, ones in self.pool(None).literals:
            tables += [table ^ ones for table in tables]
        return tables

    def shattered_points(self) -> list[str]:
        return with_single_one(self.n)

    def largest_shattered(self, pool: BitStrings) -> list[int]:
        pivots: dict[int, int] = {}
        return [i for i, code in enumerate(pool.codes) if _eliminate(code, pivots)]

    def missing_labelling(self, pool: BitStrings) -> Labelling | None:
        """Give 1 to one point that is a sum of others."""
        dependent = set(range(len(pool))).difference(self.largest_shattered(pool))
        return labelling(len(pool), [min(dependent)]) if dependent else None


def _eliminate(row: int, pivots: dict[int, int]) -> int:
    """Reduce a row by `pivots`, which are keyed by their length; what is left joins them."""
    while row.bit_length() in pivots:
        row ^= pivots[row.bit_length()]
    if row:
        pivots[row.bit_length()] = row
    return row
