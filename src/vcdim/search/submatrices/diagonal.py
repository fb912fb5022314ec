"""The zeros that are worth a place on the diagonal of a co-matching.

A line's own zeros are those that are ones in every other line that has all its ones. At any other
zero, it could give its place to a fuller line.
"""

import numpy as np

from vcdim.compiled.bits import ONE, ZERO, lowest_bit
from vcdim.compiled.bitsets import numbers_in, toggle
from vcdim.compiled.conversions import transpose_bits
from vcdim.compiled.jit import kernel, part
from vcdim.core.arrays import Words
from vcdim.search.submatrices.block import size_of
from vcdim.search.submatrices.partial_pattern import Node, all_candidates

_MOST_COMPARED = 10_000  # Comparing more lines would take too long between two ticks.


@kernel
def set_own_zeros(node: Node) -> None:
    """Set the zeros that both their free lines own, and drop the lines that have none."""
    sets, zeros = node.sets, node.zeros
    live = all_candidates(node.places, sets)
    ones, fuller = np.empty(sets.shape[1], np.uint64), np.empty(sets.shape[1], np.uint64)
    for side in range(2):
        lines, crossing = node.block.lines[side], node.block.lines[1 - side]
        for line in numbers_in(sets[side]):
            for i in range(lines.shape[1]):
                ones[i] = lines[line, i] & live[1 - side, i]
                zeros[side][line, i] = ~lines[line, i] & sets[1 - side, i]
            if len(lines) <= _MOST_COMPARED:
                for i in range(crossing.shape[1]):
                    fuller[i] = sets[side, i]
                toggle(fuller, line)
                _keep_ones_of(crossing, ones[: lines.shape[1]], fuller)
                _keep_ones_of(lines, fuller[: crossing.shape[1]], zeros[side][line])
            if not size_of(zeros[side], line):  # At once, so that one of equal lines is kept.
                toggle(sets[side], line)
    for side in range(2):
        _keep_mutual(zeros[side], zeros[1 - side], sets, side)


@part
def _keep_ones_of(lines: Words, some: Words, cells: Words) -> None:
    """Keep the cells in which all of some lines have a one."""
    for j in range(len(some)):
        word = some[j]
        while word:
            line, left = 64 * j + lowest_bit(word), ZERO
            for i in range(lines.shape[1]):
                cells[i] &= lines[line, i]
                left |= cells[i]
            if not left:
                return
            word &= word - ONE


@kernel
def _keep_mutual(zeros: Words, crossing_zeros: Words, sets: Words, side: int) -> None:
    """Keep the zeros that the crossing line has too, and the lines that have such a zero."""
    mutual = np.empty_like(zeros)
    transpose_bits(crossing_zeros, mutual, np.empty(64, np.uint64))
    for line in numbers_in(sets[side]):
        for i in range(zeros.shape[1]):
            zeros[line, i] &= mutual[line, i] & sets[1 - side, i]
        if not size_of(zeros, line):
            toggle(sets[side], line)
