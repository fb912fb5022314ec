"""The version space of patterns that are listed: the distinct rows of a matrix."""

from collections.abc import Iterable, Iterator

import numpy as np

from vcdim.compiled.rows import PackedRows, Rows, pack
from vcdim.core.arrays import Bools, Indices
from vcdim.patterns.survivors import PackedSurvivors, SparseSurvivors
from vcdim.patterns.version_space import VersionSpace, most_even


def rows_of_blocks(blocks: Iterable[Bools], width: int) -> PackedRows:
    """Pack blocks of patterns into one matrix as they come."""
    octets, count = bytearray(), 0
    for block in blocks:
        octets += pack(block).tobytes()
        count += len(block)
    return PackedRows(np.frombuffer(octets, np.uint64).reshape(count, (width + 63) // 64), width)


class BitMatrix(VersionSpace):
    """The rows, which must be distinct, that agree with the labels so far."""

    mutable = ("_alive",)

    def __init__(self, rows: Rows) -> None:
        self.size = rows.width
        self._rows = rows
        self._alive = (
            PackedSurvivors(rows)
            if isinstance(rows, PackedRows)
            else SparseSurvivors(rows.sparse())
        )

    def count(self) -> int:
        return self._alive.count

    def votes(self, point: int) -> tuple[int, int]:
        ones = self._alive.ones(point)
        return self.count() - ones, ones

    def take(self, point: int, label: int) -> None:
        self._alive.take(point, int(label))

    def rows(self) -> Rows:
        """Give the surviving rows."""
        everyone = self.count() == len(self._rows)
        return self._rows if everyone else self._rows.take(self._alive.indices())

    def patterns(self) -> Iterator[Bools]:
        if self.count():
            yield from self.rows().blocks()

    def replay(self, points: Indices, labels: Bools) -> Indices:
        before = self.count()
        after = self._alive.replay(np.array(points, np.int64), np.array(labels, np.bool_))
        wrong = np.append(before, after)[:-1] - after
        return np.where(labels[: len(after), None] == [False, True], after[:, None], wrong[:, None])

    def ones(self) -> Indices:
        """Count, for each point, the survivors that give it 1."""
        return self.rows().transpose().ones_per_row()

    def evenest(self) -> int | None:
        return most_even(self.ones(), self.count())
