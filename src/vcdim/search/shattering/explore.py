"""The task of the exact search: the kernel, run on a batch of units for a budget of work."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vcdim.compiled.cache import require_passed
from vcdim.compiled.lanes import aligned
from vcdim.compiled.rows import PackedRows
from vcdim.core.arrays import Indices
from vcdim.core.errors import TooLarge, WorkersFailed
from vcdim.search.shattering import sparse
from vcdim.search.shattering.instance import Instance
from vcdim.search.shattering.kernel import FOUND, NO_ROOM, PAUSED, PLAN, make_root, search
from vcdim.search.shattering.node import NODE
from vcdim.search.shattering.symmetry.branching import cut, cut_pays, next_points, triple_rule
from vcdim.search.shattering.symmetry.group import Chain
from vcdim.search.shattering.units import Batch, Unit

SLICE = 30_000_000  # Work between two looks at the clock: about 10 ms.
_FIRST_WORDS, _MOST_WORDS = 1 << 14, 1 << 32
_CALL = 100_000  # What the Python around one unit costs, as work.
_LONGEST_TRIAL = 30 * SLICE
# A task leaves its memory, up to so many words, to the next, as fresh pages are slow to get.
_MOST_KEPT = 1 << 23
_kept: list[NDArray[np.uint32]] = []

Stopped = Callable[[], bool]


class Outcome(NamedTuple):
    """A shattered set, if one was found; the units still open; the work done."""

    witness: tuple[int, ...] | None
    left: Batch
    work: int


def explore(instance: Instance, stopped: Stopped, size: int, batch: Batch, budget: int) -> Outcome:
    """Search the units for `size` shattered points until the budget is spent."""
    require_passed(search, _find_planted_sets)
    explorer = _Explorer(instance.reduced(size), size, budget, stopped)
    left = list(batch)
    while left:
        left += explorer.run(left.pop())
        if explorer.over():
            break
    if len(explorer.memory) <= _MOST_KEPT:
        _kept.append(explorer.memory)
    return Outcome(explorer.witness, left, explorer.work)


def _find_planted_sets() -> None:
    """Test the compiled kernel. Witnesses are checked anyway, so the danger is a missed set."""
    random = np.random.default_rng(0)
    for size, count in [(4, 40), (5, 100), (6, 200), (7, 70)] * 4:
        cube = (np.arange(1 << size) >> np.arange(size)[:, None]) % 2 == 1
        columns = random.permuted(cube[np.zeros(count, int)], axis=1)
        columns[random.choice(count, size, replace=False)] = cube
        instance = Instance(PackedRows.of(columns), np.arange(count))
        explorer = _Explorer(instance, size, 100 * SLICE, lambda: False)
        explorer.run(Unit((), instance.points, count, 1.0))
        if explorer.witness is None:
            raise WorkersFailed(
                "the search fails its self-test as compiled for this processor, so its answers "
                "cannot be trusted. Set NUMBA_CPU_NAME=generic to compile it in a portable form."
            )


class _Explorer:
    def __init__(self, instance: Instance, size: int, budget: int, stopped: Stopped) -> None:
        self.instance, self.size, self.budget, self.stopped = instance, size, budget, stopped
        self.witness: tuple[int, ...] | None = None
        self.work = 0
        try:
            self.memory = _kept.pop()
        except IndexError:
            self.memory = aligned(_FIRST_WORDS)
        self.arena = self.memory[:_FIRST_WORDS]
        self.nodes = np.zeros(size + 1, NODE)

    def over(self) -> bool:
        return self.witness is not None or self.work > self.budget or self.stopped()

    def run(self, unit: Unit) -> Batch:
        """Search a unit, and give what is left of it."""
        instance = self.instance
        # The unit may date from a smaller size, for which more points were heavy enough.
        if not instance.holds(unit.chosen):
            return []
        if not (kept := instance.locate(unit.candidates) >= 0).all():
            unit = unit.keep(kept)
        if unit.group is None or unit.ordered < len(unit.chosen):
            return self._search_pieces(unit)
        if (chain := unit.group.chain(unit.chosen)) is None:
            return []
        unit = unit.keep(chain.may_follow(unit.candidates))
        left = self._cut(unit, chain) if cut_pays(chain, self.size) else self._search_pieces(unit)
        self.work += chain.work
        return left

    def _cut(self, unit: Unit, chain: Chain) -> Batch:
        """Cut a unit by its sets' next point, unless the kernel ends it sooner than that would."""
        nexts = next_points(unit, chain)
        if not len(nexts):
            return []
        if not unit.chosen:
            return cut(unit, chain, nexts, [unit])
        # Each part would copy the matrix, and descend through its chosen points again.
        descent = len(unit.candidates) * self.instance.hypotheses * (1 + len(unit.chosen)) // 16
        budget = self.budget
        self.budget = self.work + min(len(nexts) * (descent + 5 * _CALL), _LONGEST_TRIAL)
        left = self._search_pieces(unit._replace(group=None))
        self.budget = budget
        if self.witness or self.stopped():
            return [unit]
        return cut(unit, chain, nexts, left) if left else []

    def _search_pieces(self, unit: Unit) -> Batch:
        instance = self.instance
        # Setting up a large unit is costly, so run for several times that cost.
        self.work += 50 * len(unit.candidates)
        self.budget = max(self.budget, 400 * len(unit.candidates))
        if instance.packed is not None or self.size == 1:
            return self._search(unit)
        for piece, rest, work in sparse.pieces(instance, self.size, unit):
            self.work += work
            left = self._search(piece)
            if left or self.over():
                return [rest, *left] if rest and rest.branches else left
        return []

    def _search(self, unit: Unit) -> Batch:
        if not unit.branches:
            return []
        points = np.concatenate((unit.chosen, unit.candidates)) if unit.chosen else unit.candidates
        places, bits = self.instance.locate(points), self.instance.packed
        if bits is None:
            bits, places = sparse.as_bits(self.instance, places), np.arange(len(places))
        self._make_room((len(points) + 32) * (bits.width // 16 + 12), keep=0)
        floor, in_group, triples = triple_rule(unit, points)
        question = self.size, len(unit.chosen), unit.branches, floor, self.instance.balanced
        plan = np.array([(*question, 0, self.work + _CALL, 0)], PLAN)
        make_root(self.arena, self.nodes, plan, bits.words.view(np.uint32), bits.width, places)
        start, moved = self.work, False
        while True:
            step = min(SLICE, self.budget - self.work) if moved else SLICE // 32
            status = search(self.arena, self.nodes, plan, self.work + step, in_group, *triples)
            *_, depth, self.work, moves = plan.item()
            if status == NO_ROOM:
                self._make_room(2 * len(self.arena), keep=self.nodes["top"][depth])
            elif status == FOUND:
                self.witness = self._path(points, depth + 1)
                return [unit]
            elif status != PAUSED:
                return []
            elif self.stopped():
                return [unit]
            elif moved and self.work > self.budget:
                return self._remainder(unit, points, depth)
            elif moves and not moved:
                # Resuming repeats the descent past `chosen`, so run for at least twice its cost.
                moved = True
                self.budget = max(self.budget, 2 * self.work - start)

    def _make_room(self, words: int, keep: int) -> None:
        if words > _MOST_WORDS:
            raise TooLarge(
                f"the search needs over {_MOST_WORDS >> 28} GiB a worker. "
                "Use a pool of fewer points."
            )
        if words > len(self.arena):
            words = min(4 * words, _MOST_WORDS)
            if words > len(self.memory):
                self.memory = aligned(words)
                self.memory[:keep] = self.arena[:keep]
            self.arena = self.memory[:words]

    def _path(self, points: Indices, length: int) -> tuple[int, ...]:
        nodes = self.nodes[:length]
        return tuple(points[self.arena[nodes["columns"] + nodes["pick"]]].tolist())

    def _remainder(self, unit: Unit, points: Indices, depth: int) -> Batch:
        """Convert the stack into units: each node's path, with its untried candidates."""
        left, share, siblings = [], unit.share, unit.branches
        for level in range(len(unit.chosen), depth + 1):
            node = self.nodes[level]
            words = self.arena[node["live"] :][: node["words"]]
            flags = np.unpackbits(words.view(np.uint8), count=node["count"], bitorder="little")
            live = np.flatnonzero(flags)
            branches = int(live.searchsorted(node["branches"]))
            if level > len(unit.chosen):
                siblings = int(node["count"])
            share /= siblings
            if branches:
                candidates = points[self.arena[node["columns"] + live]]
                rest = self._path(points, level), candidates, branches, share * branches
                left.append(Unit(*rest, unit.group, unit.ordered))
        return left
