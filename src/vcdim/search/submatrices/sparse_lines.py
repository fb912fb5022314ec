"""A large sparse matrix, from which a search cuts a small block around one line at a time."""

from functools import cached_property

import numpy as np

from vcdim.compiled.bits import ONE
from vcdim.compiled.jit import kernel
from vcdim.compiled.rows import PackedRows, Rows, SparseRows
from vcdim.core.arrays import Indices, Indices32, Words
from vcdim.search.submatrices.block import COLUMNS, ROWS, Block, check_cells, heaviest_first


def is_sparse(matrix: Rows) -> bool:
    """Say whether the ones are stored as lists, or would take no more room that way."""
    ones = int(matrix.ones_per_row().sum())
    return isinstance(matrix, SparseRows) or 32 * ones <= len(matrix) * matrix.width


def core(matrix: SparseRows, least: int) -> tuple[Indices, Indices]:
    """Give the columns and rows of the largest submatrix whose lines all have `least` ones."""
    rows, columns = matrix.row_of_each_one(), matrix.ones
    while True:
        in_column = np.bincount(columns, minlength=matrix.width)
        in_row = np.bincount(rows, minlength=len(matrix))
        kept = (in_column[columns] >= least) & (in_row[rows] >= least)
        if kept.all():
            return np.flatnonzero(in_column >= least), np.flatnonzero(in_row >= least)
        rows, columns = rows[kept], columns[kept]


class SparseLines:
    """The distinct lines of a submatrix, numbered on each side from the heaviest."""

    def __init__(self, matrix: Rows, columns: Indices, rows: Indices) -> None:
        lines, self.positions = matrix.take(rows).columns(columns).sparse(), [columns, rows]
        for arrange in (SparseRows.first_rows, heaviest_first):
            for side in (ROWS, COLUMNS):
                order = arrange(lines)
                lines = lines.take(order).transpose()
                self.positions[side] = self.positions[side][order]
        self.lines = lines.transpose(), lines
        self._spare = np.zeros((2, max(lines.shape)), np.int64)

    @cached_property
    def is_symmetric(self) -> bool:
        one, other = self.lines
        return np.array_equal(one.starts, other.starts) and np.array_equal(one.ones, other.ones)

    def ones(self, side: int, line: int) -> Indices:
        lines = self.lines[side]
        return lines.ones[lines.starts[line] : lines.starts[line + 1]].astype(np.int64)

    def meeting(self, side: int, some: Indices, least: int, below: int | None = None) -> Indices:
        """List the crossing lines, up to a number, with at least so many ones in some lines."""
        lines = self.lines[side]
        below = lines.width if below is None else below
        if least <= 0:
            return np.arange(below)
        met = self._spare[1, : _meeting(lines.starts, lines.ones, some, least, below, self._spare)]
        return np.sort(met)

    def block(self, side: int, own: Indices, crossing: Indices) -> Block:
        """Cut out some lines of a side, and some of the other."""
        check_cells(len(own), len(crossing))
        lines, words = self.lines[side], np.zeros((len(own), (len(crossing) + 63) // 64), np.uint64)
        _set_cells(lines.starts, lines.ones, own, crossing, self._spare[0], words)
        positions = self.positions[side][own], self.positions[1 - side][crossing]
        return Block.by_side(side, PackedRows(words, len(crossing)), *positions)


@kernel
def _meeting(
    starts: Indices, ones: Indices32, some: Indices, least: int, below: int, spare: Indices
) -> int:
    """List the lines in `spare[1]`, and count them. `spare[0]` is all zeros before and after."""
    count = 0
    for step in (1, -1):
        for line in some:
            for crossing in ones[starts[line] : starts[line + 1]]:
                if crossing >= below:
                    break
                spare[0, crossing] += step
                if step > 0 and spare[0, crossing] == least:
                    spare[1, count] = crossing
                    count += 1
    return count


@kernel
def _set_cells(
    starts: Indices, ones: Indices32, own: Indices, crossing: Indices, spare: Indices, words: Words
) -> None:
    for cell in range(len(crossing)):
        spare[crossing[cell]] = cell + 1
    for row in range(len(own)):
        for line in ones[starts[own[row]] : starts[own[row] + 1]]:
            cell = spare[line] - 1
            if cell >= 0:
                words[row, cell >> 6] |= ONE << np.uint64(cell & 63)
    for line in crossing:
        spare[line] = 0
