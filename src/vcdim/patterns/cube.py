"""The version space of all functions: every labelling of the points that are still free."""

from collections.abc import Iterator

import numpy as np

from vcdim.core.arrays import Bools, Indices
from vcdim.patterns.version_space import VersionSpace, block_rows

_FREE = -1


class Cube(VersionSpace):
    """`first` gives, for each position, the first position that holds the same point."""

    mutable = ("_labels",)

    def __init__(self, first: Indices) -> None:
        self.size, self._first = len(first), first
        self._labels = np.where(first == np.arange(self.size), _FREE, 0).astype(np.int8)
        self._free = int(np.count_nonzero(self._labels))

    def count(self) -> int:
        return 1 << self._free

    def forced(self, point: int) -> int | None:
        label: int = self._labels.item(self._first[point])
        return None if label == _FREE else label

    def votes(self, point: int) -> tuple[int, int]:
        label = self.forced(point)
        if label is None:
            return (half := 1 << self._free - 1), half
        return (0, self.count()) if label else (self.count(), 0)

    def take(self, point: int, label: int) -> None:
        if self.forced(point) is None:
            self._free -= 1
        self._labels[self._first[point]] = label

    def evenest(self) -> int | None:
        return int(self._labels.argmin()) if self._free else None

    def patterns(self) -> Iterator[Bools]:
        # The last free points run through their labellings within a block, the others across them.
        free = (self._labels == _FREE).nonzero()[0][::-1]
        inner = min(len(free), block_rows(self.size).bit_length() - 1)
        block = np.tile(self._labels == 1, (1 << inner, 1))
        block[:, free[:inner]] = np.arange(1 << inner)[:, None] >> np.arange(inner) & 1
        for number in range(1 << len(free) - inner):
            for bit in range(number.bit_length()):
                block[:, free[inner + bit]] = number >> bit & 1
            yield block.take(self._first, axis=1)
