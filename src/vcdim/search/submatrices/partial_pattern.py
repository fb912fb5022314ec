"""A node of the search: the places of the pattern that are open, and the candidates for each.

The places are numbered in the order x1, h1, x2, h2, ..., so a place's last bit is its side. Each
node has its own block, of the lines that are candidates. All nodes lie in one array, so that the
search can stop and resume.
"""

from typing import NamedTuple

import numpy as np

from vcdim.compiled.bits import ZERO, extract, lowest_bit, popcount
from vcdim.compiled.jit import inline, kernel, part
from vcdim.core.arrays import Indices, Words
from vcdim.search.submatrices.block import COLUMNS, ROWS, Block, Sides, size_of

# A node's header. It tries lines of the set `CHOSEN`, and the first `UNTRIED` `branches` are left.
PARENT, END, CHOSEN, UNTRIED, _COLUMNS, _ROWS, _SETS, _HEADER = range(8)
UNKNOWN = -1  # In place of `UNTRIED`, until the branches are listed.
COMPLETE = -1  # In place of `CHOSEN`, if no place is left to fill.


class Node(NamedTuple):
    header: Indices
    block: Block
    places: Indices
    sets: Words  # Of candidates, for each of the places.
    branches: Indices
    zeros: Sides  # For a co-matching, those of each line that may be on the diagonal.


@kernel
def node_size(columns: int, rows: int, sets: int) -> int:
    """Count the words that a node takes."""
    bits = columns * _words(rows) + rows * _words(columns)
    return int(_HEADER + 2 * (bits + columns + rows) + sets * (1 + _words(max(columns, rows))))


@kernel
def node_at(memory: Indices, at: int) -> Node:
    columns, rows, count = memory[at + _COLUMNS], memory[at + _ROWS], memory[at + _SETS]
    header, rest = memory[at : at + _HEADER], memory[at + _HEADER :]
    positions, rest = (rest[:columns], rest[columns : columns + rows]), rest[columns + rows :]
    branches, rest = rest[: columns + rows], rest[columns + rows :]
    places, words = rest[:count], rest[count:].view(np.uint64)
    sets, words = _table(words, count, max(columns, rows))
    by_column, words = _table(words, columns, rows)
    by_row, words = _table(words, rows, columns)
    column_zeros, words = _table(words, columns, rows)
    zeros = column_zeros, _table(words, rows, columns)[0]
    return Node(header, Block((by_column, by_row), positions), places, sets, branches, zeros)


@kernel
def put_node(
    memory: Indices, at: int, parent: int, block: Block, places: Indices, sets: Words
) -> Node:
    """Write a node with these sets of candidates, and only the lines that are in one."""
    kept = all_candidates(places, sets)
    counts = size_of(kept, COLUMNS), size_of(kept, ROWS)
    memory[at + _COLUMNS], memory[at + _ROWS], memory[at + _SETS] = counts[0], counts[1], len(sets)
    memory[at + END] = at + node_size(counts[0], counts[1], len(sets))
    memory[at + PARENT], memory[at + UNTRIED] = parent, UNKNOWN
    node: Node = node_at(memory, at)
    for side in range(2):
        lines, positions, count = node.block.lines[side], node.block.positions[side], 0
        for i in range(kept.shape[1]):
            word = kept[side, i]
            while word:
                line = 64 * i + lowest_bit(word)
                positions[count] = block.positions[side][line]
                _gather(block.lines[side], line, kept, 1 - side, lines, count)
                count += 1
                word &= word - np.uint64(1)
    for j in range(len(places)):
        node.places[j] = places[j]
        _gather(sets, j, kept, places[j] & 1, node.sets, j)
    return node


@kernel
def all_candidates(places: Indices, sets: Words) -> Words:
    """Give, for each side, the lines that are candidates for some place."""
    union = np.zeros((2, sets.shape[1]), np.uint64)
    for j in range(len(places)):
        for i in range(sets.shape[1]):
            union[places[j] & 1, i] |= sets[j, i]
    return union


@inline
def _words(bits: int) -> int:
    return (bits + 63) >> 6


@kernel
def _table(words: Words, count: int, bits: int) -> tuple[Words, Words]:
    """Split off `count` sets of numbers below `bits`."""
    size = count * _words(bits)
    return words[:size].reshape((count, _words(bits))), words[size:]


@part
def _gather(source: Words, row: int, kept: Words, side: int, target: Words, into: int) -> None:
    """Copy the bits of a row that are in `kept[side]`, side by side."""
    word, filled, at = ZERO, 0, 0
    for i in range(source.shape[1]):
        bits, count = extract(source[row, i], kept[side, i]), popcount(kept[side, i])
        word |= bits << np.uint64(filled)
        filled += count
        if filled >= 64:
            target[into, at] = word
            filled -= 64
            at += 1
            word = bits >> np.uint64(count - filled) if filled else ZERO
    for i in range(at, target.shape[1]):
        target[into, i] = word
        word = ZERO
