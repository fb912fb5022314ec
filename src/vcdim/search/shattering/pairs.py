"""Pruning on counts.

Every cell must shatter the r points still to choose. So in every cell a candidate needs 2^(r-1)
ones and as many zeros, and a pair of candidates needs 2^(r-2) rows for each of 00, 01, 10 and 11.
"""

from typing import Any

import numpy as np

from vcdim.compiled.bits import lowest_bit, popcount
from vcdim.compiled.jit import inline, part
from vcdim.compiled.lanes import (
    LANES,
    WORD,
    Lanes,
    Memory,
    from_bits,
    load,
    most_tallies,
    smaller,
    spread,
    store,
    tally,
    to_bits,
    total,
    union,
)
from vcdim.search.shattering.node import (
    HEIGHT,
    ONES,
    SIZE,
    Node,
    holds,
    lanes_of,
    mask_of,
    matrix_of,
    remove,
)

SHORT = 64  # The most rows in a cell that `drop_pairs_across` takes.


@inline
def overlap(memory: Memory, at: int, stride: int, height: int, rows: int, step: int) -> Lanes:
    """Count the ones that the columns from `at` on have in `rows`, whose words are `step` apart."""
    count, most = spread(0), most_tallies()
    while height > most:
        count += _short_overlap(memory, at, stride, most, rows, step)
        at, rows, height = at + most * stride, rows + most * step, height - most
    return count + _short_overlap(memory, at, stride, height, rows, step)


@inline
def _short_overlap(memory: Memory, at: int, stride: int, height: int, rows: int, step: int) -> Any:
    count = tally(load(memory, at) & spread(memory[rows]))
    while height > 1:
        at, rows, height = at + stride, rows + step, height - 1
        count += tally(load(memory, at) & spread(memory[rows]))
    return total(count)


@inline
def lacking(both: Lanes, ones: Lanes, own: Lanes, need: Lanes) -> Lanes:
    """Give all ones for each pair that lacks rows for some labelling.

    One count decides all four, and 00 has as many rows as 11, since 1 is the rarer label.
    """
    return smaller(both, smaller(ones, own) - both) < need


@inline
def drop_light(memory: Memory, node: Node, cell: int) -> None:
    """Make 1 each candidate's rarer label in a cell, and drop those that have it too seldom.

    Flipping a column in one cell does not change what that cell shatters.
    """
    size, height = spread(memory[cell + SIZE]), memory[cell + HEIGHT]
    matrix, mask = matrix_of(node, cell), mask_of(memory, node, cell)
    need, stride, weights = spread(1 << (node.wanted - 1)), node.stride, node.weights
    for first in range(0, stride, LANES):
        ones = overlap(memory, matrix + first, stride, height, mask, np.int64(1))
        flips = size - ones < ones
        if to_bits(flips):
            for w in range(height):
                at = matrix + w * stride + first
                store(memory, at, load(memory, at) ^ (flips & spread(memory[mask + w])))
        ones = smaller(ones, size - ones)
        store(memory, cell + ONES + first, ones)
        remove(memory, node.live, first, to_bits(ones < need))
        if node.built > 1:
            ones = smaller(ones, load(memory, weights + first))
        store(memory, weights + first, ones)
    node.work += height * stride >> 3


@inline
def _drop_pairs(memory: Memory, node: Node, cell: int, height: int) -> None:
    matrix, need = matrix_of(node, cell), spread(1 << (node.wanted - 2))
    stride, words, live, graph = node.stride, node.words, node.live, node.graph
    tested = 0
    for first in range(0, stride, LANES):
        alive = lanes_of(memory, live, first)
        if not alive:
            continue
        ones, own_word, own_shift = load(memory, cell + ONES + first), first >> 5, first & 31
        later = -1 << own_shift  # Each pair is tested from its earlier end, which tells the other.
        for w in range(own_word, words):
            at, others, lost = graph + w * stride + first, memory[live + w] & later, spread(0)
            if words > 2:  # In a small graph nearly all are partners of some lane.
                others &= union(load(memory, at) & from_bits(alive))
            tested += popcount(others)
            while others:
                other, bit = 32 * w + lowest_bit(others), others & -others
                others ^= bit
                both = overlap(memory, matrix + first, stride, height, matrix + other, stride)
                fails = lacking(both, ones, spread(memory[cell + ONES + other]), need)
                lost |= fails & spread(bit)
                memory[graph + own_word * stride + other] &= ~(to_bits(fails) << own_shift)
            store(memory, at, load(memory, at) & ~lost)
            later = -1
    node.work += tested * (height + 2)


@part
def drop_pairs(memory: Memory, node: Node, cell: int) -> None:
    """Drop from the pair graph the pairs that a cell rules out, which include its loops."""
    height = memory[cell + HEIGHT]
    # Each case is compiled apart, without the loops that its height does not need.
    if height == 1:
        _drop_pairs(memory, node, cell, np.int64(1))
    elif height == 2:
        _drop_pairs(memory, node, cell, np.int64(2))
    elif height == 3:
        _drop_pairs(memory, node, cell, np.int64(3))
    elif height == 4:
        _drop_pairs(memory, node, cell, np.int64(4))
    elif height <= most_tallies():
        _drop_pairs(memory, node, cell, height)
    else:
        _drop_pairs(memory, node, cell, height)


@part
def drop_pairs_across(memory: Memory, node: Node, cells: int) -> None:
    """Do the same for the last few cells built, one in each lane, so no lane tests a lost pair."""
    table, stride, graph, live, words = node.top, node.stride, node.graph, node.live, node.words
    # For each candidate the table has its count of ones, and its two words, in every cell.
    two_words = False
    for lane in range(LANES):
        cell = memory[node.cells + node.built - 1 - min(lane, cells - 1)]
        matrix, second = matrix_of(node, cell), WORD if memory[cell + HEIGHT] > 1 else 0
        two_words |= second != 0
        for c in range(node.count):
            at = table + 3 * LANES * c + lane
            memory[at] = memory[cell + ONES + c]
            memory[at + LANES] = memory[matrix + c]
            memory[at + 2 * LANES] = memory[matrix + stride + c] & second
    need, tested = spread(1 << (node.wanted - 2)), 0
    for one in range(node.count):
        if not holds(memory, live, one):
            continue
        at, own_word, own_bit = table + 3 * LANES * one, one >> 5, 1 << (one & 31)
        own, low, high = load(memory, at), load(memory, at + LANES), load(memory, at + 2 * LANES)
        later = -own_bit
        for w in range(own_word, words):
            others, lost = memory[graph + w * stride + one] & memory[live + w] & later, 0
            tested += popcount(others)
            while others:
                other, bit = 32 * w + lowest_bit(others), others & -others
                others ^= bit
                at = table + 3 * LANES * other
                both = tally(low & load(memory, at + LANES))
                if two_words:
                    both += tally(high & load(memory, at + 2 * LANES))
                fails = -1 if to_bits(lacking(total(both), load(memory, at), own, need)) else 0
                lost |= bit & fails
                memory[graph + own_word * stride + other] &= ~(own_bit & fails)
            memory[graph + w * stride + one] &= ~lost
            later = -1
    node.work += 4 * tested + 20 * node.count


@part
def drop_non_partners(memory: Memory, node: Node, members: int) -> None:
    """Drop from a set those that some cell rules out as partners of the pick."""
    stride, pick, need = node.stride, node.pick, spread(1 << (node.wanted - 2))
    for i in range(node.built):
        cell = memory[node.cells + i]
        height, matrix = memory[cell + HEIGHT], matrix_of(node, cell)
        own = spread(memory[cell + ONES + pick])
        for first in range(0, stride, LANES):
            if lanes_of(memory, members, first):
                both = overlap(memory, matrix + first, stride, height, matrix + pick, stride)
                ones = load(memory, cell + ONES + first)
                remove(memory, members, first, to_bits(lacking(both, ones, own, need)))
                node.work += height + 2
