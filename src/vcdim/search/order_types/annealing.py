"""Looking for an order type with many patterns, by simulated annealing."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.jit import kernel, part
from vcdim.core.arrays import Indices
from vcdim.core.clock import tick
from vcdim.search.order_types.circuit import Circuit
from vcdim.search.order_types.families import SLICE, Workspace, checked, count_family

_BATCH = 1024
_TEMPERATURE = 0.5  # A move that loses k patterns is kept with probability exp(−k/this).


def better_ranks(
    circuit: Circuit, ranks: Indices, moves: int, slices: int
) -> Iterator[tuple[int, Indices]]:
    """Yield ever more patterns, with their ranks, by moving one point along one axis at a time.

    It ends when the points are shattered, or after so many moves or slices of work with no gain.
    """
    d, n = ranks.shape
    space, chance = Workspace.of(circuit, n), np.random.default_rng(0)
    space.orders[:] = ranks.argsort(axis=1)
    best = checked(count_family(space), n)
    yield best, ranks
    state, idle = np.array([best, best]), 0
    space.work[0] = 0
    while best < 1 << n and idle < moves and space.work[0] < slices * SLICE:
        tick(f"Looking for {n} points with more than {best:,} patterns")
        tries = chance.integers((d, n, n), size=(_BATCH, 3))
        losses = chance.exponential(_TEMPERATURE, _BATCH)
        idle += checked(_anneal(space, tries, losses, state), n)
        if state[1] > best:
            best, idle, space.work[0] = int(state[1]), 0, 0
            yield best, space.orders.argsort(axis=1)


@part
def _move(order: Indices, source: int, target: int) -> None:
    step, point = 1 if source < target else -1, order[source]
    for i in range(source, target, step):
        order[i] = order[i + step]
    order[target] = point


@kernel
def _anneal(space: Workspace, tries: Indices, losses: NDArray[np.float64], state: Indices) -> int:
    """Try a slice of the moves, and say how many. `state` is the count now and the best so far."""
    end = space.work[0] + SLICE
    for i in range(len(tries)):
        order, source, target = space.orders[tries[i, 0]], tries[i, 1], tries[i, 2]
        _move(order, source, target)
        count = count_family(space)
        if count < 0:
            return -1
        if count >= state[0] - losses[i]:
            state[0] = count
        else:
            _move(order, target, source)
        if count > state[1] or space.work[0] > end:
            state[1] = max(state[1], count)
            return i + 1
    return len(tries)
