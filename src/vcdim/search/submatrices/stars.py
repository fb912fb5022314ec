"""Where the search for a star starts.

With the complement of each column added, a star is a co-matching and one more row, the centre, that
is all ones on its columns. The centre's place stays open as a partner's does.
"""

from functools import cached_property

import numpy as np

from vcdim.compiled.rows import PackedRows, Rows
from vcdim.core.errors import GaveUp
from vcdim.search.submatrices.block import SAMPLED_LINES, Block, heaviest_first
from vcdim.search.submatrices.co_matchings import co_matching_in
from vcdim.search.submatrices.depth_first import Search, every_line
from vcdim.search.teaching.centres import nearest_the_majority

_MOST_CELLS = 1 << 33  # In all: the search holds a matrix for each point of the star.


class Stars:
    name = "star"
    is_ladder, has_centre = False, True

    def __init__(self, matrix: Rows) -> None:
        self.matrix = matrix
        self.most = max(min(len(matrix) - 1, matrix.width), 0)
        self._too_large = len(matrix) * matrix.width * self.most > _MOST_CELLS

    @cached_property
    def sample(self) -> Block:
        """The whole matrix if it is small enough, and otherwise the rows nearest the majority."""
        rows = nearest_the_majority(self.matrix)[: SAMPLED_LINES // 4 if self._too_large else None]
        by_column = self.matrix.take(rows).transpose()
        columns = heaviest_first(by_column)[: 2 * SAMPLED_LINES if self._too_large else None]
        words = by_column.take(columns).packed().words
        signed = PackedRows(np.tile(words, (2, 1)), len(rows))
        signed = signed.flipped(np.arange(len(signed)) < len(columns))
        order = heaviest_first(signed)
        return Block.of(signed.take(order).transpose(), np.tile(columns, 2)[order], rows)

    def search(self, k: int) -> Search:
        if self._too_large:
            raise GaveUp("the class is too large for a complete search.")
        places = np.array([2 * k - 2, 2 * k - 1, 2 * k + 1])
        return (yield from co_matching_in(k, self.sample, places, every_line(self.sample, places)))
