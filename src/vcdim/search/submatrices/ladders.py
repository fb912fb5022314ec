"""Where the search for a ladder starts."""

import math
from functools import cached_property

import numpy as np

from vcdim.compiled.rows import Rows
from vcdim.core.arrays import Indices
from vcdim.search.submatrices.block import COLUMNS, ROWS, Block
from vcdim.search.submatrices.depth_first import Search, depth_first, every_line
from vcdim.search.submatrices.rungs import Ladder
from vcdim.search.submatrices.sparse_lines import SparseLines, core, is_sparse

_FEW_LINES = 128  # A matrix with a side this short is searched whole.
_FEW_NEAR = 256  # Rows are taken together until they reach so many rows in two steps.
_LINES_PER_LACKING = 7
_MANY_CELLS = 1 << 20  # The first try lacks more lines if its block would be larger.


class Ladders:
    name = "ladder"
    is_ladder, has_centre = True, False

    def __init__(self, matrix: Rows) -> None:
        self.matrix = matrix
        self.most = min(*matrix.shape, int(matrix.ones_per_row().max(initial=0)))

    @cached_property
    def sample(self) -> Block:
        return Block.heaviest(self.matrix)

    @cached_property
    def _lines(self) -> SparseLines:
        return SparseLines(self.matrix, np.arange(self.matrix.width), np.arange(len(self.matrix)))

    def search(self, k: int) -> Search:
        if min(self.matrix.shape) <= _FEW_LINES or not is_sparse(self.matrix):
            columns, rows = np.arange(self.matrix.width), np.arange(len(self.matrix))
            block, places = Block.of(self.matrix, columns, rows), np.arange(2 * k)
            return (yield from depth_first(k, block, places, every_line(block, places), Ladder(k)))
        by_column, by_row = self._lines.lines
        rows = core(by_row, (k + 1) // 2)[ROWS]
        # Rows with few others near them are taken together, to share the cost of starting.
        near = np.cumsum(by_column.ones_per_row()[by_row.ones])[by_row.starts[rows + 1] - 1]
        for middles in np.split(rows, np.flatnonzero(np.diff(near // _FEW_NEAR)) + 1):
            if (found := (yield from _with_middle(self._lines, middles, k))) is not None:
                return found
        return None


def _with_middle(lines: SparseLines, middles: Indices, k: int) -> Search:
    """Look for a ladder with one of these rows in the middle.

    The columns up to there, and the rows from there on, make a corner of ones.
    """
    half = (k + 1) // 2
    columns, count = lines.meeting(ROWS, middles, 1), -1
    while len(columns) != count:
        count = len(columns)
        rows = lines.meeting(COLUMNS, columns, half)
        heavy = lines.meeting(ROWS, rows, k - half + 1)
        columns = np.intersect1d(columns, heavy, assume_unique=True)
        yield 50_000 + 500 * (count + len(rows))  # The work of this round.
    if not count:
        return None

    def near(lacking: int) -> tuple[Indices, Indices]:
        """Give the candidates for a ladder that lacks so many first rows and last columns."""
        return lines.meeting(ROWS, rows, lacking + 1), lines.meeting(COLUMNS, columns, lacking + 1)

    def search(lacking: int) -> Search:
        places, numbers = np.arange(2 * k), near(lacking)
        places = places[np.where(places % 2, places, 2 * k - 1 - places) > 2 * lacking]
        block = lines.block(COLUMNS, *numbers)
        sets = every_line(block, places)
        sets[places == 2 * half - 1, : len(numbers[ROWS])] = np.isin(numbers[ROWS], middles)
        if lines.is_symmetric:  # A ladder or its transpose has the heavier line in this place.
            heavier = numbers[COLUMNS] <= middles[-1]
            sets[places == 2 * (k - half), : len(heavier)] = heavier
        return depth_first(k, block, places, sets, Ladder(k, 2 * lacking + 1 if lacking else 0))

    # The first rows and last columns need few ones, so they have most candidates, and they seldom
    # decide. So try first to refute a ladder that lacks some of them.
    lacking = k // _LINES_PER_LACKING
    while lacking < half - 1 and math.prod(map(len, near(lacking))) > _MANY_CELLS:
        lacking += 1
    while (found := (yield from search(lacking))) is not None and lacking:
        lacking //= 2
    return found
