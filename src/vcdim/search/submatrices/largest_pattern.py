"""The search for a largest pattern of any one form.

Three searches take turns, with ever more work each. Random walks find large patterns. A complete
search asks for one size above the best, and its failure settles the answer. Complete searches at
larger sizes bring the upper bound down meanwhile. Turns count work, not seconds, so the same matrix
always gives the same pattern.
"""

from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import Any, Protocol

import numpy as np

from vcdim.core.arrays import Indices
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.clock import tick
from vcdim.search.submatrices.block import Block
from vcdim.search.submatrices.depth_first import SLICE, Search
from vcdim.search.submatrices.local_search import Walk, advance

_FIRST_TURN = 1_000_000
_WORK_PER_WALK = 8_000_000
_MOST_WALKS = 512


class Form(Protocol):
    name: str
    is_ladder: bool
    has_centre: bool
    most: int  # No pattern is larger.

    @property
    def sample(self) -> Block:
        """The lines for the walks, heaviest first."""

    def search(self, k: int) -> Search:
        """Find a pattern of size k, if there is one."""


def pattern_steps(form: Form, quantity: str, witness: Callable[[Indices, Indices], Any]) -> Steps:
    """Yield ever better bounds. `witness` takes the columns and the rows, any centre first."""
    search = LargestPattern(form)

    def bounds() -> Bounds:
        lines, centre = search.best[:-2], search.best[-1:]
        found = witness(lines[::2], np.append(centre[centre >= 0], lines[1::2]))
        ground, reason = "search", f"a search found no {form.name} of size {search.upper + 1}"
        if search.upper == form.most:
            ground, reason = "counting", f"a larger {form.name} needs more rows, columns or ones"
        shown = f"the witness is a {form.name} of that size"
        return Bounds(quantity, search.lower, search.upper, found, shown, reason, ground)

    yield bounds()
    yield from (bounds() for _ in search)


class LargestPattern:
    """Iterating yields each time that `best`, whose size is `lower`, or `upper` improves."""

    def __init__(self, form: Form) -> None:
        self.form, self.upper = form, form.most
        self.best = np.full(2, -1)  # The line at each place, and at the last any centre.
        self._caution = 1
        self._numbers = count()
        self._leader: list[Walk] = []

    @property
    def lower(self) -> int:
        return len(self.best) // 2 - 1

    def __iter__(self) -> Iterator[None]:
        turn, size = _FIRST_TURN, 0
        while self.lower < self.upper:
            yield from self._raise_lower(turn // 3)
            while self.lower < self.upper:
                if size != self.lower + 1:
                    size = self.lower + 1
                    main = self.form.search(size)
                if not self._advance(main, turn, size):
                    break
                yield
            yield from self._reduce_upper(turn // 6)
            turn *= 2

    def _raise_lower(self, work: int) -> Iterator[None]:
        """Race some new walks: the better half goes on, until one is left to meet the leader."""
        form, racing = self.form, min(work // _WORK_PER_WALK + 1, _MOST_WALKS)
        walks = [
            Walk.numbered(n, form.sample, form.has_centre) for n in islice(self._numbers, racing)
        ]
        work //= racing.bit_length() + 1
        while walks:
            if len(walks) == 1:
                walks, self._leader = walks + self._leader, []
            for walk in walks:
                yield from self._walk(walk, work // len(walks))
            walks.sort(key=Walk.size, reverse=True)
            if len(walks) <= 2 and not self._leader:
                self._leader = walks[:1]
                return
            walks = walks[: len(walks) // 2]

    def _walk(self, walk: Walk, work: int) -> Iterator[None]:
        """Walk until so much work has brought no larger pattern."""
        form, done = self.form, 0
        while done < work and self.lower < self.upper:
            self._tick()
            done += advance(walk, form.sample, form.is_ladder, self.upper, min(work - done, SLICE))
            if walk.size() > self.lower:
                self.best, done = walk.best(form.sample), 0
                yield

    def _reduce_upper(self, work: int) -> Iterator[None]:
        """Refute ever smaller sizes. When one takes too much work, go by smaller steps."""
        while (gap := self.upper - self.lower) > 1:
            size = self.upper - (gap - 1 >> self._caution)
            if not self._advance(self.form.search(size), work, size):
                self._caution += size < self.upper
                return
            yield

    def _advance(self, search: Search, work: int, size: int) -> bool:
        """Run a complete search for some work, and say whether it ended."""
        try:
            while work > 0:
                self._tick()
                work -= next(search)
        except StopIteration as end:
            if end.value is None:
                self.upper = size - 1
            else:
                self.best = end.value
            return True
        return False

    def _tick(self) -> None:
        tick(f"Looking for a {self.form.name} of size {self.lower + 1}")
