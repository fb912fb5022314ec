"""The search for a largest pattern of any one form.

Three searches take turns, with ever more work each. Random walks find large patterns. A complete
search asks for one size above the best, and its failure settles the answer. Complete searches at
larger sizes bring the upper bound down meanwhile. Budgets count work, not seconds, so the same
matrix always gives the same pattern.
"""

import math
from collections.abc import Callable, Generator, Iterator
from itertools import count, islice
from typing import Any, Protocol

import numpy as np

from vcdim.core.arrays import Indices
from vcdim.core.bounds import Bounds, Steps
from vcdim.core.clock import tick
from vcdim.core.errors import Undecided
from vcdim.search.submatrices.block import Block
from vcdim.search.submatrices.depth_first import SLICE, Search
from vcdim.search.submatrices.local_search import Walk, advance

_FIRST_BUDGET = 1_000_000
_WORK_PER_WALK = 8_000_000
_LONGEST_RACE = 1_000_000_000
_QUICK = 20_000_000  # The work of a search that is not worth saving.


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
    try:
        yield from (bounds() for _ in search)
    except (Undecided, KeyboardInterrupt):
        yield bounds()  # The pattern may have been growing.
        raise


class LargestPattern:
    """Iterating yields each time that `best`, whose size is `lower`, or `upper` improves."""

    def __init__(self, form: Form) -> None:
        self.form, self.upper = form, form.most
        self.best = np.full(2, -1)  # The line at each place, and at the last any centre.
        self._numbers = count()
        self._leader: list[Walk] = []

    @property
    def lower(self) -> int:
        return len(self.best) // 2 - 1

    def __iter__(self) -> Iterator[None]:
        budget, rising, falling = _FIRST_BUDGET, self._rising(), self._falling()
        while self.lower < self.upper:
            yield from self._raise_lower(min(budget // 2, _LONGEST_RACE))
            yield from self._run(rising, budget)
            yield from self._run(falling, budget // 3)
            budget += budget // 2

    def _raise_lower(self, work: int) -> Iterator[None]:
        """Race some new walks: the better half goes on, until one is left to meet the leader."""
        racing = work // _WORK_PER_WALK + 1
        numbers = islice(self._numbers, racing)
        walks = [Walk.numbered(n, self.form.sample, self.form.has_centre) for n in numbers]
        work //= racing.bit_length() + 1
        while len(walks) > 1:
            yield from self._race(walks, work)
            walks = walks[: len(walks) // 2]
        walks += self._leader
        yield from self._race(walks, work)
        self._leader = walks[:1]

    def _race(self, walks: list[Walk], work: int) -> Iterator[None]:
        """Share out some work, and put the best walks first."""
        for walk in walks:
            yield from self._walk(walk, work // len(walks))
        walks.sort(key=Walk.size, reverse=True)

    def _walk(self, walk: Walk, work: int) -> Iterator[None]:
        """Walk until so much work has brought no larger pattern."""
        form, done, before = self.form, 0, self.lower
        while done < work and self.lower < self.upper:
            self._tick()
            done += advance(walk, form.sample, form.is_ladder, self.upper, min(work - done, SLICE))
            if walk.size() > self.lower:
                self.best, done = walk.best(form.sample), 0
        if self.lower > before:  # Only now, since a large witness takes long to write out.
            yield

    def _run(self, slices: Iterator[int], work: int) -> Iterator[None]:
        """Resume some complete searches for so much work."""
        while work > 0 and self.lower < self.upper:
            self._tick()
            before = self.lower, self.upper
            work -= next(slices, work)
            if before != (self.lower, self.upper):
                yield

    def _rising(self) -> Iterator[int]:
        while True:
            yield from self._settle(self.lower + 1, math.inf)

    def _falling(self) -> Iterator[int]:
        """Refute ever smaller sizes, by long strides where they cost little more than the last."""
        stride, last = self.upper, _QUICK
        while (gap := self.upper - self.lower) > 1:
            stride = min(stride, gap // 2)
            size = self.upper + 1 - stride
            work = yield from self._settle(size, 8 * last if stride > 1 else math.inf)
            if self.lower < size <= self.upper:
                stride = (stride + 3) // 4
                continue
            if work < 1.5 * last:
                stride *= 2
            last = max(work, _QUICK)

    def _settle(self, size: int, most_work: float) -> Generator[int, None, int]:
        """Search for a size while it is in doubt, yielding each slice's work. Return their sum."""
        search, total = self.form.search(size), 0
        try:
            while self.lower < size <= self.upper and total < most_work:
                work = next(search)
                total += work
                yield work
        except StopIteration as end:
            if end.value is None:
                self.upper = size - 1
            else:
                self.best = end.value
            yield 0
        return total

    def _tick(self) -> None:
        tick(f"Looking for a {self.form.name} of size {self.lower + 1}")
