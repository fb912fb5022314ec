"""Testing a child's few candidates on its parent's matrices, before the child is made.

In a dense class most children are this small and die on a cell or two. Copying them out would cost
more than the test.
"""

from typing import Any

import numpy as np

from vcdim.compiled.bits import lowest_bit, popcount
from vcdim.compiled.jit import inline
from vcdim.compiled.lanes import (
    LANES,
    WORD,
    Memory,
    load,
    load_long,
    smaller,
    spread,
    store,
    store_long,
    to_bits,
)
from vcdim.search.shattering.node import HEIGHT, ONES, Node, matrix_of
from vcdim.search.shattering.pairs import lacking, overlap

# The test pays for so many candidates, on so many cells, each of so many loads.
_MOST_CANDIDATES, _MOST_CELLS, _MOST_LOADS = 16, 8, 8
_NO_CELL = 1 << 62
# Offsets from the parent's top: each candidate's partners and count of ones, and one cell's copy.
_PARTNERS, _COUNTS, _COPY = LANES, LANES + 128, LANES + 192


@inline
def look_ahead(memory: Memory, node: Node) -> bool:
    """Narrow the pick's partners, the two words at `node.top`, and say whether enough are left."""
    members, key = load_long(memory, node.top), 0
    if not node.graph or node.wanted < 3 or popcount(members) > _MOST_CANDIDATES:
        return True
    graph = node.graph + node.words * node.stride  # The zipped one has 64 partners side by side.
    for _ in range(min(node.built, _MOST_CELLS)):
        key = _next_cell(memory, node, key)
        cell = key & WORD
        height = memory[cell + HEIGHT]
        if height * node.stride > _MOST_LOADS * LANES or key >> 32 > 1 << node.wanted:
            break
        if height == 1:  # With a constant, the compiler leaves no loop over the words.
            members = _test(memory, node, cell, np.int64(1), members, graph)
        elif height == 2:
            members = _test(memory, node, cell, np.int64(2), members, graph)
        else:
            members = _test(memory, node, cell, height, members, graph)
        if popcount(members) < node.wanted - 1:
            return False
        graph = node.top + _PARTNERS
    store_long(memory, node.top, members)
    return True


@inline
def _next_cell(memory: Memory, node: Node, last: int) -> Any:
    """Go through the cells by the pick's count of ones. A key is that count, and then the cell."""
    least = _NO_CELL
    for i in range(node.built):
        cell = memory[node.cells + i]
        key = memory[cell + ONES + node.pick] << 32 | cell
        least = min(least, key if key > last else _NO_CELL)
    return least


@inline
def _copy_half(memory: Memory, node: Node, cell: int, height: int) -> None:
    """Copy a cell with only the rows in which the pick is 1, and make 1 the rarer label there."""
    matrix, stride, pick = matrix_of(node, cell), node.stride, node.pick
    counts, copy, size = node.top + _COUNTS, node.top + _COPY, spread(memory[cell + ONES + pick])
    for first in range(0, stride, LANES):
        ones = overlap(memory, matrix + first, stride, height, matrix + pick, stride)
        flips = size - ones < ones
        store(memory, counts + first, smaller(ones, size - ones))
        for w in range(height):
            line = matrix + w * stride
            words = (load(memory, line + first) ^ flips) & spread(memory[line + pick])
            store(memory, copy + w * stride + first, words)


@inline
def _test(memory: Memory, node: Node, cell: int, height: int, members: int, graph: int) -> Any:
    """Drop the pairs that half of a cell rules out, and give the members with enough partners."""
    _copy_half(memory, node, cell, height)
    kept, counts, copy = node.top + _PARTNERS, node.top + _COUNTS, node.top + _COPY
    stride, wanted = node.stride, node.wanted - 1
    need, rest = spread(1 << (wanted - 2)), members
    node.work += 40 + (popcount(members) * stride * (height + 2) >> 4)
    while rest:
        one, bit = lowest_bit(rest), rest & -rest
        rest ^= bit
        own, lost = spread(memory[counts + one]), 0
        for first in range(0, stride, LANES):
            both = overlap(memory, copy + first, stride, height, copy + one, stride)
            lost |= to_bits(lacking(both, load(memory, counts + first), own, need)) << first
        partners = load_long(memory, graph + 2 * one) & ~lost
        store_long(memory, kept + 2 * one, partners)
        members ^= bit if popcount(partners & members) < wanted - 1 else 0
        if popcount(members) < wanted:
            return members
    rest = members  # The first ones may have lost partners since.
    while rest:
        one, bit = lowest_bit(rest), rest & -rest
        rest ^= bit
        partners = load_long(memory, kept + 2 * one)
        members ^= bit if popcount(partners & members) < wanted - 1 else 0
    return members
