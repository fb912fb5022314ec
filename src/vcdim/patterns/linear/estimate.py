"""A quick estimate of the number of cells, which decides only whether to refuse a pool at once.

There are two cells for each set of vectors that leaves out vector 0 and has no broken circuit (see
`cells.py`). Random sets show what share of them have none. The work is done modulo a prime, where
a set that passes would also pass in whole numbers.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.core.arrays import Indices
from vcdim.core.binomials import binomial_sum
from vcdim.core.clock import tick

_PRIME = 2**31 - 1
_TRIALS = 64
_MOST_VECTORS = 4000  # Some of the vectors have no more cells than all.
_MOST_RANK = 40  # This rank alone gives more cells than any memory holds.


def _residues(vectors: NDArray[Any]) -> Indices:
    return np.array(vectors[:: len(vectors) // _MOST_VECTORS + 1] % _PRIME, np.int64)


def _contracted(rows: Indices, b: int) -> Indices:
    """Restrict the rows before row b, which is not zero, to its hyperplane."""
    column = rows[b].argmax()
    return np.asarray((rows[:b] * rows[b, column] - np.outer(rows[:b, column], rows[b])) % _PRIME)


def rank_at_least(vectors: NDArray[Any]) -> int:
    """Give a lower bound on the rank, which is nearly always the rank, up to 40."""
    rows, rank = _residues(vectors), 0
    while rank < _MOST_RANK and len(nonzero := np.flatnonzero(rows.any(axis=1))):
        rows = _contracted(rows, nonzero[-1])
        rank += 1
    return rank


def _has_broken_circuit(rows: Indices, chosen: list[int]) -> bool:
    for b in sorted(chosen, reverse=True):
        if not rows[b].any():
            return True
        rows = _contracted(rows, b)
        if not rows.any(axis=1).all():
            return True
    return False


def far_more_cells_than(most: int, vectors: NDArray[Any], rank: int) -> bool:
    """Say whether the estimate is above `most` by three standard errors."""
    if 2**rank > most:
        return True
    rows = _residues(vectors)
    others, largest = len(rows) - 1, 0
    # Small sets pass most often, so take none larger than is needed.
    while largest < rank - 1 and 2 * binomial_sum(others, largest) < 50 * most:
        largest += 1
    sets = binomial_sum(others, largest)
    if 2 * sets <= most:
        return False
    random = np.random.default_rng(0)
    shares = [math.comb(others, size) / sets for size in range(largest + 1)]
    passed = 0
    for size in random.choice(largest + 1, _TRIALS, p=shares):
        tick("Estimating the number of patterns")
        chosen = 1 + random.choice(others, size, replace=False)
        passed += not _has_broken_circuit(rows, chosen.tolist())
    share = passed / _TRIALS
    error = math.sqrt(share * (1 - share) / _TRIALS)
    return 2 * sets * (share - 3 * error) > most
