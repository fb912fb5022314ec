"""Halving: predict with the majority of the surviving patterns."""

import math
from itertools import islice
from typing import Any

import numpy as np

from vcdim.core.arguments import learner_name
from vcdim.core.arrays import Bools, Indices
from vcdim.core.bounds import stoppable
from vcdim.core.clock import limited, tick
from vcdim.core.errors import OutOfTime, TooLarge
from vcdim.core.text import counted
from vcdim.online.game import Rounds
from vcdim.online.learners.counting_learner import CountingLearner
from vcdim.online.sampled.committee import Committee
from vcdim.online.transcript import Guarantee
from vcdim.theory.learning_problem import check_patterns

_EXACT_SECONDS = 2.0  # How long `next_point` tries to count, where a count may never end.


class Halving(CountingLearner):
    """Predict as most of the patterns do that agree with the labels so far.

    Each pattern on the pool has one vote, however many hypotheses give it. A mistake removes at
    least half of the survivors, so labels that some member gives cost at most log2 Γ(C) mistakes.
    Any other label raises `NotRealizable` and leaves the learner as it was.

    Parameters
    ----------
    H : a class, or a matrix with one row for each hypothesis
    pool : sequence of points, optional
        Every point that may be asked. A finite class needs none.
    ties : 0 or 1
        The prediction when the votes are equal.
    time_limit : float, optional
        Seconds to get ready in: to count the patterns, and to list them if votes need that.

    Raises
    ------
    OutOfTime
        If the time limit passes first.
    TooLarge
        If the votes would take more than 2 GiB. `SampledHalving` has no such limit.

    Examples
    --------
    >>> from vcdim import Thresholds
    >>> learner = Halving(Thresholds(), [1, 2, 3])
    >>> learner.votes(2), learner.predict_one(2), learner.bound
    ((2, 2), 1, 2.0)
    >>> learner.learn_one(2, 0)
    >>> learner.survivors, learner.forced(3), learner.next_point()
    (2, 0, 1)

    Notes
    -----
    The votes come from the class's version space, so a geometric class lists no patterns.

    On boxes, and on a class that has only a `fit`, a count may take any time. So without a
    `time_limit` it waits for the first vote, and `forced` and `learn_one` work at any size. So does
    `next_point`, which goes by sampled votes once an exact choice has taken over 2 seconds.
    """

    mutable = (*CountingLearner.mutable, "_committee")

    def __init__(
        self, H: Any, pool: Any = None, ties: int = 1, *, time_limit: float | None = None
    ) -> None:
        with stoppable(time_limit):
            super().__init__(H, pool, ties)
            self._committee: Committee | None = None
            self._told = 0  # How many of the informative labels the committee has.
            try:
                space = self.hypotheses.version_space(self.pool)
                self._start(space, count_now=time_limit is not None or not space.open_ended)
            except TooLarge as cause:
                other = learner_name("SampledHalving", "sampled-halving")
                raise TooLarge(f"{cause} For approximate votes, use {other}.") from None
            if not self._is_counted:
                anyone = self.hypotheses.fit_pool(self.pool.take([]), np.zeros(0, np.bool_))
                check_patterns(int(anyone is not None))

    def next_position(self) -> int | None:
        if self._is_counted:
            return self._space.evenest()
        if self._committee is None:
            try:
                with limited(_EXACT_SECONDS):
                    return self._space.evenest()
            except OutOfTime:
                tick()  # It may be the caller's limit that passed.
            self._committee = Committee(self.hypotheses, self.pool, seed=0)
        for position, label in islice(self._informative.items(), self._told, None):
            self._committee.take(position, label)
            self._told += 1
        return self._committee.evenest()

    def replay(self, positions: Indices, labels: Bools) -> Rounds | None:
        space = self._space.copy()  # Ctrl-C then leaves the learner as it was.
        if (votes := space.replay(positions, labels)) is None:
            return None
        zeros, ones = votes[:, 0], votes[:, 1]
        split = np.flatnonzero((zeros > 0) & (ones > 0))
        informative = zip(positions[split].tolist(), labels[split].tolist(), strict=True)
        self._informative.update(informative)
        self._space, self._last_vote = space, None
        self.rounds += len(votes)
        return ones >= zeros if self.ties else ones > zeros, votes

    def guarantee(self) -> Guarantee:
        reason = f"log2 of {counted(self.patterns, 'pattern')}"
        return Guarantee(math.log2(self.patterns), reason)
