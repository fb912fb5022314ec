"""A part of the matrix, as bits. A line is a row or a column.

Both sides are stored, so that the same code serves either.
"""

from typing import NamedTuple

import numpy as np

from vcdim.compiled.bits import ZERO, popcount
from vcdim.compiled.bitsets import numbers_in, toggle
from vcdim.compiled.jit import inline, kernel, part
from vcdim.compiled.rows import Rows
from vcdim.core.arrays import Indices, Words
from vcdim.core.errors import GaveUp

COLUMNS, ROWS = 0, 1  # The sides.
Sides = tuple[Words, Words]
SAMPLED_LINES = 8192
_MOST_CELLS = 1 << 30
_MOST_PAIRS = 1 << 22  # Of lines, to compare between two ticks.


class Block(NamedTuple):
    """For each side, its lines as bits, and their positions in the whole matrix."""

    lines: Sides
    positions: tuple[Indices, Indices]

    @classmethod
    def of(cls, matrix: Rows, columns: Indices, rows: Indices) -> "Block":
        """Take the distinct columns of a matrix whose lines have these positions in the whole."""
        check_cells(*matrix.shape)
        by_column = matrix.packed().transpose()
        distinct = by_column.first_rows()
        return cls.by_side(COLUMNS, by_column.take(distinct), columns[distinct], rows)

    @classmethod
    def by_side(cls, side: int, lines: Rows, own: Indices, crossing: Indices) -> "Block":
        """Take the lines of one side, given their positions and those of the other side."""
        packed = lines.packed()
        words = packed.words, packed.transpose().words
        return cls(words, (own, crossing)) if side == COLUMNS else cls(words[::-1], (crossing, own))

    @classmethod
    def heaviest(cls, matrix: Rows) -> "Block":
        """Take the lines with most ones, in that order. The larger patterns are among them."""
        rows = heaviest_first(matrix)[:SAMPLED_LINES]
        by_column = matrix.take(rows).transpose()
        columns = heaviest_first(by_column)[:SAMPLED_LINES]
        return cls.of(by_column.take(columns).packed().transpose(), columns, rows)


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > _MOST_CELLS:
        raise GaveUp(f"it needs a dense matrix of {rows:,} x {columns:,}.")


def heaviest_first(matrix: Rows) -> Indices:
    return np.argsort(-matrix.ones_per_row(), kind="stable")


@inline
def size_of(sets: Words, which: int) -> int:
    size = 0
    for i in range(sets.shape[1]):
        size += popcount(sets[which, i])
    return size


@inline
def shared(lines: Words, line: int, sets: Words, which: int, flip: np.uint64 = ZERO) -> int:
    """Count a line's ones in one of the sets, or its zeros if `flip` is full."""
    count = 0
    for i in range(lines.shape[1]):
        count += popcount((lines[line, i] ^ flip) & sets[which, i])
    return count


@part
def sort_by(keys: Indices, numbers: Indices) -> None:
    """Sort numbers by falling keys, and ties by rising numbers. A Shell sort compiles fast."""
    gap = len(numbers)
    while gap > 1:
        gap = gap // 3 + 1
        for j in range(gap, len(numbers)):
            number = numbers[j]
            while j >= gap and (keys[numbers[j - gap]], number) < (keys[number], numbers[j - gap]):
                numbers[j] = numbers[j - gap]
                j -= gap
            numbers[j] = number


@kernel
def best_lines(lines: Words, candidates: Words, wanted: Words) -> Indices:
    """List candidates for a place that wants zeros in `wanted[0]` and ones in `wanted[1]`.

    Those that agree most come first. One is dropped if an earlier one agrees wherever it does.
    """
    ordered: Indices = numbers_in(candidates)
    keys, count = np.empty(len(lines), np.int64), 0
    for line in ordered:
        keys[line] = shared(lines, line, wanted, 1) - shared(lines, line, wanted, 0)
    sort_by(keys, ordered)
    for line in ordered:
        for j in range(min(count, _MOST_PAIRS // len(ordered))):
            if _replaces(lines, ordered[j], line, wanted):
                toggle(candidates, line)
                break
        else:
            ordered[count] = line
            count += 1
    return ordered[:count]


@inline
def _replaces(lines: Words, better: int, line: int, wanted: Words) -> bool:
    for i in range(lines.shape[1]):
        agreeing = lines[line, i] & wanted[1, i] | ~lines[line, i] & wanted[0, i]
        if agreeing & (lines[line, i] ^ lines[better, i]):
            return False
    return True
