"""Votes on the cells of an arrangement, with no pattern listed.

The cells of one plane (a restriction of rank 2) differ only in their place among the plane's
slopes, and in the signs of the few contracted vectors. So a cell takes 16 bits, each vector takes
16 bits in each plane, and one comparison of the two gives a label. `cells.py` writes that form.
"""

from typing import NamedTuple

import numpy as np

from vcdim.compiled.jit import inline, kernel
from vcdim.core.arrays import Indices
from vcdim.patterns.bit_matrix import BitMatrix
from vcdim.patterns.linear.cells import FLIPPED, VANISHES, Shorts, compact_cells
from vcdim.patterns.linear.tableau import Tableau
from vcdim.patterns.version_space import VersionSpace

# A cell stands for two patterns, and its spare bits hold a flag for each that survives.
_ITSELF, _NEGATED = 1, 2
_FLAGS = _ITSELF | _NEGATED


class _Block(NamedTuple):
    """Cells `ends[i]` up to `ends[i + 1]` lie in the plane with the codes `codes[planes[i]]`."""

    codes: Shorts
    planes: Indices
    ends: Indices
    cells: Shorts


class Planes(VersionSpace):
    """The cells of the tableau's vectors, together with some `others`, which are listed.

    `rows` and `anchored` are as for `Arrangement`.
    """

    mutable = ("_others",)

    def __init__(self, tableau: Tableau, rows: Indices, anchored: bool, others: BitMatrix) -> None:
        self.size = len(rows)
        self._rows, self._zero, self._others = rows, tableau.count, others
        flags = _ITSELF if anchored else _FLAGS
        self._blocks = [
            _Block(codes, np.arange(len(codes)), ends, cells | np.uint16(flags))
            for codes, cells, ends in compact_cells(tableau)
        ]
        self._count = flags.bit_count() * sum(len(block.cells) for block in self._blocks)

    def count(self) -> int:
        return self._count + self._others.count()

    def votes(self, point: int) -> tuple[int, int]:
        vector, ones = self._rows.item(point), self._count
        if vector != self._zero:
            ones = sum(_count_ones(*block, vector) for block in self._blocks)
        ones += self._others.votes(point)[1]
        return self.count() - ones, ones

    def take(self, point: int, label: int) -> None:
        if (vector := self._rows.item(point)) == self._zero:
            return
        blocks = (_Block(block.codes, *_keep(*block, vector, int(label))) for block in self._blocks)
        self._blocks = [block for block in blocks if len(block.cells)]
        self._count = sum(len(block.cells) for block in self._blocks)  # Each has one pattern left.
        self._others.take(point, label)


@inline
def _giving(label: bool, cell: int, code: int) -> int:
    """Give the flag of the cell's pattern that gives the vector with this code the label, or 0."""
    value, vanishes = code & ~(FLIPPED | VANISHES), code & VANISHES != 0
    positive = (vanishes & (cell & value != 0)) | ((not vanishes) & (cell < value))  # No branch.
    own_label = positive != (code & FLIPPED != 0)
    return cell & (_ITSELF if own_label == label else _NEGATED)


@kernel
def _count_ones(codes: Shorts, planes: Indices, ends: Indices, cells: Shorts, vector: int) -> int:
    column, ones = _column(codes, planes, vector), 0
    for plane, code in enumerate(column):
        for i in range(np.uint64(ends[plane]), np.uint64(ends[plane + 1])):
            ones += _giving(np.bool_(True), cells[i], code) != 0
    return ones


@kernel
def _column(codes: Shorts, planes: Indices, vector: int) -> Shorts:
    """Fetch a vector's codes in a loop of their own, in which the waits for memory overlap."""
    column = np.empty(len(planes), np.uint16)
    for i in range(len(planes)):
        column[i] = codes[planes[i], vector]
    return column


@kernel
def _keep(
    codes: Shorts, planes: Indices, ends: Indices, cells: Shorts, vector: int, label: int
) -> tuple[Indices, Indices, Shorts]:
    """Give the planes, ends and cells of the survivors that give the vector this label."""
    new_planes, new_ends = np.empty_like(planes), np.zeros_like(ends)
    new_cells, count, written = np.empty_like(cells), 0, np.uint64(0)
    for plane, code in enumerate(_column(codes, planes, vector)):
        before = written
        for i in range(np.uint64(ends[plane]), np.uint64(ends[plane + 1])):
            flag = _giving(label == 1, cells[i], code)
            new_cells[written] = cells[i] & ~_FLAGS | flag
            written += np.uint64(flag != 0)
        if written > before:
            new_planes[count] = planes[plane]
            count += 1
            new_ends[count] = written
    return new_planes[:count].copy(), new_ends[: count + 1].copy(), new_cells[:written].copy()
