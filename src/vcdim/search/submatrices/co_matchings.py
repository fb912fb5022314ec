"""Where the search for a co-matching starts."""

from functools import cached_property

import numpy as np

from vcdim.compiled.rows import Rows
from vcdim.core.arrays import Bools, Indices
from vcdim.core.errors import GaveUp
from vcdim.search.submatrices.block import COLUMNS, ROWS, Block
from vcdim.search.submatrices.depth_first import Search, depth_first, every_line
from vcdim.search.submatrices.sparse_lines import SparseLines, core, is_sparse

_FEW_LINES = 400  # A matrix with a side this short is searched whole.
_MOST_WORDS = 1 << 33  # To compare lines in pairs.


class CoMatchings:
    name = "co-matching"
    is_ladder = has_centre = False

    def __init__(self, matrix: Rows) -> None:
        self.matrix = matrix
        self.most = min(*matrix.shape, int(matrix.ones_per_row().max(initial=0)) + 1)

    @cached_property
    def sample(self) -> Block:
        return Block.heaviest(self.matrix)

    def search(self, k: int) -> Search:
        matrix = self.matrix
        columns, rows = np.arange(matrix.width), np.arange(len(matrix))
        if is_sparse(matrix):
            if k == 1:  # Any zero will do, and the lightest row has one if any has.
                rows = matrix.ones_per_row().argmin(0, keepdims=True)
            else:
                columns, rows = core(matrix.sparse(), k - 1)
            matrix = matrix.take(rows).columns(columns)
        if min(matrix.shape) <= _FEW_LINES or not is_sparse(matrix):
            block, places = Block.of(matrix, columns, rows), np.array([2 * k - 2, 2 * k - 1])
            return (yield from co_matching_in(k, block, places, every_line(block, places)))
        lines = SparseLines(self.matrix, columns, rows)
        # In a symmetric matrix the rows would repeat the columns.
        for side in (COLUMNS,) if lines.is_symmetric else (COLUMNS, ROWS):
            weights = lines.lines[1 - side].ones_per_row()
            for line in range(k - 1, len(lines.lines[side])):
                found = yield from _with_lightest(lines, side, line, weights, k)
                if found is not None:
                    return found
        return None


def co_matching_in(k: int, block: Block, places: Indices, sets: Bools) -> Search:
    """Search a block, unless comparing its lines would leave no way to stop."""
    shorter, longer = sorted(map(len, block.positions))
    if shorter * shorter * longer > 64 * _MOST_WORDS:
        raise GaveUp("the class is too large and dense for a complete search.")
    return depth_first(k, block, places, sets)


def _with_lightest(lines: SparseLines, side: int, line: int, weights: Indices, k: int) -> Search:
    """Look for a co-matching whose lightest line of either side is this one."""
    inside = lines.ones(side, line)
    least = len(inside) + (side == ROWS)  # A tie goes to the column.
    # The crossing lines that are heavy enough have the numbers below this one.
    heavier = len(weights) - int(weights[::-1].searchsorted(least))
    inside = inside[inside < heavier]
    near = lines.meeting(1 - side, inside, k - 2, line)
    yield 20_000 + 100 * len(inside)  # The work so far.
    if min(len(near), len(inside)) < k - 1:
        return None
    met = lines.meeting(side, near, k - 1, heavier)
    crossing = np.concatenate([inside, np.setdiff1d(met, inside, assume_unique=True)])
    places = 2 * k + np.array([-4, -3, -1 - side])  # Free columns, free rows, the line's partner.
    sets = np.zeros((3, max(len(near), len(crossing))), np.bool_)
    sets[side, : len(near)] = sets[1 - side, : len(inside)] = True
    sets[2, len(inside) : len(crossing)] = True
    found = yield from co_matching_in(k, lines.block(side, near, crossing), places, sets)
    if found is not None:
        found[2 * k - 2 + side] = lines.positions[side][line]
    return found
