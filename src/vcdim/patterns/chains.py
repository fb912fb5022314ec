"""A version space whose patterns fall into chains, along which no point changes label twice.

In chain c, point e has label `(j >= cut) ^ flip` in the j-th pattern, where `table[e, c]` is
`2 * cut + flip`. What survives of a chain is a range, so a vote takes one step for each chain.
"""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.jit import kernel
from vcdim.core.arrays import Bools, Indices
from vcdim.core.clock import tick
from vcdim.patterns.version_space import VersionSpace, block_rows

Codes = NDArray[np.unsignedinteger[Any]]


@kernel
def _ones(codes: Codes, ranges: Indices) -> int:
    ones = 0
    for i in range(len(ranges)):
        start, end, code = ranges[i, 1], ranges[i, 2], np.int64(codes[np.uint64(ranges[i, 0])])
        cut = min(max(code >> 1, start), end)
        ones += cut - start if code & 1 else end - cut
    return ones


@kernel
def _narrow(codes: Codes, ranges: Indices, label: int, out: Indices) -> tuple[int, int]:
    """Write the ranges that give the label and are not empty; count them, and their patterns."""
    kept, survivors = 0, 0
    for i in range(len(ranges)):
        chain, start, end = ranges[i, 0], ranges[i, 1], ranges[i, 2]
        code = np.int64(codes[np.uint64(chain)])
        cut = min(max(code >> 1, start), end)
        start, end = (start, cut) if code & 1 == label else (cut, end)
        out[kept, 0], out[kept, 1], out[kept, 2] = chain, start, end
        kept += int(start < end)
        survivors += end - start
    return kept, survivors


class Chains(VersionSpace):
    """Chains of these lengths. The points are the rows of the table."""

    def __init__(self, table: Codes, lengths: Indices) -> None:
        self.size = len(table)
        self._table, self._rows = table, np.arange(len(table))
        # For each chain with survivors: its number, and the start and end of their range.
        self._ranges = np.column_stack([np.arange(len(lengths)), np.zeros_like(lengths), lengths])
        self._count = int(lengths.sum())

    def at(self, rows: Indices) -> Self:
        """Make these rows the points. They must tell all the patterns apart."""
        twin = self.copy()
        twin.size, twin._rows = len(rows), rows
        return twin

    def count(self) -> int:
        return self._count

    def votes(self, point: int) -> tuple[int, int]:
        ones = _ones(self._table[self._rows.item(point)], self._ranges)
        return self._count - ones, ones

    def take(self, point: int, label: int) -> None:
        codes, ranges = self._table[self._rows.item(point)], np.empty_like(self._ranges)
        kept, self._count = _narrow(codes, self._ranges, int(label), ranges)
        self._ranges = ranges[:kept]

    def patterns(self) -> Iterator[Bools]:
        step = block_rows(self.size)
        for chain, start, end in self._ranges.tolist():
            codes = self._table[self._rows, chain]
            for first in range(start, end, step):
                tick()
                places = np.arange(first, min(first + step, end), dtype=codes.dtype)
                yield (places[:, None] >= codes >> 1) != (codes & 1).astype(np.bool_)
