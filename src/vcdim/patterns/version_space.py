"""What counting, listing and the learners ask of a class on a pool."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcdim.core.arrays import Bools, Indices
from vcdim.core.clock import tick, ticking
from vcdim.core.copying import Copyable


class VersionSpace(Copyable, ABC):
    """The patterns on a pool that agree with the labels taken so far.

    Points are positions in the pool, from 0 to `size - 1`. Equal points have equal labels in every
    pattern. A version space pickles, and calls `tick` during long work.
    """

    size: int
    open_ended = False  # Whether a count may take any time, since no limit refuses it first.

    @abstractmethod
    def count(self) -> int:
        """Count the patterns."""

    @abstractmethod
    def votes(self, point: int) -> tuple[int, int]:
        """Count the patterns that give the point 0, and those that give it 1."""

    @abstractmethod
    def take(self, point: int, label: int) -> None:
        """Keep the patterns that give the point this label. At least one must."""

    def forced(self, point: int) -> int | None:
        """Give the label on which all patterns agree, or `None`. Often cheaper than `votes`."""
        zeros, ones = self.votes(point)
        return None if zeros and ones else int(ones > 0)

    def prepare_votes(self) -> None:
        """Build now what votes will need, if that is costly, or raise `TooLarge`."""

    def patterns(self) -> Iterator[Bools]:
        """List the patterns, each once, as blocks of rows with one column for each position."""
        pattern = np.zeros((1, self.size), np.bool_)
        stack = [(self.copy(), pattern, 0)] if self.count() else []
        while stack:
            space, pattern, start = stack.pop()
            for point in range(start, self.size):
                tick()
                label = space.forced(point)
                if label is None:
                    other, twin, label = space.copy(), pattern.copy(), 0
                    other.take(point, 1)
                    twin[0, point] = True
                    stack.append((other, twin, point + 1))
                    space.take(point, 0)
                pattern[0, point] = label
            yield pattern

    def replay(self, points: Indices, labels: Bools) -> Indices | None:
        """Take labels in bulk, and give the votes before each as rows of (zeros, ones).

        It stops before a label that no pattern gives, and may stop sooner. `None` if not offered.
        """
        return None

    def evenest(self) -> int | None:
        """Give the first point whose votes are closest to a tie, or `None` if all are forced."""
        minorities = [min(self.votes(point)) for point in ticking(range(self.size), 8)]
        return minorities.index(most) if (most := max(minorities, default=0)) else None


def blocks_of(space: VersionSpace, count: int | None = None) -> Iterator[Bools]:
    """Stream the patterns, with progress towards `count` of them."""
    listed = 0
    for block in space.patterns():
        yield block
        listed += len(block)
        tick(f"Listing patterns ({listed:,} so far)", listed / count if count else None)


def block_rows(size: int) -> int:
    """Say how many patterns on `size` points make a block of a few megabytes."""
    return max((1 << 22) // max(size, 16), 1)


def most_even(ones: NDArray[Any], count: int) -> int | None:
    """`evenest`, given how many of the `count` patterns label each point 1."""
    minority = np.minimum(ones, count - ones)
    return int(minority.argmax()) if minority.any() else None
