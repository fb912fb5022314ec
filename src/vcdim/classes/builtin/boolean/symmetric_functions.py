"""Functions of the number of 1s."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vcdim.classes.builtin.boolean.bit_strings import BitStrings, code_of, point_set
from vcdim.classes.builtin.boolean.boolean_family import BooleanFamily
from vcdim.classes.protocol import Parametric
from vcdim.core.arrays import Bools, Indices
from vcdim.core.coordinates import first_positions
from vcdim.core.labels import Labelling, labelling
from vcdim.core.numbers import Exact
from vcdim.patterns.cube import Cube


@dataclass(frozen=True, repr=False)
class Symmetric(Parametric):
    """A point with i ones has the label `labels[i]`."""

    labels: Labelling

    def __call__(self, point: Any) -> int:
        return self.labels[code_of(point, len(self.labels) - 1).bit_count()]

    def __repr__(self) -> str:
        counts = ", ".join(str(count) for count, label in enumerate(self.labels) if label)
        return f"the number of 1s is in {{{counts}}}"


class SymmetricFunctions(BooleanFamily):
    """Functions that permuting the variables leaves as they are."""

    in_words = "Symmetric functions on {} bits"
    negatable, tight = False, True
    shattered_reason = "these points have different numbers of 1s"

    def fit_pool(self, pool: BitStrings, labels: Bools) -> Symmetric | None:
        if (labels[_first_alike(pool)] != labels).any():
            return None
        return Symmetric(labelling(self.n + 1, _weights(pool)[labels]))

    def member(self, parameters: Sequence[Exact]) -> Symmetric:
        valid = len(parameters) == self.n + 1 and {*parameters} <= {0, 1}
        return Symmetric(tuple(self._checked(parameters, valid)))

    def truth_tables(self) -> list[int]:
        weights, tables = _weights(self.pool(None)), [0]
        for weight in range(self.n + 1):
            level = point_set((weights == weight).tolist())
            tables += [table | level for table in tables]
        return tables

    def shattered_points(self) -> list[str]:
        return ["1" * weight + "0" * (self.n - weight) for weight in range(self.n + 1)]

    def largest_shattered(self, pool: BitStrings) -> list[int]:
        return list(map(int, np.unique(_first_alike(pool))))

    def missing_labelling(self, pool: BitStrings) -> Labelling | None:
        later = np.flatnonzero(_first_alike(pool) != np.arange(len(pool)))
        return labelling(len(pool), later[:1]) if len(later) else None

    def fast_version_space(self, pool: BitStrings) -> Cube:
        return Cube(_first_alike(pool))


def _weights(pool: BitStrings) -> Indices:
    return np.array([code.bit_count() for code in pool.codes], np.int64)


def _first_alike(pool: BitStrings) -> Indices:
    """For each position, give the first whose point has as many 1s."""
    weights = _weights(pool)
    return first_positions(weights)[weights]
