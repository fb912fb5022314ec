"""Bounds on a co-matching, from colouring lines or zeros so that it has at most one of each colour.

With one colour fewer than the pairs that it needs, it must use something that is left over. Those
are the branches.
"""

import numpy as np

from vcdim.compiled.bits import ONE, ZERO, lowest_bit, popcount
from vcdim.compiled.bitsets import first_numbers, has, numbers_in, toggle
from vcdim.compiled.conversions import transpose_bits
from vcdim.compiled.jit import inline, kernel, part
from vcdim.core.arrays import Indices, Words
from vcdim.search.submatrices.block import COLUMNS, ROWS, shared, size_of, sort_by
from vcdim.search.submatrices.partial_pattern import Node

_MOST_ZEROS = 3000
_ZEROS_PER_PAIR = 100  # With more, their colours are seldom few enough to pay.


@kernel
def uncoloured_lines(node: Node, side: int, need: int) -> Indices:
    """List the free lines of a side that are left over, those that leave least room first."""
    lines, zeros, sets = node.block.lines[side], node.zeros[side], node.sets
    order: Indices = numbers_in(sets[side])
    fitting = np.zeros((len(lines), node.block.lines[1 - side].shape[1]), np.uint64)
    _join_fitting(lines, zeros, node.places, sets, side, need, order, fitting)
    room = np.empty(len(lines), np.int64)
    for line in order:
        room[line] = shared(lines, line, sets, 1 - side) * (size_of(fitting, line) + 1)
    sort_by(room, order)
    colours, count = np.zeros((need, fitting.shape[1]), np.uint64), 0
    for line in order:
        if shared(fitting, line, sets, side) < need - 1:
            toggle(sets[side], line)
            continue
        colour = 0
        while colour < need - 1 and shared(fitting, line, colours, colour):
            colour += 1
        colours[colour, line >> 6] |= ONE << np.uint64(line & 63)
        if colour == need - 1:
            order[count] = line
            count += 1
    return order[:count][::-1].copy()


@part
def _join_fitting(
    lines: Words,
    zeros: Words,
    places: Indices,
    sets: Words,
    side: int,
    need: int,
    order: Indices,
    fitting: Words,
) -> None:
    """Join the lines that may share a co-matching."""
    for later in range(len(order)):
        line = order[later]
        for earlier in range(later):
            other, count, there, back = order[earlier], 0, ZERO, ZERO
            for i in range(lines.shape[1]):
                ones, others = (
                    lines[line, i] & sets[1 - side, i],
                    lines[other, i] & sets[1 - side, i],
                )
                count += popcount(ones & others)
                there |= zeros[line, i] & others
                back |= zeros[other, i] & ones
            fit, j = count >= need - 2 and there != ZERO and back != ZERO, 2
            while fit and j < len(places):
                fit = places[j] & 1 == side or _meet(lines, line, other, sets, j)
                j += 1
            if fit:
                fitting[line, other >> 6] |= ONE << np.uint64(other & 63)
                fitting[other, line >> 6] |= ONE << np.uint64(line & 63)


@inline
def _meet(lines: Words, line: int, other: int, sets: Words, which: int) -> bool:
    for i in range(lines.shape[1]):  # noqa: SIM110
        if lines[line, i] & lines[other, i] & sets[which, i]:
            return True
    return False


@kernel
def uncoloured_zeros(node: Node, need: int, side: int, branches: Indices) -> tuple[int, Indices]:
    """Give a side and its lines with a zero that is left over, if fewer than these `branches`.

    Two zeros may share a co-matching if the other two corners of their rectangle are ones.
    """
    lines, sets, count = node.block.lines, node.sets, 0
    free = numbers_in(sets[COLUMNS]), numbers_in(sets[ROWS])
    for column in free[COLUMNS]:
        count += shared(node.zeros[COLUMNS], column, sets, ROWS)
    if count > min(_MOST_ZEROS, _ZEROS_PER_PAIR * need):
        return side, branches
    weights = np.empty((2, 64 * sets.shape[1]), np.int64)
    for axis in range(2):
        for line in free[axis]:
            weights[axis, line] = shared(lines[axis], line, sets, 1 - axis)
    cells, keys = np.empty((2, count), np.int64), np.empty(count, np.int64)
    count = 0
    for column in free[COLUMNS]:
        for row in numbers_in(node.zeros[COLUMNS][column]):
            if has(sets[ROWS], row):
                cells[COLUMNS, count], cells[ROWS, count] = column, row
                keys[count] = weights[COLUMNS, column] + weights[ROWS, row]
                count += 1
    order = np.arange(count)
    sort_by(keys, order)
    by_column = _zeros_at_ones(lines[ROWS], cells[ROWS], order, len(lines[COLUMNS]))
    by_row = _zeros_at_ones(lines[COLUMNS], cells[COLUMNS], order, len(lines[ROWS]))
    left, spare = first_numbers(count), first_numbers(count)
    for _ in range(need - 1):
        for i in range(len(left)):
            spare[i] = left[i]
        for i in range(len(left)):
            while spare[i]:
                zero = 64 * i + lowest_bit(spare[i])
                toggle(left, zero)
                toggle(spare, zero)
                column, row = cells[COLUMNS, order[zero]], cells[ROWS, order[zero]]
                for j in range(i, len(left)):
                    spare[j] &= ~(by_column[column, j] & by_row[row, j])
    for axis in range(2):
        met = np.zeros(sets.shape[1], np.uint64)
        for zero in numbers_in(left):
            line = cells[axis, order[zero]]
            met[line >> 6] |= ONE << np.uint64(line & 63)
        others = numbers_in(met)
        if len(others) < len(branches):
            sort_by(weights[axis], others)
            side, branches = axis, others[::-1].copy()
    return side, branches


@kernel
def _zeros_at_ones(crossing: Words, line_of: Indices, order: Indices, count: int) -> Words:
    """Give, for each line, the zeros in whose crossing line it has a one."""
    words = (len(order) + 63) // 64
    by_zero = np.zeros((len(order), crossing.shape[1]), np.uint64)
    for zero in range(len(order)):
        for i in range(crossing.shape[1]):
            by_zero[zero, i] = crossing[line_of[order[zero]], i]
    by_line = np.zeros((count, words), np.uint64)
    transpose_bits(by_zero, by_line, np.empty(64, np.uint64))
    return by_line
