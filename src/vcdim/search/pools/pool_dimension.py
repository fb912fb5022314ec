"""The VC dimension of any class on a pool, listing no more patterns than it needs."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from vcdim.classes.protocol import HypothesisClass
from vcdim.core.bounds import Bounds, Steps, until, with_upper, with_witness
from vcdim.core.clock import limited, share, tick
from vcdim.core.errors import GaveUp, InputError, TooLarge, Undecided
from vcdim.core.pool import Pool
from vcdim.core.text import counted
from vcdim.patterns.listing import list_rows
from vcdim.search.pools.point_search import trial_dimension
from vcdim.search.shattering.driver import search_steps

_GREEDY_POINTS = 64
_CLASS_SECONDS = 2.0
_LISTED_BYTES = 256 << 20
_PATIENCE = 1000  # Undecided sets in a row, after which the bounds are left as they are.


def pool_dimension_steps(H: HypothesisClass, pool: Pool, workers: int | None) -> Steps:
    """Yield ever better bounds on the size of a largest shattered subset of the pool."""
    search = _Search(H, pool, workers)
    yield search.bounds
    yield from until(search.stages())


def class_dimension_steps(H: HypothesisClass) -> Steps:
    """Yield ever better bounds on the VC dimension of a class that is not listed."""
    if (steps := H.dimension_steps()) is not None:
        return steps
    if H.d is None:
        raise InputError(f"{H!r} has no points of its own to try. Give a pool, or give d.")
    return trial_dimension(H, H.d)


class _Search:
    """Each stage improves `bounds`, and yields them."""

    def __init__(self, H: HypothesisClass, pool: Pool, workers: int | None) -> None:
        self.H, self.pool, self.workers = H, pool, workers
        # A fixed shuffle, since neighbours in a file are often alike.
        self.order: list[int] = np.random.default_rng(0).permutation(pool.distinct).tolist()
        self.best: list[int] = []
        reason = f"the pool has {counted(len(self.order), 'distinct point')}"
        self.bounds = Bounds("VC dimension", -1, len(self.order), (), "", reason, "counting")
        with suppress(InputError):
            for known in islice(self._class_steps(), 1):  # The first bounds come at once.
                self.bounds = replace(self.bounds, lower=min(known.lower, 0))
                self._at_most(known.upper, known.upper_reason, known.ground)

    def _class_steps(self) -> Iterable[Bounds]:
        return self.H.dimension_steps() or self.H.upper_steps(self.pool) or ()

    def _found(self, positions: Sequence[int]) -> Bounds:
        if len(positions) > self.bounds.lower:
            self.best = sorted(positions)
            witness = tuple(self.pool[position] for position in self.best)
            bounds = with_witness(self.bounds, witness, "these points are shattered")
            self.bounds = replace(bounds, positions=tuple(map(int, self.best)))
        return self.bounds

    def _at_most(self, upper: int | float, reason: str, ground: str) -> Bounds:
        if upper < self.bounds.upper:
            self.bounds = with_upper(self.bounds, upper, reason, ground)
        return self.bounds

    def _finished(self) -> Bounds:
        reason = f"a finished search found no {self.bounds.lower + 1} shattered points in the pool"
        return self._at_most(self.bounds.lower, reason, "search")

    def _shattered(self, positions: list[int]) -> bool | None:
        tick(f"{counted(len(self.best), 'point')} can be shattered: looking for more")
        with suppress(TooLarge):
            result = self.H.shattering(self.pool.take(positions), patience=0)
            return bool(result) if result.undecided is None else None
        return None

    def stages(self) -> Steps:
        if (largest := self.H.largest_shattered(self.pool)) is not None:
            self._found(largest)
            reason = "any larger subset of the pool has a forbidden labelling"
            yield self._at_most(len(largest), reason, "theorem")
        elif (larger := self.H.search_pool(self.pool)) is not None:
            yield from map(self._found, larger)
            yield self._finished()
        elif self._shattered([]) is False:
            yield self._at_most(-1, "the class is empty", "counting")
        else:
            yield from self._greedy()
            yield from self._whole_class()
            try:
                yield from self._listing()
            except (TooLarge, GaveUp):
                yield from self._subsets()

    def _greedy(self) -> Iterator[Bounds]:
        if self._shattered([]):
            yield self._found([])
        for position in self.order[:_GREEDY_POINTS]:
            if self._shattered([*self.best, position]):
                yield self._found([*self.best, position])

    def _whole_class(self) -> Iterator[Bounds]:
        """Give the class a moment to tighten a bound on its own dimension, if it has one."""
        uppers = []
        with suppress(InputError, Undecided), limited(share(1 / 2, at_most=_CLASS_SECONDS)):
            for known in self._class_steps():
                uppers.append((known.upper, known.upper_reason, known.ground))
                if known.upper <= self.bounds.lower:
                    break
        for upper in uppers:
            yield self._at_most(*upper)

    def _listing(self) -> Iterator[Bounds]:
        """Search the patterns on ever more of the pool: a small part often reaches the bound."""
        size, order = len(self.best), list(dict.fromkeys(self.best + self.order))
        while not size or size < len(order):
            size = math.ceil(1.5 * size) + 4
            part = order[:size]
            rows = list_rows(self.H.version_space, self.pool.take(part), _LISTED_BYTES)
            with closing(search_steps(rows, self.workers, int(self.bounds.upper))) as steps:
                for found in steps:
                    if found.lower >= 0:
                        self._found([part[column] for column in found.witness])
                    if size >= len(order):
                        self._at_most(found.upper, found.upper_reason, found.ground)
                    yield self.bounds

    def _subsets(self) -> Iterator[Bounds]:
        """Try the sets one by one, adding points only to those that are shattered."""
        stack: list[tuple[list[int], list[int]]] = [([], self.order[::-1])]
        complete, doubts = True, 0
        while stack and doubts < _PATIENCE:
            chosen, candidates = stack[-1]
            if len(chosen) + len(candidates) <= self.bounds.lower or not candidates:
                stack.pop()
                continue
            larger = [*chosen, candidates.pop()]
            if verdict := self._shattered(larger):
                stack.append((larger, candidates.copy()))
                if len(larger) > self.bounds.lower:
                    doubts = 0
                    yield self._found(larger)
            elif verdict is None:
                complete, doubts = False, doubts + 1
        if complete:
            yield self._finished()
