"""Learners that keep every pattern that agrees with the labels so far."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vcdim.classes.protocol import Member
from vcdim.core.text import counted
from vcdim.online.learners.consistent import ConsistentLearner
from vcdim.patterns.version_space import VersionSpace
from vcdim.theory.learning_problem import check_patterns


class CountingLearner(ConsistentLearner):
    """Its votes are exact counts, from a version space."""

    counts_survivors = order_free = True
    mutable: tuple[str, ...] = "_space", "_informative"

    def _start(self, space: VersionSpace, count_now: bool = True) -> None:
        self._space = space
        self._unlabelled: VersionSpace | None = None  # Kept while its count is still to be made.
        self._last_vote: tuple[int, tuple[int, int]] | None = None
        self._informative: dict[int, int] = {}  # The labels that removed patterns.
        if count_now:
            space.prepare_votes()  # A space that is too large says so sooner than a count ends.
            check_patterns(self.patterns)

    @cached_property
    def patterns(self) -> int:  # type: ignore[override]
        """Γ(C), the number of patterns on the pool."""
        return (self._unlabelled or self._space).count()

    @property
    def _is_counted(self) -> bool:
        return "patterns" in vars(self)

    @property
    def vote_type(self) -> type:  # type: ignore[override]
        return np.int64 if self.patterns < 2**63 else object

    @property
    def survivors(self) -> int:
        """The number of patterns that agree with the labels so far."""
        return self._space.count()

    def patterns_left(self) -> str:
        return counted(self.survivors, "pattern") if self._is_counted else ""

    def forced_at(self, position: int) -> int | None:
        return self._space.forced(position)

    def _forced_labels(self) -> NDArray[np.int8]:
        if self._is_counted and self.survivors == 1:
            return np.array(next(self._space.patterns())[0], np.int8)
        return super()._forced_labels()

    def next_position(self) -> int | None:
        return self._space.evenest()

    def member(self) -> Member:
        return self._fit(list(self._informative), list(self._informative.values()))

    def votes_at(self, position: int) -> tuple[int, int]:
        if self._last_vote is None or self._last_vote[0] != position:
            self._last_vote = position, self._space.votes(position)
        return self._last_vote[1]

    def learn_at(self, position: int, label: int) -> None:
        if self._last_vote is not None and self._last_vote[0] == position:
            zeros, ones = self._last_vote[1]
            forced = None if zeros and ones else int(ones > 0)
        else:
            forced = self._space.forced(position)
        if forced is None:
            if not (self._is_counted or self._informative):
                self._unlabelled = self._space.copy()
            self._space.take(position, label)
            self._informative[position], self._last_vote = label, None
        elif forced != label:
            raise self._refusal(position, label)
        self.rounds += 1

    def __repr__(self) -> str:
        left = self.patterns_left() or "uncounted patterns"
        return (
            f"<{type(self).__name__} on {counted(len(self.pool), 'point')}: "
            f"{left} left after {counted(self.rounds, 'round')}>"
        )
