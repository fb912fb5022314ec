"""Listing the patterns of trees on a pool. A set of points is a number, with a bit for each."""

from functools import cache
from itertools import accumulate

from vcdim.classes.builtin.trees.tree_size import Size
from vcdim.compiled.rows import PackedRows
from vcdim.core.arrays import Indices
from vcdim.core.clock import tick
from vcdim.patterns.listing import rows_of_numbers


def tree_rows(ranks: Indices, size: Size) -> PackedRows:
    """Give each pattern once. `ranks` has a row for each point, and no two rows are equal."""
    cuts: set[int] = set()
    for column in ranks.T.tolist():
        level = [0] * (max(column) + 1)
        for point, rank in enumerate(column):
            level[rank] |= 1 << point
        cuts.update(accumulate(level))

    def patterns(points: int, size: Size) -> set[int]:
        found = {0, points}
        if size.leaves == 1:
            return found
        lows = {points & cut for cut in cuts} - found
        if size.leaves == 2:
            return found | lows | {points ^ low for low in lows}
        if not size.halved and size.leaves > points.bit_count():
            return remembered(points, Size(points.bit_count()))
        for below, above in size.branches():
            for low in lows:
                highs = remembered(points ^ low, above)
                for pattern in remembered(low, below):
                    found.update([pattern | high for high in highs])
                tick("Listing the trees' patterns")
                if len(found) >> points.bit_count():
                    return found
        return found

    remembered = cache(patterns)
    listed = patterns((1 << len(ranks)) - 1, size)
    remembered.cache_clear()
    return rows_of_numbers(listed, len(ranks))
