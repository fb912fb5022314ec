"""The two questions about a circuit: its VC dimension, and its growth at a small n."""

from collections.abc import Generator, Iterator
from math import factorial

import numpy as np

from vcdim.core.arrays import Indices
from vcdim.core.bounds import Bounds, Steps, with_upper, with_witness
from vcdim.core.errors import GaveUp
from vcdim.core.text import counted
from vcdim.search.order_types.annealing import better_ranks
from vcdim.search.order_types.circuit import MOST_ORDER_AXES, Circuit
from vcdim.search.order_types.families import MOST_ORDER_POINTS, SLICE, Workspace, count_family
from vcdim.search.order_types.levels import first_level, next_level

Points = tuple[tuple[int, ...], ...]

# The moves and the slices of work that annealing may spend without a gain.
_GLANCE = 30_000, 5
_LONG_LOOK = 1_000_000, 200
_GROWTH_WORK = 1000 * SLICE  # Some seconds.
_GROWTH_TYPES = 1_000_000


def order_type_steps(circuit: Circuit, bounds: Bounds, most: int) -> Steps:
    """Improve on the bounds, with witnesses of at most `most` points, which are rows of ranks.

    Raises `GaveUp`, after all else, if there are too many order types to try.
    """
    bounds = yield from _annealed(circuit, bounds, most, _GLANCE)
    if bounds.exact or bounds.lower > most:
        return
    try:
        if circuit.d > MOST_ORDER_AXES:
            raise GaveUp(
                f"there are too many order types in {circuit.d} dimensions to try them all"
            )
        for bounds in _exhausted(circuit, bounds, most):  # noqa: B020
            yield bounds
    except GaveUp:
        bounds = yield from _annealed(circuit, bounds, most, _LONG_LOOK)
        if not bounds.exact:
            raise


def _points(ranks: Indices) -> Points:
    return tuple(sorted(map(tuple, ranks.T.tolist())))


def _shattering(bounds: Bounds, ranks: Indices) -> Bounds:
    n = ranks.shape[1]
    reason = f"a search over order types found these points, with all {1 << n:,} labellings"
    return with_witness(bounds, _points(ranks), reason)


def _random_ranks(d: int, n: int) -> Indices:
    return np.random.default_rng(0).random((d, n)).argsort(axis=1)


def _annealed(
    circuit: Circuit, bounds: Bounds, most: int, patience: tuple[int, int]
) -> Generator[Bounds, None, Bounds]:
    while (n := max(int(bounds.lower), 0) + 1) <= min(bounds.upper, most):
        *_, (count, ranks) = better_ranks(circuit, _random_ranks(circuit.d, n), *patience)
        if count < 1 << n:
            break
        yield (bounds := _shattering(bounds, ranks))
    return bounds


def _exhausted(circuit: Circuit, bounds: Bounds, most: int) -> Steps:
    level = first_level(circuit.d)
    for n in range(1, most + 2):
        smaller, (level, _) = level, next_level(circuit, level, 1 << n)
        if not len(level):
            reason = _none_left(circuit, n, len(smaller))
            yield with_upper(bounds, n - 1, reason, "search")
            return
        if bounds.lower < n <= most:
            yield (bounds := _shattering(bounds, level[0].astype(np.int64)))
        if bounds.exact:
            return


def _none_left(circuit: Circuit, n: int, smaller: int) -> str:
    if circuit.d == 1:
        return (
            "the class only compares one coordinate with free thresholds, so all sets that differ "
            f"in it have the same patterns, and {counted(n, 'point')} have fewer than 2^{n}"
        )
    alike = ", up to symmetry," if len(circuit.symmetries) > 1 else ""
    return (
        "the class only compares single coordinates with free thresholds, so only the order of the "
        f"points along each axis matters, and ties never help; a full search found{alike} "
        f"{counted(smaller, 'shattered order type')} of {counted(n - 1, 'point')}, and none stays "
        "shattered with one more"
    )


def best_order_types(circuit: Circuit, n: int) -> Iterator[tuple[int, Points]] | None:
    """Yield ever more patterns on n points, the last the most; `None` unless that takes seconds."""
    if not 0 < n <= MOST_ORDER_POINTS or circuit.d > MOST_ORDER_AXES:
        return None
    types = factorial(n) ** (circuit.d - 1) // len(circuit.symmetries)
    if types > _GROWTH_TYPES:
        return None
    space = Workspace.of(circuit, n)
    space.orders[:] = _random_ranks(circuit.d, n)
    if count_family(space) < 0 or types * space.work[0] > _GROWTH_WORK:
        return None
    return _best_order_types(circuit, n)


def _best_order_types(circuit: Circuit, n: int) -> Iterator[tuple[int, Points]]:
    patience = _GLANCE if circuit.d > 1 else (0, 0)
    best = 0
    for best, ranks in better_ranks(circuit, _random_ranks(circuit.d, n), *patience):
        yield best, _points(ranks)
    level = first_level(circuit.d)
    for size in range(1, n + 1):
        # To beat the best, `size` points need this many patterns: each other at most doubles them.
        level, counts = next_level(circuit, level, (best >> n - size) + 1)
        if not len(level):
            return
    yield int(counts.max()), _points(level[counts.argmax()].astype(np.int64))
