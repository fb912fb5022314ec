"""A local search for large shattered sets. What it fails to find proves nothing.

It holds one point more than the best set so far, and makes the exchange of one point that leaves
the fewest labellings missing. A point that left may not return for a while.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.bits import lowest_bit, popcount
from vcdim.compiled.jit import inline, kernel, part
from vcdim.compiled.lanes import (
    LANES,
    LARGEST,
    WORD,
    Memory,
    as_memory,
    from_bits,
    load,
    spread,
    store,
    to_bits,
)

_TENURE = 6  # The least number of steps for which a point stays away.
BLOCK = 32 * LANES  # The points in one set of lanes.
WALK = np.dtype(
    [(field, np.int64) for field in ("fixed", "size", "found", "most", "work", "seed", "step")]
)

# The scratch memory starts with these, and goes on with each cell's OR and AND of its rows.
_PLANES, _TIES, _FREE, _CELLS = 0, 30 * LANES, 31 * LANES, 32 * LANES


def scratch_words(most: int) -> int:
    return _CELLS + (2 * LANES << most)


@inline
def _random(walk: Any, below: int) -> Any:
    walk.seed = walk.seed * 6364136223846793005 + 1442695040888963407
    return (walk.seed >> 32 & WORD) * below >> 32


@part
def _fill_cells(
    memory: Memory, rows: Memory, traces: Memory, count: int, block: int, size: int
) -> None:
    for at in range(_CELLS, _CELLS + (2 * LANES << size), 2 * LANES):
        store(memory, at, spread(0))
        store(memory, at + LANES, spread(WORD))
    for row in range(count):
        at, bits = _CELLS + 2 * LANES * traces[row], load(rows, LANES * (block * count + row))
        store(memory, at, load(memory, at) | bits)
        store(memory, at + LANES, load(memory, at + LANES) & bits)


@part
def _fewest_missing(memory: Memory, size: int, drop: int, planes: int, free: int) -> Any:
    """Without the point at `drop`, find which free points of the block leave the fewest labellings
    missing. Their counts are binary numbers across `planes` sets, the last marking an overflow.
    """
    for plane in range(planes):
        store(memory, _PLANES + LANES * plane, spread(0))
    missing, bit, last = 0, 1 << drop, _PLANES + LANES * (planes - 1)
    for half in range(1 << (size - 1)):
        one = _CELLS + 2 * LANES * (half + (half & -bit))
        other = one + 2 * LANES * bit
        some = load(memory, one) | load(memory, other)
        every = load(memory, one + LANES) & load(memory, other + LANES)
        carry = ~some | every
        # Only an empty cell has a bit in the AND of its rows that their OR lacks.
        empty = memory[one + LANES] & memory[other + LANES] & ~(memory[one] | memory[other])
        missing += empty & 1
        for at in range(_PLANES, last, LANES):
            digit = load(memory, at)
            store(memory, at, digit ^ carry)
            carry &= digit
        store(memory, last, load(memory, last) | carry)
    ties = load(memory, free)
    if to_bits(ties | spread(0) - ties) == 0:
        return LARGEST
    for plane in range(planes - 1, -1, -1):
        fewer = ties & ~load(memory, _PLANES + LANES * plane)
        if to_bits(fewer | spread(0) - fewer):
            ties = fewer
        else:
            missing += 1 << plane
    store(memory, _TIES, ties)
    return missing


@part
def _any_tie(memory: Memory, walk: Any) -> Any:
    count = 0
    for w in range(LANES):
        count += popcount(memory[_TIES + w])
    skip, w = _random(walk, count), 0
    while skip >= popcount(memory[_TIES + w]):
        skip -= popcount(memory[_TIES + w])
        w += 1
    word = memory[_TIES + w]
    for _ in range(skip):
        word &= word - 1
    return 32 * w + lowest_bit(word)


@part
def _trace(traces: Memory, column: NDArray[np.uint32], count: int, place: int) -> None:
    """Make bit `place` of each row's trace its label in this column."""
    bit = spread(1 << place)
    for row in range(0, count, LANES):
        labels = from_bits(np.int64(column[row >> 5]) >> (row & 31))
        store(traces, row, load(traces, row) & ~bit | labels & bit)


@kernel
def tabu_search(
    by_point: NDArray[np.uint32],
    by_row: NDArray[np.uint32],
    count: int,
    scratch: NDArray[np.uint32],
    trace_words: NDArray[np.uint32],
    held: NDArray[np.int64],
    best: NDArray[np.int64],
    barred: NDArray[np.int64],
    walks: Any,
    until: int,
) -> None:
    """Walk on from the `size` points in `held`, keeping the first `fixed`, until the work is done.

    Each shattered set met goes into `best`, with its size in `found`, and the walk goes on with one
    point more, up to `most`. `by_row` holds, block by block, the lanes of each of the `count` rows.
    `barred` is the step at which each point is free again.
    """
    memory, rows, traces = as_memory(scratch), as_memory(by_row), as_memory(trace_words)
    walk, points = walks[0], len(barred)
    for row in range(0, count, LANES):
        store(traces, row, spread(0))
    for place in range(walk.size):
        _trace(traces, by_point[held[place]], count, place)
    planes, newest = walk.size + 1, -1
    while walk.work < until:
        walk.step += 1
        size, fewest, ties, drop, add = walk.size, LARGEST, 0, -1, -1
        for block in range((points + BLOCK - 1) // BLOCK):
            _fill_cells(memory, rows, traces, count, block, size)
            store(memory, _FREE, spread(0))
            for point in range(block * BLOCK, min((block + 1) * BLOCK, points)):
                memory[_FREE + (point >> 5) % LANES] |= (barred[point] <= walk.step) << (point & 31)
            for place in range(walk.fixed, size):
                if place != newest:
                    missing = _fewest_missing(memory, size, place, planes, np.int64(_FREE))
                    if missing < fewest:
                        fewest, ties = missing, 0
                    if missing == fewest < LARGEST:
                        ties += 1
                        if _random(walk, ties) == 0:
                            drop, add = place, block * BLOCK + _any_tie(memory, walk)
            walk.work += 1500 + 5 * count + (size * (planes + 4) << size - 1)
        newest = drop
        if add < 0:
            continue
        barred[held[drop]] = walk.step + _TENURE + _random(walk, np.int64(4 * _TENURE))
        held[drop] = add
        _trace(traces, by_point[add], count, drop)
        planes = 3
        while 1 << planes - 2 <= fewest:
            planes += 1
        if fewest == 0:
            for place in range(size):
                best[place] = held[place]
            walk.found = size
            if size == walk.most:
                break
            # The new place holds a copy of a point, which the next step is free to replace.
            held[size], newest, planes = add, -1, size + 2
            _trace(traces, by_point[add], count, size)
            walk.size += 1
