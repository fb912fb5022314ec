"""Cutting a large sparse class into pieces that are small enough to hold as bits.

The points of a shattered set share many rows, so a point's partners lie in its own rows.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.jit import kernel
from vcdim.compiled.rows import PackedRows, SparseRows
from vcdim.core.arrays import Indices
from vcdim.search.shattering.instance import Instance
from vcdim.search.shattering.units import Unit

_PIECE = 256  # Points.
_SCAN = 3_000_000  # Ones read between two pauses.
_LONG_ROW = 2048
_SLOTS = 1 << 14


@kernel
def _collect(
    point_starts: Indices,
    rows_of: NDArray[np.int32],
    row_starts: Indices,
    points_of: NDArray[np.int32],
    roots: Indices,
    rank: Indices,
    size: int,
    wanted: int,
    scratch: NDArray[np.int32],
    spans: Indices,
    rough: Indices,
    totals: Indices,
) -> None:
    """Take roots until a piece is full, listing in `scratch[3]` those with `wanted` partners of
    higher rank, and their partners. `totals` gets the roots taken, the points listed and the work.
    """
    together, touched, listed, piece = scratch[0], scratch[1], scratch[2], scratch[3]
    need, rows = 1 << (size - 2), len(row_starts) - 1
    taken = count = work = 0
    rough[:] = 0
    while taken < len(roots) and count < _PIECE and work < _SCAN:
        root = roots[taken]
        taken += 1
        # A partner shares `need` rows with the root, so one fewer than that may be skipped.
        read = skipped = met = 0
        for i in range(point_starts[root], point_starts[root + 1]):
            spans[read, 0], spans[read, 1] = row_starts[rows_of[i]], row_starts[rows_of[i] + 1]
            if spans[read, 1] - spans[read, 0] > _LONG_ROW and skipped < need - 1:
                skipped += 1
            else:
                read += 1
        # Counts by a point's low bits stay in the cache, and rule out most points. They start
        # from the work so far, so they never need clearing.
        base = work
        for i in range(read):
            work += spans[i, 1] - spans[i, 0]
            for j in range(spans[i, 0], spans[i, 1]):
                slot = points_of[j] & (_SLOTS - 1)
                rough[slot] = max(rough[slot], base) + 1
        for i in range(read):
            for j in range(spans[i, 0], spans[i, 1]):
                point = points_of[j]
                if (
                    rough[point & (_SLOTS - 1)] - base + skipped >= need
                    and point != root
                    and rank[point] > rank[root]
                ):
                    touched[met] = point
                    met += together[point] == 0
                    together[point] += 1
        own, partners = point_starts[root + 1] - point_starts[root], 0
        for i in range(met):
            point = touched[i]
            both, ones = together[point], point_starts[point + 1] - point_starts[point]
            together[point] = 0
            neither = rows - own - ones + both
            if min(both + skipped, own - both, ones - both, neither + skipped) >= need:
                touched[partners] = point
                partners += 1
        if partners >= wanted:
            touched[partners] = root
            for i in range(partners + 1):
                piece[count] = touched[i]
                count += listed[touched[i]] == 0
                listed[touched[i]] = 1
    for i in range(count):
        listed[piece[i]] = 0
    totals[0], totals[1], totals[2] = taken, count, 10 * work


def pieces(instance: Instance, size: int, unit: Unit) -> Iterator[tuple[Unit, Unit | None, int]]:
    """Cut a unit, whose points the instance has, into small ones.

    With each comes what is then left of the unit, and the work that cutting took.
    """
    by_point, by_row = instance.by_point.sparse(), instance.by_hypothesis.sparse()
    places = instance.locate(unit.candidates)
    rank = np.full(len(by_point), -1)
    rank[places] = np.arange(len(places))
    scratch, totals = np.zeros((4, len(by_point) + 1), np.int32), np.zeros(3, np.int64)
    spans, rough = np.empty((by_point.width, 2), np.int64), np.empty(_SLOTS, np.int64)

    def collect(roots: Indices, wanted: int) -> tuple[int, Indices, int]:
        lists = by_point.starts, by_point.ones, by_row.starts, by_row.ones
        _collect(*lists, roots, rank, size, wanted, scratch, spans, rough, totals)
        taken, count, work = totals.tolist()
        ranks = np.sort(rank[scratch[3, :count]])
        return taken, ranks[ranks >= 0], work

    if unit.chosen:
        _, ranks, work = collect(instance.locate(unit.chosen[:1]), size - len(unit.chosen))
        branches = int(ranks.searchsorted(unit.branches))
        yield unit._replace(candidates=unit.candidates[ranks], branches=branches), None, work
        return
    rest, done = unit, 0
    while rest.branches:
        taken, ranks, work = collect(places[done : unit.branches], size - 1)
        done += taken
        first, rest = rest.split(taken)
        branches = int(ranks.searchsorted(done))
        piece = first._replace(candidates=unit.candidates[ranks], branches=branches)
        yield piece, rest, work


def as_bits(instance: Instance, places: Indices) -> PackedRows:
    """Give these rows of `by_point` on the hypotheses that meet them, and on one that does not."""
    lists, met = instance.by_point.sparse().take(places).without_empty_columns()
    return SparseRows(lists.starts, lists.ones, min(len(met) + 1, instance.hypotheses)).packed()
