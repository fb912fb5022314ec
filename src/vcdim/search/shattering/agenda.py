"""What to work on next, and what each result proves.

Three kinds of task share the workers. The exact search for one point more than the witness decides
the answer. Guesses find most witnesses far sooner. And refuting the largest size still possible,
which is cheap, gives a good upper bound to a search that is stopped.

Shares are counted in work and not in time, so one worker always takes the same course.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from vcdim.core.arrays import Indices
from vcdim.core.clock import remaining
from vcdim.search.shattering.explore import Outcome, explore
from vcdim.search.shattering.guess import guess
from vcdim.search.shattering.instance import Instance
from vcdim.search.shattering.knowledge import Knowledge, Question
from vcdim.search.shattering.symmetry.automorphisms import find_group, worth_after
from vcdim.search.shattering.symmetry.group import Group
from vcdim.search.shattering.units import Frontier, Unit, share_of

_SECOND = 3_000_000_000  # The work that one core does in about a second.
_FIRST_BUDGET, _USUAL_BUDGET, _LONGEST_BUDGET = 3_000_000, 2 * _SECOND // 3, 8 * _SECOND
_BREADTHS = (128, 64, 256, 64, 128, 64, 512, 64, 256, 1024, 128, 4096)  # Points in each guess.
_BEFORE_SYMMETRY = 30_000_000  # A search with less work than this does not look for symmetry.
_STRATA = 64  # A long search is cut in this many batches, to estimate what is left.


class Task(NamedTuple):
    """A call of `guess` or `explore`. The latter works on batch `key` of `frontier`."""

    function: Callable[..., Outcome]
    size: int
    arguments: tuple[Any, ...]
    budget: int
    frontier: Frontier | None = None
    key: int = 0

    @property
    def call(self) -> tuple[Any, ...]:
        return self.size, *self.arguments, self.budget


class Agenda:
    """`given` are symmetries of the whole class that have been checked."""

    def __init__(
        self, instance: Instance, question: Question, known: Knowledge, given: Indices | None = None
    ) -> None:
        self.instance, self.question, self.known = instance, question, known
        self._upper_share = 0.3 if remaining() < math.inf else 0.04
        self._upper_frontier: Frontier | None = None
        self._given = None if known.symmetric else given
        self._next_look = math.inf if known.symmetric else -1
        self._guesses = 0
        self.searched = self._guessed = self._refuted = 0

    @property
    def size(self) -> int:
        """The size of the set that the exact search is after."""
        return max(len(self.known.witness) + 1, self.question.at_least or 0)

    @property
    def decided(self) -> bool:
        at_least = self.question.at_least
        reached = at_least is not None and len(self.known.witness) >= at_least
        return reached or self.size > self.known.upper

    @property
    def share_done(self) -> float:
        frontier = self.known.frontier
        return max(1 - share_of(frontier.units()), 0) if frontier else 0.0

    def next_task(self, slots: int, shortest: int) -> Task | None:
        """Give a task, or `None` if the answer is known or all the work is with the workers."""
        if not self._guesses:
            return self._guess(1, 60_000 if self.instance.tiny else _FIRST_BUDGET)
        if not self._survives_counting(self.size):
            return None
        # Every task passes through one scheduler. To spare it, use more workers only as the search
        # proves long, and then give them larger budgets.
        slots = min(slots, 16 + 6 * math.isqrt(self.searched // _SECOND))
        longest = min(max(_USUAL_BUDGET, slots * _SECOND // 200), _LONGEST_BUDGET)
        budget = min(max(self.searched // (16 * slots), _FIRST_BUDGET, shortest), longest)
        # Guesses are wasted once the witness is the largest, so their share soon falls.
        if self._guessed < min(self.searched // 3, _SECOND // 60 + self.searched // 40):
            return self._guess(self.size, max(budget // 8, _FIRST_BUDGET, shortest))
        if self._refuted + budget < self._upper_share * self.searched:
            while self.known.upper > self.size and not self._survives_counting(self.known.upper):
                pass
            if (upper := self.known.upper) > self.size:
                if self._upper_frontier is None or self._upper_frontier.size != upper:
                    self._upper_frontier = Frontier(upper, self._all_units(upper))
                if task := self._explore(self._upper_frontier, 1, budget):
                    self._refuted += budget
                    return task
        if self.known.frontier is None:
            self.known.frontier = Frontier(self.size, self._all_units(self.size))
        self._try_symmetry()
        self.known.frontier.size = self.size
        batches = 2 * slots if slots > 1 else 1
        if self.searched > _SECOND:
            batches = max(batches, _STRATA)
        if task := self._explore(self.known.frontier, batches, budget):
            self.searched += budget
        return task

    def outdated(self, task: Task) -> bool:
        """Whether the bounds have moved past a task."""
        current = task.frontier in (None, self.known.frontier, self._upper_frontier)
        return not current or not self.size <= task.size <= self.known.upper

    def settle(self, task: Task, outcome: Outcome | None) -> None:
        """Record what a task proved. Without an outcome, all of its work is still to do."""
        known, frontier = self.known, task.frontier
        if outcome and outcome.witness and len(outcome.witness) > len(known.witness):
            known.witness = outcome.witness
        unspent = task.budget - (outcome.work if outcome else 0)
        if frontier is None:
            self._guessed += max(-unspent, 0)
            return
        frontier.settle(task.key, outcome and outcome.left)
        if frontier is self._upper_frontier:
            self._refuted -= unspent
        else:
            self.searched -= unspent
        if frontier.refuted and frontier.size <= known.upper:
            known.upper, known.ground = frontier.size - 1, "search"

    def _survives_counting(self, size: int) -> bool:
        left, known = self.instance.reduced(size), self.known
        if left.ceiling < size or not left.holds(self.question.containing):
            known.upper, known.ground = size - 1, "counting"
            return False
        if left.ceiling < known.upper:
            known.upper, known.ground = left.ceiling, "counting"
        return True

    def _guess(self, size: int, budget: int) -> Task:
        breadth = _BREADTHS[self._guesses % len(_BREADTHS)]
        # Copying many points costs more than a short search would gain from them.
        while (
            breadth > _BREADTHS[0]
            and 8 * breadth * self.instance.reduced(size).hypotheses > self.searched
        ):
            breadth //= 2
        self._guesses += 1
        self._guessed += budget
        most = min(self.known.upper, self.question.at_least or self.known.upper)
        return Task(guess, size, (breadth, self.question.containing, most, self._guesses), budget)

    def _explore(self, frontier: Frontier, batches: int, budget: int) -> Task | None:
        if (key := frontier.assign(batches)) is None:
            return None
        return Task(explore, frontier.size, (frontier.assigned[key],), budget, frontier, key)

    def _all_units(self, size: int) -> list[Unit]:
        held, group = self.question.containing, self.known.group
        if group is None:
            candidates = self.instance.reduced(size).candidates(held)
            return [Unit(held, candidates, len(candidates), 1.0)]
        held, candidates = tuple(group.points[: len(held)].tolist()), group.points[len(held) :]
        return [Unit(held, candidates, len(candidates), 1.0, group, len(held))]

    def _try_symmetry(self) -> None:
        """Look for symmetry once that is cheap beside the work done, and again as that grows."""
        if self.searched <= max(self._next_look, _BEFORE_SYMMETRY):
            return
        instance, held = self.instance.reduced(self.size), np.array(self.question.containing, int)
        if self._given is not None:
            # Twins stay, since a symmetry may take a point to one.
            points = instance.points[instance.weights.argsort(kind="stable")]
            self._use(Group.among(np.append(held, points[~np.isin(points, held)]), self._given))
            self._given = None
        elif self.searched >= worth_after(instance) and self.share_done <= 0.5:
            points = np.append(held, instance.candidates(self.question.containing))
            group = find_group(instance, points, self.searched)
            self._next_look = math.inf if group and self._use(group) else 8 * self.searched

    def _use(self, group: Group) -> bool:
        """Start afresh with a group, if it is worth that."""
        known, group = self.known, group.fixing_first(len(self.question.containing))
        if 4 * group.orbits > 3 * len(group.points) or self.share_done > 0.5:
            return False
        if known.group is None or group.order > known.group.order:
            known.group, known.symmetric = group, True
            known.frontier = Frontier(self.size, self._all_units(self.size))
            self._upper_frontier, self._refuted = None, 0
        return True
