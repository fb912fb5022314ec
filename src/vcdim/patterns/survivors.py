"""Which rows of a matrix agree with the labels so far, for each way of storing the matrix.

`replay` takes labels in order and gives the number of survivors after each. It stops before a
label that would leave none.
"""

import copy
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.bits import ONE, ZERO, lowest_bit
from vcdim.compiled.jit import kernel, part
from vcdim.compiled.rows import PackedRows, SparseRows, pack
from vcdim.core.arrays import Bools, Indices, Indices32, Words
from vcdim.core.copying import Copyable

RowList = NDArray[np.uint32]

_BLOCK = 4096  # Rows sifted together, so that they are fetched from memory once.
_SIFTED_ROUNDS = 12
_EVERYONE = np.zeros(0, np.uint32)  # Listing all the rows would take a good part of a game.


class PackedSurvivors(Copyable):
    """A list of rows, which is replaced and never changed.

    The matrix is never transposed, which would cost more than a whole game.
    """

    def __init__(self, rows: PackedRows) -> None:
        self.count = len(rows)
        self._rows = rows

    @cached_property
    def _list(self) -> RowList:
        return np.arange(self.count, dtype=np.uint32)

    def indices(self) -> Indices:
        return self._list.astype(np.int64)

    def _labels(self, point: int) -> Bools:
        octets = self._rows.words.view(np.uint8)[:, point >> 3]
        return np.asarray(octets[self._list] & (1 << (point & 7)) != 0)

    def ones(self, point: int) -> int:
        return int(np.count_nonzero(self._labels(point)))

    def take(self, point: int, label: int) -> None:
        self._list = self._list.compress(self._labels(point) == label)
        self.count = len(self._list)

    def replay(self, points: Indices, labels: Bools) -> Indices:
        rounds, width = len(points), self._rows.width
        first = np.full(width, rounds)
        np.minimum.at(first, points, np.arange(rounds))
        asked = first < rounds
        target = np.zeros(width, np.bool_)
        target[asked] = labels[first[asked]]
        # A point that comes again with the other label ends the game for every row.
        clashes = target[points] != labels
        end = int(clashes.argmax()) if clashes.any() else rounds
        mask, goal = pack(np.array([first < end, target]))
        rows = self._list if self.count < len(self._rows) else _EVERYONE
        deaths, self._list = _last_to_die(self._rows.words, rows, points[:end], first, mask, goal)
        after: Indices = self.count - deaths[:end].cumsum()
        self.count = len(self._list)
        return after[: np.count_nonzero(after)]


@part
def _sift_twice(words: Words, rows: RowList, points: Indices, goal: Words, deaths: Indices) -> int:
    """Play the first two rounds on the rows, and move the survivors to the front."""
    word, bit = np.uint64(points[0] >> 6), ONE << np.uint64(points[0] & 63)
    next_word, next_bit = np.uint64(points[1] >> 6), ONE << np.uint64(points[1] & 63)
    wanted, next_wanted = goal[word] & bit, goal[next_word] & next_bit
    once = twice = ZERO
    for row in rows:
        rows[twice] = row
        lives = np.uint64(words[row, word] & bit == wanted)
        once += lives
        twice += lives & np.uint64(words[row, next_word] & next_bit == next_wanted)
    deaths[0] += len(rows) - np.int64(once)
    deaths[1] += np.int64(once - twice)
    return np.int64(twice)  # type: ignore[return-value]


@kernel
def _last_to_die(
    words: Words, rows: RowList, points: Indices, first: Indices, mask: Words, goal: Words
) -> tuple[Indices, RowList]:
    """Count the rows that first disagree in each round, and list those that last the longest.

    Dense rows die early, so the first rounds sift them. A row that is left is near the labels, and
    the few points where it differs give its round.
    """
    longest, count = -1, 0
    block = np.empty(_BLOCK, np.uint32)
    start, total = 0, len(rows) if len(rows) else len(words)
    deaths, kept = np.zeros(len(points) + 1, np.int64), np.empty(total, np.uint32)
    while start < total:
        # Only rounds that some row is known to outlive are sifted, so no dropped row is needed.
        sifted = min(_SIFTED_ROUNDS, longest)
        size = min(_BLOCK, total - start, start + 16)
        for i in range(size):
            block[i] = rows[np.uint64(start + i)] if len(rows) else start + i
        start += size
        for step in range(0, sifted - 1, 2):
            size = _sift_twice(words, block[:size], points[step:], goal, deaths[step:])
        for row in block[:size]:
            death = len(points)
            for i in range(len(mask)):
                differences = (words[row, i] ^ goal[i]) & mask[i]
                while differences:
                    death = min(death, first[np.uint64(64 * i + lowest_bit(differences))])
                    differences &= differences - ONE
            deaths[death] += 1
            if death > longest:
                longest, count = death, 0
            if death == longest:
                kept[count] = row
                count += 1
    return deaths, kept[:count].copy()


class SparseSurvivors:
    """A row is alive if it holds the current stamp, so a round touches only its point's ones."""

    def __init__(self, rows: SparseRows) -> None:
        self.count = len(rows)
        self._rows = rows
        self._stamps = np.zeros(len(rows) + 1, np.int32)  # The last is the current one.

    @cached_property
    def _by_point(self) -> SparseRows:
        return self._rows.transpose()

    def indices(self) -> Indices:
        return np.flatnonzero(self._stamps[:-1] == self._stamps[-1])

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._stamps, twin._by_point = self._stamps.copy(), self._by_point
        return twin

    def ones(self, point: int) -> int:
        return int(_count_stamped(self._by_point.starts, self._by_point.ones, self._stamps, point))

    def take(self, point: int, label: int) -> None:
        self.replay(np.array([point]), np.array([label], np.bool_))

    def replay(self, points: Indices, labels: Bools) -> Indices:
        columns = self._by_point
        after = _restamp(columns.starts, columns.ones, self._stamps, self.count, points, labels)
        self.count = int(after.min(initial=self.count))
        return np.asarray(after)


@kernel
def _count_stamped(starts: Indices, ones: Indices32, stamps: Indices32, point: int) -> int:
    count, current = 0, stamps[-1]
    for i in range(starts[point], starts[point + 1]):
        count += stamps[ones[i]] == current
    return count


@kernel
def _restamp(
    starts: Indices, ones: Indices32, stamps: Indices32, count: int, points: Indices, labels: Bools
) -> Indices:
    after = np.empty(len(points), np.int64)
    for step in range(len(points)):
        point, current = points[step], stamps[-1]
        holders = _count_stamped(starts, ones, stamps, point)
        after[step] = holders if labels[step] else count - holders
        if after[step] == 0:
            return after[:step]
        if after[step] < count:
            count = after[step]
            stamps[-1] += labels[step]
            stamp = stamps[-1] if labels[step] else -1
            for i in range(starts[point], starts[point + 1]):
                stamps[ones[i]] = stamp if stamps[ones[i]] == current else -1
    return after
