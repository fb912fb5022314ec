"""Listing order types a point at a time, one of each set that the symmetries make alike.

An order type is given by its ranks: for each axis and point, how many points are lower.
"""

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.jit import kernel, part
from vcdim.core.arrays import Indices
from vcdim.core.clock import now, share, tick
from vcdim.core.errors import GaveUp
from vcdim.search.order_types.circuit import Circuit
from vcdim.search.order_types.families import SLICE, Workspace, checked, count_family

Level = NDArray[np.uint8]  # The ranks of some order types of the same number of points.

_MOST_TYPES = 4_000_000
_BATCH = 4096
_TRIAL_SECONDS = 1.0  # After this, the pace says whether a level can be finished in time.


def first_level(d: int) -> Level:
    """Give the one order type of no points."""
    return np.zeros((1, d, 0), np.uint8)


def next_level(circuit: Circuit, level: Level, least: int) -> tuple[Level, Indices]:
    """Give the order types of one more point that have `least` patterns or more, with their counts.

    They are all there if `level` has all those with half as many, since a point at most doubles
    the patterns. Raises `GaveUp` if they will not fit in memory, or in the time that is left.
    """
    d, n = circuit.d, level.shape[2] + 1
    space, symmetries = Workspace.of(circuit, n), np.array(circuit.symmetries, np.int64)
    batch, counts = np.zeros((_BATCH, d, n), np.uint8), np.zeros(_BATCH, np.int64)
    ranks, state = np.zeros((d, n), np.int64), np.zeros(1, np.int64)
    found: dict[bytes, int] = {}
    start = now()
    while (done := state[0] / (len(level) * n**d)) < 1:
        tick(f"Trying the order types of {n} points", done)
        seconds = now() - start
        if len(found) > _MOST_TYPES or (
            seconds > _TRIAL_SECONDS and seconds * (1 - done) > 2 * share() * done
        ):
            raise GaveUp(f"there are too many order types of {n} points to try them all")
        size = checked(_extend(space, symmetries, level, least, state, ranks, batch, counts), n)
        keys = batch[:size].reshape(size, d * n).view(f"V{d * n}").ravel().tolist()
        found.update(zip(keys, counts[:size].tolist(), strict=True))
    types = np.frombuffer(bytearray().join(found), np.uint8).reshape(len(found), d, n)
    return types, np.fromiter(found.values(), np.int64, len(found))


@part
def _insert(level: Level, parent: int, place: int, ranks: Indices) -> bool:
    """Add a last point, at the ranks that `place` encodes, if none is further from the centre.

    Each order type has a furthest point, whatever symmetry is applied. So none is missed.
    """
    d, n = ranks.shape
    last, furthest = n - 1, 0
    for axis in range(d):
        place, ranks[axis, last] = divmod(place, n)
        furthest += (2 * ranks[axis, last] - last) ** 2
    for point in range(last):
        distance = 0
        for axis in range(d):
            old = np.int64(level[parent, axis, point])
            ranks[axis, point] = old + (old >= ranks[axis, last])
            distance += (2 * ranks[axis, point] - last) ** 2
        if distance > furthest:
            return False
    return True


@part
def _least_image(ranks: Indices, orders: Indices, symmetries: Indices, least: Level) -> None:
    """Write the image that is first in dictionary order, with the points sorted on its axis 0."""
    d, n = ranks.shape
    for g in range(len(symmetries)):
        axes, backwards = symmetries[g, 0], symmetries[g, 1]
        smaller, larger = g == 0, False
        for axis in range(1, d):
            for i in range(n):
                point = orders[axes[0], n - 1 - i if backwards[0] else i]
                rank = ranks[axes[axis], point]
                if backwards[axis]:
                    rank = n - 1 - rank
                larger = not smaller and rank > least[axis, i]
                if larger:
                    break
                smaller = smaller or rank < least[axis, i]
                least[axis, i] = rank
            if larger:
                break
    for i in range(n):
        least[0, i] = i


@kernel
def _extend(
    space: Workspace,
    symmetries: Indices,
    level: Level,
    least: int,
    state: Indices,
    ranks: Indices,
    batch: Level,
    counts: Indices,
) -> int:
    """Try a slice of the places for a new point, from number `state[0]`; say how many are kept."""
    d, n = ranks.shape
    places, size, orders = n**d, 0, space.orders
    parent, place = divmod(state[0], places)
    space.work[0] = 0
    while parent < len(level) and size < len(batch) and space.work[0] < SLICE:
        if _insert(level, parent, place, ranks):
            for axis in range(d):
                for point in range(n):
                    orders[axis, ranks[axis, point]] = point
            counts[size] = count_family(space)
            if counts[size] < 0:
                return -1
            if counts[size] >= least:
                _least_image(ranks, orders, symmetries, batch[size])
                size += 1
        place += 1
        if place == places:
            parent, place = parent + 1, 0
    state[0] = parent * places + place
    return size
