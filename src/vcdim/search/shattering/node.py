"""How a node of the search lies in memory.

A node has chosen some points, and holds the candidates for the rest. Its matrices have one column
for each candidate and are stored by 32-bit words of rows: word w of column c is at
`start + w * stride + c`. So one load brings the same rows of a candidate into each lane.

A cell is the rows that share one labelling of the chosen points. It is laid out as its size, its
number of words, whether it is zipped yet, each candidate's count of ones, its matrix, a mask of the
rows that count, and the zipped matrix (see `gather.py`). Bits outside the mask are zero. The pair
graph is a matrix whose rows are the candidates too, and its zipped copy follows it.
"""

from typing import Any

import numpy as np

from vcdim.compiled.bits import popcount
from vcdim.compiled.jit import inline
from vcdim.compiled.lanes import LANES, Memory, counting_from, larger, spread, store

Node = Any

NODE = np.dtype(
    [
        (field, np.int64)
        for field in (
            "wanted",  # How many points are still to choose.
            "count",  # How many candidates there were at first,
            "stride",  # that count rounded up to whole lanes,
            "words",  # and the words in a set of them.
            "branches",  # The node branches only on the candidates before this one.
            "tried",  # How far it is in their order.
            "pick",  # The candidate on which it is branching.
            "built",  # How many cells are built,
            "total",  # out of how many,
            "height",  # and the words in one column of all those built.
            "merge_delay",  # Cells to pass before merging equal rows again; below 0, credit.
            "work",  # Roughly, the cycles spent at this depth.
            # Places in memory:
            "columns",  # each candidate's column in the first node;
            "sources",  # and in the parent;
            "weights",  # the fewest ones that it has in any cell;
            "order",  # the branches, in the order in which to try them;
            "live",  # the set of candidates that can still be in the answer;
            "graph",  # the pairs that can still be in the answer, or 0 if there are too many;
            "halves",  # the cells still to build, each as its size and its place in the parent;
            "cells",  # where each built cell is;
            "top",  # the first free word.
        )
    ]
)

SIZE, HEIGHT, ZIPPED, ONES = 0, 1, 2, LANES  # Offsets in a cell.


@inline
def padded(words: int) -> int:
    return (words + LANES - 1) & -LANES


@inline
def matrix_of(node: Node, cell: int) -> Any:
    return cell + ONES + node.stride


@inline
def mask_of(memory: Memory, node: Node, cell: int) -> Any:
    return matrix_of(node, cell) + memory[cell + HEIGHT] * node.stride


@inline
def zipped_of(memory: Memory, node: Node, cell: int) -> Any:
    return mask_of(memory, node, cell) + padded(memory[cell + HEIGHT])


@inline
def add_cell(memory: Memory, node: Node, size: int) -> Any:
    """Make room for a cell of this many rows, and give its place."""
    cell, height = node.top, (size + 31) >> 5
    memory[cell + SIZE], memory[cell + HEIGHT], memory[cell + ZIPPED] = size, height, 0
    memory[node.cells + node.built] = cell
    node.built, node.height = node.built + 1, node.height + height
    node.top = zipped_of(memory, node, cell) + (height + 1) * node.stride
    return cell


@inline
def holds(memory: Memory, members: int, number: int) -> Any:
    return memory[members + (number >> 5)] >> (number & 31) & 1


@inline
def size_of(memory: Memory, members: int, words: int) -> Any:
    count = 0
    for w in range(words):
        count += popcount(memory[members + w])
    return count


@inline
def lanes_of(memory: Memory, members: int, first: int) -> Any:
    """Give the bits of a set for the lanes that start at `first`."""
    return memory[members + (first >> 5)] >> (first & 31) & (1 << LANES) - 1


@inline
def remove(memory: Memory, members: int, first: int, bits: int) -> None:
    """Take from a set the members `first + i`, for each bit i."""
    memory[members + (first >> 5)] &= ~(bits << (first & 31))


@inline
def lay_out(node: Node, start: int, count: int, cells: int, paired: bool) -> None:
    """Place a node's arrays from `start` on."""
    node.count, node.stride, node.words = count, padded(count), (count + 31) >> 5
    node.built, node.total, node.height = 0, cells, 0
    node.columns = start
    node.sources = node.columns + node.stride + LANES
    node.weights = node.sources + node.stride + LANES
    node.order = node.weights + node.stride
    node.live = node.order + node.stride
    node.halves = node.live + padded(node.words)
    node.cells = node.halves + padded(cells)
    node.top = node.cells + padded(cells)
    node.graph = node.top if paired else 0
    if paired:
        node.top += (2 * node.words + 1) * node.stride


@inline
def fill(memory: Memory, members: int, count: int) -> None:
    """Write the set of the numbers below `count`."""
    for w in range(0, (count + 31) >> 5, LANES):
        left = larger(spread(count) - (counting_from(w) << spread(5)), spread(0))
        partial = (spread(1) << (left & spread(31))) - spread(1)
        store(memory, members + w, partial | (spread(31) < left))
